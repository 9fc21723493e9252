//! Linking a program's objects with the runtime.
//!
//! The linker works in a scratch folder and is given only relative names, so no path of this run reaches the output.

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
use crate::options::Options;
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
}

/// The name that each linker writes to.
const LINKED: &str = "linked";

pub fn link(objects: &[Vec<u8>], runtime: &Runtime, program: &Program, options: &Options, output: &Path) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("patc-link").tempdir()?;
    let folder = folder.path();
    let names: Vec<String> = (0..objects.len()).map(|number| format!("unit{number}.o")).collect();
    for (name, object) in names.iter().zip(objects) {
        fs::write(folder.join(name), object)?;
    }
    let job = Job { folder, objects: names, runtime: runtime.write_libraries(folder)?, program, options, output };
    match options.target {
        Target::Linux => linux::link(&job)?,
        Target::Windows => windows::link(&job)?,
        Target::Wasm32 => wasm::link(&job)?,
    }
    output::write(output, &fs::read(folder.join(LINKED))?, true)
}

impl Job<'_> {
    fn library_dirs(&self) -> Result<Vec<PathBuf>> {
        Ok(self.options.library_dirs.iter().map(std::path::absolute).collect::<Result<_, _>>()?)
    }

    fn run(&self, linker: &mut Command) -> Result<()> {
        let outcome = timings::time("link", || linker.current_dir(self.folder).output());
        let outcome = outcome.map_err(|error| tool::cannot_run(linker, error))?;
        if outcome.status.success() {
            return Ok(());
        }
        let complaint = String::from_utf8_lossy(&outcome.stderr);
        let diagnostics: Vec<_> = self.program.externs.values().filter_map(|each| blame(each, &complaint)).collect();
        if diagnostics.is_empty() {
            return Err(Error::System(format!("linking failed:\n{}", complaint.trim_end())));
        }
        Err(self.refuse(diagnostics))
    }

    fn refuse(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error::Program { diagnostics, sources: self.program.sources.clone() }
    }
}

/// The error at this declaration, if it is what the linker complains of.
fn blame(declaration: &Extern, complaint: &str) -> Option<Diagnostic> {
    let says = |ending: String| complaint.lines().any(|line| line.ends_with(&ending));
    let name = &declaration.name;
    if let Some(library) = &declaration.library
        && says(format!("unable to find library {}", linux::library_flag(library)))
    {
        let error = Diagnostic::error("E0310", format!("cannot find the library `{library}`, which `{name}` is from"));
        return Some(error.at(declaration.span).help("install its development package, or name its folder with `-L`"));
    }
    says(format!("undefined symbol: {name}")).then(|| {
        let library =
            declaration.library.as_ref().map_or("the C library".into(), |name| format!("the library `{name}`"));
        Diagnostic::error("E0311", format!("{library} has no function `{name}`"))
            .at(declaration.span)
            .help("check the spelling, or name the library that has it, as in `extern \"m\" fn`")
    })
}
