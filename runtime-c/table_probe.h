/* Finding a key in a table, in line.
 *
 * The index has two slots for each entry, and is probed in a line. A slot is 0 if it is free. Otherwise its low bits
 * are an entry's position plus 1, and the rest are those of the entry's hash, which spares a look at most others. */
#ifndef PAT_TABLE_PROBE_H
#define PAT_TABLE_PROBE_H

#include "table.h"

/* Up to this capacity there is no index, and the entries are searched in turn. */
enum { TABLE_SMALL_CAPACITY = 4 };

PAT_INLINE uint32_t *table_index(const pat_table *table) {
    return (uint32_t *)(pat_table_entries(table) + table->capacity);
}

PAT_INLINE uint32_t table_mask(const pat_table *table) {
    return 2 * table->capacity - 1;
}

typedef bool table_matcher(const pat_value *held, pat_value key);

PAT_INLINE pat_entry *table_find(const pat_table *table, pat_value key, table_matcher *matches) {
    pat_entry *entries = pat_table_entries(table);
    if (table->capacity <= TABLE_SMALL_CAPACITY) {
        for (pat_entry *entry = entries; entry < entries + table->used; entry++) {
            if (entry->key.key == key.key && matches(&entry->key, key)) return entry;
        }
        return NULL;
    }
    const uint32_t *index = table_index(table), mask = table_mask(table);
    for (uint32_t at = key.key & mask; index[at]; at = (at + 1) & mask) {
        pat_entry *entry = &entries[(index[at] & mask) - 1];
        if ((index[at] ^ key.key) <= mask && matches(&entry->key, key)) return entry;
    }
    return NULL;
}

static inline bool table_matches_short(const pat_value *held, pat_value key) {
    return held->tag == PAT_STRING && pat_same_start(pat_as_pointer(held->bits), pat_as_pointer(key.bits));
}

/* For a key shorter than PAT_SHORT_STRING. With no call in it, it has no registers to save. */
PAT_INLINE pat_entry *pat_table_find_short(const pat_table *table, pat_string *key) {
    uint32_t hash = __atomic_load_n(&key->hash, __ATOMIC_RELAXED);
    if (!hash) __atomic_store_n(&key->hash, hash = pat_string_hash_bytes(key->bytes, key->size), __ATOMIC_RELAXED);
    return table_find(table, (pat_value){.key = hash, .bits = pat_of_pointer(key)}, table_matches_short);
}

#endif
