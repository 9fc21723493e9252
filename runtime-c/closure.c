/* Primitives on closures. */
#include "runtime.h"

pat_tag pat_closure_call(pat_closure *closure, pat_list *args, pat_bits *out) {
    return pat_program_call(closure, args, out);
}

int64_t pat_closure_arity(pat_closure *closure) {
    return closure->arity;
}

pat_list *pat_closure_try_call(pat_closure *closure) {
    pat_bits bits = 0;
    pat_tag tag = pat_program_call(closure, pat_list_new(), &bits);
    pat_string *outcome = pat_string_from_c(tag == PAT_FAILED ? "Err" : "Ok");
    if (tag == PAT_FAILED) tag = pat_give_object(PAT_STRING, pat_error_catch(), &bits);
    return pat_list_append(pat_list_append(pat_list_new(), PAT_STRING, pat_of_pointer(outcome)), tag, bits);
}
