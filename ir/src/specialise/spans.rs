//! One check of range for neighbouring items, such as `xs[i]`, `xs[i + 1]` and `xs[i - 2]` in one block.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Specialiser;
use crate::known::Known;
use crate::*;

/// Far below where a sum with a length could overflow.
const FARTHEST: i64 = 1 << 30;

/// The least and the greatest offset from a base.
pub type Span = (i64, i64);

/// Of the block that is being written.
#[derive(Default)]
pub struct Spans {
    block: Option<Block>,
    /// By the list, before any of its items was set, and the base.
    wanted: FxHashMap<(Value, Value), Span>,
    /// By the written length and the base.
    checked: FxHashMap<(Value, Value), Span>,
    /// The bases that are near a position, so that adding an offset cannot overflow.
    small: FxHashSet<Value>,
    /// The list that each one set in this block was made from.
    originals: FxHashMap<Value, Value>,
}

impl Spans {
    /// Each list that the block indexes from this base, with the offsets.
    pub fn around(&self, base: Value) -> Vec<(Value, Span)> {
        let mut lists: Vec<_> =
            self.wanted.iter().filter(|(key, _)| key.1 == base).map(|(key, &span)| (key.0, span)).collect();
        lists.sort_unstable();
        lists
    }

    fn original(&self, list: Value) -> Value {
        self.originals.get(&list).copied().unwrap_or(list)
    }
}

impl Specialiser<'_> {
    pub(super) fn find_spans(&mut self, block: Block) {
        self.spans = Spans { block: Some(block), ..Spans::default() };
        for inst in &self.source.blocks[block].insts {
            let known = inst.op.known();
            if matches!(known, Some(Known::ListSet | Known::ItemSet | Known::Expect)) {
                self.spans.originals.insert(inst.results[0], self.spans.original(inst.args[0]));
            }
            let must_exist = match known {
                Some(Known::Item) => !self.uses.is_tested(inst.results[0]),
                other => matches!(other, Some(Known::ListSet | Known::ItemSet)),
            };
            if must_exist {
                let (base, offset) = self.base_and_offset(inst.args[1]);
                let span =
                    self.spans.wanted.entry((self.spans.original(inst.args[0]), base)).or_insert((offset, offset));
                *span = (span.0.min(offset), span.1.max(offset));
            }
        }
    }

    fn base_and_offset(&self, index: Value) -> (Value, i64) {
        let sum = |known, sign: i64| {
            let operands = self.definitions.operands_of(known, index)?;
            let offset = self.definitions.int(operands[1]).filter(|offset| (-FARTHEST..FARTHEST).contains(offset))?;
            Some((operands[0], sign * offset))
        };
        sum(Known::Add, 1).or_else(|| sum(Known::Subtract, -1)).unwrap_or((index, 0))
    }

    /// Checks that `position`, which `index` holds as an int, is below the list's length, and its neighbours too.
    pub(super) fn check_range(&mut self, list: Value, length: Value, index: Value, position: Value) {
        let (base, offset) = self.base_and_offset(index);
        // Only of an int is a neighbour's position the same distance away.
        let is_int = self.kinds(index) == Type::I64.kinds() && self.kinds(base) == Type::I64.kinds();
        let covers = |span: &&Span| is_int && (span.0..=span.1).contains(&offset);
        let is_counted = |block| self.is_counted_within(block, self.spans.original(list), base, offset);
        if self.spans.checked.get(&(length, base)).filter(covers).is_some() || self.spans.block.is_some_and(is_counted)
        {
            self.spans.small.insert(base);
            return;
        }
        let wanted = self.spans.wanted.get(&(self.spans.original(list), base));
        let span = wanted.filter(covers).copied().unwrap_or((offset, offset));
        for end in [span.0].into_iter().chain((span.1 != span.0).then_some(span.1)) {
            let end = if end == offset { position } else { self.out.binary_with(Binary::Add, position, end - offset) };
            let is_in_range = self.out.compare(Compare::Below, end, length);
            self.guard(is_in_range);
        }
        if is_int {
            self.spans.checked.insert((length, base), span);
            self.spans.small.insert(base);
        }
    }

    /// Whether the result of this sum or difference is known to fit.
    pub(super) fn cannot_overflow(&self, result: Value) -> bool {
        let (base, _) = self.base_and_offset(result);
        base != result && self.spans.small.contains(&base)
    }
}
