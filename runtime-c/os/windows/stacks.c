/* Stacks on Windows: its own fibers, which keep the guard page and the thread's records right, and threads. */
#include "win32.h"

#define STACK_SPARES 16
#define STACK_KEEP_FLOAT_STATE 1
/* Where the thread's information block holds its running fiber. */
#define STACK_CURRENT_FIBER "%%gs:0x20"

struct pat_os_coroutine {
    void *fiber;
    void *resumer;
    pat_os_body *body;
    pat_value message;
};

PAT_PER_THREAD uintptr_t pat_stack_limit;

static PAT_PER_THREAD pat_os_coroutine *stack_spares[STACK_SPARES];
static PAT_PER_THREAD int stack_spare_count;

static void stack_set_limit(void) {
    uintptr_t low, high;
    GetCurrentThreadStackLimits(&low, &high);
    pat_stack_limit = low + ((high - low) / 2 < PAT_OS_STACK_MARGIN ? (high - low) / 2 : PAT_OS_STACK_MARGIN);
}

void pat_os_adopt_stack(void) {
    if (!pat_stack_limit) stack_set_limit();
}

static pat_tag stack_switch(pat_os_coroutine *coroutine, void *fiber, pat_tag tag, pat_bits bits, pat_bits *out) {
    uintptr_t limit = pat_stack_limit;
    coroutine->message = (pat_value){.tag = tag, .bits = bits};
    SwitchToFiber(fiber);
    pat_stack_limit = limit;
    *out = coroutine->message.bits;
    return coroutine->message.tag;
}

pat_tag pat_os_coroutine_enter(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits, pat_bits *out) {
    __asm__ volatile("mov " STACK_CURRENT_FIBER ", %0" : "=r"(coroutine->resumer));
    return stack_switch(coroutine, coroutine->fiber, tag, bits, out);
}

pat_tag pat_os_coroutine_leave(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits, pat_bits *out) {
    return stack_switch(coroutine, coroutine->resumer, tag, bits, out);
}

/* Runs one body after another. A fiber cannot free itself, but it can free another. */
static void stack_run(void *argument) {
    pat_os_coroutine *coroutine = argument;
    stack_set_limit();
    for (pat_value value = coroutine->message;;) {
        value.tag = coroutine->body(value.tag, value.bits, &value.bits);
        if (stack_spare_count == STACK_SPARES) pat_os_coroutine_free(stack_spares[--stack_spare_count]);
        stack_spares[stack_spare_count++] = coroutine;
        value.tag = pat_os_coroutine_leave(coroutine, value.tag, value.bits, &value.bits);
    }
}

static void *stack_new_fiber(size_t size, void (*body)(void *), void *argument) {
    if (!IsThreadAFiber() && !ConvertThreadToFiberEx(NULL, STACK_KEEP_FLOAT_STATE)) return NULL;
    void *fiber = NULL;
    for (; !fiber && size >= PAT_OS_SMALLEST_STACK; size /= 4)
        fiber = CreateFiberEx(0, size, STACK_KEEP_FLOAT_STATE, body, argument);
    return fiber;
}

pat_os_coroutine *pat_os_coroutine_new(pat_os_body *body) {
    pat_os_coroutine *coroutine;
    if (stack_spare_count) {
        coroutine = stack_spares[--stack_spare_count];
    } else {
        coroutine = pat_memory_allocate(sizeof *coroutine);
        coroutine->fiber = stack_new_fiber(PAT_OS_OTHER_STACK, stack_run, coroutine);
    }
    coroutine->body = body;
    if (coroutine->fiber) return coroutine;
    pat_memory_free(coroutine);
    return NULL;
}

void pat_os_coroutine_free(pat_os_coroutine *coroutine) {
    DeleteFiber(coroutine->fiber);
    pat_memory_free(coroutine);
}

static void (*stack_main_body)(void);

static void stack_run_main(void *first_fiber) {
    stack_set_limit();
    stack_main_body();
    SwitchToFiber(first_fiber);
}

void pat_os_run_main(int argument_count, char **arguments, void (*body)(void)) {
    (void)argument_count, (void)arguments;
    stack_main_body = body;
    void *fiber =
        stack_new_fiber(PAT_OS_MAIN_STACK, stack_run_main, ConvertThreadToFiberEx(NULL, STACK_KEEP_FLOAT_STATE));
    if (!fiber) pat_error_fatal("out of memory");
    SwitchToFiber(fiber);
}

#ifdef PAT_THREADS
static uint32_t stack_run_thread(void *argument) {
    pat_os_task *task = argument;
    stack_set_limit();
    task->body(task);
    return 0;
}

pat_os_result pat_os_thread_start(pat_os_task *task) {
    win_handle thread = CreateThread(NULL, PAT_OS_OTHER_STACK, stack_run_thread, task, WIN_RESERVE_STACK, NULL);
    return pat_win_result(thread && CloseHandle(thread));
}

void pat_os_thread_end(void) {
    while (stack_spare_count)
        pat_os_coroutine_free(stack_spares[--stack_spare_count]);
}

void pat_os_yield(void) {
    SwitchToThread();
}

void pat_os_wait(uint32_t *word, uint32_t expected, int64_t ms) {
    WaitOnAddress(word, &expected, sizeof expected, ms < 0 ? WIN_INFINITE : (uint32_t)ms);
}

void pat_os_wake(uint32_t *word, bool all) {
    (all ? WakeByAddressAll : WakeByAddressSingle)(word);
}
#endif
