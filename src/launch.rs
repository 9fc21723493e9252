//! Running a program: in the interpreter, or compiled, under whatever its target needs.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use patc_frontend::diagnostic::Diagnostic;
use patc_frontend::tree::Program;
use patc_ir::Target;

use crate::error::{Error, Result};
use crate::options::Options;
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

/// Does for a program in `folder` what its linker does on Linux: finds the libraries that it names.
pub fn provide_libraries(program: &Program, options: &Options, folder: &Path) -> Result<()> {
    for (declaration, library) in program.externs.values().filter_map(|each| Some((each, each.other_library()?))) {
        if options.target == Target::Wasm32 && library != "wasi_snapshot_preview1" {
            let error = Diagnostic::error("E0310", declaration.missing_library()).at(declaration.span);
            let error = error.help("only a host of your own can supply it; see `--emit js`");
            return Err(Error::Program { diagnostics: vec![error], sources: program.sources.clone() });
        }
        // Windows looks beside the program.
        let file = if library.contains('.') { library.into() } else { format!("{library}.dll") };
        let found = options.library_dirs.iter().map(|dir| dir.join(&file)).find(|path| path.is_file());
        if let Some(path) = found.filter(|_| options.target == Target::Windows && !file.contains('/')) {
            std::fs::copy(path, folder.join(file))?;
        }
    }
    Ok(())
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
