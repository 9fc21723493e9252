/* The numeric tower: its primitives. */
#ifndef PAT_NUMBER_H
#define PAT_NUMBER_H

#include "layout.h"

/* Operators. `pat_number_add` consumes `a`. */

PAT_API pat_tag pat_number_add(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_subtract(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_multiply(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_divide(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_remainder(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_floor_quotient(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_negate(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_number_less(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_less_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_greater(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_greater_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_band(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_bor(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_bxor(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_shl(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_shl32(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_shr(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_number_bnot(pat_tag tag, pat_bits bits, pat_bits *out);

/* Conversions. `pat_number_fit` consumes its value. */

PAT_API void *pat_number_bigint_literal(pat_string *digits);
PAT_API pat_tag pat_number_fit(pat_tag tag, pat_bits bits, int64_t width, pat_bits *out);
PAT_API pat_tag pat_number_parse(pat_string *text, pat_bits *out);
PAT_API pat_tag pat_number_from_value(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_convert_real(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out);
PAT_API pat_tag pat_convert_num(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out);
PAT_API pat_tag pat_convert_index(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out);
PAT_API pat_tag pat_convert_i64(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out);
PAT_API int64_t pat_float_bits(double number);
PAT_API double pat_float_from_bits(int64_t bits);

/* Mathematics. */

PAT_API pat_tag pat_math_abs(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_floor(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_ceil(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_trunc(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_round(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_sqrt(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_to_int(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_numerator(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_denominator(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_math_pow(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_math_max(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_math_min(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_math_gcd(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API double pat_math_sin(double x);
PAT_API double pat_math_cos(double x);
PAT_API double pat_math_tan(double x);
PAT_API double pat_math_asin(double x);
PAT_API double pat_math_acos(double x);
PAT_API double pat_math_atan(double x);
PAT_API double pat_math_exp(double x);
PAT_API double pat_math_log(double x);
PAT_API double pat_math_atan2(double y, double x);
PAT_API void pat_random_seed(int64_t seed);
PAT_API int64_t pat_random_bits(void);

/* Modular integers and intervals. */

PAT_API pat_tag pat_modint_make(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_modint_value(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_modint_modulus(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_modint_rotl(pat_tag tag, pat_bits bits, int64_t count, pat_bits *out);
PAT_API pat_tag pat_modint_rotr(pat_tag tag, pat_bits bits, int64_t count, pat_bits *out);
PAT_API pat_tag pat_interval_make(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out);
PAT_API pat_tag pat_interval_lo(void *interval, pat_bits *out);
PAT_API pat_tag pat_interval_hi(void *interval, pat_bits *out);

#endif
