//! The runtime and a program as one file.

use std::fmt::Write;

use patc_ir::Target;

use crate::RuntimeSources;

struct Paster {
    /// Those of the target's files that are not in `text` yet.
    waiting: Vec<(&'static str, &'static str)>,
    text: String,
}

pub fn paste(runtime: RuntimeSources, program: &str, target: Target, threaded: bool) -> String {
    let mut waiting: Vec<_> = runtime.iter().copied().filter(|&(path, _)| is_for(target, path)).collect();
    waiting.sort();
    let sources: Vec<&str> = waiting.iter().map(|&(path, _)| path).filter(|path| path.ends_with(".c")).collect();

    let mut text = format!("/* A PatLang program for {}, written by patc. The runtime comes first.\n", target.name());
    text += " * Build it with:\n";
    text.extend(build_commands(target).iter().map(|command| format!(" *   {command}\n")));
    text += " */\n#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n";
    // hot.h would define it, but is pasted after its parts.
    text += "#define PAT_HOT PAT_INLINE\n";
    if threaded {
        text += "#define PAT_THREADS\n";
    }
    let mut paster = Paster { waiting, text };
    sources.into_iter().for_each(|path| paster.file(path));
    paster.contents("the program", program);
    paster.text
}

fn build_commands(target: Target) -> &'static [&'static str] {
    match target {
        Target::Linux => &["cc -std=c11 -O2 program.c -o program -lm -pthread"],
        Target::Windows => &[
            "patc runtime --target x86_64-pc-windows-msvc rt",
            "clang-22 --target=x86_64-pc-windows-msvc -O2 -nostdlibinc -isystem rt/os/windows/include -c program.c",
            "lld-link-22 /nodefaultlib /subsystem:console program.o /libpath:rt kernel32.lib ntdll.lib ucrtbase.lib \
             ws2_32.lib bcrypt.lib api-ms-win-core-synch-l1-2-0.lib",
        ],
        Target::Wasm32 => &[
            "clang-22 --target=wasm32-wasi -Wno-deprecated -O2 -Wl,--stack-first,-z,stack-size=33554432 program.c -o program.wasm",
        ],
    }
}

/// Under `os/`, a file or folder whose name starts with a system's is that system's alone.
fn is_for(target: Target, path: &str) -> bool {
    let system = |target| match target {
        Target::Linux => "os/linux",
        Target::Windows => "os/windows",
        Target::Wasm32 => "os/wasi",
    };
    Target::ALL.into_iter().all(|other| other == target || !path.starts_with(system(other)))
}

impl Paster {
    /// Pastes the file at this path, or at one that ends so, unless that has been done.
    fn file(&mut self, path: &str) {
        let is_meant = |full: &str| full.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        let Some(index) = self.waiting.iter().position(|&(full, _)| is_meant(full)) else { return };
        let (path, text) = self.waiting.remove(index);
        self.contents(path, text);
        if path.ends_with(".c") {
            text.lines().filter_map(defined_macro).filter(|name| !name.starts_with('_')).for_each(|name| {
                writeln!(self.text, "#undef {name}").unwrap();
            });
        }
    }

    /// The headers go before the text, and so outside any `#if` that it has round them.
    fn contents(&mut self, title: &str, text: &str) {
        text.lines().filter_map(included).for_each(|path| self.file(path.trim_start_matches("../")));
        writeln!(self.text, "\n/* ======== {title} ======== */\n").unwrap();
        let selects_features =
            |line| defined_macro(line).is_some_and(|name| name.starts_with('_') && name.ends_with("_SOURCE"));
        for line in text.lines().filter(|&line| included(line).is_none() && !selects_features(line)) {
            self.text.extend([line, "\n"]);
        }
    }
}

fn included(line: &str) -> Option<&str> {
    line.strip_prefix("#include \"")?.split('"').next()
}

fn defined_macro(line: &str) -> Option<&str> {
    line.strip_prefix("#define ")?.split([' ', '(']).next()
}
