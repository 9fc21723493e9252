/* The fewest digits that read back as the same float, by Giulietti's Schubfach method (2020). */
#include "floats.h"

/* The top 64 bits of the 192-bit product, made odd if it is not whole. The power may be too great by one in its last
 * place, so the lowest bit of the fraction does not count. */
static pat_limb shortest_scale(pat_limb power_high, pat_limb power_low, pat_limb x) {
    pat_limb carry, whole, fraction = pat_limb_multiply(power_high, x, &whole);
    pat_limb_multiply(power_low, x, &carry);
    fraction += carry;
    return (whole + (fraction < carry)) | (fraction > 1);
}

/* For a positive finite float. The digits may end in zeros. */
static pat_limb shortest_digits(pat_bits bits, int *decimal_exponent) {
    int biased = (int)(bits >> 52), exponent = (biased ? biased : 1) - 1075;
    pat_limb fraction = bits & PAT_FLOAT_FRACTION,
             significand = biased ? fraction | (PAT_FLOAT_FRACTION + 1) : fraction;
    bool narrow_below = fraction == 0 && biased > 1, open = significand % 2 == 1;

    /* The power of ten just below the width of the interval that reads back: log10(2) and log10(4/3), in 22 bits. */
    int scale = (exponent * 1262611 - (narrow_below ? 524031 : 0)) >> 22;
    pat_limb low, high = pat_float_power_of_ten(-scale, &low);
    bool power_is_exact = scale <= 0 && scale >= -55;
    if (!power_is_exact) high += ++low == 0;

    /* All three in quarters of the last digit. */
    int shift = exponent + pat_float_log2_of_ten(-scale) + 1;
    pat_limb least = shortest_scale(high, low, (4 * significand - 2 + narrow_below) << shift) + open;
    pat_limb middle = shortest_scale(high, low, 4 * significand << shift);
    pat_limb greatest = shortest_scale(high, low, (4 * significand + 2) << shift) - open;

    *decimal_exponent = scale;
    pat_limb digits = middle / 4, tens = digits / 10 * 10;
    if (digits >= 10 && least <= 4 * tens) return tens;
    if (digits >= 10 && 4 * (tens + 10) <= greatest) return tens + 10;
    bool down_fits = least <= 4 * digits, up_fits = 4 * (digits + 1) <= greatest;
    return digits + (down_fits == up_fits ? middle % 4 >= 2 : up_fits);
}

static void shortest_append_zeros(pat_builder *builder, int count) {
    memset(pat_builder_reserve(builder, (size_t)count), '0', (size_t)count);
    builder->size += (uint32_t)count;
}

void pat_float_append(pat_builder *builder, double number) {
    if (number != number) {
        pat_builder_append_c(builder, "NaN");
        return;
    }
    if (number < 0) {
        pat_builder_append(builder, "-", 1);
        number = -number;
    }
    if (number == __builtin_inf()) {
        pat_builder_append_c(builder, "inf");
        return;
    }
    if (number < PAT_TWO_TO_THE_63 && (double)(int64_t)number == number) {
        pat_builder_append_int(builder, (int64_t)number);
        return;
    }
    int exponent;
    pat_limb digits = shortest_digits(pat_of_float(number), &exponent);
    for (; digits % 10000 == 0; digits /= 10000)
        exponent += 4;
    for (; digits % 10 == 0; digits /= 10)
        exponent++;

    size_t start = builder->size;
    pat_builder_append_int(builder, (int64_t)digits);
    if (exponent >= 0) {
        shortest_append_zeros(builder, exponent);
        return;
    }
    /* Opens a gap among the digits, or before them, for the point and any zeros around it. */
    int whole = (int)(builder->size - start) + exponent, gap = whole > 0 ? 1 : 2 - whole;
    size_t after = (size_t)(whole > 0 ? -exponent : whole - exponent);
    shortest_append_zeros(builder, gap);
    char *moved = builder->bytes + builder->size - after;
    memmove(moved, moved - gap, after);
    memset(moved - gap, '0', (size_t)gap);
    builder->bytes[start + (size_t)(whole > 0 ? whole : 1)] = '.';
}
