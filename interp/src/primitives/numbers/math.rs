//! The mathematical functions that take more than floats.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed};
use patc_frontend::kinds::Kinds;

use super::arithmetic::{Operator, complex, negate};
use super::modint::{self, Modint};
use super::{Number, compare, convert, errors, exact, on_heap, unit_as_zero};
use crate::error::Result;
use crate::value::Value;

fn real_argument<'a>(value: &'a Value, place: &str) -> Result<&'a Value> {
    let number = unit_as_zero(value);
    if Kinds::REAL.has(number.kind()) { Ok(number) } else { Err(errors::wrong_kind(place, "a real number", value)) }
}

fn is_negative(value: &Value) -> bool {
    compare::reals(value, &Value::Int(0)) == Some(Ordering::Less)
}

pub fn abs(value: &Value) -> Result<Value> {
    if let Some(Number::Complex { re, im }) = on_heap(value) {
        return sqrt(&Operator::Add.apply(&Operator::Multiply.apply(re, re)?, &Operator::Multiply.apply(im, im)?)?);
    }
    match real_argument(value, "argument `x` of `abs`")? {
        Value::Float(number) => Ok(number.abs().into()),
        number if is_negative(number) => negate(number),
        number => Ok(number.clone()),
    }
}

pub fn floor(value: &Value) -> Result<Value> {
    whole(value, "argument `x` of `floor`", f64::floor, BigRational::floor)
}

pub fn whole(
    value: &Value,
    place: &str,
    of_float: fn(f64) -> f64,
    of_rational: fn(&BigRational) -> BigRational,
) -> Result<Value> {
    Ok(match (real_argument(value, place)?, on_heap(value)) {
        (&Value::Float(number), _) => of_float(number).into(),
        (_, Some(Number::Rational(ratio))) => of_rational(ratio).into(),
        (integer, _) => integer.clone(),
    })
}

/// As `BigRational::round`, but with no gcd.
pub fn round_exact(ratio: &BigRational) -> BigRational {
    let half_outward = ratio.denom() * ratio.numer().signum();
    BigRational::from_integer((ratio.numer() * 2 + half_outward) / (ratio.denom() * 2))
}

pub fn floor_quotient(a: &Value, b: &Value) -> Result<Value> {
    if let (&Value::Int(a), &Value::Int(b @ 1..)) = (a, b) {
        return Ok(a.div_euclid(b).into());
    }
    if let (Some(a), Some(b)) = (exact::integer(a), exact::integer(b)) {
        exact::check_divisor(Operator::Divide, &b)?;
        return Ok(a.div_floor(&b).into());
    }
    floor(&Operator::Divide.apply(a, b)?)
}

pub fn sqrt(value: &Value) -> Result<Value> {
    const PLACE: &str = "argument `x` of `sqrt`";
    let number = real_argument(value, PLACE)?;
    if is_negative(number) {
        return Ok(complex(Value::Int(0), sqrt(&negate(number)?)?));
    }
    let root = |square: &BigInt| Some(square.sqrt()).filter(|root| root * root == *square);
    match exact::rational(number).and_then(|ratio| root(ratio.numer()).zip(root(ratio.denom()))) {
        Some((above, below)) => Ok(BigRational::new_raw(above, below).into()),
        None => Ok(convert::real(number, PLACE)?.sqrt().into()),
    }
}

pub fn pow(base: &Value, exponent: &Value) -> Result<Value> {
    if let Some(base) = Modint::of(base) {
        return modint::pow(base, exponent);
    }
    let (Some(ratio), &Value::Int(exponent)) = (exact::rational(base), exponent) else {
        let base = convert::real(base, "argument `a` of `pow`")?;
        return Ok(base.powf(convert::real(exponent, "argument `b` of `pow`")?).into());
    };
    let count = exponent.unsigned_abs();
    if (ratio.numer().bits().max(ratio.denom().bits()) - 1).saturating_mul(count) > exact::MAX_BITS {
        return Err(errors::too_large());
    }
    let power = BigRational::new_raw(Pow::pow(ratio.numer(), count), Pow::pow(ratio.denom(), count));
    if exponent >= 0 {
        return Ok(power.into());
    }
    exact::check_divisor(Operator::Divide, power.numer())?;
    Ok(power.recip().into())
}

/// `max` or `min`.
pub fn extreme(a: &Value, b: &Value, place: &str, side: Ordering) -> Result<Value> {
    Ok(further(real_argument(a, place)?, real_argument(b, place)?, side).clone())
}

/// `b` if it lies to that side of `a`, or `a` is NaN.
pub fn further<'a>(a: &'a Value, b: &'a Value, side: Ordering) -> &'a Value {
    if matches!(a, Value::Float(number) if number.is_nan()) || compare::reals(b, a) == Some(side) { b } else { a }
}
