//! Mathematics, bits, modular integers and intervals.

use super::*;
use crate::kinds::Kinds;

const ONE: &[Param] = &[any("x")];
const TWO: &[Param] = &[any("a"), any("b")];
const WHOLE: Kinds = Kinds::INTEGER.or(Kinds::FLOAT);

pub const SECTIONS: &[Section] = &[Section {
    title: "Mathematics",
    rows: &[
        primitive("to_num", "pat_number_from_value", ONE, Kinds::NUMBER),
        primitive("abs", "pat_math_abs", ONE, Kinds::REAL).fails(),
        primitive("floor", "pat_math_floor", ONE, WHOLE).fails(),
        primitive("ceil", "pat_math_ceil", ONE, WHOLE).fails(),
        primitive("trunc", "pat_math_trunc", ONE, WHOLE).fails(),
        primitive("round", "pat_math_round", ONE, WHOLE).fails(),
        primitive("sqrt", "pat_math_sqrt", ONE, Kinds::REAL.or(Kinds::COMPLEX)).fails(),
        primitive("pow", "pat_math_pow", TWO, Kinds::REAL.or(Kinds::MODINT)).fails(),
        primitive("max", "pat_math_max", TWO, Kinds::REAL).fails(),
        primitive("min", "pat_math_min", TWO, Kinds::REAL).fails(),
        primitive("to_int", "pat_math_to_int", ONE, Kinds::INTEGER).fails(),
        primitive("mod_make", "pat_modint_make", &[any("x"), any("n")], Kinds::MODINT).fails(),
        primitive("mod_value", "pat_modint_value", &[only("m", Kinds::MODINT)], Kinds::INTEGER),
        primitive("rotl", "pat_modint_rotl", &[only("m", Kinds::MODINT), int("count")], Kinds::MODINT).fails(),
        primitive("rotr", "pat_modint_rotr", &[only("m", Kinds::MODINT), int("count")], Kinds::MODINT).fails(),
    ],
}];
