/* All that the runtime asks of an operating system. Linux, Windows and WASI each answer it in the files named after
 * them. Nothing here makes a value. Paths and other text are UTF-8, and end in a NUL. */
#ifndef PAT_OS_H
#define PAT_OS_H

#include "../layout.h"

/* A count, a handle or 0 on success, and otherwise one of the reasons below. */
typedef int64_t pat_os_result;

/* Every system's errors become these, so that messages are the same everywhere. `std/system.patlang` words them. */
enum {
    PAT_OS_OTHER = -1,
    PAT_OS_NOT_FOUND = -2,
    PAT_OS_DENIED = -3,
    PAT_OS_EXISTS = -4,
    PAT_OS_NOT_FOLDER = -5,
    PAT_OS_IS_FOLDER = -6,
    PAT_OS_NOT_EMPTY = -7,
    PAT_OS_NO_SPACE = -8,
    PAT_OS_CLOSED = -9,
    PAT_OS_REFUSED = -10,
    PAT_OS_IN_USE = -11,
    PAT_OS_TIMED_OUT = -12,
    PAT_OS_BAD_NAME = -13,
    PAT_OS_TOO_MANY = -14,
    PAT_OS_TOO_LARGE = -15,
    PAT_OS_UNKNOWN_HOST = -16,
    PAT_OS_UNSUPPORTED = -17,
    PAT_OS_NOT_TEXT = -18,
    PAT_OS_OTHER_DEVICE = -19,
    PAT_OS_SAME_FILE = -20,
    PAT_OS_NOT_PROGRAM = -21,
    PAT_OS_UNREACHABLE = -22
};

#define PAT_OS_FOREVER (-1)

/* What a stack reserves. Only the part that is used takes memory. */
#define PAT_OS_MAIN_STACK ((size_t)512 << 20)
#define PAT_OS_OTHER_STACK ((size_t)128 << 20)
#define PAT_OS_SMALLEST_STACK ((size_t)1 << 20)
/* What lies beyond a stack's limit, for primitives and C functions. */
#define PAT_OS_STACK_MARGIN ((size_t)256 << 10)

/* The process. */

/* Runs `body` on a large stack, with `pat_stack_limit` set. A library never calls it. */
PAT_API void pat_os_run_main(int argument_count, char **arguments, void (*body)(void));
/* Sets `pat_stack_limit` on a thread that the runtime did not start. */
PAT_API void pat_os_adopt_stack(void);
/* Flushes nothing of ours: see `pat_io_exit`. */
PAT_API _Noreturn void pat_os_exit(int status);
/* Appends each argument but the program's name, and a NUL after each. */
PAT_API void pat_os_arguments(pat_builder *out);
PAT_API void pat_os_environment(const char *name, pat_builder *out);
PAT_API void pat_os_program_path(pat_builder *out);
PAT_API int64_t pat_os_cpu_count(void);
PAT_API pat_os_result pat_os_random(void *bytes, size_t size);
typedef enum { PAT_OS_STEADY, PAT_OS_WALL, PAT_OS_PROCESSOR } pat_os_clock;
PAT_API int64_t pat_os_clock_ns(pat_os_clock clock);
PAT_API void pat_os_sleep(int64_t ms);

/* Returns `size` zeroed bytes, a multiple of 64 KiB, that are never given back; or null. */
PAT_API void *pat_os_pages(size_t size);
/* Asks for large pages behind a block from `malloc`, which take fewer faults to fill and fewer misses to search. */
#ifdef __linux__
PAT_API void pat_os_prefer_large_pages(void *block, size_t size);
#else
#define pat_os_prefer_large_pages(block, size) ((void)0)
#endif

/* Streams and files. */

typedef intptr_t pat_os_handle;
typedef enum { PAT_OS_INPUT, PAT_OS_OUTPUT, PAT_OS_ERROR } pat_os_stream;
typedef enum { PAT_OS_READ, PAT_OS_REPLACE, PAT_OS_APPEND } pat_os_mode;
enum { PAT_OS_FILE, PAT_OS_FOLDER };

/* Gives the number of bytes read, 0 at the end. */
PAT_API pat_os_result pat_os_input_read(void *bytes, size_t size);
/* Writes all of them, which must be whole characters. */
PAT_API pat_os_result pat_os_stream_write(pat_os_stream stream, const void *bytes, size_t size);
PAT_API bool pat_os_is_terminal(pat_os_stream stream);
/* Turns off line editing and echo, and gives the mode to restore. `pat_os_exit` restores the first such mode. */
PAT_API pat_os_result pat_os_terminal_raw(void);
PAT_API void pat_os_terminal_restore(int64_t mode);

