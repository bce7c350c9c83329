/* Records a sprite for each glyph of a text. */
#include <stdio.h>

#include "engine/base/guards.h"
#include "engine/render/record/fonts.h"
#include "engine/render/record/sprites.h"

enum { SIZE_PER_SHADOW_PIXEL = 16 };

static int nearest_pixel(float position) {
    return channel_pixel_at(clamp_float(position, -MAX_COORDINATE, MAX_COORDINATE));
}

typedef struct text_placing {
    sc_channel *view;
    const styled_text *text;
    const text_layout *layout;
    sc_vec2 origin;  /* in the world */
    bool is_snapped; /* then the glyphs' pixels are the picture's, counted from `pixel` */
    int pixel_x, pixel_y;
} text_placing;

/* The shadow, the outline or the letters themselves. */
typedef struct text_pass {
    sc_color color;
    sc_color emoji_color; /* for a glyph that has colours of its own */
    int outline, shift;
} text_pass;

static void record_glyph(const text_placing *placing, const sprite_look *look, int x, int y) {
    sc_channel *view = placing->view;
    if (placing->is_snapped) {
        sprite_record_blit(view, look, placing->pixel_x + x, placing->pixel_y + y);
        return;
    }
    float scale = placing->text->scale;
    sc_vec2 low = sc_vec2_add(placing->origin, sc_vec2_scale(sc_v2(x, y), 1 / scale));
    sprite_corners corners =
        sprite_corners_of(view, low.x, low.y, low.x + look->source.right / scale,
                          low.y + look->source.bottom / scale);
    /* A glyph's ink reaches its box's sides. Under the camera alone, they stay as first released.
     */
    if (view->settings.camera.has_transform && look->is_bilinear)
        sprite_record_smooth(view, look, &corners);
    else
        sprite_record(view, look, &corners);
}

static void record_glyphs(const text_placing *placing, text_pass pass, sc_blend blend) {
    const styled_text *text = placing->text;
    const text_layout *layout = placing->layout;
    const placed_glyph *glyph = layout->glyphs;
    uint32_t tint = order_color(pass.color), emoji_tint = order_color(pass.emoji_color);
    int y = nearest_pixel(styled_text_top(text, layout) + (float)pass.shift) +
            text->setter.fonts[0].baseline;
    for (const text_line *line = layout->lines; line < layout->lines + layout->line_count;
         line++, y += text->pitch) {
        float start = (float)pass.shift + styled_text_left(text, line);
        for (const placed_glyph *end = glyph + line->glyph_count; glyph < end; glyph++) {
            const sized_font *font = &text->setter.fonts[glyph->font];
            glyph_image shown =
                glyph_cache_image(text->setter.glyphs, font, glyph->glyph, pass.outline);
            if (!shown.texture)
                continue;
            resource_use(&placing->view->render->clock, &shown.texture->lifetime);
            sprite_look look = {shown.texture, image_area(shown.texture),
                                shown.has_own_colors ? emoji_tint : tint, blend,
                                !font->source->has_hard_edges};
            record_glyph(placing, &look, nearest_pixel(start + glyph->x) + shown.left,
                         y + glyph->y + shown.top);
        }
    }
}

/* A glyph's box is mostly clear, so a translucent one replaces by erasing its own shape first. */
static void record_pass(const text_placing *placing, text_pass pass) {
    sc_blend blend = channel_smooth_blend(placing->view, pass.color);
    if (blend == SC_BLEND_OPAQUE)
        record_glyphs(placing, (text_pass){SC_WHITE, SC_WHITE, pass.outline, pass.shift},
                      SC_BLEND_ERASE);
    record_glyphs(placing, pass, blend == SC_BLEND_OPAQUE ? SC_BLEND_ALPHA : blend);
}

static void record_passes(const text_placing *placing) {
    const styled_text *text = placing->text;
    const sc_text_style *style = &text->style;
    int outline = style->outline > 0 ? clamp_int(nearest_pixel(style->outline * text->scale), 1,
                                                 SC_MAX_TEXT_OUTLINE)
                                     : 0;
    int shift = max_int(text->setter.setting.size / SIZE_PER_SHADOW_PIXEL, 1);
    sc_color color = color_or_white(style->literal, style->color);
    if (style->shadow)
        record_pass(placing, (text_pass){style->shadow, style->shadow, outline, shift});
    if (outline > 0)
        record_pass(placing, (text_pass){style->outline_color ? style->outline_color : SC_BLACK,
                                         .outline = outline});
    record_pass(placing, (text_pass){color, .emoji_color = color | ~SC_BLACK});
}

static void draw_text(sc_channel *view, const sc_text_style *style, sc_vec2 origin,
                      const char *characters) {
    font_shelf *shelf = view->render->fonts;
    sc_vec2 pixel = channel_to_picture(view, origin);
    float zoom = view->settings.camera.zoom;
    if (text_style_is_sizeless(style) || zoom == 0 ||
        !channel_check(view, channel_in_range(pixel), BAD_POSITION))
        return;
    styled_text text;
    const char *complaint = styled_text_begin(&text, shelf, style, zoom);
    if (!channel_check(view, !complaint, complaint))
        return;
    const text_layout *layout = layout_cache_find(&shelf->layouts, &text.setter, characters);
    if (!channel_check(view, layout != NULL, "there is no memory to lay the text out in"))
        return;
    if (layout->has_bad_bytes && !shelf->has_named_bad_bytes) {
        shelf->has_named_bad_bytes = true;
        kif_say(view->render->config.log,
                "the text \"%.60s\" is not UTF-8, so boxes are drawn in it; convert it (said once)",
                characters);
    }
    bool is_snapped = channel_is_upright(view) && view->settings.camera.keeps_shapes &&
                      fabsf(zoom / text.scale - 1) * text.setter.setting.size <= 0.5f;
    channel_mark mark = channel_begin_group(view);
    record_passes(&(text_placing){view, &text, layout, origin, is_snapped, nearest_pixel(pixel.x),
                                  nearest_pixel(pixel.y)});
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
    font_shelf *shelf = engine->render->fonts;
    styled_text styled;
    if (!is_formatted || styled_text_begin(&styled, shelf, style, 1) != NULL)
        return sc_v2(0, 0);
    const text_layout *layout = layout_cache_find(&shelf->layouts, &styled.setter, text);
    float width = 0;
    for (int i = 0; layout && i < layout->line_count; i++)
        width = max_float(width, layout->lines[i].width);
    return sc_v2(width, layout ? styled_text_height(&styled, layout) : 0);
}

sc_vec2 sc_measure_text_plain(sc_engine *engine, const sc_text_style *style, const char *text) {
    return may_call(engine) && text ? sc_measure_text(engine, style, "%s", text) : sc_v2(0, 0);
}
