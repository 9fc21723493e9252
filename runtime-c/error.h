/* Raising run-time errors. */
#ifndef PAT_ERROR_H
#define PAT_ERROR_H

#include "layout.h"

/* Makes an error pending and returns PAT_FAILED. In `format`, `%s` takes a C string, `%d` an `int64_t`, and `%S`
 * a borrowed `pat_string *`. */
PAT_API PAT_COLD pat_tag pat_error(const char *format, ...);

/* Likewise, with each `%v` showing the next of two borrowed values as `the string "41"` does. It stands apart so
 * that a program with no such error links no code to show values. */
PAT_API PAT_COLD pat_tag pat_error_showing(pat_tag tag1, pat_bits bits1, pat_tag tag2, pat_bits bits2,
                                           const char *format, ...);

/* Clears the pending error and returns its message, without its place. */
PAT_API pat_string *pat_error_catch(void);

/* An error on its way to another thread, with its place. */
typedef struct pat_saved_error pat_saved_error;
/* Clears the pending error and returns it. One of the next two must consume it, on any thread. */
PAT_API pat_saved_error *pat_error_save(void);
PAT_API pat_tag pat_error_restore(pat_saved_error *error); /* returns PAT_FAILED */
PAT_API void pat_error_discard(pat_saved_error *error);

/* Clears the pending error and appends the first line of its report, without the line break. */
PAT_API void pat_error_describe(pat_builder *out);

/* Reports the pending error and exits with status 1. */
PAT_API PAT_COLD _Noreturn void pat_error_report(void);

/* Reports what no program can catch, such as running out of memory, and exits with status 1. */
PAT_API PAT_COLD _Noreturn void pat_error_fatal(const char *message);

#endif
