/* The part of os/os.h that Linux and WASI share, apart from paths: errors, streams, variables and clocks. */
#include "os/posix.h"
#ifndef _WIN32

pat_os_result pat_posix_reason(int error) {
    switch (error) {
    case ENOENT: return PAT_OS_NOT_FOUND;
#ifdef __wasi__
    case ENOTCAPABLE:
#endif
    case EROFS:
    case EPERM:
    case EACCES: return PAT_OS_DENIED;
    case EEXIST: return PAT_OS_EXISTS;
    case ENOTDIR: return PAT_OS_NOT_FOLDER;
    case EISDIR: return PAT_OS_IS_FOLDER;
    case ENOTEMPTY: return PAT_OS_NOT_EMPTY;
    case EDQUOT:
    case ENOSPC: return PAT_OS_NO_SPACE;
    case ECONNRESET:
    case ECONNABORTED:
    case ENOTCONN:
    case EPIPE: return PAT_OS_CLOSED;
    case ECONNREFUSED: return PAT_OS_REFUSED;
    case EADDRINUSE: return PAT_OS_IN_USE;
    case ETIMEDOUT: return PAT_OS_TIMED_OUT;
    case ELOOP:
    case ENAMETOOLONG: return PAT_OS_BAD_NAME;
    case EAGAIN:
    case ENOMEM:
    case ENFILE:
    case EMFILE: return PAT_OS_TOO_MANY;
    case E2BIG:
    case EFBIG: return PAT_OS_TOO_LARGE;
    case EXDEV: return PAT_OS_OTHER_DEVICE;
    case ENOEXEC: return PAT_OS_NOT_PROGRAM;
    case ENETUNREACH:
    case EHOSTUNREACH: return PAT_OS_UNREACHABLE;
    default: return PAT_OS_OTHER;
    }
}

/* Whether a failed read or write should be tried again. Another program may have made our stream non-blocking. */
static bool posix_should_retry(int file, bool writing) {
    if (errno != EAGAIN) return errno == EINTR;
    pat_posix_await(file, writing);
    return true;
}

pat_os_result pat_os_file_read(pat_os_handle file, void *bytes, size_t size) {
    ssize_t count;
    while ((count = read((int)file, bytes, size)) < 0 && posix_should_retry((int)file, false)) {
    }
    return pat_posix_result(count);
}

pat_os_result pat_os_file_write(pat_os_handle file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write((int)file, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!posix_should_retry((int)file, true))
            return pat_posix_reason(errno);
    }
    return 0;
}

pat_os_result pat_os_input_read(void *bytes, size_t size) {
    return pat_os_file_read(STDIN_FILENO, bytes, size);
}

pat_os_result pat_os_stream_write(pat_os_stream stream, const void *bytes, size_t size) {
    return pat_os_file_write((pat_os_handle)stream, bytes, size);
}

void pat_os_environment(const char *name, pat_builder *out) {
    const char *value = getenv(name);
    if (value) pat_builder_append_c(out, value);
}

pat_os_result pat_os_random(void *bytes, size_t size) {
    const size_t most = 256;
    for (size_t done = 0; done < size; done += most)
        if (getentropy((char *)bytes + done, size - done < most ? size - done : most)) return pat_posix_reason(errno);
    return 0;
}

int64_t pat_os_clock_ns(pat_os_clock clock) {
    clockid_t id = clock == PAT_OS_WALL ? CLOCK_REALTIME : CLOCK_MONOTONIC;
#ifndef __wasi__
    if (clock == PAT_OS_PROCESSOR) id = CLOCK_PROCESS_CPUTIME_ID;
#endif
    struct timespec now;
    clock_gettime(id, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void pat_os_sleep(int64_t ms) {
    struct timespec left = {.tv_sec = ms / 1000, .tv_nsec = (long)(ms % 1000 * 1000000)};
    while (nanosleep(&left, &left) && errno == EINTR) {
    }
}

#endif
