/* What happens to an object and to all that it reaches: being freed, shared, or made permanent. */
#include "runtime.h"

typedef struct lifetime_values {
    pat_value *start;
    uint32_t count;
} lifetime_values;

/* The values that an object holds, but for a vector's list. */
PAT_INLINE lifetime_values lifetime_held_by(pat_header *object) {
    pat_value *after_header = (pat_value *)(object + 1);
    if (PAT_LIKELY(object->tag == PAT_LIST)) {
        pat_list *list = (pat_list *)object;
        return (lifetime_values){(pat_value *)(list + 1), object->packing == PAT_PACK_VALUES ? list->length : 0};
    }
    switch (object->tag) {
    case PAT_CLOSURE:
        return (lifetime_values){((pat_closure *)object)->captures, ((pat_closure *)object)->capture_count};
    case PAT_MAP: return (lifetime_values){(pat_value *)((pat_table *)object + 1), 2 * ((pat_table *)object)->used};
    case PAT_RATIONAL:
    case PAT_COMPLEX:
    case PAT_MODINT:
    case PAT_INTERVAL:
    case PAT_STORE: return (lifetime_values){after_header, 2};
    default: return (lifetime_values){after_header, 0};
    }
}

#ifdef PAT_THREADS
/* A thread that frees what others made must give the memory back now and then, or it would only pile up. */
enum { LIFETIME_SHARED_DEATHS_LIMIT = 1 << 13 };
static PAT_PER_THREAD size_t lifetime_shared_deaths;
#endif

/* Drops a count, and says whether it was the last. */
PAT_INLINE bool lifetime_drop(pat_header *object) {
#ifdef PAT_THREADS
    int32_t count = pat_count(object);
    if (PAT_UNLIKELY(count < 0)) {
        if (count <= PAT_PERMANENT / 2 || __atomic_add_fetch(&object->count, 1, __ATOMIC_ACQ_REL) != 0) return false;
        lifetime_shared_deaths++;
        return true;
    }
#endif
    PAT_CHECK(object->count != 0 && object->tag >= PAT_STRING && object->tag <= PAT_RECORD);
    return --object->count == 0;
}

/* Frees a dead object and returns true, if it is of the common sort that holds nothing. */
PAT_INLINE bool lifetime_free_leaf(pat_header *object) {
    bool is_leaf = object->tag == PAT_LIST     ? object->packing != PAT_PACK_VALUES
                   : object->tag == PAT_STRING ? ((pat_string *)object)->record == &pat_record_none
                                               : object->tag == PAT_BIGINT;
    if (is_leaf) pat_heap_free(object);
    return is_leaf;
}

/* A small list joins its free list before its items do, which leaves them readable as nothing allocates meanwhile.
 * A tree is then freed in the reverse of the order that it was made in, and the next gets the same addresses. */
PAT_INLINE bool lifetime_is_freed_first(const pat_header *object) {
    return PAT_LIKELY(object->tag == PAT_LIST && object->size_class <= PAT_SMALL_SIZE / 8);
}

/* Frees an object that holds no more values, and returns another that died with it, or null. */
static __attribute__((noinline)) pat_header *lifetime_free_emptied(pat_header *object) {
    pat_header *held = NULL;
    if (object->tag == PAT_BUILDER || object->tag == PAT_BYTES) pat_memory_free(((pat_builder *)object)->bytes);
    if (object->tag == PAT_VEC) held = &((pat_vec *)object)->items->header;
    /* A record is empty by the time that its last count goes, since the store of objects holds one until then. */
    if (object->tag == PAT_STRING && ((pat_string *)object)->record != &pat_record_none)
        held = &((pat_string *)object)->record->header;
    pat_heap_free(object);
    return held && lifetime_drop(held) ? held : NULL;
}

PAT_INLINE lifetime_values lifetime_start_freeing(pat_header *object) {
    lifetime_values values = lifetime_held_by(object);
    if (lifetime_is_freed_first(object)) pat_heap_free(object);
    return values;
}

/* Needs no memory: while a child is being freed, its parent's count says how many values are left, and the child's
 * place points to the grandparent. */
