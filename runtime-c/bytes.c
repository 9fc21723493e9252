/* Byte buffers: builders that may hold any bytes. */
#include "runtime.h"

#define BYTES_NAME "a byte buffer"

pat_builder *pat_bytes_copy(const void *bytes, size_t size) {
    pat_builder *copy = pat_builder_new();
    copy->header.tag = PAT_BYTES;
    pat_builder_append(copy, bytes, size);
    return copy;
}

pat_builder *pat_bytes_from_string(pat_string *string) {
    return pat_bytes_copy(string->bytes, string->size);
}

pat_tag pat_bytes_new(int64_t count, pat_bits *out) {
    if ((uint64_t)count > PAT_MAX_LENGTH) return pat_error_bad_length(BYTES_NAME, count);
    pat_builder *bytes = pat_bytes_copy("", 0);
    memset(pat_builder_reserve(bytes, (size_t)count), 0, (size_t)count);
    bytes->size = (uint32_t)count;
    return pat_give_object(PAT_BYTES, bytes, out);
}

int64_t pat_bytes_length(pat_builder *bytes) {
    pat_header_lock(&bytes->header);
    uint32_t size = bytes->size;
    pat_header_unlock(&bytes->header);
    return size;
}

pat_tag pat_bytes_item(pat_builder *bytes, uint64_t position, pat_bits *out) {
    pat_header_lock(&bytes->header);
    bool exists = position < bytes->size;
    *out = exists ? (uint8_t)bytes->bytes[position] : 0;
    pat_header_unlock(&bytes->header);
    return exists ? PAT_INT : PAT_UNIT;
}

static PAT_COLD pat_tag bytes_no_item(pat_builder *bytes, int64_t position) {
    return pat_error_no_item(BYTES_NAME, pat_bytes_length(bytes), PAT_INT, (pat_bits)position);
}

static PAT_COLD pat_tag bytes_no_byte(int64_t number) {
    return pat_error("a byte must be from 0 to 255, not %d", number);
}

pat_tag pat_bytes_get(pat_builder *bytes, int64_t position, pat_bits *out) {
    return pat_bytes_item(bytes, (uint64_t)position, out) == PAT_INT ? PAT_INT : bytes_no_item(bytes, position);
}

pat_tag pat_bytes_set(pat_builder *bytes, int64_t position, int64_t byte) {
    if ((uint64_t)byte > UINT8_MAX) return bytes_no_byte(byte);
    pat_header_lock(&bytes->header);
    bool exists = (uint64_t)position < bytes->size;
    if (exists) bytes->bytes[position] = (char)byte;
    pat_header_unlock(&bytes->header);
    return exists ? PAT_UNIT : bytes_no_item(bytes, position);
}

pat_tag pat_bytes_push(pat_builder *bytes, int64_t byte) {
    if ((uint64_t)byte > UINT8_MAX) return bytes_no_byte(byte);
    pat_header_lock(&bytes->header);
    *pat_builder_reserve(bytes, 1) = (char)byte;
    bytes->size++;
    pat_header_unlock(&bytes->header);
    return PAT_UNIT;
}

/* Takes the two locks in the order of their addresses, so that two threads cannot wait for each other. */
static void bytes_lock_both(pat_builder *a, pat_builder *b) {
    bool a_is_first = (uintptr_t)a < (uintptr_t)b;
    pat_header_lock(a_is_first ? &a->header : &b->header);
    if (a != b) pat_header_lock(a_is_first ? &b->header : &a->header);
}

static void bytes_unlock_both(pat_builder *a, pat_builder *b) {
    pat_header_unlock(&a->header);
    if (a != b) pat_header_unlock(&b->header);
}

void pat_bytes_extend(pat_builder *bytes, pat_builder *more) {
    bytes_lock_both(bytes, more);
    /* They may be one buffer, which must move before its bytes are read. */
    pat_builder_reserve(bytes, more->size);
    pat_builder_append(bytes, more->bytes, more->size);
    bytes_unlock_both(bytes, more);
}

bool pat_bytes_equal(pat_builder *a, pat_builder *b) {
    bytes_lock_both(a, b);
    bool is_equal = a->size == b->size && pat_same_bytes(a->bytes, b->bytes, a->size);
    bytes_unlock_both(a, b);
    return is_equal;
}

pat_tag pat_bytes_slice(pat_builder *bytes, int64_t start, int64_t count, pat_bits *out) {
    pat_header_lock(&bytes->header);
    int64_t size = bytes->size;
    pat_tag tag = start >= 0 && count >= 0 && count <= size - start
                      ? pat_give_object(PAT_BYTES, pat_bytes_copy(bytes->bytes + start, (size_t)count), out)
                      : pat_error(BYTES_NAME " of length %d has no %d bytes from %d", size, count, start);
    pat_header_unlock(&bytes->header);
    return tag;
}

pat_tag pat_bytes_to_string(pat_builder *bytes, pat_bits *out) {
    pat_header_lock(&bytes->header);
    size_t valid = pat_utf8_valid_size(bytes->bytes, bytes->size);
    pat_tag tag = valid == bytes->size ? pat_give_object(PAT_STRING, pat_string_new(bytes->bytes, valid), out)
                                       : pat_error("the bytes are not UTF-8 at position %d", (int64_t)valid);
    pat_header_unlock(&bytes->header);
    return tag;
}
