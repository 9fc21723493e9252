/* Apart from library.c, because every program links hot.h, and would so gain the C library's streams. */
#include "runtime.h"

bool pat_library_ready;
PAT_PER_THREAD bool pat_library_thread_ready;
