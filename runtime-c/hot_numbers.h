/* Twins of the primitives on numbers, for operands of unknown kinds: ints and floats in line, the rest by a call.
 * Included by hot.h. */
#ifndef PAT_HOT_NUMBERS_H
#define PAT_HOT_NUMBERS_H

typedef pat_tag pat_hot_operator(pat_tag, pat_bits, pat_tag, pat_bits, pat_bits *);

/* With a variable of its own for the result, so that the caller's can stay in a register. */
PAT_INLINE pat_tag pat_hot_operate(pat_hot_operator *primitive, pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                   pat_bits *out) {
    pat_bits result = 0;
    pat_tag tag = primitive(a_tag, a, b_tag, b, &result);
    *out = result;
    return tag;
}

PAT_INLINE pat_tag pat_hot_give(pat_tag tag, pat_bits bits, pat_bits *out) {
    *out = bits;
    return tag;
}

PAT_INLINE bool pat_hot_both(pat_tag wanted, pat_tag a_tag, pat_tag b_tag) {
    return a_tag == wanted && b_tag == wanted;
}

/* Whether one is a float, and the other a float or an int. */
PAT_INLINE bool pat_hot_floats(pat_tag a_tag, pat_tag b_tag) {
    return (a_tag == PAT_FLOAT && (b_tag == PAT_FLOAT || b_tag == PAT_INT)) || (a_tag == PAT_INT && b_tag == PAT_FLOAT);
}

PAT_INLINE double pat_hot_real(pat_tag tag, pat_bits bits) {
    return tag == PAT_FLOAT ? pat_as_float(bits) : (double)(int64_t)bits;
}

PAT_INLINE bool pat_hot_multiply_overflows(int64_t a, int64_t b, int64_t *product) {
#ifdef __wasm__
    /* The general check is a slow library call there. */
    if (PAT_LIKELY((a == (int32_t)a && b == (int32_t)b) || __builtin_fabs((double)a * (double)b) < 9e18)) {
        *product = a * b;
        return false;
    }
#endif
    return __builtin_mul_overflow(a, b, product);
}

#define PAT_HOT_ARITHMETIC(name, operator, overflows)                                                                  \
    PAT_HOT pat_tag pat_hot_##name(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {              \
        int64_t exact;                                                                                                 \
        if (PAT_LIKELY(pat_hot_both(PAT_INT, a_tag, b_tag) && !overflows((int64_t)a, (int64_t)b, &exact)))             \
            return pat_hot_give(PAT_INT, (pat_bits)exact, out);                                                        \
        if (PAT_LIKELY(pat_hot_both(PAT_FLOAT, a_tag, b_tag)))                                                         \
            return pat_hot_give(PAT_FLOAT, pat_of_float(pat_as_float(a) operator pat_as_float(b)), out);               \
        if (pat_hot_floats(a_tag, b_tag))                                                                              \
            return pat_hot_give(PAT_FLOAT, pat_of_float(pat_hot_real(a_tag, a) operator pat_hot_real(b_tag, b)), out); \
        return pat_hot_operate(pat_number_##name, a_tag, a, b_tag, b, out);                                            \
    }

PAT_HOT_ARITHMETIC(add, +, __builtin_add_overflow)
PAT_HOT_ARITHMETIC(subtract, -, __builtin_sub_overflow)
PAT_HOT_ARITHMETIC(multiply, *, pat_hot_multiply_overflows)

#define PAT_HOT_ORDER(name, operator)                                                                                  \
    PAT_HOT pat_tag pat_hot_##name(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {              \
        if (PAT_LIKELY(pat_hot_both(PAT_INT, a_tag, b_tag)))                                                           \
            return pat_hot_give(PAT_BOOL, (int64_t)a operator(int64_t) b, out);                                        \
        if (pat_hot_floats(a_tag, b_tag))                                                                              \
            return pat_hot_give(PAT_BOOL, pat_hot_real(a_tag, a) operator pat_hot_real(b_tag, b), out);                \
        return pat_hot_operate(pat_number_##name, a_tag, a, b_tag, b, out);                                            \
    }

PAT_HOT_ORDER(less, <)
PAT_HOT_ORDER(less_equal, <=)
PAT_HOT_ORDER(greater, >)
PAT_HOT_ORDER(greater_equal, >=)

PAT_HOT pat_tag pat_hot_divide(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (pat_hot_both(PAT_INT, a_tag, b_tag) && (int64_t)b > 0 && (int64_t)a % (int64_t)b == 0)
        return pat_hot_give(PAT_INT, (pat_bits)((int64_t)a / (int64_t)b), out);
    if (pat_hot_floats(a_tag, b_tag))
        return pat_hot_give(PAT_FLOAT, pat_of_float(pat_hot_real(a_tag, a) / pat_hot_real(b_tag, b)), out);
    return pat_hot_operate(pat_number_divide, a_tag, a, b_tag, b, out);
}

PAT_HOT pat_tag pat_hot_remainder(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (PAT_LIKELY(pat_hot_both(PAT_INT, a_tag, b_tag) && (int64_t)b > 0))
        return pat_hot_give(PAT_INT, (pat_bits)((int64_t)a % (int64_t)b), out);
    return pat_hot_operate(pat_number_remainder, a_tag, a, b_tag, b, out);
}

PAT_HOT pat_tag pat_hot_floor_quotient(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (PAT_LIKELY(pat_hot_both(PAT_INT, a_tag, b_tag) && (int64_t)b > 0 && (int64_t)a >= 0))
        return pat_hot_give(PAT_INT, a / b, out);
    return pat_hot_operate(pat_number_floor_quotient, a_tag, a, b_tag, b, out);
}

PAT_HOT bool pat_hot_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b) {
    if (PAT_LIKELY(a_tag <= PAT_INT && b_tag <= PAT_INT)) return a_tag == b_tag && a == b;
    if (pat_hot_both(PAT_STRING, a_tag, b_tag)) return pat_same_string(pat_as_pointer(a), pat_as_pointer(b));
    return pat_value_equal(a_tag, a, b_tag, b);
}

PAT_HOT bool pat_hot_truthy(pat_tag tag, pat_bits bits) {
    if (PAT_LIKELY(tag <= PAT_INT)) return bits != 0;
    if (tag == PAT_STRING) return ((pat_string *)pat_as_pointer(bits))->size != 0;
    if (tag == PAT_LIST) return ((pat_list *)pat_as_pointer(bits))->length != 0;
    return pat_value_truthy(tag, bits);
}

/* The portable forms of intrinsics. */

PAT_HOT bool pat_hot_product_overflows(int64_t a, int64_t b) {
    int64_t product;
    return pat_hot_multiply_overflows(a, b, &product);
}

#define PAT_HOT_FLOAT_MATH(name)                                                                                       \
    PAT_HOT double pat_hot_##name(double x) {                                                                          \
        return __builtin_##name(x);                                                                                    \
    }

PAT_HOT_FLOAT_MATH(sqrt)
PAT_HOT_FLOAT_MATH(floor)
PAT_HOT_FLOAT_MATH(ceil)
PAT_HOT_FLOAT_MATH(trunc)
PAT_HOT_FLOAT_MATH(fabs)

#endif
