//! Integers modulo 2^32, which are unboxed.

use patc_frontend::kinds::{Kind, Kinds};

use super::Specialiser;
use super::held::Held;
use super::numbers::LOW_32_BITS;
use crate::known::Known;
use crate::*;

const WORD: Kinds = Kinds::of(Kind::Word32);

impl Specialiser<'_> {
    pub(super) fn word_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let args = &inst.args[..];
        let kinds = |position: usize| args.get(position).map_or(Kinds::NONE, |&value| self.expected(value, Kinds::ANY));
        let (first, second) = (kinds(0), kinds(1));
        let has_words = first != second && first | second == WORD | Kinds::INT || first == WORD && second == WORD;
        let has_count = self.is_fast() && first == WORD && second == Kinds::INT;
        let op = match known {
            Known::Add => Binary::Add,
            Known::Subtract => Binary::Subtract,
            Known::Multiply => Binary::Multiply,
            Known::Band => Binary::And,
            Known::Bor => Binary::Or,
            Known::Bxor => Binary::Xor,
            Known::Shl | Known::Shr | Known::Rotl | Known::Rotr if has_count => {
                return Some(self.move_bits(known, args));
            }
            Known::Bnot if first == WORD => {
                let bits = self.residue(args[0]);
                let flipped = self.out.binary_with(Binary::Xor, bits, -1);
                return Some(self.word(flipped));
            }
            Known::ModMake if first == Kinds::INT && self.definitions.int(args[1]) == Some(LOW_32_BITS + 1) => {
                let bits = self.residue(args[0]);
                return Some(self.word(bits));
            }
            Known::ModValue if first == WORD => return Some(Held::Plain(self.residue(args[0]))),
            _ => return None,
        };
        (has_words && first.single().is_some() && second.single().is_some()).then(|| {
            let (left, right) = (self.residue(args[0]), self.residue(args[1]));
            let bits = self.out.binary(op, left, right);
            self.word(bits)
        })
    }

    /// Of a word or an int, which is not reduced yet.
    fn residue(&mut self, value: Value) -> Value {
        let plain = self.as_kind(value, self.expected(value, Kinds::ANY));
        self.cast(plain, Type::I64)
    }

    fn word(&mut self, bits: Value) -> Held {
        let reduced = self.out.binary_with(Binary::And, bits, LOW_32_BITS);
        Held::Plain(self.cast(reduced, Type::of(WORD)))
    }

    fn move_bits(&mut self, known: Known, args: &[Value]) -> Held {
        let (bits, mut count) = (self.residue(args[0]), self.residue(args[1]));
        self.guard_compare(Compare::Below, count, 32);
        if known == Known::Rotl {
            let zero = self.out.int(0);
            let negated = self.out.binary(Binary::Subtract, zero, count);
            count = self.out.binary_with(Binary::And, negated, 31);
        }
        let op = match known {
            Known::Shl => Binary::ShiftLeft,
            Known::Shr => Binary::ShiftRightUnsigned,
            _ => Binary::RotateRight32,
        };
        let moved = self.out.binary(op, bits, count);
        self.word(moved)
    }
}
