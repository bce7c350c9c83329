/* Reads a BMFont description: as text, as XML, or in binary version 3. */
#ifndef ENGINE_ASSETS_FONT_BMFONT_FILE_H
#define ENGINE_ASSETS_FONT_BMFONT_FILE_H

#include "engine/assets/formats/formats.h"

enum { BMFONT_MAX_PAGES = 256, BMFONT_MAX_BYTES = 32 << 20 };

typedef struct bmfont_glyph {
    uint32_t code;
    int x, y, width, height; /* on its page; they may reach beyond it */
    int left, top, advance;  /* from the pen, and from the top of the line */
    int page, channels;      /* bits: blue, green, red and alpha */
} bmfont_glyph;

typedef struct bmfont_pair {
    uint32_t first, second;
    int amount;
} bmfont_pair;

typedef struct bmfont_file {
    char *family;                  /* may be NULL */
    char *pages[BMFONT_MAX_PAGES]; /* the pictures' names; every glyph's page has one */
    int em, line, baseline;        /* the first two are above 0 */
    bool is_smooth, is_packed;
    bmfont_glyph *glyphs; /* in the order of their codes; at least one */
    bmfont_pair *pairs;   /* in order too */
    size_t glyph_count, pair_count, glyph_capacity, pair_capacity;
} bmfont_file;

/* It must be freed even if this fails. */
bool bmfont_file_read(const asset_file *file, bmfont_file *read, sc_error *error);
void bmfont_file_free(bmfont_file *read);

/* NULL, and 0, if there is none. */
const bmfont_glyph *bmfont_file_glyph(const bmfont_file *read, uint32_t code);
int bmfont_file_kerning(const bmfont_file *read, uint32_t first, uint32_t second);

#endif
