//! The arguments of one call of a primitive.

use std::ops::{Index, Range};
use std::sync::Arc;

use crate::value::{Closure, List, Text, Value};

/// One value for each parameter of the row, already of the kinds that it takes. So the typed accessors cannot fail.
pub struct Args<'a>(pub(crate) &'a mut [Value]);

impl Index<usize> for Args<'_> {
    type Output = Value;
    fn index(&self, index: usize) -> &Value {
        &self.0[index]
    }
}

impl Args<'_> {
    /// Moves an argument out, so that an unshared value can be changed in place.
    pub fn take(&mut self, index: usize) -> Value {
        std::mem::take(&mut self.0[index])
    }

    pub fn take_list(&mut self, index: usize) -> List {
        let Value::List(list) = self.take(index) else { unconverted() };
        list
    }

    /// This argument and the next, which `std/` has made sure are in range.
    pub fn range(&self, index: usize) -> Range<usize> {
        self.int(index) as usize..self.int(index + 1) as usize
    }

    pub fn bool(&self, index: usize) -> bool {
        let Value::Bool(value) = self[index] else { unconverted() };
        value
    }

    pub fn int(&self, index: usize) -> i64 {
        let Value::Int(value) = self[index] else { unconverted() };
        value
    }

    pub fn float(&self, index: usize) -> f64 {
        let Value::Float(value) = self[index] else { unconverted() };
        value
    }

    pub fn text(&self, index: usize) -> &Text {
        let Value::String(text) = &self[index] else { unconverted() };
        text
    }

    pub fn str(&self, index: usize) -> &str {
        self.text(index)
    }

    pub fn list(&self, index: usize) -> &List {
        let Value::List(list) = &self[index] else { unconverted() };
        list
    }

    pub fn closure(&self, index: usize) -> &Arc<Closure> {
        let Value::Closure(closure) = &self[index] else { unconverted() };
        closure
    }
}

pub fn unconverted() -> ! {
    unreachable!("the front end converts each argument to the kinds that its row takes")
}
