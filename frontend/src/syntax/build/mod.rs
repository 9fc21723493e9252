//! pest's tree to the surface tree. What the recovery rules matched is left out, for `recovery.rs` to report.

mod declaration;
mod expression;
mod literal;
mod pattern;
mod statement;

use std::cell::Cell;

use super::ast::{Block, Expr, ExprKind, Name};
use super::codes;
use super::grammar::{Pair, Rule, range};
use super::problems::Problems;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Words that are never names.
pub const RESERVED_WORDS: &[&str] = &[
    "let", "fn", "return", "if", "elif", "else", "while", "and", "or", "not", "band", "bor", "bxor", "bnot", "shl",
    "shr", "class", "goal", "rule", "true", "false",
];

/// The statements, and whether any recovery rule matched.
pub(super) fn program(tree: Pair, problems: &Problems) -> (Block, bool) {
    let builder =
        Builder { problems, recovered: Cell::new(false), in_condition: Cell::new(false), chain: Cell::new(0) };
    (builder.body(tree), builder.recovered.get())
}

struct Builder<'a> {
    problems: &'a Problems<'a>,
    recovered: Cell<bool>,
    in_condition: Cell<bool>,
    /// How deep the chains of operators around the current expression can make the tree.
    chain: Cell<usize>,
}

/// The parts of a rule, without comments and recovery rules. `no_value` stays, as it holds an operand's place.
struct Parts<'t>(std::iter::Peekable<std::vec::IntoIter<Pair<'t>>>);

impl<'t> Parts<'t> {
    /// The next part, if it is a `rule`.
    fn take_rule(&mut self, rule: Rule) -> Option<Pair<'t>> {
        self.0.next_if(|part| part.as_rule() == rule)
    }
}

impl<'t> Iterator for Parts<'t> {
    type Item = Pair<'t>;

    fn next(&mut self) -> Option<Pair<'t>> {
        self.0.next()
    }
}

impl Builder<'_> {
    fn parts<'t>(&self, pair: Pair<'t>) -> Parts<'t> {
        Parts(self.part_list(pair).into_iter().peekable())
    }

    fn part_list<'t>(&self, pair: Pair<'t>) -> Vec<Pair<'t>> {
        let wanted = |part: &Pair| match part.as_rule() {
            Rule::comment | Rule::EOI => false,
            rule if rule.is_recovery() => {
                self.recovered.set(true);
                rule == Rule::no_value
            }
            _ => true,
        };
        pair.into_inner().filter(wanted).collect()
    }

    fn span(&self, pair: &Pair) -> Span {
        self.problems.span(range(pair))
    }

    fn error(&self, pair: &Pair, code: &'static str, message: impl Into<String>, help: impl Into<String>) {
        self.problems.error(range(pair).start, Diagnostic::error(code, message).at(self.span(pair)).help(help));
    }

    fn name(&self, pair: &Pair) -> Name {
        let text = pair.as_str();
        if RESERVED_WORDS.contains(&text) {
            let message = format!("`{text}` is a reserved word, so it cannot be a name");
            self.error(pair, codes::RESERVED, message, format!("choose another name, such as `{text}_`"));
        }
        Name { text: text.to_owned(), span: self.span(pair) }
    }

    /// The next part as a name. Where it is missing, an empty name at `whole`.
    fn take_name(&self, parts: &mut Parts, whole: Span) -> Name {
        let missing = || Name { text: String::new(), span: Span { end: whole.start, ..whole } };
        parts.take_rule(Rule::name).map_or_else(missing, |name| self.name(&name))
    }

    fn names(&self, pair: Pair) -> Vec<Name> {
        self.parts(pair).map(|name| self.name(&name)).collect()
    }

    /// The next part as an expression. Where it is missing, an error node at `whole`.
    fn take_expression(&self, parts: &mut Parts, whole: Span) -> Expr {
        let part =
            parts.0.next_if(|part| matches!(part.as_rule(), Rule::expression | Rule::condition | Rule::no_value));
        part.map_or(Expr { kind: ExprKind::Error, span: whole }, |part| self.expression(part))
    }

    /// The next part as a block, which is empty where it is missing.
    fn take_block(&self, parts: &mut Parts) -> Block {
        let part = parts.0.next_if(|part| matches!(part.as_rule(), Rule::braces | Rule::word_body | Rule::case_body));
        part.map_or_else(Block::new, |part| self.block(part))
    }

    fn block(&self, pair: Pair) -> Block {
        match pair.as_rule() {
            Rule::braces => self.parts(pair).next().map_or_else(Block::new, |body| self.body(body)),
            _ => self.body(pair),
        }
    }

    fn body(&self, pair: Pair) -> Block {
        let in_condition = self.in_condition.replace(false);
        let statements = self.parts(pair).map(|statement| self.statement(statement)).collect();
        self.in_condition.set(in_condition);
        statements
    }
}
