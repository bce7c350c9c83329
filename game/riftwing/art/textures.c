/* The painters. Each gives the colour at (u, v), where both run from 0 to 1. */
#include "textures.h"

#include "../rules/fixed.h"
#include "palette.h"

#include <math.h>
#include <stdlib.h>

/* ---- Noise that repeats with the texture ---- */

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

/* From 0 to 1. It is most of the work of starting, so it avoids floats, which emulators find slow.
 */
static float clouds(float u, float v, int columns, int rows, int octaves) {
    int x = (int)((u + 1) * (float)(columns * ONE)), y = (int)((v + 1) * (float)(rows * ONE));
    int sum = 0, total = 0;
    for (int octave = 0, weight = ONE; octave < octaves; octave++, weight = weight * 3 / 5) {
        sum +=
            weight * blotches(x << octave, y << octave, columns << octave, rows << octave, octave);
        total += weight * ONE;
    }
    return (float)sum / (float)total;
}

static sc_color grey(float brightness) {
    return color_scaled(SC_WHITE, brightness);
}

/* ---- Surfaces ---- */

static sc_color paint_ground(float u, float v) {
    float here = clouds(u, v, 8, 8, 5), grit = clouds(u, v, 128, 128, 1);
    float scrub = smooth_step(0.60f, 0.68f, clouds(v, u, 32, 32, 2));
    sc_color soil = grey(0.64f + 0.34f * here + 0.14f * grit);
    return color_product(soil, sc_mix_colors(SC_RGB(255, 234, 218), SC_RGB(206, 192, 172), scrub));
}

static sc_color paint_cliff(float u, float v) {
    static const color_stop beds[] = {{0.25f, SC_RGB(196, 164, 160)},
                                      {0.45f, SC_RGB(238, 214, 200)},
                                      {0.58f, SC_RGB(250, 236, 220)},
                                      {0.72f, SC_WHITE}};
    float depth = v + 0.035f * clouds(u, v, 4, 4, 2);
    float bed = clouds(u, depth, 1, 16, 3), bed_above = clouds(u, depth - 0.006f, 1, 16, 3);
    float crack = 1 - smooth_step(0, 0.035f, fabsf(clouds(u, v, 16, 4, 3) - 0.5f));
    float grain = clouds(u, v, 64, 128, 2);
    return color_scaled(color_ramp(beds, COUNT_OF(beds), bed),
                        0.84f + 0.22f * grain + 0.55f * (bed - bed_above) - 0.07f * crack);
}

static sc_color paint_water(float u, float v) {
    float swell = clouds(u, v, 4, 8, 3);
    float crest = 1 - smooth_step(0, 0.07f, fabsf(clouds(u + 0.2f * swell, v, 8, 16, 2) - 0.5f));
    return sc_mix_colors(SC_RGB(120, 186, 214), SC_WHITE, 0.55f * swell + 0.5f * crest * swell);
}

static sc_color paint_panels(float u, float v) {
    float y = v * 4, x = u * 4 + (float)((int)y % 2) / 2;
    bool seam = x - (float)(int)x < 0.06f || y - (float)(int)y < 0.06f;
    return grey((seam ? 0.70f : 0.88f) + 0.12f * (float)speck((int)x % 4, (int)y, 1) / ONE);
}

static sc_color paint_chrome(float u, float v) {
    static const color_stop reflection[] = {{0.05f, SC_RGB(40, 110, 235)},
                                            {0.34f, SC_RGB(160, 226, 255)},
                                            {0.50f, SC_WHITE},
                                            {0.53f, SC_RGB(110, 30, 70)},
                                            {0.74f, SC_RGB(255, 120, 40)},
                                            {0.96f, SC_RGB(255, 240, 150)}};
    return color_ramp(reflection, COUNT_OF(reflection), v + 0.07f * (clouds(u, 0, 8, 1, 2) - 0.5f));
}

/* ---- The sky ---- */

#define THINNEST_CLOUD 0.51f

