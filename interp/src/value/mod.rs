//! Run-time values. Any of them may go to another thread.

mod containers;
mod equal;
mod show;
mod text;

use std::sync::Arc;

use parking_lot::Mutex;
use patc_frontend::kinds::Kind;

pub use containers::{Closure, Items, Key, List, Map, Pairs};
pub use text::Text;

use crate::primitives::numbers::Number;

/// The most bytes in a string, and items in a list.
pub const MAX_LENGTH: usize = i32::MAX as usize;

/// `Display` gives what `print` shows, and `==` is the language's own.
#[derive(Clone, Debug, Default)]
#[repr(u64)]
pub enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    Word32(u32),
    Word64(u64),
    Number(Arc<Number>),
    String(Text),
    List(List),
    Map(Map),
    Closure(Arc<Closure>),
    Vec(Arc<Mutex<Items>>),
    Builder(Arc<Mutex<String>>),
    Bytes(Arc<Mutex<Vec<u8>>>),
    /// Its one item is the vector in which `std/` keeps the rules.
    Store(Arc<Items>),
}

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Value::Unit => Kind::Unit,
            Value::Bool(_) => Kind::Bool,
            Value::Int(_) => Kind::Int,
            Value::Float(_) => Kind::Float,
            Value::Word32(_) => Kind::Word32,
            Value::Word64(_) => Kind::Word64,
            Value::Number(number) => number.kind(),
            Value::String(_) => Kind::String,
            Value::List(_) => Kind::List,
            Value::Map(_) => Kind::Map,
            Value::Closure(_) => Kind::Closure,
            Value::Vec(_) => Kind::Vec,
            Value::Builder(_) => Kind::Builder,
            Value::Bytes(_) => Kind::Bytes,
            Value::Store(_) => Kind::Store,
        }
    }

    /// `drop`, which is a call, only where there is something to free.
    #[inline(always)]
    pub fn discard(self) {
        if let Value::Unit | Value::Bool(_) | Value::Int(_) | Value::Float(_) = self {
            std::mem::forget(self);
        }
    }

    #[inline]
    pub fn is_truthy(&self) -> bool {
        match self {
            Value::Unit => false,
            Value::Bool(value) => *value,
            Value::Int(value) => *value != 0,
            Value::Float(value) => *value != 0.0,
            Value::String(text) => !text.is_empty(),
            Value::List(list) => !list.is_empty(),
            Value::Map(map) => !map.is_empty(),
            Value::Word32(_) | Value::Word64(_) | Value::Number(_) | Value::Closure(_) => true,
            Value::Vec(_) | Value::Builder(_) | Value::Bytes(_) | Value::Store(_) => true,
        }
    }

    /// The `text` conversion.
    pub fn into_text(self) -> Text {
        if let Value::String(text) = self { text } else { self.to_string().into() }
    }

    /// `self + other` where either is a string. An unshared string on the left grows in place.
    pub fn join_texts(self, other: &Value) -> Value {
        let mut text = self.into_text();
        if let Value::String(other) = other {
            text.push(other)
        } else {
            text.push(&other.to_string())
        }
        Value::String(text)
    }

    /// Whether the two are copies of one value that could change in place if it were unshared.
    pub fn shares_storage_with(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::String(a), Value::String(b)) => a.is(b),
            (Value::List(a), Value::List(b)) => Arc::ptr_eq(&a.0, &b.0),
            (Value::Map(a), Value::Map(b)) => Arc::ptr_eq(&a.0, &b.0),
            (Value::Number(a), Value::Number(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub fn bytes(bytes: Vec<u8>) -> Value {
        Value::Bytes(Arc::new(Mutex::new(bytes)))
    }
}

macro_rules! convert_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Value {
                Value::$variant(source.into())
            }
        }
    )*};
}

convert_from! {
    bool => Bool,
    i64 => Int,
    f64 => Float,
    &str => String,
    String => String,
    Text => String,
    Vec<Value> => List,
}

/// A length or a position.
impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Value::Int(count as i64)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Value {
        Vec::from_iter(items).into()
    }
}
