#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_state = 1;
static long random_below(long limit) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

/* A phrase is a piece of the text, so none is copied. */
typedef struct {
    const char *start;
    int size, code;
} phrase;
enum { SLOTS = 1 << 17 };
static phrase table[SLOTS], phrases[200000];
static char text[200016], expanded[200016], letters[128];
static int codes[200000];

static phrase *find(const char *start, int size) {
    uint32_t hash = 2166136261u;
    for (int i = 0; i < size; i++)
        hash = (hash ^ (uint8_t)start[i]) * 16777619;
    for (;; hash++) {
        phrase *slot = &table[hash % SLOTS];
        if (!slot->size || (slot->size == size && !memcmp(slot->start, start, size))) return slot;
    }
}

int main(int argc, char **argv) {
    const char *words[] = {"the ", "quick ", "brown ", "fox ", "jumps ", "over ",
                           "a ",   "lazy ",  "dog ",   "and ", "runs ",  "away. "};
    long total = 0;
    for (long n = atol(argv[argc - 1]); n > 0; n--) {
        char *end = text;
        while (end - text < 200000)
            end = stpcpy(end, words[random_below(12)]);
        memset(table, 0, sizeof table);
        int next = 0, count = 0;
        for (; next < 128; next++) {
            letters[next] = (char)next;
            phrases[next] = *find(letters + next, 1) = (phrase){letters + next, 1, next};
        }
        char *start = text;
        for (char *at = text; at < end; at++) {
            phrase *longer = find(start, at + 1 - start);
            if (longer->size) continue;
            codes[count++] = find(start, at - start)->code;
            *longer = (phrase){start, at + 1 - start, next++};
            start = at;
        }
        codes[count++] = find(start, end - start)->code;
        char *out = expanded;
        for (int i = 0; i < count; i++) {
            phrase piece = phrases[codes[i]];
            phrases[128 + i] = (phrase){out, piece.size + 1, 0};
            for (int k = 0; k < piece.size; k++)
                *out++ = piece.start[k];
        }
        if (out - expanded == end - text && !memcmp(text, expanded, end - text)) total += count;
    }
    printf("codes %ld\n", total);
}
