/* A program as a library: its top level runs once, on a host's thread, and its errors go back to the host. */
#include "runtime.h"

static pat_lock library_lock;
static bool library_started;
/* The top level's error, which every later call gives too. */
static pat_builder library_start_error;
static PAT_PER_THREAD bool library_starting;
static PAT_PER_THREAD pat_builder library_last_error;

/* A failed write is the host's to notice. A wasm host has no `exit` that would empty C's buffer. */
static pat_os_result library_write(const char *bytes, size_t size) {
    pat_ffi_output_write(bytes, size);
#ifdef __wasm__
    pat_ffi_output_write(NULL, 0);
#endif
    return 0;
}

#ifdef PAT_THREADS
static void library_end_thread(void) {
    pat_builder_discard(&library_last_error);
    library_last_error = (pat_builder){0};
    pat_library_thread_ready = false;
    pat_ffi_drop_kept();
    pat_fiber_end_thread();
    pat_thread_state_end();
    pat_os_thread_end();
    pat_heap_end_thread();
    pat_stack_limit = 0;
}
#endif

void pat_library_adopt_thread(void) {
#ifdef PAT_THREADS
    if (pat_stack_limit) return;
    pat_os_adopt_stack();
    pat_os_at_thread_end(library_end_thread);
#endif
}

static void library_take_error(pat_builder *text) {
    text->size = 0;
    pat_error_describe(text);
    pat_builder_append(text, "", 1);
}

static void library_start(void) {
    library_started = library_starting = true;
    pat_runtime_start();
    pat_io_sink = library_write;
    pat_callback_stray_error = pat_library_fail;
    pat_program_init();
    if (pat_program_main() == PAT_FAILED) library_take_error(&library_start_error);
    library_starting = false;
    __atomic_store_n(&pat_library_ready, library_start_error.size == 0, __ATOMIC_RELEASE);
}

int32_t pat_library_init(void) {
    /* The top level has called the host, which is calling back. */
    if (library_starting) return 0;
    pat_lock_acquire(&library_lock);
    pat_library_adopt_thread();
    if (!library_started) library_start();
    pat_lock_release(&library_lock);
    pat_library_thread_ready = library_start_error.size == 0;
    return !pat_library_thread_ready;
}

void pat_library_fail(void) {
    pat_library_adopt_thread();
    library_take_error(&library_last_error);
}

const char *pat_library_error(void) {
    if (library_start_error.size) return library_start_error.bytes;
    return library_last_error.size ? library_last_error.bytes : "";
}

#ifdef __wasm__
void *pat_library_allocate(size_t size) {
    return pat_memory_allocate(size);
}

void pat_library_free(void *room) {
    pat_memory_free(room);
}
#endif
