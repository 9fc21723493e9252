//! `match`, with its cases and patterns.

use super::Builder;
use super::expression::binary_operator;
use crate::syntax::ast::{BinaryOperator, Case, Expr, ExprKind, Operator, Pattern, PatternKind, StatementKind};
use crate::syntax::codes;
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn match_statement(&self, pair: Pair) -> StatementKind {
        let (whole, span) = (pair.clone(), self.span(&pair));
        let mut parts = self.part_list(pair);
        if parts.len() == 1 {
            return self.expression_statement(parts.remove(0));
        }
        let mut subject = self.expression(parts.remove(0));
        if whole.as_rule() == Rule::match_or_call && !drop_match_word(&mut subject) {
            self.error(
                &whole,
                codes::EXPECTED,
                "`match` takes one subject",
                "to match several values, make a list of them",
            );
            subject = Expr { kind: ExprKind::Error, span };
        }
        let mut cases = self.parts(parts.remove(0));
        if let Some(first) = cases.take_rule(Rule::case_body).and_then(|body| self.parts(body).next()) {
            self.error(&first, codes::EXPECTED, "expected `case`", "write `case pattern then` before these statements");
        }
        StatementKind::Match { subject, cases: cases.map(|case| self.case(case)).collect() }
    }

    fn case(&self, pair: Pair) -> Case {
        let span = self.span(&pair);
        let parts = &mut self.parts(pair);
        let is_guard = |part: &Pair| matches!(part.as_rule(), Rule::condition | Rule::no_value);
        let pattern = parts.0.next_if(|part| !is_guard(part) && part.as_rule() != Rule::case_body);
        Case {
            pattern: pattern.map_or(Pattern { kind: PatternKind::Wildcard, span }, |pattern| self.pattern(pattern)),
            guard: parts.0.next_if(is_guard).map(|guard| self.expression(guard)),
            body: self.take_block(parts),
        }
    }

    fn pattern(&self, pair: Pair) -> Pattern {
        let span = self.span(&pair);
        let kind = match (pair.as_rule(), pair.as_str()) {
            (Rule::glob, glob) => PatternKind::Glob(glob.replace([' ', '\t'], "")),
            (Rule::list_pattern, _) => PatternKind::List(self.parts(pair).map(|item| self.pattern(item)).collect()),
            (Rule::compare_pattern, _) => {
                let parts = &mut self.parts(pair);
                let sign = parts.next().expect("a comparison starts with its operator");
                let operator = Operator { kind: binary_operator(sign.as_str()), span: self.span(&sign) };
                PatternKind::Compare(operator, self.take_expression(parts, span))
            }
            (Rule::identifier, "_") => PatternKind::Wildcard,
            (Rule::identifier, word) if !matches!(word, "true" | "false") => PatternKind::Bind(self.name(&pair)),
            _ => PatternKind::Compare(Operator { kind: BinaryOperator::Equal, span }, self.primary(pair)),
        };
        Pattern { kind, span }
    }
}

/// `match (a) + b do` was read as a call of `match` until the `do`. Makes the brackets after the word its own.
fn drop_match_word(mut expr: &mut Expr) -> bool {
    loop {
        let is_word = |first: &Expr| matches!(first.kind, ExprKind::Name(_));
        let take =
            |inner: &mut Expr| Expr { kind: std::mem::replace(&mut inner.kind, ExprKind::Error), span: inner.span };
        match &mut expr.kind {
            ExprKind::Call { callee, args } if is_word(callee) => {
                let [only] = args.as_mut_slice() else { return false };
                *expr = take(only);
                return true;
            }
            ExprKind::Index { target, index } if is_word(target) => {
                expr.kind = ExprKind::List(vec![take(index)]);
                return true;
            }
            _ => {}
        }
        expr = match &mut expr.kind {
            ExprKind::Call { callee: first, .. }
            | ExprKind::Index { target: first, .. }
            | ExprKind::Member { object: first, .. }
            | ExprKind::Binary { left: first, .. }
            | ExprKind::Pipe { value: first, .. } => first,
            _ => return false,
        };
    }
}
