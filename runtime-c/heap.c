/* The allocator. A block's class is its size in words up to PAT_SMALL_SIZE, and then there are four to a doubling.
 *
 * - Blocks up to 2 KiB are cut from chunks, and stay on their free list for good.
 * - Those up to 1 MiB come from `malloc`, and only a few of each class are kept when freed.
 * - Larger ones record their size, and grow by `realloc`. */
#include "runtime.h"

#include <stdlib.h>

PAT_PER_THREAD pat_free_block *pat_heap_free_lists[256];

void pat_heap_exhausted(void) {
    pat_error_fatal("out of memory");
}

#ifndef PAT_CHECKED

enum {
    HEAP_SMALL_CLASSES = PAT_SMALL_SIZE / 8,
    HEAP_CARVED_CLASSES = HEAP_SMALL_CLASSES + 12,
    HEAP_CLASSES = HEAP_SMALL_CLASSES + 48,
    HEAP_HUGE_CLASS = 255,
    HEAP_CLASSED_SIZE = 1 << 20,
    HEAP_KEPT_BLOCKS = 4,
    HEAP_BATCH_SIZE = 4096,
    HEAP_FIRST_CHUNK_SIZE = 1 << 16,
    HEAP_LAST_CHUNK_SIZE = 1 << 21,
    HEAP_HUGE_PREFIX = 16
};

typedef struct heap_chunk {
    char *next;
    size_t left;
    size_t size;
} heap_chunk;

static PAT_PER_THREAD heap_chunk heap_current_chunk;

static size_t heap_class_of(size_t size) {
    if (size <= PAT_SMALL_SIZE) return size < sizeof(pat_free_block) ? 2 : (size + 7) / 8;
    unsigned power = 31 - (unsigned)__builtin_clz((unsigned)size - 1);
    return HEAP_SMALL_CLASSES + (power - 8) * 4 + ((size - 1) >> (power - 2) & 3) + 1;
}

static size_t heap_class_size(size_t size_class) {
    if (size_class <= HEAP_SMALL_CLASSES) return size_class * 8;
    size_t step = size_class - HEAP_SMALL_CLASSES;
    return (4 + step % 4) << (6 + step / 4);
}

#ifdef PAT_THREADS
/* Free memory that threads have given up: whole free lists, and the unused ends of chunks. */
typedef struct heap_spare {
    struct heap_spare *next;
    pat_free_block *blocks;
    heap_chunk chunk;
} heap_spare;

enum { HEAP_SPARE_CHUNKS = 0 };

static pat_lock heap_spare_lock;
static heap_spare *heap_spares[HEAP_CARVED_CLASSES + 1];

static void heap_give_spare(size_t kind, heap_spare given) {
    heap_spare *spare = malloc(sizeof *spare);
    if (!spare) pat_heap_exhausted();
    *spare = given;
    pat_lock_acquire(&heap_spare_lock);
    spare->next = heap_spares[kind];
    __atomic_store_n(&heap_spares[kind], spare, __ATOMIC_RELAXED);
    pat_lock_release(&heap_spare_lock);
}

static bool heap_take_spare(size_t kind, heap_spare *taken) {
    if (!__atomic_load_n(&heap_spares[kind], __ATOMIC_RELAXED)) return false;
    pat_lock_acquire(&heap_spare_lock);
    heap_spare *spare = heap_spares[kind];
    if (spare) __atomic_store_n(&heap_spares[kind], spare->next, __ATOMIC_RELAXED);
    pat_lock_release(&heap_spare_lock);
    if (!spare) return false;
    *taken = *spare;
    free(spare);
    return true;
}

void pat_heap_give_free_lists(void) {
    for (size_t size_class = 1; size_class <= HEAP_CARVED_CLASSES; size_class++) {
        pat_free_block *blocks = pat_heap_free_lists[size_class];
        if (blocks) heap_give_spare(size_class, (heap_spare){.blocks = blocks});
        pat_heap_free_lists[size_class] = NULL;
    }
}

void pat_heap_end_thread(void) {
    pat_heap_give_free_lists();
    for (size_t size_class = HEAP_CARVED_CLASSES + 1; size_class <= HEAP_CLASSES; size_class++) {
        for (pat_free_block *block; (block = pat_heap_free_lists[size_class]); free(block))
            pat_heap_free_lists[size_class] = block->next;
    }
    if (heap_current_chunk.left >= HEAP_BATCH_SIZE)
        heap_give_spare(HEAP_SPARE_CHUNKS, (heap_spare){.chunk = heap_current_chunk});
    heap_current_chunk = (heap_chunk){0};
}
#endif

