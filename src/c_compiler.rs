//! Running a C compiler on what the C back end wrote.

use std::process::Command;
use std::{env, fs};

use patc_ir::{OptLevel, Target};

use crate::error::{Error, Result};
use crate::options::Options;
use crate::{runtime, tool};

/// Compiles a program's text with the runtime's headers, and returns the object file.
pub fn compile(text: &str, options: &Options, threaded: bool) -> Result<Vec<u8>> {
    let folder = tempfile::Builder::new().prefix("patc-c").tempdir()?;
    let folder = folder.path();
    runtime::write_sources(folder)?;
    fs::write(folder.join("patlang.c"), text)?;

    let is_for_host = options.target == Target::Linux && runtime::sanitizer_flag(options.checks).is_none();
    let mut compiler = if is_for_host { host_compiler()? } else { tool::CLANG.command()? };
    // Only clang knows `--target`.
    let flags = runtime::clang_flags(options, threaded);
    compiler.args(flags.into_iter().filter(|flag| !is_for_host || !flag.starts_with("--target")));
    compiler.arg(match options.opt_level {
        OptLevel::O0 => "-O0",
        OptLevel::O1 => "-O1",
        OptLevel::O2 => "-O2",
    });
    if options.debug {
        compiler.arg("-g").arg(format!("-fdebug-prefix-map={}=.", folder.display()));
    }
    compiler.args(["-c", "patlang.c", "-o", "patlang.o"]).current_dir(folder);
    let outcome = compiler.output().map_err(|error| tool::cannot_run(&compiler, error))?;
    if !outcome.status.success() {
        let (name, complaint) = (compiler.get_program().display(), String::from_utf8_lossy(&outcome.stderr));
        return Err(Error::System(format!("the C compiler `{name}` failed:\n{}", complaint.trim_end())));
    }
    Ok(fs::read(folder.join("patlang.o"))?)
}

/// `$CC`, which may hold options too, as it may for make.
fn host_compiler() -> Result<Command> {
    let setting = env::var("CC").unwrap_or_default();
    let mut words = setting.split_whitespace();
    let Some(name) = words.next() else { return tool::Tool { program: "cc", package: "gcc" }.command() };
    // It will run in another folder.
    let mut command = if name.contains('/') { Command::new(std::path::absolute(name)?) } else { Command::new(name) };
    command.args(words);
    Ok(command)
}
