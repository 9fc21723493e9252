//! A text put together from pieces of source files, which remembers where each piece came from.

use std::ops::Range;

use crate::source::Span;

pub(crate) struct Spliced {
    pub text: String,
    /// In order. None is empty but the first, which stands for an empty program.
    pieces: Vec<Piece>,
}

struct Piece {
    start: usize,
    origin: Span,
    /// A generated piece is not a copy of its origin, so all of it maps to all of that.
    generated: bool,
}

impl Spliced {
    pub fn starting_at(origin: Span) -> Self {
        let origin = Span { end: origin.start, ..origin };
        Self { text: String::new(), pieces: vec![Piece { start: 0, origin, generated: false }] }
    }

    pub fn push_source(&mut self, text: &str, origin: Span) {
        self.push(text, origin, false);
    }

    pub fn push_generated(&mut self, text: &str, origin: Span) {
        self.push(text, origin, true);
    }

    fn push(&mut self, text: &str, origin: Span, generated: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece { start: self.text.len(), origin, generated });
            self.text.push_str(text);
        }
    }

    pub fn copy(&mut self, from: &Spliced, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            let index = from.piece_at(at);
            let end = from.pieces.get(index + 1).map_or(range.end, |next| next.start.min(range.end));
            self.push(&from.text[at..end], from.span(at..end), from.pieces[index].generated);
            at = end;
        }
    }

    /// Where the user wrote this range. One that runs into another file is cut short.
    pub fn span(&self, range: Range<usize>) -> Span {
        // An empty range marks what is missing after a token, so it belongs with the text before it.
        let first = &self.pieces[self.piece_at(range.start.saturating_sub(usize::from(range.is_empty())))];
        let last = &self.pieces[self.piece_at(range.end.saturating_sub(1))];
        let place = |piece: &Piece, at: usize| piece.origin.start + (at - piece.start) as u32;
        let start = if first.generated { first.origin.start } else { place(first, range.start) };
        let end = if last.generated { last.origin.end } else { place(last, range.end) };
        let reaches = last.origin.file == first.origin.file && end >= start;
        Span { file: first.origin.file, start, end: if reaches { end } else { first.origin.end } }
    }

    pub fn is_generated(&self, at: usize) -> bool {
        self.pieces[self.piece_at(at)].generated
    }

    fn piece_at(&self, at: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= at) - 1
    }
}
