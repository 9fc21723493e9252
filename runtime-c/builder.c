/* Growing buffers: string builders, and the runtime's own scratch text. */
#include "runtime.h"

#ifdef PAT_CHECKED
enum { BUILDER_LEAST_CAPACITY = 1 };
#else
enum { BUILDER_LEAST_CAPACITY = 56 };
#endif

static __attribute__((noinline)) void builder_grow(pat_builder *builder, size_t more) {
    if (more > PAT_MAX_LENGTH - builder->size) pat_error_fatal("a string cannot be longer than 2147483647 bytes");
    size_t capacity = builder->capacity ? 2 * (size_t)builder->capacity : BUILDER_LEAST_CAPACITY;
    if (capacity < builder->size + more) capacity = builder->size + more;
    if (capacity > PAT_MAX_LENGTH) capacity = PAT_MAX_LENGTH;
    builder->bytes = pat_memory_resize(builder->bytes, builder->size, capacity);
    builder->capacity = (uint32_t)capacity;
}

char *pat_builder_reserve(pat_builder *builder, size_t size) {
    if (PAT_UNLIKELY(size > builder->capacity - builder->size || !builder->bytes)) builder_grow(builder, size);
    return builder->bytes + builder->size;
}

void pat_builder_append(pat_builder *builder, const char *bytes, size_t size) {
    char *end = pat_builder_reserve(builder, size);
    builder->size += (uint32_t)size;
    pat_copy_bytes(end, bytes, size);
}

void pat_builder_append_c(pat_builder *builder, const char *text) {
    pat_builder_append(builder, text, strlen(text));
}

char *pat_int_write(int64_t number, char *end) {
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--end = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (number < 0) *--end = '-';
    return end;
}

void pat_builder_append_int(pat_builder *builder, int64_t number) {
    char digits[PAT_INT_DIGITS], *end = digits + sizeof digits, *start = pat_int_write(number, end);
    pat_builder_append(builder, start, (size_t)(end - start));
}

void pat_builder_discard(pat_builder *builder) {
    pat_memory_free(builder->bytes);
    builder->bytes = NULL;
    builder->size = builder->capacity = 0;
}

pat_string *pat_builder_finish(pat_builder *builder) {
    pat_string *string = pat_string_new(builder->bytes, builder->size);
    pat_builder_discard(builder);
    return string;
}

pat_builder *pat_builder_new(void) {
    pat_builder *builder = pat_heap_allocate(sizeof *builder, PAT_BUILDER);
    builder->bytes = NULL;
    builder->size = builder->capacity = 0;
    return builder;
}

void pat_builder_push(pat_builder *builder, pat_tag tag, pat_bits bits) {
    pat_header_lock(&builder->header);
    if (PAT_LIKELY(tag == PAT_STRING)) {
        const pat_string *string = pat_as_pointer(bits);
        pat_builder_append(builder, string->bytes, string->size);
    } else {
        pat_builder_append_text(builder, tag, bits);
    }
    pat_header_unlock(&builder->header);
}

void pat_builder_push_slice(pat_builder *builder, pat_string *string, int64_t from, int64_t to) {
    PAT_CHECK(0 <= from && from <= to && to <= string->size);
    pat_header_lock(&builder->header);
    pat_builder_append(builder, string->bytes + from, (size_t)(to - from));
    pat_header_unlock(&builder->header);
}

pat_string *pat_builder_string(pat_builder *builder) {
    pat_header_lock(&builder->header);
    pat_string *string = pat_string_new(builder->bytes, builder->size);
    pat_header_unlock(&builder->header);
    return string;
}
