//! `+ - * / %` across the tower.

use std::cmp::Ordering;

use super::convert::promoted;
use super::modint::{self, Modint};
use super::{Number, compare, errors, exact, math, on_heap, unit_as_zero};
use crate::error::{Error, Result};
use crate::value::Value;
use patc_frontend::kinds::Kinds;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    #[inline]
    pub fn apply(self, a: &Value, b: &Value) -> Result<Value> {
        if let (&Value::Int(a), &Value::Int(b)) = (a, b)
            && let Some(result) = self.on_ints(a, b)
        {
            return Ok(result.into());
        }
        if let (&Value::Float(a), &Value::Float(b)) = (a, b) {
            return Ok(self.on_floats(a, b).into());
        }
        self.on_any(a, b).unwrap_or_else(|| Err(self.refusal(a, b)))
    }

    /// Nothing unless the result is an int.
    fn on_ints(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Divide => a.checked_div(b).filter(|_| a % b == 0),
            Operator::Remainder => a.checked_rem(b),
        }
    }

    fn on_floats(self, a: f64, b: f64) -> f64 {
        match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => a / b,
            Operator::Remainder => a % b,
        }
    }

    /// Nothing if the operator does not take these operands.
    fn on_any(self, a: &Value, b: &Value) -> Option<Result<Value>> {
        if let Some((a, b)) = Modint::operands(a, b) {
            return modint::apply(self, a, b);
        }
        let (a, b) = (unit_as_zero(a), unit_as_zero(b));
        let kinds = Kinds::of(a.kind()) | Kinds::of(b.kind());
        if kinds.within(Kinds::INTEGER) {
            Some(exact::on_integers(self, &*exact::integer(a)?, &*exact::integer(b)?))
        } else if kinds.within(Kinds::EXACT) {
            Some(exact::on_rationals(self, &*exact::rational(a)?, &*exact::rational(b)?))
        } else if kinds.within(Kinds::REAL) {
            Some(Ok(self.on_floats(promoted(a)?, promoted(b)?).into()))
        } else if matches!(self, Operator::Divide | Operator::Remainder) {
            None
        } else if kinds.meets(Kinds::COMPLEX) {
            Some(self.on_complex(parts(a)?, parts(b)?))
        } else {
            Some(self.on_intervals(ends(a)?, ends(b)?))
        }
    }

    fn on_complex(self, (a, b): (&Value, &Value), (c, d): (&Value, &Value)) -> Result<Value> {
        if self != Operator::Multiply {
            return Ok(complex(self.apply(a, c)?, self.apply(b, d)?));
        }
        let re = Operator::Subtract.apply(&self.apply(a, c)?, &self.apply(b, d)?)?;
        let im = Operator::Add.apply(&self.apply(a, d)?, &self.apply(b, c)?)?;
        Ok(complex(re, im))
    }

    fn on_intervals(self, (a, b): (&Value, &Value), (c, d): (&Value, &Value)) -> Result<Value> {
        if self != Operator::Multiply {
            let (with_lo, with_hi) = if self == Operator::Add { (c, d) } else { (d, c) };
            return Ok(Number::Interval { lo: self.apply(a, with_lo)?, hi: self.apply(b, with_hi)? }.into());
        }
        let products = [self.apply(a, c)?, self.apply(a, d)?, self.apply(b, c)?, self.apply(b, d)?];
        let end = |side| products.iter().fold(&products[0], |best, next| math::further(best, next, side)).clone();
        Ok(Number::Interval { lo: end(Ordering::Less), hi: end(Ordering::Greater) }.into())
    }

    fn refusal(self, a: &Value, b: &Value) -> Error {
        let kinds = Kinds::of(a.kind()) | Kinds::of(b.kind());
        let repair = if kinds == Kinds::LIST && self == Operator::Add {
            "; join lists with `list_concat`"
        } else if kinds.within(Kinds::MODINT) && self != Operator::Remainder {
            ", as their moduli differ"
        } else {
            errors::string_repair(a, b)
        };
        let (a, b) = (a.shown(), b.shown());
        Error::new(match self {
            Operator::Add => format!("cannot add {a} and {b}{repair}"),
            Operator::Subtract => format!("cannot subtract {b} from {a}{repair}"),
            Operator::Multiply => format!("cannot multiply {a} by {b}{repair}"),
            Operator::Divide => format!("cannot divide {a} by {b}{repair}"),
            Operator::Remainder => format!("cannot take the remainder of {a} by {b}{repair}"),
        })
    }
}

pub fn negate(value: &Value) -> Result<Value> {
    match (value, on_heap(value)) {
        (&Value::Float(number), _) => Ok((-number).into()),
        (_, Some(Number::Rational(ratio))) => Ok((-ratio).into()),
        (_, Some(Number::Complex { re, im })) => Ok(complex(negate(re)?, negate(im)?)),
        (_, Some(Number::Interval { lo, hi })) => Ok(Number::Interval { lo: negate(hi)?, hi: negate(lo)? }.into()),
        _ if (Kinds::NUMBER | Kinds::UNIT).has(value.kind()) => Operator::Subtract.apply(&Value::Int(0), value),
        _ => Err(Error::new(format!("cannot negate {}{}", value.shown(), errors::string_repair(value, value)))),
    }
}

pub fn complex(re: Value, im: Value) -> Value {
    if im.is_truthy() { Number::Complex { re, im }.into() } else { re }
}

pub fn make_interval(lo: Value, hi: Value) -> Result<Value> {
    if compare::reals(&lo, &hi).is_some_and(Ordering::is_le) {
        return Ok(Number::Interval { lo, hi }.into());
    }
    Err(Error::new(format!("an interval cannot run from {} to {}; give its lower end first", lo.shown(), hi.shown())))
}

/// The real and imaginary parts of a real or complex number.
fn parts(value: &Value) -> Option<(&Value, &Value)> {
    if let Some(Number::Complex { re, im }) = on_heap(value) {
        return Some((re, im));
    }
    Kinds::REAL.has(value.kind()).then_some((value, &Value::Int(0)))
}

/// The ends of an interval, or of a real number taken as a point.
pub fn ends(value: &Value) -> Option<(&Value, &Value)> {
    if let Some(Number::Interval { lo, hi }) = on_heap(value) {
        return Some((lo, hi));
    }
    Kinds::REAL.has(value.kind()).then_some((value, value))
}
