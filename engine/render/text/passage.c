/* Cuts text into graphemes, and gives each a direction, a script and a font. */
#include "engine/render/text/passage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/render/fonts/letterforms.h"
#include "kernel_if/base/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* With room for the end's mark, and for passage_append. */
static bool start_empty(passage *empty, size_t code_count) {
    empty->code_count = empty->count = empty->glyph_count = 0;
    empty->has_bad_bytes = false;
    return array_reserve(&empty->codes, &empty->code_capacity, code_count + 1,
                         sizeof *empty->codes) &&
           array_reserve(&empty->notes, &empty->note_capacity, code_count + 1,
                         sizeof *empty->notes) &&
           array_reserve(&empty->graphemes, &empty->grapheme_capacity, code_count + 2,
                         sizeof *empty->graphemes);
}

void passage_free(passage *old) {
    free(old->codes);
    free(old->notes);
    free(old->graphemes);
    free(old->glyphs);
}

/* ---- Fonts ---- */

static uint32_t glyph_in(const sized_font *font, uint32_t code) {
    return font->source->find(font->source->context, code);
}

/* The one character that stands for all that is visible of a grapheme, or 0. */
static uint32_t composed(const uint32_t *codes, int count) {
    uint32_t whole = 0;
    for (int i = 0; i < count; i++)
        if (!unicode_is_invisible(codes[i]) &&
            !(whole = whole ? letterform_compose(whole, codes[i]) : codes[i]))
            break;
    return whole;
}

static bool take_font(const typesetter *setter, int index, const uint32_t *codes, int count,
                      grapheme *each) {
    const sized_font *font = &setter->fonts[index];
    uint32_t whole = count == 1 ? each->base : composed(codes, count);
    each->font = (uint8_t)index;
    each->only_glyph =
        whole ? glyph_in(font, each->level % 2 ? unicode_mirrored(whole) : whole) : 0;
    for (int i = 0; i < count && !each->only_glyph; i++)
        if (!unicode_is_invisible(codes[i]) && !glyph_in(font, codes[i]))
            return false;
    return true;
}

/* The first that has all of it. An emoji looks in the colour fonts first, and a space stays in the
 * font of the word before it, so that a run is shaped in one piece. */
static void choose_font(const typesetter *setter, const uint32_t *codes, int count, grapheme *each,
                        const grapheme *before) {
    int last = setter->font_count - 1;
    if (each->base == ' ' && before && before->font != last &&
        !setter->fonts[before->font].source->has_colors &&
        take_font(setter, before->font, codes, count, each))
        return;
    bool wants_color = last > 0 && unicode_wants_color(codes, count);
    for (int i = 0; wants_color && i < last; i++)
        if (setter->fonts[i].source->has_colors && take_font(setter, i, codes, count, each))
            return;
    for (int i = 0; i <= last; i++)
        if (take_font(setter, i, codes, count, each))
            return;
    each->is_incomplete = true;
    for (each->font = 0; each->font < last && !glyph_in(&setter->fonts[each->font], each->base);)
        each->font++;
}

float passage_width_of(const typesetter *setter, uint32_t code) {
    grapheme alone = {.base = code};
    choose_font(setter, &code, 1, &alone, NULL);
    return glyph_cache_advance(setter->glyphs, &setter->fonts[alone.font], alone.only_glyph);
}

/* ---- Reading ---- */

/* An invisible character goes with the one before it, or at the start with the one after. */
static void cut_into_graphemes(passage *read, const typesetter *setter, const char *text, int start,
                               int end) {
    grapheme *open = NULL;
    for (const char *next = text + start; next < text + end;) {
        int offset = (int)(next - text);
        uint32_t code = kif_utf8_next(&next);
        if (code == '\r')
            continue;
        read->has_bad_bytes |= code == KIF_UTF8_INVALID;
        code = code == KIF_UTF8_INVALID ? REPLACEMENT_CHARACTER : code;
        bool is_visible = !unicode_is_invisible(code);
        if (!open || (is_visible && open->base &&
                      !unicode_extends(setter->any_shaper, open->base,
                                       read->codes[read->code_count - 1], code))) {
            open = &read->graphemes[read->count++];
            *open = (grapheme){.first_code = read->code_count, .offset = offset};
        }
        if (is_visible && !open->base)
            open->base = code;
        else if (open->base && (code == SOFT_HYPHEN || code == ZERO_WIDTH_SPACE))
            open->break_after = code == SOFT_HYPHEN ? BREAK_WITH_HYPHEN : BREAK_PLAIN;
        read->codes[read->code_count++] = code;
    }
    read->graphemes[read->count] = (grapheme){.first_code = read->code_count, .offset = end};
}

