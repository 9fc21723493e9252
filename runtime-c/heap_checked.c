/* The checking build's allocator: every object is a block of its own from `malloc`, on one list of the living. */
#include "runtime.h"

#ifdef PAT_CHECKED

#include <stdlib.h>

typedef struct checked_block {
    struct checked_block *previous, *next;
    uint64_t size;
} checked_block;

static pat_lock checked_lock;
static checked_block checked_living = {.previous = &checked_living, .next = &checked_living};

void *pat_memory_allocate(size_t size) {
    void *memory = size > PTRDIFF_MAX ? NULL : malloc(size ? size : 1);
    if (!memory) pat_heap_exhausted();
    return memory;
}

/* Always moves, and keeps no more than it must, so that a stale pointer is noticed. */
void *pat_memory_resize(void *memory, size_t used, size_t size) {
    PAT_CHECK(used <= size);
    void *moved = pat_memory_allocate(size);
    if (used) memcpy(moved, memory, used);
    free(memory);
    return moved;
}

void pat_memory_free(void *memory) {
    free(memory);
}

void *pat_heap_allocate_slow(size_t size, pat_tag tag) {
    if (size > PTRDIFF_MAX) pat_heap_exhausted();
    checked_block *block = pat_memory_allocate(sizeof *block + size);
    pat_header *header = (pat_header *)(block + 1);
    *header = (pat_header){.count = 1, .tag = (uint8_t)tag, .size_class = UINT8_MAX};
    pat_lock_acquire(&checked_lock);
    *block = (checked_block){.previous = &checked_living, .next = checked_living.next, .size = size};
    block->next->previous = block;
    checked_living.next = block;
    pat_lock_release(&checked_lock);
    return header;
}

size_t pat_heap_capacity_slow(const void *object) {
    return (size_t)((const checked_block *)object)[-1].size;
}

void pat_heap_free_slow(void *object) {
    checked_block *block = (checked_block *)object - 1;
    pat_lock_acquire(&checked_lock);
    PAT_CHECK(block->previous->next == block && block->next->previous == block);
    block->previous->next = block->next;
    block->next->previous = block->previous;
    pat_lock_release(&checked_lock);
    /* Without a sanitizer, this is what makes a use after the free go visibly wrong. */
    for (volatile char *byte = object, *end = byte + (block->size < 64 ? block->size : 64); byte < end; byte++)
        *byte = 0x5A;
    free(block);
}

void *pat_heap_resize(void *object, size_t used, size_t size) {
    PAT_CHECK(pat_is_sole(object) && used <= size && used <= pat_heap_capacity(object));
    void *moved = pat_heap_allocate_slow(size, PAT_UNIT);
    memcpy(moved, object, used < sizeof(pat_header) ? sizeof(pat_header) : used);
    pat_heap_free_slow(object);
    return moved;
}

#ifdef PAT_THREADS
void pat_heap_give_free_lists(void) {}

void pat_heap_end_thread(void) {}
#endif

static void checked_empty_vectors(void) {
    pat_builder vectors = {0};
    for (checked_block *block = checked_living.next; block != &checked_living; block = block->next) {
        pat_vec *vec = (pat_vec *)(block + 1);
        if (vec->header.tag != PAT_VEC) continue;
        pat_retain(vec);
        pat_builder_append(&vectors, (const char *)&vec, sizeof vec);
    }
    for (pat_vec *vec; pat_builder_pop(&vectors, &vec, sizeof vec); pat_release(vec)) {
        pat_list *items = vec->items;
        vec->items = pat_list_new();
        pat_release(items);
    }
    pat_builder_discard(&vectors);
}

void pat_heap_check_leaks(void) {
    checked_empty_vectors();
    int64_t leaked = 0;
    pat_header *oldest = NULL;
    for (checked_block *block = checked_living.next; block != &checked_living; block = block->next) {
        pat_header *header = (pat_header *)(block + 1);
        /* A deleted record lasts as long as a literal that named it. */
        if (header->count <= PAT_PERMANENT / 2 || header->tag == PAT_RECORD) continue;
        leaked++;
        oldest = header;
    }
    if (!leaked) return;
    pat_error_showing(oldest->tag, pat_of_pointer(oldest), PAT_UNIT, 0,
                      "runtime check failed: %d objects leaked, the oldest being %v", leaked);
    pat_error_report();
}

#endif
