//! From a source file to a program that its target can run.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use patc_frontend::diagnostic::Diagnostic;
use patc_frontend::syntax::limits;
use patc_frontend::tree::{Extern, Need, Program};
use patc_frontend::{Compilation, Loader};
use patc_ir::Target;

use crate::error::{Error, Result};
use crate::options::Options;
use crate::stack::with_large_stack;
use crate::timings;

pub struct Loaded {
    pub program: Program,
    /// Their places are in `program.sources`.
    pub warnings: Vec<Diagnostic>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// Reads and checks the program in `path`, with all that it includes.
pub fn load(path: &Path, options: &Options) -> Result<Loaded> {
    load_with(path, options, &read_source)
}

pub(crate) fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    read_bounded(File::open(path)?)
}

/// Stops just past the front end's limit, so that an endless file is refused quickly.
pub(crate) fn read_bounded(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limits::SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Like [`load`], with `read` in place of the file system.
pub fn load_with(
    path: &Path,
    options: &Options,
    read: &(dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync),
) -> Result<Loaded> {
    load_by(options, read, |options, loader| patc_frontend::compile(path, options, loader))
}

/// Like [`load_with`], through any of the front end's entry points.
pub(crate) fn load_by(
    options: &Options,
    read: &(dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync),
    compile: impl FnOnce(&patc_frontend::Options, &Loader) -> Compilation + Send,
) -> Result<Loaded> {
    options.validate()?;
    let files = Mutex::new(Vec::new());
    let loader = |path: &Path| {
        files.lock().unwrap().push(path.to_owned());
        read(path)
    };
    let compilation = with_large_stack(|| timings::time("front end", || compile(&options.for_front_end(), &loader)));

    let mut diagnostics = compilation.diagnostics;
    let needs = compilation.program.iter().flat_map(|program| &program.needs);
    diagnostics
        .extend(needs.filter(|need| !options.target.has(need.capability)).map(|need| refusal(need, options.target)));
    match compilation.program {
        Some(mut program) if !diagnostics.iter().any(Diagnostic::is_error) => {
            if options.target == Target::Linux {
                program.externs.values_mut().for_each(|each| locate_library(each, &options.library_dirs));
            }
            Ok(Loaded { program, warnings: diagnostics, files: files.into_inner().unwrap() })
        }
        _ => Err(Error::Program { diagnostics, sources: compilation.sources }),
    }
}

/// Names a shared library by its full path, if it is in one of `folders` or is given by a path.
fn locate_library(declaration: &mut Extern, folders: &[PathBuf]) {
    let Some(file) = declaration.library_file() else { return };
    let mut places =
        folders.iter().map(|folder| folder.join(&file)).chain(file.contains('/').then(|| file.clone().into()));
    if let Some(path) = places.find(|path| path.is_file()).and_then(|path| std::path::absolute(path).ok()) {
        declaration.library = Some(path.to_string_lossy().into_owned());
    }
}

fn refusal(need: &Need, target: Target) -> Diagnostic {
    let (name, capability, target) = (&need.name, need.capability.name(), target.name());
    Diagnostic::error("E0301", format!("`{name}` needs the capability `{capability}`, which {target} lacks"))
        .label(need.span, format!("not available on {target}"))
        .help("build for Linux or Windows; `patc targets` lists what each can do")
}
