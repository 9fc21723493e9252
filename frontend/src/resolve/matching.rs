//! `match`, as an `if` chain.

use super::Resolver;
use super::loops::keyword;
use super::scope::Mutability;
use super::statements::Ending;
use crate::kinds::Kinds;
use crate::rewrite::make::{self, primitive};
use crate::source::Span;
use crate::syntax::ast::{self, PatternKind};
use crate::tree::{Expr, Statement};

/// What a pattern asks of its subject, and the part of the subject that each name gets.
#[derive(Default)]
struct Fit<'a> {
    tests: Vec<Expr>,
    names: Vec<(&'a ast::Name, Expr)>,
}

impl<'a> Resolver<'a> {
    pub(super) fn match_statement(
        &mut self,
        subject: &'a ast::Expr,
        cases: &'a [ast::Case],
        span: Span,
        ending: Ending,
        out: &mut Vec<Statement>,
    ) {
        let span = keyword(span, "match");
        let subject = self.expr(subject);
        let subject = self.kept(subject, span, out);
        let (mut arms, mut otherwise) = (Vec::new(), None);
        for case in cases {
            let (tests, body) = self.case(case, &subject, ending);
            if otherwise.is_some() {
                continue;
            } else if tests.is_empty() {
                otherwise = Some(body);
            } else {
                arms.push((make::all(tests), body));
            }
        }
        let otherwise = otherwise.unwrap_or_else(|| self.stop_with("__no_case_message", [subject], span));
        if arms.is_empty() {
            out.extend(otherwise);
        } else {
            out.push(Statement::If { arms, otherwise });
        }
    }

    fn case(&mut self, case: &'a ast::Case, subject: &Expr, ending: Ending) -> (Vec<Expr>, Vec<Statement>) {
        let mut fit = Fit::default();
        self.pattern(&case.pattern, subject.clone(), &mut fit);
        let mut body = Vec::new();
        self.frame_mut().blocks += 1;
        for (name, part) in fit.names {
            make::set(self.bind(name, Mutability::Immutable), part, name.span, &mut body);
        }
        self.frame_mut().blocks -= 1;
        if let Some(guard) = &case.guard {
            fit.tests.push(make::sequence(std::mem::take(&mut body), self.condition(guard)));
        }
        self.block(&case.body, ending, &mut body);
        (fit.tests, body)
    }

    fn pattern(&mut self, pattern: &'a ast::Pattern, subject: Expr, fit: &mut Fit<'a>) {
        let span = pattern.span;
        match &pattern.kind {
            PatternKind::Wildcard => {}
            PatternKind::Bind(name) => fit.names.push((name, subject)),
            PatternKind::Compare(operator, value) => {
                let value = self.expr(value);
                fit.tests.push(self.operate(*operator, subject, value));
            }
            PatternKind::Glob(glob) => {
                fit.tests.push(make::is(subject.clone(), Kinds::STRING, span));
                fit.tests.push(self.call_std("glob_match", [subject, make::string(glob)], span));
            }
            PatternKind::List(items) => {
                fit.tests.push(make::is(subject.clone(), Kinds::LIST, span));
                let length = primitive("len", [subject.clone()], span);
                fit.tests.push(primitive("__equal", [length, make::count(items.len())], span));
                for (position, item) in items.iter().enumerate() {
                    self.pattern(item, primitive("list_get", [subject.clone(), make::count(position)], span), fit);
                }
            }
        }
    }
}
