#include <ctype.h>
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
    enum { NUMBER, NAME, SYMBOL } kind;
    long value;
    struct node *left, *right;
} node;
static char text[8192];
static node tokens[4096], code[4096];

static char *generate(char *out, int depth) {
    if (depth == 0) return random_below(3) == 0 ? stpcpy(out, "width") : out + sprintf(out, "%ld", random_below(1000));
    *out++ = '(';
    out = generate(out, depth - 1);
    *out++ = ' ', *out++ = "+-*"[random_below(3)], *out++ = ' ';
    return stpcpy(generate(out, depth - 1), ")");
}

static void lex(char *at) {
    for (node *token = tokens; *at;) {
        if (isdigit(*at)) {
            *token++ = (node){.kind = NUMBER, .value = strtol(at, &at, 10)};
        } else if (isalpha(*at)) {
            while (isalpha(*at))
                at++;
            *token++ = (node){.kind = NAME};
        } else if (*at++ != ' ') {
            *token++ = (node){.kind = SYMBOL, .value = at[-1]};
        }
    }
}

static node *parse(node **at) {
    node *tree = malloc(sizeof *tree);
    *tree = *(*at)++;
    if (tree->kind != SYMBOL) return tree;
    tree->left = parse(at);
    tree->value = (*at)++->value;
    tree->right = parse(at);
    ++*at;
    return tree;
}

static node *compile(node *tree, node *out) {
    if (tree->kind == SYMBOL) out = compile(tree->right, compile(tree->left, out));
    *out = *tree;
    free(tree);
    return out + 1;
}

static long execute(node *end, long width) {
    long stack[12], top = -1;
    for (node *at = code; at < end; at++) {
        if (at->kind != SYMBOL) {
            stack[++top] = at->kind == NAME ? width : at->value;
            continue;
        }
        long b = stack[top--], a = stack[top];
        stack[top] = (at->value == '+' ? a + b : at->value == '-' ? a - b + 10007 : a * b) % 10007;
    }
    return stack[0];
}

int main(int argc, char **argv) {
    long total = 0;
    for (long n = atol(argv[argc - 1]); n > 0; n--) {
        generate(text, 9);
        lex(text);
        node *at = tokens, *end = compile(parse(&at), code);
        for (long width = 0; width < 5; width++)
            total += execute(end, width);
    }
    printf("total %ld\n", total);
}
