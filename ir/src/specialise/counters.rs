//! Checks before a counting loop that make those of its positions needless.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::{Form, Held};
use super::spans::Span;
use crate::known::Known;
use crate::*;

/// `while progress < limit`, or `<=`.
pub struct LoopTest {
    pub progress: Value,
    pub limit: Value,
    pub is_inclusive: bool,
    /// The first block of each pass.
    pub body: Block,
}

/// In each pass of this loop's fast version, a list has items at these offsets from the counter.
pub struct Counted {
    header: Block,
    span: Span,
}

impl Specialiser<'_> {
    pub(super) fn is_counted_within(&self, block: Block, list: Value, base: Value, offset: i64) -> bool {
        let holds = |&Counted { header, span }: &Counted| {
            (span.0..=span.1).contains(&offset) && block != header && self.loops.is_within(block, header)
        };
        self.counted.get(&(list, base)).is_some_and(|all| all.iter().any(holds))
    }

    pub(super) fn check_count(&mut self, header: Block) {
        let Some((LoopTest { progress: counter, limit, is_inclusive, body }, step)) = self.count(header) else {
            return;
        };
        self.find_spans(body);
        for (list, (least, greatest)) in self.spans.around(counter) {
            let Some(form @ Form::Packed(_)) =
                self.is_held_at(header, list).then(|| self.preferred_form(list)).flatten()
            else {
                continue;
            };
            let Held::Packed(packed) = self.conform(list, form) else { continue };
            let start = self.as_kind(counter, Kinds::INT);
            self.guard_compare(Compare::GreaterEqual, start, -least);
            if self.definitions.int(step).is_none() {
                let step = self.as_kind(step, Kinds::INT);
                self.guard_compare(Compare::Greater, step, 0);
            }
            // A list that grows may well be shorter than the limit at first.
            let keeps_length = self.uses.sources(list).iter().skip(1).all(|&next| self.is_set_from(next, list));
            let is_carried = self.source.blocks[header].params.contains(&list);
            if self.is_invariant(header, limit) && (keeps_length || !is_carried) && self.steps_by_one(step, greatest) {
                let limit = self.as_kind(limit, Kinds::INT);
                let most = self.out.binary_with(Binary::Subtract, packed.length, greatest + i64::from(is_inclusive));
                let is_within = self.out.compare(Compare::LessEqual, limit, most);
                self.guard(is_within);
                self.counted.entry((list, counter)).or_default().push(Counted { header, span: (least, greatest) });
            }
        }
    }

    /// The test of a loop whose int counter rises, and its step.
    fn count(&self, header: Block) -> Option<(LoopTest, Value)> {
        let test = self.loop_test(header)?;
        let step = self.step(header, test.progress)?;
        let are_ints = [test.progress, test.limit, step].iter().all(|&value| self.likely(value) == Kinds::INT);
        let rises = self.definitions.int(step).map_or(self.is_invariant(header, step), |step| step > 0);
        (are_ints && rises).then_some((test, step))
    }

    pub(super) fn loop_test(&self, header: Block) -> Option<LoopTest> {
        let Terminator::Branch { condition, edges, .. } = &self.source.blocks[header].terminator else { return None };
        let test = self.definitions.inst(*condition)?;
        let is_inclusive = test.op.known() == Some(Known::LessEqual);
        let (true, &[progress, limit]) = (is_inclusive || test.op.known() == Some(Known::Less), &test.args[..]) else {
            return None;
        };
        let ends = !self.loops.is_within(edges[1].block, header);
        ends.then_some(LoopTest { progress, limit, is_inclusive, body: edges[0].block })
    }

    /// What every pass adds to a counter that the loop carries.
    pub(super) fn step(&self, header: Block, counter: Value) -> Option<Value> {
        let &[_, next] = self.uses.sources(counter) else { return None };
        let &[from, step] = self.definitions.operands_of(Known::Add, next)? else { return None };
        (from == counter && self.source.blocks[header].params.contains(&counter)).then_some(step)
    }

    /// With a longer step, the last pass may start well short of the limit, and look further ahead.
    fn steps_by_one(&self, step: Value, greatest_offset: i64) -> bool {
        greatest_offset <= 0 || self.definitions.int(step) == Some(1)
    }

    fn is_set_from(&self, mut list: Value, original: Value) -> bool {
        while let Some(operands) = self.definitions.operands_of(Known::ListSet, list) {
            list = operands[0];
        }
        list == original
    }

    pub(super) fn is_invariant(&self, header: Block, value: Value) -> bool {
        self.definitions.literal(value).is_some() || self.liveness.is_live_in(value, header)
    }

    pub(super) fn is_held_at(&self, header: Block, value: Value) -> bool {
        self.liveness.is_live_in(value, header) || self.source.blocks[header].params.contains(&value)
    }
}
