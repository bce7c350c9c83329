/* Lays text out, and records a sprite for each glyph. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/guards.h"
#include "engine/render/record/sprites.h"
#include "kernel_if/base/utf8.h"

enum { DEFAULT_SIZE = 16, TAB_DIGITS = 4, REPLACEMENT_CHARACTER = 0xfffd };
enum { SOFT_HYPHEN = 0xad, ZERO_WIDTH_SPACE = 0x200b };

/* Text is laid out in the pixels of its glyphs, which the 2D camera's zoom makes larger. */
typedef struct typesetter {
    renderer *render;
    sc_text_style style;
    const font_source *source;
    glyph_request request;
    float scale; /* from the world's units to those pixels */
    float spacing, wrap_width, digit_width;
} typesetter;

typedef struct text_line {
    const char *start, *end;
    const char *next; /* NULL after the last line */
    float width;
    bool has_hyphen; /* after its end, and within its width */
} text_line;

static int nearest_pixel(float position) {
    return channel_pixel_at(clamp_float(position, -MAX_COORDINATE, MAX_COORDINATE));
}

static glyph glyph_for(typesetter *setter, uint32_t code, bool draws) {
    setter->request.code = code;
    return glyph_cache_find(&setter->render->glyphs, &setter->render->clock, setter->style.font,
                            setter->source, setter->request, draws);
}

sc_text_style sc_default_text_style(void) {
    return (sc_text_style){
        .size = DEFAULT_SIZE, .color = SC_WHITE, .wrap_width = SC_AUTO, .literal = LITERAL_ZEROS};
}

static bool is_sizeless(const sc_text_style *style) {
    return style && has_no_size(style->literal, sc_v2(style->size, style->size));
}

/* Gives a complaint, or NULL. */
static const char *start_setting(typesetter *setter, renderer *render, const sc_text_style *given,
                                 float zoom) {
    *setter = (typesetter){.render = render, .style = given ? *given : sc_default_text_style()};
    sc_text_style *style = &setter->style;
    float size = float_or_default(style->literal, style->size, DEFAULT_SIZE);
    setter->source = objects_get(render->config.objects, &font_type, style->font.id);
    if (!(size > 0 && size <= SC_MAX_TEXT_SIZE))
        return "the size is negative, NaN or above 1024";
    if (!isfinite(style->spacing + style->wrap_width))
        return "the spacing or the wrap width is NaN or infinite";
    if (style->font.id && !setter->source)
        return "the font is destroyed, or was never made";

    int whole_size = max_int(nearest_pixel(size), 1);
    setter->request.size = clamp_int(nearest_pixel(whole_size * zoom), 1, SC_MAX_TEXT_SIZE);
    setter->request.is_bold = setter->style.bold;
    setter->scale = (float)setter->request.size / whole_size;
    setter->spacing = setter->style.spacing * setter->scale;
    float wrap_width = float_or_default(style->literal, style->wrap_width, SC_AUTO);
    setter->wrap_width =
        wrap_width < 0 || wrap_width == SC_AUTO ? INFINITY : wrap_width * setter->scale;
    setter->digit_width = glyph_for(setter, '0', false).advance;
    return NULL;
}

/* ---- Fonts ---- */

static void font_free(void *object) {
    font_source *source = object;
    source->destroy(source->context);
    free(source);
}

const object_type font_type = {.destroy = font_free};

sc_font font_register(sc_engine *engine, const font_source *source, sc_error *error) {
    font_source *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *source;
    else
        source->destroy(source->context);
    return (sc_font){objects_add(&engine->objects, &font_type, copy, error)};
}

void sc_destroy_font(sc_engine *engine, sc_font font) {
    if (!may_call(engine))
        return;
    font_source *source = objects_remove(&engine->objects, &font_type, font.id);
    if (source)
        font_free(source);
}

/* ---- Laying out ---- */

typedef struct pen {
    const char *text;
    uint32_t code; /* the last visible one */
    float x;
    bool draws;
    uint32_t hidden; /* what was just read, if it is invisible */
} pen;

