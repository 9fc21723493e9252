/* Greatest common divisors of integers of any size.
 *
 * The first of Euclid's steps depend only on the top bits. So a long pair is shortened by working out those steps on
 * its top half, in the same way, and taking them all at once. Any such transform keeps the divisor, as its
 * determinant is 1 or -1, and so a last step that is wrong for the whole pair costs nothing but a sign. */
#include "integer.h"

enum {
    GCD_HALVES_FROM = 2000, /* limbs of the shorter operand */
    GCD_WORD_BITS = 62,
    GCD_MARGIN_BITS = 4 /* keeps what the dropped bits add below what is left of the top */
};

/* A number, and then the factors that make it from the two at the start. */
typedef struct gcd_row {
    pat_value parts[3];
} gcd_row;

static uint64_t gcd_length(gcd_row row) {
    return pat_integer_bit_length(row.parts[0]);
}

static void gcd_let_go(gcd_row row) {
    for (int i = 0; i < 3; i++)
        pat_let_go(row.parts[i]);
}

/* `x` times the first row plus `y` times the second, with the sign that leaves its number positive. */
static gcd_row gcd_mix(const gcd_row rows[2], pat_value x, pat_value y) {
    gcd_row mixed;
    for (int i = 0; i < 3; i++) {
        pat_value term = pat_integer_multiply(y, rows[1].parts[i]);
        mixed.parts[i] = pat_integer_add_to(pat_integer_multiply(x, rows[0].parts[i]), term);
        pat_let_go(term);
    }
    if (pat_integer_is_negative(mixed.parts[0])) {
        for (int i = 0; i < 3; i++)
            pat_replace(&mixed.parts[i], pat_integer_negate(mixed.parts[i]));
    }
    return mixed;
}

static void gcd_take_one_step(gcd_row rows[2]) {
    pat_value quotient = pat_integer_divide(rows[0].parts[0], rows[1].parts[0], NULL);
    gcd_row rest = gcd_mix(rows, pat_make_int(-1), quotient);
    pat_let_go(quotient);
    gcd_let_go(rows[0]);
    rows[0] = rows[1];
    rows[1] = rest;
}

static void gcd_shorten(gcd_row rows[2], uint64_t length);

/* Takes about `gain` bits off both numbers, from twice as many at their top. */
static void gcd_take_many_steps(gcd_row rows[2], uint64_t gain) {
    int64_t shift = (int64_t)(2 * gain) - (int64_t)gcd_length(rows[0]);
    gcd_row tops[2], mixed[2];
    for (int i = 0; i < 2; i++)
        tops[i] = (gcd_row){{pat_integer_shift(rows[i].parts[0], shift), pat_make_int(i == 0), pat_make_int(i == 1)}};
    gcd_shorten(tops, gain + GCD_MARGIN_BITS);
    for (int i = 0; i < 2; i++) {
        mixed[i] = gcd_mix(rows, tops[i].parts[1], tops[i].parts[2]);
        gcd_let_go(tops[i]);
    }
    int greater = pat_integer_compare(mixed[0].parts[0], mixed[1].parts[0]) < 0;
    bool is_shorter = pat_integer_compare(mixed[greater].parts[0], rows[0].parts[0]) < 0;
    for (int i = 0; i < 2; i++) {
        gcd_let_go(is_shorter ? rows[i] : mixed[i]);
        if (is_shorter) rows[i] = mixed[i ^ greater];
    }
}

/* Until the second number, which is never above the first, has at most `length` bits. */
static void gcd_shorten(gcd_row rows[2], uint64_t length) {
    while (gcd_length(rows[1]) > length) {
        uint64_t now = gcd_length(rows[0]), gain = now / 2 > GCD_WORD_BITS ? now / 4 : GCD_WORD_BITS / 2;
        if (gain > now - length) gain = now - length;
        if (now > GCD_WORD_BITS && gcd_length(rows[1]) + gain > now + GCD_MARGIN_BITS) gcd_take_many_steps(rows, gain);
        if (gcd_length(rows[1]) > length) gcd_take_one_step(rows);
    }
}

/* `a` is not the nearer to 0. Factors of 0 stay 0, as nothing needs them here. */
static pat_value gcd_by_halves(pat_value a, pat_value b) {
    gcd_row rows[2];
    for (int i = 0; i < 2; i++) {
        pat_value number = i == 0 ? a : b, zero = pat_make_int(0);
        rows[i] =
            (gcd_row){{pat_integer_is_negative(number) ? pat_integer_negate(number) : pat_hold(number), zero, zero}};
    }
    gcd_shorten(rows, 64 * (GCD_HALVES_FROM - 1));
    pat_value common = pat_integer_gcd(rows[0].parts[0], rows[1].parts[0]);
    gcd_let_go(rows[0]);
    gcd_let_go(rows[1]);
    return common;
}

pat_value pat_integer_gcd(pat_value a, pat_value b) {
    pat_integer_view x, y;
    pat_integer_look(a, &x);
    pat_integer_look(b, &y);
    if (x.size <= 1 && y.size <= 1) return pat_integer_from_limb(pat_limb_gcd(x.limbs[0], y.limbs[0]), false);
    if (x.size < y.size || (x.size == y.size && pat_limbs_compare(x.limbs, y.limbs, x.size) < 0)) {
        return pat_integer_gcd(b, a);
    }
    if (y.size == 0) return x.negative ? pat_integer_negate(a) : pat_hold(a);
    if (y.size == 1) {
        pat_limb rest = y.limbs[0] == 1 ? 0 : pat_limbs_divide_by_limb(NULL, x.limbs, x.size, y.limbs[0]);
        return pat_integer_from_limb(pat_limb_gcd(y.limbs[0], rest), false);
    }
    if (y.size >= GCD_HALVES_FROM) return gcd_by_halves(a, b);
    pat_bigint *common = pat_bigint_allocate(y.size);
    return pat_bigint_finish(common, pat_limbs_gcd(common->limbs, x.limbs, x.size, y.limbs, y.size), false);
}
