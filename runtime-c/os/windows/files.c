/* Files and folders on Windows. */
#include "win32.h"

#define WIN_APPEND_ACCESS 0x100084u /* FILE_APPEND_DATA, FILE_READ_ATTRIBUTES and SYNCHRONIZE */
#define WIN_CREATE_ALWAYS 2u
#define WIN_OPEN_ALWAYS 4u
#define WIN_OPEN_FOLDERS_TOO 0x02000000u
#define WIN_NO_ATTRIBUTES 0xFFFFFFFFu
#define WIN_IS_FOLDER 0x10u
#define WIN_IS_REPARSE_POINT 0x400u
#define WIN_TAG_IS_LINK 0x20000000u
#define WIN_REPLACE_EXISTING 1u
#define WIN_NO_MORE_FILES 18u
/* A folder's path may be no longer than this without the `\\?\` prefix. */
#define WIN_SHORT_PATH 247
#define WIN_PREFIX_ROOM 8
#define WIN_LARGEST_WRITE ((size_t)1 << 26)

/* Space for a path as Windows takes it, and two characters more. */
typedef struct wide_path {
    win_char room[WIN_PREFIX_ROOM + WIN_LONGEST + 2];
} wide_path;

static win_char *path_widen(const char *path, wide_path *space) {
    win_char *given = pat_win_widen(path, strlen(path), NULL), *full = space->room + WIN_PREFIX_ROOM;
    uint32_t count = GetFullPathNameW(given, WIN_LONGEST, full, NULL);
    pat_memory_free(given);
    if (count == 0 || count >= WIN_LONGEST) full[count = 0] = 0;
    if (count <= WIN_SHORT_PATH) return full;
    if (full[0] != '\\') return memcpy(full - 4, u"\\\\?\\", 4 * sizeof *full);
    return full[2] == '?' || full[2] == '.' ? full : memcpy(full - 6, u"\\\\?\\UNC", 7 * sizeof *full);
}

static pat_os_result path_open(const char *path, uint32_t access, uint32_t creation, uint32_t flags) {
    wide_path space;
    win_handle file = CreateFileW(path_widen(path, &space), access, WIN_SHARE_ALL, NULL, creation, flags, NULL);
    return file == WIN_INVALID_HANDLE ? pat_win_reason() : (pat_os_result)file;
}

static pat_os_result path_examine(const char *path, win_file_information *about) {
    pat_os_result file = path_open(path, 0, WIN_OPEN_EXISTING, WIN_OPEN_FOLDERS_TOO);
    if (file < 0) return file;
    pat_os_result result = pat_win_result(GetFileInformationByHandle((win_handle)file, about));
    CloseHandle((win_handle)file);
    return result;
}

pat_os_result pat_os_path_kind(const char *path) {
    wide_path space;
    win_file_information about = {.attributes = GetFileAttributesW(path_widen(path, &space))};
    if (about.attributes == WIN_NO_ATTRIBUTES) return pat_win_reason();
    pat_os_result followed = about.attributes & WIN_IS_REPARSE_POINT ? path_examine(path, &about) : 0;
    return followed < 0 ? followed : about.attributes & WIN_IS_FOLDER ? PAT_OS_FOLDER : PAT_OS_FILE;
}

/* Windows says "denied" where other systems say that it is a folder, and "not found" where a file is in the way. */
static pat_os_result path_explain(pat_os_result result, const char *path) {
    if (result == PAT_OS_DENIED && pat_os_path_kind(path) == PAT_OS_FOLDER) return PAT_OS_IS_FOLDER;
    if (result != PAT_OS_NOT_FOUND) return result;
    pat_builder above = {0};
    pat_builder_append(&above, path, strlen(path) + 1);
    pat_os_result kind = PAT_OS_NOT_FOUND;
    for (size_t end = above.size; kind < 0 && --end > 0;) {
        if (above.bytes[end] != '/' && above.bytes[end] != '\\') continue;
        above.bytes[end] = 0;
        kind = pat_os_path_kind(above.bytes);
    }
    pat_builder_discard(&above);
    return kind == PAT_OS_FILE ? PAT_OS_NOT_FOLDER : result;
}

pat_os_result pat_os_file_open(const char *path, pat_os_mode mode) {
    static const uint32_t accesses[] = {WIN_GENERIC_READ, WIN_GENERIC_WRITE, WIN_APPEND_ACCESS};
    static const uint32_t creations[] = {WIN_OPEN_EXISTING, WIN_CREATE_ALWAYS, WIN_OPEN_ALWAYS};
    return path_explain(path_open(path, accesses[mode], creations[mode], 0), path);
}

pat_os_result pat_os_file_read(pat_os_handle file, void *bytes, size_t size) {
    uint32_t count;
    if (ReadFile((win_handle)file, bytes, (uint32_t)size, &count, NULL)) return count;
    pat_os_result reason = pat_win_reason();
    return reason == PAT_OS_CLOSED ? 0 : reason;
}

pat_os_result pat_os_file_write(pat_os_handle file, const void *bytes, size_t size) {
    uint32_t count;
    for (size_t done = 0; done < size; done += count) {
        size_t part = size - done < WIN_LARGEST_WRITE ? size - done : WIN_LARGEST_WRITE;
        if (!WriteFile((win_handle)file, (const char *)bytes + done, (uint32_t)part, &count, NULL))
            return pat_win_reason();
    }
    return 0;
}

