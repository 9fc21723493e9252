//! PatLang source to a resolved tree, with diagnostics. Knows no engine, and does no I/O of its own.

pub mod builtins;
pub mod diagnostic;
pub mod dialect;
mod foreign;
pub mod kinds;
mod options;
pub mod source;
mod spelling;
pub mod syntax;
pub mod tree;

use std::io;
use std::path::Path;

pub use diagnostic::Diagnostic;
pub use dialect::Dialect;
pub use options::{IntWidth, Options, Product};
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
pub fn compile(_path: &Path, _options: &Options, _loader: &Loader) -> Compilation {
    unimplemented!("name resolution")
}
