/* The painters of models and sprites, and the painting of every texture. */
#include "textures.h"

#include "painters.h"

#include <math.h>
#include <stdlib.h>

/* ---- Models ---- */

static sc_color paint_panels(float u, float v) {
    float y = v * 4, x = u * 4 + (float)((int)y % 2) / 2;
    bool seam = x - (float)(int)x < 0.06f || y - (float)(int)y < 0.06f;
    return grey((seam ? 0.70f : 0.88f) + 0.12f * speckle((int)x % 4, (int)y, 1));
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
    return sc_with_opacity(SC_WHITE,
                           1.7f * (strength * strength - (1 - GLOW_REACH) * (1 - GLOW_REACH)));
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
    [TEXTURE_PANELS] = {paint_panels, 64, 64, .mipmaps = true},
    [TEXTURE_CHROME] = {paint_chrome, 64, 128, .has_alpha = false},
    [TEXTURE_MITE] = {paint_mite, 16, 8, .has_alpha = true},
    [TEXTURE_GLOW] = {paint_glow, GLOW_TEXELS, GLOW_TEXELS, .has_alpha = true},
    [TEXTURE_FLARE] = {paint_flare, 128, 128, .has_alpha = true},
    [TEXTURE_PUFF] = {paint_puff, 128, 128, .has_alpha = true},
    [TEXTURE_RING] = {paint_ring, 128, 128, .has_alpha = true},
};

/* At the lowest sharpness, and how often the sides may be doubled from there. */
// clang-format off
static const struct {
    recipe wanted;
    int doublings;
} scenery_recipes[LANDSCAPE_COUNT][SCENERY_COUNT] = {
    [LANDSCAPE_CANYONS] = {
        [SCENERY_GROUND] = {{paint_soil, 128, 128, .mipmaps = true}, 2},
        [SCENERY_CLIFF] = {{paint_sandstone, 128, 128, .mipmaps = true}, 3},
        [SCENERY_WATER] = {{paint_river, 64, 64, .mipmaps = true}, 2},
        [SCENERY_SKY] = {{paint_dusk, 512, 256, .has_alpha = false}, 1},
        [SCENERY_PLANET] = {{paint_dusk_planet, 128, 64, .has_alpha = true, .mipmaps = true}, 3},
    },
    [LANDSCAPE_GLACIER] = {
        [SCENERY_GROUND] = {{paint_snow, 128, 128, .mipmaps = true}, 2},
        [SCENERY_CLIFF] = {{paint_ice, 128, 128, .mipmaps = true}, 3},
        [SCENERY_WATER] = {{paint_sea, 64, 64, .mipmaps = true}, 2},
        [SCENERY_SKY] = {{paint_aurora, 512, 256, .has_alpha = false}, 2},
        [SCENERY_PLANET] = {{paint_night_planet, 128, 64, .has_alpha = true, .mipmaps = true}, 3},
    },
};
// clang-format on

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

static sc_texture paint(sc_engine *engine, const recipe *wanted, sc_error *error) {
    enum { ROWS_A_JOB = 16 };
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

sc_texture texture_paint(sc_engine *engine, texture_name name, sc_error *error) {
    return paint(engine, &recipes[name], error);
}

sc_texture scenery_paint(sc_engine *engine, landscape_kind land, scenery_name name, int sharpness) {
    recipe wanted = scenery_recipes[land][name].wanted;
    int doublings = lesser(sharpness, scenery_recipes[land][name].doublings);
    wanted.width <<= doublings;
    wanted.height <<= doublings;
    return paint(engine, &wanted, NULL);
}
