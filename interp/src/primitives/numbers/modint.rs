//! Integers modulo n.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::arithmetic::Operator;
use super::{Number, errors, exact, on_heap};
use crate::error::{Error, Result};
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Modint {
    pub residue: BigInt,
    pub modulus: BigInt,
}

impl Modint {
    pub fn new(integer: &BigInt, modulus: BigInt) -> Modint {
        Modint { residue: integer.mod_floor(&modulus), modulus }
    }

    pub fn of(value: &Value) -> Option<Modint> {
        match (value, on_heap(value)) {
            (&Value::Word32(word), _) => Some(Modint { residue: word.into(), modulus: (1u64 << 32).into() }),
            (&Value::Word64(word), _) => Some(Modint { residue: word.into(), modulus: (1u128 << 64).into() }),
            (_, Some(Number::Modint(modint))) => Some(modint.clone()),
            _ => None,
        }
    }

    /// Two modints of one modulus, or one and an integer, which is reduced.
    pub fn operands(a: &Value, b: &Value) -> Option<(Modint, Modint)> {
        let reduce = |value, like: &Modint| Some(Modint::new(&*exact::integer(value)?, like.modulus.clone()));
        match (Modint::of(a), Modint::of(b)) {
            (Some(a), Some(b)) => (a.modulus == b.modulus).then_some((a, b)),
            (Some(a), None) => reduce(b, &a).map(|b| (a, b)),
            (None, Some(b)) => reduce(a, &b).map(|a| (a, b)),
            (None, None) => None,
        }
    }

    /// `k`, if the modulus is 2^k and `k` is at most 64.
    pub fn word_width(&self) -> Option<u32> {
        self.modulus.to_u128().filter(|modulus| modulus.is_power_of_two()).map(u128::ilog2).filter(|&width| width <= 64)
    }

    fn inverse(&self) -> Result<BigInt> {
        self.residue.modinv(&self.modulus).ok_or_else(|| {
            let shown = Value::from(self.clone()).shown();
            Error::new(format!("cannot divide by {shown}, which shares a factor with its modulus"))
        })
    }
}

impl From<Modint> for Value {
    fn from(modint: Modint) -> Value {
        match (modint.word_width(), modint.residue.to_u64()) {
            (Some(32), Some(word)) => Value::Word32(word as u32),
            (Some(64), Some(word)) => Value::Word64(word),
            _ => Number::Modint(modint).into(),
        }
    }
}

pub fn make(value: &Value, modulus: &Value) -> Result<Value> {
    let Some(integer) =
        Modint::of(value).map(|modint| modint.residue).or(exact::integer(value).map(std::borrow::Cow::into_owned))
    else {
        return Err(errors::wrong_kind("argument `x` of `mod_make`", "an integer or a modint", value));
    };
    match exact::integer(modulus) {
        Some(modulus) if *modulus >= BigInt::from(2) => Ok(Modint::new(&integer, modulus.into_owned()).into()),
        _ => Err(errors::wrong_kind("argument `n` of `mod_make`", "an integer of at least 2", modulus)),
    }
}

/// Nothing for `%`, which modints lack.
pub fn apply(operator: Operator, a: Modint, b: Modint) -> Option<Result<Value>> {
    let unreduced = match operator {
        Operator::Add => Ok(a.residue + b.residue),
        Operator::Subtract => Ok(a.residue - b.residue),
        Operator::Multiply => Ok(a.residue * b.residue),
        Operator::Divide => b.inverse().map(|inverse| a.residue * inverse),
        Operator::Remainder => return None,
    };
    Some(unreduced.map(|integer| Modint::new(&integer, a.modulus).into()))
}

pub fn pow(base: Modint, exponent: &Value) -> Result<Value> {
    let Some(count) = exact::integer(exponent) else {
        return Err(errors::wrong_kind("the exponent of a modint", "an integer", exponent));
    };
    let factor = if count.is_negative() { base.inverse()? } else { base.residue };
    Ok(Modint { residue: factor.modpow(&count.abs(), &base.modulus), modulus: base.modulus }.into())
}
