//! Running a program: in the interpreter, or compiled, under whatever its target needs.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use patc_frontend::tree::Program;
use patc_ir::Target;

use crate::error::Result;
use crate::tool;

/// A command that runs `executable`, to which the program's arguments can be added.
pub fn launch(target: Target, executable: &Path) -> Result<Command> {
    let executable = std::path::absolute(executable)?;
    let mut command = match target {
        Target::Linux => return Ok(Command::new(executable)),
        Target::Windows => {
            let mut wine = tool::WINE.command()?;
            wine.env("WINEDEBUG", std::env::var_os("WINEDEBUG").unwrap_or("-all".into()));
            wine
        }
        Target::Wasm32 => {
            let mut node = tool::NODE.command()?;
            node.args(["--no-warnings", "--eval", include_str!("launch_wasi.cjs"), "--"]);
            node
        }
    };
    command.arg(executable);
    Ok(command)
}

/// Runs the program in the interpreter, on this process's streams, and returns its exit status.
pub fn interpret(program: &Arc<Program>, arguments: Vec<String>) -> u8 {
    match patc_interp::run(program.clone(), arguments) {
        Ok(()) => 0,
        Err(error) => {
            _ = writeln!(io::stderr(), "{}", error.report(program).trim_end());
            1
        }
    }
}
