/* Child processes on Linux. A handle is a process id, which stays ours until the child is reaped on closing. */
#include "../posix.h"

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

/* Consumes `streams`. */
static pat_os_result child_spawn(char *const *command, posix_spawn_file_actions_t *streams) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t child;
    int error = posix_spawnp(&child, command[0], streams, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(streams);
    return error ? pat_posix_reason(error) : child;
}

pat_os_result pat_os_process_start(char *const *command) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    return child_spawn(command, &streams);
}

pat_os_result pat_os_process_wait(pat_os_handle process, bool block) {
    siginfo_t end = {0};
    while (waitid(P_PID, (id_t)process, &end, WEXITED | WNOWAIT | (block ? 0 : WNOHANG)))
        if (errno != EINTR) return pat_posix_reason(errno);
    if (end.si_pid == 0) return PAT_OS_TIMED_OUT;
    return end.si_code == CLD_EXITED ? (pat_os_result)end.si_status : UINT32_MAX;
}

void pat_os_process_kill(pat_os_handle process) {
    kill((pid_t)process, SIGKILL);
}

void pat_os_process_close(pat_os_handle process) {
    waitpid((pid_t)process, NULL, WNOHANG);
}

static void child_close_pipe(struct pollfd *pipe) {
    if (pipe->fd >= 0) close(pipe->fd);
    pipe->fd = -1;
}

/* Serves the three pipes together, since the child may block on any of them. */
static void child_converse(struct pollfd pipes[3], const char *input, size_t size, pat_builder out[2]) {
    if (size) {
        signal(SIGPIPE, SIG_IGN);
        fcntl(pipes[0].fd, F_SETFL, O_NONBLOCK);
    }
    for (;;) {
        if (size == 0) child_close_pipe(&pipes[0]);
        if (pipes[0].fd < 0 && pipes[1].fd < 0 && pipes[2].fd < 0) return;
        if (poll(pipes, 3, -1) < 0) continue;
        if (pipes[0].revents) {
            ssize_t count = write(pipes[0].fd, input, size);
            if (count >= 0) input += count, size -= (size_t)count;
            if (count < 0 && errno != EAGAIN && errno != EINTR) size = 0;
        }
        for (int i = 1; i < 3; i++) {
            if (!pipes[i].revents) continue;
            char bytes[65536];
            pat_os_result count = pat_os_file_read(pipes[i].fd, bytes, sizeof bytes);
            if (count > 0)
                pat_builder_append(&out[i - 1], bytes, (size_t)count);
            else
                child_close_pipe(&pipes[i]);
        }
    }
}

pat_os_result pat_os_process_run(char *const *command, const char *input, size_t size, pat_builder out[2]) {
    struct pollfd ours[3], theirs[3];
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    pat_os_result child = 0;
    for (int i = 0; i < 3; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC)) child = pat_posix_reason(errno);
        ours[i] = (struct pollfd){.fd = ends[i == 0], .events = i == 0 ? POLLOUT : POLLIN};
        theirs[i].fd = ends[i != 0];
        posix_spawn_file_actions_adddup2(&streams, theirs[i].fd, i);
    }
    if (child == 0)
        child = child_spawn(command, &streams);
    else
        posix_spawn_file_actions_destroy(&streams);
    for (int i = 0; i < 3; i++) {
        child_close_pipe(&theirs[i]);
        if (child < 0) child_close_pipe(&ours[i]);
    }
    if (child < 0) return child;
    child_converse(ours, input, size, out);
    pat_os_result status = pat_os_process_wait(child, true);
    pat_os_process_close(child);
    return status;
}
