/* What a compiled program and the runtime ask of each other, besides primitives and the paths in hot.h. */
#ifndef PAT_PROGRAM_H
#define PAT_PROGRAM_H

#include "layout.h"

/* Defined by the program. */

/* Makes the literals and declares the keys. Runs once, after the runtime's own set-up. */
PAT_API void pat_program_init(void);
/* Runs the top level. Returns PAT_UNIT or PAT_FAILED. */
PAT_API pat_tag pat_program_main(void);
/* Borrows `closure` and consumes `args`. */
PAT_API pat_tag pat_program_call(pat_closure *closure, pat_list *args, pat_bits *out);

/* Defined by the runtime. */

/* Sets `count` literals from their encodings, which follow each other. Numbers are little-endian.
 * A string is PAT_STRING, its 32-bit size and its bytes. A list is PAT_LIST, its 32-bit length and, for each item,
 * a tag and 64 bits. Those of a string or list are the position of an earlier literal. */
PAT_API void pat_literals_make(void **const *literals, const uint8_t *encodings, uint32_t count);
/* Returns a permanent string. */
PAT_API pat_string *pat_string_literal(const char *bytes, uint32_t size);
/* Gives a literal its number as a key. If any has one, "type" has PAT_KEY_TYPE. */
PAT_API void pat_object_declare_key(pat_string *key, uint32_t number);
/* Says that this field of "__vars" is kept in `slot`, which starts as unit. Not used with threads. */
PAT_API void pat_object_declare_var(pat_string *key, pat_value *slot);

/* The slow paths of numbered keys, none of which is "to_s". Not used with threads. The results are borrowed. */
PAT_API const pat_value *pat_object_find(pat_string *object, uint32_t key); /* points at unit if it is absent */
PAT_API void pat_object_store(pat_string *object, uint32_t key, pat_tag tag, pat_bits bits); /* consumes the value */

/* An error is a message, pending on its thread while the calls return PAT_FAILED, and the place that it came from.
 * A site is three little-endian 32-bit numbers: the offset of its file's name in `names`, its line and its column. */
PAT_API void pat_error_declare_names(const char *names);
/* Sets the pending error's place, unless it has one. */
PAT_API PAT_COLD void pat_error_locate(const uint8_t *site);
/* Likewise, and adds the function that holds `site` to the calls that the report lists. Used under `-g`. */
PAT_API PAT_COLD void pat_error_trace(const uint8_t *site, const char *function);
/* Locates the error, reports it and exits with status 1. */
PAT_API PAT_COLD _Noreturn void pat_error_exit(const uint8_t *site);
/* Makes pending the error that the stack ran out in this function. */
PAT_API PAT_COLD void pat_error_stack_exhausted(const char *function);

/* The slow paths of hot.h that are no primitives. */
/* Consumes a shared list, and returns a copy with the same packing. */
PAT_API pat_list *pat_list_copy_shared(pat_list *list);
/* Each consumes its list. The first makes room for items that suit this packing, if there are not too many. */
PAT_API pat_list *pat_list_reserve(pat_list *list, int64_t count, uint8_t packing);
PAT_API pat_list *pat_list_append_copies(pat_list *list, int64_t count, pat_tag tag, pat_bits bits);
/* Returns the items from `start` on, for a parameter named `rest`. */
PAT_API pat_list *pat_list_from(pat_list *list, int64_t start);
/* Packs an unshared list of values if all are ints, all floats or all bools. */
PAT_API void pat_list_settle(pat_list *list);
/* The code at any position, or -1. It changes only caches that compiled code never reads. */
PAT_API __attribute__((pure)) int64_t pat_string_code_outside(pat_string *string, int64_t position);
PAT_API void pat_builder_append_code(pat_builder *builder, int64_t code);

/* Where a back end has no tail calls, a function returns this tag instead, with the call left in these words. */
#define PAT_TAIL_CALL 30
#define PAT_TAIL_WORDS 512
PAT_API extern PAT_PER_THREAD pat_bits pat_tail_words[PAT_TAIL_WORDS];

#ifdef __wasm__
/* The host's stack cannot be seen, so calls are counted: this many more may be entered. */
PAT_API extern int32_t pat_stack_calls_left;
#else
/* No function starts with its frame below this, which leaves room for primitives. Each thread and fiber sets it. */
PAT_API extern PAT_PER_THREAD uintptr_t pat_stack_limit;
#endif

#endif
