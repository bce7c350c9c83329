/* What the two programs that show a small picture share. */
#ifndef BENCH_SHOW_PATTERN_H
#define BENCH_SHOW_PATTERN_H

#include <stdint.h>
#include <time.h>

enum { PATTERN_WIDTH = 320, PATTERN_HEIGHT = 240, WARM_UP_FRAMES = 10 };

/* Noise that scrolls, and so costs nothing to make. */
static inline const uint32_t *next_pattern(void) {
    static uint32_t pixels[PATTERN_WIDTH * (PATTERN_HEIGHT + 1)], frame;
    for (uint32_t i = 0; frame == 0 && i < sizeof pixels / sizeof *pixels; i++)
        pixels[i] = i * i * 2654435761u;
    return pixels + frame++ % PATTERN_WIDTH;
}

/* Of all threads together. */
static inline double processor_ms(void) {
    return 1000. * (double)clock() / CLOCKS_PER_SEC;
}

#endif
