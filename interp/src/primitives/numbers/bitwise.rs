//! The bitwise operators, on ints and on modints that are words.

use std::ops::{BitAnd, BitOr, BitXor};

use num_bigint::BigInt;

use super::errors;
use super::modint::Modint;
use crate::error::{Error, Result};
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum Logic {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    Left,
    Right,
    RotateLeft,
    RotateRight,
}

impl Logic {
    #[inline]
    pub fn apply(self, a: &Value, b: &Value) -> Result<Value> {
        if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
            return Ok(self.on(a, b).into());
        }
        match Modint::operands(a, b) {
            Some((a, b)) if a.word_width().is_some() => {
                Ok(Modint { residue: self.on(a.residue, b.residue), modulus: a.modulus }.into())
            }
            None if Modint::of(a).is_some() && Modint::of(b).is_some() => Err(Error::new(format!(
                "cannot apply `{}` to {} and {}, as their moduli differ",
                self.name(),
                a.shown(),
                b.shown()
            ))),
            _ => {
                let a_serves = matches!(a, Value::Int(_)) || Modint::of(a).and_then(|a| a.word_width()).is_some();
                Err(refusal(self.name(), if a_serves { b } else { a }))
            }
        }
    }

    fn on<T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>>(self, a: T, b: T) -> T {
        match self {
            Logic::And => a & b,
            Logic::Or => a | b,
            Logic::Xor => a ^ b,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Logic::And => "band",
            Logic::Or => "bor",
            Logic::Xor => "bxor",
        }
    }
}

pub fn not(value: &Value) -> Result<Value> {
    if let &Value::Int(number) = value {
        return Ok((!number).into());
    }
    let (word, _) = word(value, "bnot")?;
    Ok(Modint::new(&!word.residue, word.modulus).into())
}

impl Shift {
    #[inline]
    pub fn apply(self, value: &Value, count: &Value) -> Result<Value> {
        if let &Value::Int(number) = value {
            let count = self.count(count, 63)?;
            return Ok(Value::Int(if self == Shift::Left { number << count } else { number >> count }));
        }
        let (Modint { residue, modulus }, width) = word(value, self.name())?;
        let count = self.count(count, width)?;
        let unreduced: BigInt = match self {
            Shift::Left => residue << count,
            Shift::Right => residue >> count,
            Shift::RotateLeft => (&residue << count) | (residue >> (width - count)),
            Shift::RotateRight => (&residue >> count) | (residue << (width - count)),
        };
        Ok(Modint::new(&unreduced, modulus).into())
    }

    fn count(self, count: &Value, most: u32) -> Result<u32> {
        match *count {
            Value::Int(count) if (0..=most.into()).contains(&count) => Ok(count as u32),
            _ => {
                let place = format!("the count of `{}`", self.name());
                Err(errors::wrong_value(&place, &format!("an int from 0 to {most}"), count))
            }
        }
    }

    fn name(self) -> &'static str {
        match self {
            Shift::Left => "shl",
            Shift::Right => "shr",
            Shift::RotateLeft => "rotl",
            Shift::RotateRight => "rotr",
        }
    }
}

/// `shl` under `--int i32`.
pub fn shift_left_32(value: &Value, count: &Value) -> Result<Value> {
    let &Value::Int(number) = value else { return Shift::Left.apply(value, count) };
    Ok(Value::Int(((number as i32) << Shift::Left.count(count, 31)?).into()))
}

fn word(value: &Value, operator: &str) -> Result<(Modint, u32)> {
    let modint = Modint::of(value).and_then(|modint| modint.word_width().map(|width| (modint, width)));
    modint.ok_or_else(|| refusal(operator, value))
}

fn refusal(operator: &str, operand: &Value) -> Error {
    let wanted =
        if Modint::of(operand).is_some() { "a modulus that is a power of 2 up to 2^64" } else { "ints of 64 bits" };
    let repair = match operand {
        Value::Float(_) => "; convert the float with `to_int`",
        _ => errors::string_repair(operand, operand),
    };
    Error::new(format!("cannot apply `{operator}` to {}, as it needs {wanted}{repair}", operand.shown()))
}
