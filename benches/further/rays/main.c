#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double x, y, z;
} vector;
static struct {
    vector centre;
    double radius;
} spheres[12];

static vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}
static vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}
static vector scale(vector a, double k) {
    return (vector){a.x * k, a.y * k, a.z * k};
}
static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static vector normalise(vector a) {
    return scale(a, 1 / sqrt(dot(a, a)));
}

static double trace(vector origin, vector direction, int depth) {
    double nearest = 1000000;
    int found = -1;
    for (int i = 0; i < 12; i++) {
        vector offset = minus(spheres[i].centre, origin);
        double along = dot(offset, direction);
        double square = along * along - dot(offset, offset) + spheres[i].radius * spheres[i].radius;
        double distance = square < 0 ? -1 : along - sqrt(square);
        if (distance > 0.001 && distance < nearest) nearest = distance, found = i;
    }
    if (found < 0 || depth == 0) return 0.5 + direction.y / 2;
    vector point = plus(origin, scale(direction, nearest)), normal = normalise(minus(point, spheres[found].centre));
    return 0.1 + 0.8 * trace(point, minus(direction, scale(normal, 2 * dot(direction, normal))), depth - 1);
}

int main(int argc, char **argv) {
    double n = atof(argv[argc - 1]), total = 0;
    for (int k = 0; k < 12; k++) {
        spheres[k].centre = (vector){k % 4 * 2 - 3, k % 3 * 2 - 2, 8 + k % 2};
        spheres[k].radius = 0.9;
    }
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            total += trace((vector){0, 0, 0}, normalise((vector){x / n - 0.5, y / n - 0.5, 1}), 5);
    printf("%.4f\n", total);
}
