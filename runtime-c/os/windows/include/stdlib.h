/* What the runtime uses of <stdlib.h> on Windows, where no SDK is needed. */
#ifndef PAT_WINDOWS_STDLIB_H
#define PAT_WINDOWS_STDLIB_H

#include <stddef.h>

_Noreturn void abort(void);
void *calloc(size_t count, size_t size);
_Noreturn void exit(int status);
void free(void *block);
void *malloc(size_t size);
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void *realloc(void *block, size_t size);
double strtod(const char *text, char **end);

#endif
