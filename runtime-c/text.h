/* Strings, string builders, and the text of values. */
#ifndef PAT_TEXT_H
#define PAT_TEXT_H

#include "layout.h"

/* Making strings. The bytes must be valid UTF-8, except for the last. */
PAT_API pat_string *pat_string_new(const char *bytes, size_t size);
PAT_API pat_string *pat_string_from_c(const char *text);
/* Each invalid sequence becomes U+FFFD. */
PAT_API pat_string *pat_string_lossy(const char *bytes, size_t size);
/* How many bytes at the start are whole, valid characters. */
PAT_API size_t pat_utf8_valid_size(const char *bytes, size_t size);

/* Consumes `left`, and appends in place while it is unshared. */
PAT_API pat_string *pat_string_append(pat_string *left, pat_string *right);
/* `a + b` where either is a string. Consumes `a`. */
PAT_API pat_string *pat_string_add(pat_tag a_tag, pat_bits a, pat_tag b_tag, pat_bits b);
PAT_API bool pat_string_equal(const pat_string *a, const pat_string *b);
/* Negative, 0 or positive, by code point. */
PAT_API int pat_string_compare(const pat_string *a, const pat_string *b);
/* Narrows the range to leave out Unicode white space at both ends. */
PAT_API void pat_utf8_trim(const char **start, const char **end);

/* A builder also serves as a local buffer: start from `pat_builder text = {0}`, and end with one of these two. */
PAT_API pat_string *pat_builder_finish(pat_builder *builder);
PAT_API void pat_builder_discard(pat_builder *builder);
/* Returns room for `size` more bytes. The caller adds what it writes to `builder->size`. */
PAT_API char *pat_builder_reserve(pat_builder *builder, size_t size);
PAT_API void pat_builder_append(pat_builder *builder, const char *bytes, size_t size);
PAT_API void pat_builder_append_c(pat_builder *builder, const char *text);
PAT_API void pat_builder_append_int(pat_builder *builder, int64_t number);
/* What `print` shows. */
PAT_API void pat_builder_append_text(pat_builder *builder, pat_tag tag, pat_bits bits);
/* What messages show: `the string "41"`. */
PAT_API void pat_builder_append_shown(pat_builder *builder, pat_tag tag, pat_bits bits);

PAT_API pat_string *pat_value_text(pat_tag tag, pat_bits bits);

#endif
