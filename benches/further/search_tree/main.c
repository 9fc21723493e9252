#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_state = 1;
static long random_below(long limit) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

typedef struct node {
    long key;
    struct node *left, *right;
} node;

static long dismantle(node *tree) {
    if (!tree) return 0;
    long left = dismantle(tree->left), right = dismantle(tree->right);
    free(tree);
    return 1 + (left > right ? left : right);
}

int main(int argc, char **argv) {
    long n = atol(argv[argc - 1]), total = 0;
    node *root = NULL;
    for (long i = 1; i <= n; i++) {
        node *fresh = calloc(1, sizeof *fresh), **place = &root;
        fresh->key = random_below(1000000);
        while (*place)
            place = fresh->key < (*place)->key ? &(*place)->left : &(*place)->right;
        *place = fresh;
        if (i % 50000 == 0 || i == n) total += dismantle(root), root = NULL;
    }
    printf("total %ld\n", total);
}
