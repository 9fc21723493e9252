/* Between floats and exact numbers. */
#include "floats.h"

double pat_float_nearest(pat_limb significand, int64_t exponent) {
    unsigned zeros = __builtin_clzll(significand);
    significand <<= zeros;
    int64_t biased = exponent - zeros + 63 + 1023, dropped = 11;
    if (biased >= 2047) return __builtin_inf();
    if (biased < 1) {
        dropped += 1 - biased;
        biased = 1;
    }
    if (dropped > 64) return 0.0;
    pat_limb kept = significand >> 1 >> (dropped - 1), rest = significand << (64 - dropped), half = UINT64_C(1) << 63;
    kept += rest > half || (rest == half && kept % 2 == 1);
    /* The leading bit, and any carry out of it, adds to the exponent. */
    return pat_as_float(((pat_limb)(biased - 1) << 52) + kept);
}

double pat_float_from_integer(pat_value a) {
    if (a.tag == PAT_INT) return (double)(int64_t)a.bits;
    const pat_bigint *big = pat_as_pointer(a.bits);
    size_t size = big->size;
    unsigned skip = __builtin_clzll(big->limbs[size - 1]);
    bool more = size > 1 && (big->limbs[size - 2] << skip != 0 || pat_limbs_trim(big->limbs, size - 2) > 0);
    double magnitude = pat_float_nearest(pat_limbs_top(big->limbs, size, skip) | more, (int64_t)(size - 1) * 64 - skip);
    return big->negative ? -magnitude : magnitude;
}

double pat_float_from_ratio(pat_value numerator, pat_value denominator) {
    /* Scaled so that the quotient has 63 or 64 bits. Its last then stands for all that follow. */
    int64_t scale = 63 - ((int64_t)pat_integer_bit_length(numerator) - (int64_t)pat_integer_bit_length(denominator));
    pat_steps steps = {0};
    pat_value above = pat_step(&steps, pat_integer_shift(numerator, scale > 0 ? scale : 0));
    pat_value below = pat_step(&steps, pat_integer_shift(denominator, scale < 0 ? -scale : 0)), rest;
    pat_integer_view quotient;
    pat_integer_look(pat_step(&steps, pat_integer_divide(above, below, &rest)), &quotient);
    double magnitude = pat_float_nearest(quotient.limbs[0] | !pat_integer_is(rest, 0), -scale);
    pat_let_go(pat_steps_end(&steps, rest));
    return quotient.negative ? -magnitude : magnitude;
}

pat_value pat_float_to_integer(double number) {
    if (number >= -PAT_TWO_TO_THE_63 && number < PAT_TWO_TO_THE_63) return pat_make_int((int64_t)number);
    pat_bits bits = pat_of_float(number);
    int64_t significand = (int64_t)((bits & PAT_FLOAT_FRACTION) | (PAT_FLOAT_FRACTION + 1));
    return pat_integer_shift(pat_make_int(number < 0 ? -significand : significand),
                             (int64_t)(bits >> 52 & 2047) - 1075);
}
