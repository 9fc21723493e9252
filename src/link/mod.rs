//! Linking a program's objects with the runtime.
//!
//! The linker works in a scratch folder and is given only relative names, so no path of this run reaches the output.

mod archive;
mod linux;
mod wasm;
mod windows;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use patc_frontend::diagnostic::Diagnostic;
use patc_frontend::tree::{Extern, Program};
use patc_ir::Target;

use crate::error::{Error, Result};
use crate::library::Interface;
use crate::options::{Emit, Options};
use crate::runtime::Runtime;
use crate::{output, timings, tool};

/// What every linker is given.
struct Job<'a> {
    folder: &'a Path,
    /// The program's objects in `folder`.
    objects: Vec<String>,
    /// The runtime's files in `folder`.
    runtime: Vec<&'static str>,
    program: &'a Program,
    options: &'a Options,
    /// Where the result will go.
    output: &'a Path,
    /// What a host sees, unless the result runs by itself.
    interface: Option<&'a Interface<'a>>,
}

/// The name that each linker writes to.
const LINKED: &str = "linked";

pub fn link(objects: &[Vec<u8>], runtime: &Runtime, program: &Program, options: &Options, output: &Path) -> Result<()> {
    let interface = Interface::of(program, options, output)?;
    let interface = interface.as_ref();
    let folder = tempfile::Builder::new().prefix("patc-link").tempdir()?;
    let folder = folder.path();
    let names: Vec<String> = (0..objects.len()).map(|number| format!("unit{number}.o")).collect();
    for (name, object) in names.iter().zip(objects) {
        fs::write(folder.join(name), object)?;
    }
    let job =
        Job { folder, objects: names, runtime: runtime.write_libraries(folder)?, program, options, output, interface };
    let is_archive = options.emit == Emit::Staticlib;
    match (options.target, interface) {
        (_, Some(interface)) if is_archive => archive::link(&job, interface)?,
        (Target::Linux, _) => linux::link(&job)?,
        (Target::Windows, _) => windows::link(&job)?,
        (Target::Wasm32, _) => wasm::link(&job)?,
    }
    output::write(output, &fs::read(folder.join(LINKED))?, !is_archive)?;
    interface.map_or(Ok(()), Interface::describe)
}

impl Job<'_> {
    fn library_dirs(&self) -> Result<Vec<PathBuf>> {
        Ok(self.options.library_dirs.iter().map(std::path::absolute).collect::<Result<_, _>>()?)
    }

    /// Returns what the tool printed.
    fn run(&self, linker: &mut Command) -> Result<String> {
        let outcome = timings::time("link", || linker.current_dir(self.folder).output());
        let outcome = outcome.map_err(|error| tool::cannot_run(linker, error))?;
        if outcome.status.success() {
            return Ok(String::from_utf8_lossy(&outcome.stdout).into_owned());
        }
        let complaint = String::from_utf8_lossy(&outcome.stderr);
        let diagnostics: Vec<_> = self.program.externs.values().filter_map(|each| blame(each, &complaint)).collect();
        if diagnostics.is_empty() {
            return Err(Error::System(format!("linking failed:\n{}", complaint.trim_end())));
        }
        Err(Error::Program { diagnostics, sources: self.program.sources.clone() })
    }
}

/// The error at this declaration, if it is what the linker complains of.
fn blame(declaration: &Extern, complaint: &str) -> Option<Diagnostic> {
    let says = |ending: String| complaint.lines().any(|line| line.ends_with(&ending));
    if let Some(library) = declaration.other_library()
        && says(format!("unable to find library {}", linux::library_flag(library)))
    {
        let error = Diagnostic::error("E0310", declaration.missing_library());
        return Some(error.at(declaration.span).help("install its development package, or name its folder with `-L`"));
    }
    says(format!("undefined symbol: {}", declaration.name))
        .then(|| Diagnostic::error("E0311", declaration.missing_symbol()).at(declaration.span))
}
