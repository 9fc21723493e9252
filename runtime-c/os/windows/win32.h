/* What the runtime uses of Win32 and Winsock, declared here because no SDK is needed to build for Windows. Each name
 * is also in the .def file of its DLL. */
#ifndef PAT_WIN32_H
#define PAT_WIN32_H

#include <stdlib.h>

#include "../../runtime.h"

typedef void *win_handle;
typedef uint16_t win_char;
typedef intptr_t win_socket;

#define WIN_INVALID_HANDLE ((win_handle) - 1)
#define WIN_INFINITE 0xFFFFFFFFu
#define WIN_GENERIC_READ 0x80000000u
#define WIN_GENERIC_WRITE 0x40000000u
#define WIN_SHARE_ALL 7u
#define WIN_UTF8 65001u
#define WIN_OPEN_EXISTING 3u
#define WIN_RESERVE_STACK 0x10000u

typedef struct win_security {
    uint32_t size;
    void *descriptor;
    int inherit;
} win_security;

typedef struct win_file_information {
    uint32_t attributes, times[6], volume, size_high, size_low, links, index_high, index_low;
} win_file_information;

typedef struct win_find_data {
    uint32_t attributes, times[6], size_high, size_low, reparse_tag, reserved;
    win_char name[260], short_name[14];
} win_find_data;

typedef struct win_startup {
    uint32_t size;
    win_char *reserved, *desktop, *title;
    uint32_t window[7], flags;
    uint16_t show, reserved_size;
    void *reserved_bytes;
    win_handle streams[3];
    void *attributes;
} win_startup;

typedef struct win_process {
    win_handle process, thread;
    uint32_t process_id, thread_id;
} win_process;

typedef struct win_address {
    uint16_t family, port;
    uint8_t host[4], zeros[8];
} win_address;

typedef struct win_address_info {
    int flags, family, type, protocol;
    size_t size;
    win_char *name;
    win_address *address;
    struct win_address_info *next;
} win_address_info;

typedef struct win_poll {
    win_socket socket;
    int16_t events, returned_events;
} win_poll;

#define WIN_API __declspec(dllimport)

/* kernel32 */
WIN_API int CloseHandle(win_handle);
WIN_API void *ConvertThreadToFiberEx(void *argument, uint32_t flags);
WIN_API int CopyFileW(const win_char *from, const win_char *to, int fail_if_exists);
WIN_API int CreateDirectoryW(const win_char *path, win_security *);
WIN_API void *CreateFiberEx(size_t commit, size_t reserve, uint32_t flags, void (*body)(void *), void *argument);
WIN_API win_handle CreateFileW(const win_char *path, uint32_t access, uint32_t share, win_security *, uint32_t creation,
                               uint32_t flags, win_handle);
WIN_API int CreatePipe(win_handle *read_end, win_handle *write_end, win_security *, uint32_t size);
WIN_API int CreateProcessW(const win_char *program, win_char *line, win_security *, win_security *, int inherit,
                           uint32_t flags, void *environment, const win_char *folder, win_startup *, win_process *);
WIN_API win_handle CreateThread(win_security *, size_t stack, uint32_t (*body)(void *), void *argument, uint32_t flags,
                                uint32_t *id);
WIN_API void DeleteFiber(void *fiber);
WIN_API int DeleteFileW(const win_char *path);
WIN_API void DeleteProcThreadAttributeList(void *list);
WIN_API int DuplicateHandle(win_handle process, win_handle, win_handle to_process, win_handle *copy, uint32_t access,
                            int inherit, uint32_t options);
WIN_API int FindClose(win_handle);
WIN_API win_handle FindFirstFileW(const win_char *pattern, win_find_data *);
WIN_API int FindNextFileW(win_handle, win_find_data *);
WIN_API uint32_t GetActiveProcessorCount(uint16_t group);
WIN_API uint32_t GetConsoleCP(void);
WIN_API int GetConsoleMode(win_handle, uint32_t *mode);
WIN_API win_handle GetCurrentProcess(void);
WIN_API void GetCurrentThreadStackLimits(uintptr_t *low, uintptr_t *high);
WIN_API uint32_t GetEnvironmentVariableW(const win_char *name, win_char *value, uint32_t capacity);
WIN_API int GetExitCodeProcess(win_handle, uint32_t *status);
WIN_API uint32_t GetFileAttributesW(const win_char *path);
WIN_API int GetFileInformationByHandle(win_handle, win_file_information *);
WIN_API int GetFileSizeEx(win_handle, int64_t *size);
WIN_API uint32_t GetFinalPathNameByHandleW(win_handle, win_char *path, uint32_t capacity, uint32_t flags);
WIN_API uint32_t GetFullPathNameW(const win_char *path, uint32_t capacity, win_char *full, win_char **last_part);
WIN_API uint32_t GetLastError(void);
WIN_API uint32_t GetModuleFileNameW(win_handle module, win_char *path, uint32_t capacity);
WIN_API int GetProcessTimes(win_handle, int64_t *start, int64_t *end, int64_t *kernel, int64_t *user);
WIN_API win_handle GetStdHandle(uint32_t which);
WIN_API void GetSystemTimePreciseAsFileTime(int64_t *time);
WIN_API int InitializeProcThreadAttributeList(void *list, uint32_t count, uint32_t flags, size_t *size);
WIN_API int IsThreadAFiber(void);
WIN_API int MoveFileExW(const win_char *from, const win_char *to, uint32_t flags);
WIN_API int MultiByteToWideChar(uint32_t page, uint32_t flags, const char *, int size, win_char *, int capacity);
WIN_API int QueryPerformanceCounter(int64_t *count);
WIN_API int QueryPerformanceFrequency(int64_t *frequency);
WIN_API int ReadConsoleW(win_handle, win_char *, uint32_t capacity, uint32_t *count, void *control);
WIN_API int ReadFile(win_handle, void *, uint32_t capacity, uint32_t *count, void *overlapped);
WIN_API int RemoveDirectoryW(const win_char *path);
WIN_API uint32_t SearchPathW(const win_char *folders, const win_char *name, const win_char *extension,
                             uint32_t capacity, win_char *found, win_char **last_part);
