//! Which values are live where, found by walking up from each use.

use cranelift_entity::SecondaryMap;

use super::predecessors;
use crate::{Block, Function, Value};

pub struct Liveness {
    /// Sorted, and without the block's own parameters.
    live_in: SecondaryMap<Block, Vec<Value>>,
}

impl Liveness {
    /// A use of `value` counts as a use of each of `tracked(value)`, which must dominate it. Nothing else is tracked.
    pub fn of<I: IntoIterator<Item = Value>>(function: &Function, tracked: impl Fn(Value) -> I) -> Liveness {
        let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::with_capacity(function.types.len());
        let mut uses = Vec::new();
        for (block, data) in &function.blocks {
            let results = data.insts.iter().flat_map(|inst| &inst.results);
            data.params.iter().chain(results).for_each(|&value| homes[value] = Some(block));
            let used = data.insts.iter().flat_map(|inst| &inst.args).copied().chain(data.terminator.uses());
            let from_elsewhere = used.flat_map(&tracked).filter(|&value| homes[value] != Some(block));
            uses.extend(from_elsewhere.map(|value| (value, block)));
        }
        uses.sort_unstable();

        let predecessors = predecessors(function);
        let mut live_in: SecondaryMap<Block, Vec<Value>> = SecondaryMap::with_capacity(function.blocks.len());
        let mut pending = Vec::new();
        for (value, block) in uses {
            pending.push(block);
            while let Some(block) = pending.pop() {
                if homes[value] != Some(block) && live_in[block].last() != Some(&value) {
                    live_in[block].push(value);
                    pending.extend(&predecessors[block]);
                }
            }
        }
        Liveness { live_in }
    }

    pub fn live_in(&self, block: Block) -> &[Value] {
        &self.live_in[block]
    }

    pub fn is_live_in(&self, value: Value, block: Block) -> bool {
        self.live_in[block].binary_search(&value).is_ok()
    }
}
