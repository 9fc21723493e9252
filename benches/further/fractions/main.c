#include <gmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t random_state = 1;
static long random_below(long limit) {
    random_state = random_state * 1664525 + 1013904223;
    return (random_state >> 8) % limit;
}

int main(int argc, char **argv) {
    mpq_t rows[12][13], factor, product;
    mpq_inits(factor, product, NULL);
    for (int i = 0; i < 12; i++)
        for (int k = 0; k < 13; k++)
            mpq_init(rows[i][k]);
    long total = 0;
    for (long n = atol(argv[argc - 1]); n > 0; n--) {
        for (int i = 0; i < 12; i++) {
            for (int k = 0; k < 13; k++)
                mpq_set_si(rows[i][k], random_below(9), 1);
            mpq_set_si(rows[i][i], 100, 1);
        }
        for (int i = 0; i < 12; i++)
            for (int j = 0; j < 12; j++) {
                if (j == i) continue;
                mpq_div(factor, rows[j][i], rows[i][i]);
                for (int k = 0; k < 13; k++) {
                    mpq_mul(product, factor, rows[i][k]);
                    mpq_sub(rows[j][k], rows[j][k], product);
                }
            }
        mpq_div(product, rows[0][12], rows[0][0]);
        mpz_mul_si(mpq_numref(product), mpq_numref(product), 1000000);
        mpz_fdiv_q(mpq_numref(product), mpq_numref(product), mpq_denref(product));
        total += mpz_get_si(mpq_numref(product)) + 1000000;
    }
    printf("total %ld\n", total);
}
