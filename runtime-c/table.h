/* Hash tables that keep their keys in order. A map is one, and so are the stores behind objects. */
#ifndef PAT_TABLE_H
#define PAT_TABLE_H

#include "text.h"

/* `key.key` is the key's hash. A removed entry is two units. */
typedef struct pat_entry {
    pat_value key;
    pat_value value;
} pat_entry;

/* Room for `capacity` entries follows, and then, unless the table is small, the index that finds them. */
typedef struct pat_table {
    pat_header header;
    uint32_t length;
    uint32_t used; /* entries, removed ones included */
    uint32_t capacity;
    /* The first `run` entries had the int keys that count up from `run_start`, and need no index. */
    uint32_t run;
    pat_bits run_start;
} pat_table;

PAT_INLINE pat_entry *pat_table_entries(const pat_table *table) {
    return (pat_entry *)(table + 1);
}

PAT_INLINE uint32_t pat_hash_word(uint64_t word) {
    word *= 0x9E3779B97F4A7C15u;
    return (uint32_t)(((word ^ (word >> 32)) * 0xD6E8FEB86659FD93u) >> 32);
}

/* Of a string's bytes, padding included. It is never 0. */
PAT_INLINE uint32_t pat_string_hash_bytes(const char *bytes, size_t size) {
    uint64_t state = size * 0xA0761D6478BD642Fu;
    size_t at = 0, last = size < PAT_SHORT_STRING ? 8 : size - 8;
    do {
        state = (state ^ pat_load64(bytes + at)) * 0xE7037ED1A0B428DBu;
        state ^= state >> 29;
    } while ((at += 8) < last);
    return pat_hash_word(state ^ pat_load64(bytes + last)) | 1u << 31;
}

/* Each gives the key's entry, or null. The first also takes a null table. */
PAT_API pat_entry *pat_table_find_string(const pat_table *table, pat_string *key);
PAT_API pat_entry *pat_table_find_int(const pat_table *table, pat_bits key);
PAT_API pat_entry *pat_table_find_other(const pat_table *table, pat_value key);

/* These two change a table that only the caller holds, and may move it. */

/* Adds an absent key, which is borrowed, with the value unit. The table may be null. */
PAT_API pat_entry *pat_table_add(pat_table **table, pat_value key);
PAT_API void pat_table_remove(pat_table **table, pat_entry *entry);
/* For a table that all threads reach: the first adds an absent key, and the second finds or adds one. */
PAT_API pat_value *pat_table_add_string(pat_table **table, pat_string *key);
PAT_API pat_value *pat_table_place(pat_table **table, pat_string *key);

PAT_API pat_table *pat_table_copy(const pat_table *table);

/* What a map must do besides its primitives. The key must be one that a map could hold. */
PAT_API pat_entry *pat_map_find(const pat_table *map, pat_value key);
/* `m[key]`. */
PAT_API pat_tag pat_map_get(pat_table *map, pat_tag tag, pat_bits key, pat_bits *out);
PAT_API void pat_map_detach(pat_table *map, pat_tag tag, pat_bits key);

#endif
