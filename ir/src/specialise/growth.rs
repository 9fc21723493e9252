//! A loop that adds an item to a list on each pass makes room for all at the start. If it does nothing else, as when
//! a table is filled with zeros, the items are added there too.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::counters::LoopTest;
use super::held::{Form, Held, PackedList};
use crate::helpers::*;
use crate::known::Known;
use crate::*;

/// How deep a limit's arithmetic is followed. Its operands may be shared, so each level can double the work.
const DEEPEST_LIMIT: u32 = 4;

impl Specialiser<'_> {
    /// Returns whether it wrote anything, which is then an effect.
    pub(super) fn grow_lists(&mut self, header: Block) -> bool {
        let Some(test) = self.loop_test(header).filter(|_| !self.loops.is_left_early(header)) else { return false };
        let Some(stride) = self.stride(header, test.progress) else { return false };
        let params = self.source.blocks[header].params.iter();
        let growing: Vec<_> = params
            .filter_map(|&list| Some((list, self.pushed_item(list)?)))
            .filter_map(|(list, item)| Some((list, item, self.growing_packing(list, item)?)))
            .collect();
        let is_foreseen = |value| self.is_foreseen(header, value, DEEPEST_LIMIT);
        if growing.is_empty() || !is_foreseen(test.progress) || !is_foreseen(test.limit) {
            return false;
        }

        // Every check comes before the first list changes.
        let (start, limit) = (self.foreseen(header, test.progress), self.foreseen(header, test.limit));
        growing.iter().for_each(|&(list, _, packing)| _ = self.conform(list, form_of(packing)));
        let distance = self.checked(Checked::Subtract, [limit, start]);
        let rounded = self.out.int(stride - 1 + i64::from(test.is_inclusive));
        let (distance, step) = (self.checked(Checked::Add, [distance, rounded]), self.out.int(stride));
        let count = self.out.binary(Binary::Divide, distance, step);
        if let [(list, item, packing)] = growing[..]
            && stride == 1
            && self.only_fills(header, &test, item)
        {
            self.fill(&test, list, item, packing, [start, count]);
            return true;
        }
        for (list, _, packing) in growing {
            let operands = [self.plain(list), count, self.out.int(packing as i64)];
            let roomy = self.call(&LIST_RESERVE, &operands);
            self.replace_list(list, roomy, None);
        }
        true
    }

    fn fill(&mut self, test: &LoopTest, list: Value, item: Value, packing: Packing, [start, count]: [Value; 2]) {
        let item = self.as_kind(item, packing.kinds());
        let zero = self.out.int(0);
        let has_passes = self.out.compare(Compare::Greater, count, zero);
        let count = self.out.select(has_passes, count, zero);
        let end = self.checked(Checked::Add, [start, count]);
        let operands = [self.plain(list), count, item];
        let filled = self.call(&LIST_REPEAT, &operands);
        self.replace_list(list, filled, Some(count));
        if self.definitions.inst(test.progress).is_none() {
            self.state.insert(test.progress, Held::Plain(end));
        }
    }

    fn replace_list(&mut self, value: Value, list: Value, added: Option<Value>) {
        let held = match self.held(value) {
            Held::Packed(old) => {
                let length = added.map_or(old.length, |added| self.out.binary(Binary::Add, old.length, added));
                Held::Packed(PackedList { list, length, ..old })
            }
            _ => Held::Plain(list),
        };
        self.state.insert(value, held);
    }

    /// The constant that every pass adds to a counter, or to the length of a list that grows.
    fn stride(&self, header: Block, progress: Value) -> Option<i64> {
        match self.definitions.operands_of(Known::Length, progress) {
            Some(&[list]) if self.source.blocks[header].params.contains(&list) => self.pushed_item(list).map(|_| 1),
            _ => self.definitions.int(self.step(header, progress)?).filter(|&step| step > 0),
        }
    }

    /// What every pass adds to a list that the loop carries.
    fn pushed_item(&self, list: Value) -> Option<Value> {
        let &[_, next] = self.uses.sources(list) else { return None };
        let &[from, item] = self.definitions.operands_of(Known::ListPush, next)? else { return None };
        (from == list).then_some(item)
    }

    fn growing_packing(&self, list: Value, item: Value) -> Option<Packing> {
        match self.preferred_form(list)? {
            Form::Packed(packing) => (self.likely(item) == packing.kinds()).then_some(packing),
            form => (form.kinds() == Kinds::LIST && self.likely(item).within(Kinds::HEAP)).then_some(Packing::Values),
        }
    }

    /// Whether the int that the value will be on the first pass can be worked out before the loop.
    fn is_foreseen(&self, header: Block, value: Value, depth: u32) -> bool {
        if self.is_held_at(header, value) || self.definitions.int(value).is_some() {
            return self.likely(value) == Kinds::INT;
        }
        match self.definitions.inst(value).map(|inst| (inst.op.known(), &inst.args[..])) {
            Some((Some(Known::Length), &[list])) => self.is_held_at(header, list) && self.likely(list) == Kinds::LIST,
            Some((Some(Known::Add | Known::Subtract | Known::Multiply), &[left, right])) if depth > 0 => {
                self.is_foreseen(header, left, depth - 1) && self.is_foreseen(header, right, depth - 1)
            }
            _ => false,
        }
    }

    fn foreseen(&mut self, header: Block, value: Value) -> Value {
        let inst = self.definitions.inst(value).filter(|inst| inst.op.literal().is_none());
        let Some(inst) = inst.filter(|_| !self.is_held_at(header, value)) else {
            return self.as_kind(value, Kinds::INT);
        };
        let op = match inst.op.known() {
            Some(Known::Length) => return self.length(inst.args[0]),
            Some(Known::Add) => Checked::Add,
            Some(Known::Subtract) => Checked::Subtract,
            _ => Checked::Multiply,
        };
        let operands = [self.foreseen(header, inst.args[0]), self.foreseen(header, inst.args[1])];
        self.checked(op, operands)
    }

    /// Whether the loop does nothing but add the same item and count to a fixed limit.
    fn only_fills(&self, header: Block, test: &LoopTest, item: Value) -> bool {
        let (head, body) = (&self.source.blocks[header], &self.source.blocks[test.body]);
        let counters = usize::from(self.definitions.inst(test.progress).is_none());
        let is_fixed = |value| self.is_invariant(header, value);
        let (limit_work, limit_is_fixed) = match self.definitions.inst(test.limit).filter(|_| !is_fixed(test.limit)) {
            Some(inst) => (1, inst.args.iter().copied().all(is_fixed)),
            None => (0, is_fixed(test.limit)),
        };
        matches!(&body.terminator, Terminator::Jump(edge) if edge.block == header)
            && head.params.len() == 1 + counters
            && body.work() == 1 + counters
            && head.work() == 2 - counters + limit_work
            && limit_is_fixed
            && is_fixed(item)
    }
}

fn form_of(packing: Packing) -> Form {
    if packing == Packing::Values { Form::Plain(Type::LIST) } else { Form::Packed(packing) }
}
