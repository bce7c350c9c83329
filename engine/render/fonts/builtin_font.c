#include "engine/render/fonts/builtin_font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/render/fonts/letterforms.h"

enum { MAX_STEPS = 32, ARC_PIECES = 12 };

/* Shares of the size. */
#define BASELINE_SHARE 0.8f
#define EM_SHARE 0.88f /* for the fonts that follow it in a chain */
#define CAPITAL_SHARE 0.64f
#define SMALL_SHARE 0.48f
#define ACCENT_SHARE 0.077f
#define GAP_SHARE 0.091f
#define PEN_SHARE 0.072f
#define BOLD_PEN_SHARE 0.125f

/* Shares of the pen. */
#define ACCENT_WEIGHT 0.7f
#define DOT_WEIGHT 1.2f

enum { SMALLEST_BOLD_SIZE = 10 };

/* Whole pixels at one size. Heights are between the middles of strokes. */
typedef struct metrics {
    int pen, gap;
    int baseline, capital_height, small_height, descender_depth, accent_height;
    float unit; /* pixels for one step of x */
} metrics;

typedef struct step {
    char kind;
    sc_vec2 to;
} step;

typedef struct path {
    step steps[MAX_STEPS];
    int count;
} path;

typedef struct canvas {
    uint8_t *coverage;
    int width, height;
    sc_vec2 origin; /* of the pen at (0, 0) */
    float radius;
} canvas;

static int rounded(float value) {
    return (int)floorf(value + 0.5f);
}

static metrics metrics_for(glyph_request request) {
    float size = (float)request.line;
    int pen = max_int(rounded(size * PEN_SHARE), 1), plain_pen = pen;
    if (request.is_bold && request.line >= SMALLEST_BOLD_SIZE)
        pen = max_int(rounded(size * BOLD_PEN_SHARE), pen + 1);
    int capitals = max_int(rounded(size * CAPITAL_SHARE), pen);
    int small = clamp_int(rounded(size * SMALL_SHARE), pen, max_int(capitals - 1, pen));
    int baseline = rounded(size * BASELINE_SHARE);
    /* Tiny and bold letters are a little wider for their height, to keep their holes open. */
    float widened = (float)(capitals - plain_pen) + 1.4f + 0.3f * (float)(pen - plain_pen);
    return (metrics){.pen = pen,
                     .gap = max_int(rounded(size * GAP_SHARE), 1),
                     .baseline = baseline,
                     .capital_height = capitals - pen,
                     .small_height = small - pen,
                     .descender_depth = request.line - baseline,
                     .accent_height = max_int(rounded(size * ACCENT_SHARE), 1),
                     .unit = widened / (CAPITAL_HEIGHT + 1.5f)};
}

/* ---- Paths ---- */

/* strtod would follow the locale. */
static float read_number(const char **text) {
    char *end;
    bool is_negative = **text == '-';
    float value = (float)strtol(*text + is_negative, &end, 10);
    if (*end == '.') {
        value += (float)(end[1] - '0') / 10;
        end += 2;
    }
    *text = end;
    return is_negative ? -value : value;
}

static path read_path(const char *text) {
    path read = {0};
    while (*(text += strspn(text, " ")) && read.count < MAX_STEPS) {
        step *next = &read.steps[read.count++];
        next->kind = *text++;
        next->to.x = read_number(&text);
        text++;
        next->to.y = read_number(&text);
    }
    return read;
}

/* Whether the pen ever runs straight along this x, or this y. Those strokes are moved onto whole
 * pixels, where they are sharp. */
static bool runs_along(const path *outline, bool is_x, float value) {
    for (int i = 0; i < outline->count; i++) {
        const step *at = &outline->steps[i], *before = i > 0 ? at - 1 : at;
        bool starts = (is_x ? before->to.x : before->to.y) == value;
        bool ends = (is_x ? at->to.x : at->to.y) == value;
        if ((at->kind == 'L' && starts && ends) || (at->kind == 'D' && ends) ||
            (at->kind == (is_x ? 'v' : 'h') && starts) || (at->kind == (is_x ? 'h' : 'v') && ends))
            return true;
    }
    return false;
}

static float height_in_pixels(const metrics *sizes, float y) {
    if (y < 0)
        return y / DESCENDER_DEPTH * (float)sizes->descender_depth;
    if (y <= SMALL_HEIGHT)
        return y / SMALL_HEIGHT * (float)sizes->small_height;
    return sc_lerp((float)sizes->small_height, (float)sizes->capital_height,
                   (y - SMALL_HEIGHT) / (CAPITAL_HEIGHT - SMALL_HEIGHT));
}

/* ---- The pen ---- */

