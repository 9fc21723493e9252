//! Source text to the surface tree: includes are spliced, `syntax` blocks expanded, and the result parsed.

pub mod ast;
mod build;
pub(crate) mod codes;
pub(crate) mod decode;
mod dsl;
mod foreign;
pub(crate) mod grammar;
mod include;
pub mod limits;
mod problems;
mod quotes;
mod recovery;
pub mod scan;
pub(crate) mod spliced;
mod unclosed;

use std::path::Path;

use pest::Parser;

pub use self::build::RESERVED_WORDS;
use self::grammar::{Grammar, Pair, Rule};
pub use self::include::included_paths;
use self::problems::Problems;
use self::spliced::Spliced;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// Where the files of a program come from.
pub trait Loader {
    /// The file's bytes, or why it cannot be read, in words for the user.
    /// A loader need not read more than one byte past `limits::SOURCE_BYTES`.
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
    /// Whether the text ends inside a string, bracket, block or expression, so that more lines could complete it.
    pub unfinished: bool,
    /// The text that was replaced before parsing: `include` lines, `syntax` definitions and their blocks.
    pub replaced: Vec<Span>,
    /// The `syntax` definitions among those.
    pub definitions: Vec<Span>,
}

impl Parsed {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Parses the file `root` and all that it includes, adding each to `sources` under its path.
pub fn parse_program(sources: &mut Sources, root: &Path, loader: &mut dyn Loader) -> Parsed {
    parse_after(&[], sources, root, loader)
}

/// Like [`parse_program`], where these `syntax` definitions of earlier files apply too, the latest first.
pub(crate) fn parse_after(earlier: &[Span], sources: &mut Sources, root: &Path, loader: &mut dyn Loader) -> Parsed {
    let mut parsed = Parsed::default();
    match load_root(sources, root, loader) {
        Ok(file) => {
            let source = preprocess(earlier, sources, file, root, loader, &mut parsed);
            parse_spliced(&source, &mut parsed);
        }
        Err(diagnostic) => parsed.diagnostics.push(diagnostic),
    }
    parsed.diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
    parsed.diagnostics.truncate(limits::MESSAGES);
    parsed
}

/// Parses a text that includes no file, such as one of `std/`, adding it to `sources` as `name`.
pub fn parse_text(sources: &mut Sources, name: &str, text: &str) -> Parsed {
    let mut text = Some(text.as_bytes().to_vec());
    let mut loader = |_: &Path| text.take().ok_or_else(|| "this program has no files".to_owned());
    parse_program(sources, Path::new(name), &mut loader)
}

fn load_root(sources: &mut Sources, root: &Path, loader: &mut dyn Loader) -> Result<FileId, Diagnostic> {
    let name = root.display().to_string();
    let unreadable = |why| Diagnostic::error(codes::UNREADABLE, format!("cannot read `{name}`: {why}"));
    let bytes = loader.load(root).map_err(unreadable)?;
    decode::add_file(sources, name, &bytes)
}

pub(crate) fn preprocess(
    earlier: &[Span],
    sources: &mut Sources,
    file: FileId,
    path: &Path,
    loader: &mut dyn Loader,
    parsed: &mut Parsed,
) -> Spliced {
    let spliced = include::splice(sources, file, path, loader, parsed);
    let mut definitions = Spliced::starting_at(spliced.span(0..0));
    earlier.iter().rev().for_each(|&span| definitions.push_source(sources.text(span), span));
    dsl::expand(&spliced, &definitions, parsed).unwrap_or(spliced)
}

/// Adds the statements and the messages to `parsed`, and gives pest's tree.
pub(crate) fn parse_spliced<'t>(source: &'t Spliced, parsed: &mut Parsed) -> Option<Pair<'t>> {
    // The grammar matches every text, so pest fails only when its thread's stack is nearly used up.
    let Some(tree) = Grammar::parse(Rule::program, &source.text).ok().and_then(|mut pairs| pairs.next()) else {
        parsed.diagnostics.push(recovery::too_deep().at(source.span(0..0)));
        return None;
    };
    // After a definition that could not be read, each of its blocks would be reported as well.
    let blocks_unknown = parsed.has_errors();
    let problems = Problems::new(source);
    let (statements, recovered) = build::program(tree.clone(), &problems);
    if recovered {
        recovery::report(tree.clone(), &problems, blocks_unknown);
    }
    parsed.program.statements = statements;
    problems.finish(parsed);
    Some(tree)
}
