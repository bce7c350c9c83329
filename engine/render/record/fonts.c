#include "engine/render/record/fonts.h"

#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/render/record/channel.h"

enum { DEFAULT_SIZE = 16 };

font_shelf *font_shelf_create(const object_table *objects, resource_clock *clock,
                              const kif_log *log) {
    font_shelf *shelf = malloc(sizeof *shelf);
    if (shelf)
        *shelf = (font_shelf){objects, .builtin = builtin_font_source(&shelf->builtin_canvas),
                              .glyphs.clock = clock, .libraries.log = log};
    return shelf;
}

void font_shelf_destroy(font_shelf *shelf) {
    if (!shelf)
        return;
    glyph_cache_free(&shelf->glyphs);
    layout_cache_free(&shelf->layouts);
    shelf->builtin.destroy(shelf->builtin.context);
    free(shelf);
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

static font_source *source_of(font_shelf *shelf, sc_font font) {
    return font.id ? objects_get(shelf->objects, &font_type, font.id) : &shelf->builtin;
}

bool sc_set_fallback_fonts(sc_engine *engine, sc_font font, const sc_font *fallbacks, int count,
                           sc_error *error) {
    if (!require_controller(engine, error) || (count > 0 && !require_argument(fallbacks, error)))
        return false;
    if (count < 0 || count > SC_MAX_FALLBACKS)
        return fail_invalid(error, "a font cannot have %d fallbacks; give from 0 to %d", count,
                            SC_MAX_FALLBACKS);
    font_source *source = source_of(engine->render->fonts, font);
    if (!source)
        return fail_invalid(error, "the font is destroyed, or was never made");
    for (int i = 0; i < count; i++)
        if (!source_of(engine->render->fonts, fallbacks[i]))
            return fail_invalid(error, "fallback font %d is destroyed, or was never made", i);
    for (int i = 0; i < count; i++)
        source->fallbacks[i] = fallbacks[i];
    source->fallback_count = count;
    return true;
}

/* ---- Styles ---- */

sc_text_style sc_default_text_style(void) {
    return (sc_text_style){
        .size = DEFAULT_SIZE, .color = SC_WHITE, .wrap_width = SC_AUTO, .literal = LITERAL_ZEROS};
}

bool text_style_is_sizeless(const sc_text_style *style) {
    return style && has_no_size(style->literal, sc_v2(style->size, style->size));
}

/* The built-in font goes by the height of a line, and keeps its own baseline. */
static void add_to_chain(typesetter *setter, font_shelf *shelf, sc_font font, font_metrics shared) {
    const font_source *source = source_of(shelf, font);
    if (!source)
        return;
    if (!font.id)
        shared = source->metrics(source->context, min_int(shared.line, SC_MAX_TEXT_SIZE));
    setter->setting.font_ids[setter->font_count] = font.id;
    setter->fonts[setter->font_count++] = (sized_font){
        font.id,
        source,
        {.em = shared.em, .line = (uint16_t)shared.line, .is_bold = setter->setting.is_bold},
        shared.baseline};
    setter->any_shaper = setter->any_shaper ? setter->any_shaper : source->shaper;
}

static int whole_pixels(float length, int most) {
    return max_int(channel_pixel_at(clamp_float(length, 0, (float)most)), 1);
}

static const char *complaint_about(const sc_text_style *style, float size) {
    if (!(size > 0 && size <= SC_MAX_TEXT_SIZE))
        return "the size is negative, NaN or above 1024";
    if (!isfinite(style->spacing + style->wrap_width))
        return "the spacing or the wrap width is NaN or infinite";
    if (!(style->line_spacing >= 0 && style->line_spacing <= SC_MAX_LINE_SPACING))
        return "the line spacing is negative, NaN or above 16";
    if (!(style->outline >= 0 && style->outline <= SC_MAX_TEXT_OUTLINE))
        return "the outline is negative, NaN or above 64";
    return NULL;
}

const char *styled_text_begin(styled_text *text, font_shelf *shelf, const sc_text_style *given,
                              float zoom) {
    sc_text_style *style = &text->style;
    *style = given ? *given : sc_default_text_style();
    if (has_rubbish(style)) {
        style->line_spacing = style->outline = 0;
        style->max_lines = 0;
    }
    float size = float_or_default(style->literal, style->size, DEFAULT_SIZE);
    const font_source *first = source_of(shelf, style->font);
    const char *complaint = complaint_about(style, size);
    if (complaint || !first)
        return complaint ? complaint : "the font is destroyed, or was never made";

    int whole_size = whole_pixels(size, SC_MAX_TEXT_SIZE),
        pixels = whole_pixels((float)whole_size * zoom, SC_MAX_TEXT_SIZE);
    float wrap_width = float_or_default(style->literal, style->wrap_width, SC_AUTO);
    font_metrics metrics = first->metrics(first->context, pixels);
    text->scale = (float)pixels / (float)whole_size;
    text->line = metrics.line;
    text->pitch = style->line_spacing > 0
                      ? whole_pixels((float)metrics.line * style->line_spacing, INT16_MAX)
                      : metrics.line;

    typesetter *setter = &text->setter;
    setter->setting = (text_setting){
        .size = pixels,
        .max_lines = style->max_lines,
        .spacing = style->spacing * text->scale,
        .wrap_width = wrap_width < 0 || wrap_width == SC_AUTO ? INFINITY : wrap_width * text->scale,
        .is_bold = style->bold,
        .is_monospace = style->monospace};
    setter->font_count = 0;
    setter->any_shaper = NULL;
    setter->glyphs = &shelf->glyphs;
    setter->libraries = &shelf->libraries;
    add_to_chain(setter, shelf, style->font, metrics);
    for (int i = 0; i < first->fallback_count; i++)
        add_to_chain(setter, shelf, first->fallbacks[i], metrics);
    if (setter->fonts[setter->font_count - 1].id)
        add_to_chain(setter, shelf, (sc_font){0}, metrics);
    return NULL;
}

static float share_before(int side) {
    _Static_assert((int)SC_ANCHOR_MIDDLE == (int)SC_ALIGN_CENTER &&
                       (int)SC_ANCHOR_BOTTOM == (int)SC_ALIGN_RIGHT,
                   "it takes either");
    return side == SC_ALIGN_CENTER ? 0.5f : side == SC_ALIGN_RIGHT ? 1 : 0;
}

float styled_text_height(const styled_text *text, const text_layout *layout) {
    return (float)((layout->line_count - 1) * text->pitch + text->line);
}

float styled_text_top(const styled_text *text, const text_layout *layout) {
    if (text->style.anchor == SC_ANCHOR_BASELINE)
        return (float)-text->setter.fonts[0].baseline;
    return -styled_text_height(text, layout) * share_before(text->style.anchor);
}

float styled_text_left(const styled_text *text, const text_line *line) {
    return -line->width * share_before(text->style.align);
}
