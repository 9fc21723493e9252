/* Making a program's literals at start-up. */
#include "runtime.h"

static uint64_t read_little_endian(const uint8_t **cursor, int size) {
    uint64_t number = 0;
    memcpy(&number, *cursor, (size_t)size);
    *cursor += size;
    return number;
}

static pat_list *decode_list(void **const *literals, const uint8_t **cursor, uint32_t length) {
    pat_list *list = pat_list_new();
    for (uint32_t position = 0; position < length; position++) {
        pat_tag tag = (pat_tag)read_little_endian(cursor, 1);
        pat_bits bits = read_little_endian(cursor, 8);
        if (pat_tag_is_heap(tag)) bits = pat_of_pointer(*literals[bits]);
        pat_value_retain(tag, bits);
        list = pat_list_append(list, tag, bits);
    }
    if (length > 0) pat_heap_make_permanent(list);
    return list;
}

void pat_literals_make(void **const *literals, const uint8_t *encodings, uint32_t count) {
    for (uint32_t position = 0; position < count; position++) {
        pat_tag tag = (pat_tag)read_little_endian(&encodings, 1);
        uint32_t size = (uint32_t)read_little_endian(&encodings, 4);
        if (tag == PAT_STRING) {
            *literals[position] = pat_string_literal((const char *)encodings, size);
            encodings += size;
        } else {
            *literals[position] = decode_list(literals, &encodings, size);
        }
    }
}
