/* The part of <stdio.h> that the runtime uses, from ucrtbase.dll. */
#ifndef PAT_WINDOWS_STDIO_H
#define PAT_WINDOWS_STDIO_H

typedef struct _iobuf FILE;

FILE *__acrt_iob_func(unsigned stream);
#define stdout (__acrt_iob_func(1))

int fflush(FILE *stream);

#endif
