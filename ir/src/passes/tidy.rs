//! Puts a function in its normal form: no unreachable block, no needless parameter or jump, no dead instruction,
//! and blocks numbered in reverse postorder. Values keep their numbers.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::analysis::{predecessors, reverse_postorder};
use crate::*;

pub fn tidy(function: &mut Function) {
    renumber_blocks(function);
    let mut replacements = Replacements::default();
    replace_trivial_params(function, &mut replacements);
    replacements.apply(function);
    remove_dead_values(function);
    join_blocks(function);
    renumber_blocks(function);
}

/// Values that stand for others.
#[derive(Default)]
pub struct Replacements(SecondaryMap<Value, Option<Value>>);

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        self.0[old] = Some(new);
    }

    pub fn resolve(&mut self, value: Value) -> Value {
        let last = std::iter::successors(Some(value), |&value| self.0[value]).last().unwrap_or(value);
        let mut step = value;
        while step != last {
            step = self.0[step].replace(last).unwrap_or(last);
        }
        last
    }

    pub fn apply(&mut self, function: &mut Function) {
        for block in function.blocks.values_mut() {
            block.insts.iter_mut().flat_map(|inst| &mut inst.args).for_each(|arg| *arg = self.resolve(*arg));
            block.terminator.map_uses(|value| self.resolve(value));
        }
    }
}

fn renumber_blocks(function: &mut Function) {
    let order = reverse_postorder(function);
    let mut numbers = SecondaryMap::with_default(Function::ENTRY);
    order.iter().enumerate().for_each(|(position, &block)| numbers[block] = Block::new(position));
    function.blocks = order.iter().map(|&block| std::mem::take(&mut function.blocks[block])).collect();
    for edge in function.blocks.values_mut().flat_map(|block| block.terminator.edges_mut()) {
        edge.block = numbers[edge.block];
    }
}

/// What each block parameter is given, along all its edges.
pub fn incoming(function: &Function) -> SecondaryMap<Value, Values> {
    let mut incoming: SecondaryMap<Value, Values> = SecondaryMap::with_capacity(function.types.len());
    for edge in function.blocks.values().flat_map(|block| block.terminator.edges()) {
        function.blocks[edge.block].params.iter().zip(&edge.args).for_each(|(&param, &arg)| incoming[param].push(arg));
    }
    incoming
}

/// Finds the parameters that only ever hold one other value, assuming so until shown otherwise, so that a value
/// which only goes round a web of parameters is seen through.
fn replace_trivial_params(function: &Function, replacements: &mut Replacements) {
    let incoming = incoming(function);
    let params: Vec<Value> = function.blocks.values().skip(1).flat_map(|block| &block.params).copied().collect();
    let mut holds: SecondaryMap<Value, Option<Value>> = SecondaryMap::new();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &param in &params {
            if holds[param] == Some(param) {
                continue;
            }
            let source = |&arg: &Value| if incoming[arg].is_empty() { Some(arg) } else { holds[arg] };
            let mut sources = incoming[param].iter().filter(|&&arg| arg != param).filter_map(source);
            let only = sources.next().map(|first| if sources.all(|other| other == first) { first } else { param });
            changed |= std::mem::replace(&mut holds[param], only) != only;
        }
    }
    for param in params {
        // A parameter of a narrower type is also a cast, which may be all that a machine operation has to go by.
        let keeps_type =
            |value| function.types[value] == function.types[param] || matches!(function.types[param], Type::Value(_));
        if let Some(value) = holds[param].filter(|&value| value != param && keeps_type(value)) {
            replacements.insert(param, value);
        }
    }
}

fn remove_dead_values(function: &mut Function) {
    let live = live_values(function);
    let kept: SecondaryMap<Block, Vec<bool>> = function
        .blocks
        .iter()
        .map(|(block, data)| (block, data.params.iter().map(|&param| live.contains(param)).collect()))
        .collect();
    for (block, data) in &mut function.blocks {
        if block != Function::ENTRY {
            data.params.retain(|&param| live.contains(param));
        }
        data.insts.retain(|inst| !inst.op.is_removable() || inst.results.iter().any(|&result| live.contains(result)));
        for edge in data.terminator.edges_mut() {
            let mut kept = kept[edge.block].iter();
            edge.args.retain(|_| kept.next() == Some(&true));
        }
    }
}

fn live_values(function: &Function) -> EntitySet<Value> {
    let mut needs = incoming(function);
    let mut pending = Vec::new();
    for block in function.blocks.values() {
        pending.extend(block.terminator.operands());
        for inst in &block.insts {
            if inst.op.is_removable() {
                inst.results.iter().for_each(|&result| needs[result] = inst.args.clone());
            } else {
                pending.extend(&inst.args);
            }
        }
    }
    let mut live = EntitySet::new();
    while let Some(value) = pending.pop() {
        if live.insert(value) {
            pending.extend(&needs[value]);
        }
    }
    live
}

/// Appends to a block the one that only it jumps to.
fn join_blocks(function: &mut Function) {
    let predecessors = predecessors(function);
    for block in function.blocks.keys() {
        while let Terminator::Jump(edge) = &function.blocks[block].terminator
            && predecessors[edge.block].len() == 1
            && edge.args.is_empty()
            && edge.block != block
            && function.blocks[edge.block].cold == function.blocks[block].cold
        {
            let next = edge.block;
            let next = std::mem::take(&mut function.blocks[next]);
            function.blocks[block].insts.extend(next.insts);
            function.blocks[block].terminator = next.terminator;
        }
    }
}
