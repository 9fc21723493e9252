/* The conversions of arguments, and between kinds of number. */
#include <math.h>

#include "tower.h"

double pat_real_promote(pat_value a) {
    if (a.tag == PAT_FLOAT) return pat_as_float(a.bits);
    if (a.tag == PAT_INT) return (double)(int64_t)a.bits;
    if (a.tag == PAT_BIGINT) return pat_float_from_integer(a);
    double above = pat_float_from_integer(pat_first(a)), below = pat_float_from_integer(pat_second(a));
    if (fabs(above) < __builtin_inf() && below < __builtin_inf()) return above / below;
    return pat_float_from_ratio(pat_first(a), pat_second(a));
}

/* The `real` conversion, or false where that is an error. */
static bool convert_try_real(pat_value value, double *out) {
    value = pat_unit_as_zero(value);
    if (!pat_among(value, PAT_REALS)) return false;
    *out = pat_real_promote(value);
    return value.tag == PAT_FLOAT || fabs(*out) < __builtin_inf();
}

pat_value pat_real_convert(pat_value value, const char *place) {
    double number;
    if (convert_try_real(value, &number)) return pat_make_float(number);
    if (pat_among(value, PAT_EXACTS)) return PAT_FAILURE("%s is too large for a float", place);
    return pat_fail_kind(place, "a real number", value);
}

pat_tag pat_convert_real(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out) {
    if (tag == PAT_FLOAT) return pat_give(pat_make(tag, bits), out);
    if (tag == PAT_INT) return pat_give(pat_make_float((double)(int64_t)bits), out);
    return pat_give(pat_real_convert(pat_make(tag, bits), place->bytes), out);
}

/* A number beyond 64 bits gives the nearest int. */
bool pat_number_try_num(pat_tag tag, pat_bits bits, int64_t *out) {
    *out = (int64_t)bits;
    if (tag == PAT_INT) return true;
    double number;
    if (tag == PAT_STRING) {
        const pat_string *string = pat_as_pointer(bits);
        const char *text = string->bytes, *end = text + string->size;
        pat_utf8_trim(&text, &end);
        if (!pat_float_parse(text, end, &number)) return false;
    } else if (!convert_try_real(pat_make(tag, bits), &number)) {
        return false;
    }
    if (number != number) return false;
    *out = number >= PAT_TWO_TO_THE_63 ? INT64_MAX : number < -PAT_TWO_TO_THE_63 ? INT64_MIN : (int64_t)number;
    return true;
}

pat_tag pat_convert_num(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out) {
    int64_t number;
    if (pat_number_try_num(tag, bits, &number)) return pat_give(pat_make_int(number), out);
    return pat_error_showing(tag, bits, tag, bits, "%S must be a number, not %v", place);
}

static int64_t convert_clamp_position(pat_limb position) {
    return position > INT64_MAX ? INT64_MAX : (int64_t)position;
}

static int64_t convert_text_position(const char *text, const char *end) {
    if (text < end && *text == '+') text++;
    if (text == end) return -1;
    pat_limb position = 0;
    for (; text < end; text++) {
        pat_limb digit = (pat_limb)(*text - '0');
        if (digit > 9 || position > (UINT64_MAX - digit) / 10) return -1;
        position = position * 10 + digit;
    }
    return convert_clamp_position(position);
}

static int64_t convert_exact_position(pat_value exact) {
    if (pat_integer_is_negative(pat_numerator(exact))) return -1;
    pat_value whole = pat_integer_divide(pat_numerator(exact), pat_denominator(exact), NULL);
    pat_limb position;
    bool fits = pat_integer_to_limb(whole, &position);
    pat_let_go(whole);
    return fits ? convert_clamp_position(position) : -1;
}

