/* Records, as the stores of objects and of remembered methods use them. With threads, the caller holds the lock. */
#ifndef PAT_OBJECT_H
#define PAT_OBJECT_H

#include "layout.h"

PAT_API pat_record *pat_record_new(void);
/* The place of a field, or null. */
PAT_API pat_value *pat_record_find(pat_record *record, pat_string *key);
PAT_API pat_value *pat_record_find_number(pat_record *record, uint32_t number);
/* Adds an absent field with the value unit. */
PAT_API pat_value *pat_record_add(pat_record *record, pat_string *key);

/* Adds an absent field whose home is free. */
PAT_INLINE pat_value *pat_record_take_home(pat_record *record, uint32_t number) {
    pat_value *home = pat_record_home(record, number);
    home->key = number;
    record->used++;
    return home;
}

/* Removes every field. */
PAT_API void pat_record_clear(pat_record *record);
/* 0 if the key has none. */
PAT_API uint32_t pat_record_key_number(pat_string *key);
/* The key that was declared with this number. */
PAT_API pat_string *pat_record_key(uint32_t number);

/* The record of the object with this name, locked, or null. */
PAT_API pat_record *pat_object_acquire(pat_string *name);
/* The record's field `type` if that is a string, or null. Sets `*stays` if every change to it resets `methods`. */
PAT_API pat_string *pat_object_type(pat_record *record, bool *stays);
/* `pat_methods_none` until one is remembered. */
PAT_API pat_methods *pat_methods_of_type(pat_string *type);

#ifdef PAT_CHECKED
PAT_API void pat_object_release_all(void);
PAT_API void pat_method_release_all(void);
PAT_API void pat_state_release_all(void);
#endif

#endif
