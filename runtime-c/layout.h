/* The heap objects that compiled code reads and writes in line. */
#ifndef PAT_LAYOUT_H
#define PAT_LAYOUT_H

#include "value.h"

/* The most bytes in a string, and items in a list. */
#define PAT_MAX_LENGTH INT32_MAX

#define PAT_FIRST_SLOTS 8

/* The fields of an object.
 *
 * The compiler numbers the keys that the program spells out. The field with key `k` has its home in
 * the slot that `k` picks modulo their number, so one comparison of that slot's `key` finds it. A key away from its
 * home is found by the slow path, and the table grows, within reason, to bring it home. A free slot has key 0. Other
 * keys are in `others`. */
typedef struct pat_record {
    pat_header header;
    uint32_t mask; /* the offset in bytes of the last slot */
    uint32_t used;
    pat_value *slots;
    struct pat_methods *methods; /* of this object's `type`; never null */
    struct pat_table *others;
    pat_value first_slots[PAT_FIRST_SLOTS];
} pat_record;

PAT_INLINE pat_value *pat_record_home(const pat_record *record, uint32_t key) {
    /* The low bits are always set. Saying so spares small keys the mask. */
    uint32_t mask = record->mask | (PAT_FIRST_SLOTS - 1) * (uint32_t)sizeof(pat_value);
    return (pat_value *)((char *)record->slots + (key * (uint32_t)sizeof(pat_value) & mask));
}

#define PAT_KEY_TYPE 1

#define PAT_NUMBERED_METHODS 256

/* The methods remembered for a type. It lasts for good, so that objects need not count it. */
typedef struct pat_methods {
    pat_header header;
    struct pat_table *by_name;
    /* The same closures again, or null, by the numbers of their keys. */
    struct pat_closure *numbered[PAT_NUMBERED_METHODS];
} pat_methods;

PAT_API extern pat_methods pat_methods_none;

/* A record that never has a field. */
PAT_API extern pat_record pat_record_none;

/* A string with fewer bytes than this is padded to it with NULs, so that it can be hashed and compared as two words. */
#define PAT_SHORT_STRING 16

/* UTF-8, followed by a NUL. A literal that is a numbered key has the number as its `packing`, if it fits. */
typedef struct pat_string {
    pat_header header;
    uint32_t size;   /* in bytes */
    uint32_t length; /* in characters */
    uint32_t direct; /* `length` if all are ASCII, otherwise 0: positions below it are offsets */
    uint32_t hash;   /* 0 until it is needed */
    /* Never null: the object that this string names once it has been looked up, and `pat_record_none` before. */
    pat_record *record;
    char bytes[];
} pat_string;

/* Permanent strings: the empty one first, then each ASCII character at its code plus 1. */
PAT_API extern pat_string *pat_string_chars[129];

/* How a list holds its items. A list is packed from its first item until it gets one of another kind. */
enum {
    PAT_PACK_VALUES = 1, /* pat_value */
    PAT_PACK_INTS = 2,   /* pat_bits */
    PAT_PACK_FLOATS = 4, /* pat_bits */
    PAT_PACK_BOOLS = 8,  /* uint8_t */
    PAT_PACK_ANY = 15    /* only `pat_list_empty` */
};

/* The items follow directly. */
typedef struct pat_list {
    pat_header header;
    uint32_t length;
    uint32_t capacity;
} pat_list;

/* Permanent, with no capacity. Every list that has never had an item is this one. */
PAT_API extern pat_list pat_list_empty;

typedef struct pat_vec {
    pat_header header;
    pat_list *items; /* held by nothing else, unless it is `pat_list_empty` */
} pat_vec;

typedef struct pat_builder {
    pat_header header;
    uint32_t size;
    uint32_t capacity;
    char *bytes;
} pat_builder;

typedef void (*pat_code)(void);

/* Only compiled code can call `code` and `spread`. Closures from one literal have the same `code`. */
typedef struct pat_closure {
    pat_header header;
    int32_t arity; /* -1 if the last parameter is `rest` */
    uint32_t capture_count;
    pat_code code;   /* takes the closure and `arity` arguments */
    pat_code spread; /* takes the closure and a list of any number of arguments */
    pat_value captures[];
} pat_closure;

#endif
