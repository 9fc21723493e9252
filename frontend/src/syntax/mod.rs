//! Source text to the surface tree: includes are spliced, `syntax` blocks expanded, and the result parsed.

pub mod ast;

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::source::Sources;

/// Where the files of a program come from.
pub trait Loader {
    /// The file's bytes, or why it cannot be read, in words for the user.
    fn load(&mut self, path: &Path) -> Result<Vec<u8>, String>;
}

impl<F: FnMut(&Path) -> Result<Vec<u8>, String>> Loader for F {
    fn load(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self(path)
    }
}

/// There is always a tree. If any diagnostic is an error, parts of it are missing or are `Error` nodes.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub program: ast::Program,
    pub diagnostics: Vec<Diagnostic>,
}

impl Parsed {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Parses the file `root` and all that it includes, adding each to `sources` under its path.
pub fn parse_program(_sources: &mut Sources, _root: &Path, _loader: &mut dyn Loader) -> Parsed {
    unimplemented!("the parser")
}

/// Parses a text that includes no file, such as one of `std/`, adding it to `sources` as `name`.
pub fn parse_text(_sources: &mut Sources, _name: &str, _text: &str) -> Parsed {
    unimplemented!("the parser")
}
