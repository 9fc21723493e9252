//! The SSA value of each local, as structured control flow is walked.
//!
//! Assignments are logged, so a branch is undone, and merged, in time that follows what it changed.

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use patc_frontend::tree::Local;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::builder::Builder;
use crate::{Block, Literal, Type, Value, Values};

/// A local with no value is unit, or is not read again.
#[derive(Default)]
pub struct Variables {
    values: SecondaryMap<Local, Option<Value>>,
    /// Each assignment, with the value that it replaced.
    log: Vec<(Local, Option<Value>)>,
}

#[derive(Clone, Copy)]
pub struct Mark(usize);

/// A block that has yet to jump to a merge, with the locals that differ from those at a mark.
pub struct Arrival {
    block: Block,
    changes: Vec<(Local, Option<Value>)>,
    /// What an expression gives along this way.
    pub result: Option<Value>,
}

impl Variables {
    pub fn get(&self, local: Local, builder: &mut Builder) -> Value {
        self.values[local].unwrap_or_else(|| builder.literal(Literal::Unit))
    }

    pub fn set(&mut self, local: Local, value: Option<Value>) {
        self.log.push((local, std::mem::replace(&mut self.values[local], value)));
    }

    pub fn mark(&self) -> Mark {
        Mark(self.log.len())
    }

    pub fn undo(&mut self, mark: Mark) {
        for (local, old) in self.log.drain(mark.0..).rev() {
            self.values[local] = old;
        }
    }

    pub fn arrival(&self, block: Block, mark: Mark) -> Arrival {
        let mut before = IndexMap::<Local, Option<Value>, FxBuildHasher>::default();
        for &(local, old) in &self.log[mark.0..] {
            before.entry(local).or_insert(old);
        }
        let changed = before.into_iter().filter(|&(local, old)| self.values[local] != old);
        Arrival { block, changes: changed.map(|(local, _)| (local, self.values[local])).collect(), result: None }
    }

    /// Goes back to the mark, and on in a new block that all the arrivals jump to. Returns their result.
    pub fn merge(&mut self, mark: Mark, arrivals: Vec<Arrival>, builder: &mut Builder) -> Option<Value> {
        self.undo(mark);
        if let [only] = &arrivals[..] {
            only.changes.iter().for_each(|&(local, value)| self.set(local, value));
            builder.block = only.block;
            return only.result;
        }

        // A local that any way has read for the last time and not set again needs no parameter, unless another has set it.
        let mut assigned = IndexMap::<Local, (), FxBuildHasher>::default();
        let changes = arrivals.iter().flat_map(|arrival| &arrival.changes);
        assigned.extend(changes.filter(|(_, value)| value.is_some()).map(|&(local, _)| (local, ())));
        let merge = builder.new_block();
        for arrival in &arrivals {
            builder.block = arrival.block;
            let changes: FxHashMap<Local, Option<Value>> = arrival.changes.iter().copied().collect();
            let values = assigned.keys().map(|local| *changes.get(local).unwrap_or(&self.values[*local]));
            let mut args: Values =
                values.map(|value| value.unwrap_or_else(|| builder.literal(Literal::Unit))).collect();
            args.extend(arrival.result);
            builder.jump(merge, &args);
        }
        builder.block = merge;
        for &local in assigned.keys() {
            self.set(local, Some(builder.param(merge, Type::ANY)));
        }
        arrivals.iter().any(|arrival| arrival.result.is_some()).then(|| builder.param(merge, Type::ANY))
    }
}
