/* The loops that make one pass over limbs. On x86-64 they take four limbs at a time along the carry flag, which C
 * cannot express, and the portable loop finishes what is left. */
#include "limbs.h"

#ifdef PAT_X86_LIMBS

/* `lea` and `dec` leave the carry flag alone. */
#define LIMBS_CARRY_LOOP(instruction, out, a, b, blocks, carry)                                                        \
    do {                                                                                                               \
        pat_limb first, second;                                                                                        \
        size_t at = 0, left = (blocks);                                                                                \
        __asm__ volatile("clc\n"                                                                                       \
                         ".p2align 4\n"                                                                                \
                         "1: movq (%[x],%[at]), %[first]\n"                                                            \
                         "movq 8(%[x],%[at]), %[second]\n" instruction " (%[y],%[at]), %[first]\n" instruction         \
                         " 8(%[y],%[at]), %[second]\n"                                                                 \
                         "movq %[first], (%[z],%[at])\n"                                                               \
                         "movq %[second], 8(%[z],%[at])\n"                                                             \
                         "movq 16(%[x],%[at]), %[first]\n"                                                             \
                         "movq 24(%[x],%[at]), %[second]\n" instruction " 16(%[y],%[at]), %[first]\n" instruction      \
                         " 24(%[y],%[at]), %[second]\n"                                                                \
                         "movq %[first], 16(%[z],%[at])\n"                                                             \
                         "movq %[second], 24(%[z],%[at])\n"                                                            \
                         "leaq 32(%[at]), %[at]\n"                                                                     \
                         "decq %[left]\n"                                                                              \
                         "jnz 1b\n"                                                                                    \
                         "adcq $0, %[left]"                                                                            \
                         : [first] "=&r"(first), [second] "=&r"(second), [at] "+&r"(at), [left] "+&r"(left)            \
                         : [x] "r"(a), [y] "r"(b), [z] "r"(out)                                                        \
                         : "cc", "memory");                                                                            \
        (carry) = left;                                                                                                \
    } while (0)

/* Adds or subtracts four limbs, and adds what is carried or borrowed to `top`. */
#define LIMBS_CARRY_CHAIN(start, next, x, y0, y1, y2, y3, top)                                                         \
    __asm__(start " %5, %0\n" next " %6, %1\n" next " %7, %2\n" next " %8, %3\nadcq $0, %4"                            \
            : "+&r"(x[0]), "+&r"(x[1]), "+&r"(x[2]), "+&r"(x[3]), "+&r"(top)                                           \
            : "r"(y0), "r"(y1), "r"(y2), "r"(y3)                                                                       \
            : "cc")

/* Writes the low four limbs of `a * factor + carry` and returns the fifth. */
PAT_INLINE pat_limb limbs_scale_four(pat_limb product[4], const pat_limb *a, pat_limb factor, pat_limb carry) {
    pat_limb high0, high1, high2, high3;
    product[0] = pat_limb_multiply(a[0], factor, &high0);
    product[1] = pat_limb_multiply(a[1], factor, &high1);
    product[2] = pat_limb_multiply(a[2], factor, &high2);
    product[3] = pat_limb_multiply(a[3], factor, &high3);
    LIMBS_CARRY_CHAIN("addq", "adcq", product, carry, high0, high1, high2, high3);
    return high3;
}

/* Limb by limb, as wider stores would first have to gather them from their registers. */
PAT_INLINE void limbs_store_four(volatile pat_limb *out, const pat_limb limbs[4]) {
    out[0] = limbs[0];
    out[1] = limbs[1];
    out[2] = limbs[2];
    out[3] = limbs[3];
}

#endif

/* Returns the low limb of `a * factor + *carry`, and leaves the high one in `carry`. */
PAT_INLINE pat_limb limbs_scale_one(pat_limb a, pat_limb factor, pat_limb *carry) {
#ifdef __wasm__
    /* With no wide multiplication, a short factor takes two in place of five. */
    if (factor >> 32 == 0) {
        pat_limb lower = (uint32_t)a * factor + (uint32_t)*carry;
        pat_limb upper = (a >> 32) * factor + (lower >> 32) + (*carry >> 32);
        *carry = upper >> 32;
        return upper << 32 | (uint32_t)lower;
    }
#endif
    pat_limb high, low = pat_limb_multiply(a, factor, &high) + *carry;
    *carry = high + (low < *carry);
    return low;
}

int pat_limbs_compare(const pat_limb *a, const pat_limb *b, size_t size) {
    while (size-- > 0) {
        if (a[size] != b[size]) return a[size] < b[size] ? -1 : 1;
    }
    return 0;
}

