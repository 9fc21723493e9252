/* What Linux and WASI share. It must come before any header of the C library. */
#ifndef PAT_POSIX_H
#define PAT_POSIX_H
#ifndef _WIN32

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "../runtime.h"

PAT_API pat_os_result pat_posix_reason(int error);

/* For the result of a call that gives -1 and sets `errno`. */
PAT_INLINE pat_os_result pat_posix_result(int64_t result) {
    return result < 0 ? pat_posix_reason(errno) : result;
}

/* Waits until the file can be written, or read. */
PAT_API void pat_posix_await(int file, bool writing);

/* Called before a path is used. A WASI program has no working folder until then. */
#ifdef __wasi__
PAT_API void pat_posix_prepare_paths(void);
#else
PAT_INLINE void pat_posix_prepare_paths(void) {}
PAT_API void pat_linux_run_on_main_stack(void (*body)(void));
#endif

#endif
#endif
