/* `+ - * / %` across the tower. */
#include <math.h>

#include "tower.h"

PAT_INLINE double arithmetic_on_floats(pat_operator op, double a, double b) {
    switch (op) {
    case PAT_ADD: return a + b;
    case PAT_SUBTRACT: return a - b;
    case PAT_MULTIPLY: return a * b;
    case PAT_DIVIDE: return a / b;
    case PAT_REMAINDER: break;
    }
    return fmod(a, b);
}

/* Whether the result is an int that needs no further thought. */
PAT_INLINE bool arithmetic_on_ints(pat_operator op, int64_t a, int64_t b, int64_t *out) {
    switch (op) {
    case PAT_ADD: return !__builtin_add_overflow(a, b, out);
    case PAT_SUBTRACT: return !__builtin_sub_overflow(a, b, out);
    case PAT_MULTIPLY: return !__builtin_mul_overflow(a, b, out);
    case PAT_DIVIDE:
    case PAT_REMAINDER: break;
    }
    if (b <= 0) return false;
    *out = op == PAT_DIVIDE ? a / b : a % b;
    return op == PAT_REMAINDER || a % b == 0;
}

/* Consumes both parts, either of which may have failed. */
static pat_value arithmetic_pair(pat_tag tag, pat_value first, pat_value second) {
    if (first.tag != PAT_FAILED && second.tag != PAT_FAILED) return pat_make_pair(tag, first, second);
    pat_let_go(first);
    pat_let_go(second);
    return pat_make(PAT_FAILED, 0);
}

pat_value pat_complex_from_parts(pat_value real, pat_value imaginary) {
    bool is_real = pat_integer_is(imaginary, 0) || (imaginary.tag == PAT_FLOAT && pat_as_float(imaginary.bits) == 0);
    return is_real ? real : arithmetic_pair(PAT_COMPLEX, real, imaginary);
}

/* Writes ac, ad, bc and bd, and returns whether all could be made. */
static bool arithmetic_cross(pat_steps *steps, const pat_value parts[4], pat_value products[4]) {
    for (int i = 0; i < 4; i++) {
        products[i] = pat_step(steps, pat_tower_apply(PAT_MULTIPLY, parts[i / 2], parts[2 + i % 2]));
        if (products[i].tag == PAT_FAILED) return false;
    }
    return true;
}

/* A real operand is a complex number with no imaginary part, or an interval that is one point. */
static pat_value arithmetic_on_pairs(pat_tag tag, pat_operator op, pat_value x, pat_value y) {
    bool complex = tag == PAT_COMPLEX;
    pat_value a = x, b = complex ? pat_make_int(0) : x, c = y, d = complex ? pat_make_int(0) : y;
    if (x.tag == tag) a = pat_first(x), b = pat_second(x);
    if (y.tag == tag) c = pat_first(y), d = pat_second(y);
    if (op != PAT_MULTIPLY) {
        bool crossed = !complex && op == PAT_SUBTRACT;
        pat_value first = pat_tower_apply(op, a, crossed ? d : c), second = pat_tower_apply(op, b, crossed ? c : d);
        return complex ? pat_complex_from_parts(first, second) : arithmetic_pair(tag, first, second);
    }
    pat_steps steps = {0};
    pat_value products[4];
    if (!arithmetic_cross(&steps, (pat_value[]){a, b, c, d}, products)) {
        return pat_steps_end(&steps, pat_make(PAT_FAILED, 0));
    }
    if (complex) {
        pat_value real = pat_tower_apply(PAT_SUBTRACT, products[0], products[3]);
        return pat_steps_end(&steps, pat_complex_from_parts(real, pat_tower_apply(PAT_ADD, products[1], products[2])));
    }
    pat_value least = products[0], greatest = products[0];
    for (int i = 1; i < 4; i++) {
        least = pat_real_further(least, products[i], -1);
        greatest = pat_real_further(greatest, products[i], 1);
    }
    return pat_steps_end(&steps, pat_make_pair(tag, pat_hold(least), pat_hold(greatest)));
}

pat_value pat_tower_apply(pat_operator op, pat_value a, pat_value b) {
    pat_value x = pat_unit_as_zero(a), y = pat_unit_as_zero(b);
    uint32_t beyond_real = (1u << x.tag | 1u << y.tag) & ~(uint32_t)PAT_REALS;
    if (beyond_real == 0) {
        if (x.tag != PAT_FLOAT && y.tag != PAT_FLOAT) return pat_exact_apply(op, x, y);
        return pat_make_float(arithmetic_on_floats(op, pat_real_promote(x), pat_real_promote(y)));
    }
    if (op < PAT_DIVIDE && beyond_real == 1 << PAT_COMPLEX) return arithmetic_on_pairs(PAT_COMPLEX, op, x, y);
    if (op < PAT_DIVIDE && beyond_real == 1 << PAT_INTERVAL) return arithmetic_on_pairs(PAT_INTERVAL, op, x, y);
    if (op != PAT_REMAINDER && pat_modint_pairs_with(a, b)) return pat_modint_apply(op, a, b);
    return pat_fail_operands(op, a, b);
}

