//! Walks the blocks, writing the versions of each and the edges between them.

use std::collections::BTreeSet;

use patc_frontend::kinds::Kinds;
use rustc_hash::FxHashMap;

use super::held::{Form, Held, State};
use super::{Specialiser, Version};
use crate::known::Known;
use crate::*;

/// A written block that has yet to jump to where it is going.
#[derive(Clone)]
pub struct Arrival {
    pub block: Block,
    pub state: State,
}

/// The written header of a loop, and the values that its parameters hold.
#[derive(Clone)]
pub struct Header {
    block: Block,
    carried: Vec<(Value, Held)>,
}

impl Specialiser<'_> {
    pub(super) fn has_fast_version(&self, block: Block) -> bool {
        self.guesses.is_some()
            && (self.loops.contain(block) || (self.heat.is_hot(self.id) && !self.heat.is_doomed(self.id, block)))
    }

    fn is_general_version_cold(&self, block: Block) -> bool {
        let is_in_short_loop = self.loops.around(block).next().is_some_and(|header| self.entries.is_short(header));
        !(self.guesses.is_some() && (is_in_short_loop || (self.is_small && self.loops.contain(block))))
    }

    pub(super) fn block(&mut self, block: Block) {
        let mut general = std::mem::take(&mut self.arrivals[Version::General as usize][block]);
        let mut fast = std::mem::take(&mut self.arrivals[Version::Fast as usize][block]);
        let start = if self.has_fast_version(block) { &mut fast } else { &mut general };
        if block == Function::ENTRY {
            for &value in self.source.params() {
                self.homes[value] = Some(self.receive(block, Form::Plain(self.source.types[value])));
            }
            self.out.function.blocks[block].cold = !self.has_fast_version(block);
            start.push(Arrival { block, state: State::new() });
        } else if self.loops.is_header(block) {
            let Header { block: written, carried } = self.general_header(block);
            let chooses = self.entries.chooses(block);
            if chooses { start } else { &mut general }
                .push(Arrival { block: written, state: carried.into_iter().collect() });
        }

        if !fast.is_empty() {
            self.version = Version::Fast;
            self.merge(fast, false);
            self.resume_from(0);
            if self.entries.chooses_on_every_pass(block) {
                self.check_counters(block);
            } else if self.loops.is_header(block) {
                self.enter_fast_loop(block);
            }
            self.fast_version(block);
        }
        self.version = Version::General;
        self.general_version(block, general);
    }

    fn fast_version(&mut self, block: Block) {
        let data = &self.source.blocks[block];
        self.find_spans(block);
        for (position, inst) in data.insts.iter().enumerate() {
            self.earlier = &data.insts[..position];
            self.inst(block, inst);
            if self.had_effect {
                self.resume_from(position + 1);
            }
            // Checked at once, a number needs no tag and no count while other work is done.
            let is_fetched = matches!(inst.op, Op::Call(_))
                || matches!(inst.op.known(), Some(Known::Get | Known::Item | Known::VecGet));
            for &value in inst.results.iter().filter(|_| is_fetched) {
                if let Some(form @ Form::Plain(Type::I64 | Type::F64)) = self.preferred_form(value)
                    && self.uses.is_demanded(value)
                    && self.kinds(value).meets(form.kinds())
                {
                    self.conform(value, form);
                }
            }
        }
        self.terminator(block);
    }

    fn general_version(&mut self, block: Block, mut arrivals: Vec<Arrival>) {
        let data = &self.source.blocks[block];
        let mut exits = std::mem::take(&mut self.exits).into_iter().peekable();
        let lifetimes = exits.peek().map(|_| self.last_uses(block)).unwrap_or_default();
        let mut is_reached = false;
        for position in 0..=data.insts.len() {
            arrivals.extend(std::iter::from_fn(|| exits.next_if(|(at, _)| *at == position)).map(|(_, exit)| exit));
            if !arrivals.is_empty() {
                arrivals.extend(
                    is_reached.then(|| Arrival { block: self.out.block, state: std::mem::take(&mut self.state) }),
                );
                for arrival in &mut arrivals {
                    let is_live =
                        |value: &Value| position == 0 || lifetimes.get(value).is_some_and(|&last| last >= position);
                    arrival.state.retain(|value, _| is_live(value) && self.homes[*value].is_none());
                }
                self.merge(std::mem::take(&mut arrivals), self.is_general_version_cold(block));
                if !self.has_fast_version(block) {
                    data.params
                        .iter()
                        .for_each(|&value| self.homes[value] = self.state.remove(&value).or(self.homes[value]));
                }
                is_reached = true;
            }
            match data.insts.get(position) {
                Some(inst) if is_reached => self.inst(block, inst),
                None if is_reached => self.terminator(block),
                _ => {}
            }
        }
    }

    /// For each value that the block uses or passes on, the position of the last instruction that needs it.
    fn last_uses(&self, block: Block) -> FxHashMap<Value, usize> {
        let data = &self.source.blocks[block];
        let by_insts = data
            .insts
            .iter()
            .enumerate()
            .flat_map(|(position, inst)| inst.args.iter().map(move |&value| (value, position)));
        let passed_on = data.terminator.edges().iter().flat_map(|edge| self.liveness.live_in(edge.block)).copied();
        by_insts.chain(data.terminator.uses().chain(passed_on).map(|value| (value, data.insts.len()))).collect()
    }

    /// Goes on in a block that all the arrivals jump to.
    fn merge(&mut self, mut arrivals: Vec<Arrival>, cold: bool) {
        let values: BTreeSet<Value> = arrivals.iter().flat_map(|arrival| arrival.state.keys()).copied().collect();
        let target = self.out.new_block_with(cold);
        let mut args = vec![Values::new(); arrivals.len()];
        self.state.clear();
        for value in values {
            let helds = arrivals.iter_mut().map(|arrival| arrival.state.remove(&value).or(self.homes[value]));
            let Some(helds) = helds.collect::<Option<Vec<Held>>>() else { continue };
            let form = helds.iter().map(|&held| self.form(held)).reduce(Form::join).expect("there is an arrival");
            let form = if self.is_fast() || matches!(form, Form::Plain(_)) {
                form
            } else {
                Form::Plain(Type::of(form.kinds()))
            };
            self.out.block = target;
            let merged = if helds.iter().all(|&held| held == helds[0] && self.form(held) == form) {
                helds[0]
            } else if let Some(origin) = self.common_origin(&helds) {
                Held::Plain(self.narrowed(origin, Type::of(form.kinds())))
            } else {
                for ((arrival, held), args) in arrivals.iter().zip(helds).zip(&mut args) {
                    self.out.block = arrival.block;
                    let held = if let Form::Plain(_) = form { Held::Plain(self.boxed(held)) } else { held };
                    args.extend(held.parts());
                }
                self.receive(target, form)
            };
            self.state.insert(value, merged);
        }
        for (arrival, args) in arrivals.iter().zip(args) {
            self.out.block = arrival.block;
            self.out.jump(target, &args);
        }
        self.out.block = target;
    }

    /// The one written value that all of these were narrowed from.
    fn common_origin(&self, helds: &[Held]) -> Option<Value> {
        let origin = |held: &Held| match *held {
            Held::Plain(plain) => Some(self.origins[plain].unwrap_or(plain)),
            Held::Packed(packed) => Some(self.origins[packed.list].unwrap_or(packed.list)),
            Held::Char(_) => None,
        };
        origin(&helds[0]).filter(|&first| helds.iter().all(|held| origin(held) == Some(first)))
    }

    /// Exits from anywhere in the loop can reach it, so it carries whatever both versions define.
    fn general_header(&mut self, header: Block) -> Header {
        if self.headers[Version::General as usize][header].is_none() {
            let chooses = self.has_fast_version(header) && self.entries.chooses(header);
            let block = self.out.new_block_with(!chooses && self.is_general_version_cold(header));
            let passing = self.liveness.live_in(header).iter().filter(|&&value| self.homes[value].is_none());
            let values: Vec<Value> = self.source.blocks[header].params.iter().chain(passing).copied().collect();
            let carried = values
                .into_iter()
                .map(|value| (value, self.receive(block, Form::Plain(self.source.types[value]))))
                .collect();
            self.headers[Version::General as usize][header] = Some(Header { block, carried });
        }
        self.headers[Version::General as usize][header].clone().expect("set above")
    }

    fn jump_to_general_header(&mut self, header: Block) {
        let Header { block, carried } = self.general_header(header);
        let args: Values = carried.iter().map(|&(value, _)| self.plain(value)).collect();
        self.out.jump(block, &args);
    }

    /// Makes the checks of an inner loop's header fail to the general version of that header.
    fn resume_at_header(&mut self, header: Block) {
        let (current, exit) = (self.out.block, self.out.new_block_with(true));
        self.out.block = exit;
        self.jump_to_general_header(header);
        self.out.block = current;
        self.had_effect = false;
        self.resume.exit = Some(exit);
    }

    fn check_counters(&mut self, header: Block) {
        for &value in &self.source.blocks[header].params {
            if let Some(form @ Form::Plain(Type::I64 | Type::F64)) = self.preferred_form(value) {
                self.conform(value, form);
            }
        }
    }

    /// Checks once what the loop would check on every pass, and starts its fast header.
    fn enter_fast_loop(&mut self, header: Block) {
        if !self.entries.chooses(header) {
            self.resume_at_header(header);
        }
        let invariants = self.liveness.live_in(header).iter().filter(|&&value| self.uses.is_demanded_in(header, value));
        for value in invariants.copied().collect::<Vec<_>>() {
            if let Some(form) = self
                .preferred_form(value)
                .filter(|&form| matches!(form, Form::Packed(_)) || self.kinds(value) != form.kinds())
            {
                self.conform(value, form);
            }
        }
        self.check_count(header);
        if self.grow_lists(header) {
            if self.entries.chooses(header) { self.resume_from(0) } else { self.resume_at_header(header) }
        }
        let block = self.out.new_block();
        let form = |this: &Self, value| this.carried_form(value).unwrap_or(Form::Plain(this.source.types[value]));
        let carried = self.source.blocks[header]
            .params
            .iter()
            .map(|&value| (value, self.receive(block, form(self, value))))
            .collect();
        let written = Header { block, carried };
        self.jump_to_fast_header(&written);
        self.out.block = block;
        self.state.extend(written.carried.iter().copied());
        for &(value, held) in &written.carried {
            // This changes nothing, but shows the back end which sums cannot overflow.
            if let (Some(mask), Held::Plain(int)) = (self.carried_mask(value, held), held) {
                let masked = self.out.binary_with(Binary::And, int, mask);
                self.state.insert(value, Held::Plain(masked));
            }
        }
        self.headers[Version::Fast as usize][header] = Some(written);
        self.resume_from(0);
    }

    fn jump_to_fast_header(&mut self, header: &Header) {
        let args: Values =
            header.carried.iter().flat_map(|&(value, held)| self.conform(value, self.form(held)).parts()).collect();
        for &(value, held) in &header.carried {
            if let Some(mask) = self.carried_mask(value, held) {
                let int = self.plain(value);
                self.guard_compare(Compare::Below, int, mask + 1);
            }
        }
        self.out.jump(header.block, &args);
    }

    fn terminator(&mut self, block: Block) {
        match &self.source.blocks[block].terminator {
            Terminator::Jump(edge) => self.edge(block, edge),
            Terminator::Branch { condition, edges, expect } => {
                let plain = self.plain(*condition);
                if let Some(truth) = self.truths[plain] {
                    return self.edge(block, &edges[usize::from(!truth)]);
                }
                let truth = self.cast(plain, Type::Bool);
                let state = std::mem::take(&mut self.state);
                for ((edge, written), holds) in edges.iter().zip(self.out.branch(truth, *expect)).zip([true, false]) {
                    (self.out.block, self.state) = (written, state.clone());
                    self.learn(*condition, holds, edge.block);
                    self.edge(block, edge);
                }
            }
            other => {
                let mut terminator = other.clone();
                terminator.map_uses(|value| self.plain(value));
                self.out.end(terminator);
            }
        }
    }

    /// Narrows the value whose kind the condition tests.
    fn learn(&mut self, condition: Value, holds: bool, target: Block) {
        if let Some(Inst { op: Op::Language(Language::Is(kinds)), args, .. }) = self.definitions.inst(condition)
            && self.is_fast()
            && self.liveness.is_live_in(args[0], target)
        {
            self.assume(args[0], if holds { *kinds } else { Kinds::ANY - *kinds });
        }
    }

    fn edge(&mut self, from: Block, edge: &Edge) {
        let target = edge.block;
        let args: Vec<Held> = edge.args.iter().map(|&value| self.held(value)).collect();
        self.state.retain(|&value, _| self.liveness.is_live_in(value, target));
        self.state.extend(self.source.blocks[target].params.iter().copied().zip(args));

        let stays_fast = self.is_fast() && self.has_fast_version(target);
        if let Some(header) =
            self.headers[Version::Fast as usize][target].clone().filter(|_| stays_fast && target <= from)
        {
            self.resume_at_header(target);
            self.jump_to_fast_header(&header);
        } else if self.entries.chooses(target) || (self.loops.is_header(target) && (!stays_fast || target <= from)) {
            self.jump_to_general_header(target);
        } else {
            let version = if stays_fast { Version::Fast } else { Version::General };
            let arrival = Arrival { block: self.out.block, state: std::mem::take(&mut self.state) };
            self.arrivals[version as usize][target].push(arrival);
        }
    }
}
