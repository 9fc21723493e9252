/* Natural numbers as arrays of 64-bit limbs, lowest first. The caller owns all memory, and sizes count limbs. */
#ifndef PAT_LIMBS_H
#define PAT_LIMBS_H

#include "heap.h"

#ifdef __x86_64__
#define PAT_X86_LIMBS
#endif

typedef uint64_t pat_limb;

/* Returns the low half of the product. */
PAT_INLINE pat_limb pat_limb_multiply(pat_limb a, pat_limb b, pat_limb *high) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    *high = (pat_limb)(product >> 64);
    return (pat_limb)product;
#else
    pat_limb a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    pat_limb cross = a1 * b0 + (a0 * b0 >> 32);
    /* LLVM would recognise these steps, and put a slow library call in their place. */
    __asm__("" : "+r"(cross));
    pat_limb middle = a0 * b1 + (uint32_t)cross;
    *high = a1 * b1 + (cross >> 32) + (middle >> 32);
    return a * b;
#endif
}

PAT_INLINE size_t pat_limbs_trim(const pat_limb *a, size_t size) {
    while (size > 0 && a[size - 1] == 0)
        size--;
    return size;
}

/* Free it with `pat_memory_free`. */
PAT_INLINE pat_limb *pat_limbs_allocate(size_t size) {
    return pat_memory_allocate(size * sizeof(pat_limb));
}

/* The 64 bits that start `skip` bits below the top of `a`. */
PAT_INLINE pat_limb pat_limbs_top(const pat_limb *a, size_t size, unsigned skip) {
    return a[size - 1] << skip | (skip && size > 1 ? a[size - 2] >> (64 - skip) : 0);
}

/* Negative, 0 or positive. */
PAT_API int pat_limbs_compare(const pat_limb *a, const pat_limb *b, size_t size);

/* Each of these writes as many limbs as `a` has and returns what is carried or borrowed beyond them. `out` may be
 * an operand, and `b` is no longer than `a`. */
PAT_API pat_limb pat_limbs_add(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size);
PAT_API pat_limb pat_limbs_subtract(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size);
PAT_API pat_limb pat_limbs_scale(pat_limb *out, const pat_limb *a, size_t size, pat_limb factor);
/* Adds `a * factor` to `out`, or takes it away. */
PAT_API pat_limb pat_limbs_add_scaled(pat_limb *out, const pat_limb *a, size_t size, pat_limb factor);
PAT_API pat_limb pat_limbs_subtract_scaled(pat_limb *out, const pat_limb *a, size_t size, pat_limb factor);
/* By 0 to 63 bits. `size` is not 0, and `out` does not overlap `a`. */
PAT_API pat_limb pat_limbs_shift_left(pat_limb *out, const pat_limb *a, size_t size, unsigned count);
PAT_API void pat_limbs_shift_right(pat_limb *out, const pat_limb *a, size_t size, unsigned count);

/* Each writes `a_size + b_size` limbs, apart from the operands, neither of which is empty. */
PAT_API void pat_limbs_multiply(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size);
PAT_API void pat_limbs_convolve(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size);

/* Divides the two limbs by a divisor that is above `high`. */
PAT_API pat_limb pat_limb_divide(pat_limb high, pat_limb low, pat_limb divisor, pat_limb *remainder);
/* Returns the remainder. `quotient` may be `a`, or null. */
PAT_API pat_limb pat_limbs_divide_by_limb(pat_limb *quotient, const pat_limb *a, size_t size, pat_limb divisor);
/* Writes `a_size - b_size + 1` limbs of quotient and `b_size` of remainder, which may go over `a`. `b` is trimmed. */
PAT_API void pat_limbs_divide(pat_limb *quotient, pat_limb *remainder, const pat_limb *a, size_t a_size,
                              const pat_limb *b, size_t b_size);

PAT_API pat_limb pat_limb_gcd(pat_limb a, pat_limb b);
/* Writes at most `b_size` limbs and returns how many. The operands are trimmed, and `a >= b > 0`. */
PAT_API size_t pat_limbs_gcd(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size);

#endif
