/* Finding keys in tables, adding and removing them, and rebuilding. */
#include "runtime.h"
#include "table_probe.h"

enum { TABLE_FIRST_CAPACITY = 4, TABLE_MAX_CAPACITY = 1 << 29 };

static size_t table_block_size(uint32_t capacity) {
    uint64_t index_size = capacity > TABLE_SMALL_CAPACITY ? 2 * sizeof(uint32_t) : 0;
    uint64_t size = sizeof(pat_table) + capacity * (sizeof(pat_entry) + index_size);
    if (capacity > TABLE_MAX_CAPACITY || size > PTRDIFF_MAX) pat_heap_exhausted();
    return (size_t)size;
}

static inline bool table_matches_string(const pat_value *held, pat_value key) {
    return held->tag == PAT_STRING && pat_same_string(pat_as_pointer(held->bits), pat_as_pointer(key.bits));
}

static inline bool table_matches_int(const pat_value *held, pat_value key) {
    return held->bits == key.bits && held->tag == PAT_INT;
}

static inline bool table_matches_other(const pat_value *held, pat_value key) {
    return held->tag == key.tag && pat_value_equal(held->tag, held->bits, key.tag, key.bits);
}

PAT_INLINE pat_value table_string_key(pat_string *key) {
    return (pat_value){.tag = PAT_STRING, .key = pat_string_hash(key), .bits = pat_of_pointer(key)};
}

static __attribute__((noinline)) pat_entry *table_find_long(const pat_table *table, pat_string *key) {
    return table_find(table, table_string_key(key), table_matches_string);
}

pat_entry *pat_table_find_string(const pat_table *table, pat_string *key) {
    if (!table) return NULL;
    return PAT_LIKELY(key->size < PAT_SHORT_STRING) ? pat_table_find_short(table, key) : table_find_long(table, key);
}

pat_entry *pat_table_find_int(const pat_table *table, pat_bits key) {
    pat_bits position = key - table->run_start;
    if (position < table->run && pat_table_entries(table)[position].key.tag == PAT_INT)
        return &pat_table_entries(table)[position];
    if (table->run == table->used) return NULL;
    return table_find(table, (pat_value){.tag = PAT_INT, .key = pat_hash_word(key), .bits = key}, table_matches_int);
}

pat_entry *pat_table_find_other(const pat_table *table, pat_value key) {
    return table_find(table, key, table_matches_other);
}

/* Makes the entry at `position`, the last so far, findable. */
PAT_INLINE void table_link(pat_table *table, uint32_t position) {
    const pat_value *key = &pat_table_entries(table)[position].key;
    if (position == 0) table->run_start = key->bits;
    if (table->run == position && key->tag == PAT_INT && key->bits == table->run_start + position) {
        table->run++;
    } else if (table->capacity > TABLE_SMALL_CAPACITY) {
        uint32_t *index = table_index(table), mask = table_mask(table), at = key->key & mask;
        while (index[at])
            at = (at + 1) & mask;
        index[at] = (key->key & ~mask) | (position + 1);
    }
}

/* Frees the entry's slot, and moves back the later ones that had probed past it. */
static void table_unlink(pat_table *table, uint32_t position) {
    if (position < table->run || table->capacity <= TABLE_SMALL_CAPACITY) return;
    const pat_entry *entries = pat_table_entries(table);
    uint32_t *index = table_index(table), mask = table_mask(table), hole = entries[position].key.key & mask;
    while ((index[hole] & mask) != position + 1)
        hole = (hole + 1) & mask;
    for (uint32_t at = (hole + 1) & mask; index[at]; at = (at + 1) & mask) {
        uint32_t home = entries[(index[at] & mask) - 1].key.key;
        if (((at - home) & mask) < ((at - hole) & mask)) continue;
        index[hole] = index[at];
        hole = at;
    }
    index[hole] = 0;
}

/* Closes the gaps that removals left, and sizes the table for half as many entries again. */
static __attribute__((noinline)) pat_table *table_rebuild(pat_table *table) {
    if (!table) {
        table = pat_heap_allocate(table_block_size(TABLE_FIRST_CAPACITY), PAT_MAP);
        *table = (pat_table){.header = table->header, .capacity = TABLE_FIRST_CAPACITY};
        return table;
    }
    pat_entry *entries = pat_table_entries(table);
    for (uint32_t from = 0, to = 0; to < table->length && table->length < table->used; from++) {
        if (entries[from].key.tag != PAT_UNIT) entries[to++] = entries[from];
    }
    uint32_t capacity = TABLE_FIRST_CAPACITY;
    while (capacity <= table->length + table->length / 2)
        capacity *= 2;
    if (capacity != table->capacity)
        table = pat_heap_resize(table, sizeof *table + table->length * sizeof *entries, table_block_size(capacity));
    table->capacity = capacity;
    table->used = table->length;
    table->run = 0;
    if (capacity > TABLE_SMALL_CAPACITY) memset(table_index(table), 0, 2 * sizeof(uint32_t) * capacity);
    for (uint32_t position = 0; position < table->used; position++)
        table_link(table, position);
    return table;
}

pat_entry *pat_table_add(pat_table **place, pat_value key) {
    if (PAT_UNLIKELY(!*place || (*place)->used == (*place)->capacity)) *place = table_rebuild(*place);
    pat_table *table = *place;
    pat_entry *entry = &pat_table_entries(table)[table->used];
    pat_value_retain(key.tag, key.bits);
    *entry = (pat_entry){.key = key};
    table->length++;
    table_link(table, table->used++);
    return entry;
}

pat_value *pat_table_add_string(pat_table **table, pat_string *key) {
    pat_share(PAT_STRING, pat_of_pointer(key));
    return &pat_table_add(table, table_string_key(key))->value;
}

pat_value *pat_table_place(pat_table **table, pat_string *key) {
    pat_entry *entry = pat_table_find_string(*table, key);
    return entry ? &entry->value : pat_table_add_string(table, key);
}

void pat_table_remove(pat_table **place, pat_entry *entry) {
    pat_table *table = *place;
    table_unlink(table, (uint32_t)(entry - pat_table_entries(table)));
    pat_overwrite(&entry->key, PAT_UNIT, 0);
    pat_overwrite(&entry->value, PAT_UNIT, 0);
    table->length--;
    if (table->used > 16 && table->length < table->used / 8) *place = table_rebuild(table);
}

pat_table *pat_table_copy(const pat_table *table) {
    if (table->length == 0) return table_rebuild(NULL);
    size_t size = table_block_size(table->capacity);
    pat_table *copy = pat_heap_allocate(size, PAT_MAP);
    memcpy((char *)copy + sizeof(pat_header), (const char *)table + sizeof(pat_header), size - sizeof(pat_header));
    for (pat_entry *entry = pat_table_entries(copy), *end = entry + copy->used; entry < end; entry++) {
        pat_value_retain(entry->key.tag, entry->key.bits);
        pat_value_retain(entry->value.tag, entry->value.bits);
    }
    return copy;
}
