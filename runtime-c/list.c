/* Lists. One that only its caller holds changes in place; any other is copied first. */
#include "runtime.h"

#ifdef PAT_CHECKED
enum { LIST_FIRST_CAPACITY = 1 };
#else
enum { LIST_FIRST_CAPACITY = 4 };
#endif

/* A loop may end in an error long before its limit. */
enum { LIST_MOST_RESERVED = 1 << 20 };

pat_list pat_list_empty = {.header = {.count = PAT_PERMANENT, .tag = PAT_LIST, .packing = PAT_PACK_ANY}};

PAT_INLINE uint8_t list_packing_of(pat_tag tag) {
    return tag == PAT_INT     ? PAT_PACK_INTS
           : tag == PAT_FLOAT ? PAT_PACK_FLOATS
           : tag == PAT_BOOL  ? PAT_PACK_BOOLS
                              : PAT_PACK_VALUES;
}

/* The packing that holds the list's items and others that need `packing`. */
PAT_INLINE uint8_t list_packing_with(const pat_list *list, uint8_t packing) {
    return list->length == 0 || list->header.packing == packing ? packing : PAT_PACK_VALUES;
}

/* An item takes two to this power of bytes. */
PAT_INLINE unsigned list_item_shift(uint8_t packing) {
    return packing == PAT_PACK_VALUES ? 4 : packing == PAT_PACK_BOOLS ? 0 : 3;
}

PAT_INLINE char *list_item_bytes(const pat_list *list, size_t position) {
    return (char *)(list + 1) + (position << list_item_shift(list->header.packing));
}

PAT_INLINE void list_write(pat_list *list, size_t position, pat_tag tag, pat_bits bits) {
    void *items = list + 1;
    switch (list->header.packing) {
    case PAT_PACK_VALUES: ((pat_value *)items)[position] = (pat_value){.tag = tag, .bits = bits}; break;
    case PAT_PACK_BOOLS: ((uint8_t *)items)[position] = (uint8_t)bits; break;
    default: ((pat_bits *)items)[position] = bits;
    }
}

PAT_INLINE size_t list_block_size(uint8_t packing, uint64_t capacity) {
    uint64_t size = sizeof(pat_list) + (capacity << list_item_shift(packing));
    if (PAT_UNLIKELY(capacity > PAT_MAX_LENGTH)) pat_error_fatal("a list cannot have more than 2147483647 items");
    if (PAT_UNLIKELY(size > PTRDIFF_MAX)) pat_heap_exhausted();
    return (size_t)size;
}

PAT_INLINE void list_set_capacity(pat_list *list) {
    size_t capacity = (pat_heap_capacity(list) - sizeof *list) >> list_item_shift(list->header.packing);
    list->capacity = capacity > PAT_MAX_LENGTH ? PAT_MAX_LENGTH : (uint32_t)capacity;
}

PAT_INLINE pat_list *list_allocate(uint8_t packing, uint64_t capacity) {
    pat_list *list = pat_heap_allocate(list_block_size(packing, capacity), PAT_LIST);
    list->header.packing = packing;
    list->length = 0;
    list_set_capacity(list);
    return list;
}

/* The list has room for these items, and a packing that holds them. */
static void list_copy_items(pat_list *list, const pat_list *source, size_t from, size_t to) {
    size_t at = list->length;
    list->length += (uint32_t)(to - from);
    if (list->header.packing != PAT_PACK_VALUES && list->header.packing == source->header.packing) {
        memcpy(list_item_bytes(list, at), list_item_bytes(source, from),
               (to - from) << list_item_shift(list->header.packing));
        return;
    }
    for (; from < to; from++, at++) {
        pat_value item = pat_list_peek(source, from);
        pat_share_like(list, item.tag, item.bits);
        pat_value_retain(item.tag, item.bits);
        list_write(list, at, item.tag, item.bits);
    }
}

static __attribute__((noinline)) pat_list *list_rebuild(pat_list *list, uint8_t packing, uint64_t capacity) {
    if (pat_is_sole(list) && list->header.packing == packing) {
        /* While a list is small, moving it costs more than the room that it may waste. */
        uint64_t grown = (uint64_t)list->capacity *
                         (list_block_size(packing, list->capacity) < 160 && packing != PAT_PACK_VALUES ? 4 : 2);
        if (grown > PAT_MAX_LENGTH) grown = PAT_MAX_LENGTH;
        size_t size = list_block_size(packing, capacity > grown ? capacity : grown);
        list = pat_heap_resize(list, list_block_size(packing, list->length), size);
        list_set_capacity(list);
        return list;
    }
    pat_list *copy = list_allocate(packing, capacity == 1 && list->length == 0 ? LIST_FIRST_CAPACITY : capacity);
    if (list->length > 0) list_copy_items(copy, list, 0, list->length);
    pat_release(list);
    return copy;
}

/* Consumes the list, and gives one with the same items that may be changed, with this packing and capacity. */
PAT_INLINE pat_list *list_writable(pat_list *list, uint8_t packing, uint64_t capacity) {
    if (PAT_LIKELY(pat_is_sole(list) && list->header.packing == packing && capacity <= list->capacity)) return list;
    return list_rebuild(list, packing, capacity);
}

pat_list *pat_list_new(void) {
    pat_retain(&pat_list_empty);
    return &pat_list_empty;
}

pat_list *pat_list_append(pat_list *list, pat_tag tag, pat_bits bits) {
    list = list_writable(list, list_packing_with(list, list_packing_of(tag)), (uint64_t)list->length + 1);
    pat_share_like(list, tag, bits);
    list_write(list, list->length++, tag, bits);
    return list;
}

