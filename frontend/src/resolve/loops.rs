//! `while`, and `for` as the `while` that a person would write.

use super::calls::Callee;
use super::scope::Mutability;
use super::statements::Ending;
use super::{Resolver, Target};
use crate::dialect::Feature;
use crate::kinds::Kinds;
use crate::rewrite::make::{self, choose, int, is, primitive, read};
use crate::rewrite::shape;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{Expr, Local, Statement};

/// How a `for` goes through its items.
struct Iteration {
    condition: Expr,
    /// The position, or the key of a map, if the loop has two names.
    key: Option<Expr>,
    /// The item, or the value of a map if the loop has two names.
    item: Expr,
    step: Vec<Statement>,
}

impl<'a> Resolver<'a> {
    pub(super) fn while_loop(
        &mut self,
        condition: &'a ast::Expr,
        body: &'a [ast::Statement],
        span: Span,
        out: &mut Vec<Statement>,
    ) {
        self.require_feature(Feature::Loops, keyword(span, "while"));
        self.reveal_bindings(body);
        let condition = self.condition(condition);
        out.push(self.repeat(condition, Vec::new(), body, Vec::new(), span));
    }

    pub(super) fn for_loop(
        &mut self,
        (first, second): (&'a ast::Name, Option<&'a ast::Name>),
        items: &'a ast::Expr,
        body: &'a [ast::Statement],
        span: Span,
        out: &mut Vec<Statement>,
    ) {
        self.require_feature(Feature::Loops, keyword(span, "for"));
        let Iteration { condition, key, item, step } = match self.range_args(items) {
            Some(args) => self.over_range(args, second.is_some(), items.span, out),
            None => self.over_items(items, second.is_some(), out),
        };
        let mut start = Vec::new();
        self.frame_mut().blocks += 1;
        for (name, value) in std::iter::once(first).chain(second).zip(key.into_iter().chain([item])) {
            make::set(self.bind(name, Mutability::Immutable), value, name.span, &mut start);
        }
        self.frame_mut().blocks -= 1;
        self.reveal_bindings(body);
        out.push(self.repeat(condition, start, body, step, span));
    }

    fn repeat(
        &mut self,
        condition: Expr,
        mut body: Vec<Statement>,
        statements: &'a [ast::Statement],
        mut step: Vec<Statement>,
        span: Span,
    ) -> Statement {
        self.frame_mut().loops += 1;
        self.block(statements, Ending::Continues, &mut body);
        self.frame_mut().loops -= 1;
        if self.frame().budgeted {
            make::eval(self.call_std("budget_check", [], span), &mut step);
        }
        Statement::While { condition, body, step }
    }

    /// The arguments, if this is a call of the builtin `list_range`.
    fn range_args(&mut self, items: &'a ast::Expr) -> Option<Vec<Expr>> {
        let ExprKind::Call { callee, args } = &items.kind else { return None };
        let ExprKind::Name(name) = &callee.kind else { return None };
        let Callee::Builtin(builtin) = self.callee(name) else { return None };
        if name != "list_range" || !(2..=3).contains(&args.len()) || self.refusal(builtin).is_some() {
            return None;
        }
        self.note_occurrence(callee.span, Target::Builtin(builtin));
        Some(args.iter().map(|arg| self.expr(arg)).collect())
    }

    fn over_range(&mut self, mut args: Vec<Expr>, has_key: bool, span: Span, out: &mut Vec<Statement>) -> Iteration {
        let row = crate::builtins::find("list_range").expect("the call was of it").row();
        args.resize(3, int(1));
        self.convert_all(row, &mut args, span, out);
        let [from, to, stride] = <[Expr; 3]>::try_from(args).expect("it has just been resized");
        let counter = self.temporary();
        make::set(counter, from, span, out);
        let (to, stride) = (self.kept(to, span, out), self.kept(stride, span, out));

        let before_end = |comparison| primitive(comparison, [read(counter), to.clone()], span);
        let condition = match shape::as_int(&stride) {
            Some(1..) => before_end("__less"),
            Some(..=-1) => before_end("__greater"),
            _ => {
                let complaint = Statement::Eval(self.call_std("list_range", [int(0), int(0), int(0)], span));
                out.push(make::when(stride.clone(), Vec::new(), vec![complaint]));
                choose(
                    primitive("__greater", [stride.clone(), int(0)], span),
                    before_end("__less"),
                    before_end("__greater"),
                )
            }
        };
        let mut step = vec![advance(counter, stride, span)];
        let key = has_key.then(|| read(self.position(span, out, &mut step)));
        Iteration { condition, key, item: read(counter), step }
    }

    fn over_items(&mut self, items: &'a ast::Expr, has_key: bool, out: &mut Vec<Statement>) -> Iteration {
        const INDEXED: Kinds = Kinds::LIST.or(Kinds::STRING).or(Kinds::VEC);
        let span = items.span;
        let source = make::expect(self.expr(items), INDEXED | Kinds::MAP, "the value after `in`", span);
        let may_be_map = shape::kinds(&source).meets(Kinds::MAP);
        let items = self.temporary();
        make::set(items, source, span, out);

        let keys = (may_be_map && has_key).then(|| self.temporary());
        if may_be_map {
            let list = |local, part| Statement::Set { local, value: primitive(part, [read(items)], span), span };
            let (then, otherwise) = match keys {
                Some(keys) => {
                    let none = Statement::Set { local: keys, value: make::UNIT, span };
                    (vec![list(keys, "map_keys"), list(items, "map_values")], vec![none])
                }
                None => (vec![list(items, "map_keys")], Vec::new()),
            };
            out.push(make::when(is(read(items), Kinds::MAP, span), then, otherwise));
        }

        let length = self.kept(primitive("len", [read(items)], span), span, out);
        let mut step = Vec::new();
        let position = self.position(span, out, &mut step);
        let item_of = |list| primitive("list_get", [read(list), read(position)], span);
        let key = match keys {
            Some(keys) => Some(choose(is(read(keys), Kinds::LIST, span), item_of(keys), read(position))),
            None => has_key.then(|| read(position)),
        };
        Iteration { condition: primitive("__less", [read(position), length], span), key, item: item_of(items), step }
    }

    /// A counter of the loop's passes.
    fn position(&mut self, span: Span, before: &mut Vec<Statement>, step: &mut Vec<Statement>) -> Local {
        let position = self.temporary();
        make::set(position, int(0), span, before);
        step.push(advance(position, int(1), span));
        position
    }
}

fn advance(counter: Local, stride: Expr, span: Span) -> Statement {
    Statement::Set { local: counter, value: primitive("__add", [read(counter), stride], span), span }
}

/// The word that a statement starts with.
pub fn keyword(statement: Span, word: &str) -> Span {
    Span { end: statement.end.min(statement.start + word.len() as u32), ..statement }
}
