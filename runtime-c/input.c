/* Standard input. */
#include "runtime.h"

static pat_lock input_lock;
static size_t input_start, input_end;
static char input_buffer[65536];

/* Gives the number of bytes at hand, after reading more if there were none. */
static pat_os_result input_fill(void) {
    if (input_start < input_end) return (pat_os_result)(input_end - input_start);
    pat_io_flush();
    pat_os_result count = pat_os_input_read(input_buffer, sizeof input_buffer);
    input_start = 0;
    input_end = count > 0 ? (size_t)count : 0;
    return count;
}

/* Appends the rest of the line with its line break, or of the input. */
static pat_os_result input_take(bool all, pat_builder *text) {
    for (;;) {
        pat_os_result count = input_fill();
        if (count <= 0) return count;
        const char *start = input_buffer + input_start;
        const char *line_end = all ? NULL : memchr(start, '\n', (size_t)count);
        if (line_end) count = line_end + 1 - start;
        if (text->size + count > PAT_MAX_LENGTH) return PAT_OS_TOO_LARGE;
        pat_builder_append(text, start, (size_t)count);
        input_start += (size_t)count;
        if (line_end) return 0;
    }
}

pat_tag pat_io_read(bool all, pat_bits *out) {
    pat_builder text = {0};
    pat_lock_acquire(&input_lock);
    pat_os_result result = input_take(all, &text);
    pat_lock_release(&input_lock);
    if (!all && text.size == 0) return pat_system_give_int(result, out);
    while (!all && text.size && (text.bytes[text.size - 1] == '\n' || text.bytes[text.size - 1] == '\r'))
        text.size--;
    return pat_system_give_text(result, &text, out);
}

int64_t pat_io_read_byte(void) {
    pat_lock_acquire(&input_lock);
    int64_t byte = input_fill() > 0 ? (uint8_t)input_buffer[input_start++] : -1;
    pat_lock_release(&input_lock);
    return byte;
}

int64_t pat_io_raw_enable(void) {
    pat_os_result mode = pat_os_terminal_raw();
    return mode < 0 ? -1 : mode;
}

void pat_io_raw_disable(int64_t mode) {
    if (mode >= 0) pat_os_terminal_restore(mode);
}
