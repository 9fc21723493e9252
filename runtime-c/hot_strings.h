/* Fast paths for strings, builders and byte buffers. Included by hot.h.
 *
 * A string of at most one character can stand as its code, with -1 for the empty one. */
#ifndef PAT_HOT_STRINGS_H
#define PAT_HOT_STRINGS_H

PAT_HOT char *pat_hot_string_data(pat_string *string) {
    return string->bytes;
}

PAT_HOT int64_t pat_hot_string_length(pat_string *string) {
    return string->length;
}

PAT_HOT int64_t pat_hot_string_size(pat_string *string) {
    return string->size;
}

/* For any position. */
PAT_HOT int64_t pat_hot_string_code(pat_string *string, int64_t position) {
    if (PAT_LIKELY((uint64_t)position < string->direct)) return (uint8_t)string->bytes[position];
    return pat_string_code_outside(string, position);
}

PAT_HOT int64_t pat_hot_string_byte(pat_string *string, int64_t offset) {
    return PAT_LIKELY((uint64_t)offset < string->size) ? (uint8_t)string->bytes[offset] : -1;
}

PAT_HOT pat_string *pat_hot_string_of_code(int64_t code) {
    if (PAT_UNLIKELY(code > 127)) return pat_string_from_code(PAT_INT, (pat_bits)code);
    pat_retain(pat_string_chars[code + 1]);
    return pat_string_chars[code + 1];
}

/* `size` is the literal's, and `start` holds its first eight bytes. */
PAT_HOT bool pat_hot_equals_literal(pat_tag tag, pat_bits bits, pat_string *literal, int64_t size, int64_t start) {
    pat_string *string = pat_as_pointer(bits);
    if (tag != PAT_STRING || pat_load64(string->bytes) != (uint64_t)start || string->size != size) return false;
    return size <= 8 || pat_same_string(string, literal);
}

PAT_HOT bool pat_hot_string_equal(pat_string *a, pat_string *b) {
    return pat_same_string(a, b);
}

PAT_HOT void pat_hot_builder_push_string(pat_builder *builder, pat_string *string) {
    uint32_t size = string->size, used = builder->size;
    if (PAT_UNLIKELY(size > PAT_SHORT_STRING || builder->capacity - used < PAT_SHORT_STRING)) {
        pat_builder_append(builder, string->bytes, size);
        return;
    }
    builder->size = used + size;
    memcpy(builder->bytes + used, string->bytes, PAT_SHORT_STRING);
}

/* In a struct, so that the C compiler need not assume that storing one changes anything else. */
typedef struct pat_hot_byte {
    uint8_t value;
} pat_hot_byte;

PAT_HOT int64_t pat_hot_bytes_length(pat_builder *bytes) {
    return bytes->size;
}

PAT_HOT int64_t pat_hot_bytes_get(pat_builder *bytes, int64_t position) {
    return ((pat_hot_byte *)bytes->bytes)[position].value;
}

PAT_HOT void pat_hot_bytes_put(pat_builder *bytes, int64_t position, int64_t byte) {
    ((pat_hot_byte *)bytes->bytes)[position].value = (uint8_t)byte;
}

PAT_HOT void pat_hot_bytes_push(pat_builder *bytes, int64_t byte) {
    if (PAT_UNLIKELY(bytes->size == bytes->capacity)) pat_builder_reserve(bytes, 1);
    pat_hot_bytes_put(bytes, bytes->size++, byte);
}

PAT_HOT void pat_hot_builder_push_code(pat_builder *builder, int64_t code) {
    if (PAT_LIKELY((uint64_t)code < 128))
        pat_hot_bytes_push(builder, code);
    else
        pat_builder_append_code(builder, code);
}

#endif
