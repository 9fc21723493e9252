/* The entry point of an executable. A library links without this file. */
#include "runtime.h"

static void run_program(void) {
    pat_runtime_start();
    pat_program_init();
    if (pat_program_main() == PAT_FAILED) pat_error_report();
#ifdef PAT_CHECKED
    pat_thread_state_end();
    if (__atomic_load_n(&pat_system_unfinished, __ATOMIC_ACQUIRE) == 0) pat_runtime_finish();
#endif
}

#if defined(_WIN32)
void mainCRTStartup(void) {
    pat_os_run_main(0, NULL, run_program);
    pat_io_exit(0);
}
#elif defined(__wasi__)
/* Without parameters, so that only a program that asks for its arguments has the code to fetch them. */
int main(void) {
    pat_os_run_main(0, NULL, run_program);
    pat_io_exit(0);
}
#else
int main(int argument_count, char **arguments) {
    pat_os_run_main(argument_count, arguments, run_program);
    pat_io_exit(0);
}
#endif
