#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_state = 1;
static long random_below(long limit) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

enum { SLOTS = 1 << 18 };
static struct slot {
    int key, depth;
} depths[SLOTS];
static int queue[90000][2];
static char maze[300][300];

static struct slot *find(int key) {
    for (uint32_t at = (uint32_t)key * 2654435761u >> 14;; at++)
        if (depths[at % SLOTS].key < 0 || depths[at % SLOTS].key == key) return &depths[at % SLOTS];
}

int main(int argc, char **argv) {
    const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    long total = 0;
    for (long n = atol(argv[argc - 1]); n > 0; n--) {
        for (int y = 0; y < 300; y++)
            for (int x = 0; x < 300; x++)
                maze[y][x] = "#...."[random_below(5)];
        memset(depths, -1, sizeof depths);
        *find(150 * 300 + 150) = (struct slot){150 * 300 + 150, 0};
        queue[0][0] = queue[0][1] = 150;
        for (int next = 0, size = 1; next < size; next++) {
            int depth = find(queue[next][1] * 300 + queue[next][0])->depth;
            total += depth;
            for (int k = 0; k < 4; k++) {
                int x = queue[next][0] + steps[k][0], y = queue[next][1] + steps[k][1];
                if (x < 0 || y < 0 || x >= 300 || y >= 300 || maze[y][x] == '#' || find(y * 300 + x)->key >= 0)
                    continue;
                *find(y * 300 + x) = (struct slot){y * 300 + x, depth + 1};
                queue[size][0] = x, queue[size++][1] = y;
            }
        }
    }
    printf("total %ld\n", total);
}
