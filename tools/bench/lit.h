/* The scene "lit": the tunnel, shaded for each pixel, with highlights. Four point lights hang in
 * it, and the sun shines in at its mouth and casts shadows. */
#ifndef BENCH_LIT_H
#define BENCH_LIT_H

#include "tools/bench/scenes.h"

enum { LIT_LAMPS = 4, LIT_SHININESS = 24 };

#define LIT_SPECULAR SC_RGB(110, 110, 110)

static const sc_light lit_sun = {
    {0.22f, -0.3f, -1}, .color = SC_RGB(230, 215, 180), .ambient = SC_RGB(40, 45, 60)};

static const sc_shadows lit_shadows = {{0, 0, -14}, 14, .size = 1024};

/* Each reaches nearly all that is seen, so that culling saves little. */
static const sc_point_light lit_lamps[LIT_LAMPS] = {
    {{-1, 0.5f, -2.5f}, SC_RGB(255, 150, 80), 0.7f, .range = 14},
    {{1.2f, -0.6f, -5}, SC_RGB(80, 160, 255), 0.7f, .range = 14},
    {{-0.4f, -1, -8}, SC_RGB(120, 255, 140), 0.6f, .range = 14},
    {{0.3f, 0.8f, -12}, SC_RGB(255, 110, 200), 0.8f, .range = 16}};

#endif
