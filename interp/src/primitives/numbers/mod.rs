//! Numbers: operators, conversions and mathematics.
//!
//! Every exact value is held in the lowest kind that fits it, so equal exact numbers have equal forms.

mod arithmetic;
mod bitwise;
mod compare;
mod convert;
mod errors;
mod exact;
mod math;
mod modint;
mod random;
mod text;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use patc_frontend::kinds::Kind;

pub use compare::equal;
pub use convert::{position, try_num};
pub use text::write_text;

use self::arithmetic::Operator;
use self::bitwise::{Logic, Shift};
use self::modint::Modint;
use super::Primitive;
use super::args::unconverted;
use crate::value::Value;

/// A number that needs the heap.
#[derive(Debug)]
pub enum Number {
    Bigint(BigInt),
    Rational(BigRational),
    Complex { re: Value, im: Value },
    Modint(Modint),
    Interval { lo: Value, hi: Value },
}

pub fn find(name: &str) -> Option<Primitive> {
    find_operator(name).or_else(|| find_conversion(name)).or_else(|| find_function(name))
}

fn find_operator(name: &str) -> Option<Primitive> {
    Some(match name {
        "__add" => |_, args| match (&args[0], &args[1]) {
            (Value::String(_), _) | (_, Value::String(_)) => Ok(args.take(0).join_texts(&args[1])),
            (a, b) => Operator::Add.apply(a, b),
        },
        "__subtract" => |_, args| Operator::Subtract.apply(&args[0], &args[1]),
        "__multiply" => |_, args| Operator::Multiply.apply(&args[0], &args[1]),
        "__divide" => |_, args| Operator::Divide.apply(&args[0], &args[1]),
        "__remainder" => |_, args| Operator::Remainder.apply(&args[0], &args[1]),
        "__negate" => |_, args| arithmetic::negate(&args[0]),
        "__floor_quotient" => |_, args| math::floor_quotient(&args[0], &args[1]),
        "__less" => |_, args| compare::holds(&args[0], &args[1], Ordering::is_lt),
        "__less_equal" => |_, args| compare::holds(&args[0], &args[1], Ordering::is_le),
        "__greater" => |_, args| compare::holds(&args[0], &args[1], Ordering::is_gt),
        "__greater_equal" => |_, args| compare::holds(&args[0], &args[1], Ordering::is_ge),
        "__band" => |_, args| Logic::And.apply(&args[0], &args[1]),
        "__bor" => |_, args| Logic::Or.apply(&args[0], &args[1]),
        "__bxor" => |_, args| Logic::Xor.apply(&args[0], &args[1]),
        "__bnot" => |_, args| bitwise::not(&args[0]),
        "__shl" => |_, args| Shift::Left.apply(&args[0], &args[1]),
        "__shl32" => |_, args| bitwise::shift_left_32(&args[0], &args[1]),
        "__shr" => |_, args| Shift::Right.apply(&args[0], &args[1]),
        _ => return None,
    })
}

fn find_conversion(name: &str) -> Option<Primitive> {
    Some(match name {
        "__bigint" | "__parse_number" => |_, args| Ok(text::parse(args.str(0)).unwrap_or_default()),
        "__fit" => |_, args| convert::fit(&args[0], args.int(1)).map(|()| args.take(0)),
        "__real" => |_, args| convert::real(&args[0], args.str(1)).map(Value::Float),
        "__num" => |_, args| convert::num(&args[0], args.str(1)).map(Value::Int),
        "__index" => |_, args| convert::index(&args[0], args.str(1)).map(Value::Int),
        "__i64" => |_, args| convert::word(&args[0], args.str(1)).map(Value::Int),
        "__pos" => |_, args| Ok(position(&args[0]).into()),
        "to_num" => |_, args| Ok(convert::to_num(&args[0])),
        "to_int" => |_, args| convert::to_int(&args[0]),
        "float_bits" => |_, args| Ok(convert::float_bits(args.float(0)).into()),
        "float_from_bits" => |_, args| Ok(f64::from_bits(args.int(0) as u64).into()),
        _ => return None,
    })
}

