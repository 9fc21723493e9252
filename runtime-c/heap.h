/* The allocator: per-thread free lists by size class, with the system's allocator behind the largest. */
#ifndef PAT_HEAP_H
#define PAT_HEAP_H

#include "value.h"

/* Up to this size, the class of a block is its size in words. */
#define PAT_SMALL_SIZE 256

typedef struct __attribute__((may_alias)) pat_free_block {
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

PAT_API size_t pat_heap_capacity_slow(const void *object);
PAT_API void pat_heap_free_slow(void *object);

/* How many bytes the object may use, which is at least what was asked for. */
PAT_INLINE size_t pat_heap_capacity(const void *object) {
    size_t size_class = ((const pat_header *)object)->size_class;
    return PAT_LIKELY(size_class <= PAT_SMALL_SIZE / 8) ? size_class * 8 : pat_heap_capacity_slow(object);
}

/* Returns an unshared object, perhaps moved, with room for `size` bytes. Its first `used` bytes are kept. */
PAT_API void *pat_heap_resize(void *object, size_t used, size_t size);

/* Frees the object's own memory, whatever its count, and releases nothing that it holds. */
PAT_INLINE void pat_heap_free(void *object) {
    pat_free_block *block = object;
    size_t size_class = block->header.size_class;
    if (PAT_LIKELY(size_class <= PAT_SMALL_SIZE / 8)) {
        block->next = pat_heap_free_lists[size_class];
        pat_heap_free_lists[size_class] = block;
    } else {
        pat_heap_free_slow(object);
    }
}

/* Memory that is no object, from the same size classes, aligned to 8 bytes. Resizing and freeing take null. */
PAT_API void *pat_memory_allocate(size_t size);
PAT_API void *pat_memory_resize(void *memory, size_t used, size_t size);
PAT_API void pat_memory_free(void *memory);

/* The layout of a rational, a complex number, an interval and a modint on the heap. A bigint holds no values. */
typedef struct pat_pair {
    pat_header header;
    pat_value first, second;
} pat_pair;

PAT_API PAT_COLD _Noreturn void pat_heap_exhausted(void);

/* Called once, before anything is allocated. */
PAT_API void pat_runtime_start(void);
/* Called when the top level has returned normally and no other thread or unfinished fiber is left. The checking
 * build then releases the stores, and fails if an object is still alive. */
PAT_API void pat_runtime_finish(void);
#ifdef PAT_THREADS
/* Called by a thread as it ends, to hand its free memory to the others. */
PAT_API void pat_heap_end_thread(void);
/* Offers this thread's free small blocks to any thread that runs out. */
PAT_API void pat_heap_give_free_lists(void);
#endif

#ifdef PAT_CHECKED
#define PAT_QUOTE(text) #text
#define PAT_QUOTE_LINE(line) PAT_QUOTE(line)
#define PAT_CHECK(condition)                                                                                           \
    ((condition) ? (void)0 : pat_error_fatal("runtime check failed: " #condition " at line " PAT_QUOTE_LINE(__LINE__)))
/* Empties every vector, since one may hold itself, and then fails if an object is still alive. */
PAT_API void pat_heap_check_leaks(void);
#else
#define PAT_CHECK(condition) ((void)0)
#endif

/* Makes an object and all that it reaches permanent, as literals are. The checking build does not call it a leak. */
PAT_API void pat_heap_make_permanent(void *object);

#endif
