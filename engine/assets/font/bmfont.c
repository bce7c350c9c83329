/* A BMFont as a source of glyphs. A glyph's number is its character's code. */
#include <endian.h>
#include <math.h>
#include <stdlib.h>

#include "engine/assets/font/bmfont_file.h"
#include "engine/assets/font/font.h"
#include "engine/assets/image/image.h"
#include "engine/base/util.h"

enum { OPAQUE = 255, MOST_TEXELS = 1 << 27 };

typedef struct bmfont {
    bmfont_file file;
    decoded_image pages[BMFONT_MAX_PAGES];
    bool size_is_em, has_hard_edges;
    uint32_t *cut_out; /* the last glyph */
    size_t cut_out_capacity;
} bmfont;

static float scale_for(const bmfont *font, float em, int line) {
    float exact =
        font->size_is_em ? em / (float)font->file.em : (float)line / (float)font->file.line;
    return font->has_hard_edges ? max_float(floorf(exact), 1) : exact;
}

static font_metrics metrics_at(void *context, int size) {
    const bmfont *font = context;
    float scale = scale_for(font, (float)size, size), own_line = (float)font->file.line * scale;
    float line =
        font->size_is_em ? clamp_float(roundf(own_line), 1, MAX_GLYPH_PIXELS) : (float)size;
    float baseline =
        floorf((line - own_line) / 2 + 0.25f) + roundf((float)font->file.baseline * scale);
    return (font_metrics){
        font->size_is_em ? (float)size : min_float((float)font->file.em * scale, MAX_GLYPH_PIXELS),
        (int)line, (int)clamp_float(baseline, -MAX_GLYPH_PIXELS, MAX_GLYPH_PIXELS)};
}

static uint32_t find_glyph(void *context, uint32_t code) {
    return bmfont_file_glyph(&((const bmfont *)context)->file, code) ? code : 0;
}

static float advance_of(void *context, glyph_request request) {
    const bmfont *font = context;
    return (float)bmfont_file_glyph(&font->file, request.glyph)->advance *
           scale_for(font, request.em, request.line);
}

static float kern_pair(void *context, uint32_t previous, glyph_request request) {
    const bmfont *font = context;
    return (float)bmfont_file_kerning(&font->file, previous, request.glyph) *
           scale_for(font, request.em, request.line);
}

/* A packed font has a glyph in each channel, and a page with no alpha is white on black. */
static uint32_t premultiplied(const bmfont *font, const bmfont_glyph *glyph, sc_color pixel) {
    int only = glyph->channels;
    if (font->file.is_packed && only > 0 && only <= 8 && (only & (only - 1)) == 0)
        pixel = (pixel >> 8 * __builtin_ctz(only)) << 24 | ~SC_BLACK;
    else if (!font->pages[glyph->page].has_alpha)
        pixel = (pixel >> 8) << 24 | ~SC_BLACK;
    uint32_t alpha = pixel >> 24, result = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        result |= ((pixel >> shift & OPAQUE) * alpha + OPAQUE / 2) / OPAQUE << shift;
    return result;
}

static bool render_glyph(void *context, glyph_request request, glyph_bitmap *made) {
    bmfont *font = context;
    const bmfont_glyph *glyph = bmfont_file_glyph(&font->file, request.glyph);
    const decoded_image *page = &font->pages[glyph->page];
    int width = clamp_int(page->width - glyph->x, 0, glyph->width),
        height = clamp_int(page->height - glyph->y, 0, glyph->height);
    if (!array_reserve(&font->cut_out, &font->cut_out_capacity, (size_t)width * height + 1,
                       sizeof *font->cut_out))
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            font->cut_out[y * width + x] = htole32(premultiplied(
                font, glyph, page->pixels[(glyph->y + y) * page->width + glyph->x + x]));
    *made = (glyph_bitmap){(const uint8_t *)font->cut_out,
                           width,
                           height,
                           width * (ptrdiff_t)sizeof *font->cut_out,
                           glyph->left,
                           glyph->top - font->file.baseline,
                           GLYPH_TINTED,
                           scale_for(font, request.em, request.line)};
    return true;
}

static void close_font(void *context) {
    bmfont *font = context;
    for (int i = 0; i < BMFONT_MAX_PAGES; i++)
        free(font->pages[i].pixels);
    bmfont_file_free(&font->file);
    free(font->cut_out);
    free(font);
}

static bool load_page(const asset_search *search, const asset_file *parent, const char *name,
                      decoded_image *page, sc_error *error) {
    asset_file file;
    open_result result = search_open_beside(search, parent, name, &file, error);
    if (result == OPEN_MISSING)
        fail_missing(error, "%s needs the picture %s; put it beside that file", parent->name, name);
    if (result != OPEN_DONE)
        return false;
    const file_format *format = format_identify(&file, SC_ASSET_TEXTURE, error);
    bool is_decoded = format && image_decode(&file, format, page, error);
    asset_file_close(&file);
    return is_decoded;
}

static bool load_pages(const asset_search *search, const asset_file *file, bmfont *font,
                       sc_error *error) {
    size_t texels = 0;
    for (int i = 0; i < BMFONT_MAX_PAGES; i++) {
        decoded_image page = {0};
        if (font->file.pages[i] && !load_page(search, file, font->file.pages[i], &page, error))
            return false;
        font->pages[i] = page;
        texels += (size_t)page.width * page.height;
        if (texels > MOST_TEXELS)
            return fail_unsupported(
                error, "the pictures of %s have over %d million pixels; make the font smaller",
                file->name, MOST_TEXELS / 1000000);
    }
    return true;
}

/* Many writers say "smooth=0" of any font, so the pages must bear it out. */
static bool is_pixel_font(const bmfont *font) {
    for (const decoded_image *page = font->pages; page < font->pages + BMFONT_MAX_PAGES; page++)
        for (int i = 0; i < page->width * page->height; i++)
            if ((page->pixels[i] >> (page->has_alpha ? 24 : 8) & OPAQUE) % OPAQUE != 0)
                return false;
    return !font->file.is_smooth;
}

bool bmfont_open(const asset_search *search, const asset_file *file, sc_font_options options,
                 decoded_font *font, sc_error *error) {
    if (options.face != 0)
        return fail_invalid(error, "%s has no face %d; choose from 0 to 0", file->name,
                            options.face);
    bmfont *opened = calloc(1, sizeof *opened);
    if (!opened)
        return fail_no_memory(error);
    if (!bmfont_file_read(file, &opened->file, error) || !load_pages(search, file, opened, error)) {
        close_font(opened);
        return false;
    }
    opened->size_is_em = options.size_is_em;
    opened->has_hard_edges = options.hard_edges || is_pixel_font(opened);
    font_source source = {opened,
                          metrics_at,
                          find_glyph,
                          advance_of,
                          render_glyph,
                          close_font,
                          .kerning = opened->file.pair_count ? kern_pair : NULL,
                          .has_hard_edges = opened->has_hard_edges};
    *font = (decoded_font){source, opened->file.family, (int)opened->file.glyph_count};
    return true;
}
