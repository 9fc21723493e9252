/* Errors in functions that C calls back. */
#include "runtime.h"

void (*pat_callback_stray_error)(void);

static PAT_PER_THREAD size_t callback_extern_depth;
static PAT_PER_THREAD pat_saved_error *callback_waiting_error;

void pat_callback_expect(void) {
    callback_extern_depth++;
}

pat_tag pat_callback_collect(void) {
    callback_extern_depth--;
    pat_saved_error *error = callback_waiting_error;
    if (PAT_LIKELY(!error)) return PAT_UNIT;
    callback_waiting_error = NULL;
    return pat_error_restore(error);
}

bool pat_callback_enter(void) {
    if (callback_extern_depth == 0) pat_library_adopt_thread();
    return !callback_waiting_error;
}

void pat_callback_fail(void) {
    if (callback_extern_depth > 0) {
        callback_waiting_error = pat_error_save();
    } else if (pat_callback_stray_error) {
        pat_callback_stray_error();
    } else {
        pat_error_report();
    }
}