PAT_API pat_os_result pat_os_file_open(const char *path, pat_os_mode mode);
PAT_API pat_os_result pat_os_file_read(pat_os_handle file, void *bytes, size_t size);
PAT_API pat_os_result pat_os_file_write(pat_os_handle file, const void *bytes, size_t size);
PAT_API pat_os_result pat_os_file_seek(pat_os_handle file, int64_t offset);
/* 0 if it is not known. */
PAT_API int64_t pat_os_file_size(pat_os_handle file);
PAT_API pat_os_result pat_os_file_close(pat_os_handle file);
/* PAT_OS_FILE or PAT_OS_FOLDER, following links. */
PAT_API pat_os_result pat_os_path_kind(const char *path);
/* Appends the absolute path, with links resolved and `/` between the parts. */
PAT_API pat_os_result pat_os_path_resolve(const char *path, pat_builder *out);
PAT_API pat_os_result pat_os_path_rename(const char *from, const char *to);
PAT_API pat_os_result pat_os_path_copy(const char *from, const char *to);
/* A file or an empty folder. */
PAT_API pat_os_result pat_os_path_remove(const char *path);
PAT_API pat_os_result pat_os_folder_make(const char *path);
PAT_API pat_os_result pat_os_folder_enter(const char *path);
/* Appends each entry's name, then `/` if it is a folder, then a NUL. */
PAT_API pat_os_result pat_os_folder_list(const char *path, pat_builder *out);

/* Child processes. `command` is the program, its arguments and a null. A status is 32 bits, all set after a signal. */

PAT_API pat_os_result pat_os_process_start(char *const *command);
/* Gives the status, or PAT_OS_TIMED_OUT if it still runs and `block` is false. The handle stays valid. */
PAT_API pat_os_result pat_os_process_wait(pat_os_handle process, bool block);
PAT_API void pat_os_process_kill(pat_os_handle process);
/* Only once it has ended. */
PAT_API void pat_os_process_close(pat_os_handle process);
/* Feeds it `input`, gathers its output and its error output, and gives its status. */
PAT_API pat_os_result pat_os_process_run(char *const *command, const char *input, size_t size, pat_builder out[2]);

/* TCP. */

PAT_API pat_os_result pat_os_socket_listen(int port);
PAT_API pat_os_result pat_os_socket_port(pat_os_handle listener);
PAT_API pat_os_result pat_os_socket_connect(const char *host, int port);
/* Waits up to `ms`, a short time, until an accept or a read would not. Otherwise gives PAT_OS_TIMED_OUT. */
PAT_API pat_os_result pat_os_socket_wait(pat_os_handle socket, int64_t ms);
/* Never waits: gives PAT_OS_TIMED_OUT instead. */
PAT_API pat_os_result pat_os_socket_accept(pat_os_handle listener);
PAT_API pat_os_result pat_os_socket_read(pat_os_handle socket, void *bytes, size_t size);
PAT_API pat_os_result pat_os_socket_write(pat_os_handle socket, const void *bytes, size_t size);
/* Tells the peer that nothing more will come. */
PAT_API void pat_os_socket_finish(pat_os_handle socket);
PAT_API void pat_os_socket_close(pat_os_handle socket);

/* Coroutines: a function on a stack of its own. Each switch carries a value, which the pending switch on the other side
 * gives as its result, and changes the stack's limit. Callers that switch in a tail call spare the processor a wrongly
 * predicted return. */

typedef struct pat_os_coroutine pat_os_coroutine;
/* It receives the value of the first entry, and its result is that of the last. */
typedef pat_tag pat_os_body(pat_tag tag, pat_bits bits, pat_bits *out);
/* Returns null if there is no room for the stack. It frees itself when `body` returns. */
PAT_API pat_os_coroutine *pat_os_coroutine_new(pat_os_body *body);
PAT_API pat_tag pat_os_coroutine_enter(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_os_coroutine_leave(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits, pat_bits *out);
/* For one that is suspended. */
PAT_API void pat_os_coroutine_free(pat_os_coroutine *coroutine);

/* Threads. */

#ifdef PAT_THREADS
/* What a new thread runs. It must stay in place until `body` is called. */
typedef struct pat_os_task {
    void (*body)(struct pat_os_task *task);
} pat_os_task;

/* Starts a thread that nobody joins, with a large stack and its `pat_stack_limit` set. */
PAT_API pat_os_result pat_os_thread_start(pat_os_task *task);
PAT_API void pat_os_yield(void);
/* Sleeps while `*word` is `expected`, for at most `ms`. It may wake for no reason. */
PAT_API void pat_os_wait(uint32_t *word, uint32_t expected, int64_t ms);
PAT_API void pat_os_wake(uint32_t *word, bool all);
/* Gives back what this layer keeps for the calling thread. */
PAT_API void pat_os_thread_end(void);
#endif

/* A lock is free when zeroed, needs no setting up or freeing, and costs nothing without threads. It does not nest. */
typedef struct pat_lock {
    uint32_t state; /* 1 if held, 2 if others may be waiting too */
} pat_lock;

#ifdef PAT_THREADS
PAT_API PAT_COLD void pat_lock_acquire_slow(pat_lock *lock);
#endif

PAT_INLINE void pat_lock_acquire(pat_lock *lock) {
#ifdef PAT_THREADS
    uint32_t expected = 0;
    if (PAT_UNLIKELY(
            !__atomic_compare_exchange_n(&lock->state, &expected, 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)))
        pat_lock_acquire_slow(lock);
#else
    (void)lock;
#endif
}

PAT_INLINE void pat_lock_release(pat_lock *lock) {
#ifdef PAT_THREADS
    if (PAT_UNLIKELY(__atomic_exchange_n(&lock->state, 0, __ATOMIC_RELEASE) == 2)) pat_os_wake(&lock->state, false);
#else
    (void)lock;
#endif
}

#endif
