/* Turns characters into placed glyphs, through HarfBuzz. A shaper belongs to one thread at a time.
 */
#ifndef ENGINE_RENDER_FONTS_SHAPER_H
#define ENGINE_RENDER_FONTS_SHAPER_H

#include <scanout/base.h>

typedef struct font_shaper font_shaper;

/* Characters of one script and direction. Those round them only tell how the ends join. */
typedef struct shaping_run {
    const uint32_t *codes;
    int code_count, first, end;
    uint32_t script;
    bool is_right_to_left, is_spaced, is_monospace;
} shaping_run;

/* Lengths are in ems, and y runs upwards. */
typedef struct shaped_glyph {
    uint32_t glyph;
    int cluster; /* the first of the codes that it stands for */
    float x, y;
    float kerning; /* added to the glyph's own advance */
    bool stays;    /* it has no advance at all, as a mark */
} shaped_glyph;

/* The bytes must outlast it. A weight of 0 leaves a variable font as it is. */
font_shaper *shaper_open(const char *name, const void *bytes, size_t size, int face, float weight,
                         sc_error *error);
void shaper_close(font_shaper *shaper);
bool shaper_has_kerning(const font_shaper *shaper);

/* Gives how many glyphs there are, from left to right; they last until the next run. */
int shaper_run(font_shaper *shaper, const shaping_run *run);
shaped_glyph shaper_glyph(const font_shaper *shaper, int index);

/* Unicode's facts. A character that goes with any script has script 0. */
uint32_t shaper_script_of(const font_shaper *shaper, uint32_t code);
bool shaper_is_mark(const font_shaper *shaper, uint32_t code);

#endif
