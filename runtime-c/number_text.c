/* Numbers of any kind to and from text. */
#include "tower.h"

static void number_append_pair(pat_builder *builder, pat_value pair, const char *between) {
    pat_number_append(builder, pat_first(pair).tag, pat_first(pair).bits);
    pat_builder_append_c(builder, between);
    pat_number_append(builder, pat_second(pair).tag, pat_second(pair).bits);
}

void pat_number_append(pat_builder *builder, pat_tag tag, pat_bits bits) {
    pat_value number = pat_make(tag, bits);
    switch (tag) {
    case PAT_INT:
    case PAT_BIGINT: pat_integer_append(builder, number); break;
    case PAT_FLOAT: pat_float_append(builder, pat_as_float(bits)); break;
    case PAT_RATIONAL: number_append_pair(builder, number, "/"); break;
    case PAT_MODINT: number_append_pair(builder, number, " mod "); break;
    case PAT_COMPLEX:
        number_append_pair(builder, number, "+");
        pat_builder_append_c(builder, "i");
        break;
    case PAT_INTERVAL:
        pat_builder_append_c(builder, "[");
        number_append_pair(builder, number, ",");
        pat_builder_append_c(builder, "]");
        break;
    case PAT_WORD32:
    case PAT_WORD64:
        if (bits >= 10) pat_builder_append_int(builder, (int64_t)(bits / 10));
        pat_builder_append_int(builder, (int64_t)(bits % 10));
        pat_builder_append_c(builder, tag == PAT_WORD32 ? " mod 4294967296" : " mod 18446744073709551616");
        break;
    }
}

pat_tag pat_number_parse(pat_string *string, pat_bits *out) {
    const char *text = string->bytes, *end = text + string->size;
    /* A character that is printable ASCII is no white space. */
    if (text < end && ((signed char)*text <= ' ' || (signed char)end[-1] <= ' ')) pat_utf8_trim(&text, &end);
    const char *digits = text + (text < end && (*text == '-' || *text == '+')), *at = digits;
    while (at < end && *at >= '0' && *at <= '9')
        at++;
    if (at == end && at > digits) {
        pat_value integer = pat_integer_parse(digits, (size_t)(end - digits));
        if (*text == '-') pat_replace(&integer, pat_integer_negate(integer));
        return pat_give(integer, out);
    }
    double number;
    return pat_give(pat_float_parse(text, end, &number) ? pat_make_float(number) : pat_make(PAT_UNIT, 0), out);
}

void *pat_number_bigint_literal(pat_string *digits) {
    pat_bits bits;
    pat_number_parse(digits, &bits);
    return pat_as_pointer(bits);
}

pat_tag pat_number_from_value(pat_tag tag, pat_bits bits, pat_bits *out) {
    pat_value value = pat_make(tag, bits);
    if (pat_among(value, PAT_NUMBERS)) return pat_give(pat_hold(value), out);
    if (tag != PAT_STRING) return pat_give(pat_make_int(tag == PAT_BOOL && bits), out);
    tag = pat_number_parse(pat_as_pointer(bits), out);
    return tag == PAT_UNIT ? pat_give(pat_make_float(0), out) : tag;
}