pat_list *pat_list_replace(pat_list *list, size_t position, pat_tag tag, pat_bits bits) {
    list = list_writable(list, list_packing_with(list, list_packing_of(tag)), list->length);
    pat_value old = pat_list_peek(list, position);
    pat_share_like(list, tag, bits);
    list_write(list, position, tag, bits);
    pat_value_release(old.tag, old.bits);
    return list;
}

void pat_list_detach(pat_list *list, uint64_t position) {
    if (position < list->length && list->header.packing == PAT_PACK_VALUES && pat_is_sole(list))
        pat_overwrite((pat_value *)(list + 1) + position, PAT_UNIT, 0);
}

pat_tag pat_list_push(pat_tag tag, pat_bits list, pat_tag item_tag, pat_bits item, pat_bits *out) {
    if (PAT_UNLIKELY(tag != PAT_LIST && tag != PAT_UNIT)) {
        pat_error_wrong_kind(tag, list, 1u << PAT_LIST, "argument `xs` of `list_push`");
        pat_value_release(tag, list);
        pat_value_release(item_tag, item);
        return PAT_FAILED;
    }
    pat_list *start = tag == PAT_LIST ? pat_as_pointer(list) : pat_list_new();
    return pat_give_object(PAT_LIST, pat_list_append(start, item_tag, item), out);
}

pat_tag pat_error_no_item(const char *what, int64_t length, pat_tag tag, pat_bits position) {
    return pat_error_showing(tag, position, PAT_UNIT, 0, "%s of length %d has no item at %v", what, length);
}

pat_tag pat_list_set(pat_list *list, pat_tag key_tag, pat_bits key, pat_tag item_tag, pat_bits item, pat_bits *out) {
    uint64_t position = pat_position(key_tag, key);
    if (PAT_LIKELY(position < list->length))
        return pat_give_object(PAT_LIST, pat_list_replace(list, (size_t)position, item_tag, item), out);
    pat_error_no_item("a list", list->length, key_tag, key);
    pat_release(list);
    pat_value_release(item_tag, item);
    return PAT_FAILED;
}

pat_tag pat_error_bad_length(const char *what, int64_t length) {
    return pat_error("cannot make %s of length %d: the range is 0 to %d", what, length, (int64_t)PAT_MAX_LENGTH);
}

pat_list *pat_list_reserve(pat_list *list, int64_t count, uint8_t packing) {
    uint64_t capacity = (uint64_t)list->length + (count < LIST_MOST_RESERVED ? (uint64_t)count : LIST_MOST_RESERVED);
    if (capacity > PAT_MAX_LENGTH) return list;
    if (list->length > 0) return list_writable(list, list->header.packing, capacity);
    pat_release(list);
    return list_allocate(packing, capacity);
}

pat_list *pat_list_append_copies(pat_list *list, int64_t count, pat_tag tag, pat_bits bits) {
    if (count == 0) return list;
    size_t start = list->length;
    list = list_writable(list, list_packing_with(list, list_packing_of(tag)), start + (uint64_t)count);
    list->length += (uint32_t)count;
    if (list->header.packing == PAT_PACK_BOOLS) {
        memset(list_item_bytes(list, start), (int)bits, (size_t)count);
    } else if (list->header.packing != PAT_PACK_VALUES) {
        for (pat_bits *item = (pat_bits *)(list + 1) + start, *end = item + count; item < end; item++)
            *item = bits;
    } else {
        pat_share_like(list, tag, bits);
        for (size_t i = start; i < list->length; i++) {
            pat_value_retain(tag, bits);
            list_write(list, i, tag, bits);
        }
    }
    return list;
}

pat_tag pat_list_fill(int64_t count, pat_tag tag, pat_bits bits, pat_bits *out) {
    if ((uint64_t)count > PAT_MAX_LENGTH) return pat_error_bad_length("a list", count);
    return pat_give_object(PAT_LIST, pat_list_append_copies(pat_list_new(), count, tag, bits), out);
}

pat_tag pat_list_pop(pat_list *list, pat_bits *out) {
    if (PAT_UNLIKELY(list->length == 0)) {
        pat_release(list);
        return pat_error("`list_pop` cannot take an item from an empty list");
    }
    list = list_writable(list, list->header.packing, list->length);
    pat_value last = pat_list_peek(list, --list->length);
    pat_value_release(last.tag, last.bits);
    return pat_give_object(PAT_LIST, list, out);
}

/* The tightest packing that holds these items, of which there is at least one. */
static uint8_t list_packing_of_range(const pat_list *list, size_t from, size_t to) {
    if (list->header.packing != PAT_PACK_VALUES) return list->header.packing;
    const pat_value *items = (const pat_value *)(list + 1);
    uint8_t packing = list_packing_of(items[from].tag);
    for (size_t at = from; at < to && packing != PAT_PACK_VALUES; at++) {
        if (items[at].tag != items[from].tag) packing = PAT_PACK_VALUES;
    }
    return packing;
}

pat_list *pat_list_extend(pat_list *list, pat_list *more, int64_t from, int64_t to) {
    PAT_CHECK(0 <= from && from <= to && to <= more->length);
    if (from == to) return list;
    uint8_t packing = list_packing_with(list, list_packing_of_range(more, (size_t)from, (size_t)to));
    list = list_writable(list, packing, list->length + (uint64_t)(to - from));
    list_copy_items(list, more, (size_t)from, (size_t)to);
    return list;
}
