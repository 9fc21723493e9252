//! Drops the functions that nothing can reach.

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};

use crate::lower::TOP_LEVEL;
use crate::*;

pub fn prune(module: &mut Module) {
    let is_root = |function: &Function| function.convention == Convention::C || function.symbol == TOP_LEVEL;
    let mut pending: Vec<FuncId> = module.functions.keys().filter(|&id| is_root(&module.functions[id])).collect();
    let mut reached = EntitySet::new();
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            map_functions(&mut module.functions[id], |mentioned| {
                pending.push(mentioned);
                mentioned
            });
        }
    }

    let mut kept = PrimaryMap::new();
    let mut numbers = SecondaryMap::new();
    for (id, function) in std::mem::take(&mut module.functions) {
        if reached.contains(id) {
            numbers[id] = Some(kept.push(function));
        }
    }
    for function in kept.values_mut() {
        map_functions(function, |old| numbers[old].expect("it was reached"));
    }
    module.functions = kept;
}

/// Replaces every function that this one mentions.
pub fn map_functions(function: &mut Function, mut map: impl FnMut(FuncId) -> FuncId) {
    for block in function.blocks.values_mut() {
        block.insts.iter_mut().for_each(|inst| inst.op.map_functions(&mut map));
        if let Terminator::TailCall { callee: Callee::Direct(callee), .. } = &mut block.terminator {
            *callee = map(*callee);
        }
    }
}
