/* Maps: tables as values, with keys of several kinds. */
#include "runtime.h"

static pat_table map_without_pairs = {.header = {.count = PAT_PERMANENT, .tag = PAT_MAP}};

/* A list in a key, whose items from `next` on are still to be hashed. */
typedef struct map_open_list {
    const pat_list *list;
    uint32_t next, length;
} map_open_list;

/* Sets the hash of a key of any kind, or else replaces the key with its first part that no key may have. */
static __attribute__((noinline)) bool map_hash_parts(pat_value *key) {
    pat_builder outer = {0};
    map_open_list open = {0};
    uint64_t state = 0;
    bool is_key = true;
    for (pat_value part = *key;; part = pat_list_peek(open.list, open.next++)) {
        uint64_t word = part.bits;
        if (part.tag == PAT_STRING) {
            word = pat_string_hash(pat_as_pointer(part.bits));
        } else if (part.tag == PAT_LIST) {
            if (open.next < open.length) pat_builder_append(&outer, (const char *)&open, sizeof open);
            const pat_list *list = pat_as_pointer(part.bits);
            open = (map_open_list){.list = list, .length = list->length};
            word = list->length;
        } else if (part.tag == PAT_BIGINT || part.tag == PAT_RATIONAL) {
            word = pat_number_hash(part.tag, part.bits);
        } else if (part.tag != PAT_INT && part.tag != PAT_BOOL) {
            *key = part;
            is_key = false;
            break;
        }
        state = (state ^ state >> 29 ^ word) * 0xE7037ED1A0B428DBu + part.tag;
        if (open.next == open.length && !pat_builder_pop(&outer, &open, sizeof open)) break;
    }
    if (outer.bytes) pat_builder_discard(&outer);
    key->key = pat_hash_word(state);
    return is_key;
}

/* Gives the key's entry or null, unless it is no key. Only a key that is neither a string nor an int gets its hash. */
PAT_INLINE bool map_look_up(const pat_table *map, pat_value *key, pat_entry **entry) {
    if (key->tag == PAT_INT) {
        *entry = pat_table_find_int(map, key->bits);
    } else if (key->tag == PAT_STRING) {
        *entry = pat_table_find_string(map, pat_as_pointer(key->bits));
    } else {
        if (!map_hash_parts(key)) return false;
        *entry = pat_table_find_other(map, *key);
    }
    return true;
}

static PAT_COLD pat_tag map_no_key(pat_value part) {
    return pat_error_showing(part.tag, part.bits, PAT_UNIT, 0,
                             "a map's key must be a bool, an exact number, a string or a list of them, not %v");
}

pat_entry *pat_map_find(const pat_table *map, pat_value key) {
    pat_entry *entry;
    return map_look_up(map, &key, &entry) ? entry : NULL;
}

pat_table *pat_map_empty(void) {
    pat_retain(&map_without_pairs);
    return &map_without_pairs;
}

pat_tag pat_map_get(pat_table *map, pat_tag tag, pat_bits bits, pat_bits *out) {
    pat_value key = {.tag = tag, .bits = bits};
    pat_entry *entry;
    if (!map_look_up(map, &key, &entry)) return map_no_key(key);
    if (entry) return pat_give_copy(entry->value, out);
    return pat_error_showing(tag, bits, PAT_UNIT, 0,
                             "the map lacks %v as a key; test with `map_has`, or give `map_get` a default");
}

pat_tag pat_map_get_or(pat_table *map, pat_tag tag, pat_bits bits, pat_tag default_tag, pat_bits default_bits,
                       pat_bits *out) {
    pat_value key = {.tag = tag, .bits = bits};
    pat_entry *entry;
    if (!map_look_up(map, &key, &entry)) return map_no_key(key);
    return pat_give_copy(entry ? entry->value : (pat_value){.tag = default_tag, .bits = default_bits}, out);
}

pat_tag pat_map_has(pat_table *map, pat_tag tag, pat_bits bits, pat_bits *out) {
    pat_value key = {.tag = tag, .bits = bits};
    pat_entry *entry;
    if (!map_look_up(map, &key, &entry)) return map_no_key(key);
    *out = entry != NULL;
    return PAT_BOOL;
}

/* Consumes the map, and gives one that may be changed. An `entry` of it follows. */
PAT_INLINE pat_table *map_writable(pat_table *map, pat_entry **entry) {
    if (PAT_LIKELY(pat_is_sole(map))) return map;
    pat_table *copy = pat_table_copy(map);
    if (*entry) *entry = pat_table_entries(copy) + (*entry - pat_table_entries(map));
    pat_release(map);
    return copy;
}

pat_tag pat_map_set(pat_table *map, pat_tag tag, pat_bits bits, pat_tag value_tag, pat_bits value, pat_bits *out) {
    pat_value key = {.tag = tag, .bits = bits};
    pat_entry *entry;
    if (!map_look_up(map, &key, &entry)) {
        map_no_key(key);
        pat_release(map);
        pat_value_release(value_tag, value);
        return PAT_FAILED;
    }
    map = map_writable(map, &entry);
    if (!entry) {
        if (tag == PAT_INT) key.key = pat_hash_word(bits);
        if (tag == PAT_STRING) key.key = pat_string_hash(pat_as_pointer(bits));
        pat_share_like(map, tag, bits);
        entry = pat_table_add(&map, key);
    }
    pat_share_like(map, value_tag, value);
    pat_overwrite(&entry->value, value_tag, value);
    return pat_give_object(PAT_MAP, map, out);
}

pat_tag pat_map_remove(pat_table *map, pat_tag tag, pat_bits bits, pat_bits *out) {
    pat_value key = {.tag = tag, .bits = bits};
    pat_entry *entry;
    if (!map_look_up(map, &key, &entry)) {
        map_no_key(key);
        pat_release(map);
        return PAT_FAILED;
    }
    if (entry) {
        map = map_writable(map, &entry);
        pat_table_remove(&map, entry);
    }
    return pat_give_object(PAT_MAP, map, out);
}

void pat_map_detach(pat_table *map, pat_tag tag, pat_bits bits) {
    pat_entry *entry = pat_is_sole(map) ? pat_map_find(map, (pat_value){.tag = tag, .bits = bits}) : NULL;
    if (entry) pat_overwrite(&entry->value, PAT_UNIT, 0);
}

static pat_list *map_column(const pat_table *map, bool wants_values) {
    pat_list *list = pat_list_new();
    for (const pat_entry *entry = pat_table_entries(map), *end = entry + map->used; entry < end; entry++) {
        if (entry->key.tag == PAT_UNIT) continue;
        pat_value item = wants_values ? entry->value : entry->key;
        pat_value_retain(item.tag, item.bits);
        list = pat_list_append(list, item.tag, item.bits);
    }
    return list;
}

pat_list *pat_map_keys(pat_table *map) {
    return map_column(map, false);
}

pat_list *pat_map_values(pat_table *map) {
    return map_column(map, true);
}
