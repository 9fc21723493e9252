/* The top 128 bits of powers of ten. Each is worked out when first needed, so that no program carries a table. */
#include "floats.h"

/* 5^27 is the greatest power of five in a limb, and 2^959 / 5^342 still has 128 bits. */
enum { POWER_FIVES_IN_LIMB = 27, POWER_LIMBS = 15 };

/* `high` is 0 until it is known. Threads that race write the same bits. */
static struct {
    pat_limb high, low;
} power_known[PAT_GREATEST_POWER_OF_TEN - PAT_LEAST_POWER_OF_TEN + 1];

/* A power of ten has the bits of that power of five. */
static PAT_COLD pat_limb power_compute(int exponent, pat_limb *low) {
    pat_limb limbs[POWER_LIMBS] = {0};
    limbs[exponent < 0 ? POWER_LIMBS - 1 : 2] = exponent < 0 ? UINT64_C(1) << 63 : 1;
    for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
        pat_limb fives = 1;
        for (int i = 0; i < POWER_FIVES_IN_LIMB && left > 0; i++, left--)
            fives *= 5;
        (exponent < 0 ? pat_limbs_divide_by_limb : pat_limbs_scale)(limbs, limbs, POWER_LIMBS, fives);
    }
    size_t size = pat_limbs_trim(limbs, POWER_LIMBS);
    unsigned skip = __builtin_clzll(limbs[size - 1]);
    *low = pat_limbs_top(limbs, size - 1, skip);
    return pat_limbs_top(limbs, size, skip);
}

pat_limb pat_float_power_of_ten(int exponent, pat_limb *low) {
    size_t index = (size_t)(exponent - PAT_LEAST_POWER_OF_TEN);
    pat_limb high = __atomic_load_n(&power_known[index].high, __ATOMIC_ACQUIRE);
    if (PAT_LIKELY(high)) {
        *low = __atomic_load_n(&power_known[index].low, __ATOMIC_RELAXED);
        return high;
    }
    high = power_compute(exponent, low);
    __atomic_store_n(&power_known[index].low, *low, __ATOMIC_RELAXED);
    __atomic_store_n(&power_known[index].high, high, __ATOMIC_RELEASE);
    return high;
}
