/* Lists, vectors, maps, byte buffers and cells. */
#ifndef PAT_COLLECTIONS_H
#define PAT_COLLECTIONS_H

#include "layout.h"

/* An empty list, owned like any other. */
PAT_API pat_list *pat_list_new(void);
/* Consumes the list and the item. */
PAT_API pat_list *pat_list_append(pat_list *list, pat_tag tag, pat_bits bits);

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
