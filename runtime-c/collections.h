/* Lists, vectors, maps, and byte buffers. */
#ifndef PAT_COLLECTIONS_H
#define PAT_COLLECTIONS_H

#include "layout.h"
#include "number_hooks.h"

/* An empty list, owned like any other. */
PAT_API pat_list *pat_list_new(void);
/* Consumes the list and the item. */
PAT_API pat_list *pat_list_append(pat_list *list, pat_tag tag, pat_bits bits);

/* Consumes the list and the item, and replaces the item at a position in range. */
PAT_API pat_list *pat_list_replace(pat_list *list, size_t position, pat_tag tag, pat_bits bits);
/* Drops the count on the item at `position`, if there is one and nothing else holds the list. */
PAT_API void pat_list_detach(pat_list *list, uint64_t position);
PAT_API void pat_vec_detach(pat_vec *vec, uint64_t position);
/* The item at `position`, or unit. */
PAT_API pat_tag pat_bytes_item(pat_builder *bytes, uint64_t position, pat_bits *out);

/* Errors that several kinds share. `what` is "a list" or the like. */
PAT_API PAT_COLD pat_tag pat_error_no_item(const char *what, int64_t length, pat_tag tag, pat_bits position);
PAT_API PAT_COLD pat_tag pat_error_bad_length(const char *what, int64_t length);
/* `kinds` has the bit of each tag that would have done. */
PAT_API PAT_COLD pat_tag pat_error_wrong_kind(pat_tag tag, pat_bits bits, uint32_t kinds, const char *place);

/* The `pos` conversion. No position is one that nothing reaches. */
PAT_INLINE uint64_t pat_position(pat_tag tag, pat_bits bits) {
    return PAT_LIKELY(tag == PAT_INT) ? bits : (uint64_t)pat_convert_pos(tag, bits);
}

/* Hands a borrowed value to the caller as an owned result. */
PAT_INLINE pat_tag pat_give_copy(pat_value value, pat_bits *out) {
    pat_value_retain(value.tag, value.bits);
    *out = value.bits;
    return value.tag;
}

/* Hands over an object that is already owned. */
PAT_INLINE pat_tag pat_give_object(pat_tag tag, void *object, pat_bits *out) {
    *out = pat_of_pointer(object);
    return tag;
}

/* Stores an owned value, and releases the one that was there. */
PAT_INLINE void pat_overwrite(pat_value *place, pat_tag tag, pat_bits bits) {
    pat_value old = *place;
    place->tag = tag;
    place->bits = bits;
    pat_value_release(old.tag, old.bits);
}

/* The item at a position in range, borrowed. */
PAT_INLINE pat_value pat_list_peek(const pat_list *list, size_t position) {
    const void *items = list + 1;
    switch (list->header.packing) {
    case PAT_PACK_INTS: return (pat_value){.tag = PAT_INT, .bits = ((const pat_bits *)items)[position]};
    case PAT_PACK_FLOATS: return (pat_value){.tag = PAT_FLOAT, .bits = ((const pat_bits *)items)[position]};
    case PAT_PACK_BOOLS: return (pat_value){.tag = PAT_BOOL, .bits = ((const uint8_t *)items)[position]};
    default: return ((const pat_value *)items)[position];
    }
}

/* A byte buffer is a builder whose tag is PAT_BYTES. This makes one that holds a copy of the bytes. */
PAT_API pat_builder *pat_bytes_copy(const void *bytes, size_t size);

#endif
