/* TCP on Windows. */
#include "win32.h"

#define SOCKET_VERSION 0x0202
#define SOCKET_IPV4 2
#define SOCKET_STREAM 1
#define SOCKET_OVERLAPPED_AND_NOT_INHERITED 0x81u
#define SOCKET_LEVEL 0xFFFF
#define SOCKET_EXCLUSIVE_ADDRESS (-5)
#define SOCKET_TCP_LEVEL 6
#define SOCKET_NO_DELAY 1
#define SOCKET_SET_NONBLOCKING 0x8004667Eu
#define SOCKET_READABLE 0x100
#define SOCKET_END_SENDING 1
#define SOCKET_LONGEST_QUEUE 0x7FFFFFFF
#define SOCKET_INHERITED 1u

static void socket_start(void) {
    static bool started;
    if (__atomic_load_n(&started, __ATOMIC_ACQUIRE)) return;
    uint64_t unused[64];
    WSAStartup(SOCKET_VERSION, unused);
    __atomic_store_n(&started, true, __ATOMIC_RELEASE);
}

static win_socket socket_new(int family) {
    return WSASocketW(family, SOCKET_STREAM, 0, NULL, 0, SOCKET_OVERLAPPED_AND_NOT_INHERITED);
}

static pat_os_result socket_give_up(win_socket socket) {
    pat_os_result reason = pat_win_reason();
    closesocket(socket);
    return reason;
}

/* Each write is a whole message, which should not wait for the next. */
static pat_os_result socket_connected(win_socket socket) {
    setsockopt(socket, SOCKET_TCP_LEVEL, SOCKET_NO_DELAY, &(int){1}, sizeof(int));
    return socket;
}

pat_os_result pat_os_socket_listen(int port) {
    socket_start();
    win_socket listener = socket_new(SOCKET_IPV4);
    if (listener < 0) return pat_win_reason();
    setsockopt(listener, SOCKET_LEVEL, SOCKET_EXCLUSIVE_ADDRESS, &(int){1}, sizeof(int));
    win_address address = {.family = SOCKET_IPV4, .port = __builtin_bswap16((uint16_t)port), .host = {127, 0, 0, 1}};
    if (bind(listener, &address, sizeof address) || listen(listener, SOCKET_LONGEST_QUEUE) ||
        ioctlsocket(listener, SOCKET_SET_NONBLOCKING, &(uint32_t){1}))
        return socket_give_up(listener);
    return listener;
}

pat_os_result pat_os_socket_port(pat_os_handle listener) {
    win_address address;
    return getsockname(listener, &address, &(int){sizeof address}) ? pat_win_reason() : __builtin_bswap16(address.port);
}

static pat_os_result socket_connect_to(const win_address_info *address, int port) {
    /* The port has the same place in an IPv6 address. */
    address->address->port = __builtin_bswap16((uint16_t)port);
    win_socket connection = socket_new(address->family);
    if (connection < 0) return pat_win_reason();
    if (connect(connection, address->address, (int)address->size)) return socket_give_up(connection);
    return socket_connected(connection);
}

pat_os_result pat_os_socket_connect(const char *host, int port) {
    socket_start();
    win_address_info wanted = {.type = SOCKET_STREAM}, *addresses;
    win_char *wide_host = pat_win_widen(host, strlen(host), NULL);
    int failed = GetAddrInfoW(wide_host, NULL, &wanted, &addresses);
    pat_memory_free(wide_host);
    if (failed) return PAT_OS_UNKNOWN_HOST;
    pat_os_result result = PAT_OS_UNKNOWN_HOST;
    for (win_address_info *address = addresses; address && result < 0; address = address->next) {
        pat_os_result attempt = socket_connect_to(address, port);
        if (attempt >= 0 || result != PAT_OS_REFUSED) result = attempt;
    }
    FreeAddrInfoW(addresses);
    return result;
}

pat_os_result pat_os_socket_wait(pat_os_handle socket, int64_t ms) {
    return WSAPoll(&(win_poll){.socket = socket, .events = SOCKET_READABLE}, 1, (int)ms) > 0 ? 0 : PAT_OS_TIMED_OUT;
}

pat_os_result pat_os_socket_accept(pat_os_handle listener) {
    win_socket connection = accept(listener, NULL, NULL);
    if (connection < 0) {
        pat_os_result reason = pat_win_reason();
        return reason == PAT_OS_CLOSED ? PAT_OS_TIMED_OUT : reason;
    }
    SetHandleInformation((win_handle)connection, SOCKET_INHERITED, 0);
    if (ioctlsocket(connection, SOCKET_SET_NONBLOCKING, &(uint32_t){0})) return socket_give_up(connection);
    return socket_connected(connection);
}

pat_os_result pat_os_socket_read(pat_os_handle socket, void *bytes, size_t size) {
    int count = recv(socket, bytes, (int)size, 0);
    return count < 0 ? pat_win_reason() : count;
}

pat_os_result pat_os_socket_write(pat_os_handle socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        int count = send(socket, (const char *)bytes + done, (int)(size - done), 0);
        if (count < 0) return pat_win_reason();
        done += (size_t)count;
    }
    return 0;
}

void pat_os_socket_finish(pat_os_handle socket) {
    shutdown(socket, SOCKET_END_SENDING);
}

void pat_os_socket_close(pat_os_handle socket) {
    closesocket(socket);
}
