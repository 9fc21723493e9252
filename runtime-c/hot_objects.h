/* Fast paths for numbered keys, which only programs without threads use. Included by hot.h. */
#ifndef PAT_HOT_OBJECTS_H
#define PAT_HOT_OBJECTS_H
#ifndef PAT_THREADS

/* Where the field is, if it is at home and the string remembers its record. */
PAT_HOT pat_value *pat_hot_field_home(pat_string *object, int64_t key) {
    return pat_record_home(object->record, (uint32_t)key);
}

PAT_HOT bool pat_hot_slot_has_key(pat_value *slot, int64_t key) {
    return slot->key == key;
}

/* Checks the key and the tag in one comparison. */
PAT_HOT bool pat_hot_slot_has_tag(pat_value *slot, int64_t key, int64_t tag) {
    pat_value wanted = {.tag = (pat_tag)tag, .key = (uint32_t)key};
    return pat_load64((const char *)slot) == pat_load64((const char *)&wanted);
}

/* Into a slot that holds a value with the same tag, and no count. */
PAT_HOT void pat_hot_slot_put_bits(pat_value *slot, pat_tag tag, pat_bits bits) {
    (void)tag;
    slot->bits = bits;
}

PAT_HOT bool pat_hot_slot_holds_count(pat_value *slot) {
    return pat_tag_is_heap(slot->tag);
}

/* Into a slot that holds no count. */
PAT_HOT void pat_hot_slot_put(pat_value *slot, pat_tag tag, pat_bits bits) {
    slot->tag = tag;
    slot->bits = bits;
}

PAT_HOT pat_tag pat_hot_field(pat_string *object, int64_t key, pat_bits *out) {
    const pat_value *slot = pat_record_home(object->record, (uint32_t)key);
    if (PAT_UNLIKELY(slot->key != key)) slot = pat_object_find(object, (uint32_t)key);
    return pat_hot_load(slot, out);
}

/* For a value of any kind. */
PAT_HOT pat_tag pat_hot_value_field(pat_tag tag, pat_bits bits, int64_t key, pat_bits *out) {
    if (PAT_LIKELY(tag == PAT_STRING)) return pat_hot_field(pat_as_pointer(bits), key, out);
    *out = 0;
    return PAT_UNIT;
}

/* Unit unless the method is remembered. The key is below PAT_NUMBERED_METHODS. */
PAT_HOT pat_tag pat_hot_method(pat_string *object, int64_t key, pat_bits *out) {
    *out = pat_of_pointer(object->record->methods->numbered[key]);
    return *out ? PAT_CLOSURE : PAT_UNIT;
}

/* Empties the slot if it holds this very heap value, on which the caller has a count of its own. */
PAT_HOT void pat_hot_slot_detach(pat_value *slot, pat_tag tag, pat_bits bits) {
    if (!pat_tag_is_heap(tag) || slot->tag != tag || slot->bits != bits) return;
    pat_hot_slot_put(slot, PAT_UNIT, 0);
    ((pat_header *)pat_as_pointer(bits))->count--;
}

PAT_HOT pat_tag pat_hot_var(pat_value *slot, pat_bits *out) {
    return pat_hot_load(slot, out);
}

PAT_HOT void pat_hot_var_set(pat_value *slot, pat_tag tag, pat_bits bits) {
    pat_tag old_tag = slot->tag;
    pat_bits old = slot->bits;
    pat_hot_slot_put(slot, tag, bits);
    if (PAT_UNLIKELY(pat_tag_is_heap(old_tag))) pat_release(pat_as_pointer(old));
}

/* For any key but PAT_KEY_TYPE. */
PAT_HOT void pat_hot_field_set(pat_string *object, int64_t key, pat_tag tag, pat_bits bits) {
    pat_value *slot = pat_record_home(object->record, (uint32_t)key);
    if (PAT_LIKELY(slot->key == key))
        pat_hot_var_set(slot, tag, bits);
    else
        pat_object_store(object, (uint32_t)key, tag, bits);
}

#endif
#endif
