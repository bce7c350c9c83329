/* The test card. A frame that lacks a side is cut off by overscan; an oval circle means the wrong
 * aspect; and the named colours show swapped channels. */
#include "engine/base/util.h"
#include "tools/probe/selftest/selftest.h"

static void draw_grid(sc_channel *view, sc_vec2 size, float unit) {
    const sc_color grey = SC_RGB(90, 90, 90);
    for (int i = -(int)(size.x / unit / 2); (float)i * unit < size.x / 2; i++)
        sc_rectangle(view, (sc_rect){(float)(int)(size.x / 2 + (float)i * unit), 0, 1, size.y},
                     grey);
    for (int i = -(int)(size.y / unit / 2); (float)i * unit < size.y / 2; i++)
        sc_rectangle(view, (sc_rect){0, (float)(int)(size.y / 2 + (float)i * unit), size.x, 1},
                     grey);
}

static void label(sc_channel *view, float x, float y, float size, sc_color color,
                  const char *text) {
    sc_text_style style = {
        .size = size, .color = color, .align = SC_ALIGN_CENTER, .anchor = SC_ANCHOR_MIDDLE};
    sc_draw_text_plain(view, &style, x, y, text);
}

static void draw_colors(sc_channel *view, sc_vec2 middle, float unit) {
    static const struct {
        sc_color color;
        const char *name;
    } bars[] = {{0xffff0000, "red"},  {0xff00ff00, "green"},   {0xff0000ff, "blue"},
                {0xff00ffff, "cyan"}, {0xffff00ff, "magenta"}, {0xffffff00, "yellow"}};
    int count = (int)COUNT_OF(bars);
    float width = 8 * unit / (float)count, left = middle.x - 4 * unit;
    for (int i = 0; i < count; i++) {
        float x = left + (float)i * width;
        sc_rectangle(view, (sc_rect){x, middle.y - 2 * unit, width, 2 * unit}, bars[i].color);
        label(view, x + width / 2, middle.y - unit, unit * 0.3f, i == 2 ? SC_WHITE : SC_BLACK,
              bars[i].name);
    }
    sc_gradient(view, (sc_rect){left, middle.y, 8 * unit, unit}, SC_BLACK, SC_WHITE, SC_BLACK,
                SC_WHITE);
}

void draw_test_card(sc_engine *engine, int motion) {
    const sc_screen *screen = sc_get_screen(engine);
    sc_channel *view = sc_open_channel(engine, 0);
    sc_vec2 size = sc_view_size(view), middle = sc_vec2_scale(size, 0.5f);
    float unit = min_float(size.x, size.y) / 11;

    sc_clear(view, SC_WHITE);
    sc_set_clip(view, (sc_rect){2, 2, size.x - 4, size.y - 4});
    sc_rectangle(view, (sc_rect){0, 0, size.x, size.y}, SC_RGB(32, 32, 32));
    draw_grid(view, size, unit);
    sc_circle(view, middle, 5 * unit, SC_BLACK);
    sc_ring(view, middle, 5 * unit, unit / 12, SC_WHITE);
    draw_colors(view, middle, unit);

    char mode[96];
    snprintf(mode, sizeof mode, "%s  %dx%d  %.2f Hz", screen->name, screen->display_width,
             screen->display_height, screen->refresh_hz);
    label(view, middle.x, middle.y - 4.2f * unit, unit * 0.4f, SC_WHITE, "this side up");
    label(view, middle.x, middle.y - 3 * unit, unit * 0.7f, SC_WHITE, "Scanout self-test");
    label(view, middle.x, middle.y + 2 * unit, unit * 0.45f, SC_WHITE, mode);
    if (motion >= 0) /* tearing would break this bar */
        sc_rectangle(view, (sc_rect){size.x * (float)(motion % 120) / 120, 0, unit / 4, size.y},
                     SC_RGBA(255, 255, 255, 160));
}
