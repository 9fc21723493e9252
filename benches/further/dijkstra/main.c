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
    long first, second;
} pair;
static pair graph[20000][6], heap[120001];
static long best[20000];

static void sift_up(long i, pair entry) {
    for (; i > 0 && heap[(i - 1) / 2].first > entry.first; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = entry;
}

static pair take_least(long size) {
    pair top = heap[0], last = heap[--size];
    long i = 0;
    while (2 * i + 1 < size) {
        long child = 2 * i + 1;
        if (child + 1 < size && heap[child + 1].first < heap[child].first) child++;
        if (heap[child].first >= last.first) break;
        heap[i] = heap[child];
        i = child;
    }
    heap[i] = last;
    return top;
}

int main(int argc, char **argv) {
    for (long node = 0; node < 20000; node++) {
        graph[node][0] = (pair){(node + 1) % 20000, 1000};
        for (int k = 1; k < 6; k++) {
            graph[node][k].first = random_below(20000);
            graph[node][k].second = 1 + random_below(1000);
        }
    }
    long total = 0;
    for (long source = 0; source < atol(argv[argc - 1]); source++) {
        for (long node = 0; node < 20000; node++)
            best[node] = 1000000000;
        best[source] = 0;
        sift_up(0, (pair){0, source});
        for (long size = 1; size > 0;) {
            pair entry = take_least(size--);
            for (int k = 0; k < 6 && entry.first == best[entry.second]; k++) {
                pair edge = graph[entry.second][k];
                if (entry.first + edge.second >= best[edge.first]) continue;
                best[edge.first] = entry.first + edge.second;
                sift_up(size++, (pair){best[edge.first], edge.first});
            }
        }
        for (long node = 0; node < 20000; node++)
            total += best[node];
    }
    printf("total %ld\n", total);
}
