/* The primitives on values, collections, objects and closures. Their rows in the builtin table describe them. */
#ifndef PAT_PRIMITIVES_H
#define PAT_PRIMITIVES_H

#include "table.h"

PAT_API bool pat_value_truthy(pat_tag tag, pat_bits bits);
PAT_API bool pat_value_not(pat_tag tag, pat_bits bits);
PAT_API bool pat_value_equal(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b);
PAT_API bool pat_value_is(pat_tag tag, pat_bits bits, int64_t kinds);
PAT_API pat_tag pat_value_expect(pat_tag tag, pat_bits bits, int64_t kinds, pat_string *place, pat_bits *out);
PAT_API pat_tag pat_value_fail(pat_string *message);
PAT_API pat_string *pat_value_type_name(pat_tag tag, pat_bits bits);
PAT_API pat_string *pat_value_inspect(pat_tag tag, pat_bits bits);
PAT_API pat_string *pat_value_shown(pat_tag tag, pat_bits bits);
PAT_API int64_t pat_value_length(pat_tag tag, pat_bits bits);
PAT_API pat_tag pat_value_item(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_bits *out);
PAT_API pat_tag pat_value_item_set(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_tag item_tag,
                                   pat_bits item, pat_bits *out);
PAT_API pat_tag pat_value_item_detach(pat_tag tag, pat_bits bits, pat_tag key_tag, pat_bits key, pat_bits *out);

PAT_API pat_tag pat_list_push(pat_tag tag, pat_bits list, pat_tag item_tag, pat_bits item, pat_bits *out);
PAT_API pat_tag pat_list_set(pat_list *list, pat_tag key_tag, pat_bits key, pat_tag item_tag, pat_bits item,
                             pat_bits *out);
PAT_API pat_tag pat_list_fill(int64_t count, pat_tag tag, pat_bits bits, pat_bits *out);
PAT_API pat_tag pat_list_pop(pat_list *list, pat_bits *out);
PAT_API pat_list *pat_list_extend(pat_list *list, pat_list *more, int64_t from, int64_t to);
PAT_API pat_list *pat_list_slice(pat_list *list, int64_t from, int64_t to);
PAT_API pat_list *pat_list_move(pat_list *list, int64_t from, int64_t to);

PAT_API int64_t pat_string_code_at(pat_string *string, int64_t position);
PAT_API pat_string *pat_string_part(pat_string *string, int64_t start, int64_t count);
PAT_API pat_string *pat_string_from_code(pat_tag tag, pat_bits bits);
PAT_API int64_t pat_string_find(pat_string *string, pat_string *part, int64_t from);
PAT_API int64_t pat_string_size(pat_string *string);
PAT_API int64_t pat_string_byte_at(pat_string *string, int64_t offset);
PAT_API pat_string *pat_string_byte_slice(pat_string *string, int64_t from, int64_t to);
PAT_API int64_t pat_string_byte_find(pat_string *string, pat_string *part, int64_t from);
PAT_API pat_list *pat_string_split(pat_string *string, pat_string *separator);

PAT_API pat_table *pat_map_empty(void);
PAT_API pat_tag pat_map_get_or(pat_table *map, pat_tag tag, pat_bits key, pat_tag default_tag, pat_bits default_bits,
                               pat_bits *out);
PAT_API pat_tag pat_map_has(pat_table *map, pat_tag tag, pat_bits key, pat_bits *out);
PAT_API pat_tag pat_map_set(pat_table *map, pat_tag tag, pat_bits key, pat_tag value_tag, pat_bits value,
                            pat_bits *out);
PAT_API pat_tag pat_map_remove(pat_table *map, pat_tag tag, pat_bits key, pat_bits *out);
PAT_API pat_list *pat_map_keys(pat_table *map);
PAT_API pat_list *pat_map_values(pat_table *map);

PAT_API pat_vec *pat_vec_new(pat_tag tag, pat_bits capacity);
PAT_API void pat_vec_push(pat_vec *vec, pat_tag tag, pat_bits bits);
PAT_API pat_tag pat_vec_get(pat_vec *vec, int64_t index, pat_bits *out);
PAT_API pat_tag pat_vec_set(pat_vec *vec, int64_t index, pat_tag tag, pat_bits bits);
PAT_API int64_t pat_vec_length(pat_vec *vec);
PAT_API pat_list *pat_vec_to_list(pat_vec *vec);
PAT_API void *pat_store_new(pat_vec *cell);
PAT_API pat_vec *pat_store_cell(void *store);

PAT_API pat_builder *pat_builder_new(void);
PAT_API void pat_builder_push(pat_builder *builder, pat_tag tag, pat_bits bits);
PAT_API void pat_builder_push_slice(pat_builder *builder, pat_string *string, int64_t from, int64_t to);
PAT_API pat_string *pat_builder_string(pat_builder *builder);

PAT_API pat_tag pat_bytes_new(int64_t count, pat_bits *out);
PAT_API int64_t pat_bytes_length(pat_builder *bytes);
PAT_API pat_tag pat_bytes_get(pat_builder *bytes, int64_t position, pat_bits *out);
PAT_API pat_tag pat_bytes_set(pat_builder *bytes, int64_t position, int64_t byte);
PAT_API pat_tag pat_bytes_push(pat_builder *bytes, int64_t byte);
PAT_API void pat_bytes_extend(pat_builder *bytes, pat_builder *more);
PAT_API pat_tag pat_bytes_slice(pat_builder *bytes, int64_t start, int64_t count, pat_bits *out);
PAT_API bool pat_bytes_equal(pat_builder *a, pat_builder *b);
PAT_API pat_builder *pat_bytes_from_string(pat_string *string);
PAT_API pat_tag pat_bytes_to_string(pat_builder *bytes, pat_bits *out);

PAT_API pat_tag pat_object_get(pat_tag tag, pat_bits object, pat_string *key, pat_bits *out);
PAT_API void pat_object_set(pat_string *object, pat_string *key, pat_tag tag, pat_bits bits);
PAT_API void pat_object_detach(pat_tag tag, pat_bits object, pat_string *key, pat_tag old_tag, pat_bits old);
PAT_API void pat_object_delete(pat_string *object);
PAT_API pat_tag pat_method_cached(pat_tag tag, pat_bits object, pat_string *key, pat_bits *out);
PAT_API void pat_method_remember(pat_string *object, pat_string *key, pat_closure *method);
PAT_API void pat_method_forget_all(void);
PAT_API pat_tag pat_state_get(pat_string *key, pat_bits *out);
PAT_API pat_tag pat_state_take(pat_string *key, pat_bits *out);
PAT_API void pat_state_set(pat_string *key, pat_tag tag, pat_bits bits);

PAT_API pat_tag pat_closure_call(pat_closure *closure, pat_list *args, pat_bits *out);
PAT_API int64_t pat_closure_arity(pat_closure *closure);
PAT_API pat_list *pat_closure_try_call(pat_closure *closure);

#endif