fn find_function(name: &str) -> Option<Primitive> {
    Some(match name {
        "abs" => |_, args| math::abs(&args[0]),
        "floor" => |_, args| math::floor(&args[0]),
        "ceil" => |_, args| math::whole(&args[0], "argument `x` of `ceil`", f64::ceil, BigRational::ceil),
        "trunc" => |_, args| math::whole(&args[0], "argument `x` of `trunc`", f64::trunc, BigRational::trunc),
        "round" => |_, args| math::whole(&args[0], "argument `x` of `round`", f64::round, math::round_exact),
        "sqrt" => |_, args| math::sqrt(&args[0]),
        "pow" => |_, args| math::pow(&args[0], &args[1]),
        "max" => |_, args| math::extreme(&args[0], &args[1], "an argument of `max`", Ordering::Greater),
        "min" => |_, args| math::extreme(&args[0], &args[1], "an argument of `min`", Ordering::Less),
        "gcd" => |_, args| Ok(exact::gcd(rational(&args[0]).numer(), rational(&args[1]).numer()).into()),
        "numerator" => |_, args| Ok(rational(&args[0]).numer().clone().into()),
        "denominator" => |_, args| Ok(rational(&args[0]).denom().clone().into()),
        "sin" => |_, args| Ok(args.float(0).sin().into()),
        "cos" => |_, args| Ok(args.float(0).cos().into()),
        "tan" => |_, args| Ok(args.float(0).tan().into()),
        "asin" => |_, args| Ok(args.float(0).asin().into()),
        "acos" => |_, args| Ok(args.float(0).acos().into()),
        "atan" => |_, args| Ok(args.float(0).atan().into()),
        "atan2" => |_, args| Ok(args.float(0).atan2(args.float(1)).into()),
        "exp" => |_, args| Ok(args.float(0).exp().into()),
        "log" => |_, args| Ok(args.float(0).ln().into()),
        "rand_seed" => |_, args| {
            random::seed(args.int(0));
            Ok(Value::Unit)
        },
        "__random_bits" => |_, _| Ok(random::bits().into()),
        "mod_make" => |_, args| modint::make(&args[0], &args[1]),
        "mod_value" => |_, args| Ok(modint(&args[0]).residue.into()),
        "mod_modulus" => |_, args| Ok(modint(&args[0]).modulus.into()),
        "rotl" => |_, args| Shift::RotateLeft.apply(&args[0], &args[1]),
        "rotr" => |_, args| Shift::RotateRight.apply(&args[0], &args[1]),
        "interval_make" => |_, args| arithmetic::make_interval(args.take(0), args.take(1)),
        "interval_lo" => |_, args| Ok(arithmetic::ends(&args[0]).unwrap_or_else(|| unconverted()).0.clone()),
        "interval_hi" => |_, args| Ok(arithmetic::ends(&args[0]).unwrap_or_else(|| unconverted()).1.clone()),
        _ => return None,
    })
}

fn rational(argument: &Value) -> std::borrow::Cow<'_, BigRational> {
    exact::rational(argument).unwrap_or_else(|| unconverted())
}

fn modint(argument: &Value) -> Modint {
    Modint::of(argument).unwrap_or_else(|| unconverted())
}

/// The heap number that a value is, if any.
fn on_heap(value: &Value) -> Option<&Number> {
    if let Value::Number(number) = value { Some(number) } else { None }
}

/// In arithmetic, unit counts as the int 0.
fn unit_as_zero(value: &Value) -> &Value {
    if let Value::Unit = value { &Value::Int(0) } else { value }
}

impl Number {
    pub fn kind(&self) -> Kind {
        match self {
            Number::Bigint(_) => Kind::Bigint,
            Number::Rational(_) => Kind::Rational,
            Number::Complex { .. } => Kind::Complex,
            Number::Modint(_) => Kind::Modint,
            Number::Interval { .. } => Kind::Interval,
        }
    }
}

/// Only exact numbers are keys.
impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Number::Bigint(integer) => integer.hash(state),
            Number::Rational(ratio) => (ratio.numer(), ratio.denom()).hash(state),
            Number::Complex { .. } | Number::Modint(_) | Number::Interval { .. } => {}
        }
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        Value::Number(Arc::new(number))
    }
}

impl From<BigInt> for Value {
    fn from(integer: BigInt) -> Value {
        i64::try_from(&integer).map_or_else(|_| Number::Bigint(integer).into(), Value::Int)
    }
}

impl From<BigRational> for Value {
    fn from(ratio: BigRational) -> Value {
        if ratio.is_integer() { ratio.into_raw().0.into() } else { Number::Rational(ratio).into() }
    }
}
