/* Each thread's generator: SplitMix64 (Steele, Lea and Flood, 2014). */
#include "number.h"

static PAT_PER_THREAD uint64_t random_state;

void pat_random_seed(int64_t seed) {
    random_state = (uint64_t)seed;
}

/* The top 63 bits of the next output. */
int64_t pat_random_bits(void) {
    uint64_t mixed = random_state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (int64_t)((mixed ^ mixed >> 31) >> 1);
}
