//! Source files, and places in them.

use std::ops::Range;

use cranelift_entity::{PrimaryMap, entity_impl};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

/// A range of bytes in one file as the user wrote it, whatever `include` and `syntax` made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

/// Where a span starts. Both numbers count from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as messages show it.
    pub name: String,
    /// Without a byte-order mark, and with LF for each CRLF.
    pub text: String,
    line_starts: Vec<u32>,
}

impl Span {
    /// From this span's start to the end of `last`, if that is later in the same file.
    #[must_use]
    pub fn to(self, last: Span) -> Span {
        if last.file == self.file { Span { end: last.end.max(self.end), ..self } } else { self }
    }
}

impl SourceFile {
    /// The line that holds this byte, counting from 0.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, counting from 0, without its line break. Past the last line, the end of the text.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.line_starts.get(line).map_or(self.text.len(), |&start| start as usize);
        start..self.line_starts.get(line + 1).map_or(self.text.len(), |&next| next as usize - 1)
    }
}

/// Every file of one program.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: PrimaryMap<FileId, SourceFile>,
}

impl Sources {
    pub fn add(&mut self, name: String, text: String) -> FileId {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(SourceFile { name, text, line_starts })
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id]
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter()
    }

    pub fn text(&self, span: Span) -> &str {
        &self.files[span.file].text[span.start as usize..span.end as usize]
    }

    pub fn position(&self, span: Span) -> Position {
        let file = &self.files[span.file];
        let line = file.line_of(span.start);
        let before = &file.text[file.line_starts[line] as usize..span.start as usize];
        Position { line: line as u32 + 1, column: before.chars().count() as u32 + 1 }
    }
}
