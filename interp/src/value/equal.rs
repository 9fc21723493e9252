//! The language's `==`, by a loop so that depth does not matter.

use std::sync::Arc;

use patc_frontend::kinds::Kinds;

use super::Value;
use crate::primitives::numbers;

type Pending<'a> = Vec<(&'a Value, &'a Value)>;

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        let mut pending = Pending::new();
        let mut next = Some((self, other));
        while let Some((a, b)) = next {
            if !equal_on_top(a, b, &mut pending) {
                return false;
            }
            next = pending.pop();
        }
        true
    }
}

/// Whether the two are equal, given that the pairs added to `pending` are.
fn equal_on_top<'a>(a: &'a Value, b: &'a Value, pending: &mut Pending<'a>) -> bool {
    match (a, b) {
        (Value::Unit, Value::Unit) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::String(a), Value::String(b)) => a == b,
        (Value::List(a), Value::List(b)) => pair_up(a, b, pending),
        (Value::Closure(a), Value::Closure(b)) => {
            a.function == b.function && pair_up(&a.captures, &b.captures, pending)
        }
        (Value::Map(a), Value::Map(b)) => {
            a.len() == b.len()
                && a.in_order().all(|(key, value)| b.get(key).map(|other| pending.push((value, other))).is_some())
        }
        (Value::Vec(a), Value::Vec(b)) => Arc::ptr_eq(a, b),
        (Value::Store(a), Value::Store(b)) => Arc::ptr_eq(a, b),
        (Value::Builder(a), Value::Builder(b)) => Arc::ptr_eq(a, b),
        (Value::Bytes(a), Value::Bytes(b)) => Arc::ptr_eq(a, b),
        _ => Kinds::NUMBER.has(a.kind()) && Kinds::NUMBER.has(b.kind()) && numbers::equal(a, b),
    }
}

fn pair_up<'a>(a: &'a [Value], b: &'a [Value], pending: &mut Pending<'a>) -> bool {
    if a.len() == b.len() {
        pending.extend(a.iter().zip(b).rev());
    }
    a.len() == b.len()
}
