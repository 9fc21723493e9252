//! Lists, with their items unboxed where they are likely packed.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::{Held, PackedList};
use crate::helpers::*;
use crate::known::Known;
use crate::*;

const HAS_ITEMS: Kinds = Kinds::LIST.or(Kinds::VEC).or(Kinds::MAP).or(Kinds::BYTES);

/// How many instructions back the read of an item is looked for.
const NEARBY: usize = 16;

/// The helpers for one packing.
pub(super) struct Access {
    pub get: &'static Helper,
    pub put: &'static Helper,
    push: &'static Helper,
}

impl Packing {
    pub(super) fn access(self) -> Access {
        let (get, put, push) = match self {
            Packing::Ints => (&LIST_INT, &LIST_PUT_INT, &LIST_PUSH_INT),
            Packing::Floats => (&LIST_FLOAT, &LIST_PUT_FLOAT, &LIST_PUSH_FLOAT),
            Packing::Bools => (&LIST_BOOL, &LIST_PUT_BOOL, &LIST_PUSH_BOOL),
            Packing::Values => (&LIST_ITEM, &LIST_PUT_VALUE, &LIST_PUSH),
        };
        Access { get, put, push }
    }
}

impl Specialiser<'_> {
    pub(super) fn new_list(&mut self, inst: &Inst) -> Held {
        let shared_kinds = inst.args.iter().fold(Kinds::ANY, |shared, &value| shared & self.kinds(value));
        let all_are = |kinds| inst.args.iter().all(|&value| self.is_expected(value, kinds));
        let packing = Packing::PACKED
            .into_iter()
            .find(|&(_, kinds)| all_are(kinds))
            .map_or(Packing::Values, |(packing, _)| packing);
        if inst.args.is_empty() {
            return Held::Plain(self.out.literal(Literal::List([].into())));
        }
        inst.args.iter().for_each(|&value| _ = self.refine(value, packing.kinds()));

        let (length, bit) = (self.out.int(inst.args.len() as i64), self.out.int(packing as i64));
        let list = self.call(&LIST_NEW, &[length, bit]);
        for (position, &value) in inst.args.iter().enumerate() {
            let operands = [list, self.out.int(position as i64), self.plain(value)];
            self.perform(packing.access().put, &operands);
        }
        if packing != Packing::Values {
            return Held::Packed(PackedList { list, length, packing });
        }
        if Packing::PACKED.iter().any(|&(_, kinds)| shared_kinds.meets(kinds)) {
            self.perform(&LIST_SETTLE, &[list]);
        }
        Held::Plain(list)
    }

    pub(super) fn list_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let (&value, args) = inst.args.split_first()?;
        // Where lists and strings meet in one guess, it is mostly the records of a tree, whose tags are the strings.
        let by_constant = known == Known::Item && self.definitions.int(args[0]).is_some();
        let valid = match known {
            Known::Item | Known::Length if !by_constant => HAS_ITEMS | Kinds::STRING,
            Known::ListPush => Kinds::LIST | Kinds::UNIT,
            _ => HAS_ITEMS,
        };
        if self.expected(value, valid) != Kinds::LIST || (self.out.is_cold() && known != Known::Length) {
            return None;
        }
        let is_ambiguous = self.expected(value, HAS_ITEMS | Kinds::STRING) != Kinds::LIST;
        match known {
            Known::Length => Some(Held::Plain(self.length(value))),
            Known::Item if is_ambiguous && self.uses.is_tested(value) => None,
            Known::Item if self.is_position(args[0]) => Some(self.item(value, args[0], inst.results[0])),
            Known::ListPush => Some(self.push(value, args[0], inst.results[0])),
            Known::ListSet | Known::ItemSet if self.is_fast() && self.is_position(args[0]) => {
                Some(self.set(value, args[0], args[1], inst.results[0]))
            }
            Known::ItemDetach if self.is_fast() && self.is_position(args[0]) => Some(self.detach(inst)),
            Known::ListPop if self.is_fast() => Some(self.pop(value)),
            _ => None,
        }
    }

    pub(super) fn length(&mut self, value: Value) -> Value {
        match self.refine(value, Kinds::LIST) {
            Held::Packed(packed) => packed.length,
            held => {
                let list = self.boxed(held);
                self.call(&LIST_LENGTH, &[list])
            }
        }
    }

    /// The list, and a position that has been checked to be in it.
    fn in_range(&mut self, value: Value, index: Value) -> (Value, Value) {
        let (length, position) = (self.length(value), self.as_position(index));
        self.check_range(value, length, index, position);
        (self.plain(value), position)
    }

    fn packing(&self, value: Value) -> Option<Packing> {
        match self.tracked(value) {
            Some(Held::Packed(packed)) if self.is_fast() => Some(packed.packing),
            _ => self.guessed_packing(value),
        }
    }

    /// The packing that a list likely keeps when it gets this item.
    fn packing_with(&self, value: Value, item: Value, result: Value) -> Option<Packing> {
        let packing = self.packing(value).or_else(|| self.guessed_packing(result))?;
        (self.likely(item) == packing.kinds()).then_some(packing)
    }

    fn item(&mut self, value: Value, index: Value, result: Value) -> Held {
        let may_be_absent = |packing| self.uses.is_tested(result) && packing != Packing::Bools;
        let Some(packing) = self.packing(value).filter(|&packing| !may_be_absent(packing)) else {
            let operands = [self.as_kind(value, Kinds::LIST), self.as_position(index)];
            return Held::Plain(self.call(&LIST_ITEM, &operands));
        };
        self.as_packed(value, packing);
        let (list, position) = self.in_range(value, index);
        Held::Plain(self.call(packing.access().get, &[list, position]))
    }

    /// Moves the list's count on the item to the value that has just read it, if there is one.
    fn detach(&mut self, inst: &Inst) -> Held {
        let (value, index) = (inst.args[0], inst.args[1]);
        let reads_it = |read: &&Inst| {
            read.op.known() == Some(Known::Item)
                && self.definitions.are_same(read.args[0], value)
                && self.definitions.are_same(read.args[1], index)
        };
        let reader = self.earlier.iter().rev().take(NEARBY).find(reads_it).map(|read| read.results[0]);
        let reader = reader.filter(|&reader| self.likely(reader).meets(Kinds::HEAP));
        let (list, position) = self.in_range(value, index);
        let Some(reader) = reader.filter(|_| self.packing(value).is_none()) else {
            let list = self.call(&LIST_UNSHARE, &[list]);
            self.perform(&LIST_CLEAR, &[list, position]);
            return Held::Plain(list);
        };
        self.checked_length(list, Packing::Values);
        let list = self.call(&LIST_UNSHARE, &[list]);
        let item = self.call(&LIST_TAKE, &[list, position]);
        let held = match self.held(reader) {
            Held::Packed(packed) => Held::Packed(PackedList { list: self.narrowed(item, Type::LIST), ..packed }),
            old => Held::Plain(self.narrowed(item, Type::of(self.form(old).kinds()))),
        };
        self.state.insert(reader, held);
        self.vacancies[list] = self.uses.sole_user(inst.results[0]).and(Some(index));
        Held::Plain(list)
    }

    fn set(&mut self, value: Value, index: Value, item: Value, result: Value) -> Held {
        if let Some(Held::Plain(list)) = self.tracked(value)
            && self.vacancies[list].is_some_and(|vacant| self.definitions.are_same(vacant, index))
            && self.uses.sole_user(value).is_some()
        {
            let operands = [list, self.as_position(index), self.plain(item)];
            self.perform(&LIST_PUT_VALUE, &operands);
            self.vacancies[list] = None;
            return Held::Plain(list);
        }
        let Some(packing) = self.packing_with(value, item, result) else {
            let (list, position) = self.in_range(value, index);
            let item = self.plain(item);
            return Held::Plain(self.call(&LIST_SET, &[list, position, item]));
        };
        let (packed, item) = (self.as_packed(value, packing), self.as_kind(item, packing.kinds()));
        let (list, position) = self.in_range(value, index);
        let list = self.call(&LIST_UNSHARE, &[list]);
        self.perform(packing.access().put, &[list, position, item]);
        Held::Packed(PackedList { list, ..packed })
    }

    fn push(&mut self, value: Value, item: Value, result: Value) -> Held {
        let Some(packing) = self.packing_with(value, item, result) else {
            let operands = [self.as_kind(value, Kinds::LIST), self.plain(item)];
            return Held::Plain(self.call(&LIST_PUSH, &operands));
        };
        let (packed, item) = (self.as_packed(value, packing), self.as_kind(item, packing.kinds()));
        let list = self.call(packing.access().push, &[packed.list, packed.length, item]);
        Held::Packed(PackedList { list, length: self.out.binary_with(Binary::Add, packed.length, 1), packing })
    }

    fn pop(&mut self, value: Value) -> Held {
        let length = self.length(value);
        self.guard_compare(Compare::Greater, length, 0);
        let held = self.held(value);
        let list = self.boxed(held);
        let list = self.call(&LIST_POP, &[list]);
        match held {
            Held::Packed(packed) => {
                Held::Packed(PackedList { list, length: self.out.binary_with(Binary::Add, length, -1), ..packed })
            }
            _ => Held::Plain(list),
        }
    }
}
