/* Fast paths for lists and vectors. Included by hot.h. */
#ifndef PAT_HOT_LISTS_H
#define PAT_HOT_LISTS_H

PAT_INLINE pat_bits *pat_hot_words(pat_list *list) {
    return (pat_bits *)(list + 1);
}

/* Not `uint8_t`, whose stores the C compiler would have to assume change anything. */
PAT_INLINE bool *pat_hot_bools(pat_list *list) {
    return (bool *)(list + 1);
}

PAT_INLINE pat_value *pat_hot_values(pat_list *list) {
    return (pat_value *)(list + 1);
}

PAT_INLINE bool pat_hot_has_room(pat_list *list, int64_t length) {
    return pat_is_unique(list) && (uint32_t)length < list->capacity;
}

/* Whether a list of words can hold a value with this tag. */
PAT_INLINE bool pat_hot_packs(pat_list *list, pat_tag tag) {
    return (tag == PAT_INT && list->header.packing == PAT_PACK_INTS) ||
           (tag == PAT_FLOAT && list->header.packing == PAT_PACK_FLOATS);
}

PAT_HOT int64_t pat_hot_list_length(pat_list *list) {
    return list->length;
}

PAT_HOT bool pat_hot_list_packed(pat_list *list, int64_t packing) {
    return list->header.packing & packing;
}

/* Every item must be put before the list is used. */
PAT_HOT pat_list *pat_hot_list_new(int64_t length, int64_t packing) {
    size_t item_size = packing == PAT_PACK_VALUES ? sizeof(pat_value) : packing == PAT_PACK_BOOLS ? 1 : 8;
    pat_list *list = pat_heap_allocate(sizeof(pat_list) + (size_t)length * item_size, PAT_LIST);
    list->header.packing = (uint8_t)packing;
    list->length = list->capacity = (uint32_t)length;
    return list;
}

/* Packs a new list of values if they turn out to be of one kind. */
PAT_HOT void pat_hot_list_settle(pat_list *list) {
    pat_value *items = pat_hot_values(list);
    if (items[0].tag <= PAT_FLOAT && items[0].tag == items[list->length - 1].tag) pat_list_settle(list);
}

PAT_HOT pat_list *pat_hot_list_unshare(pat_list *list) {
    if (PAT_LIKELY(pat_is_unique(list))) return list;
    list = pat_list_copy_shared(list);
    /* Said again where the C compiler sees it, so that it can drop the next check. */
    list->header.count = 1;
    return list;
}

PAT_HOT int64_t pat_hot_list_int(pat_list *list, int64_t position) {
    return (int64_t)pat_hot_words(list)[position];
}

PAT_HOT double pat_hot_list_float(pat_list *list, int64_t position) {
    return pat_as_float(pat_hot_words(list)[position]);
}

PAT_HOT bool pat_hot_list_bool(pat_list *list, int64_t position) {
    return pat_hot_bools(list)[position];
}

PAT_INLINE pat_tag pat_hot_list_value(pat_list *list, int64_t position, pat_bits *out) {
    return pat_hot_load(&pat_hot_values(list)[position], out);
}

/* For any packing. */
PAT_INLINE pat_tag pat_hot_list_item(pat_list *list, int64_t position, pat_bits *out) {
    uint8_t packing = list->header.packing;
    if (PAT_LIKELY(packing == PAT_PACK_VALUES)) return pat_hot_load(&pat_hot_values(list)[position], out);
    if (PAT_UNLIKELY(packing == PAT_PACK_BOOLS)) {
        *out = pat_hot_bools(list)[position];
        return PAT_BOOL;
    }
    *out = pat_hot_words(list)[position];
    return packing == PAT_PACK_INTS ? PAT_INT : PAT_FLOAT;
}

/* For any packing and any position. */
PAT_HOT pat_tag pat_hot_list_item_or_unit(pat_list *list, int64_t position, pat_bits *out) {
    if (PAT_LIKELY((uint64_t)position < list->length)) return pat_hot_list_item(list, position, out);
    *out = 0;
    return PAT_UNIT;
}

/* The `put` functions write to an unshared list. */

PAT_HOT void pat_hot_list_put_int(pat_list *list, int64_t position, int64_t item) {
    pat_hot_words(list)[position] = (pat_bits)item;
}

PAT_HOT void pat_hot_list_put_float(pat_list *list, int64_t position, double item) {
    pat_hot_words(list)[position] = pat_of_float(item);
}

PAT_HOT void pat_hot_list_put_bool(pat_list *list, int64_t position, bool item) {
    pat_hot_bools(list)[position] = item;
}

/* Into a place that holds no count. */
PAT_HOT void pat_hot_list_put_value(pat_list *list, int64_t position, pat_tag tag, pat_bits bits) {
    pat_hot_values(list)[position].tag = tag;
    pat_hot_values(list)[position].bits = bits;
}

PAT_INLINE void pat_hot_list_replace_value(pat_list *list, int64_t position, pat_tag tag, pat_bits bits) {
    pat_bits old;
    pat_tag old_tag = pat_hot_list_value(list, position, &old);
    pat_hot_list_put_value(list, position, tag, bits);
    pat_value_release(old_tag, old);
}

/* Returns false, having done nothing, if the packing would have to change. */
PAT_INLINE bool pat_hot_try_replace(pat_list *list, int64_t position, pat_tag tag, pat_bits bits) {
    if (list->header.packing == PAT_PACK_VALUES)
        pat_hot_list_replace_value(list, position, tag, bits);
    else if (pat_hot_packs(list, tag))
        pat_hot_words(list)[position] = bits;
    else if (tag == PAT_BOOL && list->header.packing == PAT_PACK_BOOLS)
        pat_hot_bools(list)[position] = bits;
    else
        return false;
    return true;
}

