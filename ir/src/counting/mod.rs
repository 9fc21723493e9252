//! Reference counts, from liveness. A value moves at its last use, so what is unshared stays unshared.

mod holders;
mod insert;
mod params;

use crate::passes::errors::Failures;
use crate::*;

/// Without `borrows`, every parameter and every item read holds a count of its own.
/// Without `releases_on_error`, an error leaves what it passes, as the program is about to end.
pub fn insert_counts(module: &mut Module, failures: &Failures, borrows: bool, releases_on_error: bool) {
    let params = params::Params::infer(module, borrows);
    module.change_functions(|id, function| {
        let holders = holders::Holders::of(id, function, &params, borrows);
        insert::insert(function, &holders, &params, failures, releases_on_error);
        let passed = function.params().iter().enumerate().filter(|&(position, _)| params.owns(id, position));
        let others = function.blocks.values().skip(1).flat_map(|block| &block.params);
        let others = others.filter(|&&param| holders.hold(param) == holders::Hold::Owned);
        let owned: Vec<Value> = passed.map(|(_, param)| param).chain(others).copied().collect();
        function.owned.extend(owned);
    });
}
