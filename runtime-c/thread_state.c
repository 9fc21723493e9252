/* What `std/` keeps for each thread, and the lock on what it shares. */
#include "runtime.h"

#define THREAD_SLOTS 8

#ifdef PAT_CHECKED
int64_t pat_system_unfinished;
#endif

static PAT_PER_THREAD pat_value thread_slots[THREAD_SLOTS];

pat_tag pat_thread_state_get(int64_t slot, pat_bits *out) {
    pat_value value = thread_slots[slot];
    pat_value_retain(value.tag, value.bits);
    *out = value.bits;
    return value.tag;
}

void pat_thread_state_set(int64_t slot, pat_tag tag, pat_bits bits) {
    pat_value old = thread_slots[slot];
    thread_slots[slot] = (pat_value){.tag = tag, .bits = bits};
    pat_value_release(old.tag, old.bits);
}

#ifdef PAT_THREADS
static pat_lock std_lock;
static PAT_PER_THREAD size_t std_lock_depth;

void pat_lock_acquire_slow(pat_lock *lock) {
    while (__atomic_exchange_n(&lock->state, 2, __ATOMIC_ACQUIRE) != 0)
        pat_os_wait(&lock->state, 2, PAT_OS_FOREVER);
}
#endif

void pat_thread_lock_std(void) {
#ifdef PAT_THREADS
    if (std_lock_depth++ == 0) pat_lock_acquire(&std_lock);
#endif
}

void pat_thread_unlock_std(void) {
#ifdef PAT_THREADS
    if (--std_lock_depth == 0) pat_lock_release(&std_lock);
#endif
}

void pat_thread_state_end(void) {
    for (int slot = 0; slot < THREAD_SLOTS; slot++)
        pat_thread_state_set(slot, PAT_UNIT, 0);
#ifdef PAT_THREADS
    while (std_lock_depth)
        pat_thread_unlock_std();
#endif
}
