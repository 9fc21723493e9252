//! The messages that numbers share. The runtime's `number_errors.c` words them alike.

use super::exact::MAX_BITS;
use crate::error::Error;
use crate::value::Value;

pub fn string_repair(a: &Value, b: &Value) -> &'static str {
    if matches!(a, Value::String(_)) || matches!(b, Value::String(_)) {
        "; convert the string with `to_num`"
    } else {
        ""
    }
}

pub fn wrong_kind(place: &str, wanted: &str, value: &Value) -> Error {
    Error::new(format!("{place} must be {wanted}, not {}{}", value.shown(), string_repair(value, value)))
}

/// For conversions that accept some strings, where `to_num` would only hide the fault.
pub fn wrong_value(place: &str, wanted: &str, value: &Value) -> Error {
    Error::new(format!("{place} must be {wanted}, not {}", value.shown()))
}

pub fn too_large() -> Error {
    Error::new(format!("the result is too large: an exact number is limited to about {MAX_BITS} bits"))
}
