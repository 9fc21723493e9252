/* The bitwise operators, on ints and on modints that are words. */
#include "tower.h"

typedef enum bitwise_logic { BITWISE_AND, BITWISE_OR, BITWISE_XOR } bitwise_logic;
typedef enum bitwise_motion { BITWISE_SHL, BITWISE_SHR, BITWISE_ROTL, BITWISE_ROTR } bitwise_motion;

static const char bitwise_logic_names[][5] = {"band", "bor", "bxor"};
static const char bitwise_motion_names[][5] = {"shl", "shr", "rotl", "rotr"};

/* Whether this is a modint modulo a power of 2 up to 2^64. */
static bool bitwise_is_word(pat_value a, pat_limb *modulus) {
    return pat_among(a, PAT_MODINTS) && pat_modint_small_modulus(a, modulus) && (*modulus & (*modulus - 1)) == 0;
}

static PAT_COLD pat_tag bitwise_refuse(const char *name, pat_value operand) {
    const char *wanted =
        pat_among(operand, PAT_MODINTS) ? "a modulus that is a power of 2 up to 2^64" : "ints of 64 bits";
    const char *repair =
        operand.tag == PAT_FLOAT ? "; convert the float with `to_int`" : pat_string_repair(operand, operand);
    return PAT_FAILURE_SHOWING(operand, operand, "cannot apply `%s` to %v, as it needs %s%s", name, wanted, repair).tag;
}

static PAT_COLD pat_tag bitwise_refuse_count(const char *name, int64_t most, pat_value count) {
    return PAT_FAILURE_SHOWING(count, count, "the count of `%s` must be an int from 0 to %d, not %v", name, most).tag;
}

PAT_INLINE pat_bits bitwise_combine(bitwise_logic logic, pat_bits a, pat_bits b) {
    return logic == BITWISE_AND ? a & b : logic == BITWISE_OR ? a | b : a ^ b;
}

static pat_tag bitwise_combine_words(bitwise_logic logic, pat_value a, pat_value b, pat_bits *out) {
    pat_value like = pat_among(a, PAT_MODINTS) ? a : b;
    pat_limb modulus;
    bool pairs = pat_modint_pairs_with(a, b);
    if (pairs && bitwise_is_word(like, &modulus)) {
        pat_limb word = bitwise_combine(logic, pat_modint_small_residue(a, 0), pat_modint_small_residue(b, 0));
        return pat_give(pat_modint_from_limb(like, word & (modulus - 1)), out);
    }
    const char *name = bitwise_logic_names[logic];
    if (!pairs && pat_among(a, PAT_MODINTS) && pat_among(b, PAT_MODINTS)) {
        return PAT_FAILURE_SHOWING(a, b, "cannot apply `%s` to %v and %v, as their moduli differ", name).tag;
    }
    return bitwise_refuse(name, a.tag == PAT_INT || bitwise_is_word(a, &modulus) ? b : a);
}

PAT_INLINE pat_tag bitwise_primitive(bitwise_logic logic, pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b,
                                     pat_bits *out) {
    if (a_tag == PAT_INT && b_tag == PAT_INT) return pat_give(pat_make(PAT_INT, bitwise_combine(logic, a, b)), out);
    return bitwise_combine_words(logic, pat_make(a_tag, a), pat_make(b_tag, b), out);
}

pat_tag pat_number_band(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return bitwise_primitive(BITWISE_AND, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_bor(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return bitwise_primitive(BITWISE_OR, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_bxor(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    return bitwise_primitive(BITWISE_XOR, a_tag, a, b_tag, b, out);
}

pat_tag pat_number_bnot(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (tag == PAT_INT) return pat_give(pat_make(PAT_INT, ~bits), out);
    pat_value a = pat_make(tag, bits);
    pat_limb modulus;
    if (!bitwise_is_word(a, &modulus)) return bitwise_refuse("bnot", a);
    return pat_give(pat_modint_from_limb(a, ~pat_modint_small_residue(a, 0) & (modulus - 1)), out);
}

static pat_limb bitwise_left(pat_limb word, pat_limb count) {
    return count < 64 ? word << count : 0;
}

static pat_limb bitwise_right(pat_limb word, pat_limb count) {
    return count < 64 ? word >> count : 0;
}

/* For all but an int with a count in range. */
static pat_tag bitwise_move(bitwise_motion motion, pat_value a, pat_value count, pat_bits *out) {
    const char *name = bitwise_motion_names[motion];
    if (a.tag == PAT_INT) return bitwise_refuse_count(name, 63, count);
    pat_limb modulus;
    if (!bitwise_is_word(a, &modulus)) return bitwise_refuse(name, a);
    pat_limb width = modulus ? (pat_limb)__builtin_ctzll(modulus) : 64, word = pat_modint_small_residue(a, 0);
    if (count.tag != PAT_INT || count.bits > width) return bitwise_refuse_count(name, (int64_t)width, count);
    switch (motion) {
    case BITWISE_SHL: word = bitwise_left(word, count.bits); break;
    case BITWISE_SHR: word = bitwise_right(word, count.bits); break;
    case BITWISE_ROTL: word = bitwise_left(word, count.bits) | bitwise_right(word, width - count.bits); break;
    case BITWISE_ROTR: word = bitwise_right(word, count.bits) | bitwise_left(word, width - count.bits); break;
    }
    return pat_give(pat_modint_from_limb(a, word & (modulus - 1)), out);
}

pat_tag pat_number_shl(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (a_tag == PAT_INT && b_tag == PAT_INT && b < 64) return pat_give(pat_make(PAT_INT, a << b), out);
    return bitwise_move(BITWISE_SHL, pat_make(a_tag, a), pat_make(b_tag, b), out);
}

pat_tag pat_number_shl32(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (a_tag != PAT_INT) return bitwise_move(BITWISE_SHL, pat_make(a_tag, a), pat_make(b_tag, b), out);
    if (b_tag != PAT_INT || b >= 32) return bitwise_refuse_count("shl", 31, pat_make(b_tag, b));
    return pat_give(pat_make_int((int32_t)(a << b)), out);
}

pat_tag pat_number_shr(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b, pat_bits *out) {
    if (a_tag == PAT_INT && b_tag == PAT_INT && b < 64) return pat_give(pat_make_int((int64_t)a >> b), out);
    return bitwise_move(BITWISE_SHR, pat_make(a_tag, a), pat_make(b_tag, b), out);
}

pat_tag pat_modint_rotl(pat_tag tag, pat_bits bits, int64_t count, pat_bits *out) {
    return bitwise_move(BITWISE_ROTL, pat_make(tag, bits), pat_make_int(count), out);
}

pat_tag pat_modint_rotr(pat_tag tag, pat_bits bits, int64_t count, pat_bits *out) {
    return bitwise_move(BITWISE_ROTR, pat_make(tag, bits), pat_make_int(count), out);
}
