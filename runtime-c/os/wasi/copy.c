/* Debian's wasi-libc is built without bulk memory, so its `memcpy` is over a kilobyte where one instruction will do. */
#include <string.h>

#ifdef __wasm_bulk_memory__
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memmove(to, from, size);
}
#endif
