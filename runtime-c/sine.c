/* Sines and cosines for Windows and WASI, whose C libraries now and then miss the nearest float. These work
 * with twice the precision, and so nearly always agree with glibc's, which Linux programs and the interpreter use. */
#include "floats.h"

#include <math.h>

#ifndef __linux__
/* The sum of two floats, of which the second is too small to change the first. */
typedef struct sine_pair {
    double high, low;
} sine_pair;

/* Below this, a whole number of quarter turns times a part of pi/2 is exact. */
#define SINE_REDUCIBLE 0x1p20
#define SINE_TERMS 22
#define SINE_PRECISE_TERMS 8

/* pi/2, as three parts of 33 bits and the rest. */
static const double sine_quarter_turn[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69, 0x1.b839a252049c1p-104};

/* The coefficient of each power, in the cosine's series if it is even and in the sine's if it is odd. */
static const sine_pair sine_series[SINE_TERMS] = {
    {0x1p+0, 0},
    {0x1p+0, 0},
    {-0x1p-1, 0},
    {-0x1.5555555555555p-3, -0x1.5555555555555p-57},
    {0x1.5555555555555p-5, 0x1.5555555555555p-59},
    {0x1.1111111111111p-7, 0x1.1111111111111p-63},
    {-0x1.6c16c16c16c17p-10, 0x1.f49f49f49f49fp-65},
    {-0x1.a01a01a01a01ap-13, -0x1.a01a01a01a01ap-73},
    {0x1.a01a01a01a01ap-16, 0},
    {0x1.71de3a556c734p-19, 0},
    {-0x1.27e4fb7789f5cp-22, 0},
    {-0x1.ae64567f544e4p-26, 0},
    {0x1.1eed8eff8d898p-29, 0},
    {0x1.6124613a86d09p-33, 0},
    {-0x1.93974a8c07c9dp-37, 0},
    {-0x1.ae7f3e733b81fp-41, 0},
    {0x1.ae7f3e733b81fp-45, 0},
    {0x1.952c77030ad4ap-49, 0},
    {-0x1.6827863b97d97p-53, 0},
    {-0x1.2f49b46814157p-57, 0},
    {0x1.e542ba4020225p-62, 0},
    {0x1.71b8ef6dcf572p-66, 0},
};

static sine_pair sine_add(sine_pair a, sine_pair b) {
    double sum = a.high + b.high, from_b = sum - a.high;
    double low = (a.high - (sum - from_b)) + (b.high - from_b) + (a.low + b.low), high = sum + low;
    return (sine_pair){high, low - (high - sum)};
}

/* Halves whose products are exact. */
static sine_pair sine_split(double x) {
    double spread = x * (0x1p27 + 1), high = spread - (spread - x);
    return (sine_pair){high, x - high};
}

static sine_pair sine_multiply(sine_pair a, sine_pair b) {
    sine_pair x = sine_split(a.high), y = sine_split(b.high);
    double product = a.high * b.high;
    double lost = (x.high * y.high - product) + x.high * y.low + x.low * y.high + x.low * y.low;
    return (sine_pair){product, lost + (a.high * b.low + a.low * b.high)};
}

/* The sine of `x` plus that many quarter turns. */
static double sine_turned(double x, int32_t quarters) {
    double turns = floor(x / sine_quarter_turn[0] + 0.5);
    sine_pair angle = {x, 0};
    for (int part = 0; part < 4; part++)
        angle = sine_add(angle, (sine_pair){-turns * sine_quarter_turn[part], 0});
    uint32_t quadrant = (uint32_t)((int32_t)turns + quarters);
    bool is_sine = quadrant % 2 == 0;

    sine_pair square = sine_multiply(angle, angle), sum = {0, 0};
    int power = SINE_TERMS - 2 + is_sine;
    for (; power >= SINE_PRECISE_TERMS; power -= 2)
        sum.high = sum.high * square.high + sine_series[power].high;
    for (; power >= 0; power -= 2)
        sum = sine_add(sine_series[power], sine_multiply(sum, square));
    if (is_sine) sum = sine_multiply(sum, angle);
    return quadrant % 4 < 2 ? sum.high + sum.low : -(sum.high + sum.low);
}

double pat_float_sin(double x) {
    return fabs(x) > 0x1p-27 && fabs(x) < SINE_REDUCIBLE ? sine_turned(x, 0) : sin(x);
}

double pat_float_cos(double x) {
    return fabs(x) < SINE_REDUCIBLE ? sine_turned(x, 1) : cos(x);
}
#else
double pat_float_sin(double x) {
    return sin(x);
}

double pat_float_cos(double x) {
    return cos(x);
}
#endif
