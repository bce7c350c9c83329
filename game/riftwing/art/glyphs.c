/* The strokes of each glyph. */
#include "glyphs.h"

/* Two digits are a point, x then y. The pen is lifted at a space. */
static const char *const paths['Z' + 1] = {
    ['F'] = "400006 0333",           ['G'] = "4010010516464323", ['N'] = "06004640",
    ['R'] = "06003041423303 234546", ['T'] = "0040 2026",        ['W'] = "0006244640",
};

static sc_vec2 point_at(const char *digits) {
    return sc_v2((float)(digits[0] - '0'), (float)(digits[1] - '0'));
}

int glyph_strokes(char glyph, stroke strokes[MOST_STROKES]) {
    int count = 0;
    for (const char *path = paths[(int)glyph]; path && path[2]; path += 2) {
        if (path[2] == ' ')
            path++;
        else
            strokes[count++] = (stroke){point_at(path), point_at(path + 2)};
    }
    return count;
}
