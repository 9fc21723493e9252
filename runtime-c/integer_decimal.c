/* Integers to and from decimal digits. Long ones are split in two at a power of ten, again and again. */
#include "integer.h"

/* A chunk is as many digits as always fit a limb. */
enum { DECIMAL_CHUNK = 19, DECIMAL_SPLIT_FROM = 24 /* limbs */ };
#define DECIMAL_CHUNK_BASE UINT64_C(10000000000000000000)

/* Ten to the power `DECIMAL_CHUNK << level`, for the levels needed so far. */
typedef struct decimal_powers {
    unsigned count;
    pat_value values[32];
} decimal_powers;

static pat_value decimal_power(decimal_powers *powers, unsigned level) {
    if (powers->count == 0) powers->values[powers->count++] = pat_integer_from_limb(DECIMAL_CHUNK_BASE, false);
    for (; powers->count <= level; powers->count++) {
        pat_value last = powers->values[powers->count - 1];
        powers->values[powers->count] = pat_integer_multiply(last, last);
    }
    return powers->values[level];
}

static void decimal_powers_end(decimal_powers *powers) {
    while (powers->count > 0)
        pat_let_go(powers->values[--powers->count]);
}

/* The level that splits this many chunks most evenly, leaving some above the split. */
static unsigned decimal_level(size_t chunks) {
    return 63 - __builtin_clzll(chunks * 2 / 3);
}

/* Writes the magnitude so that it ends at `end`, over text that is all zeros. */
static void decimal_write(char *end, pat_value a, decimal_powers *powers) {
    pat_integer_view x;
    pat_integer_look(a, &x);
    if (x.size >= DECIMAL_SPLIT_FROM) {
        unsigned level = decimal_level(x.size);
        pat_value low, high = pat_integer_divide(a, decimal_power(powers, level), &low);
        decimal_write(end, low, powers);
        pat_let_go(low);
        decimal_write(end - ((size_t)DECIMAL_CHUNK << level), high, powers);
        pat_let_go(high);
        return;
    }
    pat_limb rest[DECIMAL_SPLIT_FROM];
    memcpy(rest, x.limbs, x.size * sizeof *rest);
    for (size_t size = x.size; size > 0; size = pat_limbs_trim(rest, size), end -= DECIMAL_CHUNK) {
        pat_limb chunk = pat_limbs_divide_by_limb(rest, rest, size, DECIMAL_CHUNK_BASE);
        for (char *digit = end; chunk > 0; chunk /= 10)
            *--digit = (char)('0' + chunk % 10);
    }
}

void pat_integer_append(pat_builder *builder, pat_value a) {
    if (a.tag == PAT_INT) {
        pat_builder_append_int(builder, (int64_t)a.bits);
        return;
    }
    const pat_bigint *big = pat_as_pointer(a.bits);
    if (big->negative) pat_builder_append(builder, "-", 1);
    size_t room = (size_t)big->size * (DECIMAL_CHUNK + 1), zeros = 0;
    char *text = memset(pat_builder_reserve(builder, room), '0', room);
    decimal_powers powers;
    powers.count = 0;
    decimal_write(text + room, a, &powers);
    decimal_powers_end(&powers);
    while (text[zeros] == '0')
        zeros++;
    memmove(text, text + zeros, room - zeros);
    builder->size += (uint32_t)(room - zeros);
}

static pat_limb decimal_read_chunk(const char *digits, size_t count) {
    pat_limb chunk = 0;
    for (size_t i = 0; i < count; i++)
        chunk = chunk * 10 + (pat_limb)(digits[i] - '0');
    return chunk;
}

static pat_value decimal_read(const char *digits, size_t count, decimal_powers *powers) {
    size_t chunks = count / DECIMAL_CHUNK, odd = count % DECIMAL_CHUNK;
    if (chunks >= DECIMAL_SPLIT_FROM) {
        unsigned level = decimal_level(chunks);
        size_t above = count - ((size_t)DECIMAL_CHUNK << level);
        pat_value high = decimal_read(digits, above, powers), low = decimal_read(digits + above, count - above, powers);
        pat_replace(&high, pat_integer_add_to(pat_integer_multiply(high, decimal_power(powers, level)), low));
        pat_let_go(low);
        return high;
    }
    pat_bigint *big = pat_bigint_allocate(chunks + 1);
    big->limbs[0] = decimal_read_chunk(digits, odd);
    for (size_t size = 1; size <= chunks; size++) {
        pat_limb chunk = decimal_read_chunk(digits + odd + (size - 1) * DECIMAL_CHUNK, DECIMAL_CHUNK);
        big->limbs[size] = pat_limbs_scale(big->limbs, big->limbs, size, DECIMAL_CHUNK_BASE);
        pat_limbs_add(big->limbs, big->limbs, size + 1, &chunk, 1);
    }
    return pat_bigint_finish(big, chunks + 1, false);
}

pat_value pat_integer_parse(const char *digits, size_t count) {
    if (count <= DECIMAL_CHUNK) return pat_integer_from_limb(decimal_read_chunk(digits, count), false);
    decimal_powers powers;
    powers.count = 0;
    pat_value integer = decimal_read(digits, count, &powers);
    decimal_powers_end(&powers);
    return integer;
}
