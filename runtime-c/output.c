/* Standard output, which is buffered unless it is a terminal, and standard error. */
#include "runtime.h"

#define OUTPUT_CAPACITY 65536

pat_os_result (*pat_io_sink)(const char *bytes, size_t size);

static pat_lock output_lock;
static size_t output_size;
static char output_buffer[OUTPUT_CAPACITY];
static enum { OUTPUT_UNKNOWN, OUTPUT_TERMINAL, OUTPUT_BUFFERED } output_kind;

/* Every function below that is static needs the lock. */

/* Says why a write failed, and gives the status to end with. A reader that has seen enough is no error. */
static PAT_COLD int output_complain(pat_os_result reason) {
    if (reason == PAT_OS_CLOSED) return 0;
    const char *message = reason == PAT_OS_NO_SPACE ? "error: cannot write to standard output: the disk is full\n"
                                                    : "error: cannot write to standard output\n";
    pat_os_stream_write(PAT_OS_ERROR, message, strlen(message));
    return 1;
}

static void output_check(pat_os_result result) {
    if (result < 0) pat_os_exit(output_complain(result));
}

static pat_os_result output_try_drain(void) {
    size_t size = output_size;
    output_size = 0;
    return pat_io_sink ? pat_io_sink(NULL, 0) : pat_os_stream_write(PAT_OS_OUTPUT, output_buffer, size);
}

static void output_drain(void) {
    output_check(output_try_drain());
}

/* For a program that is ending anyway, and has its own error or status to give. Returns whether output was lost. */
static bool output_drain_at_end(void) {
    pat_os_result result = output_try_drain();
    return result < 0 && output_complain(result);
}

static __attribute__((noinline)) void output_put_slow(const pat_string *text, bool end_line) {
    if (pat_io_sink) {
        output_check(pat_io_sink(text->bytes, text->size));
        if (end_line) output_check(pat_io_sink("\n", 1));
        return;
    }
    if (output_kind == OUTPUT_UNKNOWN)
        output_kind = pat_os_is_terminal(PAT_OS_OUTPUT) ? OUTPUT_TERMINAL : OUTPUT_BUFFERED;
    if (text->size >= OUTPUT_CAPACITY - output_size) output_drain();
    if (text->size >= OUTPUT_CAPACITY) {
        output_check(pat_os_stream_write(PAT_OS_OUTPUT, text->bytes, text->size));
    } else {
        memcpy(output_buffer + output_size, text->bytes, text->size);
        output_size += text->size;
    }
    if (end_line) output_buffer[output_size++] = '\n';
    if (output_kind == OUTPUT_TERMINAL) output_drain();
}

PAT_INLINE void output_put(const pat_string *text, bool end_line) {
    if (PAT_UNLIKELY(output_kind != OUTPUT_BUFFERED || text->size >= OUTPUT_CAPACITY - output_size)) {
        output_put_slow(text, end_line);
        return;
    }
    char *end = output_buffer + output_size;
    output_size += text->size + end_line;
    end[text->size] = '\n';
    memcpy(end, text->bytes, text->size);
}

void pat_io_print(pat_string *text) {
    pat_lock_acquire(&output_lock);
    output_put(text, true);
    pat_lock_release(&output_lock);
}

void pat_io_print_inline(pat_string *text) {
    pat_lock_acquire(&output_lock);
    output_put(text, false);
    pat_lock_release(&output_lock);
}

void pat_io_flush(void) {
    pat_lock_acquire(&output_lock);
    output_drain();
    pat_lock_release(&output_lock);
}

void pat_io_print_error(pat_string *text) {
    pat_lock_acquire(&output_lock);
    output_drain();
    /* The empty buffer joins the text and its line break, so that other processes cannot come between them. */
    if (text->size < OUTPUT_CAPACITY) {
        memcpy(output_buffer, text->bytes, text->size);
        output_buffer[text->size] = '\n';
        pat_os_stream_write(PAT_OS_ERROR, output_buffer, text->size + 1);
    } else {
        pat_os_stream_write(PAT_OS_ERROR, text->bytes, text->size);
        pat_os_stream_write(PAT_OS_ERROR, "\n", 1);
    }
    pat_lock_release(&output_lock);
}

void pat_io_write_error(const char *bytes, size_t size) {
    pat_lock_acquire(&output_lock);
    output_drain_at_end();
    pat_os_stream_write(PAT_OS_ERROR, bytes, size);
    pat_lock_release(&output_lock);
}

void pat_io_exit(int64_t status) {
    /* Never released, so that no other thread prints half a line or exits too. */
    pat_lock_acquire(&output_lock);
    bool lost = output_drain_at_end();
    pat_os_exit(lost && status == 0 ? 1 : (int)status);
}
