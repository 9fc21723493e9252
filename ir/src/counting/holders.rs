//! Which values hold a count of their own, and which rely on another's.
//!
//! An item of a list needs no count while the list lives, as lists never change while they are shared. The list is
//! kept alive a little longer for it, but never past a point where that could cost a copy.

use cranelift_entity::{EntitySet, SecondaryMap};
use patc_frontend::builtins::Effect;
use rustc_hash::FxHashSet;

use super::params::{Need, Params};
use crate::analysis::{Liveness, reverse_postorder};
use crate::helpers::Gives;
use crate::passes::tidy::incoming;
use crate::*;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Hold {
    /// It has no count, or something outside the function keeps it alive throughout.
    #[default]
    Forever,
    Owned,
    /// Valid while this value lives, if there is one.
    Borrowed(Option<Value>),
}

pub struct Holders {
    /// What a cast was made from, which stands for it here.
    roots: SecondaryMap<Value, Option<Value>>,
    holds: SecondaryMap<Value, Hold>,
}

/// A result that could go without a count.
#[derive(Clone, Copy)]
struct Loan {
    gives: Gives,
    parent: Option<Value>,
    /// The outermost list that it is a part of.
    top: Option<Value>,
    /// Whether each is still needed after every risky point in the loan's life.
    parent_outlives: bool,
    top_outlives: bool,
    sees_write: bool,
}

impl Holders {
    pub fn of(id: FuncId, function: &Function, params: &Params, borrows: bool) -> Holders {
        let mut holders = Holders { roots: SecondaryMap::new(), holds: SecondaryMap::new() };
        let mut loans: SecondaryMap<Value, Option<Loan>> = SecondaryMap::new();
        let mut borrowers = Vec::new();
        let is_counted = |value: &Value| function.types[*value].is_counted();
        for (position, &param) in function.params().iter().enumerate() {
            if is_counted(&param) && params.owns(id, position) {
                holders.holds[param] = Hold::Owned;
            }
        }
        let insts = reverse_postorder(function).into_iter().flat_map(|block| &function.blocks[block].insts);
        for (inst, result) in
            insts.flat_map(|inst| inst.results.iter().copied().filter(is_counted).map(move |result| (inst, result)))
        {
            let parent = inst.args.first().copied().filter(is_counted).map(|parent| holders.root(parent));
            match (&inst.op, inst.op.helper().map(|helper| helper.gives)) {
                (Op::Language(Language::Cast), _) => holders.roots[result] = parent,
                (Op::Language(Language::Literal(_)), _) => {}
                (_, Some(gives @ (Gives::Part | Gives::Content))) if borrows => {
                    let top = parent
                        .and_then(|parent| loans[parent])
                        .filter(|loan| loan.gives == Gives::Part)
                        .map_or(parent, |loan| loan.top);
                    loans[result] =
                        Some(Loan { gives, parent, top, parent_outlives: true, top_outlives: true, sees_write: false });
                    borrowers.push(result);
                    if gives == Gives::Content {
                        holders.holds[result] = Hold::Owned;
                    }
                }
                _ => holders.holds[result] = Hold::Owned,
            }
        }
        holders.spread_ownership(function, &loans, &borrowers);
        if !borrowers.is_empty() {
            holders.find_risks(function, params, &mut loans);
        }
        for value in borrowers {
            if holders.holds[value] == Hold::Owned {
                holders.holds[value] = holders.settle(loans[value].expect("it was listed"), &loans);
            }
        }
        holders
    }

