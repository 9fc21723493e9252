//! Expressions, but for calls.

use super::calls::Callee;
use super::functions::Closure;
use super::widths::integer_literal;
use super::{Origin, Resolver, text};
use crate::dialect::Feature;
use crate::kinds::{Kind, Kinds};
use crate::rewrite::make::{self, boolean, choose, primitive, read, string};
use crate::rewrite::shape::{self, as_int, as_primitive, as_string};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOperator, ExprKind, UnaryOperator};
use crate::tree::{Constant, Expr};

/// The constants that `std/` passes to `__is` and `__expect`.
#[rustfmt::skip]
const KIND_NAMES: [(&str, Kinds); 21] = [
    ("UNIT", Kinds::UNIT), ("BOOL", Kinds::BOOL), ("INT", Kinds::INT), ("FLOAT", Kinds::FLOAT),
    ("STRING", Kinds::STRING), ("LIST", Kinds::LIST), ("CLOSURE", Kinds::CLOSURE), ("VEC", Kinds::VEC),
    ("BUILDER", Kinds::BUILDER), ("MAP", Kinds::MAP), ("BIGINT", Kinds::BIGINT), ("RATIONAL", Kinds::RATIONAL),
    ("COMPLEX", Kinds::COMPLEX), ("MODINT", Kinds::MODINT), ("INTERVAL", Kinds::INTERVAL), ("BYTES", Kinds::BYTES),
    ("STORE", Kinds::STORE), ("INTEGER", Kinds::INTEGER), ("EXACT", Kinds::EXACT), ("REAL", Kinds::REAL),
    ("NUMBER", Kinds::NUMBER),
];

