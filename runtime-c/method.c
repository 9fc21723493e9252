/* The methods remembered for each type.
 *
 * With threads the locks are taken in this order: an object's record, the table of types, a type's methods. */
#include "runtime.h"

pat_methods pat_methods_none;

static pat_lock method_types_lock;
static pat_table *method_types;

pat_methods *pat_methods_of_type(pat_string *type) {
    pat_lock_acquire(&method_types_lock);
    pat_entry *entry = pat_table_find_string(method_types, type);
    pat_methods *methods = entry ? pat_as_pointer(entry->value.bits) : &pat_methods_none;
    pat_lock_release(&method_types_lock);
    return methods;
}

/* The methods of the locked record's type, or `pat_methods_none`. */
static pat_methods *method_table_of(pat_record *record) {
    if (PAT_LIKELY(record->methods != &pat_methods_none)) return record->methods;
    bool stays;
    pat_string *type = pat_object_type(record, &stays);
    if (!type) return &pat_methods_none;
    pat_lock_acquire(&method_types_lock);
    pat_value *place = pat_table_place(&method_types, type);
    if (place->tag == PAT_UNIT) {
        pat_methods *fresh = pat_heap_allocate(sizeof *fresh, PAT_RECORD);
        *fresh = (pat_methods){.header = fresh->header};
        pat_share(PAT_RECORD, pat_of_pointer(fresh));
        *place = (pat_value){.tag = PAT_RECORD, .bits = pat_of_pointer(fresh)};
    }
    pat_methods *methods = pat_as_pointer(place->bits);
    pat_lock_release(&method_types_lock);
    if (stays) record->methods = methods;
    return methods;
}

static pat_methods *method_table_for(pat_string *object) {
    pat_record *record = pat_object_acquire(object);
    if (!record) return &pat_methods_none;
    pat_methods *methods = method_table_of(record);
    pat_header_unlock(&record->header);
    return methods;
}

pat_tag pat_method_cached(pat_tag tag, pat_bits object, pat_string *key, pat_bits *out) {
    pat_methods *methods = tag == PAT_STRING ? method_table_for(pat_as_pointer(object)) : &pat_methods_none;
    pat_header_lock(&methods->header);
    const pat_entry *entry = pat_table_find_string(methods->by_name, key);
    pat_tag found = pat_give_copy(entry ? entry->value : (pat_value){0}, out);
    pat_header_unlock(&methods->header);
    return found;
}

void pat_method_remember(pat_string *object, pat_string *key, pat_closure *method) {
    pat_methods *methods = method_table_for(object);
    if (methods == &pat_methods_none) return;
    pat_share(PAT_CLOSURE, pat_of_pointer(method));
    pat_retain(method);
    uint32_t number = pat_record_key_number(key);
    pat_header_lock(&methods->header);
    pat_overwrite(pat_table_place(&methods->by_name, key), PAT_CLOSURE, pat_of_pointer(method));
    if (number && number < PAT_NUMBERED_METHODS) methods->numbered[number] = method;
    pat_header_unlock(&methods->header);
}

void pat_method_forget_all(void) {
    pat_lock_acquire(&method_types_lock);
    for (uint32_t i = 0; method_types && i < method_types->used; i++) {
        pat_methods *methods = pat_as_pointer(pat_table_entries(method_types)[i].value.bits);
        pat_header_lock(&methods->header);
        if (methods->by_name) {
            pat_release(methods->by_name);
            methods->by_name = NULL;
            memset(methods->numbered, 0, sizeof methods->numbered);
        }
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