WIN_API int SetConsoleMode(win_handle, uint32_t mode);
WIN_API int SetCurrentDirectoryW(const win_char *path);
WIN_API int SetFilePointerEx(win_handle, int64_t offset, int64_t *position, uint32_t origin);
WIN_API int SetHandleInformation(win_handle, uint32_t mask, uint32_t flags);
WIN_API void Sleep(uint32_t ms);
WIN_API void SwitchToFiber(void *fiber);
WIN_API int SwitchToThread(void);
WIN_API int TerminateProcess(win_handle, uint32_t status);
WIN_API int UpdateProcThreadAttribute(void *list, uint32_t flags, uintptr_t attribute, void *value, size_t size, void *,
                                      size_t *);
WIN_API void *VirtualAlloc(void *address, size_t size, uint32_t type, uint32_t protection);
WIN_API uint32_t WaitForSingleObject(win_handle, uint32_t ms);
WIN_API int WideCharToMultiByte(uint32_t page, uint32_t flags, const win_char *, int count, char *, int capacity,
                                const char *, int *);
WIN_API int WriteConsoleW(win_handle, const win_char *, uint32_t count, uint32_t *written, void *);
WIN_API int WriteFile(win_handle, const void *, uint32_t size, uint32_t *written, void *overlapped);

/* api-ms-win-core-synch-l1-2-0 */
WIN_API int WaitOnAddress(void *address, void *expected, size_t size, uint32_t ms);
WIN_API void WakeByAddressAll(void *address);
WIN_API void WakeByAddressSingle(void *address);

/* bcrypt */
WIN_API int32_t BCryptGenRandom(win_handle, void *bytes, uint32_t size, uint32_t flags);

/* ws2_32 */
WIN_API void FreeAddrInfoW(win_address_info *);
WIN_API int GetAddrInfoW(const win_char *host, const win_char *service, const win_address_info *wanted,
                         win_address_info **);
WIN_API int WSAPoll(win_poll *, uint32_t count, int ms);
WIN_API win_socket WSASocketW(int family, int type, int protocol, void *, uint32_t group, uint32_t flags);
WIN_API int WSAStartup(uint16_t version, void *data);
WIN_API win_socket accept(win_socket, win_address *, int *size);
WIN_API int bind(win_socket, const win_address *, int size);
WIN_API int closesocket(win_socket);
WIN_API int connect(win_socket, const win_address *, int size);
WIN_API int getsockname(win_socket, win_address *, int *size);
WIN_API int ioctlsocket(win_socket, uint32_t command, uint32_t *argument);
WIN_API int listen(win_socket, int backlog);
WIN_API int recv(win_socket, void *, int capacity, int flags);
WIN_API int send(win_socket, const void *, int size, int flags);
WIN_API int setsockopt(win_socket, int level, int name, const void *value, int size);
WIN_API int shutdown(win_socket, int how);

/* ucrtbase */
WIN_API win_char ***__p___wargv(void);
WIN_API int _configure_wide_argv(int mode);

/* Shared by the files of this folder. */

/* The longest path or variable, with its NUL. */
#define WIN_LONGEST 32768

/* For the last error of Win32 or Winsock. */
PAT_API pat_os_result pat_win_reason(void);
/* The text as UTF-16 with a NUL, which the caller frees with `pat_memory_free`. `count` may be null. */
PAT_API win_char *pat_win_widen(const char *text, size_t size, size_t *count);
PAT_API void pat_win_append(pat_builder *out, const win_char *text, size_t count);
/* Likewise for a path: without a `\\?\` prefix, and with `/` between its parts. */
PAT_API void pat_win_append_path(pat_builder *out, win_char *path, size_t count);
PAT_API void pat_win_restore_terminal(void);

PAT_INLINE size_t pat_win_length(const win_char *text) {
    size_t count = 0;
    while (text[count])
        count++;
    return count;
}

PAT_INLINE pat_os_result pat_win_result(int succeeded) {
    return succeeded ? 0 : pat_win_reason();
}

/* Null or WIN_INVALID_HANDLE if there is none, as in a program without a console. */
PAT_INLINE win_handle pat_win_stream(pat_os_stream stream) {
    return GetStdHandle((uint32_t)(-10 - (int)stream));
}

#endif
