/* The paths into C and out of it that compiled code inlines. Part of hot.h. */
#ifndef PAT_HOT_FOREIGN_H
#define PAT_HOT_FOREIGN_H

#include "ffi.h"

PAT_HOT void *pat_hot_bytes_data(pat_builder *buffer) {
    return buffer->bytes;
}

PAT_HOT bool pat_hot_library_ready(void) {
    return __atomic_load_n(&pat_library_ready, __ATOMIC_ACQUIRE);
}

PAT_HOT bool pat_hot_library_thread_ready(void) {
    return pat_library_thread_ready;
}

/* These write an exported function's result where the host asked. */

PAT_HOT void pat_hot_export(void *place, int64_t size, int64_t bits) {
    if (size == 8) memcpy(place, &bits, 8);
    if (size == 4) memcpy(place, &bits, 4);
    if (size == 2) memcpy(place, &bits, 2);
    if (size == 1) memcpy(place, &bits, 1);
}

PAT_HOT void pat_hot_export_pointer(void *place, int64_t address) {
    pat_hot_export(place, sizeof(void *), address);
}

PAT_HOT void pat_hot_export_f32(void *place, double number) {
    float narrow = (float)number;
    memcpy(place, &narrow, sizeof narrow);
}

#endif