static void draw_line(const canvas *bitmap, sc_vec2 from, sc_vec2 to, float radius) {
    from = sc_v2(bitmap->origin.x + from.x, bitmap->origin.y - from.y);
    to = sc_v2(bitmap->origin.x + to.x, bitmap->origin.y - to.y);
    sc_vec2 along = sc_vec2_sub(to, from);
    float square = max_float(sc_vec2_dot(along, along), 1e-6f), reach = radius + 0.5f;
    int left = max_int((int)(min_float(from.x, to.x) - reach), 0);
    int right = min_int((int)(max_float(from.x, to.x) + reach), bitmap->width - 1);
    int top = max_int((int)(min_float(from.y, to.y) - reach), 0);
    int bottom = min_int((int)(max_float(from.y, to.y) + reach), bitmap->height - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            sc_vec2 offset = sc_vec2_sub(sc_v2((float)x + 0.5f, (float)y + 0.5f), from);
            float share = clamp_float(sc_vec2_dot(offset, along) / square, 0, 1);
            offset = sc_vec2_sub(offset, sc_vec2_scale(along, share));
            float covered = clamp_float(reach - sqrtf(sc_vec2_dot(offset, offset)), 0, 1);
            /* Slanted strokes would look thinner than upright ones without this lift. */
            covered += 0.35f * covered * (1 - covered);
            uint8_t *pixel = &bitmap->coverage[y * bitmap->width + x];
            *pixel = max_int(*pixel, rounded(covered * 255));
        }
}

static void draw_arc(const canvas *bitmap, sc_vec2 from, step arc) {
    sc_vec2 last = from;
    for (int piece = 1; piece <= ARC_PIECES; piece++) {
        float angle = SC_PI / 2 * (float)piece / ARC_PIECES;
        float early = sc_sin(angle), late = 1 - sc_cos(angle);
        sc_vec2 next = {sc_lerp(from.x, arc.to.x, arc.kind == 'h' ? early : late),
                        sc_lerp(from.y, arc.to.y, arc.kind == 'h' ? late : early)};
        draw_line(bitmap, last, next, bitmap->radius);
        last = next;
    }
}

static void draw_path(const canvas *bitmap, const path *outline) {
    for (int i = 0; i < outline->count; i++) {
        step at = outline->steps[i];
        if (at.kind == 'D')
            draw_line(bitmap, at.to, at.to, bitmap->radius * (bitmap->radius > 1 ? DOT_WEIGHT : 1));
        else if (at.kind == 'L')
            draw_line(bitmap, outline->steps[i - 1].to, at.to, bitmap->radius);
        else if (at.kind != 'M')
            draw_arc(bitmap, outline->steps[i - 1].to, at);
    }
}

/* ---- Fitting ---- */

static sc_vec2 snapped(const path *outline, sc_vec2 original, sc_vec2 scaled) {
    return sc_v2(runs_along(outline, true, original.x) ? (float)rounded(scaled.x) : scaled.x,
                 runs_along(outline, false, original.y) ? (float)rounded(scaled.y) : scaled.y);
}

static void draw_letter(const canvas *bitmap, const metrics *sizes, const letterform *form,
                        int width) {
    path outline = read_path(form->path), fitted = outline;
    for (int i = 0; i < outline.count; i++) {
        sc_vec2 at = outline.steps[i].to;
        float y = form->is_capital && at.y > 0
                      ? at.y / CAPITAL_HEIGHT * (float)sizes->capital_height
                      : height_in_pixels(sizes, at.y);
        float x = form->width ? at.x * (float)width / (float)form->width : 0;
        fitted.steps[i].to = snapped(&outline, at, sc_v2(x, y));
    }
    draw_path(bitmap, &fitted);
}

/* It keeps under the top of the line if it can. Its strokes are lighter than a letter's. */
static void draw_accent(canvas bitmap, const metrics *sizes, const letterform *form, float middle) {
    path outline = read_path(form->accent), fitted = outline;
    int lowest = rounded(height_in_pixels(sizes, (float)form->accent_base)) + sizes->pen;
    int base = lowest + max_int(sizes->gap * 2 / 3, 1);
    int top = min_int(base + sizes->accent_height, sizes->baseline - sizes->pen);
    base = clamp_int(top - sizes->accent_height, base - 1, base);
    for (int i = 0; i < outline.count; i++) {
        sc_vec2 at = outline.steps[i].to;
        float x = middle + (at.x - ACCENT_WIDTH / 2.f) * sizes->unit;
        float y = sc_lerp((float)base, (float)max_int(top, base), at.y / ACCENT_HEIGHT);
        fitted.steps[i].to = snapped(&outline, at, sc_v2(x, y));
    }
    if (outline.steps[0].kind != 'D')
        bitmap.radius = max_float(bitmap.radius * ACCENT_WEIGHT, 0.5f);
    draw_path(&bitmap, &fitted);
}

