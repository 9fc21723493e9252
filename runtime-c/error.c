/* The pending error of each thread, and its report. */
#include "runtime.h"

#include <stdarg.h>

enum { ERROR_LISTED_CALLS = 16 };

struct pat_saved_error {
    pat_builder message;
    const uint8_t *site;
    pat_builder calls;
    int64_t call_count;
};

static PAT_PER_THREAD pat_saved_error error_pending;
static const char *error_file_names;

static void error_clear(pat_saved_error *error) {
    pat_builder_discard(&error->message);
    pat_builder_discard(&error->calls);
    error->site = NULL;
    error->call_count = 0;
}

typedef void error_shower(pat_builder *builder, pat_tag tag, pat_bits bits);

static void error_raise(const char *format, va_list args, error_shower *show, const pat_value *values) {
    error_clear(&error_pending);
    pat_builder *message = &error_pending.message;
    for (; *format; format++) {
        if (*format != '%') {
            pat_builder_append(message, format, 1);
        } else if (*++format == 's') {
            pat_builder_append_c(message, va_arg(args, const char *));
        } else if (*format == 'd') {
            pat_builder_append_int(message, va_arg(args, int64_t));
        } else if (*format == 'S') {
            const pat_string *string = va_arg(args, pat_string *);
            pat_builder_append(message, string->bytes, string->size);
        } else if (*format == 'v') {
            show(message, values->tag, values->bits);
            values++;
        } else {
            pat_builder_append(message, format, 1);
        }
    }
}

pat_tag pat_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_raise(format, args, NULL, NULL);
    va_end(args);
    return PAT_FAILED;
}

pat_tag pat_error_showing(pat_tag tag1, pat_bits bits1, pat_tag tag2, pat_bits bits2, const char *format, ...) {
    const pat_value values[] = {{.tag = tag1, .bits = bits1}, {.tag = tag2, .bits = bits2}};
    va_list args;
    va_start(args, format);
    error_raise(format, args, pat_builder_append_shown, values);
    va_end(args);
    return PAT_FAILED;
}

void pat_error_stack_exhausted(const char *function) {
    pat_error("the stack ran out in `%s`: its recursion is too deep, or never ends", function);
}

pat_string *pat_error_catch(void) {
    pat_string *message = pat_builder_finish(&error_pending.message);
    error_clear(&error_pending);
    return message;
}

pat_saved_error *pat_error_save(void) {
    pat_saved_error *error = pat_memory_allocate(sizeof *error);
    *error = error_pending;
    memset(&error_pending, 0, sizeof error_pending);
    return error;
}

pat_tag pat_error_restore(pat_saved_error *error) {
    error_clear(&error_pending);
    error_pending = *error;
    pat_memory_free(error);
    return PAT_FAILED;
}

void pat_error_discard(pat_saved_error *error) {
    error_clear(error);
    pat_memory_free(error);
}

void pat_error_declare_names(const char *names) {
    error_file_names = names;
}

static void error_append_site(pat_builder *text, const uint8_t *site) {
    const char *numbers = (const char *)site;
    pat_builder_append_c(text, error_file_names + pat_load32(numbers));
    for (int i = 1; i <= 2; i++) {
        pat_builder_append_c(text, ":");
        pat_builder_append_int(text, pat_load32(numbers + 4 * i));
    }
}

void pat_error_locate(const uint8_t *site) {
    if (!error_pending.site) error_pending.site = site;
}

void pat_error_trace(const uint8_t *site, const char *function) {
    pat_error_locate(site);
    pat_builder *calls = &error_pending.calls;
    if (++error_pending.call_count > ERROR_LISTED_CALLS) return;
    pat_builder_append_c(calls, "  in ");
    pat_builder_append_c(calls, function);
    pat_builder_append_c(calls, " at ");
    error_append_site(calls, site);
    pat_builder_append_c(calls, "\n");
}

static void error_append_heading(pat_builder *text, const pat_saved_error *error) {
    if (error->site) {
        error_append_site(text, error->site);
        pat_builder_append_c(text, ": ");
    }
    pat_builder_append_c(text, "error: ");
    pat_builder_append(text, error->message.bytes, error->message.size);
}

void pat_error_describe(pat_builder *out) {
    error_append_heading(out, &error_pending);
    error_clear(&error_pending);
}

void pat_error_report(void) {
    const pat_saved_error *error = &error_pending;
    pat_builder text = {0};
    error_append_heading(&text, error);
    pat_builder_append_c(&text, "\n");
    if (error->call_count > 1) pat_builder_append(&text, error->calls.bytes, error->calls.size);
    if (error->call_count > ERROR_LISTED_CALLS) {
        pat_builder_append_c(&text, "  and ");
        pat_builder_append_int(&text, error->call_count - ERROR_LISTED_CALLS);
        pat_builder_append_c(&text, " more calls\n");
    }
    pat_io_write_error(text.bytes, text.size);
    pat_builder_discard(&text);
    pat_io_exit(1);
}

void pat_error_exit(const uint8_t *site) {
    pat_error_locate(site);
    pat_error_report();
}

void pat_error_fatal(const char *message) {
    pat_io_write_error("error: ", 7);
    pat_io_write_error(message, strlen(message));
    pat_io_write_error("\n", 1);
    pat_io_exit(1);
}
