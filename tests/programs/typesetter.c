/* Writes --text in the fonts that are named: the first, and its fallbacks. The stats get its size,
 * and --glyphs prints each glyph's font, number and place. */
#include <stdio.h>

#include <scanout/scanout.h>

#include "engine/base/engine.h"
#include "engine/render/record/fonts.h"
#include "engine/render/record/renderer.h"

typedef struct page {
    const char *text;
    bool prints_glyphs;
    int size, wrap_width, outline, margin;
    sc_font_options font_options;
    sc_text_style style;
} page;

static void print_glyphs(sc_engine *engine, const page *state) {
    styled_text styled;
    font_shelf *shelf = engine->render->fonts;
    if (styled_text_begin(&styled, shelf, &state->style, 1) != NULL)
        return;
    const text_layout *layout = layout_cache_find(&shelf->layouts, &styled.setter, state->text);
    const placed_glyph *glyph = layout->glyphs;
    for (int line = 0; line < layout->line_count; line++)
        for (int i = 0; i < layout->lines[line].glyph_count; i++, glyph++)
            printf("%d %d %u %.3f %d\n", line, glyph->font, glyph->glyph, glyph->x, glyph->y);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    page *state = user;
    sc_font fonts[SC_MAX_FALLBACKS + 1] = {0};
    int count = 0;
    for (; count <= SC_MAX_FALLBACKS && sc_argument(engine, count); count++) {
        sc_asset asset;
        sc_asset_desc desc = {sc_argument(engine, count), .kind = SC_ASSET_FONT,
                              .font = state->font_options};
        if (!sc_load_asset(engine, &desc, &asset, error))
            return false;
        fonts[count] = asset.font;
    }
    if (count > 1 && !sc_set_fallback_fonts(engine, fonts[0], fonts + 1, count - 1, error))
        return false;
    state->style.font = fonts[0];
    state->style.size = (float)state->size;
    state->style.wrap_width = (float)state->wrap_width;
    state->style.outline = (float)state->outline;
    sc_vec2 size = sc_measure_text_plain(engine, &state->style, state->text);
    sc_stat_number(engine, "text_width", size.x);
    sc_stat_number(engine, "text_height", size.y);
    if (state->prints_glyphs)
        print_glyphs(engine, state);
    return true;
}

static void draw(sc_engine *engine, void *user) {
    const page *state = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_BLACK);
    sc_draw_text_plain(view, &state->style, (float)state->margin, (float)state->margin,
                       state->text);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    page state = {.text = "", .size = 100, .style.outline_color = SC_RGB(0, 0, 255)};
    const sc_option options[] = {
        {"text", "TEXT", "what to write", .text = &state.text},
        {"glyphs", NULL, "print the glyphs", .flag = &state.prints_glyphs},
        {"size", "N", "of the style", .integer = &state.size},
        {"wrap", "N", "of the style", .integer = &state.wrap_width},
        {"lines", "N", "of the style", .integer = &state.style.max_lines},
        {"outline", "N", "of the style, in blue", .integer = &state.outline},
        {"margin", "N", "above and to the left", .integer = &state.margin},
        {"face", "N", "of the fonts", .integer = &state.font_options.face},
        {"weight", "N", "of the fonts", .integer = &state.font_options.weight},
        {"em", NULL, "of the fonts", .flag = &state.font_options.size_is_em},
        {"hard", NULL, "of the fonts", .flag = &state.font_options.hard_edges},
        {0}};
    return sc_run(&(sc_game){.name = "typesetter",
                             .user = &state,
                             .options = options,
                             .arguments = "FONT...",
                             .start = start,
                             .draw = draw},
                  argc, argv);
}
