/* The end of a thread that a library's host started. */
#include "../posix.h"

#ifdef PAT_THREADS
#include <pthread.h>

static pthread_once_t host_key_once = PTHREAD_ONCE_INIT;
static pthread_key_t host_key;
static _Thread_local void (*host_thread_cleanup)(void);

static void host_thread_end(void *unused) {
    (void)unused;
    host_thread_cleanup();
}

static void host_make_key(void) {
    if (pthread_key_create(&host_key, host_thread_end)) pat_error_fatal("the host has no thread-local key to spare");
}

void pat_os_at_thread_end(void (*cleanup)(void)) {
    pthread_once(&host_key_once, host_make_key);
    host_thread_cleanup = cleanup;
    pthread_setspecific(host_key, &host_key);
}
#endif
