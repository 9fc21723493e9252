/* Cutting a string at a separator.
 *
 * The words and cells of a long text repeat, so a piece that equals a recent one shares its string. */
#include "runtime.h"

enum { SPLIT_LONG_TEXT = 1 << 16, SPLIT_SLOT_BITS = 13, SPLIT_LONGEST_SHARED = 32 };

/* The list of pieces holds the string. */
typedef struct split_slot {
    uint64_t sample;
    pat_string *piece;
} split_slot;

/* At least eight bytes of the text follow `from`. */
PAT_INLINE pat_string *split_shared_piece(split_slot *recent, pat_string *string, int64_t from, int64_t to) {
    const char *bytes = string->bytes + from;
    size_t size = (size_t)(to - from);
    uint64_t sample = pat_load64(bytes);
    sample = size < 8 ? sample & (((uint64_t)1 << 8 * size) - 1) : sample * 31 + pat_load64(bytes + size - 8);
    split_slot *slot = &recent[pat_hash_word(sample) >> (32 - SPLIT_SLOT_BITS)];
    pat_string *piece = slot->piece;
    if (slot->sample == sample && piece && piece->size == size && pat_same_bytes(piece->bytes, bytes, size)) {
        pat_retain(piece);
        return piece;
    }
    *slot = (split_slot){.sample = sample, .piece = pat_string_byte_slice(string, from, to)};
    return slot->piece;
}

pat_list *pat_string_split(pat_string *string, pat_string *separator) {
    PAT_CHECK(separator->size > 0);
    int64_t size = string->size;
    size_t room = sizeof(split_slot) << SPLIT_SLOT_BITS;
    split_slot *recent = size >= SPLIT_LONG_TEXT ? memset(pat_memory_allocate(room), 0, room) : NULL;
    pat_list *pieces = pat_list_new();
    for (int64_t from = 0, to; from <= size; from = to + separator->size) {
        to = pat_string_byte_find(string, separator, from);
        if (to < 0) to = size;
        bool may_share = recent && to - from <= SPLIT_LONGEST_SHARED && from + 8 <= size;
        pat_string *piece =
            may_share ? split_shared_piece(recent, string, from, to) : pat_string_byte_slice(string, from, to);
        pieces = pat_list_append(pieces, PAT_STRING, pat_of_pointer(piece));
    }
    pat_memory_free(recent);
    return pieces;
}
