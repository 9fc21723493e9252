/* The running program on Linux: its start, memory, arguments, paths and terminal. */
#include "../posix.h"

#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <termios.h>

#define PAGE_BYTES 4096
#define HUGE_PAGE_SIZE ((size_t)2 << 20)

static int program_argument_count;
static char **program_arguments;

void pat_os_run_main(int argument_count, char **arguments, void (*body)(void)) {
    program_argument_count = argument_count;
    program_arguments = arguments;
    signal(SIGPIPE, SIG_IGN);
    pat_linux_run_on_main_stack(body);
}

/* Unchecked by ASan, which complains of a deep stack at a call that never returns. */
__attribute__((no_sanitize("address"))) void pat_os_exit(int status) {
    exit(status);
}

void pat_posix_await(int file, bool writing) {
    poll(&(struct pollfd){.fd = file, .events = writing ? POLLOUT : POLLIN}, 1, -1);
}

void pat_os_arguments(pat_builder *out) {
    for (int i = 1; i < program_argument_count; i++)
        pat_builder_append(out, program_arguments[i], strlen(program_arguments[i]) + 1);
}

void *pat_os_pages(size_t size) {
    size_t slack = size >= HUGE_PAGE_SIZE ? HUGE_PAGE_SIZE : 0;
    char *pages = mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    if (slack) {
        pages += -(uintptr_t)pages % HUGE_PAGE_SIZE;
        madvise(pages, size, MADV_HUGEPAGE);
    }
    return pages;
}

/* The advice covers the block's first page too, or it would split the mapping, which `realloc` could then not move. */
void pat_os_prefer_large_pages(void *block, size_t size) {
    size_t before = (uintptr_t)block % PAGE_BYTES;
    if (size >= HUGE_PAGE_SIZE) madvise((char *)block - before, before + size, MADV_HUGEPAGE);
}

pat_os_result pat_os_path_resolve(const char *path, pat_builder *out) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) return pat_posix_reason(errno);
    pat_builder_append_c(out, resolved);
    return 0;
}

void pat_os_program_path(pat_builder *out) {
    pat_os_path_resolve("/proc/self/exe", out);
}

int64_t pat_os_cpu_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&allowed);
}

bool pat_os_is_terminal(pat_os_stream stream) {
    return isatty((int)stream);
}

/* A mode is the input flags above the local flags. */
static int64_t terminal_first_mode = -1;

static void terminal_restore_first(void) {
    pat_os_terminal_restore(terminal_first_mode);
}

pat_os_result pat_os_terminal_raw(void) {
    struct termios settings;
    if (tcgetattr(STDIN_FILENO, &settings)) return PAT_OS_UNSUPPORTED;
    int64_t mode = (int64_t)settings.c_iflag << 32 | settings.c_lflag;
    if (terminal_first_mode < 0) {
        terminal_first_mode = mode;
        atexit(terminal_restore_first);
    }
    settings.c_iflag &= ~(tcflag_t)(ICRNL | IXON);
    settings.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    return tcsetattr(STDIN_FILENO, TCSANOW, &settings) ? PAT_OS_UNSUPPORTED : mode;
}

void pat_os_terminal_restore(int64_t mode) {
    struct termios settings;
    if (tcgetattr(STDIN_FILENO, &settings)) return;
    settings.c_iflag = (tcflag_t)(mode >> 32);
    settings.c_lflag = (tcflag_t)mode;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}
