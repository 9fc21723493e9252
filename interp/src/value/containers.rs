//! The values that hold other values. However deep they nest, dropping one does not recurse.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use indexmap::IndexMap;
use patc_frontend::kinds::Kinds;
use patc_frontend::tree::FunctionId;
use rustc_hash::FxBuildHasher;

use super::Value;

#[derive(Clone, Debug, Default)]
pub struct Items(pub Vec<Value>);

#[derive(Clone, Debug, Default)]
pub struct List(pub(super) Arc<Items>);

#[derive(Debug)]
pub struct Closure {
    pub function: FunctionId,
    pub captures: Items,
}

#[derive(Clone, Debug, Default)]
pub struct Map(pub(super) Arc<Pairs>);

/// A map's pairs in the order that their keys were first set.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    /// Each value has its key's rank in that order, so that a removal need not move the others.
    entries: IndexMap<Key, (u64, Value), FxBuildHasher>,
    next_rank: u64,
}

/// A bool, an exact number, a string, or a list of keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Key(Value);

impl Drop for Items {
    fn drop(&mut self) {
        while let Some(mut value) = self.0.pop() {
            give_up_contents(&mut value, &mut self.0);
        }
    }
}

impl Drop for Pairs {
    fn drop(&mut self) {
        self.drain_into(&mut Items::default());
    }
}

/// Empties `value` into `doomed` if nothing else holds it.
fn give_up_contents(value: &mut Value, doomed: &mut Vec<Value>) {
    fn sole<T>(shared: &mut Arc<T>) -> Option<&mut T> {
        if Arc::strong_count(shared) == 1 { Arc::get_mut(shared) } else { None }
    }
    let items = match value {
        Value::List(list) => sole(&mut list.0),
        Value::Closure(closure) => sole(closure).map(|closure| &mut closure.captures),
        Value::Vec(items) => sole(items).map(|items| items.get_mut()),
        Value::Store(items) => sole(items),
        Value::Map(map) => {
            if let Some(pairs) = sole(&mut map.0) {
                pairs.drain_into(doomed);
            }
            None
        }
        Value::Unit | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Word32(_) | Value::Word64(_) => None,
        Value::Number(_) | Value::String(_) | Value::Builder(_) | Value::Bytes(_) => None,
    };
    if let Some(items) = items {
        doomed.append(items);
    }
}

impl Deref for Items {
    type Target = Vec<Value>;
    fn deref(&self) -> &Vec<Value> {
        &self.0
    }
}

impl DerefMut for Items {
    fn deref_mut(&mut self) -> &mut Vec<Value> {
        &mut self.0
    }
}

impl List {
    /// Copies the items first if the list is shared.
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        Arc::<Items>::make_mut(&mut self.0)
    }

    pub fn unshared(&mut self) -> Option<&mut Items> {
        Arc::get_mut(&mut self.0)
    }

    pub fn into_items(mut self) -> Vec<Value> {
        std::mem::take(self.items_mut())
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> List {
        List(Arc::new(Items(items)))
    }
}

impl Deref for List {
    type Target = [Value];
    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Map {
    /// Copies the pairs first if the map is shared.
    pub fn pairs_mut(&mut self) -> &mut Pairs {
        Arc::make_mut(&mut self.0)
    }

    pub fn unshared(&mut self) -> Option<&mut Pairs> {
        Arc::get_mut(&mut self.0)
    }
}

impl Deref for Map {
    type Target = Pairs;
    fn deref(&self) -> &Pairs {
        &self.0
    }
}

impl Pairs {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, key: &Key) -> Option<&Value> {
        self.entries.get(key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &Key) -> Option<&mut Value> {
        self.entries.get_mut(key).map(|(_, value)| value)
    }

    pub fn set(&mut self, key: Key, value: Value) {
        self.entries.entry(key).or_insert((self.next_rank, Value::Unit)).1 = value;
        self.next_rank += 1;
    }

    pub fn remove(&mut self, key: &Key) {
        self.entries.swap_remove(key);
    }

    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = (&Key, &Value)> + ExactSizeIterator {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(_, (rank, _))| rank);
        entries.into_iter().map(|(key, (_, value))| (key, value))
    }

    fn drain_into(&mut self, values: &mut Vec<Value>) {
        values.extend(self.entries.drain(..).flat_map(|(key, (_, value))| [key.0, value]));
    }
}

impl Key {
    /// Fails with the first part of `value` that cannot be in a key.
    pub fn new(value: &Value) -> Result<Key, &Value> {
        const ALLOWED: Kinds = Kinds::BOOL.or(Kinds::EXACT).or(Kinds::STRING).or(Kinds::LIST);
        match parts(value).find(|part| !ALLOWED.has(part.kind())) {
            Some(part) => Err(part),
            None => Ok(Key(value.clone())),
        }
    }

    pub fn value(&self) -> &Value {
        &self.0
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for part in parts(&self.0) {
            match part {
                Value::Bool(value) => value.hash(state),
                Value::Int(value) => value.hash(state),
                Value::Number(number) => number.hash(state),
                Value::String(text) => text.hash(state),
                Value::List(list) => list.len().hash(state),
                _ => unreachable!("`Key::new` allows no other kind"),
            }
        }
    }
}

/// A value and, if it is a list, the parts of each item in turn.
fn parts(value: &Value) -> impl Iterator<Item = &Value> {
    let mut first = Some(value);
    let mut pending = Vec::new();
    std::iter::from_fn(move || {
        let part = first.take().or_else(|| pending.pop())?;
        if let Value::List(list) = part {
            pending.extend(list.iter().rev());
        }
        Some(part)
    })
}