impl<'a> Resolver<'a> {
    pub(super) fn expr(&mut self, expr: &'a ast::Expr) -> Expr {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Bool(value) => boolean(*value),
            ExprKind::Int(value) => self.integer(value, span),
            ExprKind::Float(value) => Expr::Constant(Constant::Float(*value)),
            ExprKind::Rational(parts) => {
                let (numerator, denominator) = text::lowest_terms(parts);
                primitive("__divide", [self.integer(&numerator, span), self.integer(&denominator, span)], span)
            }
            ExprKind::String(text) => string(text),
            ExprKind::Interpolation(parts) => {
                let parts = self.exprs(parts);
                self.joined(parts, span)
            }
            ExprKind::Name(name) => self.name(name, span),
            ExprKind::List(items) => Expr::List(self.exprs(items)),
            ExprKind::Map(pairs) => self.map(pairs, span),
            ExprKind::Closure { params, body } => self.closure(Closure::new(params, body, span)),
            ExprKind::Unary(operator, operand) => match integer_literal(expr) {
                Some(value) => self.integer(&value, span),
                None => self.unary(*operator, operand, span),
            },
            ExprKind::Binary { operator, left, right } => self.binary(*operator, left, right),
            ExprKind::Pipe { value, function } => self.call(function, std::slice::from_ref(value), function.span),
            ExprKind::Call { callee, args } => self.call(callee, args, span),
            ExprKind::Index { target, index } => primitive("list_get", [self.expr(target), self.expr(index)], span),
            ExprKind::Member { object, member } => {
                let object = self.expr(object);
                self.member(object, member)
            }
            ExprKind::Pursue(goal) => self.call_by_keyword("pursue", string(&goal.text), span),
            ExprKind::Activate(plan) => {
                let plan = self.expr(plan);
                self.call_by_keyword("activate", plan, span)
            }
            ExprKind::Budgeted { milliseconds, resume, body } => {
                self.budgeted(milliseconds, resume.as_deref(), body, span)
            }
            ExprKind::Error => make::UNIT,
        }
    }

    pub(super) fn exprs(&mut self, exprs: &'a [ast::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// An expression of which only the truth matters.
    pub(super) fn condition(&mut self, expr: &'a ast::Expr) -> Expr {
        self.check_condition(expr);
        match &expr.kind {
            ExprKind::Binary { operator, left, right } if operator.kind == BinaryOperator::And => {
                choose(self.condition(left), self.condition(right), boolean(false))
            }
            ExprKind::Binary { operator, left, right } if operator.kind == BinaryOperator::Or => {
                make::either(self.condition(left), self.condition(right))
            }
            _ => self.expr(expr),
        }
    }

    fn name(&mut self, name: &'a str, span: Span) -> Expr {
        if let Some(local) = self.read_variable(name, span) {
            return read(local);
        }
        if matches!(name, "null" | "unit") {
            return make::UNIT;
        }
        if self.in_std() {
            if let Some((_, kinds)) = KIND_NAMES.iter().find(|(known, _)| *known == name) {
                return make::int(kinds.bits().into());
            }
            if let Callee::Private(Origin::Std(id)) = self.callee(name) {
                return Expr::Closure { function: self.function_for(Origin::StdValue(id)), captures: Vec::new() };
            }
        } else if let Some((index, _)) = self.declaration(name, span) {
            self.require_feature(Feature::Closures, span);
            return self.function_value(index);
        }
        self.report_unknown_variable(name, span);
        make::UNIT
    }

    pub(super) fn member(&mut self, object: Expr, member: &ast::Name) -> Expr {
        match member.text.as_str() {
            "length" | "len" => self.fitted(primitive("len", [object], member.span), Kinds::INT, member.span),
            field => primitive("get", [object, string(field)], member.span),
        }
    }

    /// The texts of the parts, joined.
    pub(super) fn joined(&mut self, parts: Vec<Expr>, span: Span) -> Expr {
        let mut parts = parts.into_iter();
        let first = parts.next().map_or_else(|| string(""), |part| make::text(part, span));
        parts.fold(first, |text, part| primitive("__add", [text, part], span))
    }

    fn map(&mut self, pairs: &'a [(ast::Expr, ast::Expr)], span: Span) -> Expr {
        let empty = primitive("__map_empty", [], span);
        if pairs.is_empty() {
            return empty;
        }
        let (map, mut steps) = (self.temporary(), Vec::new());
        make::set(map, empty, span, &mut steps);
        for (key, value) in pairs {
            make::set(
                map,
                primitive("map_set", [read(map), self.expr(key), self.expr(value)], key.span),
                span,
                &mut steps,
            );
        }
        make::sequence(steps, read(map))
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &'a ast::Expr, span: Span) -> Expr {
        match operator {
            UnaryOperator::Not => primitive("__not", [self.condition(operand)], span),
            UnaryOperator::Negate => match self.expr(operand) {
                Expr::Constant(Constant::Float(value)) => Expr::Constant(Constant::Float(-value)),
                value => self.fitted(primitive("__negate", [value], span), Kinds::NUMBER, span),
            },
            UnaryOperator::BitNot => {
                self.check_bitwise_operand(operand);
                primitive("__bnot", [self.expr(operand)], span)
            }
        }
    }

    fn binary(&mut self, operator: ast::Operator, left: &'a ast::Expr, right: &'a ast::Expr) -> Expr {
        use BinaryOperator::{And, BitAnd, BitOr, BitXor, Or, ShiftLeft, ShiftRight};
        if matches!(operator.kind, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight) {
            self.check_bitwise_operand(left);
            self.check_bitwise_operand(right);
        }
        self.check_length_as_number(operator, left, right);
        let resolve = if matches!(operator.kind, And | Or) { Self::condition } else { Self::expr };
        let (left, right) = (resolve(self, left), resolve(self, right));
        self.operate(operator, left, right)
    }

    pub(super) fn operate(&mut self, operator: ast::Operator, left: Expr, right: Expr) -> Expr {
        let span = operator.span;
        let (name, may_widen) = match operator.kind {
            BinaryOperator::And => return choose(left, truth(right, span), boolean(false)),
            BinaryOperator::Or => return make::either(left, truth(right, span)),
            BinaryOperator::Equal => return equal(left, right, span),
            BinaryOperator::NotEqual => return primitive("__not", [equal(left, right, span)], span),
            BinaryOperator::Less => ("__less", false),
            BinaryOperator::LessEqual => ("__less_equal", false),
            BinaryOperator::Greater => ("__greater", false),
            BinaryOperator::GreaterEqual => ("__greater_equal", false),
            BinaryOperator::BitAnd => ("__band", false),
            BinaryOperator::BitOr => match (as_int(&left), as_int(&right)) {
                // Sets of kinds must be constants.
                (Some(left), Some(right)) => return make::int(left | right),
                _ => ("__bor", false),
            },
            BinaryOperator::BitXor => ("__bxor", false),
            BinaryOperator::ShiftLeft if self.int_bits() == Some(32) => {
                return self.call_std("__shl32", [left, right], span);
            }
            BinaryOperator::ShiftLeft => ("__shl", false),
            BinaryOperator::ShiftRight => ("__shr", false),
            BinaryOperator::Add => ("__add", true),
            BinaryOperator::Subtract => ("__subtract", true),
            BinaryOperator::Multiply => ("__multiply", true),
            BinaryOperator::Divide => ("__divide", true),
            BinaryOperator::Remainder => ("__remainder", true),
        };
        let result = primitive(name, [left, right], span);
        let kinds = if may_widen && self.int_bits().is_some() { shape::kinds(&result) } else { Kinds::NONE };
        self.fitted(result, kinds, span)
    }
}

fn truth(value: Expr, span: Span) -> Expr {
    if shape::kinds(&value) == Kinds::BOOL { value } else { primitive("__truthy", [value], span) }
}

/// `type_of(x) == "list"` needs no string.
fn equal(left: Expr, right: Expr, span: Span) -> Expr {
    if let (Some(("type_of", _)), Some(name)) = (as_primitive(&left), as_string(&right)) {
        let named = Kind::ALL.into_iter().filter(|kind| kind.type_name() == name);
        let kinds = named.fold(Kinds::NONE, |kinds, kind| kinds | kind.into());
        if !kinds.is_empty() {
            return make::is(shape::into_args(left).remove(0), kinds, span);
        }
    }
    primitive("__equal", [left, right], span)
}
