/* TCP. The numbering of connections, time-outs and decoding are in std/net.patlang. */
#include "runtime.h"

#define SOCKET_READ_SIZE 65536

int64_t pat_socket_listen(int64_t port) {
    return pat_os_socket_listen((int)port);
}

int64_t pat_socket_port(int64_t handle) {
    return pat_os_socket_port((pat_os_handle)handle);
}

int64_t pat_socket_connect(pat_string *host, int64_t port) {
    if (host->size == 0 || !pat_system_is_name(host)) return PAT_OS_UNKNOWN_HOST;
    return pat_os_socket_connect(host->bytes, (int)port);
}

int64_t pat_socket_wait(int64_t handle, int64_t ms) {
    return pat_os_socket_wait((pat_os_handle)handle, ms);
}

int64_t pat_socket_accept(int64_t handle) {
    return pat_os_socket_accept((pat_os_handle)handle);
}

pat_tag pat_socket_read(int64_t handle, pat_bits *out) {
    char bytes[SOCKET_READ_SIZE];
    pat_os_result count = pat_os_socket_read((pat_os_handle)handle, bytes, sizeof bytes);
    if (count < 0) return pat_system_give_int(count, out);
    *out = pat_of_pointer(pat_bytes_copy(bytes, (size_t)count));
    return PAT_BYTES;
}

int64_t pat_socket_write(int64_t handle, pat_tag tag, pat_bits data) {
    size_t size;
    const char *bytes = pat_system_data(tag, data, &size);
    return pat_os_socket_write((pat_os_handle)handle, bytes, size);
}

void pat_socket_finish(int64_t handle) {
    pat_os_socket_finish((pat_os_handle)handle);
}

void pat_socket_close(int64_t handle) {
    pat_os_socket_close((pat_os_handle)handle);
}
