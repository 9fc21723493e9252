/* Multiplication in n log n time. The limbs are convolved by number-theoretic transforms modulo three primes, whose
 * product exceeds any coefficient, and the Chinese remainder theorem puts the coefficients together.
 *
 * Products use Montgomery's reduction. The primes are below 2^62, so that a residue may stay as large as four times
 * its prime between steps (Harvey, 2014). */
#include "limbs.h"

typedef struct ntt_field {
    pat_limb prime;
    pat_limb inverse; /* of the prime, modulo 2^64 */
    pat_limb one;     /* 2^64 modulo the prime: 1 in Montgomery's form */
} ntt_field;

/* In rising order. Each is 1 more than a multiple of 2^32. */
static const struct {
    pat_limb prime, non_square;
} ntt_primes[3] = {{0x3fffffa000000001, 3}, {0x3fffffb400000001, 17}, {0x3fffffee00000001, 3}};

/* A transform of this many limbs runs level by level within the cache. */
enum { NTT_CACHED = 1024 };

PAT_INLINE pat_limb ntt_below(pat_limb x, pat_limb bound) {
    pat_limb less = x - bound;
    return less < x ? less : x;
}

/* `a * b / 2^64`, below twice the prime. `a * b` must be below the prime times 2^64. */
PAT_INLINE pat_limb ntt_multiply(ntt_field field, pat_limb a, pat_limb b) {
    pat_limb high, excess, low = pat_limb_multiply(a, b, &high);
    pat_limb_multiply(low * field.inverse, field.prime, &excess);
    return high - excess + field.prime;
}

PAT_INLINE pat_limb ntt_multiply_fully(ntt_field field, pat_limb a, pat_limb b) {
    return ntt_below(ntt_multiply(field, a, b), field.prime);
}

static pat_limb ntt_enter(ntt_field field, pat_limb x) {
    pat_limb form;
    pat_limb_divide(x % field.prime, 0, field.prime, &form);
    return form;
}

static ntt_field ntt_field_of(pat_limb prime) {
    /* (1 + k 2^32)(1 - k 2^32) is 1 modulo 2^64. */
    return (ntt_field){prime, 2 - prime, -prime % prime};
}

static pat_limb ntt_power(ntt_field field, pat_limb base, pat_limb exponent) {
    pat_limb power = field.one;
    for (; exponent > 0; exponent /= 2) {
        if (exponent & 1) power = ntt_multiply_fully(field, power, base);
        base = ntt_multiply_fully(field, base, base);
    }
    return power;
}

/* In Montgomery's form. */
static pat_limb ntt_reciprocal(ntt_field field, pat_limb x) {
    return ntt_power(field, ntt_enter(field, x), field.prime - 2);
}

/* The first `count` powers of a root of unity of order `2 * count`, in bit-reversed order: block `i` of any level
 * uses `roots[i]` alone. */
static void ntt_fill_roots(ntt_field field, pat_limb *roots, size_t count, pat_limb root) {
    for (size_t at = count / 2; at > 0; at /= 2) {
        roots[at] = root;
        root = ntt_multiply_fully(field, root, root);
    }
    roots[0] = field.one;
    for (size_t at = 2; at < count; at *= 2) {
        for (size_t i = 1; i < at; i++)
            roots[at + i] = ntt_multiply_fully(field, roots[at], roots[i]);
    }
}

PAT_INLINE void ntt_split(ntt_field field, pat_limb *a, size_t half, pat_limb root) {
    for (size_t i = 0; i < half; i++) {
        pat_limb low = ntt_below(a[i], 2 * field.prime), high = ntt_multiply(field, a[half + i], root);
        a[i] = low + high;
        a[half + i] = low - high + 2 * field.prime;
    }
}

PAT_INLINE void ntt_join(ntt_field field, pat_limb *a, size_t half, pat_limb root) {
    for (size_t i = 0; i < half; i++) {
        pat_limb low = a[i], high = a[half + i];
        a[i] = ntt_below(low + high, 2 * field.prime);
        a[half + i] = ntt_multiply(field, low - high + 2 * field.prime, root);
    }
}

static void ntt_forward(const ntt_field *shared, pat_limb *a, size_t size, const pat_limb *roots, size_t block) {
    ntt_field field = *shared;
    if (size > NTT_CACHED) {
        ntt_split(field, a, size / 2, roots[block]);
        ntt_forward(shared, a, size / 2, roots, 2 * block);
        ntt_forward(shared, a + size / 2, size / 2, roots, 2 * block + 1);
        return;
    }
    for (size_t half = size / 2, count = 1; half > 2; half /= 2, count *= 2) {
        for (size_t i = 0; i < count; i++)
            ntt_split(field, a + 2 * half * i, half, roots[block * count + i]);
    }
    for (size_t i = 0; i < size / 4; i++)
        ntt_split(field, a + 4 * i, 2, roots[block * (size / 4) + i]);
    for (size_t i = 0; i < size / 2; i++)
        ntt_split(field, a + 2 * i, 1, roots[block * (size / 2) + i]);
}