/* Unicode's Default_Ignorable_Code_Point. */
static bool is_invisible(uint32_t code) {
    static const uint32_t ranges[][2] = {{0xad, 0xad},       {0x34f, 0x34f},    {0x61c, 0x61c},
                                         {0x115f, 0x1160},   {0x17b4, 0x17b5},  {0x180b, 0x180f},
                                         {0x200b, 0x200f},   {0x202a, 0x202e},  {0x2060, 0x206f},
                                         {0x3164, 0x3164},   {0xfe00, 0xfe0f},  {0xfeff, 0xfeff},
                                         {0xffa0, 0xffa0},   {0xfff0, 0xfff8},  {0x1bca0, 0x1bca3},
                                         {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}};
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

/* Steps past a character. Gives its glyph, and where that starts. */
static glyph advance(typesetter *setter, pen *at, float *glyph_x) {
    uint32_t previous = at->code, code = kif_utf8_next(&at->text);
    at->hidden = is_invisible(code) ? code : 0;
    if (at->hidden)
        return (glyph){0};
    at->code = code == KIF_UTF8_INVALID ? REPLACEMENT_CHARACTER : code;
    if (code == '\t' || code == '\r') {
        float stop = max_float(TAB_DIGITS * setter->digit_width, 1);
        at->x = code == '\t' ? (floorf(at->x / stop) + 1) * stop : at->x;
        return (glyph){0};
    }
    glyph found = glyph_for(setter, at->code, at->draws);
    const font_source *source = setter->source;
    if (previous)
        at->x += setter->spacing;
    if (previous && source && source->kerning && !setter->style.monospace)
        at->x += source->kerning(source->context, previous, setter->request);
    float width = setter->style.monospace ? setter->digit_width : found.advance;
    *glyph_x = at->x + (width - found.advance) / 2;
    at->x += width;
    return found;
}

static bool is_space(uint32_t code) {
    return code == ' ' || code == '\t';
}

/* A word that is too long for a line of its own is broken where it must be. */
static text_line next_line(typesetter *setter, const char *start) {
    text_line at_break = {0};
    pen at = {.text = start};
    while (*at.text && *at.text != '\n') {
        pen before = at;
        float glyph_x;
        advance(setter, &at, &glyph_x);
        bool is_in_word = before.code && !is_space(before.code);
        if (at.hidden == SOFT_HYPHEN && is_in_word) {
            pen hyphen = {"-", .code = at.code, .x = at.x};
            advance(setter, &hyphen, &glyph_x);
            if (hyphen.x <= setter->wrap_width)
                at_break = (text_line){start, before.text, at.text, hyphen.x, true};
        } else if (at.hidden) {
            if (at.hidden == ZERO_WIDTH_SPACE && is_in_word)
                at_break = (text_line){start, before.text, at.text, .width = before.x};
        } else if (is_space(at.code) && is_space(before.code)) {
            at_break.next = at.text;
        } else if (is_space(at.code)) {
            at_break = (text_line){start, before.text, at.text, .width = before.x};
        } else if (at.x > setter->wrap_width && before.code) {
            return at_break.end > start
                       ? at_break
                       : (text_line){start, before.text, before.text, .width = before.x};
        }
    }
    return (text_line){start, at.text, *at.text ? at.text + 1 : NULL, .width = at.x};
}

static text_line unmeasured_line(const char *start) {
    const char *end = strchrnul(start, '\n');
    return (text_line){start, end, *end ? end + 1 : NULL, .width = 0};
}

static sc_vec2 measure(typesetter *setter, const char *text) {
    sc_vec2 size = {0, 0};
    while (text) {
        text_line line = next_line(setter, text);
        size = sc_v2(max_float(size.x, line.width), size.y + setter->request.size);
        text = line.next;
    }
    return size;
}

/* ---- Drawing ---- */

typedef struct text_placing {
    sc_channel *view;
    sc_vec2 origin;  /* in the world */
    bool is_snapped; /* then the glyphs' pixels are the picture's, counted from `pixel` */
    int pixel_x, pixel_y;
} text_placing;

static void record_glyph(const typesetter *setter, const text_placing *placing, glyph shown, int x,
                         int y, uint32_t color) {
    sc_channel *view = placing->view;
    resource_use(&setter->render->clock, &shown.texture->lifetime);
    sprite_look look = {shown.texture, image_area(shown.texture), color, channel_smooth_blend(view),
                        true};
    x += shown.left;
    y += shown.top;
    if (placing->is_snapped) {
        sprite_record_blit(view, &look, placing->pixel_x + x, placing->pixel_y + y);
        return;
    }
    sc_vec2 low = sc_vec2_add(placing->origin, sc_vec2_scale(sc_v2(x, y), 1 / setter->scale));
    sprite_corners corners =
        sprite_corners_of(view, low.x, low.y, low.x + look.source.right / setter->scale,
                          low.y + look.source.bottom / setter->scale);
    sprite_record(view, &look, &corners);
}

static void record_next(typesetter *setter, const text_placing *placing, pen *at, float start,
                        int y, uint32_t color) {
    float x = 0;
    glyph shown = advance(setter, at, &x);
    if (shown.texture)
        record_glyph(setter, placing, shown, nearest_pixel(start + x), y, color);
}

static float share_before(int side) {
    return side == SC_ALIGN_CENTER ? 0.5f : side == SC_ALIGN_RIGHT ? 1 : 0;
}

static void record_lines(typesetter *setter, const text_placing *placing, const char *text,
                         sc_vec2 offset, sc_color color) {
    bool needs_lines = setter->style.align != SC_ALIGN_LEFT || isfinite(setter->wrap_width);
    for (int y = nearest_pixel(offset.y); text; y += setter->request.size) {
        text_line line = needs_lines ? next_line(setter, text) : unmeasured_line(text);
        float start = offset.x - line.width * share_before(setter->style.align);
        pen at = {.text = text, .draws = true};
        while (at.text < line.end)
            record_next(setter, placing, &at, start, y, order_color(color));
        at.text = "-";
        if (line.has_hyphen)
            record_next(setter, placing, &at, start, y, order_color(color));
        text = line.next;
    }
}

static void draw_text(sc_channel *view, const sc_text_style *style, sc_vec2 origin,
                      const char *text) {
    _Static_assert((int)SC_ANCHOR_MIDDLE == (int)SC_ALIGN_CENTER &&
                       (int)SC_ANCHOR_BOTTOM == (int)SC_ALIGN_RIGHT,
                   "share_before takes either");
    typesetter setter;
    sc_vec2 pixel = channel_to_picture(view, origin);
    float zoom = view->settings.camera.zoom;
    if (is_sizeless(style) || !channel_check(view, channel_in_range(pixel), BAD_POSITION))
        return;
    const char *complaint = start_setting(&setter, view->render, style, zoom);
    if (!channel_check(view, !complaint, complaint))
        return;
    bool is_snapped =
        channel_is_upright(view) && fabsf(zoom / setter.scale - 1) * setter.request.size <= 0.5f;
    text_placing placing = {view, origin, is_snapped, nearest_pixel(pixel.x),
                            nearest_pixel(pixel.y)};
    sc_vec2 offset = {0, 0};
    if (setter.style.anchor != SC_ANCHOR_TOP)
        offset.y = -measure(&setter, text).y * share_before(setter.style.anchor);

    channel_mark mark = channel_begin_group(view);
    if (setter.style.shadow) {
        int distance = max_int(setter.request.size / DEFAULT_SIZE, 1);
        record_lines(&setter, &placing, text, sc_vec2_add(offset, sc_v2(distance, distance)),
                     setter.style.shadow);
    }
    record_lines(&setter, &placing, text, offset,
                 color_or_white(setter.style.literal, setter.style.color));
    channel_end_group(view, &mark);
}

/* ---- The public calls ---- */

static bool format_text(char text[SC_MAX_TEXT_BYTES + 1], const char *format, va_list arguments) {
    return format && vsnprintf(text, SC_MAX_TEXT_BYTES + 1, format, arguments) >= 0;
}

static void draw_formatted(sc_channel *view, const sc_text_style *style, sc_vec2 origin,
                           const char *format, va_list arguments) {
    char text[SC_MAX_TEXT_BYTES + 1];
    if (channel_check(view, format_text(text, format, arguments),
                      "the text is NULL, or cannot be formatted"))
        draw_text(view, style, origin, text);
}

static void draw_plain(sc_channel *view, const sc_text_style *style, sc_vec2 origin,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    draw_formatted(view, style, origin, format, arguments);
    va_end(arguments);
}

static sc_text_style colored(sc_color color) {
    sc_text_style style = sc_default_text_style();
    style.color = color;
    return style;
}

void sc_text(sc_channel *view, float x, float y, sc_color color, const char *format, ...) {
    sc_text_style style = colored(color);
    va_list arguments;
    va_start(arguments, format);
    if (channel_begin_flat(view, __func__))
        draw_formatted(view, &style, sc_v2(x, y), format, arguments);
    va_end(arguments);
}

void sc_text_plain(sc_channel *view, float x, float y, sc_color color, const char *text) {
    sc_text_style style = colored(color);
    if (channel_begin_flat(view, __func__))
        draw_plain(view, &style, sc_v2(x, y), text ? "%s" : NULL, text);
}

void sc_draw_text(sc_channel *view, const sc_text_style *style, float x, float y,
                  const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (channel_begin_flat(view, __func__))
        draw_formatted(view, style, sc_v2(x, y), format, arguments);
    va_end(arguments);
}

void sc_draw_text_plain(sc_channel *view, const sc_text_style *style, float x, float y,
                        const char *text) {
    if (channel_begin_flat(view, __func__))
        draw_plain(view, style, sc_v2(x, y), text ? "%s" : NULL, text);
}

sc_vec2 sc_measure_text(sc_engine *engine, const sc_text_style *style, const char *format, ...) {
    if (!may_call(engine))
        return sc_v2(0, 0);
    char text[SC_MAX_TEXT_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    bool is_formatted = format_text(text, format, arguments);
    va_end(arguments);
    typesetter setter;
    if (!is_formatted || start_setting(&setter, engine->render, style, 1) != NULL)
        return sc_v2(0, 0);
    return measure(&setter, text);
}

sc_vec2 sc_measure_text_plain(sc_engine *engine, const sc_text_style *style, const char *text) {
    return may_call(engine) && text ? sc_measure_text(engine, style, "%s", text) : sc_v2(0, 0);
}
