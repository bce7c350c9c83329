/* What a zero in a description means: the default, unless a constructor made the description. */
#ifndef ENGINE_BASE_DEFAULTS_H
#define ENGINE_BASE_DEFAULTS_H

#include <scanout/math.h>

/* The `literal` field was a reserved word, where a careless program may have left anything. */
enum { LITERAL_ZEROS = 0x5ca11e70 };

/* The first release never read reserved words, so a program that leaves rubbish in them worked, and
 * must go on working. Rubbish in those that are still reserved tells that newer fields hold it too.
 */
#define has_rubbish(desc) \
    any_word_is_set((desc)->reserved, sizeof(desc)->reserved / sizeof(uint32_t))
static inline bool any_word_is_set(const uint32_t *words, size_t count) {
    while (count > 0 && words[count - 1] == 0)
        count--;
    return count > 0;
}

static inline float float_or_default(uint32_t literal, float value, float fallback) {
    return value == 0 && literal != LITERAL_ZEROS ? fallback : value;
}

static inline int int_or_default(uint32_t literal, int value, int fallback) {
    return value == 0 && literal != LITERAL_ZEROS ? fallback : value;
}

static inline sc_color color_or_white(uint32_t literal, sc_color color) {
    return color == 0 && literal != LITERAL_ZEROS ? SC_WHITE : color;
}

/* Then there is nothing to draw, and nothing wrong. */
static inline bool has_no_size(uint32_t literal, sc_vec2 size) {
    return literal == LITERAL_ZEROS && (size.x == 0 || size.y == 0);
}

#endif
