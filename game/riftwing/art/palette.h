/* The colours that the whole picture shares, and small helpers for shading. */
#ifndef RIFTWING_PALETTE_H
#define RIFTWING_PALETTE_H

#include <scanout/scanout.h>

#define AMBER SC_RGB(255, 196, 64)
#define CYAN SC_RGB(96, 232, 255)
#define GREEN SC_RGB(110, 255, 130)
#define RED SC_RGB(255, 72, 56)
#define VIOLET SC_RGB(226, 96, 255)
#define PALE SC_RGB(214, 224, 244)
#define INK SC_RGB(12, 10, 34)

static inline sc_color pilot_color(int index) {
    static const sc_color colors[] = {SC_RGB(50, 150, 255), SC_RGB(255, 190, 30),
                                      SC_RGB(60, 220, 110), SC_RGB(255, 100, 190)};
    return colors[index];
}

static inline float saturated(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

/* 0 at `from` and 1 at `to`, easing in and out between them. */
static inline float smooth_step(float from, float to, float value) {
    float part = saturated((value - from) / (to - from));
    return part * part * (3 - 2 * part);
}

typedef struct color_stop {
    float at;
    sc_color color;
} color_stop;

sc_color color_ramp(const color_stop *stops, int count, float at);
sc_color color_scaled(sc_color color, float brightness);
/* Each channel stops at its brightest. */
sc_color color_sum(sc_color a, sc_color b);
sc_color color_product(sc_color a, sc_color b);

#endif
