/* Calling C and being called from it: C's data, callbacks, and libraries. */
#ifndef PAT_FFI_H
#define PAT_FFI_H

#include "layout.h"
#include "os/os.h"

/* Primitives. An address is an int. */

PAT_API int64_t pat_ffi_keep(pat_string *text);
PAT_API pat_tag pat_ffi_string(int64_t address, pat_bits *out);
PAT_API int64_t pat_ffi_bytes_load(pat_builder *buffer, int64_t offset, int64_t size);
PAT_API void pat_ffi_bytes_store(pat_builder *buffer, int64_t offset, int64_t size, int64_t bits);
PAT_API int64_t pat_ffi_load(int64_t address, int64_t size);
PAT_API void pat_ffi_store(int64_t address, int64_t size, int64_t bits);
PAT_API void pat_ffi_read(int64_t address, pat_builder *buffer);
PAT_API void pat_ffi_write(int64_t address, pat_builder *buffer);
PAT_API int64_t pat_ffi_pointer_size(void);
PAT_API int64_t pat_ffi_f32_bits(double number);
PAT_API double pat_ffi_f32_from_bits(int64_t bits);
/* Frees what `pat_ffi_keep` holds for the calling thread. */
PAT_API void pat_ffi_drop_kept(void);

/* Sends printed text through C's `stdout`, so that it stays in order with what C prints. */
PAT_API void pat_ffi_share_output(void);
/* The sink that does so. */
PAT_API pat_os_result pat_ffi_output_write(const char *bytes, size_t size);

#ifdef _WIN32
/* Sets `slot` to a DLL's function, or fails with one of the messages. An empty `library` is the C library. */
PAT_API pat_tag pat_ffi_bind(void **slot, const char *library, const char *name, const char *no_library,
                             const char *no_function);
#endif

/* C's frames cannot be unwound, so a callback's error waits until the extern call beneath it returns. A program that
 * has callbacks puts these two round each extern call. The second returns PAT_UNIT or PAT_FAILED. */
PAT_API void pat_callback_expect(void);
PAT_API pat_tag pat_callback_collect(void);
/* Whether a callback should run: not while an error waits. */
PAT_API bool pat_callback_enter(void);
/* Takes the pending error. With no extern call beneath, it goes to `pat_callback_stray_error`. */
PAT_API PAT_COLD void pat_callback_fail(void);
PAT_API extern void (*pat_callback_stray_error)(void);

/* Libraries. The linker gives the first two their public names. A status is 0 for success and 1 for an error. */

#define PAT_PUBLIC __attribute__((visibility("default")))
/* Runs the top level, unless that has been done, and gives its status. */
PAT_API PAT_PUBLIC int32_t pat_library_init(void);
/* The calling thread's last error. */
PAT_API PAT_PUBLIC const char *pat_library_error(void);
/* On a thread that C started, finds the end of its stack, and has its memory given back when it ends. */
PAT_API void pat_library_adopt_thread(void);
/* Takes the pending error as the thread's last. */
PAT_API PAT_COLD void pat_library_fail(void);
/* Whether the top level has run without an error, and whether this thread has called `pat_library_init` since. */
PAT_API extern bool pat_library_ready;
PAT_API extern PAT_PER_THREAD bool pat_library_thread_ready;
#ifdef PAT_THREADS
/* Has `cleanup` run when the calling thread, which is the host's, ends. */
PAT_API void pat_os_at_thread_end(void (*cleanup)(void));
#endif
#ifdef __wasm__
/* Room in which a host can put an argument, and its end. */
PAT_API void *pat_library_allocate(size_t size);
PAT_API void pat_library_free(void *room);
#endif

#endif
