//! Arithmetic on integers and rationals of any size.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::arithmetic::Operator;
use super::{Number, errors, on_heap};
use crate::error::{Error, Result};
use crate::value::Value;

/// No product or power may be expected to pass this size.
pub const MAX_BITS: u64 = 1 << 28;

pub fn integer(value: &Value) -> Option<Cow<'_, BigInt>> {
    match (value, on_heap(value)) {
        (&Value::Int(small), _) => Some(Cow::Owned(small.into())),
        (_, Some(Number::Bigint(big))) => Some(Cow::Borrowed(big)),
        _ => None,
    }
}

pub fn rational(value: &Value) -> Option<Cow<'_, BigRational>> {
    if let Some(Number::Rational(ratio)) = on_heap(value) {
        return Some(Cow::Borrowed(ratio));
    }
    integer(value).map(|whole| Cow::Owned(whole.into_owned().into()))
}

pub fn on_integers(operator: Operator, a: &BigInt, b: &BigInt) -> Result<Value> {
    check_divisor(operator, b)?;
    Ok(match operator {
        Operator::Add => (a + b).into(),
        Operator::Subtract => (a - b).into(),
        Operator::Multiply if a.bits() + b.bits() > MAX_BITS => return Err(errors::too_large()),
        Operator::Multiply => (a * b).into(),
        Operator::Divide => {
            let common = gcd(a, b) * b.signum();
            BigRational::new_raw(a / &common, b / common).into()
        }
        Operator::Remainder => (a % b).into(),
    })
}

pub fn on_rationals(operator: Operator, a: &BigRational, b: &BigRational) -> Result<Value> {
    check_divisor(operator, b.numer())?;
    let bits = |ratio: &BigRational| ratio.numer().bits().max(ratio.denom().bits());
    if bits(a) + bits(b) > MAX_BITS {
        return Err(errors::too_large());
    }
    Ok(Value::from(match operator {
        Operator::Add => sum(a, b),
        Operator::Subtract => sum(a, &-b),
        Operator::Multiply => product(a, b),
        Operator::Divide => product(a, &b.recip()),
        Operator::Remainder => sum(a, &-product(b, &product(a, &b.recip()).trunc())),
    }))
}

pub fn check_divisor(operator: Operator, divisor: &BigInt) -> Result<()> {
    match operator {
        Operator::Divide if divisor.is_zero() => Err(Error::new("division by zero")),
        Operator::Remainder if divisor.is_zero() => Err(Error::new("modulo by zero")),
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide | Operator::Remainder => Ok(()),
    }
}

// `BigRational`'s own operators take a binary gcd of the whole result. These two cancel first (Knuth, 4.5.1), which
// keeps a long sum of small fractions linear in each step.

fn sum(a: &BigRational, b: &BigRational) -> BigRational {
    let shared = gcd(a.denom(), b.denom());
    let (a_only, b_only) = (a.denom() / &shared, b.denom() / &shared);
    let numerator = a.numer() * b_only + b.numer() * &a_only;
    let common = gcd(&numerator, &shared);
    BigRational::new_raw(numerator / &common, a_only * (b.denom() / common))
}

fn product(a: &BigRational, b: &BigRational) -> BigRational {
    let (across, back) = (gcd(a.numer(), b.denom()), gcd(b.numer(), a.denom()));
    BigRational::new_raw((a.numer() / &across) * (b.numer() / &back), (a.denom() / back) * (b.denom() / across))
}

/// One step of Euclid's comes first, as the binary algorithm is quadratic in the longer operand.
pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (longer, shorter) = if a.bits() >= b.bits() { (a, b) } else { (b, a) };
    if shorter.is_zero() { longer.abs() } else { shorter.gcd(&(longer % shorter)) }
}
