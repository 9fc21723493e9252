//! Follows every reference count along every path, cold ones included.
//!
//! Not checked: that nothing overwrites a field or a vector's item while a value is borrowed from it.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;

use super::types::{has_failure_flag, last_operation};
use super::{At, Check, Rules, ensure};
use crate::analysis::reverse_postorder;
use crate::helpers::Gives;
use crate::*;

/// What keeps a value alive while the function holds no count of it.
#[derive(Clone, Copy, Default)]
enum Support {
    /// Its caller, or being a literal or a scalar.
    #[default]
    Outside,
    Nothing,
    PartOf(Value),
}

/// How many counts the function holds of each value, if any.
type Counts = BTreeMap<Value, u32>;

struct Walker<'m> {
    module: &'m Module,
    function: &'m Function,
    /// What a cast was made from, whose counts it shares.
    roots: SecondaryMap<Value, Option<Value>>,
    supports: SecondaryMap<Value, Support>,
    counts: Counts,
}

pub fn check(module: &Module, function: &Function, rules: Rules) -> Check {
    let (roots, supports) = (SecondaryMap::new(), SecondaryMap::new());
    let mut walker = Walker { module, function, roots, supports, counts: Counts::new() };
    let mut arrivals: SecondaryMap<Block, Option<Counts>> = SecondaryMap::new();
    for block in reverse_postorder(function) {
        let data = &function.blocks[block];
        walker.counts = arrivals[block].clone().unwrap_or_default();
        data.params.iter().filter(|&&param| function.owned.contains(param)).for_each(|&param| walker.own(param));
        for (position, inst) in data.insts.iter().enumerate() {
            At(block, Some(position)).locate(walker.inst(inst))?;
        }
        At(block, None).locate(walker.leave(&data.terminator, rules))?;
        let at_end = walker.counts.clone();
        for (side, edge) in data.terminator.edges().iter().enumerate() {
            walker.counts.clone_from(&at_end);
            // Along the edge for its error, an instruction has no results.
            let last = last_operation(data).map(|position| &data.insts[position]);
            if let Some(failed) = last.filter(|last| side == 0 && has_failure_flag(module, last)) {
                walker.counts.retain(|value, _| !failed.results.contains(value));
            }
            At(block, None).locate(walker.edge(edge, &mut arrivals[edge.block], rules))?;
        }
    }
    Ok(())
}

impl Walker<'_> {
    fn is_counted(&self, value: Value) -> bool {
        self.function.types[value].is_counted()
    }

    fn root(&self, value: Value) -> Value {
        self.roots[value].unwrap_or(value)
    }

    fn own(&mut self, value: Value) {
        if self.is_counted(value) {
            self.supports[value] = Support::Nothing;
            self.counts.insert(value, 1);
        }
    }

    fn give_up(&mut self, value: Value) -> Check {
        if self.is_counted(value) {
            let root = self.root(value);
            match self.counts.remove(&root) {
                None => return Err(format!("it gives up a count of {value} that it does not hold")),
                Some(1) => {}
                Some(count) => _ = self.counts.insert(root, count - 1),
            }
        }
        Ok(())
    }

    fn borrow(&self, value: Value) -> Check {
        let mut holder = self.root(value);
        while !self.counts.contains_key(&holder) {
            match self.supports[holder] {
                Support::Outside => break,
                Support::Nothing => return Err(format!("{value} may have been freed")),
                Support::PartOf(whole) => holder = whole,
            }
        }
        Ok(())
    }

    /// What is only lent must outlive the counts that are handed on with it.
    fn hand_over(&mut self, args: &[Value], consumes: impl Fn(usize) -> bool) -> Check {
        let positions = || (0..args.len()).zip(args);
        positions().filter(|&(position, _)| consumes(position)).try_for_each(|(_, &arg)| self.give_up(arg))?;
        positions().filter(|&(position, _)| !consumes(position)).try_for_each(|(_, &arg)| self.borrow(arg))
    }

    fn inst(&mut self, inst: &Inst) -> Check {
        let (module, helper) = (self.module, inst.op.helper());
        self.hand_over(&inst.args, |position| match inst.op {
            Op::Call(Callee::Direct(callee)) => {
                let callee = &module.functions[callee];
                callee.owned.contains(callee.params()[position])
            }
            Op::Call(_) | Op::Language(Language::Release) => true,
            _ => helper.is_some_and(|helper| helper.owns(position)),
        })?;
        let whole = inst.args.first().filter(|&&arg| self.is_counted(arg)).map(|&arg| self.root(arg));
        if inst.op == Language::Retain.into() {
            *self.counts.entry(self.root(inst.args[0])).or_default() += 1;
        }
        for &result in &inst.results {
            match inst.op {
                Op::Language(Language::Literal(_)) => {}
                Op::Language(Language::Cast) => self.roots[result] = whole.filter(|_| self.is_counted(result)),
                _ if self.is_counted(result) && helper.is_some_and(|helper| helper.gives != Gives::Owned) => {
                    self.supports[result] = whole.map_or(Support::Outside, Support::PartOf);
                }
                _ => self.own(result),
            }
        }
        Ok(())
    }

    fn leave(&mut self, terminator: &Terminator, rules: Rules) -> Check {
        match terminator {
            Terminator::Return(args) | Terminator::TailCall { args, .. } => self.hand_over(args, |_| true)?,
            Terminator::Fail(_) if rules.catches => {}
            _ => return Ok(()),
        }
        self.counts.keys().next().map_or(Ok(()), |value| Err(format!("a count of {value} leaks")))
    }

    /// `earlier` is what other edges brought to the same block.
    fn edge(&mut self, edge: &Edge, earlier: &mut Option<Counts>, rules: Rules) -> Check {
        let (function, target) = (self.function, &self.function.blocks[edge.block]);
        for (&arg, &param) in edge.args.iter().zip(&target.params) {
            if function.owned.contains(param) {
                self.give_up(arg)?;
            } else if self.is_counted(param) {
                let counts = std::mem::take(&mut self.counts);
                self.borrow(arg).map_err(|_| format!("{param} holds no count, and {arg} does not last"))?;
                self.counts = counts;
            }
        }
        let ends_program = matches!(target.terminator, Terminator::Fail(_)) && !rules.catches;
        let earlier = earlier.get_or_insert_with(|| self.counts.clone());
        ensure!(
            ends_program || *earlier == self.counts,
            "{} is reached with the counts {:?} here and {earlier:?} elsewhere",
            edge.block,
            self.counts
        );
        Ok(())
    }
}
