/* Panoramas, and the planet that both moons circle. Below the horizon a panorama is all haze. */
#include "painters.h"

#include <math.h>

#define HORIZON 0.06f /* the elevation, from 0 to 1, up to which the haze hides all */

/* The sun's halo is painted into the sky, where it costs nothing to draw. */
static sc_color with_halo(sc_color air, const climate *weather, float u, float v, float size) {
    sc_vec2 from_sun = {1.7f * (u - weather->sun_in_panorama.x), v - weather->sun_in_panorama.y};
    float halo =
        smooth_step(size, 0, sc_vec2_length(from_sun)) * smooth_step(HORIZON, 0.2f, 1 - 2 * v);
    return sc_mix_colors(air, weather->sun_disc, 0.85f * halo * halo);
}

#define THINNEST_CLOUD 0.51f

sc_color paint_dusk(float u, float v) {
    const climate *weather = climate_of(LANDSCAPE_CANYONS);
    const color_stop air[] = {{HORIZON, weather->haze},
                              {0.14f, SC_RGB(226, 160, 158)},
                              {0.25f, SC_RGB(138, 122, 180)},
                              {0.42f, SC_RGB(62, 80, 160)},
                              {1.00f, SC_RGB(18, 26, 84)}};
    float elevation = 1 - 2 * v;
    if (elevation <= HORIZON)
        return weather->haze;
    sc_color clear = with_halo(color_ramp(air, COUNT_OF(air), elevation), weather, u, v, 0.2f);
    float cover = smooth_step(0.07f, 0.16f, elevation) * smooth_step(0.62f, 0.30f, elevation);
    if (cover == 0)
        return clear;
    /* Bands crowd together towards the horizon, and the low sun lights them from beneath. */
    float height = sqrtf(elevation);
    float cloud = clouds(u, height, 16, 32, 4);
    if (cloud <= THINNEST_CLOUD)
        return clear;
    float beneath = clouds(u, height - 0.012f, 16, 32, 2);
    sc_color tint = sc_mix_colors(SC_RGB(176, 122, 164), SC_RGB(255, 214, 176),
                                  0.55f + 4.5f * (cloud - beneath));
    return sc_mix_colors(clear, tint, 0.9f * cover * smooth_step(THINNEST_CLOUD, 0.70f, cloud));
}

/* A curtain has a sharp, winding hem, from which its rays fade upwards. */
static sc_color with_curtain(sc_color sky, float u, float elevation, int index) {
    static const color_stop glow[] = {{0, SC_RGB(210, 255, 226)},
                                      {0.10f, SC_RGB(84, 255, 176)},
                                      {0.45f, SC_RGB(50, 206, 196)},
                                      {0.85f, SC_RGB(190, 96, 240)}};
    float own = (float)index / 4, scale = 1 + 0.7f * (float)index;
    float hem = 0.075f * scale * scale - 0.02f * (float)index +
                0.24f * scale * (clouds(u, own, 8, 4, 3) - 0.3f);
    float rise = (elevation - hem) / (0.15f * scale);
    if (rise < -0.3f || rise > 1.3f)
        return sky;
    float rays = clouds(u, own, 128, 4, 2);
    float strength = smooth_step(0.3f, 0.6f, clouds(u + 0.3f, own + 0.5f, 4, 4, 2));
    float fading = saturated(1 - rise / (0.7f + 0.6f * rays));
    float light = 0.2f * smooth_step(-0.3f, 0, rise) +
                  (0.35f + 0.7f * rays) * smooth_step(-0.04f, 0.06f, rise);
    return sc_mix_colors(sky, color_ramp(glow, COUNT_OF(glow), rise),
                         strength * light * fading * smooth_step(HORIZON, 0.13f, elevation));
}

sc_color paint_aurora(float u, float v) {
    enum { CURTAINS = 3 };
    const climate *weather = climate_of(LANDSCAPE_GLACIER);
    const color_stop air[] = {{HORIZON, weather->haze},
                              {0.13f, SC_RGB(66, 128, 180)},
                              {0.26f, SC_RGB(42, 70, 142)},
                              {0.50f, SC_RGB(26, 34, 100)},
                              {1.00f, SC_RGB(12, 12, 52)}};
    float elevation = 1 - 2 * v;
    if (elevation <= HORIZON)
        return weather->haze;
    sc_color sky = with_halo(color_ramp(air, COUNT_OF(air), elevation), weather, u, v, 0.08f);
    for (int i = 0; i < CURTAINS; i++)
        sky = with_curtain(sky, u, elevation, i);
    return sky;
}

/* ---- The planet ---- */

typedef struct planet_look {
    color_stop belts[3];
    sc_color night, dust;
    sc_vec3 light; /* towards it: right, down, and out of the picture */
} planet_look;

static sc_color paint_globe(const planet_look *look, float x, float y, float distance) {
    float depth = sqrtf(saturated(1 - distance * distance));
    float light = smooth_step(-0.25f, 0.75f, sc_vec3_dot(look->light, sc_v3(x, y, depth)));
    sc_color surface = color_ramp(look->belts, COUNT_OF(look->belts),
                                  clouds(x / 8, (y - 0.2f * depth) / 2, 4, 8, 3));
    return sc_with_opacity(sc_mix_colors(look->night, surface, light),
                           (0.72f + 0.24f * light) * smooth_step(1, 0.975f, distance));
}

static sc_color paint_planet(const planet_look *look, float u, float v) {
    float x = (u - 0.5f) * 4.4f, y = (v - 0.5f) * 2.2f;
    float distance = sqrtf(x * x + y * y), orbit = sqrtf(x * x + y * y * 22);
    if (distance >= 1 && orbit > 2.15f)
        return 0;
    float ring = smooth_step(1.30f, 1.40f, orbit) * smooth_step(2.15f, 2.05f, orbit) *
                 (0.25f + 0.6f * clouds(orbit / 4, 0, 32, 1, 2));
    if (distance >= 1)
        return sc_with_opacity(look->dust, ring);
    return sc_mix_colors(paint_globe(look, x, y, distance), look->dust, y > 0 ? ring : 0);
}

sc_color paint_dusk_planet(float u, float v) {
    static const planet_look look = {{{0.3f, SC_RGB(206, 140, 150)},
                                      {0.5f, SC_RGB(250, 214, 190)},
                                      {0.7f, SC_RGB(255, 246, 226)}},
                                     .night = SC_RGB(84, 84, 156),
                                     .dust = SC_RGB(255, 230, 214),
                                     .light = {-0.78f, -0.35f, 0.42f}};
    return paint_planet(&look, u, v);
}

sc_color paint_night_planet(float u, float v) {
    static const planet_look look = {{{0.3f, SC_RGB(150, 130, 216)},
                                      {0.5f, SC_RGB(226, 200, 236)},
                                      {0.7f, SC_RGB(255, 240, 236)}},
                                     .night = SC_RGB(40, 58, 130),
                                     .dust = SC_RGB(206, 226, 255),
                                     .light = {0.85f, -0.45f, 0.2f}};
    return paint_planet(&look, u, v);
}
