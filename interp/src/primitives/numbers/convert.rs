//! The conversions of arguments, and between kinds of number.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};
use patc_frontend::kinds::Kinds;

use super::modint::Modint;
use super::{Number, errors, exact, on_heap, text, unit_as_zero};
use crate::error::{Error, Result};
use crate::value::Value;

/// A real number as arithmetic makes it a float, which may be infinite.
pub fn promoted(value: &Value) -> Option<f64> {
    match (value, on_heap(value)) {
        (&Value::Float(number), _) => Some(number),
        (&Value::Int(number), _) => Some(number as f64),
        (_, Some(Number::Bigint(integer))) => integer.to_f64(),
        (_, Some(Number::Rational(ratio))) => {
            let (above, below) = (ratio.numer().to_f64()?, ratio.denom().to_f64()?);
            if above.is_finite() && below.is_finite() { Some(above / below) } else { ratio.to_f64() }
        }
        _ => None,
    }
}

pub fn real(value: &Value, place: &str) -> Result<f64> {
    match promoted(unit_as_zero(value)) {
        Some(number) if number.is_infinite() && Kinds::EXACT.has(value.kind()) => {
            Err(Error::new(format!("{place} is too large for a float")))
        }
        Some(number) => Ok(number),
        None => Err(errors::wrong_kind(place, "a real number", value)),
    }
}

/// The `num` conversion of any value, unless that is an error. A number beyond 64 bits gives the nearest int.
pub fn try_num(value: &Value) -> Option<i64> {
    let number = match value {
        &Value::Int(number) => return Some(number),
        Value::String(text) => text.trim().parse().ok()?,
        _ => real(value, "").ok()?,
    };
    (!number.is_nan()).then_some(number as i64)
}

pub fn num(value: &Value, place: &str) -> Result<i64> {
    try_num(value).ok_or_else(|| errors::wrong_value(place, "a number", value))
}

/// The `pos` conversion of any value: -1 for no position.
pub fn position(value: &Value) -> i64 {
    match value {
        &Value::Int(number) => number.max(-1),
        Value::String(text) => clamp_position(text.parse().ok()),
        &Value::Float(number) => clamp_position(number.to_u64().filter(|_| number >= 0.0)),
        _ => clamp_position(match Modint::of(value) {
            Some(modint) => modint.residue.to_u64(),
            None => exact::rational(unit_as_zero(value))
                .filter(|ratio| !ratio.is_negative())
                .and_then(|ratio| ratio.to_integer().to_u64()),
        }),
    }
}

fn clamp_position(position: Option<u64>) -> i64 {
    position.map_or(-1, |position| i64::try_from(position).unwrap_or(i64::MAX))
}

pub fn index(value: &Value, place: &str) -> Result<i64> {
    let found =
        if let Value::String(text) = value { clamp_position(text.trim().parse().ok()) } else { position(value) };
    if found < 0 { Err(errors::wrong_value(place, "a position, counted from 0", value)) } else { Ok(found) }
}

/// The `i64` conversion.
pub fn word(value: &Value, place: &str) -> Result<i64> {
    match *unit_as_zero(value) {
        Value::Int(number) => Some(number),
        Value::Float(number) => number.to_i64(),
        _ => exact::rational(value).and_then(|ratio| ratio.to_integer().to_i64()),
    }
    .ok_or_else(|| errors::wrong_kind(place, "a real number that fits in 64 bits", value))
}

pub fn to_num(value: &Value) -> Value {
    match value {
        Value::String(text) => text::parse(text).unwrap_or(Value::Float(0.0)),
        &Value::Bool(truth) => Value::Int(truth.into()),
        _ if Kinds::NUMBER.has(value.kind()) => value.clone(),
        _ => Value::Int(0),
    }
}

pub fn to_int(value: &Value) -> Result<Value> {
    match *value {
        Value::Float(number) if number.fract() == 0.0 => BigInt::from_f64(number).map(Value::from),
        _ => Kinds::INTEGER.has(value.kind()).then(|| value.clone()),
    }
    .ok_or_else(|| errors::wrong_kind("argument `x` of `to_int`", "a whole number", value))
}

/// Targets differ in which NaN their arithmetic makes.
pub fn float_bits(number: f64) -> i64 {
    if number.is_nan() { 0x7ff8 << 48 } else { number.to_bits() as i64 }
}

/// An error if an exact number, or a part of one, needs more than `width` signed bits.
pub fn fit(value: &Value, width: i64) -> Result<()> {
    if fits(value, width) {
        return Ok(());
    }
    Err(Error::new(format!("{} does not fit in {width} bits, the width that `--int i{width}` sets", value.shown())))
}

fn fits(value: &Value, width: i64) -> bool {
    let int_fits = |number: i64| matches!(number >> (width - 1), 0 | -1);
    let Some(number) = on_heap(value) else {
        return if let &Value::Int(number) = value { int_fits(number) } else { true };
    };
    match number {
        Number::Bigint(_) => false,
        Number::Rational(ratio) => {
            [ratio.numer(), ratio.denom()].iter().all(|part| part.to_i64().is_some_and(int_fits))
        }
        Number::Complex { re: first, im: second } | Number::Interval { lo: first, hi: second } => {
            fits(first, width) && fits(second, width)
        }
        Number::Modint(_) => true,
    }
}
