//! Writes the retains and releases, walking each block from its end.

use std::collections::BTreeSet;

use super::holders::{Hold, Holders};
use super::params::{Need, Params};
use crate::analysis::Liveness;
use crate::helpers::Gives;
use crate::passes::errors::Failures;
use crate::*;

struct Inserter<'a> {
    function: &'a mut Function,
    holders: &'a Holders,
    params: &'a Params,
    liveness: Liveness,
    releases_on_error: bool,
    /// The owners that hold a count at the point that the walk has reached.
    live: BTreeSet<Value>,
}

pub fn insert(
    function: &mut Function,
    holders: &Holders,
    params: &Params,
    failures: &Failures,
    releases_on_error: bool,
) {
    let liveness = Liveness::of(function, |value| holders.owner(value));
    let mut inserter = Inserter { function, holders, params, liveness, releases_on_error, live: BTreeSet::new() };
    for block in inserter.function.blocks.keys() {
        let insts = std::mem::take(&mut inserter.function.blocks[block].insts);
        let unchecked = insts.last().filter(|inst| failures.can_fail(&inst.op)).map_or(&[][..], |inst| &inst.results);
        let mut reversed = inserter.terminator(block, unchecked);
        reversed.reverse();
        insts.into_iter().rev().for_each(|inst| inserter.inst(inst, &mut reversed));
        let data = &mut inserter.function.blocks[block];
        let unused =
            data.params.iter().filter(|&param| holders.hold(*param) == Hold::Owned && !inserter.live.contains(param));
        reversed.extend(unused.map(|&param| count(Language::Release, param)));
        reversed.reverse();
        data.insts = reversed;
    }
}

fn count(op: Language, value: Value) -> Inst {
    Inst { op: op.into(), args: [value].into(), results: Values::new(), site: None }
}

impl Inserter<'_> {
    /// Returns what must come just before it. `unchecked` are results that do not exist on the edge for their error.
    fn terminator(&mut self, block: Block, unchecked: &[Value]) -> Vec<Inst> {
        let mut terminator = std::mem::take(&mut self.function.blocks[block].terminator);
        let passed_on = terminator.edges().iter().flat_map(|edge| self.liveness.live_in(edge.block)).copied();
        self.live = terminator
            .uses()
            .chain(unchecked.iter().copied())
            .filter_map(|value| self.holders.owner(value))
            .chain(passed_on)
            .collect();
        let before = match &mut terminator {
            Terminator::Return(args) | Terminator::TailCall { args, .. } => self.hand_over(args, self.live.clone()),
            Terminator::Jump(edge) => self.edge(edge, &[]),
            Terminator::Branch { edges, .. } => {
                for edge in edges {
                    let insts = self.edge(edge, unchecked);
                    if !insts.is_empty() {
                        let cold = self.function.blocks[edge.block].cold;
                        let terminator = Terminator::Jump(edge.clone());
                        *edge =
                            self.function.blocks.push(BlockData { params: Vec::new(), cold, insts, terminator }).into();
                    }
                }
                Vec::new()
            }
            Terminator::Fail(_) | Terminator::Unreachable => Vec::new(),
        };
        self.function.blocks[block].terminator = terminator;
        before
    }

    fn edge(&self, edge: &Edge, unchecked: &[Value]) -> Vec<Inst> {
        let target = &self.function.blocks[edge.block];
        let mut dying: BTreeSet<Value> =
            self.live.iter().copied().filter(|&owner| !self.liveness.is_live_in(owner, edge.block)).collect();
        if let Terminator::Fail(_) = target.terminator {
            dying.retain(|&owner| self.releases_on_error && !unchecked.contains(&owner));
        }
        let owned = edge.args.iter().zip(&target.params).filter(|&(_, &param)| self.holders.hold(param) == Hold::Owned);
        self.hand_over(&owned.map(|(&arg, _)| arg).collect::<Values>(), dying)
    }

    /// Gives each of `args` a count to take with it, from among the `dying` where it can, and releases the rest.
    fn hand_over(&self, args: &[Value], mut dying: BTreeSet<Value>) -> Vec<Inst> {
        let mut insts = self.retains(args, &mut dying);
        insts.extend(dying.into_iter().map(|owner| count(Language::Release, owner)));
        insts
    }

    fn retains(&self, args: &[Value], movable: &mut BTreeSet<Value>) -> Vec<Inst> {
        let counted = args.iter().filter(|&&arg| self.function.types[arg].is_counted());
        counted
            .filter(|&&arg| !movable.remove(&self.holders.root(arg)))
            .map(|&arg| count(Language::Retain, arg))
            .collect()
    }

    fn inst(&mut self, inst: Inst, reversed: &mut Vec<Inst>) {
        let mut after = Vec::new();
        let defines_owner = |&result: &Value| self.holders.owner(result) == Some(result);
        for result in inst.results.iter().copied().filter(defines_owner) {
            let comes_counted = inst.op.helper().is_none_or(|helper| helper.gives == Gives::Owned);
            match (self.live.remove(&result), comes_counted) {
                (true, false) => after.push(count(Language::Retain, result)),
                (false, true) => after.push(count(Language::Release, result)),
                (true, true) | (false, false) => {}
            }
        }

        let (mut consumed, mut dying, mut lent) = (Values::new(), BTreeSet::new(), BTreeSet::new());
        for (position, &arg) in inst.args.iter().enumerate() {
            let owner = self.holders.owner(arg).filter(|owner| !self.live.contains(owner));
            dying.extend(owner);
            if self.params.need(&inst.op, position) == Need::Borrowed {
                lent.extend(owner);
            } else {
                consumed.push(arg);
            }
        }
        self.live.extend(&dying);
        let mut movable = &dying - &lent;
        let before = self.retains(&consumed, &mut movable);
        after.extend(movable.into_iter().chain(lent).map(|owner| count(Language::Release, owner)));
        reversed.extend(after.into_iter().rev().chain([inst]).chain(before));
    }
}
