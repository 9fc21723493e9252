/* Standard output in a process where C may print too. */
#include "runtime.h"

#ifdef _WIN32
#include <stdio.h>

/* C's stream would rewrite line ends, so it is only emptied first. */
static pat_os_result ffi_output_write(const char *bytes, size_t size) {
    fflush(stdout);
    return bytes ? pat_os_stream_write(PAT_OS_OUTPUT, bytes, size) : 0;
}
#else
#include "os/posix.h"
#include <stdio.h>

static pat_os_result ffi_output_write(const char *bytes, size_t size) {
    bool written = bytes ? fwrite(bytes, 1, size, stdout) == size : fflush(stdout) == 0;
    return written ? 0 : pat_posix_reason(errno);
}
#endif

void pat_ffi_share_output(void) {
    if (!pat_io_sink) pat_io_sink = ffi_output_write;
}
