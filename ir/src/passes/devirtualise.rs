//! Turns a call of a closure that is likely one of a few into tests of its code and direct calls, which can be inlined.

use super::fold::{Surroundings, fold};
use super::heat::Heat;
use crate::analysis::has_loops;
use crate::builder::Builder;
use crate::infer::Guesses;
use crate::*;

const MOST_TARGETS: usize = 5;

/// Returns whether any call changed.
pub fn devirtualise(module: &mut Module, guesses: &Guesses) -> bool {
    let surroundings = Surroundings::of(module);
    let heat = Heat::of(module);
    let changed = std::cell::Cell::new(false);
    for (id, function) in module.functions.iter_mut().filter(|(id, function)| heat.is_hot(*id) || has_loops(function)) {
        let targets = |operands: &[Value]| {
            let likely = guesses.closures(id, operands[0]);
            let fitting: Vec<FuncId> =
                likely.filter(|closure| surroundings.fits(closure, operands)).map(|closure| closure.code).collect();
            let is_few = (1..=MOST_TARGETS).contains(&fitting.len());
            changed.set(changed.get() | is_few);
            is_few.then_some(fitting)
        };
        function.rewrite(
            |builder, inst| {
                let Some(targets) = (inst.op == Callee::Closure.into()).then(|| targets(&inst.args)).flatten() else {
                    return builder.push(inst);
                };
                let after = builder.new_block();
                builder.function.blocks[after].params = inst.results.to_vec();
                dispatch(builder, inst.args[0], &targets, |builder, callee| {
                    let results = builder.inst(callee, &inst.args, &[Type::ANY]);
                    builder.jump(after, &results);
                });
                builder.block = after;
            },
            |builder, terminator| match &terminator {
                Terminator::TailCall { callee: Callee::Closure, args, site } => {
                    dispatch(builder, args[0], &targets(args).unwrap_or_default(), |builder, callee| {
                        builder.end(Terminator::TailCall { callee, args: args.clone(), site: *site });
                    });
                }
                _ => builder.end(terminator),
            },
        );
        fold(function, &surroundings);
    }
    changed.get()
}

fn dispatch(builder: &mut Builder, closure: Value, targets: &[FuncId], mut call: impl FnMut(&mut Builder, Callee)) {
    for (position, &code) in targets.iter().enumerate() {
        let has_code = builder.value(Language::HasCode(code), &[closure], Type::Bool);
        let [yes, no] = builder.branch(has_code, (position + 1 == targets.len()).then_some(true));
        builder.block = yes;
        call(builder, Callee::Direct(code));
        builder.block = no;
    }
    call(builder, Callee::Closure);
}
