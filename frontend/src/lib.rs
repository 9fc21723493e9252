//! PatLang source to a resolved tree, with diagnostics. Knows no engine, and does no I/O of its own.

pub mod builtins;
pub mod diagnostic;
pub mod dialect;
mod foreign;
pub mod kinds;
mod library;
mod options;
mod resolve;
mod rewrite;
pub mod source;
mod spelling;
pub mod syntax;
pub mod tree;
mod visit;

use std::io;
use std::path::Path;

pub use diagnostic::Diagnostic;
pub use dialect::Dialect;
pub use options::{IntWidth, Options, Product};
pub use resolve::{Analysis, Occurrence, Target, analyse, check_std};
use source::Sources;

/// Gives the bytes of a program's files, the first one too.
pub type Loader<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a;

#[derive(Clone, Debug)]
pub struct Compilation {
    /// Present unless a diagnostic is an error.
    pub program: Option<tree::Program>,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

/// Reads, checks and resolves a program. It recurses on the program's expressions, so it needs a large stack.
pub fn compile(path: &Path, options: &Options, loader: &Loader) -> Compilation {
    let mut sources = Sources::default();
    let mut load = |wanted: &Path| {
        // Otherwise a message could quote the file.
        if wanted != path && !options.dialect.has(dialect::Feature::Include) {
            return Err(format!("the dialect `{}` does not allow `include`", options.dialect.name()));
        }
        loader(wanted).map_err(|error| plain_reason(&error))
    };
    let parsed = syntax::parse_program(&mut sources, path, &mut load);
    if parsed.has_errors() {
        return Compilation { program: None, diagnostics: parsed.diagnostics, sources };
    }
    let mut compilation = resolve::resolve(&parsed.program, sources, options);
    compilation.diagnostics.splice(..0, parsed.diagnostics);
    if let Some(program) = &mut compilation.program {
        rewrite::for_speed(program);
    }
    compilation
}

fn plain_reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        _ => error.to_string(),
    }
}
