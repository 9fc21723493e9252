/* Integers modulo n. A modulus of at most 2^64 is worked on in limbs, with no temporary. */
#include "tower.h"

static pat_value modint_residue(pat_value modint) {
    return modint.tag == PAT_MODINT ? pat_hold(pat_first(modint)) : pat_integer_from_limb(modint.bits, false);
}

static pat_value modint_modulus(pat_value modint) {
    if (modint.tag == PAT_MODINT) return pat_hold(pat_second(modint));
    return modint.tag == PAT_WORD32 ? pat_make_int(INT64_C(1) << 32) : pat_integer_shift(pat_make_int(1), 64);
}

static pat_value modint_reduce(pat_value integer, pat_value modulus) {
    pat_value rest = pat_integer_remainder(integer, modulus);
    return pat_integer_is_negative(rest) ? pat_integer_add_to(rest, modulus) : rest;
}

static pat_value modint_from_integer(pat_value integer, pat_value modulus) {
    pat_integer_view view;
    pat_integer_look(modulus, &view);
    if (view.size == 1 && view.limbs[0] == UINT64_C(1) << 32) {
        return pat_make(PAT_WORD32, (uint32_t)pat_modint_small_residue(integer, 0));
    }
    if (view.size == 2 && view.limbs[0] == 0 && view.limbs[1] == 1) {
        return pat_make(PAT_WORD64, pat_modint_small_residue(integer, 0));
    }
    return pat_make_pair(PAT_MODINT, modint_reduce(integer, modulus), pat_hold(modulus));
}

/* The residue of a modint, or an integer itself. */
static pat_value modint_lift(pat_value a) {
    return pat_tag_is_integer(a.tag) ? pat_hold(a) : modint_residue(a);
}

bool pat_modint_pairs_with(pat_value a, pat_value b) {
    if (!pat_among(a, PAT_MODINTS)) return pat_tag_is_integer(a.tag) && pat_among(b, PAT_MODINTS);
    if (a.tag != b.tag) return pat_tag_is_integer(b.tag);
    return a.tag != PAT_MODINT || pat_real_compare(pat_second(a), pat_second(b)) == 0;
}

bool pat_modint_small_modulus(pat_value modint, pat_limb *modulus) {
    if (modint.tag == PAT_MODINT) return pat_integer_to_limb(pat_second(modint), modulus);
    *modulus = modint.tag == PAT_WORD32 ? UINT64_C(1) << 32 : 0;
    return true;
}

pat_limb pat_modint_small_residue(pat_value a, pat_limb modulus) {
    if (a.tag == PAT_WORD32 || a.tag == PAT_WORD64) return a.bits;
    pat_integer_view view;
    pat_integer_look(a.tag == PAT_MODINT ? pat_first(a) : a, &view);
    pat_limb rest = view.limbs[0];
    if (modulus != 0 && (view.size > 1 || rest >= modulus)) {
        rest = view.size == 1 ? rest % modulus : pat_limbs_divide_by_limb(NULL, view.limbs, view.size, modulus);
    }
    return view.negative && rest != 0 ? modulus - rest : rest;
}

pat_value pat_modint_from_limb(pat_value like, pat_limb residue) {
    if (like.tag != PAT_MODINT) return pat_make(like.tag, residue);
    return pat_make_pair(PAT_MODINT, pat_integer_from_limb(residue, false), pat_hold(pat_second(like)));
}

bool pat_modint_equal(pat_value a, pat_value b) {
    if (pat_tag_is_integer(a.tag)) return pat_modint_equal(b, a);
    pat_limb modulus;
    if (pat_modint_small_modulus(a, &modulus)) {
        return pat_modint_small_residue(a, modulus) == pat_modint_small_residue(b, modulus);
    }
    pat_value residue = modint_reduce(b.tag == PAT_MODINT ? pat_first(b) : b, pat_second(a));
    bool equal = pat_integer_compare(pat_first(a), residue) == 0;
    pat_let_go(residue);
    return equal;
}

/* For `+`, `-` and `*`. */
static pat_limb modint_on_limbs(pat_operator op, pat_limb a, pat_limb b, pat_limb modulus) {
    if (op == PAT_ADD) return a + b - (a >= modulus - b ? modulus : 0);
    if (op == PAT_SUBTRACT) return a - b + (a < b ? modulus : 0);
    if ((modulus & (modulus - 1)) == 0) return a * b & (modulus - 1);
    pat_limb high, low = pat_limb_multiply(a, b, &high);
    if (high == 0) return low % modulus;
    pat_limb_divide(high, low, modulus, &low);
    return low;
}

