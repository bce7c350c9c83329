/* Glyphs are drawn from their strokes, snapped to whole pixels, with a dark edge round them. */
#include "font.h"

#include "../art/palette.h"

#include <math.h>
#include <stdlib.h>

/* In pixels. */
typedef struct metrics {
    int width,
        height; /* between the middles of the outer strokes; even, so that both halves match */
    int stroke, edge, margin, advance;
    float slant;
} metrics;

static metrics metrics_of(const font *letters, text_size size) {
    static const float scales[TEXT_SIZES] = {1, 1.5f, 3};
    float step = letters->unit * scales[size];
    metrics shape = {.width = 2 * (int)lroundf(step * GLYPH_WIDTH * 0.55f),
                     .height = 2 * (int)lroundf(step * GLYPH_HEIGHT / 2),
                     .stroke = (int)lroundf(step * (size == TEXT_SMALL ? 0.95f : 1.3f)),
                     .edge = (int)ceilf(step / 6),
                     .slant = size == TEXT_SMALL || step < 2 ? 0 : 0.2f};
    shape.margin = shape.stroke / 2 + shape.edge + 1 + (int)(shape.slant * (float)shape.height / 2);
    shape.advance = shape.width + shape.stroke + (int)lroundf(step * 1.05f);
    return shape;
}

void font_fit_screen(font *letters, sc_engine *engine, const sc_screen *screen) {
    for (int size = 0; size < TEXT_SIZES; size++)
        for (int glyph = 0; glyph < GLYPH_COUNT; glyph++)
            sc_destroy_texture(engine, letters->glyphs[size][glyph]);
    float fit = fminf((float)screen->width / 400, (float)screen->height / 290);
    *letters = (font){.engine = engine, .unit = fmaxf(fit, 1)};
}

/* From the grid to pixels from the glyph's middle. */
static sc_vec2 snap(sc_vec2 grid, const metrics *shape) {
    return sc_v2(roundf((grid.x / GLYPH_WIDTH - 0.5f) * (float)shape->width),
                 roundf((grid.y / GLYPH_HEIGHT - 0.5f) * (float)shape->height));
}

static float distance_to_strokes(sc_vec2 point, const stroke *strokes, int count) {
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        sc_vec2 along = sc_vec2_sub(strokes[i].to, strokes[i].from);
        sc_vec2 offset = sc_vec2_sub(point, strokes[i].from);
        float part = saturated(sc_vec2_dot(offset, along) / (sc_vec2_dot(along, along) + 1e-6f));
        sc_vec2 gap = sc_vec2_sub(offset, sc_vec2_scale(along, part));
        least = fminf(least, sc_vec2_dot(gap, gap));
    }
    return sqrtf(least);
}

static sc_texture create_glyph(sc_engine *engine, char glyph, const metrics *shape) {
    stroke strokes[MOST_STROKES];
    int count = glyph_strokes(glyph, strokes);
    for (int i = 0; i < count; i++)
        strokes[i] = (stroke){snap(strokes[i].from, shape), snap(strokes[i].to, shape)};
    /* An odd stroke runs through the middles of pixels, and an even one between them. */
    int width = shape->width + 2 * shape->margin + shape->stroke % 2;
    int height = shape->height + 2 * shape->margin + shape->stroke % 2;
    sc_color *pixels = malloc(sizeof *pixels * width * height);
    if (!pixels)
        return (sc_texture){0};
    for (int row = 0; row < height; row++) {
        float y = (float)row - (float)(height - 1) / 2;
        float sheen = shape->slant > 0 && y > 0 ? 0.84f + 0.3f * y / (float)shape->height : 1;
        for (int column = 0; column < width; column++) {
            sc_vec2 point = {(float)column - (float)(width - 1) / 2 + shape->slant * y, y};
            float inside =
                (float)(shape->stroke + 1) / 2 - distance_to_strokes(point, strokes, count);
            float alpha = fmaxf(saturated(inside), 0.8f * saturated(inside + (float)shape->edge));
            pixels[row * width + column] =
                sc_with_opacity(color_scaled(SC_WHITE, sheen * saturated(inside)), alpha);
        }
    }
    sc_texture texture = sc_create_texture(
        engine, &(sc_texture_desc){.width = width, .height = height, .pixels = pixels}, NULL);
    free(pixels);
    return texture;
}

/* The later bytes of a character in UTF-8 take no room. */
static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

float font_width(const font *letters, text_size size, const char *text) {
    metrics shape = metrics_of(letters, size);
    int width = shape.width + shape.stroke - shape.advance;
    for (; *text; text++)
        width += starts_character(*text) ? shape.advance : 0;
    return (float)width;
}

void font_draw(font *letters, sc_channel *view, text_size size, sc_vec2 at, sc_color color,
               const char *text) {
    metrics shape = metrics_of(letters, size);
    int x = (int)lroundf(at.x) - shape.margin + shape.stroke / 2;
    int y = (int)lroundf(at.y) - shape.margin - shape.height / 2;
    for (; *text; text++) {
        if (!starts_character(*text))
            continue;
        char glyph = glyph_for(*text);
        sc_texture *texture = &letters->glyphs[size][glyph - FIRST_GLYPH];
        if (glyph != ' ' && !texture->id)
            *texture = create_glyph(letters->engine, glyph, &shape);
        if (texture->id && color >> 24)
            sc_draw_sprite(view,
                           &(sc_sprite_desc){
                               .texture = *texture, .x = (float)x, .y = (float)y, .tint = color});
        x += shape.advance;
    }
}
