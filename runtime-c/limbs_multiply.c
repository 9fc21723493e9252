/* Multiplication: by rows, by Karatsuba's three half products, or by convolution, as the operands grow. */
#include "limbs.h"

/* Sizes of the shorter operand from which each method wins. */
enum { KARATSUBA_FROM = 28, CONVOLUTION_FROM = 2600 };

static void multiply_by_rows(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    out[a_size] = pat_limbs_scale(out, a, a_size, b[0]);
    for (size_t i = 1; i < b_size; i++)
        out[a_size + i] = pat_limbs_add_scaled(out + i, a, a_size, b[i]);
}

/* For an `a` about twice as long as `b`, or more. */
static void multiply_by_halves(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    size_t half = a_size / 2, upper_size = a_size - half + b_size;
    pat_limb *upper = pat_limbs_allocate(upper_size);
    pat_limbs_multiply(out, a, half, b, b_size);
    pat_limbs_multiply(upper, a + half, a_size - half, b, b_size);
    pat_limbs_add(out + half, upper, upper_size, out + half, b_size);
    pat_memory_free(upper);
}

/* Writes the distance between the low `half` limbs of `a` and the rest, and returns whether the rest is greater. */
static bool multiply_fold(pat_limb *out, const pat_limb *a, size_t size, size_t half) {
    size_t rest = size - half;
    if (pat_limbs_trim(a, half) > rest || pat_limbs_compare(a, a + half, rest) >= 0) {
        pat_limbs_subtract(out, a, half, a + half, rest);
        return false;
    }
    pat_limbs_subtract(out, a + half, rest, a, rest);
    memset(out + rest, 0, (half - rest) * sizeof *out);
    return true;
}

/* The middle term a0 b1 + a1 b0 is a0 b0 + a1 b1 - (a0 - a1)(b0 - b1). */
static void multiply_karatsuba(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    size_t half = (a_size + 1) / 2, size = a_size + b_size;
    pat_limb *cross = pat_limbs_allocate(4 * half + 1), *middle = cross + 2 * half;
    bool signs_differ = multiply_fold(middle, a, a_size, half) != multiply_fold(middle + half, b, b_size, half);
    pat_limbs_multiply(cross, middle, half, middle + half, half);
    pat_limbs_multiply(out, a, half, b, half);
    pat_limbs_multiply(out + 2 * half, a + half, a_size - half, b + half, b_size - half);

    middle[2 * half] = pat_limbs_add(middle, out, 2 * half, out + 2 * half, size - 2 * half);
    (signs_differ ? pat_limbs_add : pat_limbs_subtract)(middle, middle, 2 * half + 1, cross, 2 * half);
    pat_limbs_add(out + half, out + half, size - half, middle, pat_limbs_trim(middle, 2 * half + 1));
    pat_memory_free(cross);
}

void pat_limbs_multiply(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    if (a_size < b_size) {
        pat_limbs_multiply(out, b, b_size, a, a_size);
    } else if (b_size < KARATSUBA_FROM) {
        multiply_by_rows(out, a, a_size, b, b_size);
    } else if (b_size >= CONVOLUTION_FROM && a_size / 8 <= b_size) {
        pat_limbs_convolve(out, a, a_size, b, b_size);
    } else if (b_size <= (a_size + 1) / 2) {
        multiply_by_halves(out, a, a_size, b, b_size);
    } else {
        multiply_karatsuba(out, a, a_size, b, b_size);
    }
}