pat_value pat_tower_negate(pat_value a) {
    switch (a.tag) {
    case PAT_FLOAT: return pat_make_float(-pat_as_float(a.bits));
    case PAT_RATIONAL: return pat_make_pair(a.tag, pat_integer_negate(pat_first(a)), pat_hold(pat_second(a)));
    case PAT_COMPLEX: return pat_make_pair(a.tag, pat_tower_negate(pat_first(a)), pat_tower_negate(pat_second(a)));
    case PAT_INTERVAL: return pat_make_pair(a.tag, pat_tower_negate(pat_second(a)), pat_tower_negate(pat_first(a)));
    }
    if (pat_among(a, PAT_NUMBERS | 1 << PAT_UNIT)) return pat_tower_apply(PAT_SUBTRACT, pat_make_int(0), a);
    return PAT_FAILURE_SHOWING(a, a, "cannot negate %v%s", pat_string_repair(a, a));
}

/* Out of line, so that the short paths before it need no frame. */
static __attribute__((noinline)) pat_tag arithmetic_general(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                                            pat_bits *out, pat_operator op) {
    return pat_give(pat_tower_apply(op, pat_make(a_tag, a), pat_make(b_tag, b)), out);
}

PAT_INLINE pat_tag arithmetic_primitive(pat_operator op, pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                        pat_bits *out) {
    int64_t result;
    if (a_tag == PAT_INT && b_tag == PAT_INT && arithmetic_on_ints(op, (int64_t)a, (int64_t)b, &result)) {
        return pat_give(pat_make_int(result), out);
    }
    if (a_tag == PAT_FLOAT && b_tag == PAT_FLOAT) {
        return pat_give(pat_make_float(arithmetic_on_floats(op, pat_as_float(a), pat_as_float(b))), out);
    }
    return arithmetic_general(a_tag, a, b_tag, b, out, op);
}

static __attribute__((noinline)) pat_tag arithmetic_add_owned(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                                              pat_bits *out) {
    if (a_tag == PAT_STRING || b_tag == PAT_STRING) {
        *out = pat_of_pointer(pat_string_add(a_tag, a, b_tag, b));
        return PAT_STRING;
    }
    if (a_tag == PAT_BIGINT && pat_tag_is_integer(b_tag)) {
        return pat_give(pat_integer_add_to(pat_make(a_tag, a), pat_make(b_tag, b)), out);
    }
    pat_tag tag = arithmetic_general(a_tag, a, b_tag, b, out, PAT_ADD);
    pat_value_release(a_tag, a);
    return tag;
}

pat_tag pat_number_add(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (pat_tag_is_heap(a_tag) || b_tag == PAT_STRING) return arithmetic_add_owned(a_tag, a, b_tag, b, out);
    return arithmetic_primitive(PAT_ADD, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_subtract(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return arithmetic_primitive(PAT_SUBTRACT, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_multiply(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return arithmetic_primitive(PAT_MULTIPLY, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_divide(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return arithmetic_primitive(PAT_DIVIDE, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_remainder(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return arithmetic_primitive(PAT_REMAINDER, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_negate(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_INT && (int64_t)bits != INT64_MIN) return pat_give(pat_make(PAT_INT, -bits), out);
    return pat_give(pat_tower_negate(pat_make(tag, bits)), out);
}

pat_tag pat_number_floor_quotient(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (a_tag == PAT_INT && b_tag == PAT_INT && (int64_t)b > 0) {
        return pat_give(pat_make_int((int64_t)a / (int64_t)b - ((int64_t)a % (int64_t)b < 0)), out);
    }
    pat_value x = pat_make(a_tag, a), y = pat_make(b_tag, b);
    if (pat_tag_is_integer(a_tag) && pat_tag_is_integer(b_tag) && !pat_integer_is(y, 0)) {
        return pat_give(pat_integer_floor_quotient(x, y), out);
    }
    pat_value quotient = pat_tower_apply(PAT_DIVIDE, x, y);
    if (quotient.tag == PAT_FAILED) return PAT_FAILED;
    pat_tag tag = pat_math_floor(quotient.tag, quotient.bits, out);
    pat_let_go(quotient);
    return tag;
}

pat_tag pat_interval_make(pat_tag lo_tag, pat_bits lo, pat_tag hi_tag, pat_bits hi, pat_bits *out) {
    pat_value a = pat_make(lo_tag, lo), b = pat_make(hi_tag, hi);
    if (pat_real_compare(a, b) <= 0) return pat_give(pat_make_pair(PAT_INTERVAL, pat_hold(a), pat_hold(b)), out);
    return PAT_FAILURE_SHOWING(a, b, "an interval cannot run from %v to %v; give its lower end first").tag;
}

pat_tag pat_interval_lo(void *interval, pat_bits *out) {
    return pat_give(pat_hold(((const pat_pair *)interval)->first), out);
}

pat_tag pat_interval_hi(void *interval, pat_bits *out) {
    return pat_give(pat_hold(((const pat_pair *)interval)->second), out);
}
