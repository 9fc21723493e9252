/* Threads on Linux. */
#include "../posix.h"
#ifdef PAT_THREADS

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>

static void *linux_thread_run(void *argument) {
    pat_os_task *task = argument;
    pat_os_adopt_stack();
    task->body(task);
    return NULL;
}

pat_os_result pat_os_thread_start(pat_os_task *task) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    /* Settles for less where the address space is limited. */
    int error = EAGAIN;
    for (size_t size = PAT_OS_OTHER_STACK; error == EAGAIN && size >= PAT_OS_SMALLEST_STACK; size /= 4) {
        pthread_t thread;
        pthread_attr_setstacksize(&attributes, size);
        error = pthread_create(&thread, &attributes, linux_thread_run, task);
    }
    pthread_attr_destroy(&attributes);
    return error ? pat_posix_reason(error) : 0;
}

void pat_os_yield(void) {
    sched_yield();
}

void pat_os_wait(uint32_t *word, uint32_t expected, int64_t ms) {
    struct timespec limit = {.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000};
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, ms < 0 ? NULL : &limit);
}

void pat_os_wake(uint32_t *word, bool all) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, all ? INT_MAX : 1);
}

#endif
