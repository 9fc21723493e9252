/* The standard streams on Windows. A console takes and gives UTF-16; anything else passes bytes unchanged. */
#include "win32.h"

#define CONSOLE_PROCESSED_INPUT 1u
#define CONSOLE_LINE_INPUT 2u
#define CONSOLE_ECHO_INPUT 4u
#define CONSOLE_ESCAPES_IN_INPUT 0x200u
#define CONSOLE_ESCAPES_IN_OUTPUT 4u
#define CONSOLE_END_OF_INPUT 0x1A
#define CONSOLE_CHUNK 4096

static bool stream_is_missing(win_handle stream) {
    return !stream || stream == WIN_INVALID_HANDLE;
}

bool pat_os_is_terminal(pat_os_stream stream) {
    uint32_t mode;
    if (!GetConsoleMode(pat_win_stream(stream), &mode)) return false;
    if (stream != PAT_OS_INPUT && !(mode & CONSOLE_ESCAPES_IN_OUTPUT))
        SetConsoleMode(pat_win_stream(stream), mode | CONSOLE_ESCAPES_IN_OUTPUT);
    return true;
}

/* It allocates nothing, since it may be reporting that memory has run out. */
static pat_os_result console_write(win_handle console, const char *bytes, size_t size) {
    while (size) {
        size_t part = size < CONSOLE_CHUNK ? size : CONSOLE_CHUNK;
        while (part < size && part > 1 && (bytes[part] & 0xC0) == 0x80)
            part--;
        win_char wide[CONSOLE_CHUNK];
        uint32_t count = (uint32_t)MultiByteToWideChar(WIN_UTF8, 0, bytes, (int)part, wide, CONSOLE_CHUNK);
        for (uint32_t done = 0, written; done < count; done += written)
            if (!WriteConsoleW(console, wide + done, count - done, &written, NULL)) return pat_win_reason();
        bytes += part;
        size -= part;
    }
    return 0;
}

pat_os_result pat_os_stream_write(pat_os_stream stream, const void *bytes, size_t size) {
    if (size == 0) return 0;
    win_handle handle = pat_win_stream(stream);
    if (stream_is_missing(handle)) return 0;
    if (pat_os_is_terminal(stream)) return console_write(handle, bytes, size);
    return pat_os_file_write((pat_os_handle)handle, bytes, size);
}

static pat_os_result console_read(win_handle console, uint32_t mode, char *bytes, size_t size) {
    win_char wide[CONSOLE_CHUNK + 1];
    uint32_t count, more = 0;
    if (!ReadConsoleW(console, wide, CONSOLE_CHUNK, &count, NULL)) return pat_win_reason();
    if (count == 0 || ((mode & CONSOLE_LINE_INPUT) && wide[0] == CONSOLE_END_OF_INPUT)) return 0;
    bool ends_in_half_a_pair = (wide[count - 1] & 0xFC00) == 0xD800;
    if (ends_in_half_a_pair) ReadConsoleW(console, wide + count, 1, &more, NULL);
    return WideCharToMultiByte(WIN_UTF8, 0, wide, (int)(count + more), bytes, (int)size, NULL, NULL);
}

pat_os_result pat_os_input_read(void *bytes, size_t size) {
    win_handle input = pat_win_stream(PAT_OS_INPUT);
    uint32_t mode;
    if (stream_is_missing(input)) return 0;
    if (GetConsoleMode(input, &mode)) return console_read(input, mode, bytes, size);
    return pat_os_file_read((pat_os_handle)input, bytes, size);
}

static int64_t console_first_mode = -1;

pat_os_result pat_os_terminal_raw(void) {
    win_handle input = pat_win_stream(PAT_OS_INPUT);
    uint32_t mode;
    if (!GetConsoleMode(input, &mode)) return PAT_OS_UNSUPPORTED;
    if (console_first_mode < 0) console_first_mode = mode;
    uint32_t raw = mode & ~(CONSOLE_PROCESSED_INPUT | CONSOLE_LINE_INPUT | CONSOLE_ECHO_INPUT);
    return SetConsoleMode(input, raw | CONSOLE_ESCAPES_IN_INPUT) ? (pat_os_result)mode : PAT_OS_UNSUPPORTED;
}

void pat_os_terminal_restore(int64_t mode) {
    SetConsoleMode(pat_win_stream(PAT_OS_INPUT), (uint32_t)mode);
}

void pat_win_restore_terminal(void) {
    if (console_first_mode >= 0) pat_os_terminal_restore(console_first_mode);
}
