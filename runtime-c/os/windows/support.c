/* What compiled code expects of Microsoft's static C library, which is not linked. */
#include "win32.h"

int _fltused;

/* Touches each page of a large frame in turn, since the stack grows by one guard page at a time. The size is in rax,
 * and every register is kept. */
__asm__(".text\n"
        ".globl __chkstk\n"
        "__chkstk:\n"
        "  push %rcx; push %rax\n"
        "  lea 24(%rsp), %rcx\n"
        "1:\n"
        "  cmp $4096, %rax; jb 2f\n"
        "  sub $4096, %rcx; test %rcx, (%rcx); sub $4096, %rax\n"
        "  jmp 1b\n"
        "2:\n"
        "  sub %rax, %rcx; test %rcx, (%rcx)\n"
        "  pop %rax; pop %rcx\n"
        "  ret\n");

#ifdef PAT_THREADS
/* The linker gathers the thread-local variables between these two, and points the loader at `_tls_used`. */
__attribute__((section(".tls"))) char _tls_start = 0;
__attribute__((section(".tls$ZZZ"))) char _tls_end = 0;
uint32_t _tls_index;
__attribute__((section(".rdata$T"), used)) const struct {
    const void *start, *end, *index, *callbacks;
    uint32_t zeros, flags;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, NULL, 0, 0};
#endif
