//! Numbers: operators, conversions and mathematics.

use patc_frontend::kinds::Kind;

use super::Primitive;
use crate::value::Value;

pub fn find(_name: &str) -> Option<Primitive> {
    None
}

/// A bigint, rational, complex number, interval, or modint that is no word. Hashed only when it is exact.
#[derive(Debug, Hash)]
pub enum Number {}

impl Number {
    pub fn kind(&self) -> Kind {
        match *self {}
    }
}

/// Appends the text of a number of any kind.
pub fn write_text(_out: &mut String, _number: &Value) {}

/// `==` on two numbers of any kinds.
pub fn equal(_a: &Value, _b: &Value) -> bool {
    false
}

/// The `pos` conversion of any value: -1 for no position.
pub fn position(_value: &Value) -> i64 {
    -1
}

/// The `num` conversion of any value, unless that is an error.
pub fn try_num(_value: &Value) -> Option<i64> {
    None
}
