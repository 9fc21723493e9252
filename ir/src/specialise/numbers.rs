//! Arithmetic, order, bits and conversions on unboxed ints and floats.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::{Form, Held};
use crate::known::Known;
use crate::*;

const INT_OR_UNIT: Kinds = Kinds::INT.or(Kinds::UNIT);
const INT_OR_FLOAT: Kinds = Kinds::INT.or(Kinds::FLOAT);
const OPERAND: Kinds = Kinds::NUMBER.or(Kinds::UNIT);
pub(super) const LOW_32_BITS: i64 = 0xffff_ffff;
/// Every float below this is an int once it is truncated.
const LARGE_FLOAT: f64 = 4e18;

#[derive(Clone, Copy, PartialEq)]
enum Operands {
    Ints,
    Floats,
}

impl Specialiser<'_> {
    pub(super) fn number_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let args = &inst.args[..];
        let result = match known {
            Known::Add => self.arithmetic(inst, OPERAND | Kinds::STRING, Checked::Add, Binary::Add),
            Known::Subtract => self.arithmetic(inst, OPERAND, Checked::Subtract, Binary::Subtract),
            Known::Multiply => self.arithmetic(inst, OPERAND, Checked::Multiply, Binary::Multiply),
            Known::Divide | Known::Remainder | Known::FloorQuotient => self.division(known, inst),
            Known::Pow
                if self.definitions.int(args[1]) == Some(2)
                    && self.is_fast()
                    && self.expected(args[0], OPERAND) == Kinds::INT =>
            {
                let base = self.as_int(args[0]);
                Some(self.checked(Checked::Multiply, [base, base]))
            }
            Known::Less => self.order(Compare::Less, args),
            Known::LessEqual => self.order(Compare::LessEqual, args),
            Known::Greater => self.order(Compare::Greater, args),
            Known::GreaterEqual => self.order(Compare::GreaterEqual, args),
            Known::Equal => self.equal_numbers(args),
            Known::Band => self.rotation(args).or_else(|| self.bitwise(Binary::And, args)),
            Known::Bor => self.rotation_of(args, false).or_else(|| self.bitwise(Binary::Or, args)),
            Known::Bxor => self.bitwise(Binary::Xor, args),
            Known::Shl => self.shift(Binary::ShiftLeft, args),
            Known::Shr => self.shift(Binary::ShiftRight, args),
            Known::Bnot => self.bits(args[0]).map(|bits| self.out.binary_with(Binary::Xor, bits, -1)),
            Known::Max | Known::Min => self.extreme(known, args),
            Known::Real => self.expected(args[0], OPERAND).within(INT_OR_FLOAT).then(|| self.as_real(args[0])),
            Known::Pos | Known::Index => self.position_argument(known, inst),
            Known::Negate
            | Known::Abs
            | Known::Floor
            | Known::Ceil
            | Known::Trunc
            | Known::Round
            | Known::Sqrt
            | Known::ToInt
            | Known::ToNum
            | Known::Num
            | Known::I64
            | Known::Fit => {
                match self.expected(
                    args[0],
                    if known == Known::ToNum || known == Known::Num { Kinds::ANY } else { Kinds::NUMBER },
                ) {
                    Kinds::INT => self.of_int(known, args),
                    Kinds::FLOAT => self.of_float(known, args[0]),
                    _ => None,
                }
            }
            _ => None,
        };
        result.map(Held::Plain)
    }

    fn operands(&self, args: &[Value], valid: Kinds) -> Option<Operands> {
        let [left, right] = [args[0], args[1]].map(|value| self.expected(value, valid));
        let both = left | right;
        if left.is_empty() || right.is_empty() {
            None
        } else if both.within(INT_OR_UNIT) {
            Some(Operands::Ints)
        } else {
            (both.within(INT_OR_FLOAT) && (left == Kinds::FLOAT || right == Kinds::FLOAT)).then_some(Operands::Floats)
        }
    }

    /// Unit counts as 0, which is what its bits are.
    fn as_int(&mut self, value: Value) -> Value {
        let plain = self.as_kind(value, self.expected(value, Kinds::ANY) & Kinds::UNIT | Kinds::INT);
        self.cast(plain, Type::I64)
    }

    fn as_real(&mut self, value: Value) -> Value {
        let kinds = self.expected(value, Kinds::ANY) & INT_OR_FLOAT;
        let plain = self.as_kind(value, if kinds.is_empty() { INT_OR_FLOAT } else { kinds });
        if self.out.type_of(plain) == Type::F64 {
            return plain;
        }
        let int = self.cast(plain, Type::I64);
        let converted = self.out.value(Machine::Convert, &[int], Type::F64);
        if int == plain {
            return converted;
        }
        let (is_float, float) = (self.is(value, Kinds::FLOAT), self.cast(plain, Type::F64));
        self.out.select(is_float, float, converted)
    }

    fn pair(&mut self, operands: Operands, args: &[Value]) -> [Value; 2] {
        [args[0], args[1]]
            .map(|value| if operands == Operands::Ints { self.as_int(value) } else { self.as_real(value) })
    }

    pub(super) fn checked(&mut self, op: Checked, operands: [Value; 2]) -> Value {
        let results = self.out.inst(Machine::Checked(op), &operands, &[Type::I64, Type::Bool]);
        let fits = self.out.unary(Unary::Not, results[1]);
        self.guard(fits);
        results[0]
    }

    fn arithmetic(&mut self, inst: &Inst, valid: Kinds, checked: Checked, plain: Binary) -> Option<Value> {
        let args = &inst.args[..];
        let operands = self.operands(args, valid).filter(|&operands| self.is_fast() || operands == Operands::Floats)?;
        let [left, right] = self.pair(operands, args);
        Some(if operands == Operands::Ints && !self.cannot_overflow(inst.results[0]) {
            self.checked(checked, [left, right])
        } else {
            self.out.binary(plain, left, right)
        })
    }

    fn division(&mut self, known: Known, inst: &Inst) -> Option<Value> {
        let args = &inst.args[..];
        let operands = self.operands(args, OPERAND)?;
        if operands == Operands::Floats && known != Known::Remainder {
            let [left, right] = self.pair(operands, args);
            let quotient = self.out.binary(Binary::Divide, left, right);
            return Some(if known == Known::Divide { quotient } else { self.out.unary(Unary::Floor, quotient) });
        }
        let constant = self.definitions.int(args[1]);
        if operands == Operands::Floats
            || (known == Known::Divide && !(self.is_fast() && self.guessed(inst.results[0]) == Kinds::INT))
            || !constant.map_or(self.is_fast(), |divisor| divisor > 0)
        {
            return None;
        }
        let [left, right] = self.pair(operands, args);
        if constant.is_none() {
            self.guard_compare(Compare::Greater, right, 0);
        }
        if let Some(divisor) = constant.filter(|divisor| known == Known::FloorQuotient && divisor.count_ones() == 1) {
            return Some(self.out.binary_with(Binary::ShiftRight, left, divisor.trailing_zeros().into()));
        }
        let remainder = self.out.binary(Binary::Remainder, left, right);
        if known == Known::Remainder {
            return Some(remainder);
        }
        let truncated = self.out.binary(Binary::Divide, left, right);
        if known == Known::Divide {
            self.guard_compare(Compare::Equal, remainder, 0);
            return Some(truncated);
        }
        let minus_one_if_negative = self.out.binary_with(Binary::ShiftRight, remainder, 63);
        Some(self.out.binary(Binary::Add, truncated, minus_one_if_negative))
    }

    fn order(&mut self, op: Compare, args: &[Value]) -> Option<Value> {
        let may_be_strings = args.iter().all(|&value| self.likely(value).meets(Kinds::STRING));
        let operands = self.operands(args, if may_be_strings { OPERAND | Kinds::STRING } else { OPERAND })?;
        let [left, right] = self.pair(operands, args);
        Some(self.out.compare(op, left, right))
    }

    fn equal_numbers(&mut self, args: &[Value]) -> Option<Value> {
        let is_number = |&value: &Value| self.is_expected(value, Kinds::INT) || self.is_expected(value, Kinds::FLOAT);
        let operands = self.operands(args, Kinds::ANY).filter(|_| args.iter().all(is_number))?;
        let [left, right] = self.pair(operands, args);
        Some(self.out.compare(Compare::Equal, left, right))
    }

    fn extreme(&mut self, known: Known, args: &[Value]) -> Option<Value> {
        let kinds = self.expected(args[0], OPERAND);
        if kinds != self.expected(args[1], OPERAND) || (kinds != Kinds::INT && kinds != Kinds::FLOAT) {
            return None;
        }
        let (first, second) = (self.as_kind(args[0], kinds), self.as_kind(args[1], kinds));
        let mut takes_second =
            self.out.compare(if known == Known::Max { Compare::Greater } else { Compare::Less }, second, first);
        if kinds == Kinds::FLOAT {
            let first_is_nan = self.out.compare(Compare::NotEqual, first, first);
            takes_second = self.out.binary(Binary::Or, takes_second, first_is_nan);
        }
        Some(self.out.select(takes_second, second, first))
    }

    /// An operand of a bitwise operator, which is an int unless there is word of a modint.
    fn bits(&mut self, value: Value) -> Option<Value> {
        self.are_bits(&[value]).then(|| self.as_kind(value, Kinds::INT))
    }

    fn are_bits(&self, values: &[Value]) -> bool {
        values.iter().all(|&value| {
            let expected = self.expected(value, Kinds::INT | Kinds::MODINT);
            expected == Kinds::INT || (self.is_fast() && expected == Kinds::INT | Kinds::MODINT)
        })
    }

    fn bitwise(&mut self, op: Binary, args: &[Value]) -> Option<Value> {
        let [left, right] =
            self.are_bits(args).then(|| [args[0], args[1]].map(|value| self.as_kind(value, Kinds::INT)))?;
        Some(self.out.binary(op, left, right))
    }

    fn shift(&mut self, op: Binary, args: &[Value]) -> Option<Value> {
        if !self.definitions.int(args[1]).map_or(self.is_fast(), |count| (0..64).contains(&count))
            || !self.are_bits(args)
        {
            return None;
        }
        if self.definitions.int(args[1]).is_none() {
            let count = self.as_kind(args[1], Kinds::INT);
            self.guard_compare(Compare::Below, count, 64);
        }
        self.bitwise(op, args)
    }

    /// `((x shr n) bor (x shl (32 - n))) band 0xffffffff`.
    fn rotation(&mut self, args: &[Value]) -> Option<Value> {
        let halves = self.definitions.operands_of(Known::Bor, self.masked(args)?)?;
        self.rotation_of(halves, true)
    }

    /// The mask that a loop likely keeps an int within, as it does a hash or a checksum.
    pub(super) fn carried_mask(&self, param: Value, held: Held) -> Option<i64> {
        let (&first, others) = self.uses.sources(param).split_first()?;
        let mut value = *others.first().filter(|_| others.len() == 1 && self.form(held) == Form::Plain(Type::I64))?;
        // It may be handed on from one variable to the next.
        for _ in 0..8 {
            value = if let &[_, next] = self.uses.sources(value) { next } else { value };
        }
        let mask = self.definitions.int(self.definitions.operands_of(Known::Band, value)?[1])?;
        let starts_within = self.definitions.int(first).is_none_or(|start| start & mask == start);
        ((0..i64::MAX).contains(&mask) && (mask + 1).count_ones() == 1 && starts_within).then_some(mask)
    }

    fn masked(&self, args: &[Value]) -> Option<Value> {
        (0..2).find(|&mask| self.definitions.int(args[mask]) == Some(LOW_32_BITS)).map(|mask| args[1 - mask])
    }

    /// The two halves of a rotation of 32 bits, in either order. Unless the whole is masked, the left shift must be.
    fn rotation_of(&mut self, halves: &[Value], is_masked: bool) -> Option<Value> {
        let definitions = &self.definitions;
        let (value, count) = [(halves[0], halves[1]), (halves[1], halves[0])].into_iter().find_map(|(low, high)| {
            let inner = definitions.operands_of(Known::Band, high).and_then(|args| self.masked(args));
            let high = definitions.operands_of(Known::Shl, inner.or(is_masked.then_some(high))?)?;
            let low = definitions.operands_of(Known::Shr, low)?;
            let count = definitions.int(low[1]).filter(|count| (1..32).contains(count))?;
            (low[0] == high[0] && definitions.int(high[1]) == Some(32 - count)).then_some((low[0], count))
        })?;
        let Some(Held::Plain(word)) = self.state.get(&value).copied().filter(|_| self.is_fast()) else { return None };
        (self.out.type_of(word) == Type::I64).then(|| {
            self.guard_compare(Compare::Below, word, LOW_32_BITS + 1);
            self.out.binary_with(Binary::RotateRight32, word, count)
        })
    }

    fn of_int(&mut self, known: Known, args: &[Value]) -> Option<Value> {
        let needs_check = matches!(known, Known::Negate | Known::Abs | Known::Fit);
        if known == Known::Sqrt || (needs_check && !self.is_fast()) {
            return None;
        }
        let number = self.as_kind(args[0], Kinds::INT);
        if known == Known::Fit {
            let bits = self.definitions.int(args[1])?;
            if bits < 64 {
                let offset = self.out.binary_with(Binary::Add, number, 1 << (bits - 1));
                self.guard_compare(Compare::Below, offset, 1 << bits);
            }
        } else if needs_check {
            let zero = self.out.int(0);
            let negated = self.checked(Checked::Subtract, [zero, number]);
            let is_negative = self.out.compare(Compare::Less, number, zero);
            return Some(if known == Known::Abs { self.out.select(is_negative, negated, number) } else { negated });
        }
        Some(number)
    }

    fn of_float(&mut self, known: Known, value: Value) -> Option<Value> {
        let op = match known {
            Known::Negate => Unary::Negate,
            Known::Abs => Unary::Abs,
            Known::Floor => Unary::Floor,
            Known::Ceil => Unary::Ceil,
            Known::Trunc => Unary::Trunc,
            Known::Sqrt if self.is_fast() => Unary::Sqrt,
            Known::ToNum | Known::Fit => return Some(self.as_kind(value, Kinds::FLOAT)),
            Known::ToInt | Known::Num | Known::I64 if self.is_fast() => {
                return Some(self.truncated(value, known == Known::ToInt));
            }
            _ => return None,
        };
        let number = self.as_kind(value, Kinds::FLOAT);
        if op == Unary::Sqrt {
            self.guard_compare(Compare::GreaterEqual, number, 0);
        }
        Some(self.out.unary(op, number))
    }

    fn truncated(&mut self, value: Value, must_be_whole: bool) -> Value {
        let number = self.as_kind(value, Kinds::FLOAT);
        let size = self.out.unary(Unary::Abs, number);
        self.guard_compare(Compare::Less, size, LARGE_FLOAT.to_bits() as i64);
        let int = self.out.value(Machine::Convert, &[number], Type::I64);
        if must_be_whole {
            let back = self.out.value(Machine::Convert, &[int], Type::F64);
            let is_whole = self.out.compare(Compare::Equal, back, number);
            self.guard(is_whole);
        }
        int
    }

    pub(super) fn is_position(&self, value: Value) -> bool {
        let kinds = self.expected(value, Kinds::REAL);
        kinds == Kinds::INT
            || (self.is_fast()
                && (kinds == Kinds::FLOAT || self.likely(value) == Kinds::ANY || kinds == Kinds::INTEGER))
    }

    /// An index, for which `is_position` holds. It may be negative.
    pub(super) fn as_position(&mut self, value: Value) -> Value {
        if self.expected(value, Kinds::REAL) != Kinds::FLOAT {
            return self.as_kind(value, Kinds::INT);
        }
        let number = self.as_kind(value, Kinds::FLOAT);
        self.guard_compare(Compare::GreaterEqual, number, 0);
        self.truncated(value, false)
    }

    fn position_argument(&mut self, known: Known, inst: &Inst) -> Option<Value> {
        if !self.is_position(inst.args[0]) || (known == Known::Index && !self.is_fast()) {
            return None;
        }
        let position = self.as_position(inst.args[0]);
        let is_valid = self.out.compare_with(Compare::GreaterEqual, position, 0);
        if known == Known::Index {
            self.guard(is_valid);
        }
        // The fast path of `char_code` takes any negative number for no position, in both versions.
        if known == Known::Index || self.uses.sole_user(inst.results[0]) == Some(Known::CharCode) {
            return Some(position);
        }
        let none = self.out.int(-1);
        Some(self.out.select(is_valid, position, none))
    }
}
