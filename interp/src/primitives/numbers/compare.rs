//! Equality and order.

use std::cmp::Ordering;

use patc_frontend::kinds::Kinds;

use super::arithmetic::ends;
use super::convert::promoted;
use super::modint::Modint;
use super::{Number, errors, exact, on_heap, unit_as_zero};
use crate::error::{Error, Result};
use crate::value::Value;

/// `==` on two numbers of any kinds.
pub fn equal(a: &Value, b: &Value) -> bool {
    if let Some((a, b)) = Modint::operands(a, b) {
        return a.residue == b.residue;
    }
    if let (Some(Number::Complex { re, im }), Some(Number::Complex { re: other_re, im: other_im })) =
        (on_heap(a), on_heap(b))
    {
        return equal(re, other_re) && equal(im, other_im);
    }
    let same = |a, b| reals(a, b) == Some(Ordering::Equal);
    ends(a).zip(ends(b)).is_some_and(|(a, b)| same(a.0, b.0) && same(a.1, b.1))
}

/// One of `< <= > >=`.
#[inline]
pub fn holds(a: &Value, b: &Value, test: impl Fn(Ordering) -> bool) -> Result<Value> {
    let is_real = |value: &Value| (Kinds::REAL | Kinds::UNIT).has(value.kind());
    let order = match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::String(a), Value::String(b)) => Some(str::cmp(a, b)),
        _ if is_real(a) && is_real(b) => reals(unit_as_zero(a), unit_as_zero(b)),
        _ => {
            let repair = errors::string_repair(a, b);
            return Err(Error::new(format!("cannot order {} and {}{repair}", a.shown(), b.shown())));
        }
    };
    Ok(order.is_some_and(test).into())
}

/// The order of two real numbers, which NaN lacks.
pub fn reals(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::Float(_), _) | (_, Value::Float(_)) => promoted(a)?.partial_cmp(&promoted(b)?),
        _ => {
            if let (Some(a), Some(b)) = (exact::integer(a), exact::integer(b)) {
                return Some(a.cmp(&b));
            }
            // `BigRational`'s own order recurses once for each term of the continued fraction.
            let (a, b) = (exact::rational(a)?, exact::rational(b)?);
            Some((a.numer() * b.denom()).cmp(&(b.numer() * a.denom())))
        }
    }
}