static void find_levels(passage *read, const typesetter *setter) {
    read->level =
        unicode_find_levels(setter->libraries, read->codes, read->code_count, read->notes);
    for (grapheme *each = read->graphemes; each < read->graphemes + read->count; each++) {
        int base = each->first_code;
        while (each->base && read->codes[base] != each->base)
            base++;
        each->level = read->notes[base];
    }
}

static void find_breaks(passage *read, const typesetter *setter) {
    unicode_find_breaks(setter->libraries, read->codes, read->code_count, (char *)read->notes);
    for (grapheme *each = read->graphemes; each < read->graphemes + read->count; each++)
        if (!each->break_after && read->notes[each[1].first_code - 1])
            each->break_after = BREAK_PLAIN;
}

/* Digits, spaces and punctuation take the script before them, or at the start the one after. A word
 * that mixes Latin, Greek and Cyrillic stays in one piece, so that it is kerned throughout. */
static void find_scripts(passage *read, const font_shaper *shaper) {
    enum { END_OF_CYRILLIC = 0x530 };
    bool is_in_word = false;
    uint32_t script = 0;
    for (int i = 0; i < read->count && !script; i++)
        script = shaper_script_of(shaper, read->graphemes[i].base);
    for (grapheme *each = read->graphemes; each < read->graphemes + read->count; each++) {
        uint32_t own = shaper_script_of(shaper, each->base);
        bool is_alphabetic = own && each->base < END_OF_CYRILLIC;
        each->script = script = own && !(is_in_word && is_alphabetic) ? own : script;
        is_in_word = is_alphabetic;
    }
}

bool passage_read(passage *read, const typesetter *setter, const char *text, int start, int end) {
    if (!start_empty(read, (size_t)(end - start)))
        return false;
    cut_into_graphemes(read, setter, text, start, end);
    find_levels(read, setter);
    if (isfinite(setter->setting.wrap_width))
        find_breaks(read, setter);
    if (setter->any_shaper)
        find_scripts(read, setter->any_shaper);
    for (int i = 0; i < read->count; i++) {
        grapheme *each = &read->graphemes[i];
        choose_font(setter, read->codes + each->first_code, each[1].first_code - each->first_code,
                    each, i > 0 ? each - 1 : NULL);
    }
    return true;
}

/* ---- Lines ---- */

bool passage_copy(passage *copy, const passage *whole, int first, int end) {
    int first_code = whole->graphemes[first].first_code;
    int code_count = whole->graphemes[end].first_code - first_code;
    if (!start_empty(copy, (size_t)code_count))
        return false;
    memcpy(copy->codes, whole->codes + first_code, code_count * sizeof *copy->codes);
    for (int i = 0; i <= end - first; i++) {
        copy->graphemes[i] = whole->graphemes[first + i];
        copy->graphemes[i].first_code -= first_code;
    }
    copy->code_count = code_count;
    copy->count = end - first;
    copy->level = whole->level;
    return true;
}

void passage_append(passage *copy, const typesetter *setter, uint32_t code, int level) {
    grapheme *added = &copy->graphemes[copy->count++];
    *added = (grapheme){added->first_code, added->offset, code,
                        copy->count > 1 ? added[-1].script : 0, .level = (int8_t)level};
    copy->codes[copy->code_count++] = code;
    added[1] = (grapheme){.first_code = copy->code_count, .offset = added->offset};
    choose_font(setter, &code, 1, added, NULL);
}
