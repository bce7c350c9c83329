/* A paragraph, or one line of it, as graphemes: what a reader takes for single characters. They are
 * in the order of the text, whichever way they run. */
#ifndef ENGINE_RENDER_TEXT_PASSAGE_H
#define ENGINE_RENDER_TEXT_PASSAGE_H

#include "engine/render/text/typesetter.h"

typedef enum break_kind { NO_BREAK, BREAK_PLAIN, BREAK_WITH_HYPHEN } break_kind;

typedef struct placed_glyph {
    uint32_t glyph;
    float x;
    int16_t y;    /* below the first font's baseline */
    uint8_t font; /* in the chain */
} placed_glyph;

typedef struct grapheme {
    int first_code, offset; /* the second in the text's bytes */
    uint32_t base;          /* its first visible code, or 0 */
    uint32_t script;
    uint32_t only_glyph; /* if it needs no other, and else 0 */
    int8_t level;
    uint8_t font, break_after;
    bool is_incomplete; /* no font has all of it */

    /* From shaping. */
    bool is_joined; /* the one before it holds its glyphs, as in a ligature */
    int first_glyph, glyph_count;
    float advance, kerning;

    float left, right; /* from placing it on a line */
} grapheme;

typedef struct passage {
    uint32_t *codes;
    int8_t *notes;       /* one for each code, while it is read */
    grapheme *graphemes; /* and one more, which marks the end */
    placed_glyph *glyphs;
    int code_count, count, glyph_count;
    int level;
    bool has_bad_bytes;
    size_t code_capacity, note_capacity, grapheme_capacity, glyph_capacity;
} passage;

/* Each gives false if memory is short. The first reads the bytes from `start` up to `end`. */
bool passage_read(passage *read, const typesetter *setter, const char *text, int start, int end);
bool passage_copy(passage *copy, const passage *whole, int first, int end);
bool passage_shape(passage *shaped, const typesetter *setter);

/* Adds a hyphen or an ellipsis, once, to a copy. */
void passage_append(passage *copy, const typesetter *setter, uint32_t code, int level);
void passage_free(passage *old);

/* The advance of a character on its own. */
float passage_width_of(const typesetter *setter, uint32_t code);

#endif
