/* Calls three libraries. Its exit status is the line of the first check that fails. */
#include "broken.h"
#include "pricing.h"
#include "tally.h"

#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                                               \
    if (!(condition)) exit(__LINE__)

static bool starts(const char *text, const char *start) {
    return strlen(text) >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

static void *call_everything(void *unused) {
    double amount = 0;
    CHECK(price(2.5, 4, &amount) == 0 && amount == 10);
    CHECK(price(2.5, -4, &amount) == 1 && amount == 10);
    CHECK(starts(pricing_error(), "pricing.patlang:5:18: error: a count of -4 is negative"));

    const char *text;
    CHECK(greet("Zo\xc3\xab", &text) == 0 && starts(text, "Hello, Zo\xc3\xab!"));
    CHECK(greet("\xff", &text) == 1);
    uint8_t small[2] = {0, 7};
    CHECK(twice(100, small) == 0 && small[0] == 200 && small[1] == 7);
    CHECK(twice(200, small) == 1);
    uint64_t wide;
    CHECK(complement(1, &wide) == 0 && wide == UINT64_MAX - 1);
    bool answer;
    CHECK(is_small(1, false, &answer) == 0 && answer);
    float part;
    CHECK(third(1.5f, &part) == 0 && part == 0.5f);

    int32_t count;
    CHECK(endless(&count) == 1 && starts(pricing_error(), "pricing.patlang:18:"));
    CHECK(digits(300, &count) == 0 && count == 301);
    return unused;
}

static void call_each_library(void) {
    int32_t count;
    CHECK(*pricing_error() == 0);
    CHECK(sell() == 0 && pricing_init() == 0 && sell() == 0);
    CHECK(tally(&count) == 0 && count == 101);
    CHECK(sales(&count) == 0 && count == 2);
    CHECK(broken_init() == 1 && never(&count) == 1 && starts(broken_error(), "broken.patlang:2:1: error: no stock"));
    call_everything(NULL);
}

#ifdef _WIN32
void mainCRTStartup(void) {
    call_each_library();
    exit(0);
}
#else
#include <pthread.h>
#include <signal.h>

int main(void) {
    signal(SIGPIPE, SIG_DFL);
    call_each_library();
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, call_everything, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    CHECK(signal(SIGPIPE, SIG_DFL) == SIG_DFL);
}
#endif
