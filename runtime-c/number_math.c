/* The mathematical functions. */
#include <math.h>

#include "tower.h"

/* Lends the argument, with unit as 0, or fails. */
PAT_INLINE pat_value math_real(pat_tag tag, pat_bits bits, const char *place) {
    pat_value value = pat_unit_as_zero(pat_make(tag, bits));
    return pat_among(value, PAT_REALS) ? value : pat_fail_kind(place, "a real number", value);
}

static bool math_is_negative(pat_value real) {
    return real.tag == PAT_FLOAT ? pat_as_float(real.bits) < 0 : pat_integer_is_negative(pat_numerator(real));
}

/* Whether the integer is a square. If so, the caller owns `root`. */
static bool math_exact_root(pat_value integer, pat_value *root) {
    /* The squares modulo 64, which spare most integers the root. */
    if (!(UINT64_C(0x0202021202030213) >> pat_modint_small_residue(integer, 0) % 64 & 1)) return false;
    *root = pat_integer_sqrt(integer);
    pat_value square = pat_integer_multiply(*root, *root);
    bool exact = pat_integer_compare(square, integer) == 0;
    pat_let_go(square);
    if (!exact) pat_let_go(*root);
    return exact;
}

static const char math_sqrt_place[] = "argument `x` of `sqrt`";

static pat_value math_root(pat_value real) {
    if (math_is_negative(real)) {
        pat_value magnitude = pat_tower_negate(real);
        pat_replace(&magnitude, math_root(magnitude));
        return pat_complex_from_parts(pat_make_int(0), magnitude);
    }
    pat_value above, below = pat_make_int(1);
    if (real.tag != PAT_FLOAT && math_exact_root(pat_numerator(real), &above)) {
        if (real.tag != PAT_RATIONAL || math_exact_root(pat_second(real), &below)) {
            return pat_exact_from_coprime(above, below);
        }
        pat_let_go(above);
    }
    real = pat_real_convert(real, math_sqrt_place);
    return real.tag == PAT_FAILED ? real : pat_make_float(sqrt(pat_as_float(real.bits)));
}

pat_tag pat_math_sqrt(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_FLOAT && pat_as_float(bits) >= 0) return pat_give(pat_make_float(sqrt(pat_as_float(bits))), out);
    pat_value x = math_real(tag, bits, math_sqrt_place);
    return x.tag == PAT_FAILED ? PAT_FAILED : pat_give(math_root(x), out);
}

static pat_value math_complex_magnitude(pat_value z) {
    pat_steps steps = {0};
    pat_value total = pat_step(&steps, pat_tower_apply(PAT_MULTIPLY, pat_first(z), pat_first(z)));
    if (total.tag != PAT_FAILED) {
        pat_value other = pat_step(&steps, pat_tower_apply(PAT_MULTIPLY, pat_second(z), pat_second(z)));
        total = other.tag == PAT_FAILED ? other : pat_step(&steps, pat_tower_apply(PAT_ADD, total, other));
    }
    return pat_steps_end(&steps, total.tag == PAT_FAILED ? total : math_root(total));
}

pat_tag pat_math_abs(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_INT && (int64_t)bits != INT64_MIN)
        return pat_give(pat_make(tag, pat_int_magnitude((int64_t)bits)), out);
    if (tag == PAT_FLOAT) return pat_give(pat_make_float(fabs(pat_as_float(bits))), out);
    if (tag == PAT_COMPLEX) return pat_give(math_complex_magnitude(pat_make(tag, bits)), out);
    pat_value x = math_real(tag, bits, "argument `x` of `abs`");
    return x.tag == PAT_FAILED ? PAT_FAILED : pat_give(math_is_negative(x) ? pat_tower_negate(x) : pat_hold(x), out);
}

/* These round the quotient of a rational's parts, which is never whole. */

static pat_value math_ceil_quotient(pat_value above, pat_value below) {
    return pat_integer_add_to(pat_integer_floor_quotient(above, below), pat_make_int(1));
}

static pat_value math_trunc_quotient(pat_value above, pat_value below) {
    return pat_integer_divide(above, below, NULL);
}

static pat_value math_round_quotient(pat_value above, pat_value below) {
    pat_value rest, whole = pat_integer_divide(above, below, &rest);
    int outward = pat_integer_is_negative(above) ? -1 : 1;
    pat_replace(&rest, pat_integer_multiply(rest, pat_make_int(2 * outward)));
    if (pat_integer_compare(rest, below) >= 0) whole = pat_integer_add_to(whole, pat_make_int(outward));
    pat_let_go(rest);
    return whole;
}

