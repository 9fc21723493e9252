//! Fields and methods whose keys are spelled out.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::Held;
use super::keys::{TYPE, VARS};
use crate::helpers::*;
use crate::known::Known;
use crate::*;

/// As in `runtime-c/layout.h`.
const NUMBERED_METHODS: i64 = 256;

impl Specialiser<'_> {
    pub(super) fn object_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let (Known::Get | Known::FieldSet | Known::FieldDetach | Known::MethodCached, &[object, key, ..]) =
            (known, &inst.args[..])
        else {
            return None;
        };
        let key = self.definitions.string(key)?;
        let is_var =
            known != Known::MethodCached && self.definitions.string(object).is_some_and(|name| &**name == VARS);
        if let Some(&slot) = self.keys.vars.get(key).filter(|_| is_var) {
            let slot = self.out.value(Machine::Address(slot, 0), &[], Type::Ptr);
            return Some(self.access_slot(slot, key, inst));
        }

        let number = self.out.int(self.keys.number(key)?);
        match known {
            Known::Get | Known::FieldSet | Known::FieldDetach if self.is_likely_present(key, inst) => {
                Some(self.access_field(key, number, inst))
            }
            Known::FieldSet if &**key != TYPE => {
                let operands = [self.plain(object), number, self.plain(inst.args[2])];
                Some(self.perform(&FIELD_SET, &operands))
            }
            Known::Get => {
                let is_string = self.is_expected(object, Kinds::STRING);
                let object = self.as_kind(object, if is_string { Kinds::STRING } else { Kinds::ANY });
                Some(Held::Plain(self.call(if is_string { &FIELD } else { &VALUE_FIELD }, &[object, number])))
            }
            // Only the first call for a class finds nothing remembered.
            Known::MethodCached
                if self.is_fast()
                    && self.keys.number(key) < Some(NUMBERED_METHODS)
                    && self.is_likely_object(object)
                    && self.likely(inst.results[0]) == Kinds::CLOSURE =>
            {
                let object = self.as_kind(object, Kinds::STRING);
                let method = self.call(&METHOD, &[object, number]);
                let is_found = self.out.value(Language::Is(Kinds::CLOSURE), &[method], Type::Bool);
                self.guard(is_found);
                Some(Held::Plain(self.narrowed(method, Type::CLOSURE)))
            }
            _ => None,
        }
    }

    fn access_field(&mut self, key: &str, number: Value, inst: &Inst) -> Held {
        let object = self.as_kind(inst.args[0], Kinds::STRING);
        let slot = self.call(&FIELD_HOME, &[object, number]);
        let kinds = self.guesses.map_or(Kinds::NONE, |guesses| guesses.field(key));
        let stored = inst.args.get(2).copied();
        let keeps_kind = |value| !kinds.meets(Kinds::HEAP) && self.likely(value) == kinds;
        let is_typed = inst.op.known() != Some(Known::FieldDetach) && stored.is_none_or(keeps_kind);
        let Some(kind) = kinds.single().filter(|_| is_typed) else {
            let is_present = self.call(&SLOT_HAS_KEY, &[slot, number]);
            self.guard(is_present);
            return self.access_slot(slot, key, inst);
        };
        let tag = self.out.int(kind as i64);
        let is_as_guessed = self.call(&SLOT_HAS_TAG, &[slot, number, tag]);
        self.guard(is_as_guessed);
        let Some(value) = stored else {
            let found = self.call(&VAR, &[slot]);
            return Held::Plain(self.narrowed(found, Type::of(kinds)));
        };
        let stored = self.as_kind(value, kinds);
        self.perform(&SLOT_PUT_BITS, &[slot, stored])
    }

    /// A name that was just put together has yet to be looked up.
    fn is_likely_object(&self, value: Value) -> bool {
        self.likely(value).meets(Kinds::STRING) && self.definitions.operands_of(Known::Add, value).is_none()
    }

    /// A field that a class gives a default is there from the start, and one that is used untested was set before.
    fn is_likely_present(&self, key: &str, inst: &Inst) -> bool {
        let (Some(guesses), true) = (self.guesses, self.is_fast()) else { return false };
        let is_used = |&value: &Value| inst.op.known() != Some(Known::FieldSet) && !self.uses.is_tested(value);
        key != TYPE
            && self.is_likely_object(inst.args[0])
            && (guesses.has_default(key) || (inst.results.iter().any(is_used) && !guesses.field(key).is_empty()))
    }

    /// Reads the slot, writes it or empties it, as the instruction says.
    fn access_slot(&mut self, slot: Value, key: &str, inst: &Inst) -> Held {
        let Some(&value) = inst.args.get(2) else { return Held::Plain(self.call(&VAR, &[slot])) };
        let stored = self.plain(value);
        if inst.op.known() == Some(Known::FieldDetach) {
            return self.perform(&SLOT_DETACH, &[slot, stored]);
        }
        if !self.guesses.is_some_and(|guesses| self.is_fast() && !guesses.field(key).meets(Kinds::HEAP)) {
            return self.perform(&VAR_SET, &[slot, stored]);
        }
        let holds_count = self.call(&SLOT_HOLDS_COUNT, &[slot]);
        let is_plain = self.out.unary(Unary::Not, holds_count);
        self.guard(is_plain);
        self.perform(&SLOT_PUT, &[slot, stored])
    }
}
