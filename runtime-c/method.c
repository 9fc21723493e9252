/* The methods remembered for each type, in a record that lasts for good, so that objects need not count it.
 *
 * With threads the locks are taken in this order: an object's record, the table of types, a type's record. */
#include "runtime.h"

static pat_lock method_types_lock;
static pat_table *method_types;

static const pat_value method_absent;

/* The methods of the locked record's type, or `pat_record_none`. */
static pat_record *method_record_of(pat_record *record) {
    if (PAT_LIKELY(record->methods != &pat_record_none)) return record->methods;
    bool stays;
    pat_string *type = pat_object_type(record, &stays);
    if (!type) return &pat_record_none;
    pat_lock_acquire(&method_types_lock);
    pat_value *place = pat_table_place(&method_types, type);
    if (place->tag == PAT_UNIT) *place = (pat_value){.tag = PAT_RECORD, .bits = pat_of_pointer(pat_record_new())};
    pat_record *methods = pat_as_pointer(place->bits);
    pat_lock_release(&method_types_lock);
    if (stays) record->methods = methods;
    return methods;
}

static pat_record *method_record_for(pat_string *object) {
    pat_record *record = pat_object_acquire(object);
    if (!record) return &pat_record_none;
    pat_record *methods = method_record_of(record);
    pat_header_unlock(&record->header);
    return methods;
}

pat_record *pat_method_record(pat_string *type) {
    pat_lock_acquire(&method_types_lock);
    pat_entry *entry = pat_table_find_string(method_types, type);
    pat_record *methods = entry ? pat_as_pointer(entry->value.bits) : &pat_record_none;
    pat_lock_release(&method_types_lock);
    return methods;
}

pat_tag pat_method_cached(pat_tag tag, pat_bits object, pat_string *key, pat_bits *out) {
    pat_record *methods = tag == PAT_STRING ? method_record_for(pat_as_pointer(object)) : &pat_record_none;
    pat_header_lock(&methods->header);
    const pat_value *method = pat_record_find(methods, key);
    pat_tag found = pat_give_copy(method ? *method : method_absent, out);
    pat_header_unlock(&methods->header);
    return found;
}

void pat_method_remember(pat_string *object, pat_string *key, pat_closure *method) {
    pat_record *methods = method_record_for(object);
    if (methods == &pat_record_none) return;
    pat_share(PAT_CLOSURE, pat_of_pointer(method));
    pat_retain(method);
    pat_header_lock(&methods->header);
    pat_value *place = pat_record_find(methods, key);
    pat_overwrite(place ? place : pat_record_add(methods, key), PAT_CLOSURE, pat_of_pointer(method));
    pat_header_unlock(&methods->header);
}

void pat_method_forget_all(void) {
    pat_lock_acquire(&method_types_lock);
    for (uint32_t i = 0; method_types && i < method_types->used; i++) {
        pat_record *methods = pat_as_pointer(pat_table_entries(method_types)[i].value.bits);
        pat_header_lock(&methods->header);
        if (methods->used || methods->others) pat_record_clear(methods);
        pat_header_unlock(&methods->header);
    }
    pat_lock_release(&method_types_lock);
}

#ifdef PAT_CHECKED
void pat_method_release_all(void) {
    pat_method_forget_all();
    if (method_types) pat_release(method_types);
}
#endif
