/* Gives a passage's graphemes their glyphs, a run at a time. */
#include <math.h>

#include "engine/base/util.h"
#include "engine/render/text/passage.h"

static float in_pixels(const sized_font *font, float ems) {
    float exact = clamp_float(ems * font->request.em, -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS);
    return font->source->has_hard_edges ? roundf(exact) : exact;
}

/* Glyph 0 is a missing one, for which the built-in font has a box. */
static bool add_glyph(passage *shaped, const typesetter *setter, grapheme *owner,
                      shaped_glyph added) {
    int last = setter->font_count - 1, index = added.glyph ? owner->font : last;
    const sized_font *font = &setter->fonts[index];
    if ((size_t)shaped->glyph_count == shaped->glyph_capacity &&
        !array_reserve(&shaped->glyphs, &shaped->glyph_capacity, shaped->glyph_count + 1,
                       sizeof *shaped->glyphs))
        return false;
    if (owner->glyph_count++ == 0)
        owner->first_glyph = shaped->glyph_count;
    owner->advance += owner->kerning;
    int y = font->baseline - setter->fonts[0].baseline;
    placed_glyph *placed = &shaped->glyphs[shaped->glyph_count++];
    *placed = (placed_glyph){added.glyph, owner->advance, (int16_t)y, (uint8_t)index};
    if (font->source->shaper) {
        placed->x += in_pixels(font, added.x);
        placed->y = (int16_t)(y - lrintf(in_pixels(font, added.y)));
        owner->kerning = in_pixels(font, added.kerning);
    }
    if (!added.stays)
        owner->advance += glyph_cache_advance(setter->glyphs, font, added.glyph);
    return true;
}

static bool shape_run(passage *shaped, const typesetter *setter, grapheme *first, grapheme *end) {
    font_shaper *shaper = setter->fonts[first->font].source->shaper;
    shaping_run run = {shaped->codes,
                       shaped->code_count,
                       first->first_code,
                       end->first_code,
                       first->script,
                       first->level % 2,
                       setter->setting.spacing != 0,
                       setter->setting.is_monospace};
    grapheme *owner = run.is_right_to_left ? end - 1 : first;
    for (int i = 0, count = shaper_run(shaper, &run); i < count; i++) {
        shaped_glyph next = shaper_glyph(shaper, i);
        while (owner > first && next.cluster < owner->first_code)
            owner--;
        while (owner + 1 < end && next.cluster >= owner[1].first_code)
            owner++;
        if ((next.glyph || owner->is_incomplete) && !add_glyph(shaped, setter, owner, next))
            return false;
    }
    for (grapheme *each = first; each < end; each++) {
        each->is_joined = each > first && each->glyph_count == 0;
        if (run.is_right_to_left ||
            shaped->level % 2) { /* it is measured in another order than it is placed in */
            each->advance += each->kerning;
            each->kerning = 0;
        }
    }
    return true;
}

/* With no shaper, each character is a glyph. */
static bool spell_run(passage *shaped, const typesetter *setter, grapheme *first, grapheme *end) {
    const sized_font *font = &setter->fonts[first->font];
    const font_source *source = font->source;
    bool kerns = source->kerning && !setter->setting.is_monospace && first->level == 0;
    for (grapheme *each = first; each < end; each++) {
        if (each->only_glyph &&
            !add_glyph(shaped, setter, each, (shaped_glyph){.glyph = each->only_glyph}))
            return false;
        for (int i = each->first_code; !each->only_glyph && i < each[1].first_code; i++)
            if (!unicode_is_invisible(shaped->codes[i]) &&
                !add_glyph(
                    shaped, setter, each,
                    (shaped_glyph){.glyph = source->find(source->context, shaped->codes[i])}))
                return false;
        if (kerns && each > first && each[-1].only_glyph && each->only_glyph) {
            glyph_request request = font->request;
            request.glyph = each->only_glyph;
            each[-1].kerning = source->kerning(source->context, each[-1].only_glyph, request);
        }
    }
    return true;
}

static bool is_same_run(const grapheme *one, const grapheme *other) {
    return one->font == other->font && one->level == other->level && one->script == other->script &&
           one->base != '\t' && other->base != '\t';
}

bool passage_shape(passage *shaped, const typesetter *setter) {
    grapheme *stop = shaped->graphemes + shaped->count;
    shaped->glyph_count = 0;
    for (grapheme *each = shaped->graphemes; each < stop; each++) {
        each->glyph_count = 0;
        each->advance = each->kerning = 0;
        each->is_joined = false;
    }
    for (grapheme *first = shaped->graphemes, *end; first < stop; first = end) {
        for (end = first + 1; end < stop && is_same_run(first, end);)
            end++;
        if (first->base == '\t' || !first->base)
            continue;
        if (!(setter->fonts[first->font].source->shaper ? shape_run : spell_run)(shaped, setter,
                                                                                 first, end))
            return false;
    }
    return true;
}
