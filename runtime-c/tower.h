/* What the files behind the numeric primitives share. The conventions are those of integer.h, and a function that
 * can fail returns a value whose tag is PAT_FAILED.
 *
 * Every exact value is held in the lowest kind that fits it. A rational, a complex number, a modint and an interval
 * are each a `pat_pair`: numerator and denominator, real and imaginary parts, residue and modulus, or the two ends. */
#ifndef PAT_TOWER_H
#define PAT_TOWER_H

#include "error.h"
#include "floats.h"
#include "number.h"
#include "number_hooks.h"

/* No product or power may be expected to pass this size. */
#define PAT_MAX_EXACT_BITS (INT64_C(1) << 28)

typedef enum pat_operator { PAT_ADD, PAT_SUBTRACT, PAT_MULTIPLY, PAT_DIVIDE, PAT_REMAINDER } pat_operator;

/* Sets of tags. */
enum {
    PAT_INTEGERS = 1 << PAT_INT | 1 << PAT_BIGINT,
    PAT_EXACTS = PAT_INTEGERS | 1 << PAT_RATIONAL,
    PAT_REALS = PAT_EXACTS | 1 << PAT_FLOAT,
    PAT_MODINTS = 1 << PAT_WORD32 | 1 << PAT_WORD64 | 1 << PAT_MODINT,
    PAT_NUMBERS = PAT_REALS | PAT_MODINTS | 1 << PAT_COMPLEX | 1 << PAT_INTERVAL
};

PAT_INLINE bool pat_among(pat_value value, uint32_t tags) {
    return tags >> value.tag & 1;
}

PAT_INLINE pat_value pat_make_float(double number) {
    return pat_make(PAT_FLOAT, pat_of_float(number));
}

PAT_INLINE pat_value pat_unit_as_zero(pat_value value) {
    return value.tag == PAT_UNIT ? pat_make_int(0) : value;
}

/* Consumes both parts. */
PAT_INLINE pat_value pat_make_pair(pat_tag tag, pat_value first, pat_value second) {
    pat_pair *pair = pat_heap_allocate(sizeof *pair, tag);
    pair->first = first;
    pair->second = second;
    return pat_make(tag, pat_of_pointer(pair));
}

/* These four lend a part. */
PAT_INLINE pat_value pat_first(pat_value pair) {
    return ((const pat_pair *)pat_as_pointer(pair.bits))->first;
}

PAT_INLINE pat_value pat_second(pat_value pair) {
    return ((const pat_pair *)pat_as_pointer(pair.bits))->second;
}

PAT_INLINE pat_value pat_numerator(pat_value exact) {
    return exact.tag == PAT_RATIONAL ? pat_first(exact) : exact;
}

PAT_INLINE pat_value pat_denominator(pat_value exact) {
    return exact.tag == PAT_RATIONAL ? pat_second(exact) : pat_make_int(1);
}

/* Exact numbers. */

/* Consumes two integers with no common factor, of which the second is not 0. */
PAT_API pat_value pat_exact_from_coprime(pat_value numerator, pat_value denominator);
PAT_API pat_value pat_exact_apply(pat_operator op, pat_value a, pat_value b);
PAT_API pat_value pat_exact_power(pat_value base, int64_t exponent);

/* Real numbers. */

enum { PAT_UNORDERED = 2 };
/* -1, 0, 1 or PAT_UNORDERED. */
PAT_API int pat_real_compare(pat_value a, pat_value b);
/* Lends `b` if comparing it with `a` gives `side`, or `a` is NaN, and otherwise `a`. */
PAT_API pat_value pat_real_further(pat_value a, pat_value b, int side);
/* As arithmetic makes it a float, which may be infinite. */
PAT_API double pat_real_promote(pat_value a);
/* The `real` conversion of any value. */
PAT_API pat_value pat_real_convert(pat_value value, const char *place);

/* Any values. */

PAT_API pat_value pat_tower_apply(pat_operator op, pat_value a, pat_value b);
PAT_API pat_value pat_tower_negate(pat_value a);
/* Consumes both parts. */
PAT_API pat_value pat_complex_from_parts(pat_value real, pat_value imaginary);

/* Modints. Below 2^64 a modulus is also known as a limb, and 2^64 itself as the limb 0. */

/* Whether these are two modints of one modulus, or one and an integer. */
PAT_API bool pat_modint_pairs_with(pat_value a, pat_value b);
/* Whether the modulus is at most 2^64. */
PAT_API bool pat_modint_small_modulus(pat_value modint, pat_limb *modulus);
/* The residue of an integer, or of a modint that has this modulus. */
PAT_API pat_limb pat_modint_small_residue(pat_value a, pat_limb modulus);
/* A modint with the modulus of `like`. */
PAT_API pat_value pat_modint_from_limb(pat_value like, pat_limb residue);
/* These take operands that pair. */
PAT_API bool pat_modint_equal(pat_value a, pat_value b);
PAT_API pat_value pat_modint_apply(pat_operator op, pat_value a, pat_value b);
PAT_API pat_value pat_modint_power(pat_value base, pat_value exponent);

/* Errors. */

#define PAT_FAILURE(...) pat_make(pat_error(__VA_ARGS__), 0)
#define PAT_FAILURE_SHOWING(a, b, ...) pat_make(pat_error_showing((a).tag, (a).bits, (b).tag, (b).bits, __VA_ARGS__), 0)

PAT_INLINE const char *pat_string_repair(pat_value a, pat_value b) {
    return a.tag == PAT_STRING || b.tag == PAT_STRING ? "; convert the string with `to_num`" : "";
}

PAT_API PAT_COLD pat_value pat_fail_kind(const char *place, const char *wanted, pat_value value);
PAT_API PAT_COLD pat_value pat_fail_operands(pat_operator op, pat_value a, pat_value b);
PAT_API PAT_COLD pat_value pat_fail_too_large(void);

#endif
