/* Finding the functions that a program declares, and the end of a thread that a library's host started. */
#include "win32.h"

/* The program's folder and the system's: not the working folder, where a DLL could have been planted. */
#define WIN_SEARCH_SAFE_FOLDERS 0x1000
#define WIN_PIN_BY_ADDRESS 5

WIN_API uint32_t FlsAlloc(void (*end)(void *value));
WIN_API int FlsSetValue(uint32_t index, void *value);
WIN_API int GetModuleHandleExW(uint32_t flags, const void *address, win_handle *module);
WIN_API void *GetProcAddress(win_handle module, const char *name);
WIN_API win_handle LoadLibraryExW(const win_char *name, win_handle, uint32_t flags);
WIN_API bool RtlDllShutdownInProgress(void);

static win_handle foreign_load(const char *library) {
    win_char *name = pat_win_widen(library, strlen(library), NULL);
    win_handle module = LoadLibraryExW(name, NULL, WIN_SEARCH_SAFE_FOLDERS);
    pat_memory_free(name);
    return module;
}

pat_tag pat_ffi_bind(void **slot, const char *library, const char *name, const char *no_library,
                     const char *no_function) {
    win_handle module = foreign_load(*library ? library : "ucrtbase");
    if (!module) return pat_error("%s", no_library);
    *slot = GetProcAddress(module, name);
    if (!*slot && !*library) *slot = GetProcAddress(foreign_load("kernel32"), name);
    return *slot ? PAT_UNIT : pat_error("%s", no_function);
}

#ifdef PAT_THREADS
static _Thread_local void (*foreign_thread_cleanup)(void);

/* It is also called when another thread deletes the host's fiber, and at exit, when a lock may have lost its holder. */
static void foreign_thread_end(void *owner) {
    if (owner == &foreign_thread_cleanup && !RtlDllShutdownInProgress()) foreign_thread_cleanup();
}

void pat_os_at_thread_end(void (*cleanup)(void)) {
    static pat_lock lock;
    static win_handle module;
    static uint32_t index;
    pat_lock_acquire(&lock);
    /* Threads run this code as they end, so it must outlive `FreeLibrary`. */
    if (!module && GetModuleHandleExW(WIN_PIN_BY_ADDRESS, &module, &module)) index = FlsAlloc(foreign_thread_end);
    pat_lock_release(&lock);
    foreign_thread_cleanup = cleanup;
    if (module) FlsSetValue(index, (void *)&foreign_thread_cleanup);
}
#endif