static void draw_tail(canvas bitmap, const metrics *sizes, const letterform *form, float start) {
    path outline = read_path(form->tail), fitted = outline;
    for (int i = 0; i < outline.count; i++) {
        sc_vec2 at = outline.steps[i].to;
        fitted.steps[i].to =
            snapped(&outline, at, sc_v2(start + at.x * sizes->unit, height_in_pixels(sizes, at.y)));
    }
    bitmap.radius = max_float(bitmap.radius * ACCENT_WEIGHT, 0.5f);
    draw_path(&bitmap, &fitted);
}

/* ---- Glyphs ---- */

static bool is_blank(const canvas *bitmap, int x, int y, int width, int height) {
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            if (bitmap->coverage[row * bitmap->width + column])
                return false;
    return true;
}

static void crop(const canvas *bitmap, glyph_bitmap *glyph) {
    int left = 0, top = 0, right = bitmap->width, bottom = bitmap->height;
    while (top < bottom && is_blank(bitmap, 0, top, right, 1))
        top++;
    while (top < bottom && is_blank(bitmap, 0, bottom - 1, right, 1))
        bottom--;
    while (left < right && is_blank(bitmap, left, top, 1, bottom - top))
        left++;
    while (left < right && is_blank(bitmap, right - 1, top, 1, bottom - top))
        right--;
    *glyph = (glyph_bitmap){bitmap->coverage + top * bitmap->width + left,
                            right - left,
                            bottom - top,
                            bitmap->width,
                            glyph->left + left,
                            .top = glyph->top + top};
}

/* A letter with a stroke down its middle needs an even width, or it would lean. */
static int width_of(const letterform *form, const metrics *sizes, uint32_t code) {
    float exact = (float)form->width * sizes->unit;
    path outline = read_path(form->path);
    bool is_digit = code >= '0' && code <= '9', has_stem = false;
    for (int i = 1; i < outline.count; i++)
        has_stem |= outline.steps[i].kind == 'L' &&
                    2 * outline.steps[i].to.x == (float)form->width &&
                    outline.steps[i - 1].to.x == outline.steps[i].to.x;
    return has_stem && !is_digit ? 2 * rounded(exact / 2) : rounded(exact);
}

/* A lone stem needs more room round it than an open shape does. */
static int room_beside(const letterform *form, const metrics *sizes) {
    return sizes->gap + (form->width <= 1 && sizes->gap > 1 ? sizes->gap / 2 : 0);
}

static float advance_of(void *context, glyph_request request) {
    (void)context;
    metrics sizes = metrics_for(request);
    letterform form = letterform_for(request.glyph);
    return (float)(width_of(&form, &sizes, request.glyph) + sizes.pen + room_beside(&form, &sizes) +
                   rounded((float)form.overhang * sizes.unit));
}

static bool render_glyph(void *context, glyph_request request, glyph_bitmap *glyph) {
    builtin_font *font = context;
    metrics sizes = metrics_for(request);
    letterform form = letterform_for(request.glyph);
    int width = width_of(&form, &sizes, request.glyph), margin = request.line / 4 + 2;
    canvas bitmap = {.width = width + sizes.pen + 2 * margin,
                     .height = request.line + 2 * margin,
                     .radius = (float)sizes.pen / 2};
    size_t bytes = (size_t)bitmap.width * bitmap.height;
    if (!array_reserve(&font->coverage, &font->capacity, bytes, 1))
        return false;
    bitmap.coverage = memset(font->coverage, 0, bytes);
    bitmap.origin =
        sc_v2((float)margin + bitmap.radius, (float)(margin + sizes.baseline) - bitmap.radius);

    draw_letter(&bitmap, &sizes, &form, width);
    if (form.accent)
        draw_accent(bitmap, &sizes, &form, (float)width * form.accent_at);
    if (form.tail)
        draw_tail(bitmap, &sizes, &form, (float)rounded((float)width * form.tail_at));
    *glyph = (glyph_bitmap){.left = room_beside(&form, &sizes) / 2 - margin,
                            .top = -margin - sizes.baseline};
    crop(&bitmap, glyph);
    return true;
}

static font_metrics metrics_at(void *context, int size) {
    (void)context;
    return (font_metrics){(float)size * EM_SHARE, size, rounded((float)size * BASELINE_SHARE)};
}

static uint32_t find_glyph(void *context, uint32_t code) {
    (void)context;
    return (code >= ' ' && code <= '~') || letterform_exists(code) ? code : 0;
}

static void free_font(void *context) {
    free(((builtin_font *)context)->coverage);
}

font_source builtin_font_source(builtin_font *font) {
    return (font_source){font,       metrics_at,   find_glyph,
                         advance_of, render_glyph, .destroy = free_font};
}
