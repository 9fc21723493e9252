/* Finding one string in another, in time that is linear in both. */
#include "runtime.h"

/* Rabin and Karp's search, for text so repetitive that comparing at each likely start would be quadratic. */
static const char *search_by_hash(const char *at, const char *last, const char *part, size_t size) {
    const uint64_t base = 0x9E3779B97F4A7C15u;
    uint64_t wanted = 0, window = 0, leaving = 1;
    for (size_t i = 0; i < size; i++) {
        wanted = wanted * base + (uint8_t)part[i];
        window = window * base + (uint8_t)at[i];
        leaving *= base;
    }
    /* The byte after the last window is at worst the string's NUL. */
    for (; at <= last; at++) {
        if (window == wanted && memcmp(at, part, size) == 0) return at;
        window = window * base + (uint8_t)at[size] - leaving * (uint8_t)at[0];
    }
    return NULL;
}

int64_t pat_string_byte_find(pat_string *string, pat_string *part, int64_t from) {
    PAT_CHECK(0 <= from && from <= string->size);
    size_t size = part->size;
    if (size == 0) return from;
    if (size > string->size - (size_t)from) return -1;
    const char *start = string->bytes + from, *last = string->bytes + string->size - size, *at = start;
    for (uint64_t compared = 0; (at = memchr(at, part->bytes[0], (size_t)(last + 1 - at))); at++) {
        if (at[size - 1] != part->bytes[size - 1]) continue;
        if (pat_same_bytes(at, part->bytes, size)) break;
        compared += size;
        if (compared > 64 * ((uint64_t)(at - start) + size)) {
            at = search_by_hash(at, last, part->bytes, size);
            break;
        }
    }
    return at ? at - string->bytes : -1;
}

int64_t pat_string_find(pat_string *string, pat_string *part, int64_t from) {
    if (from < 0) from = 0;
    if (from > string->length) return -1;
    size_t start = pat_string_offset(string, (uint64_t)from);
    int64_t offset = pat_string_byte_find(string, part, (int64_t)start);
    if (offset < 0 || string->direct) return offset;
    return from + (int64_t)pat_utf8_length(string->bytes + start, (size_t)offset - start);
}
