/* Child processes. */
#include "runtime.h"

/* The strings' own bytes, then a null; or null if one of them cannot be passed. */
static char **process_command(const pat_list *strings) {
    char **command = pat_memory_allocate((strings->length + 1) * sizeof *command);
    for (size_t i = 0; i < strings->length; i++) {
        pat_string *word = pat_as_pointer(pat_list_peek(strings, i).bits);
        if (!pat_system_is_name(word)) {
            pat_memory_free(command);
            return NULL;
        }
        command[i] = word->bytes;
    }
    command[strings->length] = NULL;
    return command;
}

int64_t pat_process_start(pat_list *strings) {
    char **command = process_command(strings);
    pat_os_result result = command ? pat_os_process_start(command) : PAT_OS_BAD_NAME;
    pat_memory_free(command);
    return result;
}

int64_t pat_process_wait(int64_t handle, bool block) {
    return pat_os_process_wait((pat_os_handle)handle, block);
}

void pat_process_kill(int64_t handle) {
    pat_os_process_kill((pat_os_handle)handle);
}

void pat_process_close(int64_t handle) {
    pat_os_process_close((pat_os_handle)handle);
}

pat_tag pat_process_run(pat_list *strings, pat_string *input, pat_bits *out) {
    pat_builder outputs[2] = {0};
    char **command = process_command(strings);
    pat_os_result status = command ? pat_os_process_run(command, input->bytes, input->size, outputs) : PAT_OS_BAD_NAME;
    pat_memory_free(command);
    pat_list *result = pat_list_append(pat_list_new(), PAT_INT, (pat_bits)status);
    for (int i = 0; i < 2; i++)
        result = pat_list_append(result, PAT_STRING, pat_of_pointer(pat_system_lossy(&outputs[i])));
    if (status < 0) {
        pat_release(result);
        return pat_system_give_int(status, out);
    }
    *out = pat_of_pointer(result);
    return PAT_LIST;
}
