/* The language's `==`, by a loop so that depth does not matter. */
#include "runtime.h"

/* Two lists, maps or closures of one shape, whose items from `next` on are still to be compared. */
typedef struct equal_open {
    const pat_header *a, *b;
    uint32_t next, count;
} equal_open;

/* Whether the two are equal, given that the items described in `inner` are. */
PAT_INLINE bool equal_on_top(pat_value a, pat_value b, equal_open *inner) {
    *inner = (equal_open){.a = pat_as_pointer(a.bits), .b = pat_as_pointer(b.bits)};
    if (a.tag == b.tag) {
        switch (a.tag) {
        case PAT_FLOAT: return pat_as_float(a.bits) == pat_as_float(b.bits);
        case PAT_STRING: return pat_string_equal(pat_as_pointer(a.bits), pat_as_pointer(b.bits));
        case PAT_LIST:
            inner->count = ((const pat_list *)inner->a)->length;
            return inner->count == ((const pat_list *)inner->b)->length;
        case PAT_MAP:
            inner->count = ((const pat_table *)inner->a)->used;
            return ((const pat_table *)inner->a)->length == ((const pat_table *)inner->b)->length;
        case PAT_CLOSURE:
            inner->count = ((const pat_closure *)inner->a)->capture_count;
            return ((const pat_closure *)inner->a)->code == ((const pat_closure *)inner->b)->code;
        default:
            if (a.tag < PAT_BIGINT || a.tag > PAT_INTERVAL) return a.bits == b.bits;
        }
    }
    return pat_among(a, PAT_NUMBERS) && pat_among(b, PAT_NUMBERS) && pat_number_equal(a.tag, a.bits, b.tag, b.bits);
}

/* Gives the next two items, unless one map lacks the other's key. */
PAT_INLINE bool equal_next_items(equal_open *open, pat_value *a, pat_value *b) {
    uint32_t at = open->next++;
    if (open->a->tag == PAT_LIST) {
        *a = pat_list_peek((const pat_list *)open->a, at);
        *b = pat_list_peek((const pat_list *)open->b, at);
    } else if (open->a->tag == PAT_CLOSURE) {
        *a = ((const pat_closure *)open->a)->captures[at];
        *b = ((const pat_closure *)open->b)->captures[at];
    } else {
        const pat_entry *entry = &pat_table_entries((const pat_table *)open->a)[at];
        const pat_entry *other =
            entry->key.tag == PAT_UNIT ? entry : pat_map_find((const pat_table *)open->b, entry->key);
        if (!other) return false;
        *a = entry->value;
        *b = other->value;
    }
    return true;
}

static __attribute__((noinline)) bool equal_items(equal_open *open) {
    pat_builder outer = {0};
    bool is_equal = true;
    while (is_equal && (open->next < open->count || pat_builder_pop(&outer, open, sizeof *open))) {
        pat_value a, b;
        equal_open inner;
        is_equal = equal_next_items(open, &a, &b) && equal_on_top(a, b, &inner);
        if (!is_equal || inner.count == 0) continue;
        if (open->next < open->count) pat_builder_append(&outer, (const char *)open, sizeof *open);
        *open = inner;
    }
    if (outer.bytes) pat_builder_discard(&outer);
    return is_equal;
}

bool pat_value_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b) {
    equal_open inner;
    if (!equal_on_top((pat_value){.tag = a_tag, .bits = a}, (pat_value){.tag = b_tag, .bits = b}, &inner)) return false;
    return inner.count == 0 || equal_items(&inner);
}