static pat_tag math_whole(pat_tag tag, pat_bits bits, pat_bits *out, const char *place,
                          pat_value (*round_quotient)(pat_value, pat_value)) {
    pat_value x = math_real(tag, bits, place);
    if (x.tag == PAT_FAILED) return PAT_FAILED;
    return pat_give(tag == PAT_RATIONAL ? round_quotient(pat_first(x), pat_second(x)) : pat_hold(x), out);
}

pat_tag pat_math_floor(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_FLOAT) return pat_give(pat_make_float(floor(pat_as_float(bits))), out);
    return math_whole(tag, bits, out, "argument `x` of `floor`", pat_integer_floor_quotient);
}

pat_tag pat_math_ceil(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_FLOAT) return pat_give(pat_make_float(ceil(pat_as_float(bits))), out);
    return math_whole(tag, bits, out, "argument `x` of `ceil`", math_ceil_quotient);
}

pat_tag pat_math_trunc(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_FLOAT) return pat_give(pat_make_float(trunc(pat_as_float(bits))), out);
    return math_whole(tag, bits, out, "argument `x` of `trunc`", math_trunc_quotient);
}

pat_tag pat_math_round(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_FLOAT) return pat_give(pat_make_float(round(pat_as_float(bits))), out);
    return math_whole(tag, bits, out, "argument `x` of `round`", math_round_quotient);
}

pat_tag pat_math_pow(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    pat_value base = pat_make(a_tag, a), exponent = pat_make(b_tag, b);
    if (pat_among(base, PAT_EXACTS) && b_tag == PAT_INT) return pat_give(pat_exact_power(base, (int64_t)b), out);
    if (pat_among(base, PAT_MODINTS)) return pat_give(pat_modint_power(base, exponent), out);
    if (a_tag != PAT_FLOAT) base = pat_real_convert(base, "argument `a` of `pow`");
    if (base.tag == PAT_FAILED) return PAT_FAILED;
    if (b_tag != PAT_FLOAT) exponent = pat_real_convert(exponent, "argument `b` of `pow`");
    if (exponent.tag == PAT_FAILED) return PAT_FAILED;
    return pat_give(pat_make_float(pow(pat_as_float(base.bits), pat_as_float(exponent.bits))), out);
}

PAT_INLINE pat_tag math_extreme(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out, const char *place,
                                int side) {
    if (a_tag == PAT_INT && b_tag == PAT_INT) {
        return pat_give(pat_make(PAT_INT, ((int64_t)b > (int64_t)a) == (side > 0) ? b : a), out);
    }
    pat_value x = math_real(a_tag, a, place);
    if (x.tag == PAT_FAILED) return PAT_FAILED;
    pat_value y = math_real(b_tag, b, place);
    return y.tag == PAT_FAILED ? PAT_FAILED : pat_give(pat_hold(pat_real_further(x, y, side)), out);
}

pat_tag pat_math_max(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return math_extreme(a_tag, a, b_tag, b, out, "an argument of `max`", 1);
}

pat_tag pat_math_min(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return math_extreme(a_tag, a, b_tag, b, out, "an argument of `min`", -1);
}

pat_tag pat_math_gcd(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return pat_give(pat_integer_gcd(pat_make(a_tag, a), pat_make(b_tag, b)), out);
}

pat_tag pat_math_numerator(pat_tag tag, pat_bits bits, pat_bits *out) {
    return pat_give(pat_hold(pat_numerator(pat_make(tag, bits))), out);
}

pat_tag pat_math_denominator(pat_tag tag, pat_bits bits, pat_bits *out) {
    return pat_give(pat_hold(pat_denominator(pat_make(tag, bits))), out);
}

double pat_math_atan2(double y, double x) {
    return atan2(y, x);
}

double pat_math_sin(double x) {
    return pat_float_sin(x);
}

double pat_math_cos(double x) {
    return pat_float_cos(x);
}

double pat_math_tan(double x) {
    return tan(x);
}

double pat_math_asin(double x) {
    return asin(x);
}

double pat_math_acos(double x) {
    return acos(x);
}

double pat_math_atan(double x) {
    return atan(x);
}

double pat_math_exp(double x) {
    return exp(x);
}

double pat_math_log(double x) {
    return log(x);
}