int64_t pat_convert_pos(pat_tag tag, pat_bits bits) {
    if (PAT_LIKELY(tag == PAT_INT)) return (int64_t)bits < 0 ? -1 : (int64_t)bits;
    switch (tag) {
    case PAT_UNIT:
    case PAT_WORD32:
    case PAT_WORD64: return convert_clamp_position(bits);
    case PAT_FLOAT: {
        double number = pat_as_float(bits);
        if (!(number >= 0 && number < 2 * PAT_TWO_TO_THE_63)) return -1;
        return number < PAT_TWO_TO_THE_63 ? (int64_t)number : INT64_MAX;
    }
    case PAT_STRING: {
        const pat_string *string = pat_as_pointer(bits);
        return convert_text_position(string->bytes, string->bytes + string->size);
    }
    case PAT_BIGINT:
    case PAT_RATIONAL: return convert_exact_position(pat_make(tag, bits));
    case PAT_MODINT: return convert_exact_position(pat_first(pat_make(tag, bits)));
    }
    return -1;
}

pat_tag pat_convert_index(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out) {
    int64_t position = pat_convert_pos(tag, bits);
    if (position < 0 && tag == PAT_STRING) {
        const pat_string *string = pat_as_pointer(bits);
        const char *text = string->bytes, *end = text + string->size;
        pat_utf8_trim(&text, &end);
        position = convert_text_position(text, end);
    }
    if (position >= 0) return pat_give(pat_make_int(position), out);
    return pat_error_showing(tag, bits, tag, bits, "%S must be a position, counted from 0, not %v", place);
}

pat_tag pat_convert_i64(pat_tag tag, pat_bits bits, pat_string *place, pat_bits *out) {
    pat_value value = pat_make(tag, bits), whole = pat_unit_as_zero(value);
    if (tag == PAT_FLOAT && pat_as_float(bits) >= -PAT_TWO_TO_THE_63 && pat_as_float(bits) < PAT_TWO_TO_THE_63) {
        whole = pat_make_int((int64_t)pat_as_float(bits));
    }
    if (tag == PAT_RATIONAL) whole = pat_integer_divide(pat_first(value), pat_second(value), NULL);
    if (whole.tag == PAT_INT) return pat_give(whole, out);
    if (tag == PAT_RATIONAL) pat_let_go(whole);
    return pat_fail_kind(place->bytes, "a real number that fits in 64 bits", value).tag;
}

pat_tag pat_math_to_int(pat_tag tag, pat_bits bits, pat_bits *out) {
    if (pat_tag_is_integer(tag)) return pat_give(pat_hold(pat_make(tag, bits)), out);
    double number = pat_as_float(bits);
    if (tag == PAT_FLOAT && number - trunc(number) == 0) return pat_give(pat_float_to_integer(number), out);
    return pat_fail_kind("argument `x` of `to_int`", "a whole number", pat_make(tag, bits)).tag;
}

/* Targets differ in which NaN their arithmetic makes. */
int64_t pat_float_bits(double number) {
    return number != number ? INT64_C(0x7ff8) << 48 : (int64_t)pat_of_float(number);
}

double pat_float_from_bits(int64_t bits) {
    return pat_as_float((pat_bits)bits);
}

static bool convert_fits(pat_value a, int64_t width) {
    if (a.tag == PAT_INT) return (pat_bits)((int64_t)a.bits >> (width - 1)) + 1 <= 1;
    if (!pat_among(a, 1 << PAT_RATIONAL | 1 << PAT_COMPLEX | 1 << PAT_INTERVAL)) return a.tag != PAT_BIGINT;
    return convert_fits(pat_first(a), width) && convert_fits(pat_second(a), width);
}

pat_tag pat_number_fit(pat_tag tag, pat_bits bits, int64_t width, pat_bits *out) {
    if (convert_fits(pat_make(tag, bits), width)) return pat_give(pat_make(tag, bits), out);
    pat_error_showing(tag, bits, tag, bits, "%v does not fit in %d bits, the width that `--int i%d` sets", width,
                      width);
    pat_value_release(tag, bits);
    return PAT_FAILED;
}
