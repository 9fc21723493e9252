/* Stacks and the switch between them, on x86-64 Linux. The top level runs as a coroutine too, since that gives it a
 * large stack for the price of one mapping. */
#include "../posix.h"

#include <pthread.h>
#include <sys/mman.h>

#ifdef __has_feature
#define STACK_HAS_FEATURE(name) __has_feature(name)
#else
#define STACK_HAS_FEATURE(name) 0
#endif
#if STACK_HAS_FEATURE(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
#define STACK_TELLS_ASAN
#include <sanitizer/asan_interface.h>
#elif STACK_HAS_FEATURE(thread_sanitizer) || defined(__SANITIZE_THREAD__)
#define STACK_TELLS_TSAN
#include <sanitizer/tsan_interface.h>
#endif

#define STACK_GUARD_SIZE 4096
#define STACK_SPARES 16
/* From Linux 6.13, a guard that does not use up one of the 65,530 mappings that a process may have. */
#define STACK_MADV_GUARD_INSTALL 102

/* It lives at the top of its own stack. The "other" side is whichever of it and its resumer is not running. */
struct pat_os_coroutine {
    void *other_pointer;
    uintptr_t other_limit;
    pat_os_body *body;
    char *base;
    size_t size;
#if defined(STACK_TELLS_ASAN)
    const void *other_base;
    size_t other_size;
#elif defined(STACK_TELLS_TSAN)
    void *other_fiber;
#endif
};

PAT_PER_THREAD uintptr_t pat_stack_limit;

static PAT_PER_THREAD pat_os_coroutine *stack_spares[STACK_SPARES];
static PAT_PER_THREAD int stack_spare_count;

/* Saves `out` and the registers, exchanges the stack pointer with `other_pointer`, and delivers the value there. It
 * jumps to the return address, since a return would be predicted from the stack that was left. */
__attribute__((visibility("hidden"))) pat_tag pat_stack_switch(pat_os_coroutine *, pat_tag, pat_bits, pat_bits *out);
/* Where a new stack "returns" to: calls r12 with the coroutine and the value. */
__attribute__((visibility("hidden"))) void pat_stack_begin(void);
__asm__(".pushsection .text.pat_stack_switch,\"ax\",@progbits\n"
        ".globl pat_stack_switch, pat_stack_begin\n"
        ".hidden pat_stack_switch, pat_stack_begin\n"
        ".p2align 4\n"
        "pat_stack_switch:\n"
        "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15; push %rcx\n"
        "  mov (%rdi), %rax; mov %rsp, (%rdi); mov %rax, %rsp\n"
        "  pop %rcx; pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "  mov %rdx, (%rcx); mov %esi, %eax\n"
        "  pop %rcx; jmp *%rcx\n"
        "pat_stack_begin:\n"
        "  .cfi_startproc; .cfi_undefined rip\n"
        "  call *%r12; ud2\n"
        "  .cfi_endproc\n"
        ".popsection\n");

PAT_INLINE pat_tag stack_exchange(pat_os_coroutine *coroutine, bool last, pat_tag tag, pat_bits bits, pat_bits *out) {
    uintptr_t limit = coroutine->other_limit;
    coroutine->other_limit = pat_stack_limit;
    pat_stack_limit = limit;
#if defined(STACK_TELLS_ASAN)
    void *frames = NULL;
    __sanitizer_start_switch_fiber(last ? NULL : &frames, coroutine->other_base, coroutine->other_size);
    tag = pat_stack_switch(coroutine, tag, bits, out);
    __sanitizer_finish_switch_fiber(frames, &coroutine->other_base, &coroutine->other_size);
    return tag;
#else
    (void)last;
#ifdef STACK_TELLS_TSAN
    void *fiber = coroutine->other_fiber;
    coroutine->other_fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(fiber, 0);
#endif
    return pat_stack_switch(coroutine, tag, bits, out);
#endif
}

pat_tag pat_os_coroutine_enter(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits, pat_bits *out) {
    return stack_exchange(coroutine, false, tag, bits, out);
}

pat_tag pat_os_coroutine_leave(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits, pat_bits *out) {
    return stack_exchange(coroutine, false, tag, bits, out);
}

