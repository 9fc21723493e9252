/* Vectors, each a list that nothing else holds, and the rule stores that wrap them. */
#include "runtime.h"

pat_vec *pat_vec_new(pat_tag tag, pat_bits capacity) {
    (void)tag;
    (void)capacity;
    pat_vec *vec = pat_heap_allocate(sizeof *vec, PAT_VEC);
    vec->items = pat_list_new();
    return vec;
}

PAT_INLINE void vec_set_items(pat_vec *vec, pat_list *items) {
    pat_share_like(vec, PAT_LIST, pat_of_pointer(items));
    vec->items = items;
}

void pat_vec_push(pat_vec *vec, pat_tag tag, pat_bits bits) {
    pat_header_lock(&vec->header);
    vec_set_items(vec, pat_list_append(vec->items, tag, bits));
    pat_header_unlock(&vec->header);
}

pat_tag pat_vec_get(pat_vec *vec, int64_t index, pat_bits *out) {
    pat_header_lock(&vec->header);
    bool exists = (uint64_t)index < vec->items->length;
    pat_tag tag = pat_give_copy(exists ? pat_list_peek(vec->items, (size_t)index) : (pat_value){0}, out);
    pat_header_unlock(&vec->header);
    return tag;
}

pat_tag pat_vec_set(pat_vec *vec, int64_t index, pat_tag tag, pat_bits bits) {
    pat_header_lock(&vec->header);
    uint32_t length = vec->items->length;
    if ((uint64_t)index < length) vec_set_items(vec, pat_list_replace(vec->items, (size_t)index, tag, bits));
    pat_header_unlock(&vec->header);
    if ((uint64_t)index < length) return PAT_UNIT;
    pat_value_release(tag, bits);
    return pat_error_no_item("a vec", length, PAT_INT, (pat_bits)index);
}

void pat_vec_detach(pat_vec *vec, uint64_t position) {
    pat_header_lock(&vec->header);
    pat_list_detach(vec->items, position);
    pat_header_unlock(&vec->header);
}

int64_t pat_vec_length(pat_vec *vec) {
    pat_header_lock(&vec->header);
    uint32_t length = vec->items->length;
    pat_header_unlock(&vec->header);
    return length;
}

pat_list *pat_vec_to_list(pat_vec *vec) {
    pat_header_lock(&vec->header);
    pat_list *list = pat_list_extend(pat_list_new(), vec->items, 0, vec->items->length);
    pat_header_unlock(&vec->header);
    return list;
}

void *pat_store_new(pat_vec *cell) {
    pat_pair *store = pat_heap_allocate(sizeof *store, PAT_STORE);
    pat_retain(cell);
    store->first = (pat_value){.tag = PAT_VEC, .bits = pat_of_pointer(cell)};
    store->second = (pat_value){0};
    return store;
}

pat_vec *pat_store_cell(void *store) {
    pat_vec *cell = pat_as_pointer(((pat_pair *)store)->first.bits);
    pat_retain(cell);
    return cell;
}
