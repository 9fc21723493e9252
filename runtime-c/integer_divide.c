/* Quotients, remainders and square roots of integers of any size. */
#include <math.h>

#include "integer.h"

pat_value pat_integer_divide(pat_value a, pat_value b, pat_value *remainder) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    bool negative = x.negative != y.negative;
    if (x.size < y.size) {
        if (remainder) *remainder = pat_hold(a);
        return pat_make_int(0);
    }
    if (pat_integer_is(b, 1)) {
        if (remainder) *remainder = pat_make_int(0);
        return pat_hold(a);
    }
    if (x.size == 1) {
        if (remainder) *remainder = pat_integer_from_limb(x.limbs[0] % y.limbs[0], x.negative);
        return pat_integer_from_limb(x.limbs[0] / y.limbs[0], negative);
    }
    size_t size = x.size - y.size + 1;
    pat_bigint *quotient = pat_bigint_allocate(size), *rest = pat_bigint_allocate(y.size);
    pat_limbs_divide(quotient->limbs, rest->limbs, x.limbs, x.size, y.limbs, y.size);
    if (remainder) {
        *remainder = pat_bigint_finish(rest, y.size, x.negative);
    } else {
        pat_heap_free(rest);
    }
    return pat_bigint_finish(quotient, size, negative);
}

pat_value pat_integer_remainder(pat_value a, pat_value b) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    if (y.size == 1 && x.size == 2) {
        pat_limb rest;
        pat_limb_divide(x.limbs[1] < y.limbs[0] ? x.limbs[1] : x.limbs[1] % y.limbs[0], x.limbs[0], y.limbs[0], &rest);
        return pat_integer_from_limb(rest, x.negative);
    }
    if (y.size == 1 && x.size > 2) {
        return pat_integer_from_limb(pat_limbs_divide_by_limb(NULL, x.limbs, x.size, y.limbs[0]), x.negative);
    }
    pat_value remainder;
    pat_let_go(pat_integer_divide(a, b, &remainder));
    return remainder;
}

/* Tries for a short quotient from the top limbs alone. What the other limbs take from the remainder is less than the
 * quotient, so if the remainder is greater, the quotient is right and the division is not exact. */
static bool integer_short_quotient(pat_value a, pat_value b, pat_value *quotient) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    if (x.size < y.size) return false;
    size_t size = x.size - y.size + 1, kept = size + 2;
    if (y.size <= 2 * kept) return false;
    size_t dropped = y.size - kept;
    pat_bigint *big = pat_bigint_allocate(size + kept);
    pat_limb *rest = big->limbs + size;
    pat_limbs_divide(big->limbs, rest, x.limbs + dropped, x.size - dropped, y.limbs + dropped, kept);
    if (pat_limbs_trim(rest, kept) <= size) {
        pat_heap_free(big);
        return false;
    }
    *quotient = pat_bigint_finish(big, size, x.negative != y.negative);
    return true;
}

pat_value pat_integer_floor_quotient(pat_value a, pat_value b) {
    pat_value quotient, remainder = pat_make_int(1);
    if (!integer_short_quotient(a, b, &quotient)) quotient = pat_integer_divide(a, b, &remainder);
    bool rounded_up = !pat_integer_is(remainder, 0) && pat_integer_is_negative(a) != pat_integer_is_negative(b);
    pat_let_go(remainder);
    return rounded_up ? pat_integer_add_to(quotient, pat_make_int(-1)) : quotient;
}

/* Newton's method from above, started at the root of the upper half, so that two or three steps are enough. */
pat_value pat_integer_sqrt(pat_value a) {
    if (a.tag == PAT_INT) {
        pat_limb root = (pat_limb)sqrt((double)(int64_t)a.bits) + 1;
        while (root * root > a.bits)
            root--;
        return pat_make(PAT_INT, root);
    }
    int64_t quarter = (int64_t)pat_integer_bit_length(a) / 4;
    pat_value root = pat_integer_shift(a, -2 * quarter);
    pat_replace(&root, pat_integer_add_to(pat_integer_sqrt(root), pat_make_int(1)));
    pat_replace(&root, pat_integer_shift(root, quarter));
    for (bool too_great = true; too_great;) {
        pat_value sum = pat_integer_add_to(pat_integer_divide(a, root, NULL), root);
        pat_replace(&root, pat_integer_shift(sum, -1));
        pat_let_go(sum);
        pat_value square = pat_integer_multiply(root, root);
        too_great = pat_integer_compare(square, a) > 0;
        pat_let_go(square);
    }
    return root;
}
