/* Standard output in a process where C may print too. */
#include "runtime.h"

#ifdef _WIN32
#include <stdio.h>

#define FFI_BINARY_MODE 0x8000
int _setmode(int file, int mode);

/* A host's stream may rewrite line ends, so it is only emptied first. */
pat_os_result pat_ffi_output_write(const char *bytes, size_t size) {
    fflush(stdout);
    return bytes ? pat_os_stream_write(PAT_OS_OUTPUT, bytes, size) : 0;
}
#else
#include "os/posix.h"
#include <stdio.h>

pat_os_result pat_ffi_output_write(const char *bytes, size_t size) {
    bool written = bytes ? fwrite(bytes, 1, size, stdout) == size : fflush(stdout) == 0;
    return written ? 0 : pat_posix_reason(errno);
}
#endif

void pat_ffi_share_output(void) {
    /* A library has its own sink, and its streams are the host's to set. */
    if (pat_io_sink) return;
    pat_io_sink = pat_ffi_output_write;
#ifdef _WIN32
    for (int file = 0; file <= 2; file++)
        _setmode(file, FFI_BINARY_MODE);
#endif
}
