//! Vectors, which keep their items in a list of their own.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::Held;
use crate::helpers::*;
use crate::known::Known;
use crate::*;

impl Specialiser<'_> {
    pub(super) fn vector_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let (&value, args) = inst.args.split_first()?;
        let applies = match known {
            Known::VecGet | Known::VecPush | Known::VecLength => true,
            Known::VecSet => self.is_fast(),
            Known::Length => self.expected(value, Kinds::ANY) == Kinds::VEC,
            Known::Item => self.expected(value, Kinds::ANY) == Kinds::VEC && self.is_position(args[0]),
            _ => false,
        };
        let vec = (applies && !self.out.is_cold()).then(|| self.local(value, Kinds::VEC))??;
        let packing = self.guessed_packing(value);
        let held = match known {
            Known::VecPush => {
                let item = self.plain(args[0]);
                self.perform(&VEC_PUSH, &[vec, item])
            }
            Known::VecSet => self.set_in_vector(vec, packing, args[0], args[1]),
            Known::VecGet | Known::Item => {
                let position = if known == Known::Item { self.as_position(args[0]) } else { self.plain(args[0]) };
                match packing.filter(|&packing| packing == Packing::Bools || !self.uses.is_tested(inst.results[0])) {
                    Some(packing) => {
                        let items = self.checked_items(vec, Some(packing), position);
                        Held::Plain(self.call(packing.access().get, &[items, position]))
                    }
                    None => Held::Plain(self.call(&VEC_ITEM, &[vec, position])),
                }
            }
            _ => {
                let items = self.call(&VEC_ITEMS, &[vec]);
                Held::Plain(self.call(&LIST_LENGTH, &[items]))
            }
        };
        self.out.inst(Language::Keep, &[vec], &[]);
        Some(held)
    }

    /// A vector or builder that no other thread can reach, so that it needs no lock.
    pub(super) fn local(&mut self, value: Value, kinds: Kinds) -> Option<Value> {
        if !self.is_fast() && (self.threaded || self.kinds(value) != kinds) {
            return None;
        }
        let plain = self.as_kind(value, kinds);
        if self.threaded {
            let is_local = self.call(&IS_LOCAL, &[plain]);
            self.guard(is_local);
        }
        Some(plain)
    }

    /// The vector's list, checked to have this packing and this position.
    fn checked_items(&mut self, vec: Value, packing: Option<Packing>, position: Value) -> Value {
        let items = self.call(&VEC_ITEMS, &[vec]);
        let length = match packing {
            Some(packing) => self.checked_length(items, packing),
            None => self.call(&LIST_LENGTH, &[items]),
        };
        let position = self.cast(position, Type::I64);
        let is_in_range = self.out.compare(Compare::Below, position, length);
        self.guard(is_in_range);
        items
    }

    fn set_in_vector(&mut self, vec: Value, packing: Option<Packing>, index: Value, item: Value) -> Held {
        let packing = packing.filter(|packing| self.likely(item).meets(packing.kinds()));
        let (position, item) = (self.plain(index), self.as_kind(item, packing.map_or(Kinds::ANY, Packing::kinds)));
        let items = self.checked_items(vec, packing, position);
        match packing {
            Some(packing) => self.perform(packing.access().put, &[items, position, item]),
            None => self.perform(&VEC_SET, &[vec, position, item]),
        }
    }
}
