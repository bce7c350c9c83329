/* Fonts, through FreeType. Each has a library of its own, so no two threads share one. */
#include "engine/assets/font/typeface.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_FREETYPE
#include <endian.h>
#include <math.h>
#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include "engine/assets/font/gpos.h"
#include "engine/base/util.h"

// clang-format off
#define FREETYPE_CALLS(X) \
    X(FT_Done_FreeType) X(FT_Get_Char_Index) X(FT_Get_Kerning) X(FT_Init_FreeType) \
    X(FT_Load_Glyph) X(FT_Load_Sfnt_Table) X(FT_New_Memory_Face) X(FT_Outline_EmboldenXY) \
    X(FT_Outline_Get_CBox) X(FT_Render_Glyph) X(FT_Set_Char_Size) X(FT_Set_Charmap)
// clang-format on
KIF_LIBRARY(freetype, "libfreetype.so.6", "libfreetype6", FREETYPE_CALLS);

enum {
    SUBPIXELS = 64, /* FreeType's unit of length */
    MAX_GLYPH_PIXELS = 4096,
    BOLD_SHARE = 28,     /* bold strokes are thicker by the size over this */
    SYMBOL_AREA = 0xf000 /* where a symbol font keeps its first 256 characters */
};

typedef struct typeface {
    asset_file file;
    FT_Library library;
    FT_Face face;
    int size; /* that the face is set to */
    uint8_t *gpos_bytes;
    gpos_kerning gpos;
} typeface;

/* ---- Glyphs ---- */

static float pixels_per_unit(const typeface *font, int size) {
    return (float)size / (float)font->face->height;
}

/* The gap between lines is shared between the top and the bottom. */
static int baseline(const typeface *font, int size) {
    FT_Face face = font->face;
    float units = (float)(face->height + face->ascender + face->descender) / 2;
    return (int)lrintf(units * pixels_per_unit(font, size));
}

static FT_UInt glyph_index(const typeface *font, uint32_t code) {
    FT_UInt index = freetype.FT_Get_Char_Index(font->face, code);
    bool is_symbol_font = font->face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    return !index && is_symbol_font ? freetype.FT_Get_Char_Index(font->face, SYMBOL_AREA + code)
                                    : index;
}

static bool set_size(typeface *font, int size) {
    float em = font->face->units_per_EM * pixels_per_unit(font, size);
    if (font->size != size)
        font->size =
            freetype.FT_Set_Char_Size(font->face, 0, lrintf(em * SUBPIXELS), 0, 0) == 0 ? size : 0;
    return font->size == size;
}

static bool fits(const FT_Outline *outline) {
    const FT_Pos reach = (MAX_GLYPH_PIXELS / 2 - 1) * SUBPIXELS;
    FT_BBox box;
    freetype.FT_Outline_Get_CBox(outline, &box);
    return box.xMin > -reach && box.yMin > -reach && box.xMax < reach && box.yMax < reach;
}

/* Light hinting fits only heights to the grid, so widths stay in proportion at every size. */
static bool load_outline(typeface *font, glyph_request request, float *advance) {
    FT_UInt index = glyph_index(font, request.code);
    if (!index || !set_size(font, request.size) ||
        freetype.FT_Load_Glyph(font->face, index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0)
        return false;
    FT_GlyphSlot slot = font->face->glyph;
    FT_Pos extra = request.is_bold ? request.size * SUBPIXELS / BOLD_SHARE : 0;
    freetype.FT_Outline_EmboldenXY(&slot->outline, extra, 0);
    *advance = (float)slot->linearHoriAdvance / 0x10000 + (float)extra / SUBPIXELS;
    return fits(&slot->outline);
}

static bool measure_glyph(void *context, glyph_request request, float *advance) {
    return load_outline(context, request, advance);
}

static bool render_glyph(void *context, glyph_request request, glyph_bitmap *glyph) {
    typeface *font = context;
    FT_GlyphSlot slot = font->face->glyph;
    float advance;
    if (!load_outline(font, request, &advance) ||
        freetype.FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0)
        return false;
    *glyph = (glyph_bitmap){.coverage = slot->bitmap.buffer,
                            .width = (int)slot->bitmap.width,
                            .height = (int)slot->bitmap.rows,
                            .pitch = slot->bitmap.pitch,
                            .left = slot->bitmap_left,
                            .top = baseline(font, request.size) - slot->bitmap_top,
                            .advance = advance};
    return true;
}

static float kern_pair(void *context, uint32_t previous, glyph_request request) {
    const typeface *font = context;
    FT_UInt left = glyph_index(font, previous), right = glyph_index(font, request.code);
    if (!left || !right)
        return 0;
    FT_Vector units = {0};
    if (font->gpos.pair_table_count > 0)
        units.x = gpos_adjustment(&font->gpos, left, right);
    else
        freetype.FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &units);
    return (float)units.x * pixels_per_unit(font, request.size);
}