pat_limb pat_limbs_add(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    pat_limb carry = 0;
    size_t i = 0;
#ifdef PAT_X86_LIMBS
    i = b_size / 4 * 4;
    if (i > 0) LIMBS_CARRY_LOOP("adcq", out, a, b, i / 4, carry);
#endif
    for (; i < b_size; i++) {
        pat_limb sum = a[i] + b[i], total = sum + carry;
        carry = (sum < b[i]) | (total < sum);
        out[i] = total;
    }
    for (; carry && i < a_size; i++)
        carry = (out[i] = a[i] + 1) == 0;
    if (out != a && i < a_size) memcpy(out + i, a + i, (a_size - i) * sizeof *a);
    return carry;
}

pat_limb pat_limbs_subtract(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    pat_limb borrow = 0;
    size_t i = 0;
#ifdef PAT_X86_LIMBS
    i = b_size / 4 * 4;
    if (i > 0) LIMBS_CARRY_LOOP("sbbq", out, a, b, i / 4, borrow);
#endif
    for (; i < b_size; i++) {
        pat_limb difference = a[i] - b[i], total = difference - borrow;
        borrow = (a[i] < b[i]) | (difference < borrow);
        out[i] = total;
    }
    for (; borrow && i < a_size; i++)
        borrow = (out[i] = a[i] - 1) == UINT64_MAX;
    if (out != a && i < a_size) memcpy(out + i, a + i, (a_size - i) * sizeof *a);
    return borrow;
}

pat_limb pat_limbs_scale(pat_limb *out, const pat_limb *a, size_t size, pat_limb factor) {
    pat_limb carry = 0;
    size_t i = 0;
#ifdef PAT_X86_LIMBS
    for (; i + 4 <= size; i += 4) {
        pat_limb product[4];
        carry = limbs_scale_four(product, a + i, factor, carry);
        limbs_store_four(out + i, product);
    }
#endif
    for (; i < size; i++)
        out[i] = limbs_scale_one(a[i], factor, &carry);
    return carry;
}

pat_limb pat_limbs_add_scaled(pat_limb *out, const pat_limb *a, size_t size, pat_limb factor) {
    pat_limb carry = 0;
    size_t i = 0;
#ifdef PAT_X86_LIMBS
    for (; i + 4 <= size; i += 4) {
        pat_limb sum[4];
        carry = limbs_scale_four(sum, a + i, factor, carry);
        LIMBS_CARRY_CHAIN("addq", "adcq", sum, out[i], out[i + 1], out[i + 2], out[i + 3], carry);
        limbs_store_four(out + i, sum);
    }
#endif
    for (; i < size; i++) {
        pat_limb product = limbs_scale_one(a[i], factor, &carry);
        out[i] += product;
        carry += out[i] < product;
    }
    return carry;
}

pat_limb pat_limbs_subtract_scaled(pat_limb *out, const pat_limb *a, size_t size, pat_limb factor) {
    pat_limb borrow = 0;
    size_t i = 0;
#ifdef PAT_X86_LIMBS
    for (; i + 4 <= size; i += 4) {
        pat_limb product[4];
        borrow = limbs_scale_four(product, a + i, factor, borrow);
        pat_limb difference[4] = {out[i], out[i + 1], out[i + 2], out[i + 3]};
        LIMBS_CARRY_CHAIN("subq", "sbbq", difference, product[0], product[1], product[2], product[3], borrow);
        limbs_store_four(out + i, difference);
    }
#endif
    for (; i < size; i++) {
        pat_limb product = limbs_scale_one(a[i], factor, &borrow);
        borrow += out[i] < product;
        out[i] -= product;
    }
    return borrow;
}

pat_limb pat_limbs_shift_left(pat_limb *restrict out, const pat_limb *restrict a, size_t size, unsigned count) {
    if (count == 0) {
        memcpy(out, a, size * sizeof *a);
        return 0;
    }
    out[0] = a[0] << count;
    for (size_t i = 1; i < size; i++)
        out[i] = a[i] << count | a[i - 1] >> (64 - count);
    return a[size - 1] >> (64 - count);
}

void pat_limbs_shift_right(pat_limb *restrict out, const pat_limb *restrict a, size_t size, unsigned count) {
    if (count == 0) {
        memcpy(out, a, size * sizeof *a);
        return;
    }
    for (size_t i = 1; i < size; i++)
        out[i - 1] = a[i - 1] >> count | a[i] << (64 - count);
    out[size - 1] = a[size - 1] >> count;
}
