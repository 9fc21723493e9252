/* TCP on Linux. */
#include "../posix.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

static pat_os_result socket_give_up(int socket) {
    pat_os_result reason = pat_posix_reason(errno);
    close(socket);
    return reason;
}

/* Each write is a whole message, which should not wait for the next. */
static pat_os_result socket_connected(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return socket;
}

pat_os_result pat_os_socket_listen(int port) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0) return pat_posix_reason(errno);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, SOMAXCONN))
        return socket_give_up(listener);
    return listener;
}

pat_os_result pat_os_socket_port(pat_os_handle listener) {
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    if (getsockname((int)listener, (struct sockaddr *)&address, &size)) return pat_posix_reason(errno);
    return ntohs(address.sin_port);
}

static pat_os_result socket_connect_to(const struct addrinfo *address, int port) {
    /* The port has the same place in an IPv6 address. */
    uint16_t network_port = htons((uint16_t)port);
    memcpy((char *)address->ai_addr + offsetof(struct sockaddr_in, sin_port), &network_port, sizeof network_port);
    int connection = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connection < 0) return pat_posix_reason(errno);
    if (connect(connection, address->ai_addr, address->ai_addrlen)) return socket_give_up(connection);
    return socket_connected(connection);
}

pat_os_result pat_os_socket_connect(const char *host, int port) {
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM}, *addresses;
    if (getaddrinfo(host, NULL, &wanted, &addresses)) return PAT_OS_UNKNOWN_HOST;
    pat_os_result result = PAT_OS_UNKNOWN_HOST;
    for (struct addrinfo *address = addresses; address && result < 0; address = address->ai_next) {
        pat_os_result attempt = socket_connect_to(address, port);
        if (attempt >= 0 || result != PAT_OS_REFUSED) result = attempt;
    }
    freeaddrinfo(addresses);
    return result;
}

pat_os_result pat_os_socket_wait(pat_os_handle socket, int64_t ms) {
    return poll(&(struct pollfd){.fd = (int)socket, .events = POLLIN}, 1, (int)ms) > 0 ? 0 : PAT_OS_TIMED_OUT;
}

pat_os_result pat_os_socket_accept(pat_os_handle listener) {
    int connection = accept4((int)listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection >= 0) return socket_connected(connection);
    return errno == EAGAIN || errno == ECONNABORTED ? PAT_OS_TIMED_OUT : pat_posix_reason(errno);
}

pat_os_result pat_os_socket_read(pat_os_handle socket, void *bytes, size_t size) {
    return pat_os_file_read(socket, bytes, size);
}

pat_os_result pat_os_socket_write(pat_os_handle socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send((int)socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return pat_posix_reason(errno);
        if (count > 0) done += (size_t)count;
    }
    return 0;
}

void pat_os_socket_finish(pat_os_handle socket) {
    shutdown((int)socket, SHUT_WR);
}

void pat_os_socket_close(pat_os_handle socket) {
    close((int)socket);
}
