//! Keeps only the tail calls that stack depth depends on.
//!
//! A function's tail call of itself becomes a loop. One that no chain of tail calls can lead back to becomes a plain
//! call, which may borrow its arguments and return an unboxed result.

use super::tidy::tidy;
use crate::analysis::{Cycles, address_taken};
use crate::*;

pub fn simplify_tail_calls(module: &mut Module) {
    for (id, function) in &mut module.functions {
        loop_on_self(id, function);
    }
    let cycles = Cycles::through(module, |call| call.is_tail);
    for (id, function) in &mut module.functions {
        for block in function.blocks.values_mut() {
            if let Terminator::TailCall { callee, args, site } = &mut block.terminator
                && !cycles.close(id, *callee)
            {
                let results: Values = [function.types.push(Type::ANY)].into_iter().collect();
                block.insts.push(Inst {
                    op: Op::Call(*callee),
                    args: std::mem::take(args),
                    results: results.clone(),
                    site: *site,
                });
                block.terminator = Terminator::Return(results);
            }
        }
    }
}

fn loop_on_self(id: FuncId, function: &mut Function) {
    let calls_self = |block: &BlockData| matches!(block.terminator, Terminator::TailCall { callee, .. } if callee == Callee::Direct(id));
    if !function.blocks.values().any(calls_self) {
        return;
    }
    let body = std::mem::take(&mut function.blocks[Function::ENTRY]);
    let params: Values = body.params.iter().map(|&param| function.types.push(function.types[param])).collect();
    let header = function.blocks.push(body);
    for block in function.blocks.values_mut().filter(|block| calls_self(block)) {
        block.terminator = Terminator::Jump(Edge { block: header, args: block.terminator.operands().into() });
    }
    function.blocks[Function::ENTRY].params = params.to_vec();
    function.blocks[Function::ENTRY].terminator = Terminator::Jump(Edge { block: header, args: params });
    tidy(function);
}

/// Gives the convention and the result of closures to all that make or receive a tail call.
pub fn assign_conventions(module: &mut Module) {
    let mut involved = address_taken(module);
    for (id, function) in &module.functions {
        for block in function.blocks.values() {
            if let Terminator::TailCall { callee, .. } = block.terminator {
                involved.insert(id);
                if let Callee::Direct(callee) = callee {
                    involved.insert(callee);
                }
            }
        }
    }
    for (id, function) in module.functions.iter_mut().filter(|(_, function)| function.convention != Convention::C) {
        if involved.contains(id) {
            (function.convention, function.results) = (Convention::Tail, vec![Type::ANY]);
        } else {
            function.convention = Convention::Fast;
        }
    }
}
