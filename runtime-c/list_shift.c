/* Primitives that shift a list's items, in place while only the caller holds it. */
#include "runtime.h"

static size_t shift_item_size(const pat_list *list) {
    uint8_t packing = list->header.packing;
    return packing == PAT_PACK_VALUES ? sizeof(pat_value) : packing == PAT_PACK_BOOLS ? 1 : sizeof(pat_bits);
}

static pat_list *shift_copy(pat_list *list, int64_t from, int64_t to) {
    pat_list *copy = pat_list_extend(pat_list_new(), list, from, to);
    pat_release(list);
    return copy;
}

static void shift_release_items(const pat_list *list, size_t from, size_t to) {
    for (; from < to; from++) {
        pat_value item = pat_list_peek(list, from);
        pat_value_release(item.tag, item.bits);
    }
}

pat_list *pat_list_slice(pat_list *list, int64_t from, int64_t to) {
    PAT_CHECK(0 <= from && from <= to && to <= list->length);
    size_t length = (size_t)(to - from), size = shift_item_size(list);
    if (length == list->length) return list;
    /* A small part must not keep a large block alive. */
    if (!pat_is_sole(list) || length <= list->capacity / 4) return shift_copy(list, from, to);
    shift_release_items(list, 0, (size_t)from);
    shift_release_items(list, (size_t)to, list->length);
    if (from > 0) memmove(list + 1, (char *)(list + 1) + (size_t)from * size, length * size);
    list->length = (uint32_t)length;
    return list;
}

pat_list *pat_list_move(pat_list *list, int64_t from, int64_t to) {
    PAT_CHECK(0 <= from && from < list->length && 0 <= to && to < list->length);
    if (from == to) return list;
    if (!pat_is_sole(list)) list = shift_copy(list, 0, list->length);
    size_t size = shift_item_size(list);
    char moved[sizeof(pat_value)], *source = (char *)(list + 1) + (size_t)from * size;
    char *target = (char *)(list + 1) + (size_t)to * size;
    memcpy(moved, source, size);
    if (from < to) {
        memmove(source, source + size, (size_t)(target - source));
    } else {
        memmove(target + size, target, (size_t)(source - target));
    }
    memcpy(target, moved, size);
    return list;
}
