/* The working folder and absolute paths, which WASI leaves to the program. */
#include "../posix.h"

#define WASI_MOST_LINKS 40

void pat_posix_prepare_paths(void) {
    static bool prepared;
    if (prepared) return;
    prepared = true;
    /* If the host does not grant this folder, relative paths reach those that it does. */
    const char *folder = getenv("PWD");
    if (folder) chdir(folder);
}

/* Follows `path` from `resolved`, in which the root is the empty string. */
static pat_os_result wasi_follow(char resolved[PATH_MAX], const char *path, int *links_left) {
    if (*path == '/') *resolved = 0;
    for (size_t size; *(path += strspn(path, "/")); path += size) {
        size = strcspn(path, "/");
        size_t end = strlen(resolved);
        if (size == 1 && path[0] == '.') continue;
        if (size == 2 && path[0] == '.' && path[1] == '.') {
            if (end) *strrchr(resolved, '/') = 0;
            continue;
        }
        if (end + size + 2 > PATH_MAX) return PAT_OS_BAD_NAME;
        resolved[end] = '/';
        memcpy(resolved + end + 1, path, size);
        resolved[end + 1 + size] = 0;
        char target[PATH_MAX];
        ssize_t target_size = readlink(resolved, target, sizeof target - 1);
        if (target_size <= 0) continue;
        if (--*links_left < 0) return PAT_OS_BAD_NAME;
        target[target_size] = resolved[end] = 0;
        pat_os_result result = wasi_follow(resolved, target, links_left);
        if (result < 0) return result;
    }
    return 0;
}

pat_os_result pat_os_path_resolve(const char *path, pat_builder *out) {
    pat_os_result result = pat_os_path_kind(path);
    if (result < 0) return result;
    char folder[PATH_MAX], resolved[PATH_MAX] = "";
    int links_left = WASI_MOST_LINKS;
    if (!getcwd(folder, sizeof folder)) return pat_posix_reason(errno);
    if ((result = wasi_follow(resolved, folder, &links_left)) < 0) return result;
    if ((result = wasi_follow(resolved, path, &links_left)) < 0) return result;
    pat_builder_append_c(out, *resolved ? resolved : "/");
    return 0;
}
