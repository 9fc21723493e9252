/* The C that pricing.patlang and calls.patlang are timed against. */
#include <stdint.h>

double price(double base, int64_t count, double rate) {
    double gross = base * (double)count;
    if (count >= 100) gross = gross * 0.9;
    return gross * (1.0 + rate);
}

double mix(int a, double b) {
    return a + b;
}

/* gcc calls `mix` as it would a function of another library, since one could take its place. */
double mix_many(int count) {
    double total = 0.0;
    for (int i = 0; i < count; i++)
        total = mix(i, total);
    return total;
}
