/* A fused multiply-add would round differently from the other engines. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#elif defined(__FP_FAST_FMA) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

/* Endless recursion is an error that the program reports when it runs. */
#if defined(__clang__) || __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#endif

#define PAT_LOCAL static __attribute__((unused))

/* Integer operations that C leaves undefined, or to the implementation, on signed operands. */
#define PAT_OPERATIONS(n)                                                                                              \
    PAT_INLINE int##n##_t pat_add##n(uint##n##_t a, uint##n##_t b) {                                                   \
        return (int##n##_t)(a + b);                                                                                    \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_subtract##n(uint##n##_t a, uint##n##_t b) {                                              \
        return (int##n##_t)(a - b);                                                                                    \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_multiply##n(uint##n##_t a, uint##n##_t b) {                                              \
        return (int##n##_t)(a * b);                                                                                    \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_divide##n(int##n##_t a, int##n##_t b) {                                                  \
        return a / b;                                                                                                  \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_remainder##n(int##n##_t a, int##n##_t b) {                                               \
        return a % b;                                                                                                  \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_shift_left##n(uint##n##_t a, uint##n##_t count) {                                        \
        return (int##n##_t)(a << count);                                                                               \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_shift_right##n(int##n##_t a, uint##n##_t count) {                                        \
        return a >> count;                                                                                             \
    }                                                                                                                  \
    PAT_INLINE int##n##_t pat_shift_right_unsigned##n(uint##n##_t a, uint##n##_t count) {                              \
        return (int##n##_t)(a >> count);                                                                               \
    }                                                                                                                  \
    PAT_INLINE bool pat_below##n(uint##n##_t a, uint##n##_t b) {                                                       \
        return a < b;                                                                                                  \
    }
PAT_OPERATIONS(32)
PAT_OPERATIONS(64)

PAT_INLINE int64_t pat_rotate_right32(uint64_t a, uint64_t count) {
    return (uint32_t)a >> count | (uint32_t)a << (-count & 31);
}
