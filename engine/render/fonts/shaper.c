#include "engine/render/fonts/shaper.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_HARFBUZZ
#include <stdlib.h>

#include <hb-ot.h>
#include <hb.h>

#include "engine/base/util.h"

// clang-format off
#define HARFBUZZ_CALLS(X) \
    X(hb_blob_create) X(hb_blob_destroy) X(hb_buffer_add_codepoints) X(hb_buffer_allocation_successful) \
    X(hb_buffer_clear_contents) X(hb_buffer_create) X(hb_buffer_destroy) X(hb_buffer_get_glyph_infos) \
    X(hb_buffer_get_glyph_positions) X(hb_buffer_set_direction) X(hb_buffer_set_flags) \
    X(hb_buffer_set_script) X(hb_face_create) X(hb_face_destroy) X(hb_face_get_upem) \
    X(hb_font_create) X(hb_font_destroy) X(hb_font_get_face) X(hb_font_get_glyph_h_advance) \
    X(hb_font_set_variations) X(hb_ot_layout_table_get_feature_tags) X(hb_shape) \
    X(hb_unicode_funcs_get_default) X(hb_unicode_general_category) X(hb_unicode_script)
// clang-format on
KIF_LIBRARY(harfbuzz, "libharfbuzz.so.0", "libharfbuzz0b", HARFBUZZ_CALLS);

struct font_shaper {
    hb_font_t *font; /* in the font's own units, so that one serves every size */
    float units_per_em;
    hb_unicode_funcs_t *unicode;
    hb_buffer_t *buffer;
    const hb_glyph_info_t *glyphs;
    const hb_glyph_position_t *positions;
};

font_shaper *shaper_open(const char *name, const void *bytes, size_t size, int face, float weight,
                         sc_error *error) {
    if (!kif_library_open(&harfbuzz_library, name, error))
        return NULL;
    font_shaper *shaper = malloc(sizeof *shaper);
    if (!shaper) {
        fail_no_memory(error);
        return NULL;
    }
    hb_blob_t *blob =
        harfbuzz.hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = harfbuzz.hb_face_create(blob, (unsigned)face);
    *shaper = (font_shaper){.font = harfbuzz.hb_font_create(tables),
                            .units_per_em = (float)harfbuzz.hb_face_get_upem(tables),
                            .unicode = harfbuzz.hb_unicode_funcs_get_default(),
                            .buffer = harfbuzz.hb_buffer_create()};
    harfbuzz.hb_face_destroy(tables);
    harfbuzz.hb_blob_destroy(blob);
    if (weight > 0)
        harfbuzz.hb_font_set_variations(shaper->font,
                                        &(hb_variation_t){HB_OT_TAG_VAR_AXIS_WEIGHT, weight}, 1);
    return shaper;
}

void shaper_close(font_shaper *shaper) {
    if (!shaper)
        return;
    harfbuzz.hb_buffer_destroy(shaper->buffer);
    harfbuzz.hb_font_destroy(shaper->font);
    free(shaper);
}

bool shaper_has_kerning(const font_shaper *shaper) {
    hb_face_t *face = harfbuzz.hb_font_get_face(shaper->font);
    for (unsigned i = 0, count = 1; count == 1; i++) {
        hb_tag_t feature = 0;
        harfbuzz.hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GPOS, i, &count, &feature);
        if (feature == HB_TAG('k', 'e', 'r', 'n'))
            return true;
    }
    return false;
}

#define WITHOUT(a, b, c, d) \
    { HB_TAG(a, b, c, d), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END }

/* No language is named, since HarfBuzz would take the locale's, and pictures would differ. */
int shaper_run(font_shaper *shaper, const shaping_run *run) {
    /* Letters that are set apart form no ligatures, and those on a grid are not kerned either. */
    static const hb_feature_t left_out[] = {
        WITHOUT('l', 'i', 'g', 'a'), WITHOUT('c', 'l', 'i', 'g'), WITHOUT('k', 'e', 'r', 'n')};
    hb_buffer_t *buffer = shaper->buffer;
    harfbuzz.hb_buffer_clear_contents(buffer);
    harfbuzz.hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    harfbuzz.hb_buffer_set_direction(buffer,
                                     run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    harfbuzz.hb_buffer_set_script(buffer, (hb_script_t)run->script);
    harfbuzz.hb_buffer_add_codepoints(buffer, run->codes, run->code_count, (unsigned)run->first,
                                      run->end - run->first);
    harfbuzz.hb_shape(shaper->font, buffer, left_out,
                      run->is_monospace ? 3
                      : run->is_spaced  ? 2
                                        : 0);
    if (!harfbuzz.hb_buffer_allocation_successful(buffer))
        return 0;
    unsigned count;
    shaper->glyphs = harfbuzz.hb_buffer_get_glyph_infos(buffer, &count);
    shaper->positions = harfbuzz.hb_buffer_get_glyph_positions(buffer, NULL);
    return (int)count;
}

shaped_glyph shaper_glyph(const font_shaper *shaper, int index) {
    const hb_glyph_position_t *at = &shaper->positions[index];
    uint32_t glyph = shaper->glyphs[index].codepoint;
    hb_position_t own =
        at->x_advance ? harfbuzz.hb_font_get_glyph_h_advance(shaper->font, glyph) : 0;
    return (shaped_glyph){glyph,
                          (int)shaper->glyphs[index].cluster,
                          (float)at->x_offset / shaper->units_per_em,
                          (float)at->y_offset / shaper->units_per_em,
                          ((float)at->x_advance - (float)own) / shaper->units_per_em,
                          at->x_advance == 0};
}

uint32_t shaper_script_of(const font_shaper *shaper, uint32_t code) {
    hb_script_t script = harfbuzz.hb_unicode_script(shaper->unicode, code);
    bool is_shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return is_shared ? 0 : script;
}

bool shaper_is_mark(const font_shaper *shaper, uint32_t code) {
    hb_unicode_general_category_t kind =
        harfbuzz.hb_unicode_general_category(shaper->unicode, code);
    return kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}
#else
/* No shaper can be opened, so the calls that take one are never made. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

font_shaper *shaper_open(const char *name, const void *bytes, size_t size, int face, float weight,
                         sc_error *error) {
    kif_fail_left_out(name, "libharfbuzz-dev", error);
    return NULL;
}

void shaper_close(font_shaper *shaper) {}

bool shaper_has_kerning(const font_shaper *shaper) {
    return false;
}

int shaper_run(font_shaper *shaper, const shaping_run *run) {
    return 0;
}

shaped_glyph shaper_glyph(const font_shaper *shaper, int index) {
    return (shaped_glyph){0};
}

uint32_t shaper_script_of(const font_shaper *shaper, uint32_t code) {
    return 0;
}

bool shaper_is_mark(const font_shaper *shaper, uint32_t code) {
    return false;
}
#endif
