/* Fonts, through FreeType. Each has a library of its own, so no two threads share one. */
#include "engine/assets/font/font.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_FREETYPE
#include <endian.h>
#include <math.h>
#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TAGS_H

#include "engine/base/util.h"

// clang-format off
#define FREETYPE_CALLS(X) \
    X(FT_Done_FreeType) X(FT_Done_MM_Var) X(FT_Get_Char_Index) X(FT_Get_Kerning) X(FT_Get_MM_Var) \
    X(FT_Init_FreeType) X(FT_Load_Glyph) X(FT_New_Memory_Face) X(FT_Outline_EmboldenXY) \
    X(FT_Outline_Get_CBox) X(FT_Render_Glyph) X(FT_Select_Size) X(FT_Set_Char_Size) \
    X(FT_Set_Charmap) X(FT_Set_Var_Design_Coordinates)
// clang-format on
KIF_LIBRARY(freetype, "libfreetype.so.6", "libfreetype6", FREETYPE_CALLS);

enum {
    SUBPIXELS = 64,       /* FreeType's unit of length */
    FIXED_ONE = 0x10000,  /* and of other numbers */
    BOLD_SHARE = 28,      /* bold strokes are thicker by the size over this */
    SYMBOL_AREA = 0xf000, /* where a symbol font keeps its first 256 characters */
    REGULAR_WEIGHT = 400,
    MAX_AXES = 64
};

typedef struct typeface {
    asset_file file;
    FT_Library library;
    FT_Face face;
    font_shaper *shaper;
    sc_font_options options;
    bool has_outlines; /* or else strikes: sets of bitmaps, each of one size */
    FT_Pos em;         /* that a face with outlines is set to */
} typeface;

static uint32_t find_glyph(void *context, uint32_t code) {
    const typeface *font = context;
    FT_UInt index = freetype.FT_Get_Char_Index(font->face, code);
    bool is_symbol_font = font->face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    return !index && is_symbol_font ? freetype.FT_Get_Char_Index(font->face, SYMBOL_AREA + code)
                                    : index;
}

static bool describe_bitmap(FT_GlyphSlot slot, float scale, glyph_bitmap *made) {
    int mode = slot->bitmap.pixel_mode;
    *made = (glyph_bitmap){slot->bitmap.buffer,
                           (int)slot->bitmap.width,
                           (int)slot->bitmap.rows,
                           slot->bitmap.pitch,
                           slot->bitmap_left,
                           -slot->bitmap_top,
                           mode == FT_PIXEL_MODE_MONO   ? GLYPH_BITS
                           : mode == FT_PIXEL_MODE_BGRA ? GLYPH_COLORED
                                                        : GLYPH_COVERAGE,
                           scale};
    return made->pitch >= 0 &&
           (made->format != GLYPH_COVERAGE || mode == FT_PIXEL_MODE_GRAY || made->width == 0);
}

/* ---- Outlines ---- */

/* The gap between lines is shared between the top and the bottom. */
static font_metrics outline_metrics(void *context, int size) {
    const typeface *font = context;
    FT_Face face = font->face;
    float pixels_per_unit =
        (float)size / (float)(font->options.size_is_em ? face->units_per_EM : face->height);
    float above = (float)(face->height + face->ascender + face->descender) / 2;
    return (font_metrics){
        clamp_float(face->units_per_EM * pixels_per_unit, 1.0f / SUBPIXELS, MAX_GLYPH_PIXELS),
        (int)lrintf(clamp_float(face->height * pixels_per_unit, 1, MAX_GLYPH_PIXELS)),
        (int)lrintf(clamp_float(above * pixels_per_unit, -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS))};
}

static bool fits(const FT_Outline *outline) {
    const FT_Pos reach = (MAX_GLYPH_PIXELS / 2 - 1) * SUBPIXELS;
    FT_BBox box;
    freetype.FT_Outline_Get_CBox(outline, &box);
    return box.xMin > -reach && box.yMin > -reach && box.xMax < reach && box.yMax < reach;
}

/* Light hinting fits only heights to the grid, so widths stay in proportion at every size. A pixel
 * font's squares are on the grid already, and guessed hints would move them. */
