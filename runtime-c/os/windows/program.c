/* The running program on Windows: its memory, arguments, variables and clocks. */
#include "win32.h"

#define WIN_COMMIT_AND_RESERVE 0x3000
#define WIN_READ_AND_WRITE 4
#define WIN_ALL_PROCESSOR_GROUPS 0xFFFF
#define WIN_SYSTEM_RANDOM 2
#define WIN_UNEXPANDED_ARGUMENTS 1
/* In Windows's ticks of 100 ns since 1601. */
#define WIN_YEAR_1970 116444736000000000

void pat_os_exit(int status) {
    pat_win_restore_terminal();
    exit(status);
}

void *pat_os_pages(size_t size) {
    return VirtualAlloc(NULL, size, WIN_COMMIT_AND_RESERVE, WIN_READ_AND_WRITE);
}

void pat_os_arguments(pat_builder *out) {
    static pat_lock lock;
    pat_lock_acquire(&lock);
    if (!*__p___wargv()) _configure_wide_argv(WIN_UNEXPANDED_ARGUMENTS);
    pat_lock_release(&lock);
    win_char **arguments = *__p___wargv();
    if (!arguments || !*arguments) return;
    while (*++arguments)
        pat_win_append(out, *arguments, pat_win_length(*arguments) + 1);
}

void pat_os_environment(const char *name, pat_builder *out) {
    win_char value[WIN_LONGEST], *wide_name = pat_win_widen(name, strlen(name), NULL);
    uint32_t count = GetEnvironmentVariableW(wide_name, value, WIN_LONGEST);
    if (count < WIN_LONGEST) pat_win_append(out, value, count);
    pat_memory_free(wide_name);
}

void pat_os_program_path(pat_builder *out) {
    win_char path[WIN_LONGEST];
    pat_win_append_path(out, path, GetModuleFileNameW(NULL, path, WIN_LONGEST));
}

int64_t pat_os_cpu_count(void) {
    return GetActiveProcessorCount(WIN_ALL_PROCESSOR_GROUPS);
}

pat_os_result pat_os_random(void *bytes, size_t size) {
    return BCryptGenRandom(NULL, bytes, (uint32_t)size, WIN_SYSTEM_RANDOM) ? PAT_OS_OTHER : 0;
}

int64_t pat_os_clock_ns(pat_os_clock clock) {
    int64_t count, frequency, start, end, kernel;
    switch (clock) {
    case PAT_OS_WALL: GetSystemTimePreciseAsFileTime(&count); return (count - WIN_YEAR_1970) * 100;
    case PAT_OS_PROCESSOR:
        GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &count);
        return (kernel + count) * 100;
    case PAT_OS_STEADY: break;
    }
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count / frequency * 1000000000 + count % frequency * 1000000000 / frequency;
}

void pat_os_sleep(int64_t ms) {
    for (; ms > 0; ms -= INT32_MAX)
        Sleep(ms < INT32_MAX ? (uint32_t)ms : INT32_MAX);
}
