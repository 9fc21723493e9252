//! The values of simple expressions, seen without copying or changing anything.
//!
//! Most of what a program evaluates is like `i < xs.length and xs[i][0] == "if"`. A glance answers only where the
//! answer is plain, and never fails. Where it sees nothing the walk does the work, so it can only save time.

use std::sync::{Arc, LazyLock};

use cranelift_entity::EntityRef;
use patc_frontend::builtins;
use patc_frontend::kinds::Kinds;
use patc_frontend::tree::{Constant, Expr};

use crate::value::Value;

/// The walk takes another look at each part of what it has to evaluate. This bounds the looks that are wasted.
const DEEPEST: u32 = 6;

/// Every payload is one word, so that the whole is returned in registers.
#[derive(Clone, Copy)]
pub enum Seen<'a> {
    Nothing,
    True,
    False,
    Int(i64),
    FloatBits(u64),
    Literal(&'a Arc<str>),
    Other(&'a Value),
}

/// What a glance knows of a primitive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Add,
    Subtract,
    Multiply,
    Remainder,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    Item,
    CharCode,
    Length,
    Not,
    Index,
    Expect,
}

impl Shortcut {
    pub fn by_builtin() -> &'static [Option<Shortcut>] {
        static ALL: LazyLock<Vec<Option<Shortcut>>> =
            LazyLock::new(|| builtins::all().map(|id| Shortcut::find(id.row().name)).collect());
        &ALL
    }

    fn find(name: &str) -> Option<Shortcut> {
        Some(match name {
            "__add" => Self::Add,
            "__subtract" => Self::Subtract,
            "__multiply" => Self::Multiply,
            "__remainder" => Self::Remainder,
            "__less" => Self::Less,
            "__less_equal" => Self::LessEqual,
            "__greater" => Self::Greater,
            "__greater_equal" => Self::GreaterEqual,
            "__equal" => Self::Equal,
            "list_get" => Self::Item,
            "char_code" => Self::CharCode,
            "len" => Self::Length,
            "__not" => Self::Not,
            "__index" | "__pos" | "__num" => Self::Index,
            "__expect" => Self::Expect,
            _ => return None,
        })
    }

    #[inline(always)]
    fn of_ints<'a>(self, a: i64, b: i64) -> Seen<'a> {
        let int = |result: Option<i64>| result.map_or(Seen::Nothing, Seen::Int);
        match self {
            Self::Add => int(a.checked_add(b)),
            Self::Subtract => int(a.checked_sub(b)),
            Self::Multiply => int(a.checked_mul(b)),
            Self::Remainder => int(a.checked_rem(b)),
            Self::Less => (a < b).into(),
            Self::LessEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterEqual => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Index if a >= 0 => Seen::Int(a),
            _ => Seen::Nothing,
        }
    }

    #[inline(always)]
    fn apply<'a>(self, a: Seen<'a>, b: Seen<'a>) -> Option<Seen<'a>> {
        use Seen::*;
        if let (Int(a), Int(b)) = (a, b) {
            return Some(self.of_ints(a, b));
        }
        Some(match (self, a, b) {
            (Self::Add, FloatBits(a), FloatBits(b)) => (f64::from_bits(a) + f64::from_bits(b)).into(),
            (Self::Subtract, FloatBits(a), FloatBits(b)) => (f64::from_bits(a) - f64::from_bits(b)).into(),
            (Self::Multiply, FloatBits(a), FloatBits(b)) => (f64::from_bits(a) * f64::from_bits(b)).into(),
            (Self::Equal, ..) => (a.text()? == b.text()?).into(),
            (Self::Item, Other(Value::List(list)), Int(at)) => list.get(usize::try_from(at).ok()?)?.into(),
            (Self::CharCode, Other(Value::String(text)), Int(at)) => Int(text.char_at(at.try_into().ok()?)? as i64),
            (Self::Length, Other(Value::List(list)), _) => Int(list.len() as i64),
            (Self::Length, Other(Value::String(text)), _) => Int(text.length() as i64),
            (Self::Not, ..) => (!a.truth()?).into(),
            (Self::Index, Int(0..), _) => a,
            (Self::Expect, Other(value), Int(kinds)) if Kinds::from_bits(kinds as u32).has(value.kind()) => a,
            _ => return None,
        })
    }
}

pub struct Glance<'a> {
    pub locals: &'a [Value],
    pub shortcuts: &'a [Option<Shortcut>],
}

