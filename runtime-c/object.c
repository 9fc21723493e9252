/* The store of objects: records, by the strings that name them.
 *
 * A string counts the record that it last named. Deleting an object empties its record and unmarks it, so such a
 * string looks its name up again. With threads, the store's lock is taken before a record's. */
#include "runtime.h"
#include "table_probe.h"

/* A record's `packing` while it is in the store. */
enum { OBJECT_LIVE = 1 };
/* The bits of the unit in a detached field, for which other threads wait. */
enum { OBJECT_DETACHED = 1 };

static pat_lock object_store_lock;
static pat_table *object_store;

/* The record of "__vars" once any of its fields has a static slot, and those slots by key. */
static pat_record *object_vars;
static pat_table *object_var_slots;

static const pat_value object_absent;

static __attribute__((noinline)) pat_record *object_look_up(pat_string *name, bool creates) {
    pat_lock_acquire(&object_store_lock);
    pat_entry *entry = pat_table_find_string(object_store, name);
    pat_record *record = entry ? pat_as_pointer(entry->value.bits) : NULL;
    if (!record && creates) {
        record = pat_record_new();
        record->header.packing = OBJECT_LIVE;
        *pat_table_add_string(&object_store, name) = (pat_value){.tag = PAT_RECORD, .bits = pat_of_pointer(record)};
    }
    if (record) {
        pat_header_lock(&record->header);
        /* Another thread may be using the deleted record that a shared string remembers, so that one stays. */
        pat_record *old = name->record;
        if (old == &pat_record_none || !pat_is_shared(name)) {
            pat_retain(record);
            __atomic_store_n(&name->record, record, __ATOMIC_RELEASE);
            if (old != &pat_record_none) pat_release(old);
        }
    }
    pat_lock_release(&object_store_lock);
    return record;
}

PAT_INLINE pat_record *object_acquire(pat_string *name, bool creates) {
    pat_record *record = __atomic_load_n(&name->record, __ATOMIC_ACQUIRE);
    if (PAT_LIKELY(record != &pat_record_none)) {
        pat_header_lock(&record->header);
        if (PAT_LIKELY(record->header.packing == OBJECT_LIVE)) return record;
        pat_header_unlock(&record->header);
    }
    return object_look_up(name, creates);
}

pat_record *pat_object_acquire(pat_string *name) {
    return object_acquire(name, false);
}

static pat_value *object_var_slot(pat_string *key) {
    pat_entry *entry = pat_table_find_string(object_var_slots, key);
    return entry ? pat_as_pointer(entry->value.bits) : NULL;
}

PAT_INLINE pat_value *object_field(pat_record *record, pat_string *key) {
    pat_value *slot = PAT_UNLIKELY(record == object_vars) ? object_var_slot(key) : NULL;
    return slot ? slot : pat_record_find(record, key);
}

PAT_INLINE bool object_key_is(const pat_string *key, const char name[5]) {
    return pat_load32(key->bytes) == pat_load32(name) && key->size == 4;
}

/* Most fields are added to a new object, where that takes no search. `number` is 0 if it is not at hand. */
PAT_INLINE bool object_has_room_for(pat_record *record, uint32_t number) {
    return number && !record->others && !pat_record_home(record, number)->key && record != object_vars;
}

void pat_object_declare_var(pat_string *key, pat_value *slot) {
    if (!object_vars) object_vars = object_look_up(pat_string_literal("__vars", 6), true);
    *pat_table_place(&object_var_slots, key) = (pat_value){.tag = PAT_INT, .bits = pat_of_pointer(slot)};
}

pat_string *pat_object_type(pat_record *record, bool *stays) {
    pat_string *key = pat_string_counted("type", 4, 4);
    const pat_value *type = object_field(record, key);
    pat_release(key);
    *stays = record != object_vars;
    return type && type->tag == PAT_STRING ? pat_as_pointer(type->bits) : NULL;
}

/* The common case of an object that serves as a dictionary: a short key that it already has. Otherwise null. */
PAT_INLINE pat_value *object_known_entry(pat_string *object, pat_string *key) {
#ifndef PAT_THREADS
    const pat_table *others = object->record->others;
    pat_entry *entry = others && key->size < PAT_SHORT_STRING ? pat_table_find_short(others, key) : NULL;
    if (entry) return &entry->value;
#endif
    (void)object;
    (void)key;
    return NULL;
}

static __attribute__((noinline)) pat_tag object_get_any(pat_tag tag, pat_bits object, pat_string *key, pat_bits *out) {
    for (pat_record *record; tag == PAT_STRING && (record = object_acquire(pat_as_pointer(object), false));) {
        const pat_value *field = object_field(record, key);
        pat_tag found = field ? pat_give_copy(*field, out) : PAT_FAILED;
        pat_header_unlock(&record->header);
        if (!field) break;
#ifdef PAT_THREADS
        if (PAT_UNLIKELY(found == PAT_UNIT && *out == OBJECT_DETACHED)) {
            pat_os_yield();
            continue;
        }
#endif
        return found;
    }
    if (object_key_is(key, "to_s")) return pat_give_object(PAT_STRING, pat_value_text(tag, object), out);
    return pat_give_copy(object_absent, out);
}

