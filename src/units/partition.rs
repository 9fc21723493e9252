//! Dividing a module into units, so that an edit leaves most of them as they were.
//!
//! Functions are the leaves of a binary trie over the hashes of their names, and a unit is a subtree that is small
//! enough. So a function that grows, comes or goes can only split or merge its own unit.

use patc_ir::{FuncId, Module, Unit};

use super::effort::cost;

/// Up to this cost a program stays whole, and LLVM can inline across all of it.
const WHOLE_SIZE: usize = 30_000;
/// Code that is not optimised counts this many times towards that, as it compiles far faster in a unit of its own.
const UNOPTIMISED_WEIGHT: usize = 5;
/// The most that a unit of several functions costs: about a fifth of a second of optimising.
const UNIT_SIZE: usize = 2_000;
/// Code that is not optimised compiles so quickly that starting on a unit would count.
const UNOPTIMISED_UNIT_SIZE: usize = 15_000;

struct Leaf {
    path: u128,
    size: usize,
    function: FuncId,
}

/// The lines are in the globals, which get a unit of their own.
pub fn partition(module: &Module, optimising: bool) -> Vec<Unit> {
    let leaf =
        |(function, data): (FuncId, &patc_ir::Function)| Leaf { path: path(&data.symbol), size: cost(data), function };
    let mut leaves: Vec<Leaf> = module.functions.iter().map(leaf).collect();
    leaves.sort_by_key(|leaf| leaf.path);
    let (hot, cold): (Vec<_>, Vec<_>) =
        leaves.into_iter().partition(|leaf| optimising && !module.functions[leaf.function].cold);
    if size(&hot) + UNOPTIMISED_WEIGHT * size(&cold) <= WHOLE_SIZE {
        return vec![Unit::whole(module)];
    }
    let mut units = Vec::new();
    split(&hot, u128::BITS, UNIT_SIZE, &mut units);
    split(&cold, u128::BITS, UNOPTIMISED_UNIT_SIZE, &mut units);
    units.push(Unit { functions: Vec::new(), has_globals: true });
    units
}

fn size(leaves: &[Leaf]) -> usize {
    leaves.iter().map(|leaf| leaf.size).sum()
}

/// A function's closures and clones share the first half of its path, so they are parted last.
fn path(symbol: &str) -> u128 {
    let hash = |text: &str| u64::from_le_bytes(*blake3::hash(text.as_bytes()).as_bytes().first_chunk().unwrap());
    let family = symbol.trim_start_matches("std.").split('.').next().unwrap_or(symbol);
    u128::from(hash(family)) << 64 | u128::from(hash(symbol))
}

/// `leaves` are sorted, and their paths differ only in the lowest `bits` bits.
fn split(leaves: &[Leaf], bits: u32, limit: usize, units: &mut Vec<Unit>) {
    if leaves.len() > 1 && bits > 0 && size(leaves) > limit {
        let (zeros, ones) = leaves.split_at(leaves.partition_point(|leaf| leaf.path >> (bits - 1) & 1 == 0));
        split(zeros, bits - 1, limit, units);
        split(ones, bits - 1, limit, units);
    } else if !leaves.is_empty() {
        units.push(Unit { functions: leaves.iter().map(|leaf| leaf.function).collect(), has_globals: false });
    }
}