impl<'a> Glance<'a> {
    #[inline(always)]
    pub fn at(&self, expr: &'a Expr) -> Seen<'a> {
        self.of_two_ints(expr).unwrap_or_else(|| self.within(expr, DEEPEST))
    }

    /// The commonest case of all, such as `i + 1`, is worth a look without a call.
    #[inline(always)]
    fn of_two_ints(&self, expr: &'a Expr) -> Option<Seen<'a>> {
        let Expr::Primitive { builtin, args, .. } = expr else { return None };
        let Some(shortcut) = self.shortcuts[builtin.index()] else { return Some(Seen::Nothing) };
        let [a, b] = &args[..] else { return None };
        Some(shortcut.of_ints(self.int(a)?, self.int(b)?))
    }

    #[inline(always)]
    fn int(&self, expr: &Expr) -> Option<i64> {
        match *expr {
            Expr::Read { local, .. } => match self.locals[local.index()] {
                Value::Int(number) => Some(number),
                _ => None,
            },
            Expr::Constant(Constant::Int(number)) => Some(number),
            _ => None,
        }
    }

    #[inline(always)]
    fn within(&self, expr: &'a Expr, depth: u32) -> Seen<'a> {
        if let Expr::Read { local, last } = expr {
            return match &self.locals[local.index()] {
                Value::Int(number) => Seen::Int(*number),
                value => Seen::variable(value, *last),
            };
        }
        if let Expr::Constant(Constant::Int(number)) = expr {
            return Seen::Int(*number);
        }
        if let Expr::Call { .. } = expr { Seen::Nothing } else { self.compound(expr, depth) }
    }

    fn compound(&self, expr: &'a Expr, depth: u32) -> Seen<'a> {
        match expr {
            // Where a shortcut takes one operand, or three, the others are constants.
            Expr::Primitive { builtin, args, .. } if depth > 0 => {
                let Some(shortcut) = self.shortcuts[builtin.index()] else { return Seen::Nothing };
                let a = self.within(&args[0], depth - 1);
                if let Seen::Nothing = a {
                    return a;
                }
                let b = args.get(1).map_or(Seen::Nothing, |b| self.within(b, depth - 1));
                shortcut.apply(a, b).unwrap_or(Seen::Nothing)
            }
            Expr::Choose(parts) if depth > 0 => match self.within(&parts[0], depth - 1).truth() {
                Some(holds) => self.within(&parts[if holds { 1 } else { 2 }], depth - 1),
                None => Seen::Nothing,
            },
            Expr::Constant(Constant::Bool(truth)) => (*truth).into(),
            Expr::Constant(Constant::Float(number)) => (*number).into(),
            Expr::Constant(Constant::String(text)) => Seen::Literal(text),
            _ => Seen::Nothing,
        }
    }
}

impl<'a> Seen<'a> {
    /// The last read of a variable must empty it, or what it holds would stay shared.
    #[inline]
    fn variable(value: &'a Value, is_last_read: bool) -> Seen<'a> {
        match value.into() {
            Seen::Other(_) if is_last_read => Seen::Nothing,
            seen => seen,
        }
    }

    /// The walk keeps the values of literals.
    #[inline(always)]
    pub fn value(self) -> Option<Value> {
        match self {
            Seen::Nothing | Seen::Literal(_) => None,
            Seen::True => Some(Value::Bool(true)),
            Seen::False => Some(Value::Bool(false)),
            Seen::Int(number) => Some(Value::Int(number)),
            Seen::FloatBits(bits) => Some(Value::Float(f64::from_bits(bits))),
            Seen::Other(value) => Some(value.clone()),
        }
    }

    #[inline]
    pub fn truth(self) -> Option<bool> {
        match self {
            Seen::True => Some(true),
            Seen::False => Some(false),
            _ => None,
        }
    }

    #[inline]
    fn text(self) -> Option<&'a str> {
        match self {
            Seen::Literal(text) => Some(text),
            Seen::Other(Value::String(text)) => Some(text),
            _ => None,
        }
    }
}

impl<'a> From<&'a Value> for Seen<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        match *value {
            Value::Int(number) => Seen::Int(number),
            Value::Bool(truth) => truth.into(),
            Value::Float(number) => number.into(),
            _ => Seen::Other(value),
        }
    }
}

impl From<bool> for Seen<'_> {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Seen::True } else { Seen::False }
    }
}

impl From<f64> for Seen<'_> {
    #[inline]
    fn from(number: f64) -> Self {
        Seen::FloatBits(number.to_bits())
    }
}
