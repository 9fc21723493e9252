/* The messages that numbers share. The interpreter words them alike. */
#include "tower.h"

pat_value pat_fail_kind(const char *place, const char *wanted, pat_value value) {
    return PAT_FAILURE_SHOWING(value, value, "%s must be %s, not %v%s", place, wanted, pat_string_repair(value, value));
}

pat_value pat_fail_operands(pat_operator op, pat_value a, pat_value b) {
    static const char *const formats[] = {
        [PAT_ADD] = "cannot add %v and %v%s",
        [PAT_SUBTRACT] = "cannot subtract %v from %v%s",
        [PAT_MULTIPLY] = "cannot multiply %v by %v%s",
        [PAT_DIVIDE] = "cannot divide %v by %v%s",
        [PAT_REMAINDER] = "cannot take the remainder of %v by %v%s",
    };
    const char *repair = pat_string_repair(a, b);
    if (a.tag == PAT_LIST && b.tag == PAT_LIST && op == PAT_ADD) repair = "; join lists with `list_concat`";
    if (pat_among(a, PAT_MODINTS) && pat_among(b, PAT_MODINTS) && op != PAT_REMAINDER) {
        repair = ", as their moduli differ";
    }
    return op == PAT_SUBTRACT ? PAT_FAILURE_SHOWING(b, a, formats[op], repair)
                              : PAT_FAILURE_SHOWING(a, b, formats[op], repair);
}

pat_value pat_fail_too_large(void) {
    return PAT_FAILURE("the result is too large: an exact number is limited to about %d bits", PAT_MAX_EXACT_BITS);
}
