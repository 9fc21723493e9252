/* Between Windows's errors and text and ours. */
#include "win32.h"

pat_os_result pat_win_reason(void) {
    switch (GetLastError()) {
    case 2: /* ERROR_FILE_NOT_FOUND */
    case 3: /* ERROR_PATH_NOT_FOUND */
    case 15: /* ERROR_INVALID_DRIVE */ return PAT_OS_NOT_FOUND;
    case 5:  /* ERROR_ACCESS_DENIED */
    case 19: /* ERROR_WRITE_PROTECT */
    case 10013: /* WSAEACCES */ return PAT_OS_DENIED;
    case 80: /* ERROR_FILE_EXISTS */
    case 183: /* ERROR_ALREADY_EXISTS */ return PAT_OS_EXISTS;
    case 267: /* ERROR_DIRECTORY */ return PAT_OS_NOT_FOLDER;
    case 145: /* ERROR_DIR_NOT_EMPTY */ return PAT_OS_NOT_EMPTY;
    case 39: /* ERROR_HANDLE_DISK_FULL */
    case 112: /* ERROR_DISK_FULL */ return PAT_OS_NO_SPACE;
    case 109:   /* ERROR_BROKEN_PIPE */
    case 232:   /* ERROR_NO_DATA */
    case 233:   /* ERROR_PIPE_NOT_CONNECTED */
    case 10053: /* WSAECONNABORTED */
    case 10054: /* WSAECONNRESET */
    case 10057: /* WSAENOTCONN */
    case 10058: /* WSAESHUTDOWN */ return PAT_OS_CLOSED;
    case 10061: /* WSAECONNREFUSED */ return PAT_OS_REFUSED;
    case 32: /* ERROR_SHARING_VIOLATION */
    case 33: /* ERROR_LOCK_VIOLATION */
    case 10048: /* WSAEADDRINUSE */ return PAT_OS_IN_USE;
    case 10035: /* WSAEWOULDBLOCK */
    case 10060: /* WSAETIMEDOUT */ return PAT_OS_TIMED_OUT;
    case 123: /* ERROR_INVALID_NAME */
    case 161: /* ERROR_BAD_PATHNAME */
    case 206: /* ERROR_FILENAME_EXCED_RANGE */ return PAT_OS_BAD_NAME;
    case 4:     /* ERROR_TOO_MANY_OPEN_FILES */
    case 8:     /* ERROR_NOT_ENOUGH_MEMORY */
    case 10024: /* WSAEMFILE */
    case 10055: /* WSAENOBUFS */ return PAT_OS_TOO_MANY;
    case 17: /* ERROR_NOT_SAME_DEVICE */ return PAT_OS_OTHER_DEVICE;
    case 193: /* ERROR_BAD_EXE_FORMAT */
    case 216: /* ERROR_EXE_MACHINE_TYPE_MISMATCH */ return PAT_OS_NOT_PROGRAM;
    case 10051: /* WSAENETUNREACH */
    case 10065: /* WSAEHOSTUNREACH */ return PAT_OS_UNREACHABLE;
    default: return PAT_OS_OTHER;
    }
}

win_char *pat_win_widen(const char *text, size_t size, size_t *count) {
    win_char *wide = pat_memory_allocate((size + 1) * sizeof *wide);
    int length = size ? MultiByteToWideChar(WIN_UTF8, 0, text, (int)size, wide, (int)size) : 0;
    wide[length] = 0;
    if (count) *count = (size_t)length;
    return wide;
}

void pat_win_append(pat_builder *out, const win_char *text, size_t count) {
    if (count == 0) return;
    char *room = pat_builder_reserve(out, 3 * count);
    out->size += (uint32_t)WideCharToMultiByte(WIN_UTF8, 0, text, (int)count, room, 3 * (int)count, NULL, NULL);
}

void pat_win_append_path(pat_builder *out, win_char *path, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (path[i] == '\\') path[i] = '/';
    size_t prefix = count >= 4 && memcmp(path, u"//?/", 4 * sizeof *path) == 0 ? 4 : 0;
    if (count >= 8 && memcmp(path, u"//?/UNC/", 8 * sizeof *path) == 0) path[prefix = 6] = '/';
    pat_win_append(out, path + prefix, count - prefix);
}
