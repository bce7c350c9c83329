/* Noise that repeats with the texture. */
#include "painters.h"

#include <math.h>

enum { FRACTION_BITS = 10, ONE = 1 << FRACTION_BITS };

static int speck(int column, int row, int layer) {
    return (int)(sc_scramble((uint32_t)(column + (layer << 16)), (uint32_t)row) >>
                 (32 - FRACTION_BITS));
}

static int ease(int position) {
    int part = position & (ONE - 1);
    return part * part * (3 * ONE - 2 * part) >> 2 * FRACTION_BITS;
}

/* From 0 to ONE, at a place in cells. The counts of cells are powers of two. */
static int blotches(int x, int y, int columns, int rows, int layer) {
    int left = x >> FRACTION_BITS & (columns - 1), right = (left + 1) & (columns - 1);
    int top = y >> FRACTION_BITS & (rows - 1), bottom = (top + 1) & (rows - 1);
    int across = ease(x), down = ease(y);
    int upper = speck(left, top, layer) * (ONE - across) + speck(right, top, layer) * across;
    int lower = speck(left, bottom, layer) * (ONE - across) + speck(right, bottom, layer) * across;
    return (upper * (ONE - down) + lower * down) >> 2 * FRACTION_BITS;
}

/* This is most of the work of starting, so it avoids floats, which emulators find slow.
 */
float clouds(float u, float v, int columns, int rows, int octaves) {
    int x = (int)((u + 1) * (float)(columns * ONE)), y = (int)((v + 1) * (float)(rows * ONE));
    int sum = 0, total = 0;
    for (int octave = 0, weight = ONE; octave < octaves; octave++, weight = weight * 3 / 5) {
        sum +=
            weight * blotches(x << octave, y << octave, columns << octave, rows << octave, octave);
        total += weight * ONE;
    }
    return (float)sum / (float)total;
}

float speckle(int column, int row, int layer) {
    return (float)speck(column, row, layer) / ONE;
}

/* Each cell of the grid has one seed, and a piece is all that is nearer to it than to any other. */
shard shatter(float u, float v, int columns, int rows) {
    int x = (int)((u + 1) * (float)(columns * ONE)), y = (int)((v + 1) * (float)(rows * ONE));
    int nearest = INT32_MAX, second = INT32_MAX, east = 0, south = 0;
    uint32_t own = 0;
    for (int row = y / ONE - 1; row <= y / ONE + 1; row++) {
        for (int column = x / ONE - 1; column <= x / ONE + 1; column++) {
            uint32_t bits = sc_scramble((uint32_t)(column & (columns - 1)),
                                        (uint32_t)((row & (rows - 1)) + rows));
            int across = x - column * ONE - (int)(bits % ONE),
                down = y - row * ONE - (int)(bits / ONE % ONE);
            int distance = across * across + down * down;
            second = lesser(second, greater(nearest, distance));
            if (distance < nearest) {
                nearest = distance;
                own = bits;
                east = across;
                south = down;
            }
        }
    }
    return (shard){.tone = (float)(own >> (32 - FRACTION_BITS)) / ONE,
                   .offset = {(float)east / ONE, (float)south / ONE},
                   .rim = (sqrtf((float)second) - sqrtf((float)nearest)) / ONE};
}
