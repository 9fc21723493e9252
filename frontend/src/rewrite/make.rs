//! Short ways to write pieces of the resolved tree.

use cranelift_entity::PrimaryMap;

use super::shape;
use crate::builtins;
use crate::kinds::Kinds;
use crate::source::Span;
use crate::tree::{Constant, Expr, Local, Statement};

pub type Locals = PrimaryMap<Local, Option<String>>;

pub const UNIT: Expr = Expr::Constant(Constant::Unit);

pub fn boolean(value: bool) -> Expr {
    Expr::Constant(Constant::Bool(value))
}

pub fn int(value: i64) -> Expr {
    Expr::Constant(Constant::Int(value))
}

pub fn count(value: usize) -> Expr {
    int(value as i64)
}

pub fn string(text: &str) -> Expr {
    Expr::Constant(Constant::String(text.into()))
}

pub fn read(local: Local) -> Expr {
    Expr::Read { local, last: false }
}

/// The arguments must already be of the kinds that the row takes.
pub fn primitive(name: &str, args: impl Into<Vec<Expr>>, span: Span) -> Expr {
    let builtin = builtins::find(name).unwrap_or_else(|| panic!("the builtin table has no `{name}`"));
    Expr::Primitive { builtin, args: args.into(), span }
}

pub fn fail(message: &str, span: Span) -> Expr {
    primitive("fail", [string(message)], span)
}

pub fn is(value: Expr, kinds: Kinds, span: Span) -> Expr {
    primitive("__is", [value, int(kinds.bits().into())], span)
}

/// `value`, or an error that names `place` if it is of another kind.
pub fn expect(value: Expr, kinds: Kinds, place: &str, span: Span) -> Expr {
    if shape::kinds(&value).within(kinds) {
        return value;
    }
    primitive("__expect", [value, int(kinds.bits().into()), string(place)], span)
}

pub fn text(value: Expr, span: Span) -> Expr {
    if shape::kinds(&value).within(Kinds::STRING) { value } else { primitive("__text", [value], span) }
}

pub fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    Expr::Choose(Box::new([condition, then, otherwise]))
}

/// Truthy if every test is, which it tries in order.
pub fn all(tests: impl IntoIterator<Item = Expr, IntoIter: DoubleEndedIterator>) -> Expr {
    tests.into_iter().rev().reduce(|rest, test| choose(test, rest, boolean(false))).unwrap_or(boolean(true))
}

pub fn either(first: Expr, second: Expr) -> Expr {
    choose(first, boolean(true), second)
}

pub fn sequence(mut statements: Vec<Statement>, value: Expr) -> Expr {
    if statements.is_empty() {
        return value;
    }
    let value = unwrap_sequence(value, &mut statements);
    Expr::Sequence(statements, Box::new(value))
}

pub fn when(condition: Expr, then: Vec<Statement>, otherwise: Vec<Statement>) -> Statement {
    Statement::If { arms: vec![(condition, then)], otherwise }
}

/// Moves the statements that `value` starts with to `out`.
pub fn unwrap_sequence(mut value: Expr, out: &mut Vec<Statement>) -> Expr {
    while let Expr::Sequence(statements, rest) = value {
        // A long chain of calls unwraps the same statements at every link.
        if out.is_empty() {
            *out = statements;
        } else {
            out.extend(statements);
        }
        value = *rest;
    }
    value
}

pub fn set(local: Local, value: Expr, span: Span, out: &mut Vec<Statement>) {
    let value = unwrap_sequence(value, out);
    out.push(Statement::Set { local, value, span });
}

pub fn eval(value: Expr, out: &mut Vec<Statement>) {
    let value = unwrap_sequence(value, out);
    if !shape::is_atom(&value) {
        out.push(Statement::Eval(value));
    }
}

/// Leaves a call directly under its `Return`, where it is a tail call.
pub fn give(value: Expr, out: &mut Vec<Statement>) {
    let value = unwrap_sequence(value, out);
    out.push(Statement::Return(value));
}

/// Evaluates `value` now, and leaves in its place an atom that gives the result.
pub fn hoist(value: &mut Expr, locals: &mut Locals, span: Span, out: &mut Vec<Statement>) {
    *value = unwrap_sequence(std::mem::replace(value, UNIT), out);
    if !shape::is_atom(value) {
        let local = locals.push(None);
        out.push(Statement::Set { local, value: std::mem::replace(value, read(local)), span });
    }
}