pat_tag pat_object_get(pat_tag tag, pat_bits object, pat_string *key, pat_bits *out) {
    const pat_value *field = tag == PAT_STRING ? object_known_entry(pat_as_pointer(object), key) : NULL;
    return field ? pat_give_copy(*field, out) : object_get_any(tag, object, key, out);
}

static __attribute__((noinline)) void object_set_any(pat_string *object, pat_string *key, pat_tag tag, pat_bits bits) {
    pat_share(tag, bits);
    pat_record *record = object_acquire(object, true);
    uint32_t number = key->header.packing;
    pat_value *field =
        object_has_room_for(record, number) ? pat_record_take_home(record, number) : object_field(record, key);
    if (PAT_UNLIKELY(object_key_is(key, "type"))) {
        bool has_methods = tag == PAT_STRING && record != object_vars;
        record->methods = has_methods ? pat_methods_of_type(pat_as_pointer(bits)) : &pat_methods_none;
    }
    if (!field) field = pat_record_add(record, key);
    pat_value old = *field;
    field->tag = tag;
    field->bits = bits;
    pat_header_unlock(&record->header);
    pat_value_release(old.tag, old.bits);
}

void pat_object_set(pat_string *object, pat_string *key, pat_tag tag, pat_bits bits) {
    pat_value *field = object_known_entry(object, key);
    if (field && !object_key_is(key, "type"))
        pat_overwrite(field, tag, bits);
    else
        object_set_any(object, key, tag, bits);
}

void pat_object_detach(pat_tag tag, pat_bits object, pat_string *key, pat_tag old_tag, pat_bits old) {
    if (tag != PAT_STRING || !pat_tag_is_heap(old_tag)) return;
    pat_record *record = object_acquire(pat_as_pointer(object), false);
    if (!record) return;
    pat_value *field = object_field(record, key);
    if (field && field->tag == old_tag && field->bits == old)
        pat_overwrite(field, PAT_UNIT, pat_is_shared(record) ? OBJECT_DETACHED : 0);
    pat_header_unlock(&record->header);
}

const pat_value *pat_object_find(pat_string *object, uint32_t key) {
    pat_record *record = object_acquire(object, false);
    if (!record) return &object_absent;
    const pat_value *field = pat_record_find_number(record, key);
    if (!field && record == object_vars) field = object_var_slot(pat_record_key(key));
    return field ? field : &object_absent;
}

void pat_object_store(pat_string *object, uint32_t key, pat_tag tag, pat_bits bits) {
    pat_record *record = object_acquire(object, true);
    pat_value *field =
        object_has_room_for(record, key) ? pat_record_take_home(record, key) : pat_record_find_number(record, key);
    if (!field && record == object_vars) field = object_var_slot(pat_record_key(key));
    if (key == PAT_KEY_TYPE) record->methods = &pat_methods_none;
    pat_overwrite(field ? field : pat_record_add(record, pat_record_key(key)), tag, bits);
}

/* The record of "__vars" stays in the store, as its static slots do. */
static void object_clear_vars(void) {
    pat_entry *entries = pat_table_entries(object_var_slots);
    for (uint32_t i = 0; i < object_var_slots->used; i++)
        pat_overwrite(pat_as_pointer(entries[i].value.bits), PAT_UNIT, 0);
    pat_record_clear(object_vars);
}

static void object_kill(pat_record *record) {
    pat_header_lock(&record->header);
    record->header.packing = 0;
    pat_record_clear(record);
    pat_header_unlock(&record->header);
}

void pat_object_delete(pat_string *object) {
    pat_lock_acquire(&object_store_lock);
    pat_entry *entry = pat_table_find_string(object_store, object);
    pat_record *record = entry ? pat_as_pointer(entry->value.bits) : NULL;
    if (record && record == object_vars) {
        object_clear_vars();
    } else if (record) {
        object_kill(record);
        pat_table_remove(&object_store, entry);
    }
    pat_lock_release(&object_store_lock);
}

#ifdef PAT_CHECKED
void pat_object_release_all(void) {
    if (object_vars) {
        object_clear_vars();
        pat_release(object_var_slots);
    }
    if (!object_store) return;
    for (pat_entry *entry = pat_table_entries(object_store), *end = entry + object_store->used; entry < end; entry++) {
        if (entry->key.tag != PAT_UNIT) object_kill(pat_as_pointer(entry->value.bits));
    }
    pat_release(object_store);
}
#endif
