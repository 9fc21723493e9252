//! Mathematics, bits, modular integers and intervals.

use super::*;
use crate::kinds::Kinds;

const ONE: &[Param] = &[any("x")];
const TWO: &[Param] = &[any("a"), any("b")];
const ONE_FLOAT: &[Param] = &[param("x", Takes::Real)];
const TWO_FLOATS: &[Param] = &[param("a", Takes::Real), param("b", Takes::Real)];
const TWO_REALS: &[Param] = &[only("a", Kinds::REAL), only("b", Kinds::REAL)];
const WHOLE: Kinds = Kinds::INTEGER.or(Kinds::FLOAT);
const WORD: Param = param("n", Takes::I64);
const AT: Param = param("at", Takes::I64);
const WIDTH: Param = param("width", Takes::I64);
const MODINT: Param = only("m", Kinds::MODINT);
const INTERVAL: Param = only("range", Kinds::INTERVAL);

pub const SECTIONS: &[Section] = &[
    Section { title: "Converting numbers", rows: CONVERSIONS },
    Section { title: "Mathematics", rows: MATHEMATICS },
    Section { title: "Bits", rows: BITS },
    Section { title: "Random numbers", rows: RANDOM },
    Section { title: "Modular integers", rows: MODINTS },
    Section { title: "Intervals", rows: INTERVALS },
];

