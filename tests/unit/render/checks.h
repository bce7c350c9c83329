/* Assertions about pictures. */
#ifndef TESTS_RENDER_CHECKS_H
#define TESTS_RENDER_CHECKS_H

#include <math.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "tests/unit/render/offscreen.h"
#include "tests/unit/support/testing.h"

#define RED SC_RGB(255, 0, 0)
#define GREEN SC_RGB(0, 255, 0)
#define BLUE SC_RGB(0, 0, 255)

#define assert_pixel_near(screen, x, y, expected, tolerance)                       \
    do {                                                                           \
        if (color_distance(offscreen_pixel(screen, x, y), expected) > (tolerance)) \
            fail_msg("pixel (%d, %d) is %08x, not %08x", (int)(x), (int)(y),       \
                     offscreen_pixel(screen, x, y), (uint32_t)(expected));         \
    } while (0)

#define assert_pixel(screen, x, y, expected) assert_pixel_near(screen, x, y, expected, 0)

/* The color fills this box, and is nowhere else. */
#define assert_box(screen, color, x, y, width, height)                        \
    do {                                                                      \
        assert_int_equal(offscreen_count(screen, color), (width) * (height)); \
        assert_pixel(screen, x, y, color);                                    \
        assert_pixel(screen, (x) + (width)-1, (y) + (height)-1, color);       \
    } while (0)

/* In whole pixels' worth of blue. */
static inline double blue_area(const offscreen *screen) {
    double sum = 0;
    for (int i = 0; i < screen->width * screen->height; i++)
        sum += screen->pixels[i] & 255;
    return sum / 255;
}

#endif
