/* Primitives that take a value of any kind. */
#include "runtime.h"

#define VALUE_KIND(tag) (1u << (tag))
#define VALUE_INTEGERS (VALUE_KIND(PAT_INT) | VALUE_KIND(PAT_BIGINT))
#define VALUE_EXACTS (VALUE_INTEGERS | VALUE_KIND(PAT_RATIONAL))
#define VALUE_REALS (VALUE_EXACTS | VALUE_KIND(PAT_FLOAT))
#define VALUE_MODINTS (VALUE_KIND(PAT_WORD32) | VALUE_KIND(PAT_WORD64) | VALUE_KIND(PAT_MODINT))

/* Wider sets come before those that they include. */
static const struct {
    uint32_t kinds;
    const char *phrase;
} value_phrases[] = {
    {VALUE_REALS | VALUE_MODINTS | VALUE_KIND(PAT_COMPLEX) | VALUE_KIND(PAT_INTERVAL), "a number"},
    {VALUE_REALS, "a real number"},
    {VALUE_EXACTS, "an exact number"},
    {VALUE_INTEGERS, "an integer"},
    {VALUE_KIND(PAT_INT), "an int"},
    {VALUE_KIND(PAT_BIGINT), "a bigint"},
    {VALUE_KIND(PAT_RATIONAL), "a rational"},
    {VALUE_KIND(PAT_FLOAT), "a float"},
    {VALUE_KIND(PAT_COMPLEX), "a complex number"},
    {VALUE_MODINTS, "a modint"},
    {VALUE_KIND(PAT_INTERVAL), "an interval"},
    {VALUE_KIND(PAT_BOOL), "a bool"},
    {VALUE_KIND(PAT_STRING), "a string"},
    {VALUE_KIND(PAT_LIST), "a list"},
    {VALUE_KIND(PAT_MAP), "a map"},
    {VALUE_KIND(PAT_CLOSURE), "a closure"},
    {VALUE_KIND(PAT_VEC), "a vec"},
    {VALUE_KIND(PAT_BUILDER), "a string_builder"},
    {VALUE_KIND(PAT_BYTES), "a byte buffer"},
    {VALUE_KIND(PAT_STORE), "a rule_store"},
    {VALUE_KIND(PAT_UNIT), "unit"},
};

pat_tag pat_error_wrong_kind(pat_tag tag, pat_bits bits, uint32_t kinds, const char *place) {
    const char *repair = tag == PAT_STRING && kinds & VALUE_KIND(PAT_INT) ? "; convert it with `to_num`" : "";
    pat_builder wanted = {0};
    for (size_t i = 0; i < sizeof value_phrases / sizeof *value_phrases; i++) {
        if (value_phrases[i].kinds & ~kinds) continue;
        kinds &= ~value_phrases[i].kinds;
        if (wanted.size) pat_builder_append_c(&wanted, " or ");
        pat_builder_append_c(&wanted, value_phrases[i].phrase);
    }
    pat_builder_append(&wanted, "", 1);
    pat_error_showing(tag, bits, PAT_UNIT, 0, "%s must be %s, not %v%s", place, wanted.bytes, repair);
    pat_builder_discard(&wanted);
    return PAT_FAILED;
}

bool pat_value_is(pat_tag tag, pat_bits bits, int64_t kinds) {
    (void)bits;
    return kinds >> tag & 1;
}

pat_tag pat_value_expect(pat_tag tag, pat_bits bits, int64_t kinds, pat_string *place, pat_bits *out) {
    *out = bits;
    if (PAT_LIKELY(pat_value_is(tag, bits, kinds))) return tag;
    pat_error_wrong_kind(tag, bits, (uint32_t)kinds, place->bytes);
    pat_value_release(tag, bits);
    return PAT_FAILED;
}

pat_tag pat_value_fail(pat_string *message) {
    return pat_error("%S", message);
}

bool pat_value_truthy(pat_tag tag, pat_bits bits) {
    switch (tag) {
    case PAT_UNIT:
    case PAT_BOOL:
    case PAT_INT: return bits != 0;
    case PAT_FLOAT: return pat_as_float(bits) != 0;
    case PAT_STRING:
    case PAT_LIST:
    case PAT_MAP: return pat_value_length(tag, bits) != 0;
    default: return true;
    }
}

bool pat_value_not(pat_tag tag, pat_bits bits) {
    return !pat_value_truthy(tag, bits);
}

int64_t pat_value_length(pat_tag tag, pat_bits bits) {
    void *object = pat_as_pointer(bits);
    switch (tag) {
    case PAT_STRING: return ((pat_string *)object)->length;
    case PAT_LIST: return ((pat_list *)object)->length;
    case PAT_MAP: return ((pat_table *)object)->length;
    case PAT_VEC: return pat_vec_length(object);
    case PAT_BYTES: return pat_bytes_length(object);
    default: return 0;
    }
}

pat_tag pat_value_item(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_bits *out) {
    void *object = pat_as_pointer(bits);
    if (tag == PAT_MAP) return pat_map_get(object, key_tag, key, out);
    uint64_t position = pat_position(key_tag, key);
    switch (tag) {
    case PAT_LIST:
        if (position < ((pat_list *)object)->length) return pat_give_copy(pat_list_peek(object, (size_t)position), out);
        break;
    case PAT_STRING: return pat_give_object(PAT_STRING, pat_string_char_at(object, position), out);
    case PAT_VEC: return pat_vec_get(object, (int64_t)position, out);
    case PAT_BYTES: return pat_bytes_item(object, position, out);
    default: break;
    }
    *out = 0;
    return PAT_UNIT;
}

pat_tag pat_value_item_set(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_tag item_tag, pat_bits item,
                           pat_bits *out) {
    if (tag == PAT_LIST) return pat_list_set(pat_as_pointer(bits), key_tag, key, item_tag, item, out);
    if (tag == PAT_MAP) return pat_map_set(pat_as_pointer(bits), key_tag, key, item_tag, item, out);
    pat_error_wrong_kind(tag, bits, VALUE_KIND(PAT_LIST) | VALUE_KIND(PAT_MAP), "a value whose item is set");
    pat_value_release(tag, bits);
    pat_value_release(item_tag, item);
    return PAT_FAILED;
}

pat_tag pat_value_item_detach(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_bits *out) {
    if (tag == PAT_LIST) pat_list_detach(pat_as_pointer(bits), pat_position(key_tag, key));
    if (tag == PAT_VEC) pat_vec_detach(pat_as_pointer(bits), pat_position(key_tag, key));
    if (tag == PAT_MAP) pat_map_detach(pat_as_pointer(bits), key_tag, key);
    *out = bits;
    return tag;
}