/* Euclid's algorithm, keeping what multiple of the residue each remainder is. */
static pat_value modint_inverse(pat_value modint) {
    pat_value modulus = modint_modulus(modint), u = pat_hold(modulus), v = modint_residue(modint);
    pat_value u_factor = pat_make_int(0), v_factor = pat_make_int(1);
    while (!pat_integer_is(v, 0)) {
        pat_value rest, next = pat_integer_divide(u, v, &rest);
        pat_replace(&next, pat_integer_multiply(next, v_factor));
        pat_replace(&next, pat_integer_subtract(u_factor, next));
        pat_replace(&u, v);
        pat_replace(&u_factor, v_factor);
        v = rest;
        v_factor = next;
    }
    pat_value inverse =
        pat_integer_is(u, 1)
            ? modint_from_integer(u_factor, modulus)
            : PAT_FAILURE_SHOWING(modint, modint, "cannot divide by %v, which shares a factor with its modulus");
    pat_let_go(modulus);
    pat_let_go(u);
    pat_let_go(u_factor);
    pat_let_go(v_factor);
    return inverse;
}

static pat_value modint_divide(pat_value a, pat_value b) {
    pat_steps steps = {0};
    if (pat_tag_is_integer(b.tag)) b = pat_step(&steps, modint_from_integer(b, pat_step(&steps, modint_modulus(a))));
    pat_value inverse = pat_step(&steps, modint_inverse(b));
    return pat_steps_end(&steps, inverse.tag == PAT_FAILED ? inverse : pat_modint_apply(PAT_MULTIPLY, a, inverse));
}

pat_value pat_modint_apply(pat_operator op, pat_value a, pat_value b) {
    if (op == PAT_DIVIDE) return modint_divide(a, b);
    pat_value like = pat_tag_is_integer(a.tag) ? b : a;
    pat_limb modulus;
    if (pat_modint_small_modulus(like, &modulus)) {
        pat_limb x = pat_modint_small_residue(a, modulus), y = pat_modint_small_residue(b, modulus);
        return pat_modint_from_limb(like, modint_on_limbs(op, x, y, modulus));
    }
    pat_value x = a.tag == PAT_MODINT ? pat_first(a) : a, y = b.tag == PAT_MODINT ? pat_first(b) : b;
    pat_value result = op == PAT_ADD        ? pat_integer_add(x, y)
                       : op == PAT_SUBTRACT ? pat_integer_subtract(x, y)
                                            : pat_integer_multiply(x, y);
    pat_replace(&result, modint_from_integer(result, pat_second(like)));
    return result;
}

pat_value pat_modint_power(pat_value base, pat_value exponent) {
    if (!pat_tag_is_integer(exponent.tag)) return pat_fail_kind("the exponent of a modint", "an integer", exponent);
    pat_integer_view count;
    pat_integer_look(exponent, &count);
    base = count.negative ? modint_inverse(base) : pat_hold(base);
    if (base.tag == PAT_FAILED) return base;
    uint64_t bit = pat_integer_bit_length(exponent);

    pat_limb modulus;
    if (pat_modint_small_modulus(base, &modulus)) {
        pat_limb factor = pat_modint_small_residue(base, modulus), power = 1;
        while (bit-- > 0) {
            power = modint_on_limbs(PAT_MULTIPLY, power, power, modulus);
            if (count.limbs[bit / 64] >> bit % 64 & 1) power = modint_on_limbs(PAT_MULTIPLY, power, factor, modulus);
        }
        pat_replace(&base, pat_modint_from_limb(base, power));
        return base;
    }
    pat_value power = pat_modint_from_limb(base, 1);
    while (bit-- > 0) {
        pat_replace(&power, pat_modint_apply(PAT_MULTIPLY, power, power));
        if (count.limbs[bit / 64] >> bit % 64 & 1) pat_replace(&power, pat_modint_apply(PAT_MULTIPLY, power, base));
    }
    pat_let_go(base);
    return power;
}

pat_tag pat_modint_make(pat_tag x_tag, pat_bits x, pat_tag n_tag, pat_bits n, pat_bits *out) {
    pat_value value = pat_make(x_tag, x), modulus = pat_make(n_tag, n);
    if (!pat_among(value, PAT_INTEGERS | PAT_MODINTS)) {
        return pat_fail_kind("argument `x` of `mod_make`", "an integer or a modint", value).tag;
    }
    if (!pat_tag_is_integer(n_tag) || pat_real_compare(modulus, pat_make_int(2)) < 0) {
        return pat_fail_kind("argument `n` of `mod_make`", "an integer of at least 2", modulus).tag;
    }
    value = modint_lift(value);
    pat_replace(&value, modint_from_integer(value, modulus));
    return pat_give(value, out);
}

pat_tag pat_modint_value(pat_tag tag, pat_bits bits, pat_bits *out) {
    return pat_give(modint_residue(pat_make(tag, bits)), out);
}

pat_tag pat_modint_modulus(pat_tag tag, pat_bits bits, pat_bits *out) {
    return pat_give(modint_modulus(pat_make(tag, bits)), out);
}
