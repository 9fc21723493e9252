/* Coroutines through Binaryen's Asyncify, which unwinds the calls into a buffer and later rewinds them.
 *
 * Memory here cannot be reserved without being counted, so no coroutine has a large stack of its own. All run on one
 * shared stack and unwind into one shared buffer, and each keeps a copy of just the parts that it was using. */
#include "../posix.h"

#define SHARED_STACK_SIZE ((size_t)32 << 20)
#define SHARED_CALLS_SIZE ((size_t)96 << 20)
/* The buffer has 800 bytes for each of these calls. */
#define COROUTINE_CALL_LIMIT 120000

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
    int32_t depth;
    char *stack_pointer;
    pat_builder stack, calls;
};

static char *shared_stack_top, *shared_calls;
static asyncify_range shared_range;
static pat_os_coroutine *coroutine_running;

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
    if (!shared_calls) {
        char *pages = pat_os_pages(SHARED_STACK_SIZE + SHARED_CALLS_SIZE);
        if (!pages) return NULL;
        shared_stack_top = shared_calls = pages + SHARED_STACK_SIZE;
    }
    pat_os_coroutine *coroutine = pat_memory_allocate(sizeof *coroutine);
    *coroutine = (pat_os_coroutine){.body = body, .stack_pointer = shared_stack_top};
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
    if (resumer) coroutine_keep(&resumer->stack, resumer->stack_pointer = resumer_pointer, shared_stack_top);
    int32_t calls = resumer_calls_left < COROUTINE_CALL_LIMIT ? resumer_calls_left : COROUTINE_CALL_LIMIT;
    pat_stack_calls_left = calls > coroutine->depth ? calls - coroutine->depth : 0;
    int32_t calls_left_at_entry = pat_stack_calls_left;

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
        coroutine->depth += calls_left_at_entry - pat_stack_calls_left;
        coroutine_keep(&coroutine->calls, shared_calls, shared_range.next);
        coroutine_keep(&coroutine->stack, coroutine->stack_pointer = stack_pointer_get(), shared_stack_top);
    }

    stack_pointer_set(resumer_pointer);
    if (resumer) coroutine_restore_stack(resumer);
    coroutine_running = resumer;
    pat_stack_calls_left = resumer_calls_left;
    tag = coroutine->message.tag;
    *out = coroutine->message.bits;
    if (!coroutine->suspended) pat_os_coroutine_free(coroutine);
    return tag;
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
    shared_range = (asyncify_range){shared_calls, shared_calls + SHARED_CALLS_SIZE};
    pat_asyncify_start_unwind(&shared_range);
    return PAT_UNIT;
}
