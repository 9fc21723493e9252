/* UTF-8 in plain memory. */
#include "runtime.h"

#define UTF8_HIGH_BITS 0x8080808080808080u

/* How many of eight bytes start a character. */
PAT_INLINE size_t utf8_starts_in(uint64_t word) {
    uint64_t continuations = (word & ~(word << 1) & UTF8_HIGH_BITS) >> 7;
    return 8 - (size_t)(continuations * 0x0101010101010101u >> 56);
}

PAT_INLINE bool utf8_is_start(char byte) {
    return (byte & 0xC0) != 0x80;
}

size_t pat_utf8_length(const char *bytes, size_t size) {
    size_t length = 0, at = 0;
    for (; at + 8 <= size; at += 8)
        length += utf8_starts_in(pat_load64(bytes + at));
    for (; at < size; at++)
        length += utf8_is_start(bytes[at]);
    return length;
}

const char *pat_utf8_skip(const char *bytes, const char *end, size_t count) {
    for (size_t starts; end - bytes >= 8 && (starts = utf8_starts_in(pat_load64(bytes))) <= count; bytes += 8)
        count -= starts;
    for (; bytes < end; bytes++) {
        if (utf8_is_start(*bytes) && count-- == 0) break;
    }
    return bytes;
}

uint32_t pat_utf8_decode(const char *bytes, size_t *size) {
    uint32_t first = (uint8_t)bytes[0];
    *size = first < 0x80 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    uint32_t code = first < 0x80 ? first : first & (0x7Fu >> *size);
    for (size_t i = 1; i < *size; i++)
        code = code << 6 | (bytes[i] & 0x3F);
    return code;
}

size_t pat_utf8_encode(uint32_t code, char bytes[4]) {
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(size == 1 ? code : code | 0xFF00u >> size);
    return size;
}

/* How many bytes could start a character, at least one, and whether they are a whole one. */
static size_t utf8_sequence(const char *bytes, size_t size, bool *is_whole) {
    uint8_t first = (uint8_t)bytes[0];
    size_t wanted = first < 0x80 ? 1 : first < 0xC2 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF5 ? 4 : 0;
    /* The second byte's range rules out overlong forms, surrogates and codes that are too large. */
    uint8_t low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    uint8_t high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    size_t taken = 1;
    for (; taken < wanted && taken < size; taken++, low = 0x80, high = 0xBF) {
        if ((uint8_t)bytes[taken] < low || (uint8_t)bytes[taken] > high) break;
    }
    *is_whole = taken == wanted;
    return taken;
}

size_t pat_utf8_valid_size(const char *bytes, size_t size) {
    size_t at = 0;
    while (at < size) {
        bool is_whole = size - at >= 8 && !(pat_load64(bytes + at) & UTF8_HIGH_BITS);
        size_t taken = is_whole ? 8 : utf8_sequence(bytes + at, size - at, &is_whole);
        if (!is_whole) break;
        at += taken;
    }
    return at;
}

pat_string *pat_string_lossy(const char *bytes, size_t size) {
    size_t valid = pat_utf8_valid_size(bytes, size);
    if (valid == size) return pat_string_new(bytes, size);
    pat_builder text = {0};
    while (valid < size) {
        bool is_whole;
        size_t taken = valid + utf8_sequence(bytes + valid, size - valid, &is_whole);
        pat_builder_append(&text, bytes, valid);
        pat_builder_append_c(&text, "\xEF\xBF\xBD");
        bytes += taken;
        size -= taken;
        valid = pat_utf8_valid_size(bytes, size);
    }
    pat_builder_append(&text, bytes, size);
    return pat_builder_finish(&text);
}

static bool utf8_is_space(uint32_t code) {
    if (code < 0x85) return code == ' ' || (code >= '\t' && code <= '\r');
    return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
           code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

void pat_utf8_trim(const char **start, const char **end) {
    size_t size;
    while (*start < *end && utf8_is_space(pat_utf8_decode(*start, &size)))
        *start += size;
    while (*start < *end) {
        const char *last = *end - 1;
        while (!utf8_is_start(*last))
            last--;
        if (!utf8_is_space(pat_utf8_decode(last, &size))) break;
        *end = last;
    }
}