/* Given the reciprocals of the roots, undoes `ntt_forward` but for a factor of `size`. */
static void ntt_backward(const ntt_field *shared, pat_limb *a, size_t size, const pat_limb *roots, size_t block) {
    ntt_field field = *shared;
    if (size > NTT_CACHED) {
        ntt_backward(shared, a, size / 2, roots, 2 * block);
        ntt_backward(shared, a + size / 2, size / 2, roots, 2 * block + 1);
        ntt_join(field, a, size / 2, roots[block]);
        return;
    }
    for (size_t i = 0; i < size / 2; i++)
        ntt_join(field, a + 2 * i, 1, roots[block * (size / 2) + i]);
    for (size_t i = 0; i < size / 4; i++)
        ntt_join(field, a + 4 * i, 2, roots[block * (size / 4) + i]);
    for (size_t half = 4, count = size / 8; count > 0; half *= 2, count /= 2) {
        for (size_t i = 0; i < count; i++)
            ntt_join(field, a + 2 * half * i, half, roots[block * count + i]);
    }
}

static void ntt_load(ntt_field field, pat_limb *out, size_t size, const pat_limb *a, size_t a_size,
                     const pat_limb *roots) {
    for (size_t i = 0; i < a_size; i++)
        out[i] = ntt_below(a[i], 2 * field.prime);
    memset(out + a_size, 0, (size - a_size) * sizeof *out);
    ntt_forward(&field, out, size, roots, 0);
}

/* Writes the `size` coefficients modulo one prime. `spare` has room for `size + size / 2` limbs. */
static void ntt_convolve(int which, pat_limb *out, size_t size, const pat_limb *a, size_t a_size, const pat_limb *b,
                         size_t b_size, pat_limb *spare) {
    ntt_field field = ntt_field_of(ntt_primes[which].prime);
    pat_limb *roots = spare + size, *other = out;
    pat_limb root = ntt_power(field, ntt_enter(field, ntt_primes[which].non_square), (field.prime - 1) / size);
    ntt_fill_roots(field, roots, size / 2, root);
    ntt_load(field, out, size, a, a_size, roots);
    if (a != b || a_size != b_size) ntt_load(field, other = spare, size, b, b_size, roots);

    pat_limb scale = ntt_enter(field, ntt_reciprocal(field, size));
    for (size_t i = 0; i < size; i++) {
        pat_limb product =
            ntt_multiply(field, ntt_below(out[i], 2 * field.prime), ntt_below(other[i], 2 * field.prime));
        out[i] = ntt_multiply(field, product, scale);
    }
    ntt_fill_roots(field, roots, size / 2, ntt_power(field, root, size - 1));
    ntt_backward(&field, out, size, roots, 0);
}

/* Adds `a * b` to the two limbs at `sum`, and returns the carry. */
PAT_INLINE pat_limb ntt_accumulate(pat_limb sum[2], pat_limb a, pat_limb b) {
    pat_limb high, low = pat_limb_multiply(a, b, &high);
    sum[0] += low;
    high += sum[0] < low;
    sum[1] += high;
    return sum[1] < high;
}

/* Garner's method: each coefficient is x + p0 y + p0 p1 z. */
static void ntt_combine(pat_limb *out, size_t count, const pat_limb *residues, size_t size) {
    pat_limb p0 = ntt_primes[0].prime, p1 = ntt_primes[1].prime, p2 = ntt_primes[2].prime;
    ntt_field second = ntt_field_of(p1), third = ntt_field_of(p2);
    pat_limb second_over_p0 = ntt_reciprocal(second, p0);
    pat_limb third_over_p0 = ntt_reciprocal(third, p0), third_over_p1 = ntt_reciprocal(third, p1);
    pat_limb both_high, both_low = pat_limb_multiply(p0, p1, &both_high), sum[3] = {0};
    for (size_t i = 0; i < count; i++) {
        pat_limb x = ntt_below(residues[i], p0);
        pat_limb y = ntt_multiply_fully(second, residues[size + i] + p1 - x, second_over_p0);
        pat_limb z = ntt_multiply(third, residues[2 * size + i] + p2 - x, third_over_p0);
        z = ntt_multiply_fully(third, z + p2 - y, third_over_p1);
        sum[2] = ntt_accumulate(sum, x, 1);
        sum[2] += ntt_accumulate(sum, y, p0);
        sum[2] += ntt_accumulate(sum, z, both_low);
        ntt_accumulate(sum + 1, z, both_high);
        out[i] = sum[0];
        sum[0] = sum[1];
        sum[1] = sum[2];
    }
    out[count] = sum[0];
}

void pat_limbs_convolve(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    size_t count = a_size + b_size - 1, size = 8;
    while (size < count)
        size *= 2;
    pat_limb *residues = pat_limbs_allocate(4 * size + size / 2);
    for (int which = 0; which < 3; which++) {
        ntt_convolve(which, residues + which * size, size, a, a_size, b, b_size, residues + 3 * size);
    }
    ntt_combine(out, count, residues, size);
    pat_memory_free(residues);
}
