//! Which functions LLVM optimises, which takes it thirty times as long as only translating them.
//!
//! A large program spends its time in a small part of its code. With no profile to say which, a fixed budget goes to
//! the functions that are likeliest to be in that part for what they cost: the small ones, and those that repeat.
//! An edit can move only the few functions at the budget's edge.

use patc_ir::{Callee, FuncId, Function, Machine, Module, Op, has_loops};

/// In units of [`cost`]: about ten seconds of one processor.
const BUDGET: usize = 100_000;
/// Beyond this, LLVM's time grows faster than the function.
const COSTLIEST: usize = 40_000;
/// How many instructions a fast path of the runtime brings, on average.
const FAST_PATH_COST: usize = 12;
/// How much likelier a function is to matter if it loops or calls itself.
const REPETITION_ODDS: usize = 8;

/// Marks as cold each function that the budget does not cover.
pub fn keep_to_budget(module: &mut Module) {
    let candidates = module.functions.iter().filter(|(_, function)| !function.cold);
    let mut candidates: Vec<_> = candidates
        .map(|(id, function)| {
            let cost = cost(function);
            (if repeats(id, function) { cost } else { cost * REPETITION_ODDS }, cost, id)
        })
        .collect();
    candidates.sort_unstable();
    let mut spent = 0;
    for (_, cost, id) in candidates {
        if cost <= COSTLIEST {
            spent += cost;
        }
        module.functions[id].cold = cost > COSTLIEST || spent > BUDGET;
    }
}

/// About how many instructions LLVM has to work on.
pub fn cost(function: &Function) -> usize {
    let of = |op: &Op| match op {
        Op::Machine(Machine::Const(_) | Machine::Address(..)) => 0,
        Op::Machine(Machine::Runtime { inline: true, .. }) if !function.cold => FAST_PATH_COST,
        Op::Machine(_) | Op::Call(_) | Op::Language(_) => 1,
    };
    function.blocks.len() + function.insts().map(|inst| of(&inst.op)).sum::<usize>()
}

fn repeats(id: FuncId, function: &Function) -> bool {
    has_loops(function) || function.insts().any(|inst| inst.op == Op::Call(Callee::Direct(id)))
}
