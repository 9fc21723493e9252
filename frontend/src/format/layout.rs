//! Reads from pest's tree what the tokens alone do not tell: what nests in what, and which symbols touch.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::syntax::grammar::{Pair, Rule, range};

/// Positions are offsets in the file.
#[derive(Default)]
pub(super) struct Layout {
    /// Outer before inner, and otherwise in order.
    pub scopes: Vec<Scope>,
    /// The end of each stretch that is one token, by its start.
    pub atoms: FxHashMap<usize, usize>,
    /// What to put before the token that starts here, where the default is wrong.
    pub before: FxHashMap<usize, Space>,
    /// Likewise after the token that ends here.
    pub after: FxHashMap<usize, Space>,
}

/// A line that starts in `range`, and in no scope inside it, is `depth` levels further in than the line of `anchor`.
pub(super) struct Scope {
    pub range: Range<usize>,
    pub anchor: usize,
    pub depth: usize,
    /// Whether it holds the statements of an `if`'s arm or a `case`.
    pub is_arm: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    None,
    One,
    /// One if the author had any.
    AsWritten,
}

/// `kept` is the text that is printed as it stands.
pub(super) fn lay_out(tree: Pair, kept: Vec<Range<usize>>) -> Layout {
    let mut layout = Layout::default();
    tree.into_inner().for_each(|statement| layout.visit(statement, 0));
    layout.atoms.extend(kept.into_iter().map(|range| (range.start, range.end)));
    layout
}

impl Layout {
    /// `header` is the start of the statement or closure that a block here would belong to.
    fn visit(&mut self, pair: Pair, header: usize) {
        let Range { start, end } = range(&pair);
        let rule = pair.as_rule();
        self.space(&pair);
        let is_arm = matches!(rule, Rule::word_body | Rule::case_body);
        let mut scope = |range, anchor, depth| self.scopes.push(Scope { range, anchor, depth, is_arm });
        let mut inner_header = start;
        match rule {
            Rule::identifier | Rule::name | Rule::string | Rule::comment | Rule::EOI => return,
            Rule::number
            | Rule::interpolation
            | Rule::glob
            | Rule::equality
            | Rule::ordering
            | Rule::pipe
            | Rule::compound => {
                self.atoms.insert(start, end);
                return;
            }
            Rule::word_body | Rule::brace_body | Rule::case_body | Rule::members => scope(start..end, header, 1),
            Rule::braces => {
                // In an expression, the braces are a closure of their own.
                inner_header = header.min(start);
                scope(start..end, inner_header, 0);
            }
            Rule::cases => {
                scope(start..end - "end".len(), header, 1);
                // Only comments come before the first case.
                return pair.into_inner().skip(1).for_each(|case| self.visit(case, header));
            }
            Rule::arguments
            | Rule::index
            | Rule::group
            | Rule::list
            | Rule::list_pattern
            | Rule::parameters
            | Rule::typed_parameters
            | Rule::goal_terms => {
                scope(start + 1..end, start, 0);
                scope(start + 1..end - 1, start, 1);
            }
            Rule::expression | Rule::condition => {
                inner_header = usize::MAX;
                // A condition's further lines must not look like the body's first.
                scope(start + 1..end, start, if rule == Rule::condition { 2 } else { 1 });
            }
            Rule::make_parameters => scope(start..end, header, 2),
            Rule::let_statement
            | Rule::return_statement
            | Rule::print_statement
            | Rule::contract
            | Rule::rule_statement
            | Rule::field
            | Rule::bar_parameters => {
                scope(start + 1..end, start, 1);
                // Every further line of the value is one level in, wherever its first line is.
                let parts = pair.into_inner().flat_map(|part| match part.as_rule() {
                    Rule::expression => part.into_inner().collect(),
                    _ => vec![part],
                });
                return parts.for_each(|part| self.visit(part, usize::MAX));
            }
            _ => scope(start + 1..end, start, 0),
        }
        pair.into_inner().for_each(|part| self.visit(part, inner_header));
    }

    fn space(&mut self, pair: &Pair) {
        let Range { start, end } = range(pair);
        match pair.as_rule() {
            Rule::arguments | Rule::index | Rule::parameters | Rule::typed_parameters => {
                self.before.insert(start, Space::None);
            }
            Rule::member => {
                self.before.insert(start, Space::None);
                self.after.insert(start + 1, Space::None);
            }
            Rule::negation | Rule::not if end - start == 1 => drop(self.after.insert(end, Space::None)),
            Rule::bar_parameters => {
                self.after.insert(start, Space::None);
                self.before.insert(end, Space::None);
            }
            Rule::rule_statement => {
                self.before.insert(end - 1, Space::None);
                self.after.insert(end, Space::One);
            }
            // `assert(x)` and `assert (a or b) and c` both read well.
            Rule::contract => {
                let word = pair.as_str().bytes().take_while(u8::is_ascii_alphabetic).count();
                if pair.as_str()[word..].starts_with('(') {
                    self.after.insert(start + word, Space::None);
                }
            }
            Rule::match_or_call if pair.clone().into_inner().len() > 1 => {
                self.after.insert(start + "match".len(), Space::AsWritten);
            }
            _ => {}
        }
    }
}
