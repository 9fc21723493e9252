/* The float nearest to a decimal. One product brackets the value, and nearly always both ends round alike (Eisel and
 * Lemire, 2021). Exact division settles the rest. */
#include "floats.h"

/* A limb holds 19 digits. No float, and no point halfway between two, has more than 768. */
enum { SPELLING_QUICK_DIGITS = 19, SPELLING_EXACT_DIGITS = 800 };

/* The value is 0.DIGITS times ten to the power `magnitude`. A point may stand among the digits. */
typedef struct float_spelling {
    const char *digits, *end;
    int64_t magnitude;
} float_spelling;

static const char *spelling_skip_digits(const char *text, const char *end) {
    while (text < end && *text >= '0' && *text <= '9')
        text++;
    return text;
}

static bool spelling_take_sign(const char **text, const char *end) {
    return *text < end && (**text == '+' || **text == '-') && *(*text)++ == '-';
}

static bool spelling_is_word(const char *text, const char *end, const char *word) {
    for (; text < end && *word && (*text | ' ') == *word; text++)
        word++;
    return text == end && !*word;
}

/* Leaves out the zeros at both ends of the digits. */
static bool spelling_read(const char *text, const char *end, float_spelling *out) {
    const char *point = spelling_skip_digits(text, end);
    bool has_point = point < end && *point == '.';
    const char *stop = has_point ? spelling_skip_digits(point + 1, end) : point;
    if (stop - text == has_point) return false;

    int64_t exponent = 0;
    if (stop < end) {
        const char *at = stop + 1;
        bool negative = spelling_take_sign(&at, end);
        if ((*stop | ' ') != 'e' || at == end || spelling_skip_digits(at, end) != end) return false;
        /* Beyond this, no string has enough digits to bring the value back into range. */
        for (; at < end && exponent < INT64_C(1) << 40; at++)
            exponent = exponent * 10 + (*at - '0');
        if (negative) exponent = -exponent;
    }
    while (text < stop && (*text == '0' || *text == '.'))
        text++;
    while (text < stop && (stop[-1] == '0' || stop[-1] == '.'))
        stop--;
    *out = (float_spelling){text, stop, exponent + (point - text) + (text > point)};
    return true;
}

static PAT_COLD double spelling_divide_exactly(const float_spelling *spelling) {
    char digits[SPELLING_EXACT_DIGITS + 1];
    size_t count = 0;
    const char *at = spelling->digits;
    for (; at < spelling->end && count < SPELLING_EXACT_DIGITS; at++) {
        if (*at != '.') digits[count++] = *at;
    }
    if (at < spelling->end) digits[count++] = '1';

    int64_t exponent = spelling->magnitude - (int64_t)count;
    pat_value integer = pat_integer_parse(digits, count);
    pat_value power = pat_integer_power(pat_make_int(10), pat_int_magnitude(exponent));
    if (exponent > 0) pat_replace(&integer, pat_integer_multiply(integer, power));
    double number = exponent < 0 ? pat_float_from_ratio(integer, power) : pat_float_from_integer(integer);
    pat_let_go(integer);
    pat_let_go(power);
    return number;
}

static double spelling_round(const float_spelling *spelling) {
    if (spelling->digits == spelling->end || spelling->magnitude < -323) return 0.0;
    if (spelling->magnitude > 309) return __builtin_inf();
    pat_limb leading = 0;
    int count = 0;
    const char *at = spelling->digits;
    for (; at < spelling->end && count < SPELLING_QUICK_DIGITS; at++) {
        if (*at == '.') continue;
        leading = leading * 10 + (pat_limb)(*at - '0');
        count++;
    }
    int exponent = (int)spelling->magnitude - count, zeros = __builtin_clzll(leading);
    pat_limb unused, least;
    pat_limb_multiply(leading << zeros, pat_float_power_of_ten(exponent, &unused), &least);
    /* The product and the power were each cut short, and so may the digits have been. */
    pat_limb greatest = least + 2 + (at < spelling->end ? UINT64_C(1) << zeros : 0);
    int scale = pat_float_log2_of_ten(exponent) + 1 - zeros;
    double number = pat_float_nearest(least, scale);
    if (greatest > least && number == pat_float_nearest(greatest, scale)) return number;
    return spelling_divide_exactly(spelling);
}

bool pat_float_parse(const char *text, const char *end, double *out) {
    bool negative = spelling_take_sign(&text, end);
    float_spelling spelling;
    if (spelling_read(text, end, &spelling)) {
        *out = spelling_round(&spelling);
    } else if (spelling_is_word(text, end, "inf") || spelling_is_word(text, end, "infinity")) {
        *out = __builtin_inf();
    } else if (spelling_is_word(text, end, "nan")) {
        *out = __builtin_nan("");
    } else {
        return false;
    }
    if (negative) *out = -*out;
    return true;
}
