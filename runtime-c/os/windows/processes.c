/* Child processes on Windows. */
#include "win32.h"

#define CHILD_USES_OUR_STREAMS 0x100u
#define CHILD_HAS_ATTRIBUTES 0x80000u
#define CHILD_HAS_NO_WINDOW 0x08000000u
#define CHILD_HANDLE_LIST 0x20002u
#define CHILD_SAME_ACCESS 2u
#define CHILD_PIPE_SIZE 65536

/* Windows passes one line, which the child's C library splits. This undoes that splitting exactly: backslashes are
 * plain except before a quote, where they count in pairs. */
static void child_append_argument(pat_builder *line, const char *word) {
    if (*word && !strpbrk(word, " \t\n\v\"")) {
        pat_builder_append_c(line, word);
        return;
    }
    pat_builder_append_c(line, "\"");
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || *word == 0)
            for (size_t i = 0; i < backslashes + (*word == '"'); i++)
                pat_builder_append_c(line, "\\");
        if (*word == 0) break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        pat_builder_append(line, word, 1);
    }
    pat_builder_append_c(line, "\"");
}

/* Finds the program, as given or with `.exe` added, on PATH unless it names a folder. */
static bool child_find(const char *program, win_char found[WIN_LONGEST]) {
    win_char *folders = pat_memory_allocate(WIN_LONGEST * sizeof *folders);
    bool on_path =
        !strpbrk(program, "/\\:") && GetEnvironmentVariableW(u"PATH", folders, WIN_LONGEST) - 1 < WIN_LONGEST;
    pat_builder name = {0};
    pat_builder_append_c(&name, program);
    pat_builder_append_c(&name, ".exe");
    size_t count;
    win_char *wide = pat_win_widen(name.bytes, name.size, &count);
    bool is_found = SearchPathW(on_path ? folders : u".", wide, NULL, WIN_LONGEST, found, NULL) - 1 < WIN_LONGEST - 1;
    wide[count - 4] = 0;
    is_found =
        is_found || SearchPathW(on_path ? folders : u".", wide, NULL, WIN_LONGEST, found, NULL) - 1 < WIN_LONGEST - 1;
    pat_memory_free(wide);
    pat_builder_discard(&name);
    pat_memory_free(folders);
    return is_found;
}

/* Windows hands a batch file's line to cmd.exe, where no quoting keeps these characters from running commands. */
static bool child_is_unsafe_batch(const win_char *program, char *const *command) {
    size_t count = pat_win_length(program);
    while (count && (program[count - 1] == '.' || program[count - 1] == ' '))
        count--;
    char extension[5] = {0};
    for (size_t i = 0; count >= 4 && i < 4; i++)
        extension[i] = (char)(program[count - 4 + i] | 0x20);
    if (strcmp(extension, ".bat") != 0 && strcmp(extension, ".cmd") != 0) return false;
    for (; *command; command++)
        if (strpbrk(*command, "\"%!^&|<>()\r\n")) return true;
    return false;
}

static pat_os_result child_create(const win_char *program, win_char *line, const win_handle streams[3]) {
    win_startup startup = {.size = sizeof startup, .flags = CHILD_USES_OUR_STREAMS};
    win_handle self = GetCurrentProcess();
    pat_os_result result = 0;
    for (int i = 0; i < 3 && result == 0; i++)
        result =
            pat_win_result(DuplicateHandle(self, streams[i], self, &startup.streams[i], 0, true, CHILD_SAME_ACCESS));

    /* It inherits these three alone, or it would hold open the pipes of children that other threads are starting. */
    size_t size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    startup.attributes = pat_memory_allocate(size);
    InitializeProcThreadAttributeList(startup.attributes, 1, 0, &size);
    UpdateProcThreadAttribute(startup.attributes, 0, CHILD_HANDLE_LIST, startup.streams, sizeof startup.streams, NULL,
                              NULL);

    uint32_t flags = CHILD_HAS_ATTRIBUTES | (GetConsoleCP() ? 0 : CHILD_HAS_NO_WINDOW);
    win_process child = {0};
    if (result == 0)
        result = pat_win_result(CreateProcessW(program, line, NULL, NULL, true, flags, NULL, NULL, &startup, &child));
    DeleteProcThreadAttributeList(startup.attributes);
    pat_memory_free(startup.attributes);
    for (int i = 0; i < 3; i++)
        if (startup.streams[i]) CloseHandle(startup.streams[i]);
    if (result < 0) return result;
    CloseHandle(child.thread);
    return (pat_os_result)child.process;
}

