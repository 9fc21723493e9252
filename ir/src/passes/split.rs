//! Gives a function that is called with different kinds of arguments a copy for each, so that a general sort or map
//! is as fast as one written for its items.

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;

use super::inline::{calls_itself, weight};
use super::prune::map_functions;
use crate::analysis::has_loops;
use crate::infer::{Guesses, Outline};
use crate::*;

const MOST_COPIES: usize = 6;
const HEAVIEST: usize = 300;

/// Returns whether any function was copied. `round` keeps the copies' symbols apart from earlier ones.
pub fn split_by_arguments(module: &mut Module, guesses: &Guesses, round: usize) -> bool {
    let is_worthwhile: SecondaryMap<FuncId, bool> = module
        .functions
        .iter()
        .map(|(id, function)| (id, (has_loops(function) || calls_itself(id, function)) && weight(function) <= HEAVIEST))
        .collect();
    let outlines = |function, values: &[Value]| -> Vec<Outline> {
        values.iter().map(|&value| guesses.outline(function, value)).collect()
    };
    let merged: SecondaryMap<FuncId, Vec<Outline>> =
        module.functions.iter().map(|(id, function)| (id, outlines(id, function.params()))).collect();

    // A call whose arguments say more than all calls together is pointed at the copy that will get this number.
    let mut copies: IndexSet<(FuncId, Vec<Outline>)> = IndexSet::new();
    let mut counts: SecondaryMap<FuncId, usize> = SecondaryMap::new();
    let first_copy = module.functions.len();
    for (caller, function) in &mut module.functions {
        for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
            let Op::Call(Callee::Direct(callee)) = &mut inst.op else { continue };
            if *callee == caller || !is_worthwhile[*callee] {
                continue;
            }
            let key = (*callee, outlines(caller, &inst.args));
            let says_more = key.1.iter().zip(&merged[*callee]).any(|(own, all)| own.says_more_than(all));
            if says_more && (counts[*callee] < MOST_COPIES || copies.contains(&key)) {
                let (position, is_new) = copies.insert_full(key);
                counts[*callee] += usize::from(is_new);
                *callee = FuncId::from_u32((first_copy + position) as u32);
            }
        }
    }

    counts.clear();
    for &(original, _) in &copies {
        counts[original] += 1;
        let (id, mut copy) = (module.functions.next_key(), module.functions[original].clone());
        copy.symbol = format!("{}.copy{round}.{}", copy.symbol, counts[original]);
        map_functions(&mut copy, |mentioned| if mentioned == original { id } else { mentioned });
        module.functions.push(copy);
    }
    !copies.is_empty()
}
