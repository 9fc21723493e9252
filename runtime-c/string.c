/* Making, joining, comparing and indexing strings.
 *
 * A string that is not ASCII keeps marks at the end of its block, growing downwards: first how many there are, then
 * the offset of every STRIDE-th character. They are filled in as positions are asked for. */
#include "runtime.h"

enum { STRING_STRIDE = 16 };

pat_string *pat_string_chars[129];

PAT_INLINE bool string_has_marks(size_t size, size_t length) {
    return size != length && length >= STRING_STRIDE;
}

PAT_INLINE uint32_t *string_marks(pat_string *string) {
    return (uint32_t *)((char *)string + (pat_heap_capacity(string) & ~(size_t)3)) - 1;
}

PAT_INLINE size_t string_block_size(size_t size, size_t length) {
    if (PAT_UNLIKELY(size > PAT_MAX_LENGTH)) pat_error_fatal("a string cannot be longer than 2147483647 bytes");
    size_t marks = string_has_marks(size, length) ? 3 + sizeof(uint32_t) * (length / STRING_STRIDE + 1) : 0;
    return sizeof(pat_string) + (size < PAT_SHORT_STRING ? PAT_SHORT_STRING : size + 1) + marks;
}

PAT_INLINE void string_set_extent(pat_string *string, size_t size, size_t length) {
    string->size = (uint32_t)size;
    string->length = (uint32_t)length;
    string->direct = size == length ? (uint32_t)length : 0;
    string->hash = 0;
    string->bytes[size] = 0;
}

/* The caller fills in the bytes. */
PAT_INLINE pat_string *string_allocate(size_t size, size_t length) {
    pat_string *string = pat_heap_allocate(string_block_size(size, length), PAT_STRING);
    memset(string->bytes, 0, PAT_SHORT_STRING);
    string_set_extent(string, size, length);
    string->record = &pat_record_none;
    if (PAT_UNLIKELY(string_has_marks(size, length))) *string_marks(string) = 0;
    return string;
}

/* Makes a short ASCII string of the first `size` bytes in two words, with no branch on the size. */
PAT_INLINE pat_string *string_of_words(uint64_t first, uint64_t second, size_t size) {
    static const uint8_t masks[2 * PAT_SHORT_STRING] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                        255, 255, 255, 255, 255, 255, 255, 255};
    const char *mask = (const char *)masks + PAT_SHORT_STRING - size;
    pat_string *string = pat_heap_allocate(sizeof(pat_string) + PAT_SHORT_STRING, PAT_STRING);
    string->size = string->length = string->direct = (uint32_t)size;
    string->hash = 0;
    string->record = &pat_record_none;
    pat_store64(string->bytes, first & pat_load64(mask));
    pat_store64(string->bytes + 8, second & pat_load64(mask + 8));
    return string;
}

/* Joins two ASCII strings that are short together. The first is not empty. */
PAT_INLINE pat_string *string_join_short(const pat_string *left, uint64_t first, uint64_t second, size_t more) {
    unsigned shift = left->size * 8 % 64;
    uint64_t low = first << shift, high = second << shift | first >> 1 >> (63 - shift);
    bool in_first_word = left->size < 8;
    return string_of_words(pat_load64(left->bytes) | (in_first_word ? low : 0),
                           pat_load64(left->bytes + 8) | (in_first_word ? high : low), left->size + more);
}

/* Numbers below this have their digits in one word. */
#define STRING_WORD_LIMIT 100000000