/* Unchecked by ASan, which would free this frame before the last switch has read it. */
__attribute__((no_sanitize("address"))) static void stack_run(pat_os_coroutine *coroutine, pat_tag tag, pat_bits bits) {
#ifdef STACK_TELLS_ASAN
    __sanitizer_finish_switch_fiber(NULL, &coroutine->other_base, &coroutine->other_size);
#endif
    tag = coroutine->body(tag, bits, &bits);
    /* A stack cannot free itself, but it can free another. */
    if (stack_spare_count == STACK_SPARES) pat_os_coroutine_free(stack_spares[--stack_spare_count]);
    stack_spares[stack_spare_count++] = coroutine;
    stack_exchange(coroutine, true, tag, bits, &bits);
}

/* Settles for less where the address space is limited. */
static pat_os_coroutine *stack_map(size_t size) {
    char *base;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    while ((base = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0)) == MAP_FAILED)
        if ((size /= 4) < PAT_OS_SMALLEST_STACK) return NULL;
    if (madvise(base, STACK_GUARD_SIZE, STACK_MADV_GUARD_INSTALL) && mprotect(base, STACK_GUARD_SIZE, PROT_NONE)) {
        munmap(base, size);
        return NULL;
    }
    /* Before Linux 6.7, MAP_STACK does not keep a stack's first touch from taking 2 MiB. */
    madvise(base, size, MADV_NOHUGEPAGE);
    /* Tops at different offsets keep many fibers from competing for the same sets of the cache. */
    static PAT_PER_THREAD size_t made;
    pat_os_coroutine *coroutine = (pat_os_coroutine *)(base + size - 64 * (1 + made++ % 48));
    *coroutine = (pat_os_coroutine){.base = base, .size = size};
    return coroutine;
}

static pat_os_coroutine *stack_prepare(pat_os_coroutine *coroutine, pat_os_body *body) {
    if (!coroutine) return NULL;
#if defined(STACK_TELLS_ASAN)
    coroutine->other_base = coroutine->base;
    coroutine->other_size = coroutine->size;
    __asan_unpoison_memory_region((char *)coroutine - 65536, 65536);
#elif defined(STACK_TELLS_TSAN)
    if (coroutine->other_fiber) __tsan_destroy_fiber(coroutine->other_fiber);
    coroutine->other_fiber = __tsan_create_fiber(0);
#endif
    /* What `pat_stack_switch` pops: out, r15, r14, r13, r12, rbx, rbp and the return address. */
    uintptr_t *frame = (uintptr_t *)coroutine - 8;
    frame[0] = (uintptr_t)&frame[1];
    frame[4] = (uintptr_t)stack_run;
    frame[6] = 0;
    frame[7] = (uintptr_t)pat_stack_begin;
    coroutine->other_pointer = frame;
    coroutine->other_limit = (uintptr_t)coroutine->base + PAT_OS_STACK_MARGIN;
    coroutine->body = body;
    return coroutine;
}

pat_os_coroutine *pat_os_coroutine_new(pat_os_body *body) {
    return stack_prepare(stack_spare_count ? stack_spares[--stack_spare_count] : stack_map(PAT_OS_OTHER_STACK), body);
}

void pat_os_coroutine_free(pat_os_coroutine *coroutine) {
#ifdef STACK_TELLS_TSAN
    __tsan_destroy_fiber(coroutine->other_fiber);
#endif
    munmap(coroutine->base, coroutine->size);
}

#ifdef PAT_THREADS
void pat_os_thread_end(void) {
    while (stack_spare_count)
        pat_os_coroutine_free(stack_spares[--stack_spare_count]);
}
#endif

static void (*stack_main_body)(void);

static pat_tag stack_run_main(pat_tag tag, pat_bits bits, pat_bits *out) {
    stack_main_body();
    *out = bits;
    return tag;
}

void pat_linux_run_on_main_stack(void (*body)(void)) {
    stack_main_body = body;
    pat_os_coroutine *coroutine = stack_prepare(stack_map(PAT_OS_MAIN_STACK), stack_run_main);
    if (!coroutine) pat_error_fatal("out of memory");
    pat_bits unused;
    pat_os_coroutine_enter(coroutine, PAT_UNIT, 0, &unused);
}

void pat_os_adopt_stack(void) {
    pthread_attr_t attributes;
    if (pat_stack_limit || pthread_getattr_np(pthread_self(), &attributes)) return;
    void *base;
    size_t size;
    pthread_attr_getstack(&attributes, &base, &size);
    pthread_attr_destroy(&attributes);
    pat_stack_limit = (uintptr_t)base + (size / 2 < PAT_OS_STACK_MARGIN ? size / 2 : PAT_OS_STACK_MARGIN);
}
