/* Greatest common divisors: binary for one limb, and Lehmer's for more. */
#include "limbs.h"

pat_limb pat_limb_gcd(pat_limb a, pat_limb b) {
    pat_limb less = a < b ? a : b, greater = a < b ? b : a;
    if (less == 0) return greater;
    pat_limb rest = greater % less;
    if (rest == 0) return less;
    unsigned twos = __builtin_ctzll(less | rest);
    a = less >> __builtin_ctzll(less);
    b = rest >> __builtin_ctzll(rest);
    while (a != b) {
        unsigned zeros = __builtin_ctzll(a - b);
        pat_limb distance = a < b ? b - a : a - b;
        a = a < b ? a : b;
        b = distance >> zeros;
    }
    return a << twos;
}

/* An even number of Euclid's steps turns (u, v) into (a u - b v, d v - c u), and an odd number into its negation. */
typedef struct gcd_steps {
    pat_limb a, b, c, d;
    unsigned count;
} gcd_steps;

/* The steps that the top bits of two numbers are enough to decide, by Jebelean's condition. */
static gcd_steps gcd_foresee(pat_limb u, pat_limb v) {
    gcd_steps steps = {1, 0, 0, 1, 0};
    while (v != 0) {
        pat_limb quotient = u / v, rest = u % v, d = steps.b + quotient * steps.d;
        if (rest < d || v - rest < d + steps.d) break;
        steps = (gcd_steps){steps.c, steps.d, steps.a + quotient * steps.c, d, steps.count + 1};
        u = v;
        v = rest;
    }
    return steps;
}

/* The difference is known to fit, so what the two products carry cancels. */
static void gcd_combine(pat_limb *out, const pat_limb *x, pat_limb x_factor, const pat_limb *y, pat_limb y_factor,
                        size_t size) {
    pat_limbs_scale(out, x, size, x_factor);
    pat_limbs_subtract_scaled(out, y, size, y_factor);
}

static void gcd_swap(pat_limb **a, pat_limb **b) {
    pat_limb *first = *a;
    *a = *b;
    *b = first;
}

size_t pat_limbs_gcd(pat_limb *out, const pat_limb *a, size_t a_size, const pat_limb *b, size_t b_size) {
    /* From here on u > v, and both are held in `size` limbs. */
    size_t size = b_size;
    pat_limb *memory = pat_limbs_allocate(4 * size + a_size - size + 1);
    pat_limb *u = memory, *v = u + size, *next_u = v + size, *next_v = next_u + size;
    pat_limbs_divide(next_v, v, a, a_size, b, size);
    memcpy(u, b, size * sizeof *b);

    for (size_t v_size; (v_size = pat_limbs_trim(v, size)) > 0 && size > 1; size = pat_limbs_trim(u, size)) {
        unsigned skip = __builtin_clzll(u[size - 1]);
        gcd_steps steps = gcd_foresee(pat_limbs_top(u, size, skip), pat_limbs_top(v, size, skip));
        if (steps.count == 0) {
            pat_limbs_divide(next_u, u, u, size, v, v_size);
            gcd_swap(&u, &v);
            size = v_size;
            continue;
        }
        if (steps.count % 2 == 0) {
            gcd_combine(next_u, u, steps.a, v, steps.b, size);
            gcd_combine(next_v, v, steps.d, u, steps.c, size);
        } else {
            gcd_combine(next_u, v, steps.b, u, steps.a, size);
            gcd_combine(next_v, u, steps.c, v, steps.d, size);
        }
        gcd_swap(&u, &next_u);
        gcd_swap(&v, &next_v);
    }
    if (size == 1) u[0] = pat_limb_gcd(u[0], v[0]);
    memcpy(out, u, size * sizeof *u);
    pat_memory_free(memory);
    return size;
}
