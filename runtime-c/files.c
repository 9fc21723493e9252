/* Files and folders. */
#include "runtime.h"

#define FILE_CHUNK 65536

static pat_os_result file_open(const pat_string *path, pat_os_mode mode) {
    return pat_system_is_name(path) ? pat_os_file_open(path->bytes, mode) : PAT_OS_BAD_NAME;
}

/* The size is only a hint: files grow, and some claim to be empty. */
static pat_os_result file_gather(pat_os_handle file, int64_t expected, int64_t count, pat_builder *bytes) {
    if (expected > PAT_MAX_LENGTH && count > PAT_MAX_LENGTH) return PAT_OS_TOO_LARGE;
    for (int64_t room = expected > 0 ? expected + 1 : FILE_CHUNK; bytes->size < count;) {
        if (room > count - bytes->size) room = count - bytes->size;
        if (room > PAT_MAX_LENGTH - bytes->size) room = PAT_MAX_LENGTH - bytes->size;
        if (room == 0) return PAT_OS_TOO_LARGE;
        pat_os_result got = pat_os_file_read(file, pat_builder_reserve(bytes, (size_t)room), (size_t)room);
        if (got <= 0) return got;
        bytes->size += (uint32_t)got;
        room = got < room ? room - got : FILE_CHUNK;
    }
    return 0;
}

static pat_os_result file_load(const pat_string *path, int64_t offset, int64_t count, pat_builder *bytes) {
    pat_os_result opened = file_open(path, PAT_OS_READ);
    if (opened < 0) return opened;
    pat_os_handle file = (pat_os_handle)opened;
    pat_os_result result = offset ? pat_os_file_seek(file, offset) : 0;
    if (result >= 0) result = file_gather(file, pat_os_file_size(file) - offset, count, bytes);
    pat_os_file_close(file);
    return result;
}

pat_tag pat_file_read(pat_string *path, pat_bits *out) {
    pat_builder text = {0};
    return pat_system_give_text(file_load(path, 0, INT64_MAX, &text), &text, out);
}

pat_tag pat_file_read_bytes(pat_string *path, int64_t offset, int64_t count, pat_bits *out) {
    pat_builder bytes = {0};
    return pat_system_give_bytes(file_load(path, offset, count, &bytes), &bytes, out);
}

int64_t pat_file_write(pat_string *path, pat_tag tag, pat_bits data, bool append) {
    pat_io_flush(); /* The file may be standard output. */
    pat_os_result opened = file_open(path, append ? PAT_OS_APPEND : PAT_OS_REPLACE);
    if (opened < 0) return opened;
    size_t size;
    const char *bytes = pat_system_data(tag, data, &size);
    pat_os_result written = pat_os_file_write((pat_os_handle)opened, bytes, size);
    pat_os_result closed = pat_os_file_close((pat_os_handle)opened);
    return written < 0 ? written : closed;
}

int64_t pat_path_kind(pat_string *path) {
    return pat_system_is_name(path) ? pat_os_path_kind(path->bytes) : PAT_OS_BAD_NAME;
}

pat_tag pat_path_resolve(pat_string *path, pat_bits *out) {
    pat_builder resolved = {0};
    pat_os_result result = pat_system_is_name(path) ? pat_os_path_resolve(path->bytes, &resolved) : PAT_OS_BAD_NAME;
    return pat_system_give_text(result, &resolved, out);
}

int64_t pat_path_rename(pat_string *from, pat_string *to) {
    if (!pat_system_is_name(from) || !pat_system_is_name(to)) return PAT_OS_BAD_NAME;
    return pat_os_path_rename(from->bytes, to->bytes);
}

int64_t pat_path_copy(pat_string *from, pat_string *to) {
    if (!pat_system_is_name(from) || !pat_system_is_name(to)) return PAT_OS_BAD_NAME;
    return pat_os_path_copy(from->bytes, to->bytes);
}

int64_t pat_path_remove(pat_string *path) {
    return pat_system_is_name(path) ? pat_os_path_remove(path->bytes) : PAT_OS_BAD_NAME;
}

int64_t pat_folder_make(pat_string *path) {
    return pat_system_is_name(path) ? pat_os_folder_make(path->bytes) : PAT_OS_BAD_NAME;
}

int64_t pat_folder_enter(pat_string *path) {
    return pat_system_is_name(path) ? pat_os_folder_enter(path->bytes) : PAT_OS_BAD_NAME;
}

pat_tag pat_folder_list(pat_string *path, pat_bits *out) {
    pat_builder names = {0};
    pat_os_result result = pat_system_is_name(path) ? pat_os_folder_list(path->bytes, &names) : PAT_OS_BAD_NAME;
    if (result < 0) {
        pat_builder_discard(&names);
        return pat_system_give_int(result, out);
    }
    *out = pat_of_pointer(pat_system_list(&names));
    return PAT_LIST;
}
