/* What layout needs to know of Unicode. FriBidi and libunibreak are opened only for text that has
 * a use for them; if one is missing, that is logged once. */
#ifndef ENGINE_RENDER_TEXT_UNICODE_H
#define ENGINE_RENDER_TEXT_UNICODE_H

#include "engine/render/fonts/shaper.h"
#include "kernel_if/base/report.h"

enum { SOFT_HYPHEN = 0xad, ZERO_WIDTH_SPACE = 0x200b, ELLIPSIS = 0x2026 };

typedef enum library_state { LIBRARY_UNTRIED, LIBRARY_OPEN, LIBRARY_MISSING } library_state;

typedef struct unicode_libraries {
    const kif_log *log;
    library_state bidi, breaks;
} unicode_libraries;

bool unicode_is_invisible(uint32_t code);

/* Whether `code` belongs to the same grapheme as what came before. `base` is that grapheme's first
 * visible code, and `last` its last. Without a shaper, only common marks are known. */
bool unicode_extends(const font_shaper *shaper, uint32_t base, uint32_t last, uint32_t code);
bool unicode_wants_color(const uint32_t *codes, int count);

/* A paragraph's embedding levels, of which the odd ones run from right to left. Gives the
 * paragraph's own, which its first letter sets. */
int unicode_find_levels(unicode_libraries *libraries, const uint32_t *codes, int count,
                        int8_t *levels);

/* For a code at an odd level. */
uint32_t unicode_mirrored(uint32_t code);

/* Whether a line may end after each code, other than at a space. */
void unicode_find_breaks(unicode_libraries *libraries, const uint32_t *codes, int count,
                         char *may_break);

#endif