static __attribute__((noinline)) void lifetime_destroy_deep(pat_header *object) {
    pat_header *parent = NULL;
    lifetime_values values = lifetime_start_freeing(object);
    for (;;) {
        while (values.count > 0) {
            pat_value *place = &values.start[--values.count];
            pat_header *child = pat_as_pointer(place->bits);
            if (!pat_tag_is_heap(place->tag) || !lifetime_drop(child) || lifetime_free_leaf(child)) continue;
            object->count = (int32_t)values.count;
            place->bits = pat_of_pointer(parent);
            parent = object;
            object = child;
            values = lifetime_start_freeing(object);
        }
        if (!lifetime_is_freed_first(object) && (object = lifetime_free_emptied(object))) {
            values = lifetime_start_freeing(object);
            continue;
        }
        if (!parent) return;
        object = parent;
        values = (lifetime_values){lifetime_held_by(object).start, (uint32_t)object->count};
        parent = pat_as_pointer(values.start[values.count].bits);
    }
}

void pat_heap_destroy(void *object) {
    PAT_CHECK(pat_count(object) == 0 && ((pat_header *)object)->tag <= PAT_RECORD);
    if (!lifetime_free_leaf(object)) lifetime_destroy_deep(object);
#ifdef PAT_THREADS
    if (PAT_UNLIKELY(lifetime_shared_deaths > LIFETIME_SHARED_DEATHS_LIMIT)) {
        lifetime_shared_deaths = 0;
        pat_heap_give_free_lists();
    }
#endif
}

/* Calls `mark` on the object, and if that returns true, likewise on each that it holds. */
static void lifetime_mark_all(pat_header *object, bool (*mark)(pat_header *)) {
    if (!mark(object)) return;
    pat_builder pending = {0};
    do {
        lifetime_values values = lifetime_held_by(object);
        pat_value items = {.tag = PAT_LIST};
        if (object->tag == PAT_VEC) {
            items.bits = pat_of_pointer(((pat_vec *)object)->items);
            values = (lifetime_values){&items, 1};
        }
        for (uint32_t i = 0; i < values.count; i++) {
            pat_header *child = pat_as_pointer(values.start[i].bits);
            if (pat_tag_is_heap(values.start[i].tag) && mark(child) && child->tag != PAT_STRING)
                pat_builder_append(&pending, (const char *)&child, sizeof child);
        }
    } while (pat_builder_pop(&pending, &object, sizeof object));
    pat_builder_discard(&pending);
}

static bool lifetime_mark_permanent(pat_header *object) {
    if (object->count <= PAT_PERMANENT / 2) return false;
    object->count += PAT_PERMANENT;
    return true;
}

void pat_heap_make_permanent(void *object) {
    lifetime_mark_all(object, lifetime_mark_permanent);
}

#ifdef PAT_THREADS
static bool lifetime_mark_shared(pat_header *object) {
    if (pat_is_shared(object)) return false;
    object->count = -object->count;
    return true;
}

void pat_heap_share(pat_tag tag, pat_bits bits) {
    if (pat_tag_is_heap(tag)) lifetime_mark_all(pat_as_pointer(bits), lifetime_mark_shared);
}

void pat_heap_retain_shared(void *object) {
    if (pat_count(object) > PAT_PERMANENT / 2) __atomic_sub_fetch(&((pat_header *)object)->count, 1, __ATOMIC_RELAXED);
}

void pat_heap_release_shared(void *object) {
    if (lifetime_drop(object)) pat_heap_destroy(object);
}

void pat_header_lock_slow(pat_header *header) {
    for (unsigned tries = 0;; tries++) {
        bool is_held = __atomic_load_n(&header->flags, __ATOMIC_RELAXED);
        if (!is_held && !__atomic_exchange_n(&header->flags, 1, __ATOMIC_ACQUIRE)) return;
        if (tries > 200) pat_os_yield();
    }
}
#endif

void pat_runtime_finish(void) {
#ifdef PAT_CHECKED
    pat_object_release_all();
    pat_method_release_all();
    pat_state_release_all();
    pat_heap_check_leaks();
#endif
}
