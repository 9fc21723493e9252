//! The ways to run a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use tempfile::TempDir;

use super::{Outcome, capture, patc, repository, scratch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Interp,
    O0,
    O2,
    C,
    Wasm32,
    Windows,
    /// `-O2` with the runtime that counts live objects, under ASan and UBSan. A leak or a report fails the program.
    Checked,
}

/// A program that an engine has accepted.
pub struct Program {
    engine: Engine,
    /// The executable, or the interpreter's options and source.
    words: Vec<OsString>,
    /// What compiling it printed, which the interpreter prints again.
    warnings: String,
    _folder: TempDir,
}

impl Engine {
    pub const ALL: [Engine; 7] =
        [Self::Interp, Self::O0, Self::O2, Self::C, Self::Wasm32, Self::Windows, Self::Checked];

    pub fn named(name: &str) -> Option<Engine> {
        Engine::ALL.into_iter().find(|engine| engine.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Interp => "interp",
            Self::O0 => "O0",
            Self::O2 => "O2",
            Self::C => "c",
            Self::Wasm32 => "wasm32",
            Self::Windows => "windows",
            Self::Checked => "checked",
        }
    }

    /// The options that select it. All but the first three leave the level to its default, `-O2`.
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Interp => &["--backend", "interp"],
            Self::O0 => &["-O0"],
            Self::O2 => &["-O2"],
            Self::C => &["--backend", "c"],
            Self::Wasm32 => &["--target", "wasm32"],
            Self::Windows => &["--target", "x86_64-pc-windows-msvc"],
            Self::Checked => &["--sanitize", "address"],
        }
    }

    pub fn lacks(self, capability: &str) -> bool {
        self == Self::Wasm32 && ["process", "net", "threads"].contains(&capability)
    }

    /// Compiles a file, or only checks it for the interpreter. The error is patc's refusal.
    pub fn compile(self, source: &Path, flags: &[impl AsRef<str>]) -> Result<Program, Outcome> {
        let folder = scratch();
        let mut words: Vec<OsString> = flags.iter().map(|flag| flag.as_ref().into()).collect();
        words.push(source.into());
        let mut command = patc();
        if self == Self::Interp {
            command.arg("check").args(&words);
        } else {
            let executable = folder.path().join(if self == Self::Windows { "program.exe" } else { "program" });
            command.args(self.flags()).args(&words).arg("-o").arg(&executable);
            command.env("CC", "cc -Wall -Wextra -Werror");
            words = vec![executable.into()];
        }
        let outcome = capture(&mut command, b"");
        if outcome.status != Some(0) {
            return Err(outcome);
        }
        Ok(Program { engine: self, words, warnings: outcome.stderr, _folder: folder })
    }

    /// Compiles and runs the text of a program, as `main.patlang`. A refusal is an outcome like any other.
    pub fn run(self, text: &str, flags: &[&str]) -> Outcome {
        let folder = scratch();
        let source = folder.path().join("main.patlang");
        std::fs::write(&source, text).unwrap();
        self.compile(&source, flags).map_or_else(|refusal| refusal, |program| program.run(&[] as &[&str], b""))
    }
}

impl Program {
    /// The command that starts it, ready for its arguments.
    pub fn command(&self) -> Command {
        let mut command = match self.engine {
            Engine::O0 | Engine::O2 | Engine::C | Engine::Checked => return Command::new(&self.words[0]),
            Engine::Interp => {
                let mut command = patc();
                command.arg("run").args(self.engine.flags()).args(&self.words).arg("--");
                return command;
            }
            Engine::Wasm32 => {
                let mut node = Command::new("node");
                node.arg("--no-warnings").arg(repository("tests/support/wasi.mjs"));
                node
            }
            Engine::Windows => wine(),
        };
        command.args(&self.words);
        command
    }

    /// Runs it in an empty scratch folder. The outcome holds none of the compiler's warnings.
    pub fn run(&self, args: &[impl AsRef<str>], input: &[u8]) -> Outcome {
        let folder = scratch();
        let outcome = capture(self.command().args(args.iter().map(AsRef::as_ref)).current_dir(folder.path()), input);
        Outcome { stderr: outcome.stderr.strip_prefix(&self.warnings).unwrap_or(&outcome.stderr).into(), ..outcome }
    }
}

/// `wine`, on a prefix and server that all tests share, as making the one takes ten seconds and starting the other one.
pub fn wine() -> Command {
    static STARTED: Once = Once::new();
    let prefix = std::env::var_os("WINEPREFIX")
        .map_or_else(|| Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine"), PathBuf::from);
    let command = |name: &str| {
        let mut command = Command::new(name);
        command.env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
        command
    };
    STARTED.call_once(|| {
        std::fs::create_dir_all(&prefix).unwrap();
        // The server outlives its last program by this many seconds. It is no fault if one is running already.
        capture(command("wineserver").arg("-p30"), b"");
        capture(command("wine").args(["cmd", "/c", "exit"]), b"").printed();
    });
    command("wine")
}
