//! The functions of `std/`, each parsed when it is first asked for.

use std::cell::{OnceCell, RefCell};

use crate::diagnostic::Diagnostic;
use crate::source::Sources;
use crate::syntax::{ast, parse_text};

struct Entry {
    name: &'static str,
    file: &'static str,
    text: &'static str,
}

/// Sorted by name.
const ENTRIES: &[Entry] = include!(concat!(env!("OUT_DIR"), "/std.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StdId(usize);

impl StdId {
    pub fn find(name: &str) -> Option<StdId> {
        ENTRIES.binary_search_by_key(&name, |entry| entry.name).ok().map(StdId)
    }

    pub fn all() -> impl Iterator<Item = StdId> {
        (0..ENTRIES.len()).map(StdId)
    }

    pub fn name(self) -> &'static str {
        ENTRIES[self.0].name
    }
}

pub struct Library {
    parsed: Vec<OnceCell<Option<Box<ast::Function>>>>,
    sources: RefCell<Sources>,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Library {
    /// Each function that is parsed joins `sources` as a file of its own.
    pub fn new(sources: Sources) -> Self {
        Self { parsed: vec![OnceCell::new(); ENTRIES.len()], sources: sources.into(), diagnostics: RefCell::default() }
    }

    /// `None` if it does not parse, which `finish` reports.
    pub fn function(&self, id: StdId) -> Option<&ast::Function> {
        self.parsed[id.0].get_or_init(|| self.parse(&ENTRIES[id.0])).as_deref()
    }

    pub fn finish(self) -> (Sources, Vec<Diagnostic>) {
        (self.sources.into_inner(), self.diagnostics.into_inner())
    }

    fn parse(&self, entry: &Entry) -> Option<Box<ast::Function>> {
        let name = format!("std/{}/{}", entry.file, entry.name);
        let parsed = parse_text(&mut self.sources.borrow_mut(), &name, entry.text);
        let mut diagnostics = self.diagnostics.borrow_mut();
        diagnostics.extend(parsed.diagnostics);
        if let Ok([ast::Statement { kind: ast::StatementKind::Function(function), .. }]) =
            <[_; 1]>::try_from(parsed.program.statements)
        {
            return Some(function);
        }
        diagnostics.push(Diagnostic::error("", format!("{name} must be one function and nothing else")));
        None
    }
}
