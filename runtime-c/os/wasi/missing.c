/* What WASI lacks. A program that names these things is refused when it is compiled; one that reaches them by a
 * computed name gets an error. As nothing ever opens, nothing is given a handle. */
#include "../posix.h"

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-parameter"

pat_os_result pat_os_terminal_raw(void) {
    return PAT_OS_UNSUPPORTED;
}
void pat_os_terminal_restore(int64_t mode) {}

pat_os_result pat_os_process_start(char *const *command) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_process_wait(pat_os_handle process, bool block) {
    return PAT_OS_UNSUPPORTED;
}
void pat_os_process_kill(pat_os_handle process) {}
void pat_os_process_close(pat_os_handle process) {}
pat_os_result pat_os_process_run(char *const *command, const char *input, size_t size, pat_builder out[2]) {
    return PAT_OS_UNSUPPORTED;
}

pat_os_result pat_os_socket_listen(int port) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_socket_port(pat_os_handle listener) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_socket_connect(const char *host, int port) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_socket_wait(pat_os_handle socket, int64_t ms) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_socket_accept(pat_os_handle listener) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_socket_read(pat_os_handle socket, void *bytes, size_t size) {
    return PAT_OS_UNSUPPORTED;
}
pat_os_result pat_os_socket_write(pat_os_handle socket, const void *bytes, size_t size) {
    return PAT_OS_UNSUPPORTED;
}
void pat_os_socket_finish(pat_os_handle socket) {}
void pat_os_socket_close(pat_os_handle socket) {}

#pragma clang diagnostic pop
