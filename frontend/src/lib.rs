//! PatLang source to a resolved tree, with diagnostics. Knows no engine, and does no I/O of its own.

pub mod builtins;
pub mod diagnostic;
pub mod dialect;
mod foreign;
pub mod format;
pub mod kinds;
mod library;
mod options;
mod resolve;
mod rewrite;
mod session;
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
use resolve::Mode;
pub use resolve::testing::{CHOICE as TEST_CHOICE, RETURNED as TEST_RETURNED};
pub use resolve::{Analysis, Occurrence, Target, analyse, check_std};
pub use session::{Session, Step};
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
    let parsed = parse(&mut sources, path, options, loader);
    resolve::resolve(&parsed, sources, options, Mode::Whole).0
}

/// Like [`compile`], and gives the tests: the functions without parameters whose names start with `test_`.
///
/// The program runs its top level and then the test that the environment variable [`TEST_CHOICE`] names. If that
/// returns, it prints the line [`TEST_RETURNED`].
pub fn compile_tests(path: &Path, options: &Options, loader: &Loader) -> (Compilation, Vec<syntax::ast::Name>) {
    let mut sources = Sources::default();
    let parsed = parse(&mut sources, path, options, loader);
    (resolve::resolve(&parsed, sources, options, Mode::Tests).0, resolve::testing::tests(&parsed.program))
}

/// The first half of [`compile`].
pub fn parse(sources: &mut Sources, path: &Path, options: &Options, loader: &Loader) -> syntax::Parsed {
    syntax::parse_program(sources, path, &mut restricted(loader, path, options))
}

/// Reads only what the dialect lets a program that starts at `path` read.
fn restricted(loader: &Loader, path: &Path, options: &Options) -> impl syntax::Loader {
    move |wanted: &Path| {
        // Otherwise a message could quote the file.
        if wanted != path && !options.dialect.has(dialect::Feature::Include) {
            return Err(format!("the dialect `{}` does not allow `include`", options.dialect.name()));
        }
        loader(wanted).map_err(|error| plain_reason(&error))
    }
}

fn plain_reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        _ => error.to_string(),
    }
}
