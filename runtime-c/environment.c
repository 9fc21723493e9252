/* What a program can ask about its surroundings: arguments, variables, clocks and the machine. */
#include "runtime.h"

pat_list *pat_io_arguments(void) {
    pat_builder arguments = {0};
    pat_os_arguments(&arguments);
    return pat_system_list(&arguments);
}

pat_string *pat_io_environment(pat_string *name) {
    pat_builder value = {0};
    if (pat_system_is_name(name) && !strchr(name->bytes, '=')) pat_os_environment(name->bytes, &value);
    if (value.size && pat_utf8_valid_size(value.bytes, value.size) != value.size) value.size = 0;
    return pat_builder_finish(&value);
}

void pat_io_sleep(int64_t ms) {
    pat_io_flush();
    if (ms > 0) pat_os_sleep(ms);
}

pat_string *pat_io_target(void) {
#if defined(_WIN32)
    return pat_string_from_c("windows");
#elif defined(__wasi__)
    return pat_string_from_c("wasi");
#else
    return pat_string_from_c("linux");
#endif
}

int64_t pat_io_cpu_count(void) {
    return pat_os_cpu_count();
}

pat_string *pat_io_program_path(void) {
    pat_builder path = {0};
    pat_os_program_path(&path);
    return pat_system_lossy(&path);
}

int64_t pat_io_clock(int64_t clock) {
    return pat_os_clock_ns((pat_os_clock)clock);
}

pat_tag pat_io_random(int64_t count, pat_bits *out) {
    if (count > PAT_MAX_LENGTH) return pat_system_give_int(PAT_OS_TOO_LARGE, out);
    pat_builder bytes = {0};
    pat_os_result result = count ? pat_os_random(pat_builder_reserve(&bytes, (size_t)count), (size_t)count) : 0;
    bytes.size = (uint32_t)count;
    return pat_system_give_bytes(result, &bytes, out);
}
