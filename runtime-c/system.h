/* The primitives that touch the system. Where one gives an int, a negative one is a reason from os/os.h. */
#ifndef PAT_SYSTEM_H
#define PAT_SYSTEM_H

#include "layout.h"
#include "os/os.h"

/* If set before anything is printed, it takes the output in place of our buffer. Null bytes ask it to flush. */
PAT_API extern pat_os_result (*pat_io_sink)(const char *bytes, size_t size);

/* Writes what has been printed. A failed write ends the program. */
PAT_API void pat_io_flush(void);
/* Flushes, then writes to standard error. */
PAT_API void pat_io_write_error(const char *bytes, size_t size);
/* Flushes, then ends the program. */
PAT_API _Noreturn void pat_io_exit(int64_t status);

PAT_API void pat_io_print(pat_string *text);
PAT_API void pat_io_print_inline(pat_string *text);
PAT_API void pat_io_print_error(pat_string *text);
PAT_API pat_tag pat_io_read(bool all, pat_bits *out);
PAT_API int64_t pat_io_read_byte(void);
PAT_API int64_t pat_io_raw_enable(void);
PAT_API void pat_io_raw_disable(int64_t mode);
PAT_API pat_string *pat_io_decode(pat_builder *bytes);

PAT_API pat_list *pat_io_arguments(void);
PAT_API pat_string *pat_io_environment(pat_string *name);
PAT_API void pat_io_sleep(int64_t ms);
PAT_API pat_string *pat_io_target(void);
PAT_API int64_t pat_io_cpu_count(void);
PAT_API pat_string *pat_io_program_path(void);
PAT_API int64_t pat_io_clock(int64_t clock);
PAT_API pat_tag pat_io_random(int64_t count, pat_bits *out);

PAT_API pat_tag pat_file_read(pat_string *path, pat_bits *out);
PAT_API pat_tag pat_file_read_bytes(pat_string *path, int64_t offset, int64_t count, pat_bits *out);
PAT_API int64_t pat_file_write(pat_string *path, pat_tag tag, pat_bits data, bool append);
PAT_API int64_t pat_path_kind(pat_string *path);
PAT_API pat_tag pat_path_resolve(pat_string *path, pat_bits *out);
PAT_API int64_t pat_path_rename(pat_string *from, pat_string *to);
PAT_API int64_t pat_path_copy(pat_string *from, pat_string *to);
PAT_API int64_t pat_path_remove(pat_string *path);
PAT_API int64_t pat_folder_make(pat_string *path);
PAT_API int64_t pat_folder_enter(pat_string *path);
PAT_API pat_tag pat_folder_list(pat_string *path, pat_bits *out);

PAT_API int64_t pat_process_start(pat_list *command);
PAT_API int64_t pat_process_wait(int64_t handle, bool block);
PAT_API void pat_process_kill(int64_t handle);
PAT_API void pat_process_close(int64_t handle);
PAT_API pat_tag pat_process_run(pat_list *command, pat_string *input, pat_bits *out);

PAT_API int64_t pat_socket_listen(int64_t port);
PAT_API int64_t pat_socket_port(int64_t handle);
PAT_API int64_t pat_socket_connect(pat_string *host, int64_t port);
PAT_API int64_t pat_socket_wait(int64_t handle, int64_t ms);
PAT_API int64_t pat_socket_accept(int64_t handle);
PAT_API pat_tag pat_socket_read(int64_t handle, pat_bits *out);
PAT_API int64_t pat_socket_write(int64_t handle, pat_tag tag, pat_bits data);
PAT_API void pat_socket_finish(int64_t handle);
PAT_API void pat_socket_close(int64_t handle);

PAT_API int64_t pat_thread_start(pat_closure *function, pat_list *args, bool keep_error);
PAT_API bool pat_thread_wait(int64_t handle, int64_t ms);
PAT_API pat_tag pat_thread_join(int64_t handle, pat_bits *out);
PAT_API void pat_thread_forget(int64_t handle);
PAT_API void pat_thread_lock_std(void);
PAT_API void pat_thread_unlock_std(void);
PAT_API pat_tag pat_thread_state_get(int64_t slot, pat_bits *out);
PAT_API void pat_thread_state_set(int64_t slot, pat_tag tag, pat_bits bits);
/* Releases the calling thread's own values, and the lock of `std/` if an error left it held. */
PAT_API void pat_thread_state_end(void);

PAT_API int64_t pat_fiber_new(pat_closure *function);
PAT_API pat_tag pat_fiber_resume(int64_t id, pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_fiber_yield(pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_fiber_alive(int64_t id, pat_bits *out);
PAT_API int64_t pat_fiber_deadline(void);
PAT_API void pat_fiber_deadline_set(int64_t id, int64_t deadline);
/* Drops the calling thread's unfinished fibers. */
PAT_API void pat_fiber_end_thread(void);

#ifdef PAT_CHECKED
/* Threads and fibers that may still hold values. While there are any, what is left at the end is no leak. */
PAT_API extern int64_t pat_system_unfinished;
#endif

PAT_INLINE void pat_system_count_unfinished(int64_t change) {
#ifdef PAT_CHECKED
    __atomic_fetch_add(&pat_system_unfinished, change, __ATOMIC_ACQ_REL);
#else
    (void)change;
#endif
}

/* These turn what the system gave into a result. They consume the builder, and give `result` itself if it is a
 * reason. */
PAT_API pat_tag pat_system_give_text(pat_os_result result, pat_builder *text, pat_bits *out);
PAT_API pat_tag pat_system_give_bytes(pat_os_result result, pat_builder *bytes, pat_bits *out);
/* With U+FFFD for what is not UTF-8. */
PAT_API pat_string *pat_system_lossy(pat_builder *text);
/* Of texts that each end in a NUL. */
PAT_API pat_list *pat_system_list(pat_builder *texts);

PAT_INLINE pat_tag pat_system_give_int(pat_os_result result, pat_bits *out) {
    *out = (pat_bits)result;
    return PAT_INT;
}

/* The system would take a NUL for the end of a name. */
PAT_INLINE bool pat_system_is_name(const pat_string *name) {
    return strlen(name->bytes) == name->size;
}

/* The bytes of a string, or of a buffer that no other thread holds. */
PAT_INLINE const char *pat_system_data(pat_tag tag, pat_bits data, size_t *size) {
    const pat_string *text = pat_as_pointer(data);
    const pat_builder *bytes = pat_as_pointer(data);
    *size = tag == PAT_STRING ? text->size : bytes->size;
    return tag == PAT_STRING ? text->bytes : bytes->bytes;
}

#endif
