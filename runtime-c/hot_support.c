/* The slow paths of hot.h that are no primitives. */
#include "runtime.h"

PAT_PER_THREAD pat_bits pat_tail_words[PAT_TAIL_WORDS];

pat_list *pat_list_copy_shared(pat_list *list) {
    uint8_t packing = list->header.packing;
    size_t item_size = packing == PAT_PACK_VALUES ? sizeof(pat_value) : packing == PAT_PACK_BOOLS ? 1 : 8;
    size_t size = list->length * item_size;
    pat_list *copy = pat_heap_allocate(sizeof(pat_list) + size, PAT_LIST);
    copy->header.packing = packing;
    copy->length = copy->capacity = list->length;
    memcpy(copy + 1, list + 1, size);
    if (packing == PAT_PACK_VALUES) {
        const pat_value *items = (const pat_value *)(list + 1);
        for (uint32_t position = 0; position < copy->length; position++)
            pat_value_retain(items[position].tag, items[position].bits);
    }
    pat_release(list);
    return copy;
}

pat_list *pat_list_from(pat_list *list, int64_t start) {
    pat_list *rest = pat_list_new();
    for (size_t position = (size_t)start; position < list->length; position++) {
        pat_value item = pat_list_peek(list, position);
        pat_value_retain(item.tag, item.bits);
        rest = pat_list_append(rest, item.tag, item.bits);
    }
    return rest;
}

void pat_list_settle(pat_list *list) {
    const pat_value *items = (const pat_value *)(list + 1);
    pat_tag tag = items[0].tag;
    if (tag != PAT_INT && tag != PAT_FLOAT && tag != PAT_BOOL) return;
    for (uint32_t position = 1; position < list->length; position++)
        if (items[position].tag != tag) return;
    char *packed = (char *)(list + 1);
    for (size_t position = 0; position < list->length; position++) {
        pat_bits bits = items[position].bits;
        if (tag == PAT_BOOL)
            packed[position] = (char)bits;
        else
            memcpy(packed + position * sizeof bits, &bits, sizeof bits);
    }
    list->header.packing = tag == PAT_INT ? PAT_PACK_INTS : tag == PAT_FLOAT ? PAT_PACK_FLOATS : PAT_PACK_BOOLS;
}

int64_t pat_string_code_outside(pat_string *string, int64_t position) {
    return pat_string_code_at(string, position);
}

void pat_builder_append_code(pat_builder *builder, int64_t code) {
    pat_string *character = pat_string_from_code(PAT_INT, (pat_bits)code);
    pat_builder_append(builder, character->bytes, character->size);
    pat_release(character);
}
