/* Division: Knuth's algorithm D for short quotients, and Burnikel and Ziegler's recursion for long ones. */
#include "limbs.h"

enum { RECURSIVE_DIVISION_FROM = 48 };

#ifndef PAT_X86_LIMBS
/* One 32-bit digit of the quotient of `*rest` and `digit`, by a divisor whose top bit is set. */
static pat_limb divide_half(pat_limb *rest, pat_limb digit, pat_limb divisor) {
    pat_limb upper = divisor >> 32, quotient = *rest / upper, left = *rest % upper;
    while (left >> 32 == 0 && (quotient >> 32 || quotient * (uint32_t)divisor > (left << 32 | digit))) {
        quotient--;
        left += upper;
    }
    *rest = (*rest << 32 | digit) - quotient * divisor;
    return quotient;
}
#endif

pat_limb pat_limb_divide(pat_limb high, pat_limb low, pat_limb divisor, pat_limb *remainder) {
#ifdef PAT_X86_LIMBS
    __asm__("divq %2" : "+a"(low), "+d"(high) : "r"(divisor) : "cc");
    *remainder = high;
    return low;
#else
    unsigned shift = __builtin_clzll(divisor);
    pat_limb rest = pat_limbs_top((pat_limb[]){low, high}, 2, shift);
    pat_limb upper = divide_half(&rest, low << shift >> 32, divisor << shift);
    pat_limb lower = divide_half(&rest, (uint32_t)(low << shift), divisor << shift);
    *remainder = rest >> shift;
    return upper << 32 | lower;
#endif
}

/* Multiplies by a reciprocal in place of dividing (Möller and Granlund, 2011). */
pat_limb pat_limbs_divide_by_limb(pat_limb *quotient, const pat_limb *a, size_t size, pat_limb divisor) {
    if (size == 0) return 0;
    unsigned shift = __builtin_clzll(divisor);
    divisor <<= shift;
    pat_limb rest, reciprocal = pat_limb_divide(~divisor, UINT64_MAX, divisor, &rest);
    rest = shift ? a[size - 1] >> (64 - shift) : 0;
    for (; size > 0; size--) {
        pat_limb next = pat_limbs_top(a, size, shift);
        pat_limb digit, fraction = pat_limb_multiply(rest, reciprocal, &digit) + next;
        digit += rest + 1 + (fraction < next);
        rest = next - digit * divisor;
        pat_limb too_great = -(pat_limb)(rest > fraction);
        digit += too_great;
        rest += too_great & divisor;
        if (PAT_UNLIKELY(rest >= divisor)) {
            digit++;
            rest -= divisor;
        }
        if (quotient) quotient[size - 1] = digit;
    }
    return rest >> shift;
}

/* A digit of the quotient from the top three limbs of `a` and two of `b`. It is never too small. */
static pat_limb divide_estimate(const pat_limb a[3], const pat_limb b[2]) {
    if (a[2] >= b[1]) return UINT64_MAX;
    pat_limb rest, digit = pat_limb_divide(a[2], a[1], b[1], &rest);
    pat_limb high, low = pat_limb_multiply(digit, b[0], &high);
    return digit - (high > rest || (high == rest && low > a[0]));
}

static pat_limb divide_by_rows(pat_limb *quotient, size_t count, pat_limb *a, const pat_limb *b, size_t size) {
    pat_limb overflow = pat_limbs_compare(a + count, b, size) >= 0;
    if (overflow) pat_limbs_subtract(a + count, a + count, size, b, size);
    while (count-- > 0) {
        pat_limb *row = a + count, digit = divide_estimate(row + size - 2, b + size - 2);
        pat_limb top = row[size] - pat_limbs_subtract_scaled(row, b, size, digit);
        for (; top != 0; digit--)
            top += pat_limbs_add(row, row, size, b, size);
        quotient[count] = digit;
    }
    return overflow;
}

/* Divides `size + count` limbs by `size`, at least two, whose top bit is set. Writes `count` limbs of quotient and
 * returns the bit above them. The remainder is left at the bottom of `a`. */
static pat_limb divide_normalised(pat_limb *quotient, size_t count, pat_limb *a, const pat_limb *b, size_t size) {
    if (count < RECURSIVE_DIVISION_FROM || size < RECURSIVE_DIVISION_FROM) {
        return divide_by_rows(quotient, count, a, b, size);
    }
    if (count >= size) {
        size_t lower = count / 2;
        pat_limb overflow = divide_normalised(quotient + lower, count - lower, a + lower, b, size);
        divide_normalised(quotient, lower, a, b, size);
        return overflow;
    }
    /* The top of `b` gives a quotient that is at most a little too great, which the rest of it then corrects. */
    size_t rest = size - count;
    pat_limb overflow = divide_normalised(quotient, count, a + rest, b + rest, count);
    pat_limb *product = pat_limbs_allocate(size);
    pat_limbs_multiply(product, quotient, count, b, rest);
    pat_limb borrow = pat_limbs_subtract(a, a, size, product, size);
    pat_memory_free(product);
    if (overflow) borrow += pat_limbs_subtract(a + count, a + count, rest, b, rest);
    while (borrow != 0) {
        overflow -= pat_limbs_subtract(quotient, quotient, count, &(pat_limb){1}, 1);
        borrow -= pat_limbs_add(a, a, size, b, size);
    }
    return overflow;
}

void pat_limbs_divide(pat_limb *quotient, pat_limb *remainder, const pat_limb *a, size_t a_size, const pat_limb *b,
                      size_t b_size) {
    if (b_size == 1) {
        remainder[0] = pat_limbs_divide_by_limb(quotient, a, a_size, b[0]);
        return;
    }
    unsigned shift = __builtin_clzll(b[b_size - 1]);
    pat_limb *divisor = pat_limbs_allocate(b_size + a_size + 1), *rest = divisor + b_size;
    pat_limbs_shift_left(divisor, b, b_size, shift);
    rest[a_size] = pat_limbs_shift_left(rest, a, a_size, shift);
    divide_normalised(quotient, a_size + 1 - b_size, rest, divisor, b_size);
    pat_limbs_shift_right(remainder, rest, b_size, shift);
    pat_memory_free(divisor);
}
