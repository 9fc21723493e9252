//! Gives every instruction that can fail an edge for its error, and recursive functions a check of the stack.
//!
//! Such an instruction gets a further, last result that says whether it failed, and its block ends with a branch on
//! that. Where nothing can catch an error that has its place, the program just reports it, so most functions of most
//! programs cannot fail at all.

use cranelift_entity::EntitySet;

use crate::analysis::{Cycles, address_taken, calls};
use crate::builder::Builder;
use crate::helpers::*;
use crate::*;

pub struct Failures {
    /// Whether an error that has its place still goes back through the calls.
    pub unwinds: bool,
    /// The functions that can return with an error pending.
    pub functions: EntitySet<FuncId>,
    through_address: bool,
}

impl Failures {
    pub fn can_fail(&self, op: &Op) -> bool {
        match *op {
            Op::Call(Callee::Direct(callee)) => self.functions.contains(callee),
            Op::Call(Callee::Indirect(_) | Callee::Closure) => self.through_address,
            _ => op.helper().is_some_and(|helper| helper.fails),
        }
    }

    fn escapes(&self, function: &Function) -> bool {
        let escapes = |site: Option<Site>| self.unwinds || site.is_none();
        function.insts().any(|inst| escapes(inst.site) && self.can_fail(&inst.op))
            || function.blocks.values().any(|block| match block.terminator {
                Terminator::Fail(site) => escapes(site),
                Terminator::TailCall { callee, .. } => self.can_fail(&callee.into()),
                _ => false,
            })
    }
}

pub fn add_error_edges(module: &mut Module, unwinds: bool, target: Target) -> Failures {
    let cycles = Cycles::through(module, |_| true);
    // A closure's entry only passes its arguments on to its body, which has the check and a place to report.
    let entries = address_taken(module);
    let mut checks_stack = EntitySet::new();
    for (id, function) in &mut module.functions {
        if calls(function).any(|call| !call.is_tail && cycles.close(id, call.callee)) && !entries.contains(id) {
            check_stack(function);
            checks_stack.insert(id);
        }
    }

    let mut failures = Failures { unwinds, functions: EntitySet::new(), through_address: false };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in &cycles.bottom_up {
            let function = &module.functions[id];
            if !failures.functions.contains(id) && function.convention != Convention::C && failures.escapes(function) {
                failures.functions.insert(id);
                failures.through_address |= entries.contains(id);
                changed = true;
            }
        }
    }

    module.change_functions(|id, function| {
        let counts_calls = target == Target::Wasm32 && checks_stack.contains(id);
        let leave = |builder: &mut Builder, terminator: Terminator| {
            if counts_calls && terminator.edges().is_empty() {
                builder.helper(&STACK_LEAVE, &[]);
            }
            builder.end(terminator);
        };
        function.rewrite(
            |builder, mut inst| {
                if !failures.can_fail(&inst.op) {
                    return builder.push(inst);
                }
                let (failed, site) = (builder.function.types.push(Type::Bool), inst.site);
                inst.results.push(failed);
                builder.push(inst);
                let [error, success] = builder.branch(failed, Some(false));
                builder.function.blocks[error].cold = true;
                builder.block = error;
                leave(builder, Terminator::Fail(site));
                builder.block = success;
            },
            leave,
        );
    });
    failures
}

fn check_stack(function: &mut Function) {
    function.edit(|builder| {
        let entry = &mut builder.function.blocks[Function::ENTRY];
        // A debugger stops at the check, and should find the parameters named by then.
        let names =
            entry.insts.iter().take_while(|inst| matches!(inst.op, Op::Language(Language::Variable(_)))).count();
        let (insts, terminator) = (entry.insts.split_off(names), std::mem::take(&mut entry.terminator));
        let is_exhausted = builder.helper(&STACK_ENTER, &[])[0];
        let [exhausted, body] = builder.branch(is_exhausted, Some(false));
        builder.function.blocks[body].insts = insts;
        builder.function.blocks[body].terminator = terminator;

        builder.function.blocks[exhausted].cold = true;
        builder.block = exhausted;
        let name = builder.literal(Literal::String(builder.function.name.as_str().into()));
        let name = builder.helper(&STRING_DATA, &[name]);
        builder.helper(&STACK_EXHAUSTED, &name);
        builder.end(Terminator::Fail(builder.function.site));
    });
}
