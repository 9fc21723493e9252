/* Coroutines through Binaryen's Asyncify, which unwinds the calls into a buffer and later rewinds them.
 *
 * Memory here cannot be reserved without being counted, so no coroutine has a stack of its own. All run on the lower
 * three quarters of the program's stack and unwind into one buffer, and each keeps a copy of just what it was using. */
#include "../posix.h"

#define COROUTINE_CALL_LIMIT 120000
/* Room to unwind into: some for the calls that are not counted, and more for each that is, up to a limit. */
#define UNWIND_BASE_SIZE ((size_t)2 << 20)
#define UNWIND_CALL_SIZE ((size_t)8 << 10)
#define UNWIND_MOST_SIZE ((size_t)256 << 20)

typedef struct asyncify_range {
    char *next, *end;
} asyncify_range;

#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(name)))
ASYNCIFY("start_unwind") void pat_asyncify_start_unwind(asyncify_range *range);
ASYNCIFY("stop_unwind") void pat_asyncify_stop_unwind(void);
ASYNCIFY("start_rewind") void pat_asyncify_start_rewind(asyncify_range *range);
ASYNCIFY("stop_rewind") void pat_asyncify_stop_rewind(void);

struct pat_os_coroutine {
    pat_os_body *body;
    bool suspended;
    pat_value message;
    pat_bits *out;
    int32_t depth, calls_left_at_entry;
    char *stack_pointer;
    pat_builder stack, calls;
};

/* The stack starts at address 0, so running off its end traps. */
extern char __stack_high;
#define SHARED_STACK_TOP ((char *)((uintptr_t)&__stack_high / 64 * 48))

static char *unwind_buffer;
static size_t unwind_size;
static asyncify_range shared_range;
/* What runs outside any coroutine has a record too, for when it has grown into the shared part of the stack. */
static pat_os_coroutine coroutine_outermost;
static pat_os_coroutine *coroutine_running = &coroutine_outermost;

__asm__(".globaltype __stack_pointer, i32");

PAT_INLINE char *stack_pointer_get(void) {
    char *pointer;
    __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(pointer));
    return pointer;
}

PAT_INLINE void stack_pointer_set(char *pointer) {
    __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(pointer) : "memory");
}

pat_os_coroutine *pat_os_coroutine_new(pat_os_body *body) {
    pat_os_coroutine *coroutine = pat_memory_allocate(sizeof *coroutine);
    *coroutine = (pat_os_coroutine){.body = body, .stack_pointer = SHARED_STACK_TOP};
    return coroutine;
}

void pat_os_coroutine_free(pat_os_coroutine *coroutine) {
    pat_builder_discard(&coroutine->stack);
    pat_builder_discard(&coroutine->calls);
    pat_memory_free(coroutine);
}

static void coroutine_keep(pat_builder *copy, const char *start, const char *end) {
    copy->size = 0;
    if (start < end) pat_builder_append(copy, start, (size_t)(end - start));
}

static void coroutine_restore_stack(const pat_os_coroutine *coroutine) {
    if (coroutine->stack.size) memcpy(coroutine->stack_pointer, coroutine->stack.bytes, coroutine->stack.size);
}

/* The outermost function that is unwound. */
static __attribute__((noinline)) void coroutine_run(pat_os_coroutine *coroutine) {
    pat_tag tag = coroutine->body(coroutine->message.tag, coroutine->message.bits, &coroutine->message.bits);
    coroutine->message.tag = tag;
}

/* Asyncify leaves alone a function that stops an unwinding. This one has no frame in memory, as it moves the stack. */
__attribute__((noinline)) pat_tag pat_os_coroutine_enter(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits,
                                                         pat_bits *out) {
    pat_os_coroutine *resumer = coroutine_running;
    char *resumer_pointer = stack_pointer_get();
    int32_t resumer_calls_left = pat_stack_calls_left;
    coroutine_keep(&resumer->stack, resumer->stack_pointer = resumer_pointer, SHARED_STACK_TOP);
    int32_t calls = resumer_calls_left < COROUTINE_CALL_LIMIT ? resumer_calls_left : COROUTINE_CALL_LIMIT;
    pat_stack_calls_left = calls > coroutine->depth ? calls - coroutine->depth : 0;
    coroutine->calls_left_at_entry = pat_stack_calls_left;

    coroutine_running = coroutine;
    coroutine->message = (pat_value){.tag = tag, .bits = bits};
    stack_pointer_set(coroutine->stack_pointer);
    coroutine_restore_stack(coroutine);
    if (coroutine->suspended) {
        shared_range.next = shared_range.end = coroutine->calls.bytes + coroutine->calls.size;
        pat_asyncify_start_rewind(&shared_range);
    }
    coroutine_run(coroutine);
    if (coroutine->suspended) {
        pat_asyncify_stop_unwind();
        coroutine_keep(&coroutine->calls, unwind_buffer, shared_range.next);
        coroutine_keep(&coroutine->stack, coroutine->stack_pointer = stack_pointer_get(), SHARED_STACK_TOP);
    }

    stack_pointer_set(resumer_pointer);
    coroutine_restore_stack(resumer);
    coroutine_running = resumer;
    pat_stack_calls_left = resumer_calls_left;
    tag = coroutine->message.tag;
    *out = coroutine->message.bits;
    if (!coroutine->suspended) pat_os_coroutine_free(coroutine);
    return tag;
}

static void unwind_make_room(size_t depth) {
    size_t needed = UNWIND_BASE_SIZE + depth * UNWIND_CALL_SIZE;
    if (needed <= unwind_size || unwind_size == UNWIND_MOST_SIZE) return;
    unwind_size = needed < UNWIND_MOST_SIZE / 2 ? 2 * needed : UNWIND_MOST_SIZE;
    pat_memory_free(unwind_buffer);
    unwind_buffer = pat_memory_allocate(unwind_size);
}

/* Runs twice for each switch: to start the unwinding, and as the innermost call of the rewinding. */
__attribute__((noinline)) pat_tag pat_os_coroutine_leave(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits,
                                                         pat_bits *out) {
    /* The arguments of a call that is rewound cannot be relied on. */
    coroutine = coroutine_running;
    if (coroutine->suspended) {
        pat_asyncify_stop_rewind();
        coroutine->suspended = false;
        *coroutine->out = coroutine->message.bits;
        return coroutine->message.tag;
    }
    coroutine->suspended = true;
    coroutine->message = (pat_value){.tag = tag, .bits = bits};
    coroutine->out = out;
    coroutine->depth += coroutine->calls_left_at_entry - pat_stack_calls_left;
    unwind_make_room(coroutine->depth > 0 ? (size_t)coroutine->depth : 0);
    shared_range = (asyncify_range){unwind_buffer, unwind_buffer + unwind_size};
    pat_asyncify_start_unwind(&shared_range);
    return PAT_UNIT;
}
