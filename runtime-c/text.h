/* Strings, string builders, and the text of values. */
#ifndef PAT_TEXT_H
#define PAT_TEXT_H

#include "layout.h"

/* Making strings. The bytes must be valid UTF-8, except for the last. */
PAT_API pat_string *pat_string_new(const char *bytes, size_t size);
PAT_API pat_string *pat_string_from_c(const char *text);
/* Each invalid sequence becomes U+FFFD. */
PAT_API pat_string *pat_string_lossy(const char *bytes, size_t size);
/* How many bytes at the start are whole, valid characters. */
PAT_API size_t pat_utf8_valid_size(const char *bytes, size_t size);

/* The same, where the number of characters is known. */
PAT_API pat_string *pat_string_counted(const char *bytes, size_t size, size_t length);
PAT_API size_t pat_utf8_length(const char *bytes, size_t size);
/* The code point at `bytes`, and how many bytes it takes. */
PAT_API uint32_t pat_utf8_decode(const char *bytes, size_t *size);
/* Writes a code point and returns how many bytes it took. */
PAT_API size_t pat_utf8_encode(uint32_t code, char bytes[4]);
/* Passes over `count` characters, which must all start before `end`. */
PAT_API const char *pat_utf8_skip(const char *bytes, const char *end, size_t count);

/* The offset of the character at `position`, or the string's size. Takes constant time, amortised. */
PAT_API size_t pat_string_offset(pat_string *string, uint64_t position);
/* The character at `position` as a string, or the empty one. */
PAT_API pat_string *pat_string_char_at(pat_string *string, uint64_t position);
PAT_API uint32_t pat_string_compute_hash(pat_string *string);

PAT_INLINE uint32_t pat_string_hash(pat_string *string) {
    uint32_t hash = __atomic_load_n(&string->hash, __ATOMIC_RELAXED);
    return hash ? hash : pat_string_compute_hash(string);
}

/* Consumes `left`, and appends in place while it is unshared. */
PAT_API pat_string *pat_string_append(pat_string *left, pat_string *right);
/* Likewise for the character with this code, or for nothing if it is -1. */
PAT_API pat_string *pat_string_append_code(pat_string *left, int64_t code);
/* `a + b` where either is a string. Consumes `a`. */
PAT_API pat_string *pat_string_add(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b);
PAT_API bool pat_string_equal(const pat_string *a, const pat_string *b);
/* Negative, 0 or positive, by code point. */
PAT_API int pat_string_compare(const pat_string *a, const pat_string *b);
/* Narrows the range to leave out Unicode white space at both ends. */
PAT_API void pat_utf8_trim(const char **start, const char **end);

/* A builder also serves as a local buffer: start from `pat_builder text = {0}`, and end with one of these two. */
PAT_API pat_string *pat_builder_finish(pat_builder *builder);
PAT_API void pat_builder_discard(pat_builder *builder);
/* Returns room for `size` more bytes. The caller adds what it writes to `builder->size`. */
PAT_API char *pat_builder_reserve(pat_builder *builder, size_t size);
PAT_API void pat_builder_append(pat_builder *builder, const char *bytes, size_t size);
PAT_API void pat_builder_append_c(pat_builder *builder, const char *text);
PAT_API void pat_builder_append_int(pat_builder *builder, int64_t number);
/* What `print` shows. */
PAT_API void pat_builder_append_text(pat_builder *builder, pat_tag tag, pat_bits bits);
/* What messages show: `the string "41"`. */
PAT_API void pat_builder_append_shown(pat_builder *builder, pat_tag tag, pat_bits bits);

PAT_API pat_string *pat_value_text(pat_tag tag, pat_bits bits);
PAT_API pat_string *pat_string_of_int(int64_t number);

#define PAT_INT_DIGITS 20
/* Writes an int's text so that it ends at `end`, and returns its start. */
PAT_API char *pat_int_write(int64_t number, char *end);

PAT_INLINE uint64_t pat_load64(const char *bytes) {
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

PAT_INLINE void pat_store64(char *bytes, uint64_t word) {
    __builtin_memcpy(bytes, &word, sizeof word);
}

PAT_INLINE uint32_t pat_load32(const char *bytes) {
    uint32_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

/* `memcpy` and `memcmp` without a call for the short pieces that most text comes in. */
PAT_INLINE void pat_copy_bytes(char *to, const char *from, size_t size) {
    if (size > 16) {
        memcpy(to, from, size);
    } else if (size >= 8) {
        __builtin_memcpy(to, from, 8);
        __builtin_memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        __builtin_memcpy(to, from, 4);
        __builtin_memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

PAT_INLINE bool pat_same_bytes(const char *a, const char *b, size_t size) {
    if (size > 16) return memcmp(a, b, size) == 0;
    if (size >= 8) return !((pat_load64(a) ^ pat_load64(b)) | (pat_load64(a + size - 8) ^ pat_load64(b + size - 8)));
    if (size >= 4) return !((pat_load32(a) ^ pat_load32(b)) | (pat_load32(a + size - 4) ^ pat_load32(b + size - 4)));
    return size == 0 || !((a[0] ^ b[0]) | (a[size / 2] ^ b[size / 2]) | (a[size - 1] ^ b[size - 1]));
}

/* Whether their sizes and their first PAT_SHORT_STRING bytes are the same. */
PAT_INLINE bool pat_same_start(const pat_string *a, const pat_string *b) {
    uint64_t first = pat_load64(a->bytes) ^ pat_load64(b->bytes);
    return !(first | (pat_load64(a->bytes + 8) ^ pat_load64(b->bytes + 8)) | (a->size ^ b->size));
}

PAT_INLINE bool pat_same_string(const pat_string *a, const pat_string *b) {
    if (!pat_same_start(a, b)) return false;
    return PAT_LIKELY(a->size <= PAT_SHORT_STRING) || a == b || memcmp(a->bytes, b->bytes, a->size) == 0;
}

/* A local builder also serves as a stack of records. This takes the top one off, unless there is none. */
PAT_INLINE bool pat_builder_pop(pat_builder *stack, void *record, size_t size) {
    if (stack->size == 0) return false;
    stack->size -= (uint32_t)size;
    __builtin_memcpy(record, stack->bytes + stack->size, size);
    return true;
}

#endif
