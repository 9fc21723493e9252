/* Floats to and from exact numbers and decimal text, with the same results on every target. */
#ifndef PAT_FLOATS_H
#define PAT_FLOATS_H

#include "integer.h"

#define PAT_FLOAT_FRACTION ((UINT64_C(1) << 52) - 1)
#define PAT_TWO_TO_THE_63 9223372036854775808.0

/* The powers of ten that printing and parsing reach. */
enum { PAT_LEAST_POWER_OF_TEN = -342, PAT_GREATEST_POWER_OF_TEN = 324 };

/* Returns the top 64 bits of ten to this power, and writes the next 64, rounded down. */
PAT_API pat_limb pat_float_power_of_ten(int exponent, pat_limb *low);

/* The position of that power's top bit. */
PAT_INLINE int pat_float_log2_of_ten(int exponent) {
    return exponent * 1741647 >> 19;
}

/* The float nearest to `significand * 2^exponent`, with ties to even. `significand` is not 0. */
PAT_API double pat_float_nearest(pat_limb significand, int64_t exponent);
PAT_API double pat_float_from_integer(pat_value a);
/* The float nearest to the quotient. `numerator` is not 0, and `denominator` is positive. */
PAT_API double pat_float_from_ratio(pat_value numerator, pat_value denominator);
/* `number` is whole and finite. */
PAT_API pat_value pat_float_to_integer(double number);

PAT_API double pat_float_sin(double x);
PAT_API double pat_float_cos(double x);

PAT_API void pat_float_append(pat_builder *builder, double number);
/* Whether all of the text spells a float, and if so the nearest. */
PAT_API bool pat_float_parse(const char *text, const char *end, double *out);

#endif