static sc_color paint_sky(float u, float v) {
    static const color_stop air[] = {{0.06f, HAZE_COLOR},
                                     {0.14f, SC_RGB(226, 160, 158)},
                                     {0.25f, SC_RGB(138, 122, 180)},
                                     {0.42f, SC_RGB(62, 80, 160)},
                                     {1.00f, SC_RGB(18, 26, 84)}};
    float elevation = 1 - 2 * v;
    if (elevation <= air[0].at)
        return HAZE_COLOR;
    /* The sun's halo is painted here, where it costs nothing to draw. */
    sc_vec2 from_sun = {1.7f * (u - SUN_IN_PANORAMA.x), v - SUN_IN_PANORAMA.y};
    float halo =
        smooth_step(0.2f, 0, sc_vec2_length(from_sun)) * smooth_step(0.06f, 0.2f, elevation);
    sc_color clear =
        sc_mix_colors(color_ramp(air, COUNT_OF(air), elevation), SUNLIGHT, 0.85f * halo * halo);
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

static sc_color paint_globe(float x, float y, float distance) {
    static const color_stop belts[] = {{0.3f, SC_RGB(206, 140, 150)},
                                       {0.5f, SC_RGB(250, 214, 190)},
                                       {0.7f, SC_RGB(255, 246, 226)}};
    float depth = sqrtf(saturated(1 - distance * distance));
    float light = smooth_step(-0.25f, 0.75f, -0.78f * x - 0.35f * y + 0.42f * depth);
    sc_color surface =
        color_ramp(belts, COUNT_OF(belts), clouds(x / 8, (y - 0.2f * depth) / 2, 4, 8, 3));
    return sc_with_opacity(sc_mix_colors(SC_RGB(84, 84, 156), surface, light),
                           (0.72f + 0.24f * light) * smooth_step(1, 0.975f, distance));
}

static sc_color paint_planet(float u, float v) {
    float x = (u - 0.5f) * 4.4f, y = (v - 0.5f) * 2.2f;
    float distance = sqrtf(x * x + y * y), orbit = sqrtf(x * x + y * y * 22);
    if (distance >= 1 && orbit > 2.15f)
        return 0;
    float ring = smooth_step(1.30f, 1.40f, orbit) * smooth_step(2.15f, 2.05f, orbit) *
                 (0.25f + 0.6f * clouds(orbit / 4, 0, 32, 1, 2));
    sc_color dust = SC_RGB(255, 230, 214);
    if (distance >= 1)
        return sc_with_opacity(dust, ring);
    return sc_mix_colors(paint_globe(x, y, distance), dust, y > 0 ? ring : 0);
}

static sc_color paint_mite(float u, float v) {
    float span = 2 * fabsf(u - 0.5f), thickness = 0.5f - 0.36f * span;
    sc_color color =
        sc_mix_colors(SC_RGB(190, 255, 70), SC_RGB(30, 26, 46), smooth_step(0.1f, 0.3f, span));
    return sc_with_opacity(
        color, smooth_step(thickness, thickness - 0.12f, fabsf(v - 0.6f + 0.4f * span)));
}

/* ---- Sprites: white, with their shape in alpha ---- */

/* 0 in the middle, and 1 at the middle of each edge. */
static float from_middle(float u, float v) {
    return 2 * sc_vec2_length(sc_v2(u - 0.5f, v - 0.5f));
}

static sc_color paint_glow(float u, float v) {
    float strength = saturated(1 - from_middle(u, v));
    return sc_with_opacity(SC_WHITE, 1.6f * strength * strength);
}

static sc_color paint_flare(float u, float v) {
    float strength = saturated(1 - from_middle(u, v));
    float ray = smooth_step(0.035f, 0, fminf(fabsf(u - 0.5f), fabsf(v - 0.5f)));
    return sc_with_opacity(SC_WHITE,
                           strength * (2.2f * strength * strength * strength + 0.7f * ray));
}

static sc_color paint_puff(float u, float v) {
    float billow = clouds(u, v, 4, 4, 4);
    return sc_with_opacity(grey(0.5f + 0.95f * billow),
                           smooth_step(0.98f, 0.45f, from_middle(u, v) + 0.6f * (0.7f - billow)));
}

static sc_color paint_ring(float u, float v) {
    float distance = from_middle(u, v), rim = smooth_step(0.45f, 0.9f, distance);
    return sc_with_opacity(SC_WHITE, rim * rim * rim * smooth_step(0.99f, 0.9f, distance));
}

/* ---- Painting ---- */

typedef struct recipe {
    sc_color (*paint)(float u, float v);
    int width, height;
    bool has_alpha, mipmaps;
} recipe;

static const recipe recipes[TEXTURE_COUNT] = {
    [TEXTURE_GROUND] = {paint_ground, 256, 256, .mipmaps = true},
    [TEXTURE_CLIFF] = {paint_cliff, 256, 256, .mipmaps = true},
    [TEXTURE_WATER] = {paint_water, 128, 128, .mipmaps = true},
    [TEXTURE_PANELS] = {paint_panels, 64, 64, .mipmaps = true},
    [TEXTURE_CHROME] = {paint_chrome, 64, 128, .has_alpha = false},
    [TEXTURE_SKY] = {paint_sky, 1024, 512, .has_alpha = false},
    [TEXTURE_PLANET] = {paint_planet, 512, 256, .has_alpha = true, .mipmaps = true},
    [TEXTURE_MITE] = {paint_mite, 16, 8, .has_alpha = true},
    [TEXTURE_GLOW] = {paint_glow, 64, 64, .has_alpha = true},
    [TEXTURE_FLARE] = {paint_flare, 128, 128, .has_alpha = true},
    [TEXTURE_PUFF] = {paint_puff, 64, 64, .has_alpha = true},
    [TEXTURE_RING] = {paint_ring, 128, 128, .has_alpha = true},
};

typedef struct canvas {
    const recipe *wanted;
    sc_color *pixels;
} canvas;

static void paint_rows(void *user, sc_chunk rows) {
    const canvas *target = user;
    int width = target->wanted->width, height = target->wanted->height;
    for (int y = rows.begin; y < rows.end; y++)
        for (int x = 0; x < width; x++)
            target->pixels[y * width + x] = target->wanted->paint(
                ((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height);
}

sc_texture texture_paint(sc_engine *engine, texture_name name, sc_error *error) {
    enum { ROWS_A_JOB = 16 };
    const recipe *wanted = &recipes[name];
    canvas target = {wanted, malloc(sizeof(sc_color) * wanted->width * wanted->height)};
    if (!target.pixels) {
        sc_fail(error, "there is not enough memory for the textures");
        return (sc_texture){0};
    }
    sc_parallel_for(engine, wanted->height, ROWS_A_JOB, paint_rows, &target);
    sc_texture_desc desc = {.width = wanted->width,
                            .height = wanted->height,
                            .format = wanted->has_alpha ? SC_PIXELS_ARGB8888 : SC_PIXELS_XRGB8888,
                            .pixels = target.pixels,
                            .mipmaps = wanted->mipmaps};
    sc_texture texture = sc_create_texture(engine, &desc, error);
    free(target.pixels);
    return texture;
}
