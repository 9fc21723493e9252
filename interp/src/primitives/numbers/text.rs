//! Numbers to and from text.

use std::fmt::Write;

use num_bigint::BigInt;

use super::modint::Modint;
use super::{Number, on_heap};
use crate::value::Value;

/// Appends the text of a number of any kind.
pub fn write_text(out: &mut String, number: &Value) {
    // Writing to a string cannot fail.
    let _ = match (number, on_heap(number)) {
        (Value::Int(number), _) => write!(out, "{number}"),
        (&Value::Float(number), _) if number.fract() == 0.0 && number.abs() < -(i64::MIN as f64) => {
            write!(out, "{}", number as i64)
        }
        (Value::Float(number), _) => write!(out, "{number}"),
        (_, Some(Number::Bigint(integer))) => write!(out, "{integer}"),
        (_, Some(Number::Rational(ratio))) => write!(out, "{ratio}"),
        (_, Some(Number::Complex { re, im })) => write!(out, "{re}+{im}i"),
        (_, Some(Number::Interval { lo, hi })) => write!(out, "[{lo},{hi}]"),
        _ => Modint::of(number).map_or(Ok(()), |modint| write!(out, "{} mod {}", modint.residue, modint.modulus)),
    };
}

/// The integer or float that the text spells once trimmed.
pub fn parse(text: &str) -> Option<Value> {
    let text = text.trim();
    if let Ok(number) = text.parse() {
        return Some(Value::Int(number));
    }
    if text.strip_prefix(['+', '-']).unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse::<BigInt>().ok().map(Value::from);
    }
    text.parse().ok().map(Value::Float)
}
