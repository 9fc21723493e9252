/* Tagged values, the header of heap objects, and reference counts.
 *
 * A primitive's C signature follows from its row in the builtin table:
 * - A parameter of a single kind is a `bool`, `int64_t`, `double` or pointer. Any other is two: a tag and its bits.
 * - A result of a single kind is returned as such (unit as `void`) if the primitive cannot fail. Otherwise the
 *   primitive returns the result's tag or PAT_FAILED, and writes the bits through a last parameter, `out`, which
 *   is left out if the result can only be unit or there is none.
 * - Parameters are borrowed unless the row says owned, and then are consumed even on failure. Results are owned.
 *
 * PAT_THREADS selects the build for programs with threads, and PAT_CHECKED the one that asserts and counts. */
#ifndef PAT_VALUE_H
#define PAT_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef PAT_API
#define PAT_API
#endif
#define PAT_INLINE static inline __attribute__((always_inline, unused))
#define PAT_COLD __attribute__((cold, noinline))
#define PAT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PAT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#ifdef PAT_THREADS
#define PAT_PER_THREAD _Thread_local
#else
#define PAT_PER_THREAD
#endif

typedef uint32_t pat_tag;
/* Unit's bits are 0, a bool's 0 or 1. */
typedef uint64_t pat_bits;

enum {
    PAT_UNIT,
    PAT_BOOL,
    PAT_INT,
    PAT_FLOAT,
    PAT_WORD32, /* a modint modulo 2^32, always so held; the bits are its residue */
    PAT_WORD64, /* likewise modulo 2^64 */
    PAT_STRING, /* from here on the bits are a pointer to a counted object */
    PAT_LIST,
    PAT_CLOSURE,
    PAT_VEC,
    PAT_BUILDER,
    PAT_MAP,
    PAT_BIGINT,
    PAT_RATIONAL,
    PAT_COMPLEX,
    PAT_MODINT,
    PAT_INTERVAL,
    PAT_BYTES,
    PAT_STORE,
    PAT_RECORD, /* counted like a value, but never one */
    PAT_FAILED = 31
};

/* A value in memory. */
typedef struct pat_value {
    pat_tag tag;
    uint32_t key; /* used only by records */
    pat_bits bits;
} pat_value;

/* Without threads every count is changed plainly: a permanent object starts at PAT_PERMANENT, so it is never
 * unique and never freed. With threads a negative count marks the slow path, for permanent and shared objects. */
typedef struct pat_header {
    int32_t count;
    uint8_t tag;
    uint8_t size_class;
    uint8_t packing; /* see layout.h */
    uint8_t flags;
} pat_header;

#define PAT_PERMANENT (-0x40000000)

/* Frees an object whose count has reached 0, and what only it held, without recursing. */
PAT_API void pat_heap_destroy(void *object);
#ifdef PAT_THREADS
PAT_API void pat_heap_retain_shared(void *object);
PAT_API void pat_heap_release_shared(void *object);
/* Marks all that the value reaches as shared, before another thread can see it. */
PAT_API void pat_heap_share(pat_tag tag, pat_bits bits);
#endif

PAT_INLINE bool pat_tag_is_heap(pat_tag tag) {
    return tag >= PAT_STRING;
}

PAT_INLINE void *pat_as_pointer(pat_bits bits) {
    return (void *)(uintptr_t)bits;
}

PAT_INLINE pat_bits pat_of_pointer(const void *pointer) {
    return (uintptr_t)pointer;
}

PAT_INLINE double pat_as_float(pat_bits bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

PAT_INLINE pat_bits pat_of_float(double number) {
    pat_bits bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

PAT_INLINE int32_t pat_count(const void *object) {
    const pat_header *header = object;
#ifdef PAT_THREADS
    return __atomic_load_n(&header->count, __ATOMIC_RELAXED);
#else
    return header->count;
#endif
}

PAT_INLINE bool pat_is_unique(const void *object) {
    return pat_count(object) == 1;
}

PAT_INLINE void pat_retain(void *object) {
#ifdef PAT_THREADS
    if (PAT_UNLIKELY(pat_count(object) < 0)) {
        pat_heap_retain_shared(object);
        return;
    }
#endif
    ((pat_header *)object)->count++;
}

PAT_INLINE void pat_release(void *object) {
#ifdef PAT_THREADS
    if (PAT_UNLIKELY(pat_count(object) < 0)) {
        pat_heap_release_shared(object);
        return;
    }
#endif
    if (--((pat_header *)object)->count == 0) pat_heap_destroy(object);
}

PAT_INLINE void pat_value_retain(pat_tag tag, pat_bits bits) {
    if (pat_tag_is_heap(tag)) pat_retain(pat_as_pointer(bits));
}

PAT_INLINE void pat_value_release(pat_tag tag, pat_bits bits) {
    if (pat_tag_is_heap(tag)) pat_release(pat_as_pointer(bits));
}

#endif
