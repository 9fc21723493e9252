//! One analysed program, and the change between its byte offsets and the protocol's UTF-16 positions.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use lsp_types::{Position, Range};
use patc_frontend::source::{FileId, Sources, Span};
use patc_frontend::syntax::Parsed;
use patc_frontend::syntax::ast::{Function, Statement, StatementKind};
use patc_frontend::{Analysis, Diagnostic, Occurrence, Options};

use super::workspace::FileKey;

pub struct Program {
    pub sources: Sources,
    pub parsed: Parsed,
    pub analysis: Analysis,
    keys: BTreeMap<FileId, FileKey>,
    /// Every file that it tried to read, found or not.
    wanted: Vec<FileKey>,
}

/// A place that is the same in every program that includes its file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: FileKey,
    pub start: u32,
}

impl Program {
    pub fn analyse(root: &Path, read: impl Fn(&Path) -> io::Result<Vec<u8>>) -> Program {
        let (mut sources, options, wanted) = (Sources::default(), Options::default(), RefCell::new(Vec::new()));
        let parsed = patc_frontend::parse(&mut sources, root, &options, &|path: &Path| {
            wanted.borrow_mut().push(FileKey::of(path));
            read(path)
        });
        let analysis = patc_frontend::analyse(&parsed.program, &options);
        let keys = sources.files().map(|(id, file)| (id, FileKey::of(Path::new(&file.name)))).collect();
        Program { sources, parsed, analysis, keys, wanted: wanted.into_inner() }
    }

    /// As from `patc check`: names are not judged in a text that does not parse.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_names = if self.parsed.has_errors() { &[][..] } else { &self.analysis.diagnostics };
        self.parsed.diagnostics.iter().chain(of_names)
    }

    pub fn depends_on(&self, key: &FileKey) -> bool {
        self.wanted.contains(key)
    }

    pub fn key(&self, file: FileId) -> &FileKey {
        &self.keys[&file]
    }

    pub fn place(&self, span: Span) -> Place {
        Place { file: self.key(span.file).clone(), start: span.start }
    }

    pub fn is_at(&self, span: Span, place: &Place) -> bool {
        span.start == place.start && *self.key(span.file) == place.file
    }

    pub fn text(&self, span: Span) -> &str {
        self.sources.text(span)
    }

    /// The empty span at a position. One past the end of its line is at that end.
    pub fn cursor(&self, key: &FileKey, position: Position) -> Option<Span> {
        let (&id, _) = self.keys.iter().find(|(_, other)| *other == key)?;
        let file = self.sources.file(id);
        let line = file.line_range(position.line as usize);
        let mut units = 0;
        let found = file.text[line.clone()].char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        let at = found.map_or(line.end, |(column, _)| line.start + column) as u32;
        Some(Span { file: id, start: at, end: at })
    }

    pub fn range(&self, span: Span) -> Range {
        let file = self.sources.file(span.file);
        let position = |at: u32| {
            let line = file.line_of(at);
            let before = &file.text[file.line_range(line).start..at as usize];
            Position::new(line as u32, before.encode_utf16().count() as u32)
        };
        Range::new(position(span.start), position(span.end))
    }

    /// The name that the cursor is on or just after.
    pub fn occurrence_at(&self, cursor: Span) -> Option<&Occurrence> {
        self.analysis.occurrences.iter().find(|occurrence| holds(occurrence.span, cursor))
    }

    pub fn statements(&self) -> &[Statement] {
        &self.parsed.program.statements
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.statements().iter().filter_map(|statement| match &statement.kind {
            StatementKind::Function(function) => Some(&**function),
            _ => None,
        })
    }

    /// A way to tell which named function a span is in, and so which variables it can see. `None` is the top level.
    pub fn scopes(&self) -> impl Fn(Span) -> Option<Span> {
        let functions: BTreeMap<_, _> =
            self.functions().map(|each| ((each.span.file, each.span.start), each.span)).collect();
        move |span| {
            let (_, &function) = functions.range(..=(span.file, span.start)).next_back()?;
            holds(function, span).then_some(function)
        }
    }
}

pub fn holds(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
