/* Dark glass, with amber for the focus. */
#include "theme.h"

#include "../art/palette.h"

#include <math.h>

#define LINES_ACROSS 25.0f
#define SMALLEST_LINE 12.0f

sc_theme menu_theme(const sc_screen *picture, float lines) {
    float width = (float)picture->width, height = (float)picture->height;
    sc_theme theme = sc_default_theme();
    theme.text_size = floorf(fmaxf(fminf(width / LINES_ACROSS, height / lines), SMALLEST_LINE));
    float room = height / (lines * theme.text_size);
    theme.widget_height = room > 1.3f ? 2.2f : 1.6f;
    if (room < 0.85f) { /* a long page on a tiny screen is squeezed before it has to scroll */
        theme.text_size--;
        theme.widget_height = 1.3f;
    }
    theme.title_scale = 1.4f;
    theme.corner = 0.22f;
    theme.backdrop = sc_with_opacity(INK, 0.2f);
    theme.panel = SC_RGBA(16, 13, 48, 232);
    theme.widget = SC_RGB(44, 42, 108);
    theme.text = SC_WHITE;
    theme.faint_text = SC_RGB(186, 204, 244);
    theme.accent = AMBER;
    theme.text_on_accent = INK;
    return theme;
}