const CONVERSIONS: &[Builtin] = &[
    primitive("to_num", "pat_number_from_value", ONE, Kinds::NUMBER)
        .doc("The number that a string spells once trimmed, or float 0 if it spells none. A number is unchanged, a bool gives 1 or 0, and any other value 0.")
        .example(r#"print([to_num(" 41 ") + 1, to_num("2.5e1"), to_num("many")])"#, "[42, 25, 0]\n"),
    // What `to_num` reads, or unit where it falls back to 0.
    primitive("__parse_number", "pat_number_parse", &[string("text")], WHOLE.or(Kinds::UNIT)),
    in_std("try_to_num", &[string("text")], Kinds::LIST)
        .doc("`Ok` with the number that `to_num` reads, or `Err` where `to_num` falls back to 0.")
        .example(r#"print([try_to_num("12"), try_to_num("12abc")[0]])"#, "[[Ok, 12], Err]\n"),
    in_std("try_to_exact", &[string("text")], Kinds::LIST)
        .doc("As `try_to_num`, but a decimal or a fraction gives an exact number, never a float.")
        .example(r#"print([try_to_exact("0.1"), try_to_exact("3/12")])"#, "[[Ok, 1/10], [Ok, 1/4]]\n"),
    primitive("to_int", "pat_math_to_int", ONE, Kinds::INTEGER)
        .fails()
        .doc("An integer unchanged, or a whole float as an integer of any size. Anything else is an error.")
        .example("print(type_of(to_int(floor(2.5))))", "int\n"),
    in_std("to_float", &[only("x", Kinds::REAL)], Kinds::FLOAT)
        .doc("The float nearest to `x`. An exact number too large for a float is an error.")
        .example("print(to_float(1 / 4))", "0.25\n"),
    in_std("to_fixed", &[only("x", Kinds::REAL.or(Kinds::UNIT)), param("places", Takes::Real)], Kinds::STRING)
        .doc("The exact value of `x`, rounded to `places` digits after the point. A float exactly halfway goes to the even digit, and a rational the way its float does.")
        .example("print([to_fixed(2 / 3, 4), to_fixed(2.5, 0)])", "[0.6667, 2]\n"),
    in_std("to_radix", &[only("n", Kinds::INTEGER), int("base")], Kinds::STRING)
        .doc("The digits of `n` in a base from 2 to 36, in lower case.")
        .example("print(to_radix(-255, 16))", "-ff\n"),
    in_std("try_from_radix", &[string("text"), int("base")], Kinds::LIST)
        .doc("`Ok` with the integer that an optional sign and digits of either case spell in a base from 2 to 36, or `Err`.")
        .example(r#"print([try_from_radix("ff", 16), try_from_radix("12", 2)[0]])"#, "[[Ok, 255], Err]\n"),
    in_std("numeric_kind", ONE, Kinds::STRING)
        .doc("As `type_of` for a number, and `\"other\"` for any other value.")
        .example(r#"print([numeric_kind(1 / 2), numeric_kind("1")])"#, "[rational, other]\n"),
];

const MATHEMATICS: &[Builtin] = &[
    primitive("abs", "pat_math_abs", ONE, Kinds::REAL)
        .fails()
        .doc("The magnitude of a real or complex number.")
        .example("print([abs(-3 / 4), abs(3 + sqrt(-16))])", "[3/4, 5]\n"),
    primitive("floor", "pat_math_floor", ONE, WHOLE)
        .fails()
        .doc("Rounds down. A float gives a float, and an exact number an integer.")
        .example("print([floor(7 / 2), floor(-0.5)])", "[3, -1]\n"),
    primitive("ceil", "pat_math_ceil", ONE, WHOLE)
        .fails()
        .doc("As `floor`, but rounds up.")
        .example("print(ceil(7 / 2))", "4\n"),
    primitive("trunc", "pat_math_trunc", ONE, WHOLE)
        .fails()
        .doc("As `floor`, but rounds toward zero.")
        .example("print(trunc(-7 / 2))", "-3\n"),
    primitive("round", "pat_math_round", ONE, WHOLE)
        .fails()
        .doc("As `floor`, but rounds to the nearest, and halves away from zero.")
        .example("print([round(2.5), round(-7 / 2)])", "[3, -4]\n"),
    in_std("floor_div", TWO_REALS, WHOLE)
        .doc("The quotient, rounded down.")
        .example("print(floor_div(-7, 2))", "-4\n"),
    in_std("floor_mod", TWO_REALS, Kinds::REAL)
        .doc("What `floor_div` leaves over, which has the sign of `b`.")
        .example("print([floor_mod(-1, 7), -1 % 7])", "[6, -1]\n"),
    primitive("gcd", "pat_math_gcd", &[only("a", Kinds::INTEGER), only("b", Kinds::INTEGER)], Kinds::INTEGER)
        .doc("The greatest common divisor, which is never negative.")
        .example("print(gcd(-12, 18))", "6\n"),
    primitive("numerator", "pat_math_numerator", &[only("x", Kinds::EXACT)], Kinds::INTEGER)
        .doc("The numerator of an exact number in lowest terms. It carries the sign.")
        .example("print(numerator(6 / -4))", "-3\n"),
    primitive("denominator", "pat_math_denominator", &[only("x", Kinds::EXACT)], Kinds::INTEGER)
        .doc("The denominator of an exact number in lowest terms; 1 for an integer.")
        .example("print(denominator(6 / -4))", "2\n"),
    primitive("sqrt", "pat_math_sqrt", ONE, Kinds::REAL.or(Kinds::COMPLEX))
        .fails()
        .doc("The square root: exact if `x` is the square of an exact number, otherwise a float, and complex if `x` is negative.")
        .example("print([sqrt(9 / 49), sqrt(2), sqrt(-4)])", "[3/7, 1.4142135623730951, 0+2i]\n"),
    primitive("pow", "pat_math_pow", TWO, Kinds::REAL.or(Kinds::MODINT))
        .fails()
        .doc("`a` to the power `b`: exact if `a` is exact and `b` is an int, a modint if `a` is one, and otherwise a float.")
        .example("print([pow(2, 70), pow(2, -2), pow(4, 0.5)])", "[1180591620717411303424, 1/4, 2]\n"),
    primitive("max", "pat_math_max", TWO, Kinds::REAL)
        .fails()
        .doc("The greater of two real numbers, unchanged; `a` if they are equal. If one is NaN, the other.")
        .example("print(max(1 / 3, 0.25))", "1/3\n"),
    primitive("min", "pat_math_min", TWO, Kinds::REAL)
        .fails()
        .doc("As `max`, but the lesser.")
        .example("print(min(1 / 3, 0.25))", "0.25\n"),
    primitive("sin", "pat_math_sin", ONE_FLOAT, Kinds::FLOAT)
        .doc("The sine of an angle in radians. The last digit of this function and those below may vary between targets.")
        .example("print(to_fixed(sin(1), 4))", "0.8415\n"),
    primitive("cos", "pat_math_cos", ONE_FLOAT, Kinds::FLOAT)
        .doc("The cosine.")
        .example("print(to_fixed(cos(1), 4))", "0.5403\n"),
    primitive("tan", "pat_math_tan", ONE_FLOAT, Kinds::FLOAT)
        .doc("The tangent.")
        .example("print(to_fixed(tan(1), 4))", "1.5574\n"),
    primitive("asin", "pat_math_asin", ONE_FLOAT, Kinds::FLOAT)
        .doc("The inverse sine; NaN outside -1 to 1.")
        .example("print([to_fixed(asin(1), 4), asin(2)])", "[1.5708, NaN]\n"),
    primitive("acos", "pat_math_acos", ONE_FLOAT, Kinds::FLOAT)
        .doc("The inverse cosine; NaN outside -1 to 1.")
        .example("print(to_fixed(acos(-1), 4))", "3.1416\n"),
    primitive("atan", "pat_math_atan", ONE_FLOAT, Kinds::FLOAT)
        .doc("The inverse tangent.")
        .example("print(to_fixed(atan(1), 4))", "0.7854\n"),
    primitive("atan2", "pat_math_atan2", &[param("y", Takes::Real), param("x", Takes::Real)], Kinds::FLOAT)
        .doc("The angle of the point (`x`, `y`), from -π to π.")
        .example("print(to_fixed(atan2(1, -1), 4))", "2.3562\n"),
    primitive("exp", "pat_math_exp", ONE_FLOAT, Kinds::FLOAT)
        .doc("e to the power `x`.")
        .example("print(to_fixed(exp(1), 4))", "2.7183\n"),
    primitive("log", "pat_math_log", ONE_FLOAT, Kinds::FLOAT)
        .doc("The natural logarithm.")
        .example("print([to_fixed(log(10), 4), log(0)])", "[2.3026, -inf]\n"),
    in_std("add", TWO_FLOATS, Kinds::FLOAT).doc("The sum, as a float.").example("print(add(1 / 2, 1))", "1.5\n"),
    in_std("subtract", TWO_FLOATS, Kinds::FLOAT)
        .doc("The difference, as a float.")
        .example("print(subtract(1 / 2, 1))", "-0.5\n"),
    in_std("multiply", TWO_FLOATS, Kinds::FLOAT)
        .doc("The product, as a float.")
        .example("print(multiply(1 / 2, 3))", "1.5\n"),
];

const BITS: &[Builtin] = &[
    in_std("bit_get", &[WORD, AT], Kinds::INT)
        .doc("Bit `at` of `n` in 64-bit two's complement, with bit 0 lowest.")
        .example("print([bit_get(5, 0), bit_get(5, 1)])", "[1, 0]\n"),
    in_std("bit_set", &[WORD, AT, param("value", Takes::I64)], Kinds::INT)
        .doc("`n` with bit `at` cleared if `value` is 0, and otherwise set.")
        .example("print(bit_set(5, 1, 1))", "7\n"),
    in_std("bit_slice", &[WORD, AT, WIDTH], Kinds::INT)
        .doc("The `width` bits from `at`, unsigned. A width of 64 gives `n` itself.")
        .example("print(bit_slice(180, 4, 4))", "11\n"),
    in_std("bit_set_slice", &[WORD, AT, WIDTH, param("value", Takes::I64)], Kinds::INT)
        .doc("`n` with those bits replaced by the low bits of `value`.")
        .example("print(bit_set_slice(255, 4, 4, 1))", "31\n"),
    primitive("float_bits", "pat_float_bits", ONE_FLOAT, Kinds::INT)
        .doc("The 64 bits of a float, read as signed. Every NaN gives those of the positive quiet one.")
        .example("print(to_radix(float_bits(1.5), 16))", "3ff8000000000000\n"),
    primitive("float_from_bits", "pat_float_from_bits", &[int("n")], Kinds::FLOAT)
        .doc("The float that has these 64 bits.")
        .example("print(float_from_bits(1 shl 62))", "2\n"),
];

const RANDOM: &[Builtin] = &[
    primitive("rand_seed", "pat_random_seed", &[int("seed")], Kinds::UNIT)
        .writes()
        .doc("Restarts this thread's generator, which is SplitMix64 on every target and is not fit for secrets. The seed starts as 0, and in an item of `parallel_map` as its position.")
        .example("rand_seed(7)\nlet first = rand_float()\nrand_seed(7)\nprint(first == rand_float())", "true\n"),
    // The top 63 bits of the generator's next output.
    primitive("__random_bits", "pat_random_bits", &[], Kinds::INT).writes(),
    in_std("rand_below", &[only("n", Kinds::INTEGER)], Kinds::INTEGER)
        .writes()
        .doc("An integer from 0 up to but not including `n`, each equally likely.")
        .example("rand_seed(0)\nprint(rand_below(1000))", "767\n"),
    in_std("rand_float", &[], Kinds::FLOAT)
        .writes()
        .doc("A float from 0 up to but not including 1, made of the top 53 bits of the generator's next output.")
        .example("rand_seed(0)\nprint(rand_float())", "0.8833108082136426\n"),
];

const MODINTS: &[Builtin] = &[
    primitive("mod_make", "pat_modint_make", &[any("x"), any("n")], Kinds::MODINT)
        .fails()
        .doc("The integer or modint `x` modulo `n`, an integer of at least 2. It has `+`, `-`, `*`, `/` and `pow`, and the bitwise operators if `n` is a power of 2 up to 2^64.")
        .example("print(mod_make(20, 13) * 2)", "1 mod 13\n"),
    primitive("mod_value", "pat_modint_value", &[MODINT], Kinds::INTEGER)
        .doc("The residue, from 0 to the modulus less 1.")
        .example("print(mod_value(mod_make(-2, 13)))", "11\n"),
    in_std("mod_reveal", &[MODINT], Kinds::INTEGER)
        .doc("Another name for `mod_value`.")
        .example("print(mod_reveal(mod_make(-2, 13)))", "11\n"),
    primitive("mod_modulus", "pat_modint_modulus", &[MODINT], Kinds::INTEGER)
        .doc("The modulus.")
        .example("print(mod_modulus(mod_make(-2, 13)))", "13\n"),
    primitive("rotl", "pat_modint_rotl", &[MODINT, int("count")], Kinds::MODINT)
        .fails()
        .doc("A modint modulo 2^k, rotated left by 0 to k bits.")
        .example("print(rotl(mod_make(129, 256), 1))", "3 mod 256\n"),
    primitive("rotr", "pat_modint_rotr", &[MODINT, int("count")], Kinds::MODINT)
        .fails()
        .doc("As `rotl`, but to the right.")
        .example("print(rotr(mod_make(3, 256), 1))", "129 mod 256\n"),
];

const INTERVALS: &[Builtin] = &[
    primitive(
        "interval_make",
        "pat_interval_make",
        &[only("lo", Kinds::REAL), only("hi", Kinds::REAL)],
        Kinds::INTERVAL,
    )
    .fails()
    .doc("The closed interval from `lo` to `hi`. It has `+`, `-`, `*` and `==`, where a real number counts as a point.")
    .example("print(interval_make(-1, 2) * 3 + 1)", "[-2,7]\n"),
    primitive("interval_lo", "pat_interval_lo", &[INTERVAL], Kinds::REAL)
        .doc("The lower end.")
        .example("print(interval_lo(interval_make(1, 2)))", "1\n"),
    primitive("interval_hi", "pat_interval_hi", &[INTERVAL], Kinds::REAL)
        .doc("The upper end.")
        .example("print(interval_hi(interval_make(1, 2)))", "2\n"),
];