/* For any packing. */
PAT_HOT pat_list *pat_hot_list_set(pat_list *list, int64_t position, pat_tag tag, pat_bits bits) {
    if (PAT_LIKELY(pat_is_unique(list) && pat_hot_try_replace(list, position, tag, bits))) return list;
    pat_bits changed;
    pat_list_set(list, PAT_INT, (pat_bits)position, tag, bits, &changed);
    return pat_as_pointer(changed);
}

/* Drops the count that an unshared list holds on an item. */
PAT_HOT void pat_hot_list_clear(pat_list *list, int64_t position) {
    if (list->header.packing == PAT_PACK_VALUES) pat_hot_list_replace_value(list, position, PAT_UNIT, 0);
}

/* Moves an item out of an unshared list of values. */
PAT_HOT pat_tag pat_hot_list_take(pat_list *list, int64_t position, pat_bits *out) {
    pat_tag tag = pat_hot_list_value(list, position, out);
    pat_hot_list_put_value(list, position, PAT_UNIT, 0);
    return tag;
}

/* Before `count` pushes of items that suit this packing. It is only a hint. */
PAT_HOT pat_list *pat_hot_list_reserve(pat_list *list, int64_t count, int64_t packing) {
    if (count <= (int64_t)(list->capacity - list->length)) return list;
    return pat_list_reserve(list, count, (uint8_t)packing);
}

/* `length` is the list's, which the caller has at hand. */
PAT_HOT pat_list *pat_hot_list_push_int(pat_list *list, int64_t length, int64_t item) {
    if (PAT_UNLIKELY(!pat_hot_has_room(list, length))) return pat_list_append(list, PAT_INT, (pat_bits)item);
    pat_hot_list_put_int(list, length, item);
    list->length = (uint32_t)length + 1;
    return list;
}

PAT_HOT pat_list *pat_hot_list_push_float(pat_list *list, int64_t length, double item) {
    if (PAT_UNLIKELY(!pat_hot_has_room(list, length))) return pat_list_append(list, PAT_FLOAT, pat_of_float(item));
    pat_hot_list_put_float(list, length, item);
    list->length = (uint32_t)length + 1;
    return list;
}

PAT_HOT pat_list *pat_hot_list_push_bool(pat_list *list, int64_t length, bool item) {
    if (PAT_UNLIKELY(!pat_hot_has_room(list, length))) return pat_list_append(list, PAT_BOOL, item);
    pat_hot_list_put_bool(list, length, item);
    list->length = (uint32_t)length + 1;
    return list;
}

/* For any packing. */
PAT_HOT pat_list *pat_hot_list_push(pat_list *list, pat_tag tag, pat_bits bits) {
    uint32_t length = list->length;
    if (PAT_UNLIKELY(!pat_hot_has_room(list, length))) return pat_list_append(list, tag, bits);
    if (list->header.packing == PAT_PACK_VALUES)
        pat_hot_list_put_value(list, length, tag, bits);
    else if (PAT_LIKELY(pat_hot_packs(list, tag)))
        pat_hot_words(list)[length] = bits;
    else if (tag == PAT_BOOL && list->header.packing == PAT_PACK_BOOLS)
        pat_hot_bools(list)[length] = bits;
    else
        return pat_list_append(list, tag, bits);
    list->length = length + 1;
    return list;
}

/* Of a list that is not empty, with any packing. */
PAT_HOT pat_list *pat_hot_list_pop(pat_list *list) {
    list = pat_hot_list_unshare(list);
    pat_hot_list_clear(list, list->length - 1);
    list->length--;
    return list;
}

/* Whether only this thread can reach it. */
PAT_HOT bool pat_hot_is_local(void *object) {
    return pat_count(object) > 0;
}

PAT_HOT pat_list *pat_hot_vec_items(pat_vec *vec) {
    return vec->items;
}

PAT_HOT pat_tag pat_hot_vec_item(pat_vec *vec, int64_t position, pat_bits *out) {
    return pat_hot_list_item_or_unit(vec->items, position, out);
}

PAT_HOT void pat_hot_vec_set(pat_vec *vec, int64_t position, pat_tag tag, pat_bits bits) {
    if (PAT_UNLIKELY(!pat_hot_try_replace(vec->items, position, tag, bits))) pat_vec_set(vec, position, tag, bits);
}

PAT_HOT void pat_hot_vec_push(pat_vec *vec, pat_tag tag, pat_bits bits) {
    vec->items = pat_hot_list_push(vec->items, tag, bits);
}

/* Twins of primitives, for operands of unknown kinds. */

PAT_HOT int64_t pat_hot_length(pat_tag tag, pat_bits bits) {
    if (tag == PAT_LIST) return ((pat_list *)pat_as_pointer(bits))->length;
    if (tag == PAT_STRING) return ((pat_string *)pat_as_pointer(bits))->length;
    return pat_value_length(tag, bits);
}

PAT_HOT pat_tag pat_hot_item(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_bits *out) {
    pat_bits item;
    pat_tag item_tag;
    if (PAT_LIKELY(tag == PAT_LIST && key_tag == PAT_INT)) {
        item_tag = pat_hot_list_item_or_unit(pat_as_pointer(bits), (int64_t)key, &item);
        pat_value_retain(item_tag, item);
        *out = item;
        return item_tag;
    }
    pat_string *string = pat_as_pointer(bits);
    if (tag == PAT_STRING && key_tag == PAT_INT && key < string->direct) {
        pat_string *character = pat_string_chars[string->bytes[key] + 1];
        pat_retain(character);
        *out = pat_of_pointer(character);
        return PAT_STRING;
    }
    pat_bits found = 0;
    item_tag = pat_value_item(tag, bits, key_tag, key, &found);
    *out = found;
    return item_tag;
}

#endif
