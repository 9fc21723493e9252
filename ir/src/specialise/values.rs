//! Operations on any value: truth, equality, and checks of its kind.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::Held;
use crate::helpers::*;
use crate::known::Known;
use crate::*;

impl Specialiser<'_> {
    pub(super) fn value_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let args = &inst.args[..];
        match known {
            Known::Truthy => self.truthy(args[0]).map(Held::Plain),
            Known::Not => {
                let truth = self.truthy(args[0]).unwrap_or_else(|| {
                    let plain = self.plain(args[0]);
                    self.call(&TRUTHY, &[plain])
                });
                Some(Held::Plain(self.out.unary(Unary::Not, truth)))
            }
            Known::Expect => {
                let allowed = Kinds::from_bits(self.definitions.int(args[1])? as u32);
                // A failed check is an error, so it costs nothing to leave the fast version for it.
                (self.is_fast() || self.kinds(args[0]).within(allowed)).then(|| self.refine(args[0], allowed))
            }
            Known::Equal if args.iter().all(|&value| self.kinds(value) == Kinds::BOOL) => {
                let (left, right) = (self.as_kind(args[0], Kinds::BOOL), self.as_kind(args[1], Kinds::BOOL));
                Some(Held::Plain(self.out.compare(Compare::Equal, left, right)))
            }
            _ => None,
        }
    }

    fn truthy(&mut self, value: Value) -> Option<Value> {
        let known = self.kinds(value);
        if self.expected(value, Kinds::ANY) == Kinds::BOOL {
            return Some(self.as_kind(value, Kinds::BOOL));
        }
        if known.within(Kinds::UNIT | Kinds::CLOSURE | Kinds::VEC | Kinds::BUILDER) {
            return Some(self.is(value, Kinds::ANY - Kinds::UNIT));
        }
        let (number, falsy) = match self.tracked(value)? {
            Held::Char(code) => (code, -1),
            Held::Packed(packed) => (packed.length, 0),
            Held::Plain(_) if known == Kinds::INT => (self.as_kind(value, Kinds::INT), 0),
            Held::Plain(_) => return None,
        };
        Some(self.out.compare_with(Compare::NotEqual, number, falsy))
    }
}