/* Splits the number into halves, quarters and single digits, each in a lane of the word. */
PAT_INLINE uint64_t string_digits_word(uint32_t number, size_t *size) {
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007Fu;
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000Fu;
    uint64_t digits = tens | (twos - tens * 10) << 8;
    unsigned leading_zeros = (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    *size = 8 - leading_zeros;
    return (digits | 0x3030303030303030u) >> 8 * leading_zeros;
}

void pat_runtime_start(void) {
    for (size_t i = 0; i < sizeof pat_string_chars / sizeof *pat_string_chars; i++) {
        pat_string *string = string_allocate(i > 0, i > 0);
        if (i > 0) string->bytes[0] = (char)(i - 1);
        string->header.count = PAT_PERMANENT;
        pat_string_chars[i] = string;
    }
}

PAT_INLINE pat_string *string_copy(const char *bytes, size_t size, size_t length) {
    if (size <= 1) {
        pat_string *string = pat_string_chars[size ? bytes[0] + 1 : 0];
        pat_retain(string);
        return string;
    }
    pat_string *string = string_allocate(size, length);
    pat_copy_bytes(string->bytes, bytes, size);
    return string;
}

pat_string *pat_string_counted(const char *bytes, size_t size, size_t length) {
    PAT_CHECK(pat_utf8_valid_size(bytes, size) == size && pat_utf8_length(bytes, size) == length);
    return string_copy(bytes, size, length);
}

pat_string *pat_string_new(const char *bytes, size_t size) {
    return pat_string_counted(bytes, size, pat_utf8_length(bytes, size));
}

pat_string *pat_string_from_c(const char *text) {
    return pat_string_new(text, strlen(text));
}

pat_string *pat_string_literal(const char *bytes, uint32_t size) {
    pat_string *string = pat_string_new(bytes, size);
    if (size > 1) string->header.count = PAT_PERMANENT;
    return string;
}

pat_string *pat_string_from_code(pat_tag tag, pat_bits bits) {
    int64_t code = (int64_t)bits;
    if (tag != PAT_INT && !pat_number_try_num(tag, bits, &code)) code = -1;
    if ((uint64_t)code < 0x80) return string_copy(&(char){(char)code}, 1, 1);
    char bytes[4] = {0};
    bool exists = code >= 0 && code <= 0x10FFFF && !(code >= 0xD800 && code <= 0xDFFF);
    return pat_string_counted(bytes, exists ? pat_utf8_encode((uint32_t)code, bytes) : 0, exists);
}

/* Consumes `left`. Neither part is empty. */
static pat_string *string_append_bytes(pat_string *left, const char *bytes, size_t more_size, size_t more_length) {
    size_t end = left->size, size = end + more_size, length = left->length + more_length;
    if (!pat_is_sole(left)) {
        pat_string *joined = string_allocate(size, length);
        pat_copy_bytes(joined->bytes, left->bytes, end);
        pat_copy_bytes(joined->bytes + end, bytes, more_size);
        pat_release(left);
        return joined;
    }
    size_t needed = string_block_size(size, length);
    bool keeps_marks = string_has_marks(end, left->length);
    if (needed > pat_heap_capacity(left)) {
        left = pat_heap_resize(left, offsetof(pat_string, bytes) + end, needed + size / 2);
        keeps_marks = false;
    }
    if (PAT_UNLIKELY(string_has_marks(size, length)) && !keeps_marks) *string_marks(left) = 0;
    if (PAT_UNLIKELY(left->record != &pat_record_none)) {
        pat_release(left->record);
        left->record = &pat_record_none;
    }
    pat_copy_bytes(left->bytes + end, bytes, more_size);
    string_set_extent(left, size, length);
    return left;
}

pat_string *pat_string_append(pat_string *left, pat_string *right) {
    if (right->size == 0) return left;
    if (left->direct && right->direct && left->size + right->size < PAT_SHORT_STRING) {
        pat_string *joined =
            string_join_short(left, pat_load64(right->bytes), pat_load64(right->bytes + 8), right->size);
        pat_release(left);
        return joined;
    }
    if (left->size > 0) return string_append_bytes(left, right->bytes, right->size, right->length);
    pat_retain(right);
    pat_release(left);
    return right;
}

pat_string *pat_string_append_code(pat_string *left, int64_t code) {
    size_t size = left->direct;
    if (PAT_LIKELY((uint64_t)code < 0x80 && size)) {
        if (pat_is_sole(left) && left->record == &pat_record_none &&
            string_block_size(size + 1, size + 1) <= pat_heap_capacity(left)) {
            left->bytes[size] = (char)code;
            string_set_extent(left, size + 1, size + 1);
            return left;
        }
        if (size + 1 < PAT_SHORT_STRING) {
            pat_string *joined = string_join_short(left, (uint64_t)code, 0, 1);
            pat_release(left);
            return joined;
        }
    }
    pat_string *right = pat_string_from_code(PAT_INT, (pat_bits)code);
    left = pat_string_append(left, right);
    pat_release(right);
    return left;
}

pat_string *pat_string_of_int(int64_t number) {
    if (number >= 10 && number < STRING_WORD_LIMIT) {
        size_t size;
        uint64_t word = string_digits_word((uint32_t)number, &size);
        return string_of_words(word, 0, size);
    }
    char digits[PAT_INT_DIGITS], *end = digits + sizeof digits, *start = pat_int_write(number, end);
    return pat_string_counted(start, (size_t)(end - start), (size_t)(end - start));
}

/* Consumes `left`, which is not empty. A name such as "node12" is made from whole words, because hashing it next
 * would stall on bytes that were written one by one. */
static pat_string *string_append_int(pat_string *left, int64_t number) {
    char digits[PAT_INT_DIGITS], *start = digits;
    size_t size;
    if ((uint64_t)number < STRING_WORD_LIMIT) {
        uint64_t word = string_digits_word((uint32_t)number, &size);
        if (left->direct && left->size + size < PAT_SHORT_STRING) {
            pat_string *joined = string_join_short(left, word, 0, size);
            pat_release(left);
            return joined;
        }
        pat_store64(digits, word);
    } else {
        start = pat_int_write(number, digits + sizeof digits);
        size = (size_t)(digits + sizeof digits - start);
    }
    return string_append_bytes(left, start, size, size);
}

pat_string *pat_string_add(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b) {
    pat_string *left = pat_as_pointer(a);
    if (a_tag != PAT_STRING) {
        left = pat_value_text(a_tag, a);
        pat_value_release(a_tag, a);
    }
    if (b_tag == PAT_STRING) return pat_string_append(left, pat_as_pointer(b));
    if (b_tag == PAT_INT && left->size > 0) return string_append_int(left, (int64_t)b);
    pat_string *right = pat_value_text(b_tag, b);
    left = pat_string_append(left, right);
    pat_release(right);
    return left;
}

bool pat_string_equal(const pat_string *a, const pat_string *b) {
    return pat_same_string(a, b);
}

int pat_string_compare(const pat_string *a, const pat_string *b) {
    if (a->bytes[0] != b->bytes[0]) return (uint8_t)a->bytes[0] - (uint8_t)b->bytes[0];
    int order = memcmp(a->bytes, b->bytes, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

uint32_t pat_string_compute_hash(pat_string *string) {
    uint32_t hash = pat_string_hash_bytes(string->bytes, string->size);
    __atomic_store_n(&string->hash, hash, __ATOMIC_RELAXED);
    return hash;
}

/* Threads may race here, but all write the same offsets. */
static __attribute__((noinline)) void string_extend_marks(pat_string *string, uint32_t *marks, uint32_t known,
                                                          size_t wanted) {
    size_t all = string->length / STRING_STRIDE;
    wanted = wanted + 64 < all ? wanted + 64 : all;
    const char *at = string->bytes + (known ? __atomic_load_n(marks - known, __ATOMIC_RELAXED) : 0);
    while (known < wanted) {
        at = pat_utf8_skip(at, string->bytes + string->size, STRING_STRIDE);
        __atomic_store_n(marks - ++known, (uint32_t)(at - string->bytes), __ATOMIC_RELAXED);
    }
    __atomic_store_n(marks, known, __ATOMIC_RELEASE);
}

PAT_INLINE size_t string_offset(pat_string *string, uint64_t position) {
    if (position < string->direct) return (size_t)position;
    if (position >= string->length) return string->size;
    size_t mark = (size_t)position / STRING_STRIDE, further = position % STRING_STRIDE;
    const char *at = string->bytes, *end = at + string->size;
    if (mark > 0) {
        uint32_t *marks = string_marks(string), known = __atomic_load_n(marks, __ATOMIC_ACQUIRE);
        if (PAT_UNLIKELY(known < mark)) string_extend_marks(string, marks, known, mark);
        at += __atomic_load_n(marks - mark, __ATOMIC_RELAXED);
    }
    bool is_ascii = end - at >= STRING_STRIDE && !((pat_load64(at) | pat_load64(at + 8)) & 0x8080808080808080u);
    return (size_t)((is_ascii ? at + further : pat_utf8_skip(at, end, further)) - string->bytes);
}

size_t pat_string_offset(pat_string *string, uint64_t position) {
    return string_offset(string, position);
}

static __attribute__((noinline)) int64_t string_code_at_any(pat_string *string, uint64_t position) {
    const char *at = string->bytes + string_offset(string, position);
    size_t size;
    return (uint8_t)*at < 0x80 ? (uint32_t)*at : pat_utf8_decode(at, &size);
}

/* Most text that is not ASCII has long stretches that are, where two marks are as far apart as their positions. */
int64_t pat_string_code_at(pat_string *string, int64_t position) {
    if ((uint64_t)position >= string->length) return -1;
    size_t mark = (size_t)position / STRING_STRIDE;
    if (mark > 0 && !string->direct) {
        const uint32_t *marks = string_marks(string);
        if (mark < __atomic_load_n(marks, __ATOMIC_ACQUIRE)) {
            uint32_t start = __atomic_load_n(marks - mark, __ATOMIC_RELAXED);
            if (__atomic_load_n(marks - mark - 1, __ATOMIC_RELAXED) - start == STRING_STRIDE)
                return string->bytes[start + (size_t)position % STRING_STRIDE];
        }
    }
    return string_code_at_any(string, (uint64_t)position);
}

pat_string *pat_string_char_at(pat_string *string, uint64_t position) {
    const char *at = string->bytes + pat_string_offset(string, position);
    size_t size = position < string->length;
    if ((uint8_t)*at >= 0x80) pat_utf8_decode(at, &size);
    return string_copy(at, size, 1);
}

static __attribute__((noinline)) pat_string *string_part_of_any(pat_string *string, uint64_t from, uint64_t length) {
    if (from > string->length) from = string->length;
    if (length > string->length - from) length = string->length - from;
    if (length == string->length) {
        pat_retain(string);
        return string;
    }
    size_t start = pat_string_offset(string, from), end = pat_string_offset(string, from + length);
    return pat_string_counted(string->bytes + start, end - start, (size_t)length);
}

pat_string *pat_string_part(pat_string *string, int64_t start, int64_t count) {
    uint64_t from = start < 0 ? 0 : (uint64_t)start, length = count < 0 ? 0 : (uint64_t)count;
    if (length - 2 < PAT_SHORT_STRING - 2 && from + length <= string->direct &&
        (from == 0 || from + PAT_SHORT_STRING <= string->size))
        return string_of_words(pat_load64(string->bytes + from), pat_load64(string->bytes + from + 8), (size_t)length);
    if (PAT_LIKELY(from + length <= string->direct && length < PAT_SMALL_SIZE - sizeof(pat_string)))
        return string_copy(string->bytes + from, (size_t)length, (size_t)length);
    return string_part_of_any(string, from, length);
}

int64_t pat_string_size(pat_string *string) {
    return string->size;
}

int64_t pat_string_byte_at(pat_string *string, int64_t offset) {
    return (uint64_t)offset < string->size ? (uint8_t)string->bytes[offset] : -1;
}

pat_string *pat_string_byte_slice(pat_string *string, int64_t from, int64_t to) {
    PAT_CHECK(0 <= from && from <= to && to <= string->size);
    size_t size = (size_t)(to - from);
    if (PAT_LIKELY(string->direct)) return string_copy(string->bytes + from, size, size);
    return pat_string_new(string->bytes + from, size);
}
