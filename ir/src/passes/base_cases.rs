//! Tests a recursive function's base cases before it calls itself. In a tree, half of all calls meet one.

use patc_frontend::builtins::Effect;

use super::fold::{Surroundings, fold};
use super::inline::{inline_calls, is_worth_unrolling, weight};
use super::tidy::tidy;
use crate::analysis::Definitions;
use crate::known::Known;
use crate::*;

/// The most operations in the base cases that are copied, with their tests, and in all the copies together.
const MOST_COPIED: usize = 14;
const MOST_GROWTH: usize = 120;

pub fn inline_base_cases(module: &mut Module) {
    let surroundings = Surroundings::of(module);
    for (id, function) in &mut module.functions {
        let calls = function.insts().filter(|inst| inst.op == Callee::Direct(id).into()).count();
        if calls < 2 || is_worth_unrolling(id, function) {
            continue;
        }
        if let Some(front) = front(id, function).filter(|front| calls * weight(front) <= MOST_GROWTH) {
            inline_calls(function, |_, callee| (callee == id).then_some(&front));
            fold(function, &surroundings);
        }
    }
}

/// A function that does the same, by handling the base cases itself and calling this one for the rest.
fn front(id: FuncId, function: &Function) -> Option<Function> {
    let definitions = Definitions::of(function);
    let is_base_case = |block: Block| {
        let data = &function.blocks[block];
        matches!(data.terminator, Terminator::Return(_))
            && data.insts.iter().all(|inst| inst.op.effect() < Effect::Calls)
    };
    let (mut block, mut copied, mut last_test) = (Function::ENTRY, 0, None);
    while function.blocks[block].insts.iter().all(|inst| is_cheap_to_repeat(inst, &definitions)) {
        copied += function.blocks[block].work();
        let edges = function.blocks[block].terminator.edges();
        let base_case = edges.iter().position(|edge| is_base_case(edge.block)).filter(|_| edges.len() == 2);
        let onward = base_case.map_or(0, |position| 1 - position);
        copied += base_case.map_or(0, |position| 1 + function.blocks[edges[position].block].work());
        if (base_case.is_none() && edges.len() != 1) || copied > MOST_COPIED {
            break;
        }
        last_test = base_case.map(|_| (block, onward)).or(last_test);
        if edges[onward].block <= block {
            break;
        }
        block = edges[onward].block;
    }

    let (test, onward) = last_test?;
    let mut front = function.clone();
    let terminator = Terminator::TailCall { callee: Callee::Direct(id), args: function.params().into(), site: None };
    let rest = front.blocks.push(BlockData { terminator, ..BlockData::default() });
    front.blocks[test].terminator.edges_mut()[onward] = rest.into();
    tidy(&mut front);
    Some(front)
}

/// Where no base case holds, the call does the tests again.
fn is_cheap_to_repeat(inst: &Inst, definitions: &Definitions) -> bool {
    match inst.op.known() {
        Some(Known::Item | Known::Length | Known::Get | Known::Truthy | Known::Not | Known::Expect) => true,
        Some(Known::Less | Known::LessEqual | Known::Greater | Known::GreaterEqual) => true,
        Some(Known::Equal) => inst.args.iter().any(|&value| definitions.literal(value).is_some()),
        _ => matches!(inst.op, Op::Language(Language::Literal(_) | Language::Is(_))),
    }
}