    /// A parameter that may get anything but a lasting value is owned, and so for now is a part of what is owned.
    fn spread_ownership(
        &mut self,
        function: &Function,
        loans: &SecondaryMap<Value, Option<Loan>>,
        borrowers: &[Value],
    ) {
        let mut dependants: SecondaryMap<Value, Values> = SecondaryMap::new();
        for (param, sources) in incoming(function)
            .iter()
            .filter(|&(param, sources)| !sources.is_empty() && function.types[param].is_counted())
        {
            sources.iter().for_each(|&source| dependants[self.root(source)].push(param));
        }
        for &value in borrowers {
            loans[value].and_then(|loan| loan.parent).into_iter().for_each(|parent| dependants[parent].push(value));
        }
        let mut pending: Vec<Value> =
            self.holds.iter().filter(|&(_, &hold)| hold == Hold::Owned).map(|(value, _)| value).collect();
        while let Some(value) = pending.pop() {
            let unmarked = dependants[value]
                .iter()
                .filter(|&&other| std::mem::replace(&mut self.holds[other], Hold::Owned) != Hold::Owned);
            pending.extend(unmarked);
        }
    }

    /// A risky point is one where a count may be looked at, or state may change.
    fn find_risks(&self, function: &Function, params: &Params, loans: &mut SecondaryMap<Value, Option<Loan>>) {
        let mut watched = EntitySet::new();
        for (value, loan) in loans.iter().filter_map(|(value, loan)| Some((value, (*loan)?))) {
            if self.holds[value] == Hold::Owned {
                watched.extend([Some(value), loan.parent, loan.top].into_iter().flatten());
            }
        }
        let tracked = |value| Some(self.root(value)).filter(|&root| watched.contains(root));
        let liveness = Liveness::of(function, tracked);
        for block in function.blocks.values() {
            let passed_on = block.terminator.edges().iter().flat_map(|edge| liveness.live_in(edge.block)).copied();
            let mut live: FxHashSet<Value> = block.terminator.uses().filter_map(tracked).chain(passed_on).collect();
            for inst in block.insts.iter().rev() {
                inst.results.iter().for_each(|result| _ = live.remove(result));
                let needs =
                    || inst.args.iter().enumerate().map(|(position, &arg)| (arg, params.need(&inst.op, position)));
                let writes = inst.op.effect() >= Effect::Writes;
                if writes || needs().any(|(arg, need)| need != Need::Borrowed && function.types[arg].is_counted()) {
                    let used = needs().filter_map(|(arg, need)| Some((tracked(arg)?, need == Need::Borrowed)));
                    for (value, is_exposed) in live.iter().map(|&value| (value, true)).chain(used) {
                        let Some(loan) = &mut loans[value] else { continue };
                        let outlives = |other: Option<Value>| {
                            other.is_none_or(|other| live.contains(&other) || self.holds[other] == Hold::Forever)
                        };
                        loan.parent_outlives &= outlives(loan.parent);
                        loan.top_outlives &= outlives(loan.top);
                        loan.sees_write |= writes && is_exposed;
                    }
                }
                live.extend(inst.args.iter().copied().filter_map(tracked));
            }
        }
    }

    /// Its parent has been settled.
    fn settle(&self, loan: Loan, loans: &SecondaryMap<Value, Option<Loan>>) -> Hold {
        let owner = loan.parent.and_then(|parent| self.owner(parent));
        let is_part_of_top =
            loan.parent.and_then(|parent| loans[parent]).is_some_and(|parent| parent.gives == Gives::Part);
        let is_covered = loan.parent_outlives || (is_part_of_top && owner == loan.top && loan.top_outlives);
        if is_covered && !(loan.gives == Gives::Content && loan.sees_write) {
            Hold::Borrowed(owner)
        } else {
            Hold::Owned
        }
    }

    pub fn root(&self, value: Value) -> Value {
        self.roots[value].unwrap_or(value)
    }

    pub fn hold(&self, value: Value) -> Hold {
        self.holds[self.root(value)]
    }

    /// The value whose count keeps this one alive, if the function has to see to that.
    pub fn owner(&self, value: Value) -> Option<Value> {
        match self.hold(value) {
            Hold::Forever => None,
            Hold::Owned => Some(self.root(value)),
            Hold::Borrowed(owner) => owner,
        }
    }
}
