/* Fibers. Each thread finds its unfinished ones by id in a hash table of its own, so that a switch takes no lock. */
#include "runtime.h"

typedef struct fiber_record {
    int64_t id;
    int64_t deadline;
    struct fiber_record *next_in_bucket;
    struct fiber_record *resumer;
    pat_os_coroutine *coroutine; /* null until it starts */
    pat_closure *function;
    bool running;
} fiber_record;

static PAT_PER_THREAD fiber_record *fiber_current;
static PAT_PER_THREAD fiber_record **fiber_buckets;
static PAT_PER_THREAD size_t fiber_bucket_count, fiber_count;

/* For the whole process: how many ids are given out, and a bit for each that is set once its fiber has finished. */
static pat_lock fiber_ids_lock;
static int64_t fiber_last_id;
static uint8_t *fiber_finished_bits;
static size_t fiber_finished_size;

static int64_t fiber_next_id(void) {
    pat_lock_acquire(&fiber_ids_lock);
    int64_t id = ++fiber_last_id;
    size_t size = fiber_finished_size;
    if ((size_t)(id / 8) >= size) {
        fiber_finished_size = 2 * size + 64;
        fiber_finished_bits = pat_memory_resize(fiber_finished_bits, size, fiber_finished_size);
        memset(fiber_finished_bits + size, 0, fiber_finished_size - size);
    }
    pat_lock_release(&fiber_ids_lock);
    return id;
}

static fiber_record **fiber_bucket(int64_t id) {
    return &fiber_buckets[(size_t)id & (fiber_bucket_count - 1)];
}

PAT_INLINE fiber_record *fiber_find(int64_t id) {
    fiber_record *fiber = fiber_count ? *fiber_bucket(id) : NULL;
    while (fiber && fiber->id != id)
        fiber = fiber->next_in_bucket;
    return fiber;
}

static void fiber_link(fiber_record *fiber) {
    fiber->next_in_bucket = *fiber_bucket(fiber->id);
    *fiber_bucket(fiber->id) = fiber;
}

static void fiber_grow_table(void) {
    fiber_record **old = fiber_buckets;
    size_t old_count = fiber_bucket_count;
    fiber_bucket_count = old_count ? 2 * old_count : 8;
    fiber_buckets = pat_memory_allocate(fiber_bucket_count * sizeof *old);
    memset(fiber_buckets, 0, fiber_bucket_count * sizeof *old);
    for (size_t i = 0; i < old_count; i++) {
        for (fiber_record *fiber = old[i], *next; fiber; fiber = next) {
            next = fiber->next_in_bucket;
            fiber_link(fiber);
        }
    }
    pat_memory_free(old);
}

static void fiber_remove(fiber_record *fiber) {
    fiber_record **link = fiber_bucket(fiber->id);
    while (*link != fiber)
        link = &(*link)->next_in_bucket;
    *link = fiber->next_in_bucket;
    fiber_count--;
    pat_release(fiber->function);
    pat_memory_free(fiber);
}

int64_t pat_fiber_new(pat_closure *function) {
    if (fiber_count == fiber_bucket_count) fiber_grow_table();
    fiber_record *fiber = pat_memory_allocate(sizeof *fiber);
    *fiber = (fiber_record){.id = fiber_next_id(), .deadline = -1, .function = function};
    fiber_link(fiber);
    fiber_count++;
    pat_system_count_unfinished(1);
    return fiber->id;
}

pat_tag pat_fiber_alive(int64_t id, pat_bits *out) {
    pat_lock_acquire(&fiber_ids_lock);
    bool exists = id >= 1 && id <= fiber_last_id;
    *out = exists && !(fiber_finished_bits[id / 8] >> id % 8 & 1);
    pat_lock_release(&fiber_ids_lock);
    return exists ? PAT_BOOL : pat_error("there is no fiber %d", id);
}

static pat_tag fiber_run(pat_tag tag, pat_bits bits, pat_bits *out) {
    fiber_record *fiber = fiber_current;
    tag = pat_program_call(fiber->function, pat_list_append(pat_list_new(), tag, bits), out);
    fiber_current = fiber->resumer;
    pat_lock_acquire(&fiber_ids_lock);
    fiber_finished_bits[fiber->id / 8] |= (uint8_t)(1 << fiber->id % 8);
    pat_lock_release(&fiber_ids_lock);
    fiber_remove(fiber);
    pat_system_count_unfinished(-1);
    return tag;
}

PAT_INLINE pat_tag fiber_enter(fiber_record *fiber, pat_tag tag, pat_bits bits, pat_bits *out) {
    fiber->running = true;
    fiber->resumer = fiber_current;
    fiber_current = fiber;
    return pat_os_coroutine_enter(fiber->coroutine, tag, bits, out);
}

static __attribute__((noinline)) pat_tag fiber_start_or_refuse(int64_t id, pat_tag tag, pat_bits bits, pat_bits *out) {
    fiber_record *fiber = fiber_find(id);
    if (fiber && !fiber->running && (fiber->coroutine = pat_os_coroutine_new(fiber_run)))
        return fiber_enter(fiber, tag, bits, out);
    pat_value_release(tag, bits);
    if (fiber && fiber->running) return pat_error("cannot resume fiber %d: it is running", id);
    if (fiber) return pat_error("cannot start fiber %d: there is no room for its stack", id);
    if (pat_fiber_alive(id, out) == PAT_FAILED) return PAT_FAILED;
    if (*out) return pat_error("cannot resume fiber %d: another thread made it", id);
    return pat_error("cannot resume fiber %d: it has finished; check `fiber_alive` first", id);
}

pat_tag pat_fiber_resume(int64_t id, pat_tag tag, pat_bits bits, pat_bits *out) {
    fiber_record *fiber = fiber_find(id);
    if (PAT_UNLIKELY(!fiber || fiber->running || !fiber->coroutine)) return fiber_start_or_refuse(id, tag, bits, out);
    return fiber_enter(fiber, tag, bits, out);
}

pat_tag pat_fiber_yield(pat_tag tag, pat_bits bits, pat_bits *out) {
    fiber_record *fiber = fiber_current;
    if (PAT_UNLIKELY(!fiber)) {
        pat_value_release(tag, bits);
        return pat_error("`fiber_yield` was called outside a fiber");
    }
    fiber->running = false;
    fiber_current = fiber->resumer;
    return pat_os_coroutine_leave(fiber->coroutine, tag, bits, out);
}

int64_t pat_fiber_deadline(void) {
    return fiber_current ? fiber_current->deadline : -1;
}

void pat_fiber_deadline_set(int64_t id, int64_t deadline) {
    fiber_record *fiber = fiber_find(id);
    if (fiber) fiber->deadline = deadline;
}

void pat_fiber_end_thread(void) {
    for (size_t i = 0; i < fiber_bucket_count; i++) {
        while (fiber_buckets[i]) {
            if (fiber_buckets[i]->coroutine) pat_os_coroutine_free(fiber_buckets[i]->coroutine);
            fiber_remove(fiber_buckets[i]);
        }
    }
    pat_memory_free(fiber_buckets);
    fiber_buckets = NULL;
    fiber_bucket_count = 0;
}