static heap_chunk heap_chunk_after(size_t previous_size) {
#ifdef PAT_THREADS
    heap_spare spare;
    if (heap_take_spare(HEAP_SPARE_CHUNKS, &spare)) return spare.chunk;
#endif
    size_t size = previous_size ? previous_size * 2 : HEAP_FIRST_CHUNK_SIZE;
    if (size > HEAP_LAST_CHUNK_SIZE) size = HEAP_LAST_CHUNK_SIZE;
    char *pages = pat_os_pages(size);
    if (!pages) pat_heap_exhausted();
    return (heap_chunk){.next = pages, .left = size, .size = size};
}

/* Returns a list of free blocks. */
static pat_free_block *heap_refill(size_t size_class) {
    size_t size = heap_class_size(size_class);
    if (size_class > HEAP_CARVED_CLASSES) {
        pat_free_block *block = malloc(size);
        if (!block) pat_heap_exhausted();
        block->next = NULL;
        return block;
    }
#ifdef PAT_THREADS
    heap_spare spare;
    if (heap_take_spare(size_class, &spare)) return spare.blocks;
#endif
    heap_chunk *chunk = &heap_current_chunk;
    if (chunk->left < HEAP_BATCH_SIZE) *chunk = heap_chunk_after(chunk->size);
    char *first = chunk->next, *last = first;
    for (; last + 2 * size <= first + HEAP_BATCH_SIZE; last += size)
        ((pat_free_block *)last)->next = (pat_free_block *)(last + size);
    ((pat_free_block *)last)->next = NULL;
    chunk->next = last + size;
    chunk->left -= (size_t)(chunk->next - first);
    return (pat_free_block *)first;
}

static size_t *heap_huge_start(const void *object) {
    return (size_t *)((const char *)object - HEAP_HUGE_PREFIX);
}

static void *heap_huge_resize(size_t *start, size_t size) {
    if (size > PTRDIFF_MAX - 2 * HEAP_HUGE_PREFIX) pat_heap_exhausted();
    size = (size + 7) & ~(size_t)7;
    start = realloc(start, HEAP_HUGE_PREFIX + size);
    if (!start) pat_heap_exhausted();
    pat_os_prefer_large_pages(start, size);
    *start = size;
    return (char *)start + HEAP_HUGE_PREFIX;
}

void *pat_heap_allocate_slow(size_t size, pat_tag tag) {
    size_t size_class = HEAP_HUGE_CLASS;
    pat_free_block *block;
    if (size > HEAP_CLASSED_SIZE) {
        block = heap_huge_resize(NULL, size);
    } else {
        size_class = heap_class_of(size);
        block = pat_heap_free_lists[size_class];
        if (!block) block = heap_refill(size_class);
        pat_heap_free_lists[size_class] = block->next;
    }
    block->header = (pat_header){.count = 1, .tag = (uint8_t)tag, .size_class = (uint8_t)size_class};
    return block;
}

size_t pat_heap_capacity_slow(const void *object) {
    size_t size_class = ((const pat_header *)object)->size_class;
    return size_class == HEAP_HUGE_CLASS ? *heap_huge_start(object) : heap_class_size(size_class);
}

void pat_heap_free_slow(void *object) {
    pat_free_block *block = object;
    size_t size_class = block->header.size_class;
    if (size_class == HEAP_HUGE_CLASS) {
        free(heap_huge_start(object));
        return;
    }
    pat_free_block *next = pat_heap_free_lists[size_class];
    if (size_class > HEAP_CARVED_CLASSES) {
        /* A kept block's count is the length of its list. */
        block->header.count = next ? next->header.count + 1 : 1;
        if (block->header.count > HEAP_KEPT_BLOCKS) {
            free(block);
            return;
        }
    }
    block->next = next;
    pat_heap_free_lists[size_class] = block;
}

void *pat_heap_resize(void *object, size_t used, size_t size) {
    pat_header *header = object;
    if (header->size_class == HEAP_HUGE_CLASS && size > HEAP_CLASSED_SIZE)
        return heap_huge_resize(heap_huge_start(object), size);
    pat_header *moved = pat_heap_allocate(size, header->tag);
    uint8_t size_class = moved->size_class;
    memcpy(moved, object, used < sizeof *header ? sizeof *header : used);
    moved->size_class = size_class;
    pat_heap_free(object);
    return moved;
}

void *pat_memory_allocate(size_t size) {
    if (size > PTRDIFF_MAX) pat_heap_exhausted();
    return (pat_header *)pat_heap_allocate(sizeof(pat_header) + size, PAT_UNIT) + 1;
}

void *pat_memory_resize(void *memory, size_t used, size_t size) {
    if (!memory || size > PTRDIFF_MAX) return pat_memory_allocate(size);
    size_t header = sizeof(pat_header);
    return (pat_header *)pat_heap_resize((pat_header *)memory - 1, header + used, header + size) + 1;
}

void pat_memory_free(void *memory) {
    if (memory) pat_heap_free((pat_header *)memory - 1);
}

#endif
