/* Integers of any size as values: an int if one can hold it, and otherwise a bigint.
 *
 * Compiled code never calls these, so they take and return a `pat_value` whole. Parameters are borrowed and results
 * are owned, unless a comment says otherwise. */
#ifndef PAT_INTEGER_H
#define PAT_INTEGER_H

#include "limbs.h"
#include "text.h"

typedef struct pat_bigint {
    pat_header header;
    uint32_t size; /* the top limb is not 0 */
    bool negative;
    pat_limb limbs[];
} pat_bigint;

/* The sign and limbs of an int or a bigint. An int's limb is in the view itself, so a view must not be copied. */
typedef struct pat_integer_view {
    const pat_limb *limbs;
    size_t size;
    bool negative;
    pat_limb own_limb;
} pat_integer_view;

PAT_INLINE pat_value pat_make(pat_tag tag, pat_bits bits) {
    return (pat_value){.tag = tag, .bits = bits};
}

PAT_INLINE pat_value pat_make_int(int64_t number) {
    return pat_make(PAT_INT, (pat_bits)number);
}

PAT_INLINE pat_value pat_hold(pat_value value) {
    pat_value_retain(value.tag, value.bits);
    return pat_make(value.tag, value.bits);
}

PAT_INLINE void pat_let_go(pat_value value) {
    if (value.tag != PAT_FAILED) pat_value_release(value.tag, value.bits);
}

/* Consumes `value`, and releases what it replaces. */
PAT_INLINE void pat_replace(pat_value *place, pat_value value) {
    pat_let_go(*place);
    *place = value;
}

/* Hands a value over as a primitive's result. */
PAT_INLINE pat_tag pat_give(pat_value value, pat_bits *out) {
    *out = value.bits;
    return value.tag;
}

/* Owns the intermediate results of one formula, so that it can be written as one. Start with `count` at 0. */
typedef struct pat_steps {
    unsigned count;
    pat_value values[10];
} pat_steps;

/* Consumes `value` and lends it back until `pat_steps_end`. */
PAT_INLINE pat_value pat_step(pat_steps *steps, pat_value value) {
    if (pat_tag_is_heap(value.tag)) steps->values[steps->count++] = value;
    return value;
}

/* Passes `result` through. */
PAT_INLINE pat_value pat_steps_end(pat_steps *steps, pat_value result) {
    while (steps->count > 0)
        pat_let_go(steps->values[--steps->count]);
    return result;
}

PAT_INLINE bool pat_tag_is_integer(pat_tag tag) {
    return tag == PAT_INT || tag == PAT_BIGINT;
}

PAT_INLINE bool pat_integer_is(pat_value a, int64_t number) {
    return a.tag == PAT_INT && (int64_t)a.bits == number;
}

PAT_INLINE bool pat_integer_is_negative(pat_value a) {
    return a.tag == PAT_INT ? (int64_t)a.bits < 0 : ((const pat_bigint *)pat_as_pointer(a.bits))->negative;
}

PAT_INLINE pat_limb pat_int_magnitude(int64_t number) {
    return number < 0 ? -(pat_limb)number : (pat_limb)number;
}

PAT_INLINE void pat_integer_look(pat_value a, pat_integer_view *view) {
    view->negative = pat_integer_is_negative(a);
    if (a.tag == PAT_INT) {
        view->own_limb = pat_int_magnitude((int64_t)a.bits);
        view->limbs = &view->own_limb;
        view->size = a.bits != 0;
    } else {
        const pat_bigint *big = pat_as_pointer(a.bits);
        view->limbs = big->limbs;
        view->size = big->size;
    }
}

/* Of the magnitude. */
PAT_INLINE uint64_t pat_integer_bit_length(pat_value a) {
    pat_integer_view view;
    pat_integer_look(a, &view);
    return view.size == 0 ? 0 : (uint64_t)view.size * 64 - __builtin_clzll(view.limbs[view.size - 1]);
}

PAT_INLINE pat_bigint *pat_bigint_allocate(size_t size) {
    return pat_heap_allocate(sizeof(pat_bigint) + size * sizeof(pat_limb), PAT_BIGINT);
}

/* Consumes a bigint whose first `size` limbs are written, and returns the integer that they make. */
PAT_API pat_value pat_bigint_finish(pat_bigint *big, size_t size, bool negative);
PAT_API pat_value pat_integer_from_limb(pat_limb magnitude, bool negative);
/* Whether `a` is from 0 to 2^64 - 1. */
PAT_API bool pat_integer_to_limb(pat_value a, pat_limb *out);

PAT_API int pat_integer_compare(pat_value a, pat_value b); /* -1, 0 or 1 */
PAT_API pat_value pat_integer_negate(pat_value a);
PAT_API pat_value pat_integer_add(pat_value a, pat_value b);
/* Consumes `a`, and adds in place while it is unshared. */
PAT_API pat_value pat_integer_add_to(pat_value a, pat_value b);
PAT_API pat_value pat_integer_subtract(pat_value a, pat_value b);
PAT_API pat_value pat_integer_multiply(pat_value a, pat_value b);
/* Shifts the magnitude left, or right for a negative count. */
PAT_API pat_value pat_integer_shift(pat_value a, int64_t count);
PAT_API pat_value pat_integer_power(pat_value base, uint64_t exponent);

/* `b` is not 0. The quotient is rounded toward zero, and `remainder` may be null. */
PAT_API pat_value pat_integer_divide(pat_value a, pat_value b, pat_value *remainder);
PAT_API pat_value pat_integer_remainder(pat_value a, pat_value b);
PAT_API pat_value pat_integer_floor_quotient(pat_value a, pat_value b);
PAT_API pat_value pat_integer_gcd(pat_value a, pat_value b);
/* Rounded down. `a` is not negative. */
PAT_API pat_value pat_integer_sqrt(pat_value a);

PAT_API void pat_integer_append(pat_builder *builder, pat_value a);
/* From decimal digits and nothing else. */
PAT_API pat_value pat_integer_parse(const char *digits, size_t count);

#endif
