#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_state = 1;
static long random_below(long limit) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

typedef struct {
    long key, position;
} record;

static int by_key(record *a, record *b) {
    return a->key < b->key;
}

static record **merge_sort(record **xs, long size, int (*before)(record *, record *)) {
    record **merged = malloc(size * sizeof *merged);
    if (size < 2) return memcpy(merged, xs, size * sizeof *xs);
    long half = size / 2;
    record **left = merge_sort(xs, half, before), **right = merge_sort(xs + half, size - half, before);
    for (long i = 0, j = 0, k = 0; k < size; k++)
        merged[k] = i == half || (j < size - half && before(right[j], left[i])) ? right[j++] : left[i++];
    free(left);
    free(right);
    return merged;
}

int main(int argc, char **argv) {
    static record *records[10000];
    long checksum = 0;
    for (long n = atol(argv[argc - 1]); n > 0;) {
        long size = 0;
        for (; n > 0 && size < 10000; n--, size++) {
            records[size] = malloc(sizeof(record));
            *records[size] = (record){random_below(100000), size};
        }
        record **sorted = merge_sort(records, size, by_key);
        checksum = (checksum * 31 + sorted[50]->position) % 1000003;
        while (size > 0)
            free(sorted[--size]);
        free(sorted);
    }
    printf("checksum %ld\n", checksum);
}
