//! Fields and methods whose keys are spelled out.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::Held;
use super::keys::{TYPE, VARS};
use crate::helpers::*;
use crate::known::Known;
use crate::*;

impl Specialiser<'_> {
    pub(super) fn object_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let (Known::Get | Known::FieldSet | Known::MethodCached, &[object, key, ..]) = (known, &inst.args[..]) else {
            return None;
        };
        let key = self.definitions.string(key)?;
        let is_var =
            known != Known::MethodCached && self.definitions.string(object).is_some_and(|name| &**name == VARS);
        if let Some(&slot) = self.keys.vars.get(key).filter(|_| is_var) {
            let slot = self.out.value(Machine::Address(slot, 0), &[], Type::Ptr);
            let Some(&value) = inst.args.get(2) else { return Some(Held::Plain(self.call(&VAR, &[slot]))) };
            let stored = self.plain(value);
            return Some(self.perform(&VAR_SET, &[slot, stored]));
        }

        let number = self.out.int(self.keys.number(key)?);
        match known {
            Known::FieldSet if &**key != TYPE => {
                let operands = [self.plain(object), number, self.plain(inst.args[2])];
                Some(self.perform(&FIELD_SET, &operands))
            }
            Known::Get => {
                let is_string = self.is_expected(object, Kinds::STRING);
                let object = self.as_kind(object, if is_string { Kinds::STRING } else { Kinds::ANY });
                Some(Held::Plain(self.call(if is_string { &FIELD } else { &VALUE_FIELD }, &[object, number])))
            }
            // Only the first call on an object finds nothing remembered.
            Known::MethodCached
                if self.is_fast()
                    && self.likely(object).meets(Kinds::STRING)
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
}
