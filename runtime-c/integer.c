/* Comparing, adding and multiplying integers of any size. */
#include "integer.h"

static bool integer_fits_int(pat_limb magnitude, bool negative) {
    return magnitude <= (pat_limb)INT64_MAX + negative;
}

pat_value pat_bigint_finish(pat_bigint *big, size_t size, bool negative) {
    size = pat_limbs_trim(big->limbs, size);
    pat_limb low = size > 0 ? big->limbs[0] : 0;
    if (size <= 1 && integer_fits_int(low, negative)) {
        pat_heap_free(big);
        return pat_make(PAT_INT, negative ? -low : low);
    }
    big->size = (uint32_t)size;
    big->negative = negative;
    return pat_make(PAT_BIGINT, pat_of_pointer(big));
}

pat_value pat_integer_from_limb(pat_limb magnitude, bool negative) {
    if (integer_fits_int(magnitude, negative)) return pat_make(PAT_INT, negative ? -magnitude : magnitude);
    pat_bigint *big = pat_bigint_allocate(1);
    big->limbs[0] = magnitude;
    return pat_bigint_finish(big, 1, negative);
}

bool pat_integer_to_limb(pat_value a, pat_limb *out) {
    pat_integer_view view;
    pat_integer_look(a, &view);
    *out = view.limbs[0];
    return view.size <= 1 && !view.negative;
}

static int integer_compare_magnitudes(const pat_integer_view *x, const pat_integer_view *y) {
    if (x->size != y->size) return x->size < y->size ? -1 : 1;
    return pat_limbs_compare(x->limbs, y->limbs, x->size);
}

int pat_integer_compare(pat_value a, pat_value b) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    int order = x.negative != y.negative ? 1 : integer_compare_magnitudes(&x, &y);
    return x.negative ? -order : order;
}

/* `out` has room for one limb more than the longer operand, and may be where `x` is. */
static pat_value integer_sum_into(pat_bigint *out, const pat_integer_view *x, const pat_integer_view *y) {
    bool cancels = x->negative != y->negative;
    bool swapped = cancels ? integer_compare_magnitudes(x, y) < 0 : x->size < y->size;
    const pat_integer_view *major = swapped ? y : x, *minor = swapped ? x : y;
    out->limbs[major->size] = cancels
                                  ? pat_limbs_subtract(out->limbs, major->limbs, major->size, minor->limbs, minor->size)
                                  : pat_limbs_add(out->limbs, major->limbs, major->size, minor->limbs, minor->size);
    return pat_bigint_finish(out, major->size + 1, major->negative);
}

static size_t integer_sum_size(const pat_integer_view *x, const pat_integer_view *y) {
    return (x->size > y->size ? x->size : y->size) + 1;
}

static pat_value integer_sum(pat_value a, pat_value b, bool subtracts) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    y.negative ^= subtracts;
    return integer_sum_into(pat_bigint_allocate(integer_sum_size(&x, &y)), &x, &y);
}

pat_value pat_integer_add(pat_value a, pat_value b) {
    int64_t sum;
    if (a.tag == PAT_INT && b.tag == PAT_INT && !__builtin_add_overflow((int64_t)a.bits, (int64_t)b.bits, &sum)) {
        return pat_make_int(sum);
    }
    return integer_sum(a, b, false);
}

pat_value pat_integer_add_to(pat_value a, pat_value b) {
    if (a.tag == PAT_BIGINT && pat_is_unique(pat_as_pointer(a.bits))) {
        pat_bigint *big = pat_as_pointer(a.bits);
        pat_integer_view x, y;
        pat_integer_look(a, &x);
        pat_integer_look(b, &y);
        if (sizeof *big + integer_sum_size(&x, &y) * sizeof(pat_limb) <= pat_heap_capacity(big)) {
            return integer_sum_into(big, &x, &y);
        }
    }
    pat_replace(&a, pat_integer_add(a, b));
    return a;
}

pat_value pat_integer_subtract(pat_value a, pat_value b) {
    int64_t rest;
    if (a.tag == PAT_INT && b.tag == PAT_INT && !__builtin_sub_overflow((int64_t)a.bits, (int64_t)b.bits, &rest)) {
        return pat_make_int(rest);
    }
    return integer_sum(a, b, true);
}

pat_value pat_integer_negate(pat_value a) {
    return pat_integer_subtract(pat_make_int(0), a);
}

pat_value pat_integer_multiply(pat_value a, pat_value b) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    bool negative = x.negative != y.negative;
    if (x.size == 0 || y.size == 0) return pat_make_int(0);
    if (x.size + y.size == 2) {
        pat_limb high, low = pat_limb_multiply(x.limbs[0], y.limbs[0], &high);
        if (high == 0) return pat_integer_from_limb(low, negative);
    }
    if (pat_integer_is(a, 1)) return pat_hold(b);
    if (pat_integer_is(b, 1)) return pat_hold(a);
    pat_bigint *product = pat_bigint_allocate(x.size + y.size);
    pat_limbs_multiply(product->limbs, x.limbs, x.size, y.limbs, y.size);
    return pat_bigint_finish(product, x.size + y.size, negative);
}

pat_value pat_integer_shift(pat_value a, int64_t count) {
    pat_integer_view x;
    pat_integer_look(a, &x);
    size_t whole = (size_t)(pat_int_magnitude(count) / 64);
    unsigned part = pat_int_magnitude(count) % 64;
    if (count == 0) return pat_hold(a);
    if (x.size <= (count < 0 ? whole : 0)) return pat_make_int(0);
    size_t size = count < 0 ? x.size - whole : x.size + whole + 1;
    pat_bigint *shifted = pat_bigint_allocate(size);
    if (count < 0) {
        pat_limbs_shift_right(shifted->limbs, x.limbs + whole, size, part);
    } else {
        memset(shifted->limbs, 0, whole * sizeof(pat_limb));
        shifted->limbs[size - 1] = pat_limbs_shift_left(shifted->limbs + whole, x.limbs, x.size, part);
    }
    return pat_bigint_finish(shifted, size, x.negative);
}

/* Whether the power fits an int, and if so its value. */
static bool integer_small_power(int64_t base, uint64_t exponent, int64_t *power) {
    for (*power = 1;;) {
        if (exponent % 2 == 1 && __builtin_mul_overflow(*power, base, power)) return false;
        if ((exponent /= 2) == 0) return true;
        if (__builtin_mul_overflow(base, base, &base)) return false;
    }
}

pat_value pat_integer_power(pat_value base, uint64_t exponent) {
    int64_t small = 1;
    if (exponent == 0 || (base.tag == PAT_INT && integer_small_power((int64_t)base.bits, exponent, &small))) {
        return pat_make_int(small);
    }
    /* Factors of 2 need only a shift. */
    pat_integer_view x;
    pat_integer_look(base, &x);
    int64_t twos = 0;
    while (x.limbs[twos / 64] == 0)
        twos += 64;
    twos += __builtin_ctzll(x.limbs[twos / 64]);
    pat_value odd = pat_integer_shift(base, -twos), power = pat_hold(odd);
    for (int bit = 62 - __builtin_clzll(exponent); bit >= 0; bit--) {
        pat_replace(&power, pat_integer_multiply(power, power));
        if (exponent >> bit & 1) pat_replace(&power, pat_integer_multiply(power, odd));
    }
    pat_let_go(odd);
    pat_replace(&power, pat_integer_shift(power, twos * (int64_t)exponent));
    return power;
}
