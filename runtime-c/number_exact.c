/* Arithmetic on integers and rationals. Long parts are cancelled before they are multiplied (Knuth, 4.5.1). */
#include "tower.h"

pat_value pat_exact_from_coprime(pat_value numerator, pat_value denominator) {
    if (pat_integer_is_negative(denominator)) {
        pat_replace(&numerator, pat_integer_negate(numerator));
        pat_replace(&denominator, pat_integer_negate(denominator));
    }
    return pat_integer_is(denominator, 1) ? numerator : pat_make_pair(PAT_RATIONAL, numerator, denominator);
}

/* Neither is the least int, and `denominator` is not 0. */
static pat_value exact_from_ints(int64_t numerator, int64_t denominator) {
    int64_t common = (int64_t)pat_limb_gcd(pat_int_magnitude(numerator), pat_int_magnitude(denominator));
    if (denominator < 0) common = -common;
    if (common != 1) {
        numerator /= common;
        denominator /= common;
    }
    if (denominator == 1) return pat_make_int(numerator);
    return pat_make_pair(PAT_RATIONAL, pat_make_int(numerator), pat_make_int(denominator));
}

/* Whether two products of such parts can be added without overflow. */
static bool exact_is_short(pat_value part) {
    return part.tag == PAT_INT && part.bits + INT32_MAX <= 2 * (pat_bits)INT32_MAX;
}

/* a/b and c/d. */
static pat_value exact_apply_short(pat_operator op, int64_t a, int64_t b, int64_t c, int64_t d) {
    switch (op) {
    case PAT_ADD: return exact_from_ints(a * d + c * b, b * d);
    case PAT_SUBTRACT: return exact_from_ints(a * d - c * b, b * d);
    case PAT_MULTIPLY: return exact_from_ints(a * c, b * d);
    case PAT_DIVIDE: return exact_from_ints(a * d, b * c);
    case PAT_REMAINDER: break;
    }
    return exact_from_ints(a * d % (c * b), b * d);
}

static pat_value exact_cancel(pat_steps *steps, pat_value part, pat_value factor) {
    return pat_step(steps, pat_integer_divide(part, factor, NULL));
}

/* `combine` adds, subtracts or takes the remainder of the numerators over the least common denominator. */
static pat_value exact_combine(pat_value (*combine)(pat_value, pat_value), pat_value x, pat_value y) {
    pat_steps steps = {0};
    pat_value b = pat_denominator(x), d = pat_denominator(y), shared = pat_step(&steps, pat_integer_gcd(b, d));
    pat_value b_only = exact_cancel(&steps, b, shared), d_only = exact_cancel(&steps, d, shared);
    pat_value left = pat_step(&steps, pat_integer_multiply(pat_numerator(x), d_only));
    pat_value right = pat_step(&steps, pat_integer_multiply(pat_numerator(y), b_only));
    pat_value above = pat_step(&steps, combine(left, right));
    /* The remainder is `left` less a multiple of `right`, so it too has no factor of `b_only`. */
    pat_value common = pat_step(&steps, pat_integer_gcd(above, combine == pat_integer_remainder ? d : shared));
    pat_value below = pat_integer_multiply(b_only, exact_cancel(&steps, d, common));
    return pat_steps_end(&steps, pat_exact_from_coprime(pat_integer_divide(above, common, NULL), below));
}

/* a/b times c/d. */
static pat_value exact_product(pat_value a, pat_value b, pat_value c, pat_value d) {
    pat_steps steps = {0};
    pat_value across = pat_step(&steps, pat_integer_gcd(a, d)), back = pat_step(&steps, pat_integer_gcd(c, b));
    pat_value above = pat_integer_multiply(exact_cancel(&steps, a, across), exact_cancel(&steps, c, back));
    pat_value below = pat_integer_multiply(exact_cancel(&steps, b, back), exact_cancel(&steps, d, across));
    return pat_steps_end(&steps, pat_exact_from_coprime(above, below));
}

/* Of the longer part. */
static uint64_t exact_bit_length(pat_value a) {
    uint64_t above = pat_integer_bit_length(pat_numerator(a)), below = pat_integer_bit_length(pat_denominator(a));
    return above > below ? above : below;
}

static pat_value exact_apply_integers(pat_operator op, pat_value a, pat_value b) {
    switch (op) {
    case PAT_ADD: return pat_integer_add(a, b);
    case PAT_SUBTRACT: return pat_integer_subtract(a, b);
    case PAT_MULTIPLY:
        if (pat_integer_bit_length(a) + pat_integer_bit_length(b) > PAT_MAX_EXACT_BITS) return pat_fail_too_large();
        return pat_integer_multiply(a, b);
    case PAT_REMAINDER: return pat_integer_remainder(a, b);
    case PAT_DIVIDE: break;
    }
    if (a.tag == PAT_INT && b.tag == PAT_INT && !pat_integer_is(a, INT64_MIN) && !pat_integer_is(b, INT64_MIN)) {
        return exact_from_ints((int64_t)a.bits, (int64_t)b.bits);
    }
    /* An exact division is the common case, and otherwise it is the first step of the gcd. */
    pat_value rest, quotient = pat_integer_divide(a, b, &rest);
    if (pat_integer_is(rest, 0)) return quotient;
    pat_let_go(quotient);
    pat_replace(&rest, pat_integer_gcd(b, rest));
    pat_replace(&rest, pat_exact_from_coprime(pat_integer_divide(a, rest, NULL), pat_integer_divide(b, rest, NULL)));
    return rest;
}

pat_value pat_exact_apply(pat_operator op, pat_value x, pat_value y) {
    if (op >= PAT_DIVIDE && pat_integer_is(y, 0)) {
        return PAT_FAILURE(op == PAT_DIVIDE ? "division by zero" : "modulo by zero");
    }
    if (x.tag != PAT_RATIONAL && y.tag != PAT_RATIONAL) return exact_apply_integers(op, x, y);
    pat_value a = pat_numerator(x), b = pat_denominator(x), c = pat_numerator(y), d = pat_denominator(y);
    if (exact_is_short(a) && exact_is_short(b) && exact_is_short(c) && exact_is_short(d)) {
        return exact_apply_short(op, (int64_t)a.bits, (int64_t)b.bits, (int64_t)c.bits, (int64_t)d.bits);
    }
    if (exact_bit_length(x) + exact_bit_length(y) > PAT_MAX_EXACT_BITS) return pat_fail_too_large();
    switch (op) {
    case PAT_ADD: return exact_combine(pat_integer_add, x, y);
    case PAT_SUBTRACT: return exact_combine(pat_integer_subtract, x, y);
    case PAT_MULTIPLY: return exact_product(a, b, c, d);
    case PAT_DIVIDE: return exact_product(a, b, d, c);
    case PAT_REMAINDER: break;
    }
    return exact_combine(pat_integer_remainder, x, y);
}

pat_value pat_exact_power(pat_value base, int64_t exponent) {
    if (exponent < 0 && pat_integer_is(base, 0)) return PAT_FAILURE("division by zero");
    pat_limb count = pat_int_magnitude(exponent), high;
    if (pat_limb_multiply(exact_bit_length(base) - 1, count, &high) > PAT_MAX_EXACT_BITS || high != 0) {
        return pat_fail_too_large();
    }
    pat_value above = pat_integer_power(pat_numerator(base), count);
    pat_value below = base.tag == PAT_RATIONAL ? pat_integer_power(pat_second(base), count) : pat_make_int(1);
    return exponent < 0 ? pat_exact_from_coprime(below, above) : pat_exact_from_coprime(above, below);
}
