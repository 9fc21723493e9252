//! Which parameters are owned. Each starts borrowed, and turns owned when its function has a use for the count.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::analysis::{Cycles, Definitions};
use crate::helpers::Gives;
use crate::passes::tidy::incoming;
use crate::*;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    #[default]
    Borrowed,
    /// The count is handed on.
    Stored,
    /// The value is changed in place if it is unshared, so whatever holds it should be let go of too.
    Updated,
}

pub struct Params(SecondaryMap<FuncId, Vec<Need>>);

impl Params {
    pub fn infer(module: &Module, borrows: bool) -> Params {
        // A tail call leaves no caller to release anything.
        let start = |function: &Function| {
            if borrows && function.convention == Convention::Fast { Need::Borrowed } else { Need::Stored }
        };
        let mut params = Params(
            module
                .functions
                .iter()
                .map(|(id, function)| (id, vec![start(function); function.params().len()]))
                .collect(),
        );
        let mut callers: SecondaryMap<FuncId, Vec<FuncId>> = SecondaryMap::new();
        for (id, function) in &module.functions {
            analysis::calls(function)
                .filter_map(|call| call.callee.direct())
                .for_each(|callee| callers[callee].push(id));
        }
        let mut pending = if borrows { Cycles::through(module, |_| true).bottom_up } else { Vec::new() };
        pending.reverse();
        let mut is_pending = EntitySet::new();
        is_pending.extend(pending.iter().copied());
        while let Some(id) = pending.pop() {
            is_pending.remove(id);
            let function = &module.functions[id];
            let needs = params.needs(function);
            let raised: Vec<Need> =
                function.params().iter().zip(&params.0[id]).map(|(&param, &old)| old.max(needs[param])).collect();
            if std::mem::replace(&mut params.0[id], raised) != params.0[id] {
                pending.extend(callers[id].iter().filter(|&&caller| is_pending.insert(caller)));
            }
        }
        params
    }

    pub fn owns(&self, function: FuncId, position: usize) -> bool {
        self.0[function][position] != Need::Borrowed
    }

    /// What an operation needs of one of its operands.
    pub fn need(&self, op: &Op, position: usize) -> Need {
        match (op, op.helper()) {
            (Op::Call(Callee::Direct(callee)), _) => self.0[*callee][position],
            (Op::Call(_), _) => Need::Stored,
            (_, Some(helper)) if helper.updates && position == 0 => Need::Updated,
            (_, Some(helper)) if helper.owns(position) => Need::Stored,
            _ => Need::Borrowed,
        }
    }

    fn needs(&self, function: &Function) -> SecondaryMap<Value, Need> {
        let mut pending = Vec::new();
        for block in function.blocks.values() {
            let tail_call = match &block.terminator {
                Terminator::TailCall { callee, args, .. } => Some((Op::Call(*callee), args)),
                _ => None,
            };
            let uses = block
                .insts
                .iter()
                .map(|inst| (&inst.op, &inst.args))
                .chain(tail_call.as_ref().map(|(op, args)| (op, *args)));
            for (op, args) in uses {
                // Cold code can retain what it needs, unless that would cost it a copy.
                let needs = args.iter().enumerate().map(|(position, &arg)| (arg, self.need(op, position)));
                pending.extend(needs.filter(|&(_, need)| need == Need::Updated || !block.cold));
            }
        }

        let (definitions, incoming) = (Definitions::of(function), incoming(function));
        let mut needs = SecondaryMap::new();
        while let Some((value, need)) = pending.pop() {
            if need <= needs[value] || !function.types[value].is_counted() {
                continue;
            }
            needs[value] = need;
            pending.extend(incoming[value].iter().map(|&source| (source, need)));
            if let Some(inst) = definitions.inst(value) {
                let is_part = inst.op.helper().is_some_and(|helper| helper.gives == Gives::Part);
                let passes_on = matches!(inst.op.known(), Some(known::Known::Expect | known::Known::Item));
                if inst.op == Language::Cast.into() || (need == Need::Updated && (is_part || passes_on)) {
                    pending.push((inst.args[0], need));
                }
            }
        }
        needs
    }
}
