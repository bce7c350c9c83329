/* Assertions about pictures. */
#ifndef TESTS_RENDER_CHECKS_H
#define TESTS_RENDER_CHECKS_H

#include <math.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "tests/unit/render/easel.h"
#include "tests/unit/support/testing.h"

#define RED SC_RGB(255, 0, 0)
#define GREEN SC_RGB(0, 255, 0)
#define BLUE SC_RGB(0, 0, 255)

#define assert_pixel_near(stand, x, y, expected, tolerance)                   \
    do {                                                                      \
        if (color_distance(easel_pixel(stand, x, y), expected) > (tolerance)) \
            fail_msg("pixel (%d, %d) is %08x, not %08x", (int)(x), (int)(y),  \
                     easel_pixel(stand, x, y), (uint32_t)(expected));         \
    } while (0)

#define assert_pixel(stand, x, y, expected) assert_pixel_near(stand, x, y, expected, 0)

/* The color fills this box, and is nowhere else. */
#define assert_box(stand, color, x, y, width, height)                    \
    do {                                                                 \
        assert_int_equal(easel_count(stand, color), (width) * (height)); \
        assert_pixel(stand, x, y, color);                                \
        assert_pixel(stand, (x) + (width)-1, (y) + (height)-1, color);   \
    } while (0)

/* In whole pixels' worth of blue. */
static inline double blue_area(const easel *stand) {
    double sum = 0;
    for (int i = 0; i < stand->width * stand->height; i++)
        sum += stand->pixels[i] & 255;
    return sum / 255;
}

#endif