pat_os_result pat_os_file_seek(pat_os_handle file, int64_t offset) {
    return pat_win_result(SetFilePointerEx((win_handle)file, offset, NULL, 0));
}

int64_t pat_os_file_size(pat_os_handle file) {
    int64_t size;
    return GetFileSizeEx((win_handle)file, &size) ? size : 0;
}

pat_os_result pat_os_file_close(pat_os_handle file) {
    return pat_win_result(CloseHandle((win_handle)file));
}

pat_os_result pat_os_path_resolve(const char *path, pat_builder *out) {
    pat_os_result file = path_open(path, 0, WIN_OPEN_EXISTING, WIN_OPEN_FOLDERS_TOO);
    if (file < 0) return file;
    win_char resolved[WIN_LONGEST];
    uint32_t count = GetFinalPathNameByHandleW((win_handle)file, resolved, WIN_LONGEST, 0);
    pat_os_result result = count < WIN_LONGEST ? pat_win_result(count > 0) : PAT_OS_BAD_NAME;
    CloseHandle((win_handle)file);
    if (result == 0) pat_win_append_path(out, resolved, count);
    return result;
}

pat_os_result pat_os_path_rename(const char *from, const char *to) {
    wide_path spaces[2];
    win_char *source = path_widen(from, &spaces[0]), *target = path_widen(to, &spaces[1]);
    if (pat_os_path_kind(from) != PAT_OS_FOLDER)
        return path_explain(pat_win_result(MoveFileExW(source, target, WIN_REPLACE_EXISTING)), to);
    /* As on other systems, a folder replaces an empty folder and never a file. Windows has it the other way round. */
    pat_os_result moved = pat_win_result(MoveFileExW(source, target, 0));
    if (moved != PAT_OS_EXISTS) return moved == PAT_OS_NOT_FOUND ? path_explain(moved, to) : moved;
    if ((GetFileAttributesW(target) & (WIN_IS_FOLDER | WIN_IS_REPARSE_POINT)) != WIN_IS_FOLDER)
        return PAT_OS_NOT_FOLDER;
    return pat_win_result(RemoveDirectoryW(target) && MoveFileExW(source, target, 0));
}

pat_os_result pat_os_path_copy(const char *from, const char *to) {
    win_file_information source, target;
    pat_os_result found = path_examine(from, &source);
    if (found < 0) return path_explain(found, from);
    if (source.attributes & WIN_IS_FOLDER) return PAT_OS_IS_FOLDER;
    if (path_examine(to, &target) == 0 && source.volume == target.volume && source.index_high == target.index_high &&
        source.index_low == target.index_low)
        return PAT_OS_SAME_FILE;
    wide_path spaces[2];
    return path_explain(pat_win_result(CopyFileW(path_widen(from, &spaces[0]), path_widen(to, &spaces[1]), false)), to);
}

pat_os_result pat_os_path_remove(const char *path) {
    wide_path space;
    win_char *wide = path_widen(path, &space);
    uint32_t attributes = GetFileAttributesW(wide);
    if (attributes == WIN_NO_ATTRIBUTES) return path_explain(pat_win_reason(), path);
    return pat_win_result(attributes & WIN_IS_FOLDER ? RemoveDirectoryW(wide) : DeleteFileW(wide));
}

pat_os_result pat_os_folder_make(const char *path) {
    wide_path space;
    return path_explain(pat_win_result(CreateDirectoryW(path_widen(path, &space), NULL)), path);
}

pat_os_result pat_os_folder_enter(const char *path) {
    wide_path space;
    return pat_win_result(SetCurrentDirectoryW(path_widen(path, &space)));
}

static void folder_append_entry(const win_find_data *entry, pat_builder *out) {
    size_t count = pat_win_length(entry->name);
    if (count <= 2 && memcmp(entry->name, u"..", count * sizeof(win_char)) == 0) return;
    pat_win_append(out, entry->name, count);
    bool is_link = (entry->attributes & WIN_IS_REPARSE_POINT) && (entry->reparse_tag & WIN_TAG_IS_LINK);
    if ((entry->attributes & WIN_IS_FOLDER) && !is_link) pat_builder_append_c(out, "/");
    pat_builder_append(out, "", 1);
}

pat_os_result pat_os_folder_list(const char *path, pat_builder *out) {
    pat_os_result kind = path_explain(pat_os_path_kind(path), path);
    if (kind != PAT_OS_FOLDER) return kind < 0 ? kind : PAT_OS_NOT_FOLDER;
    wide_path space;
    win_char *pattern = path_widen(path, &space), *end = pattern + pat_win_length(pattern);
    memcpy(end - (end[-1] == '\\'), u"\\*", 3 * sizeof *end);
    win_find_data entry;
    win_handle search = FindFirstFileW(pattern, &entry);
    if (search == WIN_INVALID_HANDLE) {
        /* The root of an empty drive has not even a `.` in it. */
        pat_os_result reason = pat_win_reason();
        return reason == PAT_OS_NOT_FOUND ? 0 : reason;
    }
    do
        folder_append_entry(&entry, out);
    while (FindNextFileW(search, &entry));
    pat_os_result result = pat_win_result(GetLastError() == WIN_NO_MORE_FILES);
    FindClose(search);
    return result;
}
