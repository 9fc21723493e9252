//! Inlines small functions into code that can run often, before any fast path has made them large.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::fold::{Surroundings, fold};
use super::heat::Heat;
use crate::analysis::{Cycles, Loops, address_taken, calls, has_loops};
use crate::builder::Builder;
use crate::*;

/// Weights up to which a function is inlined: anywhere, in hot code, and at its only call.
const TRIVIAL: usize = 3;
const SMALL: usize = 36;
const SOLE: usize = 160;
/// A caller stops growing at this weight.
const LARGE: usize = 1200;

pub fn inline(module: &mut Module, target: Target) {
    let surroundings = Surroundings::of(module);
    let heat = Heat::of(module);
    let entries = address_taken(module);
    let mut call_counts: SecondaryMap<FuncId, u32> = SecondaryMap::new();
    // A call through a closure's entry is the one that was not expected.
    let callers = module.functions.iter().filter(|&(id, _)| !entries.contains(id));
    let callees = callers.flat_map(|(_, function)| calls(function)).filter_map(|call| call.callee.direct());
    callees.for_each(|callee| call_counts[callee] += 1);
    let mut weights: SecondaryMap<FuncId, Option<usize>> = SecondaryMap::new();

    // A closure's entry stays thin, so that a direct call of it comes down to one of its body.
    for id in Cycles::through(module, |call| call.callee.direct().is_some())
        .bottom_up
        .into_iter()
        .filter(|&id| !entries.contains(id) && !heat.is_seldom_run(id))
    {
        let mut caller = module.functions[id].take_body();
        let loops = Loops::of(&caller);
        let stays_slow = target.optimises_between_calls() && !heat.is_hot(id);
        let mut room = LARGE.saturating_sub(weight(&caller));
        let changed = inline_calls(&mut caller, |block, callee| {
            let function = (callee != id).then_some(&module.functions[callee])?;
            let weight = *weights[callee].get_or_insert_with(|| {
                if calls_itself(callee, function) || heat.is_seldom_run(callee) { usize::MAX } else { weight(function) }
            });
            let limit = match (heat.is_hot(id) || loops.contain(block)) && !heat.is_doomed(id, block) {
                false => TRIVIAL,
                true if stays_slow && has_loops(function) => TRIVIAL,
                true if call_counts[callee] == 1 && !has_loops(function) => SOLE,
                true if has_loops(function) => SMALL / 2,
                true => SMALL,
            };
            let fits = weight <= limit.min(room).max(TRIVIAL);
            fits.then(|| room = room.saturating_sub(weight)).map(|()| function)
        });
        if changed {
            fold(&mut caller, &surroundings);
            weights[id] = None;
        }
        module.functions[id] = caller;
    }
}

/// Inlines a small recursive function into itself once or twice, which spares most of its calls.
pub fn unroll_recursion(module: &mut Module) {
    let surroundings = Surroundings::of(module);
    for (id, function) in &mut module.functions {
        if is_worth_unrolling(id, function) {
            let original = function.clone();
            for _ in 0..2 {
                if weight(function) <= SMALL {
                    inline_calls(function, |_, callee| (callee == id).then_some(&original));
                    fold(function, &surroundings);
                }
            }
        }
    }
}

pub fn is_worth_unrolling(id: FuncId, function: &Function) -> bool {
    calls_itself(id, function) && weight(function) <= SMALL && !has_loops(function)
}

/// Roughly, how many operations it does.
pub fn weight(function: &Function) -> usize {
    let branches = function.blocks.values().filter(|block| !matches!(block.terminator, Terminator::Jump(_))).count();
    function.blocks.values().map(BlockData::work).sum::<usize>() + branches
}

pub fn calls_itself(id: FuncId, function: &Function) -> bool {
    calls(function).any(|call| call.callee == Callee::Direct(id))
}

/// Inlines each call for which `choose`, given its block and callee, returns a body. Returns whether any was.
pub fn inline_calls<'f>(caller: &mut Function, mut choose: impl FnMut(Block, FuncId) -> Option<&'f Function>) -> bool {
    let mut changed = false;
    caller.edit(|builder| {
        for block in builder.function.blocks.keys() {
            let data = &mut builder.function.blocks[block];
            let makes_call = |inst: &Inst| matches!(inst.op, Op::Call(_));
            if !data.insts.iter().any(makes_call) && !matches!(data.terminator, Terminator::TailCall { .. }) {
                continue;
            }
            let (insts, terminator) = (std::mem::take(&mut data.insts), std::mem::take(&mut data.terminator));
            builder.block = block;
            for inst in insts {
                if let Op::Call(Callee::Direct(callee)) = inst.op
                    && let Some(callee) = choose(block, callee)
                {
                    let after = builder.new_block();
                    builder.function.blocks[after].params = inst.results.to_vec();
                    splice(builder, callee, &inst.args, inst.site, Some(after));
                    builder.block = after;
                    changed = true;
                } else {
                    builder.push(inst);
                }
            }
            if let Terminator::TailCall { callee: Callee::Direct(callee), args, site } = &terminator
                && let Some(callee) = choose(block, *callee)
            {
                splice(builder, callee, args, *site, None);
                changed = true;
            } else {
                builder.end(terminator);
            }
        }
    });
    changed
}

/// Ends the current block with a jump to a copy of `callee`, which goes on to `after` or else returns for the caller.
fn splice(builder: &mut Builder, callee: &Function, args: &[Value], call_site: Option<Site>, after: Option<Block>) {
    let (first_value, first_block) = (builder.function.types.len(), builder.function.blocks.len());
    let value = |old: Value| Value::new(first_value + old.index());
    builder.jump(Block::new(first_block), args);
    callee.types.values().for_each(|&ty| _ = builder.function.types.push(ty));
    for mut data in callee.blocks.values().cloned() {
        data.params.iter_mut().for_each(|param| *param = value(*param));
        for inst in &mut data.insts {
            inst.args.iter_mut().chain(&mut inst.results).for_each(|old| *old = value(*old));
            inst.site = inst.site.or(call_site);
        }
        data.terminator.map_uses(value);
        data.terminator
            .edges_mut()
            .iter_mut()
            .for_each(|edge| edge.block = Block::new(first_block + edge.block.index()));
        if let Terminator::TailCall { site, .. } = &mut data.terminator {
            *site = site.or(call_site);
        }
        builder.block = builder.function.blocks.push(data);
        match (after, builder.function.blocks[builder.block].terminator.clone()) {
            (Some(after), Terminator::Return(results)) => builder.jump(after, &results),
            (Some(after), Terminator::TailCall { callee, args, site }) => {
                builder.site = site;
                let results = builder.inst(callee, &args, &[Type::ANY]);
                builder.jump(after, &results);
            }
            _ => {}
        }
    }
}