/* ---- Opening ---- */

static void close_typeface(void *context) {
    typeface *font = context;
    freetype.FT_Done_FreeType(font->library); /* and its face */
    free(font->gpos_bytes);
    asset_file_close(&font->file);
    free(font);
}

static uint32_t word_at(const asset_file *file, size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word <= file->size)
        memcpy(&word, file->bytes + offset, sizeof word);
    return be32toh(word);
}

/* FreeType leaves out a table that lies past the end, and the glyphs with it. */
static bool is_cut_short(const asset_file *file) {
    enum { COUNT_AT = 4, RECORDS_AT = 12, RECORD_BYTES = 16, OFFSET_AT = 8, LENGTH_AT = 12 };
    size_t tables = word_at(file, 0) == TTAG_ttcf ? 0 : word_at(file, COUNT_AT) >> 16;
    for (size_t i = 0; i < tables; i++) {
        size_t record = RECORDS_AT + i * RECORD_BYTES;
        if ((uint64_t)word_at(file, record + OFFSET_AT) + word_at(file, record + LENGTH_AT) >
            file->size)
            return true;
    }
    return false;
}

static bool read_gpos(typeface *font) {
    FT_ULong size = 0;
    if (freetype.FT_Load_Sfnt_Table(font->face, TTAG_GPOS, 0, NULL, &size) != 0 || size == 0)
        return true;
    font->gpos_bytes = malloc(size);
    if (font->gpos_bytes &&
        freetype.FT_Load_Sfnt_Table(font->face, TTAG_GPOS, 0, font->gpos_bytes, &size) == 0)
        gpos_open(&font->gpos, font->gpos_bytes, size);
    return font->gpos_bytes != NULL;
}

static bool open_face(typeface *font, sc_error *error) {
    const asset_file *file = &font->file;
    if (is_cut_short(file))
        return format_fail_damaged(file->name, "it is cut short", error);
    if (freetype.FT_Init_FreeType(&font->library) != 0)
        return fail_no_memory(error);
    if (freetype.FT_New_Memory_Face(font->library, file->bytes, (FT_Long)file->size, 0,
                                    &font->face) != 0)
        return format_fail_damaged(file->name, "its tables cannot be read", error);
    FT_Face face = font->face;
    if (!FT_IS_SCALABLE(face) || face->height <= 0 || face->num_charmaps == 0)
        return fail_unsupported(error, "%s has no outlines for characters; use a scalable font",
                                file->name);
    if (!face->charmap && freetype.FT_Set_Charmap(face, face->charmaps[0]) != 0)
        return format_fail_damaged(file->name, "its character map cannot be read", error);
    return read_gpos(font) || fail_no_memory(error);
}

bool typeface_open(asset_file *file, decoded_font *font, sc_error *error) {
    if (!kif_library_open(&freetype_library, file->name, error))
        return false;
    if (file->origin == FILE_BORROWED && !asset_file_own(file, error))
        return false;
    typeface *opened = calloc(1, sizeof *opened);
    if (!opened)
        return fail_no_memory(error);
    opened->file = *file;
    *file = (asset_file){0};
    if (!open_face(opened, error)) {
        close_typeface(opened);
        return false;
    }
    bool has_kerning = opened->gpos.pair_table_count > 0 || FT_HAS_KERNING(opened->face);
    *font = (decoded_font){.source = {opened, render_glyph, has_kerning ? kern_pair : NULL,
                                      close_typeface, measure_glyph},
                           .family = opened->face->family_name,
                           .glyph_count = (int)opened->face->num_glyphs};
    return true;
}
#else
bool typeface_open(asset_file *file, decoded_font *font, sc_error *error) {
    (void)font;
    return kif_fail_left_out(file->name, "libfreetype-dev", error);
}
#endif
