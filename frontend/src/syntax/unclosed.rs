//! Finds the block that lacks its `end` or `}`.
//!
//! Such a block takes the closer of the one around it, so it is an outer block that the parser finds unclosed.
//! Indentation tells which was meant: the first inner block whose closer stands to the left of its opener.

use super::grammar::{Pair, Rule, range};
use super::problems::Problems;
use super::{codes, scan};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub(super) struct Block {
    /// Where its first token is.
    pub start: usize,
    /// Where its closer is, or would be.
    end: usize,
    closer: &'static str,
    /// Where its `else` is, if an `if` follows on that line.
    else_if: Option<usize>,
}

impl Block {
    /// The block that `pair` closes itself, if any, and whether its closer is there.
    pub fn of(text: &str, pair: &Pair, parent_start: usize) -> Option<(Block, bool)> {
        let mut parts = pair.clone().into_inner().rev();
        let mut body = parts.next()?;
        let closed = body.as_rule() != Rule::no_end;
        if !closed {
            body = parts.next()?;
        }
        let closer = match body.as_rule() {
            Rule::brace_body => "}",
            Rule::members if text[..range(&body).start].ends_with('{') => "}",
            Rule::word_body | Rule::members => "end",
            Rule::case | Rule::case_body if pair.as_rule() == Rule::cases => "end",
            _ => return None,
        };
        let else_if = parts.next().filter(|part| part.as_rule() == Rule::otherwise).and_then(|otherwise| {
            let first = body.clone().into_inner().next()?;
            let same_line = range(&first).start == scan::skip_spaces(text, range(&otherwise).end);
            (first.as_rule() == Rule::if_statement && same_line).then(|| range(&otherwise).start)
        });
        let start = if pair.as_rule() == Rule::cases { parent_start } else { range(pair).start };
        Some((Block { start, end: range(&body).end, closer, else_if }, closed))
    }

    /// Whether its closer looks as if it were meant for a block further out.
    pub fn is_suspect(&self, text: &str) -> bool {
        scan::starts_line(text, self.end) && indentation(text, self.end) < indentation(text, self.start)
    }

    /// The message that blames this block, and where it points.
    pub fn blame(&self, problems: &Problems) -> (usize, Diagnostic) {
        let text = problems.text();
        if let Some(at) = self.else_if {
            let words = at..scan::skip_spaces(text, at + "else".len()) + "if".len();
            let error = Diagnostic::error(codes::UNCLOSED, "`else if` opens a second `if`, which needs its own `end`");
            return (at, error.at(problems.span(words)).help("write `elif`"));
        }
        let what = match &text[self.start..scan::token_end(text, self.start)] {
            "make" | "fn" | "function" | "export" => "function".to_owned(),
            "|" => "closure".to_owned(),
            word => format!("`{word}`"),
        };
        let closer = self.closer;
        let error =
            Diagnostic::error(codes::UNCLOSED, format!("this {what} has no `{closer}`")).at(problems.token(self.start));
        let error = match self.first_line_outside(text) {
            Some(at) => error
                .label(problems.token(at), "by its indentation, this is outside the block")
                .help(format!("add `{closer}` before that line")),
            None => error.help(format!("add `{closer}` after the block's last statement")),
        };
        (self.start, error)
    }

    /// The first token after the block's indented lines, if it has any.
    fn first_line_outside(&self, text: &str) -> Option<usize> {
        let depth = indentation(text, self.start);
        let mut indented = false;
        let mut at = self.start;
        while at < self.end {
            let line_break = text.as_bytes()[at] == b'\n';
            at = if line_break { scan::skip_gap(text, at) } else { scan::token_end(text, at) };
            if !line_break || at == text.len() {
                continue;
            }
            let word = &text[at..scan::token_end(text, at)];
            let here = indentation(text, at);
            if here > depth {
                indented = true;
            } else if here < depth || !matches!(word, "elif" | "else" | "case" | "returns") {
                return indented.then_some(at);
            }
        }
        None
    }
}

/// The width of the spaces that start the line of `at`.
fn indentation(text: &str, at: usize) -> usize {
    let start = scan::line_start(text, at);
    text[start..scan::skip_spaces(text, start)].bytes().map(|space| if space == b'\t' { 4 } else { 1 }).sum()
}
