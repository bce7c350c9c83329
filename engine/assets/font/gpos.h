/* Pair kerning from an OpenType GPOS table. FreeType reads only the older "kern" table, which most
 * fonts no longer have. */
#ifndef ENGINE_ASSETS_FONT_GPOS_H
#define ENGINE_ASSETS_FONT_GPOS_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_PAIR_TABLES = 256 };

typedef struct gpos_kerning {
    const uint8_t *bytes; /* not copied */
    size_t size;
    size_t pair_tables[MAX_PAIR_TABLES]; /* offsets */
    int pair_table_count;
} gpos_kerning;

/* Any bytes are safe: what lies outside them reads as zero. */
void gpos_open(gpos_kerning *gpos, const uint8_t *bytes, size_t size);

/* What to add to the left glyph's advance, in the font's units. */
int gpos_adjustment(const gpos_kerning *gpos, unsigned left, unsigned right);

#endif
