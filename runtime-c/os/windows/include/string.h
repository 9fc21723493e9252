/* What the runtime uses of <string.h> on Windows, where no SDK is needed. */
#ifndef PAT_WINDOWS_STRING_H
#define PAT_WINDOWS_STRING_H

#include <stddef.h>

void *memchr(const void *bytes, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
char *strchr(const char *text, int character);
int strcmp(const char *left, const char *right);
size_t strlen(const char *text);
char *strpbrk(const char *text, const char *characters);

#endif
