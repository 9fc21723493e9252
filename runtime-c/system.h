/* The primitives that touch the system. Where one gives an int, a negative one is a reason from os/os.h. */
#ifndef PAT_SYSTEM_H
#define PAT_SYSTEM_H

#include "layout.h"
#include "os/os.h"

/* Writes what has been printed. A failed write ends the program. */
PAT_API void pat_io_flush(void);
/* Flushes, then writes to standard error. Never fails. */
PAT_API void pat_io_write_error(const char *bytes, size_t size);
/* Flushes, then ends the program. */
PAT_API _Noreturn void pat_io_exit(int64_t status);

#endif
