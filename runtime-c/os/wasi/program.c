/* The running program under WASI: its start, memory and arguments. */
#include "../posix.h"

#include <wasi/api.h>

#define WASM_PAGE_SIZE 65536
/* What a host's stack of 256 MB holds with ease. */
#define WASI_CALL_LIMIT 250000

int32_t pat_stack_calls_left = WASI_CALL_LIMIT;

void pat_os_run_main(int argument_count, char **arguments, void (*body)(void)) {
    (void)argument_count, (void)arguments;
    body();
}

void pat_os_adopt_stack(void) {}

/* These three go straight to the host, as the C library's would add kilobytes to every program. */

void pat_os_exit(int status) {
    __wasi_proc_exit((__wasi_exitcode_t)status);
}

bool pat_os_is_terminal(pat_os_stream stream) {
    __wasi_fdstat_t about;
    return __wasi_fd_fdstat_get((int)stream, &about) == 0 && about.fs_filetype == __WASI_FILETYPE_CHARACTER_DEVICE &&
           !(about.fs_rights_base & __WASI_RIGHTS_FD_SEEK);
}

void pat_posix_await(int file, bool writing) {
    __wasi_subscription_t wanted = {.u.tag = writing ? __WASI_EVENTTYPE_FD_WRITE : __WASI_EVENTTYPE_FD_READ,
                                    .u.u.fd_read.file_descriptor = file};
    (void)__wasi_poll_oneoff(&wanted, &(__wasi_event_t){0}, 1, &(__wasi_size_t){0});
}

void *pat_os_pages(size_t size) {
    /* The first `malloc` of wasi-libc 2022 takes all memory that exists by then for its own, so it must come first. */
    void *volatile block = malloc(1);
    free(block);
    size_t first = __builtin_wasm_memory_grow(0, size / WASM_PAGE_SIZE);
    return first == SIZE_MAX ? NULL : (void *)(first * WASM_PAGE_SIZE);
}

/* Appends either the program's name, or the other arguments. */
static void wasi_append_arguments(bool name, pat_builder *out) {
    size_t count, size;
    if (__wasi_args_sizes_get(&count, &size) || count == 0) return;
    uint8_t **starts = pat_memory_allocate(count * sizeof *starts + size);
    char *bytes = (char *)(starts + count);
    if (__wasi_args_get(starts, (uint8_t *)bytes) == 0) {
        if (name) pat_builder_append_c(out, (char *)starts[0]);
        for (size_t i = 1; !name && i < count; i++)
            pat_builder_append(out, (char *)starts[i], strlen((char *)starts[i]) + 1);
    }
    pat_memory_free(starts);
}

void pat_os_arguments(pat_builder *out) {
    wasi_append_arguments(false, out);
}

void pat_os_program_path(pat_builder *out) {
    wasi_append_arguments(true, out);
}

int64_t pat_os_cpu_count(void) {
    return 1;
}
