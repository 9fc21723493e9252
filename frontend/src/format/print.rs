//! Writes a file's tokens again, with the indentation and spaces that its layout gives.

use std::iter::Peekable;
use std::ops::Range;
use std::slice;

use super::layout::{Layout, Scope, Space};
use crate::syntax::{limits, scan};

const INDENT: &str = "  ";

/// `None` if the result would pass the limit on a program's size.
pub(super) fn print(text: &str, layout: &Layout) -> Option<String> {
    let tokens = tokens(text, layout);
    let mut indenter = Indenter { waiting: layout.scopes.iter().peekable(), open: Vec::new(), lines: Vec::new() };
    let mut output = String::with_capacity(text.len());
    let mut next_code = 0;
    for (index, token) in tokens.iter().enumerate() {
        let previous = index.checked_sub(1).map(|previous| &tokens[previous]);
        let gap = &text[previous.map_or(0, |previous| previous.end)..token.start];
        let is_comment = |token: &Range<usize>| text[token.start..].starts_with('#');
        match previous {
            Some(_) if is_comment(token) && !gap.contains('\n') => {
                // The author may have lined these up.
                output.extend(std::iter::repeat_n(' ', gap.len().max(1)));
            }
            Some(previous) if !gap.contains('\n') => {
                let space = space_between(text, layout, previous, token);
                if space == Space::One || (space == Space::AsWritten && !gap.is_empty()) {
                    output.push(' ');
                }
            }
            _ => {
                if previous.is_some() {
                    output.extend(gap.matches('\n').take(2));
                }
                if next_code <= index {
                    next_code = index + tokens[index..].iter().take_while(|token| is_comment(token)).count();
                }
                let level = indenter.level(token.start);
                let heads_arm = is_comment(token) && tokens.get(next_code).is_some_and(|code| heads(text, token, code));
                let level = level - usize::from(heads_arm && indenter.closes_before(tokens[next_code].start));
                indenter.lines.push((token.start, level));
                output.extend(std::iter::repeat_n(INDENT, level));
            }
        }
        output.push_str(text[token.clone()].trim_end_matches([' ', '\t']));
        if output.len() >= limits::SOURCE_BYTES {
            return None;
        }
    }
    output.extend(tokens.first().map(|_| '\n'));
    Some(output)
}

fn tokens(text: &str, layout: &Layout) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    loop {
        at = text.len() - text[at..].trim_start_matches([' ', '\t', '\n']).len();
        let is_arrow = text[at..].starts_with("->");
        // In a map, `:-` is a colon and a minus sign, and the minus then touches its operand.
        let is_rule_sign = text[at..].starts_with(":-") && !layout.after.contains_key(&(at + 2));
        let end = match layout.atoms.get(&at) {
            Some(&end) => end,
            None if is_arrow || is_rule_sign => at + 2,
            None => scan::token_end(text, at),
        };
        if end == at {
            return tokens;
        }
        tokens.push(at..end);
        at = end;
    }
}

fn space_between(text: &str, layout: &Layout, left: &Range<usize>, right: &Range<usize>) -> Space {
    if let Some(&space) = layout.after.get(&left.end).or_else(|| layout.before.get(&right.start)) {
        return space;
    }
    match (&text[left.clone()], &text[right.clone()]) {
        // A dot that separates statements would join a number or a name that it touched.
        (".", _) | (_, ".") => Space::AsWritten,
        ("(" | "[", _) | (_, ")" | "]" | "," | ";" | ":") | ("{", "}") => Space::None,
        _ => Space::One,
    }
}

/// Whether the author set this comment level with the arm that `code` starts, and so meant it for that arm.
fn heads(text: &str, comment: &Range<usize>, code: &Range<usize>) -> bool {
    let column = |token: &Range<usize>| token.start - scan::line_start(text, token.start);
    matches!(&text[code.clone()], "case" | "elif" | "else") && column(comment) <= column(code)
}

struct Indenter<'a> {
    waiting: Peekable<slice::Iter<'a, Scope>>,
    open: Vec<&'a Scope>,
    /// The first token and the level of each line so far.
    lines: Vec<(usize, usize)>,
}

impl Indenter<'_> {
    /// The level of the line that starts at `at`, which is after every line so far.
    fn level(&mut self, at: usize) -> usize {
        while let Some(scope) = self.waiting.next_if(|scope| scope.range.start <= at) {
            self.open.push(scope);
        }
        while self.open.pop_if(|scope| scope.range.end <= at).is_some() {}
        self.open.last().map_or(0, |scope| {
            let line = self.lines.partition_point(|&(start, _)| start <= scope.anchor);
            self.lines[..line].last().map_or(0, |&(_, level)| level) + scope.depth
        })
    }

    /// Whether the current line is in an arm's body that ends at `at`.
    fn closes_before(&self, at: usize) -> bool {
        self.open.last().is_some_and(|scope| scope.is_arm && scope.range.end == at)
    }
}