static pat_os_result child_spawn(char *const *command, const win_handle streams[3]) {
    win_char program[WIN_LONGEST];
    if (!child_find(command[0], program)) return PAT_OS_NOT_FOUND;
    if (child_is_unsafe_batch(program, command)) return PAT_OS_BAD_NAME;
    pat_builder line = {0};
    child_append_argument(&line, command[0]);
    /* cmd.exe would take a slash in the name for the start of an option. */
    for (size_t i = 0; i < line.size; i++)
        if (line.bytes[i] == '/') line.bytes[i] = '\\';
    while (*++command) {
        pat_builder_append_c(&line, " ");
        child_append_argument(&line, *command);
    }
    size_t count;
    win_char *wide = pat_win_widen(line.bytes, line.size, &count);
    pat_os_result result = count < WIN_LONGEST - 1 ? child_create(program, wide, streams) : PAT_OS_TOO_LARGE;
    pat_memory_free(wide);
    pat_builder_discard(&line);
    return result;
}

pat_os_result pat_os_process_start(char *const *command) {
    uint32_t access = WIN_GENERIC_READ | WIN_GENERIC_WRITE;
    win_handle nothing = CreateFileW(u"NUL", access, WIN_SHARE_ALL, NULL, WIN_OPEN_EXISTING, 0, NULL);
    if (nothing == WIN_INVALID_HANDLE) return pat_win_reason();
    win_handle input = pat_win_stream(PAT_OS_INPUT);
    if (!input || input == WIN_INVALID_HANDLE) input = nothing;
    pat_os_result result = child_spawn(command, (win_handle[]){input, nothing, nothing});
    CloseHandle(nothing);
    return result;
}

pat_os_result pat_os_process_wait(pat_os_handle process, bool block) {
    if (WaitForSingleObject((win_handle)process, block ? WIN_INFINITE : 0)) return PAT_OS_TIMED_OUT;
    uint32_t status;
    return GetExitCodeProcess((win_handle)process, &status) ? (pat_os_result)status : pat_win_reason();
}

void pat_os_process_kill(pat_os_handle process) {
    TerminateProcess((win_handle)process, UINT32_MAX);
}

void pat_os_process_close(pat_os_handle process) {
    CloseHandle((win_handle)process);
}

/* Our end of one of the child's pipes. Such pipes cannot be polled, so each is served by a thread, which must keep off
 * the runtime's heap: the program may have been built without threads. */
typedef struct child_pipe {
    win_handle end;
    char *bytes;
    size_t size;
} child_pipe;

static uint32_t child_feed(void *argument) {
    child_pipe *pipe = argument;
    pat_os_file_write((pat_os_handle)pipe->end, pipe->bytes, pipe->size);
    return (uint32_t)CloseHandle(pipe->end);
}

static uint32_t child_gather(void *argument) {
    child_pipe *pipe = argument;
    for (size_t capacity = 0;;) {
        if (capacity - pipe->size < CHILD_PIPE_SIZE)
            pipe->bytes = realloc(pipe->bytes, capacity = 2 * capacity + CHILD_PIPE_SIZE);
        if (!pipe->bytes) pat_error_fatal("out of memory");
        uint32_t count;
        if (!ReadFile(pipe->end, pipe->bytes + pipe->size, CHILD_PIPE_SIZE, &count, NULL)) break;
        pipe->size += count;
    }
    return (uint32_t)CloseHandle(pipe->end);
}

static void child_converse(child_pipe pipes[3], pat_builder out[2]) {
    win_handle helpers[2] = {CreateThread(NULL, 0, child_feed, &pipes[0], 0, NULL),
                             CreateThread(NULL, 0, child_gather, &pipes[2], 0, NULL)};
    if (!helpers[0] || !helpers[1]) pat_error_fatal("out of memory");
    child_gather(&pipes[1]);
    for (int i = 0; i < 2; i++) {
        WaitForSingleObject(helpers[i], WIN_INFINITE);
        CloseHandle(helpers[i]);
    }
    for (int i = 1; i < 3; i++) {
        pat_builder_append(&out[i - 1], pipes[i].bytes, pipes[i].size);
        free(pipes[i].bytes);
    }
}

pat_os_result pat_os_process_run(char *const *command, const char *input, size_t size, pat_builder out[2]) {
    child_pipe ours[3] = {{.bytes = (char *)input, .size = size}};
    win_handle theirs[3] = {0};
    pat_os_result child = pat_win_result(CreatePipe(&theirs[0], &ours[0].end, NULL, CHILD_PIPE_SIZE));
    for (int i = 1; i < 3 && child == 0; i++)
        child = pat_win_result(CreatePipe(&ours[i].end, &theirs[i], NULL, CHILD_PIPE_SIZE));
    if (child == 0) child = child_spawn(command, theirs);
    for (int i = 0; i < 3; i++) {
        if (theirs[i]) CloseHandle(theirs[i]);
        if (child < 0 && ours[i].end) CloseHandle(ours[i].end);
    }
    if (child < 0) return child;
    child_converse(ours, out);
    pat_os_result status = pat_os_process_wait(child, true);
    pat_os_process_close(child);
    return status;
}
