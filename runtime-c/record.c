/* The fields of a record. A numbered key is at its home among the slots, or else in `others` like any other key. */
#include "runtime.h"

enum {
    /* To bring a key home, the slots may grow to this many for each one in use. */
    RECORD_SLOTS_PER_FIELD = 4,
    /* While all records together have fewer slots than the budget, one may grow this far whatever it holds. */
    RECORD_GENEROUS_SLOTS = 256,
    RECORD_SLOT_BUDGET = 1 << 16
};

#define RECORD_FIRST_MASK ((PAT_FIRST_SLOTS - 1) * sizeof(pat_value))

pat_record pat_record_none = {.header = {.count = PAT_PERMANENT, .tag = PAT_RECORD},
                              .mask = RECORD_FIRST_MASK,
                              .slots = pat_record_none.first_slots,
                              .methods = &pat_methods_none};

/* The number of each declared key, and the key of each number. Fixed before the program starts. */
static pat_table *record_keys;
static size_t record_slot_total;

void pat_object_declare_key(pat_string *key, uint32_t number) {
    if (record_keys) record_keys->header.count = 1;
    *pat_table_place(&record_keys, key) = (pat_value){.tag = PAT_INT, .bits = number};
    pat_value by_number = {.tag = PAT_INT, .key = pat_hash_word(number), .bits = number};
    pat_table_add(&record_keys, by_number)->value = (pat_value){.tag = PAT_STRING, .bits = pat_of_pointer(key)};
    record_keys->header.count = PAT_PERMANENT;
    if (number <= UINT8_MAX) key->header.packing = (uint8_t)number;
}

pat_string *pat_record_key(uint32_t number) {
    return pat_as_pointer(pat_table_find_int(record_keys, number)->value.bits);
}

uint32_t pat_record_key_number(pat_string *key) {
    if (key->header.packing) return key->header.packing;
    pat_entry *entry = pat_table_find_string(record_keys, key);
    return entry ? (uint32_t)entry->value.bits : 0;
}

pat_record *pat_record_new(void) {
    pat_record *record = pat_heap_allocate(sizeof *record, PAT_RECORD);
    *record = (pat_record){.header = record->header,
                           .mask = RECORD_FIRST_MASK,
                           .slots = record->first_slots,
                           .methods = &pat_methods_none};
    pat_share(PAT_RECORD, pat_of_pointer(record));
    return record;
}

pat_value *pat_record_find(pat_record *record, pat_string *key) {
    pat_entry *entry = record->others ? pat_table_find_string(record->others, key) : NULL;
    if (entry) return &entry->value;
    uint32_t number = record->used ? pat_record_key_number(key) : 0;
    pat_value *home = pat_record_home(record, number);
    return number && home->key == number ? home : NULL;
}

pat_value *pat_record_find_number(pat_record *record, uint32_t number) {
    pat_value *home = pat_record_home(record, number);
    if (home->key == number) return home;
    pat_entry *entry = record->others ? pat_table_find_string(record->others, pat_record_key(number)) : NULL;
    return entry ? &entry->value : NULL;
}

static size_t record_slot_count(const pat_record *record) {
    return record->mask / sizeof(pat_value) + 1;
}

static void record_set_slots(pat_record *record, pat_value *slots, size_t count) {
    size_t more = count - record_slot_count(record);
    if (record->slots != record->first_slots) pat_memory_free(record->slots);
    record->slots = slots;
    record->mask = (uint32_t)((count - 1) * sizeof *slots);
#ifdef PAT_THREADS
    if (more) __atomic_add_fetch(&record_slot_total, more, __ATOMIC_RELAXED);
#else
    record_slot_total += more;
#endif
}

/* Keys with different homes still have different ones among more slots. */
static void record_grow(pat_record *record, size_t count) {
    pat_value *slots = memset(pat_memory_allocate(count * sizeof *slots), 0, count * sizeof *slots);
    for (pat_value *old = record->slots, *end = old + record_slot_count(record); old < end; old++) {
        if (old->key) slots[old->key & (count - 1)] = *old;
    }
    record_set_slots(record, slots, count);
}

/* Whether the number's home is free, after growing within reason. */
static bool record_free_home(pat_record *record, uint32_t number) {
    uint32_t rival = pat_record_home(record, number)->key;
    if (!rival) return true;
    size_t needed = (size_t)2 << __builtin_ctz(rival ^ number);
    bool is_generous = __atomic_load_n(&record_slot_total, __ATOMIC_RELAXED) < RECORD_SLOT_BUDGET;
    size_t allowed = (record->used + 2) * (size_t)RECORD_SLOTS_PER_FIELD * (is_generous ? 8 : 1);
    if (needed > allowed && !(is_generous && needed <= RECORD_GENEROUS_SLOTS)) return false;
    record_grow(record, needed);
    return true;
}

pat_value *pat_record_add(pat_record *record, pat_string *key) {
    uint32_t number = pat_record_key_number(key);
    if (number && record_free_home(record, number)) return pat_record_take_home(record, number);
    return pat_table_add_string(&record->others, key);
}

void pat_record_clear(pat_record *record) {
    for (size_t i = 0; i < record_slot_count(record); i++)
        pat_value_release(record->slots[i].tag, record->slots[i].bits);
    record_set_slots(record, memset(record->first_slots, 0, sizeof record->first_slots), PAT_FIRST_SLOTS);
    if (record->others) pat_release(record->others);
    record->others = NULL;
    record->used = 0;
    record->methods = &pat_methods_none;
}
