/* The files and folders of os/os.h, for Linux and WASI. */
#include "os/posix.h"
#ifndef _WIN32

static pat_os_result posix_open(const char *path, int flags, mode_t permissions) {
    pat_posix_prepare_paths();
    return *path ? pat_posix_result(open(path, flags | O_CLOEXEC, permissions)) : PAT_OS_NOT_FOUND;
}

pat_os_result pat_os_file_open(const char *path, pat_os_mode mode) {
#ifdef __wasi__
    /* A read would fail too, but without saying why. */
    if (mode == PAT_OS_READ && pat_os_path_kind(path) == PAT_OS_FOLDER) return PAT_OS_IS_FOLDER;
#endif
    if (mode == PAT_OS_READ) return posix_open(path, O_RDONLY, 0);
    return posix_open(path, O_WRONLY | O_CREAT | (mode == PAT_OS_APPEND ? O_APPEND : O_TRUNC), 0666);
}

pat_os_result pat_os_file_seek(pat_os_handle file, int64_t offset) {
    return pat_posix_result(lseek((int)file, offset, SEEK_SET));
}

int64_t pat_os_file_size(pat_os_handle file) {
    struct stat about;
    return fstat((int)file, &about) == 0 && S_ISREG(about.st_mode) ? about.st_size : 0;
}

pat_os_result pat_os_file_close(pat_os_handle file) {
    return pat_posix_result(close((int)file));
}

pat_os_result pat_os_path_kind(const char *path) {
    pat_posix_prepare_paths();
    struct stat about;
    if (!*path) return PAT_OS_NOT_FOUND;
    if (stat(path, &about)) return pat_posix_reason(errno);
    return S_ISDIR(about.st_mode) ? PAT_OS_FOLDER : PAT_OS_FILE;
}

pat_os_result pat_os_path_rename(const char *from, const char *to) {
    pat_posix_prepare_paths();
    return *from && *to ? pat_posix_result(rename(from, to)) : PAT_OS_NOT_FOUND;
}

static pat_os_result posix_copy_from(int source, const char *to) {
    struct stat from_about, to_about;
    if (fstat(source, &from_about)) return pat_posix_reason(errno);
    if (S_ISDIR(from_about.st_mode)) return PAT_OS_IS_FOLDER;
    if (stat(to, &to_about) == 0 && to_about.st_dev == from_about.st_dev && to_about.st_ino == from_about.st_ino)
        return PAT_OS_SAME_FILE;
    pat_os_result opened = posix_open(to, O_WRONLY | O_CREAT | O_TRUNC, from_about.st_mode & 0777);
    if (opened < 0) return opened;
    int copy = (int)opened;
#ifndef __wasi__
    if (fstat(copy, &to_about) == 0 && S_ISREG(to_about.st_mode)) fchmod(copy, from_about.st_mode & 07777);
#endif
    char bytes[65536];
    pat_os_result result;
    while ((result = pat_os_file_read(source, bytes, sizeof bytes)) > 0)
        if ((result = pat_os_file_write(copy, bytes, (size_t)result)) < 0) break;
    pat_os_result closed = pat_os_file_close(copy);
    return result < 0 ? result : closed;
}

pat_os_result pat_os_path_copy(const char *from, const char *to) {
    pat_os_result source = posix_open(from, O_RDONLY, 0);
    if (source < 0) return source;
    pat_os_result result = posix_copy_from((int)source, to);
    close((int)source);
    return result;
}

pat_os_result pat_os_path_remove(const char *path) {
    pat_posix_prepare_paths();
    struct stat about;
    if (!*path) return PAT_OS_NOT_FOUND;
    if (lstat(path, &about)) return pat_posix_reason(errno);
    return pat_posix_result(S_ISDIR(about.st_mode) ? rmdir(path) : unlink(path));
}

pat_os_result pat_os_folder_make(const char *path) {
    pat_posix_prepare_paths();
    return *path ? pat_posix_result(mkdir(path, 0777)) : PAT_OS_NOT_FOUND;
}

pat_os_result pat_os_folder_enter(const char *path) {
    pat_posix_prepare_paths();
    return *path ? pat_posix_result(chdir(path)) : PAT_OS_NOT_FOUND;
}

static bool posix_is_folder(DIR *folder, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    struct stat about;
    return fstatat(dirfd(folder), entry->d_name, &about, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(about.st_mode);
}

pat_os_result pat_os_folder_list(const char *path, pat_builder *out) {
    pat_posix_prepare_paths();
    if (!*path) return PAT_OS_NOT_FOUND;
    DIR *folder = opendir(path);
    if (!folder) return pat_posix_reason(errno);
    for (struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        pat_builder_append_c(out, entry->d_name);
        if (posix_is_folder(folder, entry)) pat_builder_append_c(out, "/");
        pat_builder_append(out, "", 1);
    }
    pat_os_result result = errno ? pat_posix_reason(errno) : 0;
    closedir(folder);
    return result;
}

#endif
