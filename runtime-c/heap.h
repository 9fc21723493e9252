/* The allocator: per-thread free lists by size class, with the system's allocator behind the largest. */
#ifndef PAT_HEAP_H
#define PAT_HEAP_H

#include "value.h"

/* Up to this size, the class of a block is its size in words. */
#define PAT_SMALL_SIZE 256

typedef struct pat_free_block {
    pat_header header;
    struct pat_free_block *next;
} pat_free_block;

PAT_API extern PAT_PER_THREAD pat_free_block *pat_heap_free_lists[256];

/* Returns an object of at least `size` bytes with a count of 1. Stops the program if memory has run out. */
PAT_API void *pat_heap_allocate_slow(size_t size, pat_tag tag);

PAT_INLINE void *pat_heap_allocate(size_t size, pat_tag tag) {
#ifndef PAT_CHECKED
    if (PAT_LIKELY(size <= PAT_SMALL_SIZE)) {
        size_t size_class = (size + 7) / 8;
        pat_free_block *block = pat_heap_free_lists[size_class];
        if (PAT_LIKELY(block)) {
            pat_heap_free_lists[size_class] = block->next;
            block->header = (pat_header){.count = 1, .tag = (uint8_t)tag, .size_class = (uint8_t)size_class};
            return block;
        }
    }
#endif
    return pat_heap_allocate_slow(size, tag);
}

/* Makes an object and all that it reaches permanent, as literals are. The checking build does not call it a leak. */
PAT_API void pat_heap_make_permanent(void *object);

#endif
