/* Ground, cliffs and water. A cliff is seen from a few metres as well as from hundreds, so it has
 * hard edges at several scales: soft noise alone turns to a smear. */
#include "painters.h"

#include <math.h>

/* 1 along the winding lines where noise crosses its middle, and 0 from `width` away. */
static float veins(float noise, float width) {
    return smooth_step(width, 0, fabsf(noise - 0.5f));
}

/* ---- Canyons ---- */

sc_color paint_soil(float u, float v) {
    float here = clouds(u, v, 8, 8, 5), grit = clouds(u, v, 128, 128, 2);
    float scrub = smooth_step(0.60f, 0.65f, clouds(v, u, 32, 32, 3));
    sc_color soil = grey(0.62f + 0.34f * here + 0.18f * grit);
    return color_product(soil, sc_mix_colors(SC_RGB(255, 234, 218), SC_RGB(206, 192, 172), scrub));
}

/* Beds of uneven thickness, each in the shadow of the one above, and broken into slabs. */
sc_color paint_sandstone(float u, float v) {
    enum { BEDS = 32 };
    static const color_stop tints[] = {{0.22f, SC_RGB(206, 176, 170)},
                                       {0.45f, SC_RGB(238, 214, 200)},
                                       {0.58f, SC_RGB(250, 236, 220)},
                                       {0.74f, SC_WHITE}};
    float grain = clouds(u, v, 64, 128, 2), sand = clouds(u, v, 512, 512, 1);
    float depth = v + 0.035f * clouds(u, v, 4, 4, 3) + 0.004f * grain;
    float level = BEDS * depth + 1.5f * clouds(0, depth, 1, 16, 1);
    int bed = (int)level % BEDS;
    float down = level - floorf(level), along = (float)bed / BEDS;
    float ledge = smooth_step(0.3f, 0.7f, clouds(u, along, 16, BEDS, 1));
    shard slab = shatter(u + 0.004f * grain + speckle(bed / 2, 0, 2), depth, 32, 16);

    float light =
        0.77f + 0.2f * grain + 0.16f * sand + 0.13f * (slab.tone - 0.5f) - 0.12f * slab.offset.x -
        0.22f * slab.tone * smooth_step(0.05f, 0.01f, slab.rim) +
        ledge * (0.14f * smooth_step(0.7f, 0.95f, down) - 0.30f * smooth_step(0.3f, 0.05f, down));
    float tint = 0.7f * clouds(0, along, 1, 8, 2) + 0.3f * speckle(bed, 0, 3);
    return color_scaled(color_ramp(tints, COUNT_OF(tints), tint), light);
}

sc_color paint_river(float u, float v) {
    float swell = clouds(u, v, 4, 8, 3);
    float crest = veins(clouds(u + 0.2f * swell, v, 8, 16, 3), 0.06f);
    return sc_mix_colors(SC_RGB(120, 186, 214), SC_WHITE, 0.55f * swell + 0.5f * crest * swell);
}

/* ---- The glacier ---- */

/* Ridges that the wind has cut, over plates of ice. */
sc_color paint_snow(float u, float v) {
    float drift = clouds(u, v, 4, 4, 3), grit = clouds(u, v, 128, 128, 2);
    float ridge = 16 * (v + u) + 7 * drift + 0.2f * grit;
    float lee = (1 - (ridge - floorf(ridge))) * smooth_step(0.35f, 0.75f, clouds(v, u, 8, 16, 2));
    shard plate = shatter(u + 0.03f * drift + 0.004f * grit, v, 4, 4);
    float crack = smooth_step(0.025f, 0.005f, plate.rim) * smooth_step(0.4f, 0.6f, drift);
    return sc_mix_colors(SC_WHITE, SC_RGB(140, 184, 226),
                         0.42f * lee * lee + 0.16f * grit + 0.12f * plate.tone + 0.55f * crack -
                             0.06f);
}

/* Splinters with frosted edges, which smaller ones break up. */
sc_color paint_ice(float u, float v) {
    float grain = clouds(u, v, 32, 32, 2), bubbles = clouds(u, v, 256, 256, 1);
    shard large = shatter(u + 0.003f * grain, v, 8, 4), small = shatter(u, v + large.tone, 32, 16);
    float clear = 0.42f * large.tone + 0.36f * large.offset.y + 0.28f * small.tone +
                  0.22f * small.offset.x + 0.2f * grain - 0.3f * smooth_step(0.7f, 0.95f, bubbles);
    float frost =
        smooth_step(0.035f, 0.01f, large.rim) + 0.5f * smooth_step(0.07f, 0.02f, small.rim);
    return sc_mix_colors(SC_WHITE, SC_RGB(104, 160, 216), clear * (1 - 0.9f * saturated(frost)));
}

/* Dark, so that the crests can be bright: they are all that tells a pilot how low the ship is. */
sc_color paint_sea(float u, float v) {
    float swell = clouds(u, v, 4, 8, 4);
    float crest = veins(clouds(u + 0.1f * swell, v, 8, 16, 3), 0.05f);
    return sc_mix_colors(SC_RGB(56, 96, 150), SC_WHITE, swell * swell * (0.55f + 1.2f * crest));
}
