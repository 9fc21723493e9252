//! The primitives that operators and numeric conversions stand for.

use super::*;
use crate::kinds::Kinds;

const ONE: &[Param] = &[any("x")];
const TWO: &[Param] = &[any("a"), any("b")];
/// `place` says which argument of what is being converted, for the message.
const CONVERTED: &[Param] = &[any("x"), string("place")];
const BITS: Kinds = Kinds::INT.or(Kinds::MODINT);

pub const SECTIONS: &[Section] = &[Section {
    title: "Operators",
    rows: &[
        primitive("__add", "pat_number_add", &[any("a").owned(), any("b")], Kinds::NUMBER.or(Kinds::STRING)).fails(),
        primitive("__subtract", "pat_number_subtract", TWO, Kinds::NUMBER).fails(),
        primitive("__multiply", "pat_number_multiply", TWO, Kinds::NUMBER).fails(),
        primitive("__divide", "pat_number_divide", TWO, Kinds::NUMBER).fails(),
        primitive("__remainder", "pat_number_remainder", TWO, Kinds::REAL).fails(),
        primitive("__negate", "pat_number_negate", ONE, Kinds::NUMBER).fails(),
        // `floor(a / b)`, without making the rational.
        primitive("__floor_quotient", "pat_number_floor_quotient", TWO, Kinds::INTEGER.or(Kinds::FLOAT)).fails(),
        primitive("__less", "pat_number_less", TWO, Kinds::BOOL).fails(),
        primitive("__less_equal", "pat_number_less_equal", TWO, Kinds::BOOL).fails(),
        primitive("__greater", "pat_number_greater", TWO, Kinds::BOOL).fails(),
        primitive("__greater_equal", "pat_number_greater_equal", TWO, Kinds::BOOL).fails(),
        primitive("__band", "pat_number_band", TWO, BITS).fails(),
        primitive("__bor", "pat_number_bor", TWO, BITS).fails(),
        primitive("__bxor", "pat_number_bxor", TWO, BITS).fails(),
        primitive("__shl", "pat_number_shl", TWO, BITS).fails(),
        // `shl` under `--int i32`: the count is 0 to 31, and bits leave at 32.
        primitive("__shl32", "pat_number_shl32", TWO, BITS).fails(),
        primitive("__shr", "pat_number_shr", TWO, BITS).fails(),
        primitive("__bnot", "pat_number_bnot", ONE, BITS).fails(),
        // An integer literal beyond 64 bits, from its decimal digits.
        primitive("__bigint", "pat_number_bigint_literal", &[string("digits")], Kinds::BIGINT),
        // `x` itself, or an error if it is exact and needs more than `bits` signed bits: `--int`.
        primitive("__fit", "pat_number_fit", &[any("x").owned(), int("bits")], Kinds::ANY).fails(),
        primitive("__real", "pat_convert_real", CONVERTED, Kinds::FLOAT).fails(),
        primitive("__num", "pat_convert_num", CONVERTED, Kinds::INT).fails(),
        primitive("__index", "pat_convert_index", CONVERTED, Kinds::INT).fails(),
        primitive("__i64", "pat_convert_i64", CONVERTED, Kinds::INT).fails(),
        primitive("__pos", "pat_convert_pos", ONE, Kinds::INT),
    ],
}];
