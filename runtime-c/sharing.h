/* What it takes to change an object that other threads may see. Without threads it all costs nothing.
 *
 * A shared object has the negative of its count, and holds only shared objects. */
#ifndef PAT_SHARING_H
#define PAT_SHARING_H

#include "value.h"

PAT_INLINE bool pat_is_shared(const void *object) {
#ifdef PAT_THREADS
    return pat_count(object) < 0;
#else
    (void)object;
    return false;
#endif
}

/* Whether the caller is the only holder, and so may change a value in place. */
PAT_INLINE bool pat_is_sole(const void *object) {
#ifdef PAT_THREADS
    int32_t count = __atomic_load_n(&((const pat_header *)object)->count, __ATOMIC_ACQUIRE);
    return count == 1 || count == -1;
#else
    return pat_is_unique(object);
#endif
}

PAT_INLINE void pat_share(pat_tag tag, pat_bits bits) {
#ifdef PAT_THREADS
    if (pat_tag_is_heap(tag) && !pat_is_shared(pat_as_pointer(bits))) pat_heap_share(tag, bits);
#else
    (void)tag;
    (void)bits;
#endif
}

/* Readies a value to be stored in `holder`. */
PAT_INLINE void pat_share_like(const void *holder, pat_tag tag, pat_bits bits) {
    if (pat_is_shared(holder)) pat_share(tag, bits);
}

#ifdef PAT_THREADS
PAT_API PAT_COLD void pat_header_lock_slow(pat_header *header);
#endif

/* Guards a shared vector, builder, byte buffer or record. The lock is the header's `flags`, and does not nest. */
PAT_INLINE void pat_header_lock(pat_header *header) {
#ifdef PAT_THREADS
    if (pat_is_shared(header) && __atomic_exchange_n(&header->flags, 1, __ATOMIC_ACQUIRE)) pat_header_lock_slow(header);
#else
    (void)header;
#endif
}

PAT_INLINE void pat_header_unlock(pat_header *header) {
#ifdef PAT_THREADS
    __atomic_store_n(&header->flags, 0, __ATOMIC_RELEASE);
#else
    (void)header;
#endif
}

#endif