static bool load_outline(typeface *font, glyph_request request) {
    FT_Pos em = lrintf(request.em * SUBPIXELS);
    if (font->em != em)
        font->em = freetype.FT_Set_Char_Size(font->face, 0, em, 0, 0) == 0 ? em : 0;
    FT_Int32 hinting =
        font->options.hard_edges ? FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT : FT_LOAD_TARGET_LIGHT;
    return font->em == em &&
           freetype.FT_Load_Glyph(font->face, request.glyph,
                                  hinting | FT_LOAD_NO_BITMAP | FT_LOAD_COLOR) == 0 &&
           font->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

static FT_Pos added_by_bold(const typeface *font, glyph_request request) {
    FT_Pos added = request.is_bold ? request.line * SUBPIXELS / BOLD_SHARE : 0;
    return font->options.hard_edges ? (added + SUBPIXELS - 1) / SUBPIXELS * SUBPIXELS : added;
}

static float outline_advance(void *context, glyph_request request) {
    typeface *font = context;
    if (!load_outline(font, request))
        return 0;
    FT_GlyphSlot slot = font->face->glyph;
    float plain = font->options.hard_edges ? roundf((float)slot->advance.x / SUBPIXELS)
                                           : (float)slot->linearHoriAdvance / FIXED_ONE;
    return plain + (float)added_by_bold(font, request) / SUBPIXELS;
}

static bool render_outline(void *context, glyph_request request, glyph_bitmap *made) {
    typeface *font = context;
    FT_GlyphSlot slot = font->face->glyph;
    if (!load_outline(font, request))
        return false;
    freetype.FT_Outline_EmboldenXY(&slot->outline, added_by_bold(font, request), 0);
    FT_Render_Mode mode = font->options.hard_edges ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL;
    return fits(&slot->outline) && freetype.FT_Render_Glyph(slot, mode) == 0 &&
           describe_bitmap(slot, 1, made);
}

static float kern_pair(void *context, uint32_t previous, glyph_request request) {
    const typeface *font = context;
    FT_Vector units = {0};
    freetype.FT_Get_Kerning(font->face, previous, request.glyph, FT_KERNING_UNSCALED, &units);
    float pixels = (float)units.x * request.em / font->face->units_per_EM;
    return font->options.hard_edges ? roundf(pixels) : pixels;
}

/* ---- Strikes ---- */

static float em_of(const FT_Bitmap_Size *strike) {
    return max_float((float)strike->y_ppem / SUBPIXELS, 1);
}

/* Selects a strike, and gives how much to enlarge it by. Emoji shrink smoothly from their largest.
 * A pixel font takes whichever fills most of the size at a whole multiple, or else its smallest. */
static float select_strike(const typeface *font, float size, bool is_em) {
    FT_Face face = font->face;
    int best = 0;
    float best_score = -INFINITY, best_scale = 1;
    for (int i = 0; i < face->num_fixed_sizes; i++) {
        float own = is_em ? em_of(&face->available_sizes[i])
                          : (float)max_int(face->available_sizes[i].height, 1);
        float scale = FT_HAS_COLOR(face) ? size / own : max_float(floorf(size / own), 1);
        float score = FT_HAS_COLOR(face) ? own
                      : own > size       ? -own
                                         : own * scale - scale / MAX_GLYPH_PIXELS;
        if (score > best_score) {
            best = i;
            best_score = score;
            best_scale = scale;
        }
    }
    return freetype.FT_Select_Size(face, best) == 0 ? best_scale : 0;
}

static font_metrics strike_metrics(void *context, int size) {
    const typeface *font = context;
    float scale = select_strike(font, (float)size, font->options.size_is_em);
    const FT_Size_Metrics *own = &font->face->size->metrics;
    float above = (float)own->ascender / SUBPIXELS * scale,
          below = -(float)own->descender / SUBPIXELS * scale;
    float line = font->options.size_is_em ? clamp_float(roundf(above + below), 1, MAX_GLYPH_PIXELS)
                                          : (float)size;
    return (font_metrics){
        clamp_float((float)own->y_ppem * scale, 1, MAX_GLYPH_PIXELS), (int)line,
        (int)floorf(clamp_float((line + above - below) / 2, -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS))};
}

/* Gives the scale, or 0. */
static float load_bitmap(const typeface *font, glyph_request request) {
    bool is_em = font->options.size_is_em || FT_HAS_COLOR(font->face);
    float scale = select_strike(font, is_em ? request.em : (float)request.line, is_em);
    bool is_loaded = freetype.FT_Load_Glyph(font->face, request.glyph, FT_LOAD_COLOR) == 0;
    return is_loaded && font->face->glyph->format == FT_GLYPH_FORMAT_BITMAP ? scale : 0;
}

static float strike_advance(void *context, glyph_request request) {
    const typeface *font = context;
    float scale = load_bitmap(font, request);
    return (float)font->face->glyph->advance.x / SUBPIXELS * scale;
}

static bool render_strike(void *context, glyph_request request, glyph_bitmap *made) {
    const typeface *font = context;
    float scale = load_bitmap(font, request);
    return scale > 0 && describe_bitmap(font->face->glyph, scale, made);
}

/* ---- Opening ---- */

static void close_typeface(void *context) {
    typeface *font = context;
    shaper_close(font->shaper);
    freetype.FT_Done_FreeType(font->library); /* and its face */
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
    uint32_t kind = word_at(file, 0);
    bool has_tables = kind == FIXED_ONE || kind == TTAG_true || kind == TTAG_OTTO;
    size_t tables = has_tables ? word_at(file, COUNT_AT) >> 16 : 0;
    for (size_t i = 0; i < tables; i++) {
        size_t record = RECORDS_AT + i * RECORD_BYTES;
        if ((uint64_t)word_at(file, record + OFFSET_AT) + word_at(file, record + LENGTH_AT) >
            file->size)
            return true;
    }
    return false;
}

static bool open_face(typeface *font, sc_error *error) {
    const asset_file *file = &font->file;
    if (is_cut_short(file))
        return format_fail_damaged(file->name, "it is cut short", error);
    if (freetype.FT_Init_FreeType(&font->library) != 0)
        return fail_no_memory(error);
    FT_Error failure = freetype.FT_New_Memory_Face(font->library, file->bytes, (FT_Long)file->size,
                                                   0, &font->face);
    if (!failure && font->options.face >= font->face->num_faces)
        return fail_invalid(error, "%s has no face %d; choose from 0 to %ld", file->name,
                            font->options.face, font->face->num_faces - 1);
    if (!failure && font->options.face > 0)
        failure = freetype.FT_New_Memory_Face(font->library, file->bytes, (FT_Long)file->size,
                                              font->options.face, &font->face);
    if (failure)
        return format_fail_damaged(file->name, "its tables cannot be read", error);
    FT_Face face = font->face;
    font->has_outlines = FT_IS_SCALABLE(face) && face->height > 0 && face->units_per_EM > 0 &&
                         !(FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face));
    if ((!font->has_outlines && face->num_fixed_sizes < 1) || face->num_charmaps == 0)
        return fail_unsupported(
            error, "%s has neither outlines nor bitmaps for characters; use another font",
            file->name);
    return face->charmap || freetype.FT_Set_Charmap(face, face->charmaps[0]) == 0 ||
           format_fail_damaged(file->name, "its character map cannot be read", error);
}

