/* Threads. A handle is the address of a `thread_record`, which the last of the thread and its holder frees. */
#include "runtime.h"

#ifdef PAT_THREADS

enum { THREAD_RUNNING, THREAD_ENDED, THREAD_FORGOTTEN };

typedef struct thread_record {
    pat_os_task task;
    uint32_t state;
    bool keep_error;
    pat_closure *function;
    pat_list *args;
    pat_value result; /* PAT_FAILED with a `pat_saved_error` */
} thread_record;

static void thread_free(thread_record *thread) {
    pat_memory_free(thread);
    pat_system_count_unfinished(-1);
}

static void thread_discard(thread_record *thread) {
    if (thread->result.tag == PAT_FAILED)
        pat_error_discard(pat_as_pointer(thread->result.bits));
    else
        pat_value_release(thread->result.tag, thread->result.bits);
    thread_free(thread);
}

static void thread_run(pat_os_task *task) {
    thread_record *thread = (thread_record *)task;
    pat_value result = {0};
    result.tag = pat_program_call(thread->function, thread->args, &result.bits);
    if (result.tag != PAT_FAILED)
        pat_heap_share(result.tag, result.bits);
    else if (thread->keep_error)
        result.bits = pat_of_pointer(pat_error_save());
    else
        pat_error_report();
    thread->result = result;
    pat_release(thread->function);
    pat_fiber_end_thread();
    pat_thread_state_end();
    if (__atomic_exchange_n(&thread->state, THREAD_ENDED, __ATOMIC_ACQ_REL) == THREAD_FORGOTTEN)
        thread_discard(thread);
    else
        pat_os_wake(&thread->state, true);
    pat_os_thread_end();
    pat_heap_end_thread();
}

int64_t pat_thread_start(pat_closure *function, pat_list *args, bool keep_error) {
    pat_heap_share(PAT_CLOSURE, pat_of_pointer(function));
    pat_heap_share(PAT_LIST, pat_of_pointer(args));
    thread_record *thread = pat_memory_allocate(sizeof *thread);
    *thread = (thread_record){.task = {thread_run}, .keep_error = keep_error, .function = function, .args = args};
    pat_system_count_unfinished(1);
    pat_os_result result = pat_os_thread_start(&thread->task);
    if (result >= 0) return (int64_t)pat_of_pointer(thread);
    pat_release(function);
    pat_release(args);
    thread_free(thread);
    return result;
}

bool pat_thread_wait(int64_t handle, int64_t ms) {
    thread_record *thread = pat_as_pointer((pat_bits)handle);
    int64_t deadline = ms > 0 ? pat_os_clock_ns(PAT_OS_STEADY) / 1000000 + ms : 0;
    while (__atomic_load_n(&thread->state, __ATOMIC_ACQUIRE) == THREAD_RUNNING) {
        if (ms == 0) return false;
        pat_os_wait(&thread->state, THREAD_RUNNING, ms);
        if (ms > 0 && (ms = deadline - pat_os_clock_ns(PAT_OS_STEADY) / 1000000) < 0) ms = 0;
    }
    return true;
}

pat_tag pat_thread_join(int64_t handle, pat_bits *out) {
    thread_record *thread = pat_as_pointer((pat_bits)handle);
    pat_value result = thread->result;
    thread_free(thread);
    if (result.tag == PAT_FAILED) return pat_error_restore(pat_as_pointer(result.bits));
    *out = result.bits;
    return result.tag;
}

void pat_thread_forget(int64_t handle) {
    thread_record *thread = pat_as_pointer((pat_bits)handle);
    if (__atomic_exchange_n(&thread->state, THREAD_FORGOTTEN, __ATOMIC_ACQ_REL) == THREAD_ENDED) thread_discard(thread);
}

#else

/* Only a call by a computed name gets here, on a target without threads. No thread starts, so there is no handle. */

int64_t pat_thread_start(pat_closure *function, pat_list *args, bool keep_error) {
    (void)keep_error;
    pat_release(function);
    pat_release(args);
    return PAT_OS_UNSUPPORTED;
}

bool pat_thread_wait(int64_t handle, int64_t ms) {
    (void)handle, (void)ms;
    __builtin_trap();
}

pat_tag pat_thread_join(int64_t handle, pat_bits *out) {
    (void)handle, (void)out;
    __builtin_trap();
}

void pat_thread_forget(int64_t handle) {
    (void)handle;
    __builtin_trap();
}

#endif
