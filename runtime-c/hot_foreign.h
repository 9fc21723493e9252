/* The paths into C and out of it that compiled code inlines. Part of hot.h. */
#ifndef PAT_HOT_FOREIGN_H
#define PAT_HOT_FOREIGN_H

#include "ffi.h"

PAT_HOT void *pat_ffi_string_data(pat_string *text) {
    return text->bytes;
}

PAT_HOT void *pat_ffi_bytes_data(pat_builder *buffer) {
    return buffer->bytes;
}

/* Whether an exported function may run. One that cannot recurse has no need to know its thread's stack. */
PAT_HOT bool pat_library_is_ready(bool for_thread) {
    return for_thread ? pat_library_thread_ready : __atomic_load_n(&pat_library_ready, __ATOMIC_ACQUIRE);
}

/* Writes the low bytes of a result where the host asked. */
PAT_HOT void pat_library_give(void *place, int64_t size, int64_t bits) {
    if (size == 8) memcpy(place, &bits, 8);
    if (size == 4) memcpy(place, &bits, 4);
    if (size == 2) memcpy(place, &bits, 2);
    if (size == 1) memcpy(place, &bits, 1);
}

#endif