/* Gives the weight that it has set, or 0 if the font has only one. An axis that does not reach
 * Regular counts in other units, and is left alone unless a weight is asked for. */
static float set_weight(const typeface *font) {
    FT_MM_Var *design;
    if (!FT_HAS_MULTIPLE_MASTERS(font->face) || freetype.FT_Get_MM_Var(font->face, &design) != 0)
        return 0;
    FT_Fixed wanted =
        (FT_Fixed)(font->options.weight ? font->options.weight : REGULAR_WEIGHT) * FIXED_ONE;
    FT_Fixed values[MAX_AXES], weight = 0;
    FT_UInt count = design->num_axis < MAX_AXES ? design->num_axis : MAX_AXES;
    for (FT_UInt i = 0; i < count; i++) {
        const FT_Var_Axis *axis = &design->axis[i];
        values[i] = axis->def;
        if (axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't') &&
            (font->options.weight || axis->maximum >= wanted))
            values[i] = weight = wanted < axis->minimum   ? axis->minimum
                                 : wanted > axis->maximum ? axis->maximum
                                                          : wanted;
    }
    freetype.FT_Done_MM_Var(font->library, design);
    return weight > 0 && freetype.FT_Set_Var_Design_Coordinates(font->face, count, values) == 0
               ? (float)weight / FIXED_ONE
               : 0;
}

static void open_shaper(typeface *font, const kif_log *log) {
    float weight = set_weight(font);
    if (!FT_IS_SFNT(font->face) || !(font->has_outlines || FT_HAS_COLOR(font->face)))
        return;
    sc_error lack;
    font->shaper = shaper_open(font->file.name, font->file.bytes, font->file.size,
                               font->options.face, weight, &lack);
    if (!font->shaper)
        kif_say(log, "letters are not joined, and may not be kerned: %s", lack.message);
}

bool typeface_open(asset_file *file, sc_font_options options, const kif_log *log,
                   decoded_font *font, sc_error *error) {
    if (!kif_library_open(&freetype_library, file->name, error))
        return false;
    if (file->origin == FILE_BORROWED && !asset_file_own(file, error))
        return false;
    typeface *opened = malloc(sizeof *opened);
    if (!opened)
        return fail_no_memory(error);
    *opened = (typeface){*file, .options = options};
    *file = (asset_file){0};
    if (!open_face(opened, error) || !opened->face) {
        close_typeface(opened);
        return false;
    }
    open_shaper(opened, log);
    FT_Face face = opened->face;
    font_source source = {opened,
                          strike_metrics,
                          find_glyph,
                          strike_advance,
                          render_strike,
                          close_typeface,
                          opened->shaper,
                          .has_colors = FT_HAS_COLOR(face),
                          .has_hard_edges = !FT_HAS_COLOR(face)};
    if (opened->has_outlines) {
        source.metrics = outline_metrics;
        source.advance = outline_advance;
        source.render = render_outline;
        source.kerning = FT_HAS_KERNING(face) ? kern_pair : NULL;
        source.has_hard_edges = options.hard_edges;
    }
    *font = (decoded_font){source, face->family_name, (int)face->num_glyphs};
    return true;
}
#else
bool typeface_open(asset_file *file, sc_font_options options, const kif_log *log,
                   decoded_font *font, sc_error *error) {
    (void)options, (void)log, (void)font;
    return kif_fail_left_out(file->name, "libfreetype-dev", error);
}
#endif
