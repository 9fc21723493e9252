/* Values made from the bytes that the system gives. */
#include "runtime.h"

pat_tag pat_system_give_text(pat_os_result result, pat_builder *text, pat_bits *out) {
    if (result >= 0 && text->size && pat_utf8_valid_size(text->bytes, text->size) != text->size)
        result = PAT_OS_NOT_TEXT;
    if (result < 0) {
        pat_builder_discard(text);
        return pat_system_give_int(result, out);
    }
    *out = pat_of_pointer(pat_builder_finish(text));
    return PAT_STRING;
}

pat_tag pat_system_give_bytes(pat_os_result result, pat_builder *bytes, pat_bits *out) {
    if (result >= 0) *out = pat_of_pointer(pat_bytes_copy(bytes->size ? bytes->bytes : "", bytes->size));
    pat_builder_discard(bytes);
    return result < 0 ? pat_system_give_int(result, out) : PAT_BYTES;
}

pat_string *pat_io_decode(pat_builder *bytes) {
    return pat_string_lossy(bytes->size ? bytes->bytes : "", bytes->size);
}

pat_string *pat_system_lossy(pat_builder *text) {
    pat_string *string = pat_io_decode(text);
    pat_builder_discard(text);
    return string;
}

pat_list *pat_system_list(pat_builder *texts) {
    pat_list *list = pat_list_new();
    for (size_t at = 0, size; at < texts->size; at += size + 1) {
        size = strlen(texts->bytes + at);
        list = pat_list_append(list, PAT_STRING, pat_of_pointer(pat_string_lossy(texts->bytes + at, size)));
    }
    pat_builder_discard(texts);
    return list;
}
