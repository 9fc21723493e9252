#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double plate[128][128];

int main(int argc, char **argv) {
    for (int y = 0; y < 128; y++)
        for (int x = 0; x < 128; x++)
            plate[y][x] = x ? 1 : 100;
    for (long n = atol(argv[argc - 1]); n > 0; n--)
        for (int y = 1; y < 127; y++)
            for (int x = 1; x < 127; x++)
                plate[y][x] = (plate[y - 1][x] + plate[y + 1][x] + plate[y][x - 1] + plate[y][x + 1]) / 4;
    printf("%.9f\n", plate[64][2]);
}
