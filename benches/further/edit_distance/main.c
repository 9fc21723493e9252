#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_state = 1;
static long random_below(long limit) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

static long least(long a, long b) {
    return a < b ? a : b;
}

int main(int argc, char **argv) {
    long total = 0, *table[1001];
    char a[1000], b[1000];
    for (long n = atol(argv[argc - 1]); n > 0; n--) {
        for (int i = 0; i < 1000; i++)
            a[i] = (char)(97 + random_below(7));
        for (int i = 0; i < 1000; i++)
            b[i] = (char)(97 + random_below(7));
        for (int i = 0; i <= 1000; i++) {
            long *row = table[i] = malloc(1001 * sizeof(long));
            for (int j = 0; j <= 1000; j++)
                row[j] = !i || !j ? i + j
                                  : least(least(table[i - 1][j] + 1, row[j - 1] + 1),
                                          table[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
        }
        total += table[1000][1000];
        for (int i = 0; i <= 1000; i++)
            free(table[i]);
    }
    printf("total %ld\n", total);
}
