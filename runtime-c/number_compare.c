/* Equality, order and hashing. */
#include "tower.h"

PAT_INLINE int compare_ints(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

PAT_INLINE int compare_floats(double a, double b) {
    return a < b ? -1 : a > b ? 1 : a == b ? 0 : PAT_UNORDERED;
}

int pat_real_compare(pat_value a, pat_value b) {
    if (a.tag == PAT_INT && b.tag == PAT_INT) return compare_ints((int64_t)a.bits, (int64_t)b.bits);
    if (a.tag == PAT_FLOAT || b.tag == PAT_FLOAT) return compare_floats(pat_real_promote(a), pat_real_promote(b));
    if (a.tag != PAT_RATIONAL && b.tag != PAT_RATIONAL) return pat_integer_compare(a, b);
    pat_value left = pat_integer_multiply(pat_numerator(a), pat_denominator(b));
    pat_value right = pat_integer_multiply(pat_numerator(b), pat_denominator(a));
    int order = pat_integer_compare(left, right);
    pat_let_go(left);
    pat_let_go(right);
    return order;
}

pat_value pat_real_further(pat_value a, pat_value b, int side) {
    bool is_nan = a.tag == PAT_FLOAT && pat_as_float(a.bits) != pat_as_float(a.bits);
    return is_nan || pat_real_compare(b, a) == side ? b : a;
}

static bool compare_reals_equal(pat_value a, pat_value b) {
    if (a.tag == PAT_FLOAT || b.tag == PAT_FLOAT) return pat_real_promote(a) == pat_real_promote(b);
    return a.tag == b.tag && pat_integer_compare(pat_numerator(a), pat_numerator(b)) == 0 &&
           pat_integer_compare(pat_denominator(a), pat_denominator(b)) == 0;
}

bool pat_number_equal(pat_tag a_tag, pat_bits a_bits, pat_tag b_tag, pat_bits b_bits) {
    pat_value a = pat_make(a_tag, a_bits), b = pat_make(b_tag, b_bits);
    bool a_is_real = pat_among(a, PAT_REALS), b_is_real = pat_among(b, PAT_REALS);
    if (a_is_real && b_is_real) return compare_reals_equal(a, b);
    if (pat_among(a, PAT_MODINTS) || pat_among(b, PAT_MODINTS)) {
        return pat_modint_pairs_with(a, b) && pat_modint_equal(a, b);
    }
    bool point_and_interval = (a_is_real && b_tag == PAT_INTERVAL) || (b_is_real && a_tag == PAT_INTERVAL);
    return (a_tag == b_tag || point_and_interval) &&
           compare_reals_equal(a_is_real ? a : pat_first(a), b_is_real ? b : pat_first(b)) &&
           compare_reals_equal(a_is_real ? a : pat_second(a), b_is_real ? b : pat_second(b));
}

static uint64_t compare_hash_integer(uint64_t hash, pat_value a) {
    pat_integer_view view;
    pat_integer_look(a, &view);
    hash += view.negative;
    for (size_t i = 0; i < view.size; i++) {
        pat_limb high, low = pat_limb_multiply(hash ^ view.limbs[i], UINT64_C(0x9e3779b97f4a7c15), &high);
        hash = (low ^ high) + 1;
    }
    return hash;
}

uint64_t pat_number_hash(pat_tag tag, pat_bits bits) {
    pat_value a = pat_make(tag, bits);
    return compare_hash_integer(compare_hash_integer(0, pat_numerator(a)), pat_denominator(a));
}

/* `wanted` has a bit for each order that makes the result true: 1 for less, 2 for equal and 4 for greater. */
PAT_INLINE pat_tag compare_answer(int order, unsigned wanted, pat_bits *out) {
    *out = wanted >> (order + 1) & 1;
    return PAT_BOOL;
}

static __attribute__((noinline)) pat_tag compare_general(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                                         pat_bits *out, unsigned wanted) {
    if (a_tag == PAT_STRING && b_tag == PAT_STRING) {
        return compare_answer(compare_ints(pat_string_compare(pat_as_pointer(a), pat_as_pointer(b)), 0), wanted, out);
    }
    pat_value x = pat_make(a_tag, a), y = pat_make(b_tag, b);
    if (pat_among(x, PAT_REALS | 1 << PAT_UNIT) && pat_among(y, PAT_REALS | 1 << PAT_UNIT)) {
        return compare_answer(pat_real_compare(pat_unit_as_zero(x), pat_unit_as_zero(y)), wanted, out);
    }
    return PAT_FAILURE_SHOWING(x, y, "cannot order %v and %v%s", pat_string_repair(x, y)).tag;
}

PAT_INLINE pat_tag compare_primitive(unsigned wanted, pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                     pat_bits *out) {
    if (a_tag == PAT_INT && b_tag == PAT_INT) return compare_answer(compare_ints((int64_t)a, (int64_t)b), wanted, out);
    if (a_tag == PAT_FLOAT && b_tag == PAT_FLOAT) {
        return compare_answer(compare_floats(pat_as_float(a), pat_as_float(b)), wanted, out);
    }
    return compare_general(a_tag, a, b_tag, b, out, wanted);
}

pat_tag pat_number_less(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return compare_primitive(1, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_less_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return compare_primitive(1 | 2, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_greater(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return compare_primitive(4, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_greater_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return compare_primitive(2 | 4, a_tag, a, b_tag, b, out);
}
