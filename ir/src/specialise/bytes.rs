//! Byte buffers, which are laid out as builders are.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::Held;
use crate::helpers::*;
use crate::known::Known;
use crate::*;

impl Specialiser<'_> {
    pub(super) fn bytes_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let (&value, args) = inst.args.split_first()?;
        let applies = match known {
            Known::BytesGet | Known::BytesSet | Known::BytesPush | Known::BytesLength => true,
            Known::Length => self.expected(value, Kinds::ANY) == Kinds::BYTES,
            Known::Item => {
                self.expected(value, Kinds::ANY) == Kinds::BYTES
                    && self.is_position(args[0])
                    && !self.uses.is_tested(inst.results[0])
            }
            _ => false,
        };
        let bytes = (applies && self.is_fast()).then(|| self.local(value, Kinds::BYTES))??;
        Some(match known {
            Known::BytesGet | Known::Item => {
                let position = self.position_in_bytes(bytes, args[0]);
                Held::Plain(self.call(&BYTES_GET, &[bytes, position]))
            }
            Known::BytesSet => {
                let operands = [bytes, self.position_in_bytes(bytes, args[0]), self.byte(args[1])];
                self.perform(&BYTES_PUT, &operands)
            }
            Known::BytesPush => {
                let byte = self.byte(args[0]);
                self.perform(&BYTES_PUSH, &[bytes, byte])
            }
            _ => Held::Plain(self.call(&BYTES_LENGTH, &[bytes])),
        })
    }

    fn position_in_bytes(&mut self, bytes: Value, index: Value) -> Value {
        let (position, length) = (self.as_position(index), self.call(&BYTES_LENGTH, &[bytes]));
        let is_in_range = self.out.compare(Compare::Below, position, length);
        self.guard(is_in_range);
        position
    }

    fn byte(&mut self, value: Value) -> Value {
        let byte = self.as_kind(value, Kinds::INT);
        self.guard_compare(Compare::Below, byte, 256);
        byte
    }
}
