/* The private state of `std/`: fields that no object's name reaches. */
#include "runtime.h"

static pat_lock state_lock;
static pat_table *state_fields;

pat_tag pat_state_get(pat_string *key, pat_bits *out) {
    pat_lock_acquire(&state_lock);
    pat_tag tag = pat_give_copy(*pat_table_place(&state_fields, key), out);
    pat_lock_release(&state_lock);
    return tag;
}

static pat_value state_exchange(pat_string *key, pat_value value) {
    pat_lock_acquire(&state_lock);
    pat_value *place = pat_table_place(&state_fields, key), old = *place;
    *place = value;
    pat_lock_release(&state_lock);
    return old;
}

pat_tag pat_state_take(pat_string *key, pat_bits *out) {
    pat_value old = state_exchange(key, (pat_value){0});
    *out = old.bits;
    return old.tag;
}

void pat_state_set(pat_string *key, pat_tag tag, pat_bits bits) {
    pat_share(tag, bits);
    pat_value old = state_exchange(key, (pat_value){.tag = tag, .bits = bits});
    pat_value_release(old.tag, old.bits);
}

#ifdef PAT_CHECKED
void pat_state_release_all(void) {
    if (state_fields) pat_release(state_fields);
}
#endif
