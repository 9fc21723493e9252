/* What values in general ask of numbers. Every parameter is borrowed. */
#ifndef PAT_NUMBER_HOOKS_H
#define PAT_NUMBER_HOOKS_H

#include "layout.h"

/* Appends the text of a number of any kind. */
PAT_API void pat_number_append(pat_builder *builder, pat_tag tag, pat_bits bits);
/* `==` on two numbers of any kinds. */
PAT_API bool pat_number_equal(pat_tag tag1, pat_bits bits1, pat_tag tag2, pat_bits bits2);
/* The hash of a bigint or a rational. */
PAT_API uint64_t pat_number_hash(pat_tag tag, pat_bits bits);
/* The `num` conversion of any value, or false where that is an error. */
PAT_API bool pat_number_try_num(pat_tag tag, pat_bits bits, int64_t *out);
/* The `pos` conversion of any value: -1 for no position. */
PAT_API int64_t pat_convert_pos(pat_tag tag, pat_bits bits);

#endif
