/* Primitives on C's data. Every target is little-endian, so a narrow field is the first bytes of an int. */
#include "runtime.h"

static PAT_PER_THREAD pat_builder ffi_kept;

int64_t pat_ffi_keep(pat_string *text) {
    ffi_kept.size = 0;
    pat_builder_append(&ffi_kept, text->bytes, (size_t)text->size + 1);
    return (int64_t)pat_of_pointer(ffi_kept.bytes);
}

void pat_ffi_drop_kept(void) {
    pat_builder_discard(&ffi_kept);
    ffi_kept = (pat_builder){0};
}

pat_tag pat_ffi_string(int64_t address, pat_bits *out) {
    const char *text = pat_as_pointer(address);
    *out = 0;
    if (!text) return PAT_UNIT;
    size_t size = strlen(text), valid = pat_utf8_valid_size(text, size);
    if (valid < size) return pat_error("the text from C is not UTF-8 at byte %d", (int64_t)valid);
    *out = pat_of_pointer(pat_string_new(text, size));
    return PAT_STRING;
}

int64_t pat_ffi_load(int64_t address, int64_t size) {
    int64_t bits = 0;
    memcpy(&bits, pat_as_pointer(address), (size_t)size);
    return bits;
}

void pat_ffi_store(int64_t address, int64_t size, int64_t bits) {
    memcpy(pat_as_pointer(address), &bits, (size_t)size);
}

int64_t pat_ffi_bytes_load(pat_builder *buffer, int64_t offset, int64_t size) {
    return pat_ffi_load((int64_t)pat_of_pointer(buffer->bytes + offset), size);
}

void pat_ffi_bytes_store(pat_builder *buffer, int64_t offset, int64_t size, int64_t bits) {
    pat_ffi_store((int64_t)pat_of_pointer(buffer->bytes + offset), size, bits);
}

void pat_ffi_read(int64_t address, pat_builder *buffer) {
    memcpy(buffer->bytes, pat_as_pointer(address), buffer->size);
}

void pat_ffi_write(int64_t address, pat_builder *buffer) {
    memcpy(pat_as_pointer(address), buffer->bytes, buffer->size);
}

int64_t pat_ffi_pointer_size(void) {
    return sizeof(void *);
}

int64_t pat_ffi_f32_bits(double number) {
    float narrow = (float)number;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

double pat_ffi_f32_from_bits(int64_t bits) {
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    return narrow;
}
