/* Text: sizes, alignment, wrapping and measuring, in the built-in font. */
#include <scanout/scanout.h>

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(24, 28, 48));
    sc_text_style title = {.size = 56,
                           .bold = true,
                           .align = SC_ALIGN_CENTER,
                           .color = SC_RGB(255, 200, 80),
                           .shadow = SC_BLACK};
    sc_draw_text(view, &title, 320, 16, "Grüße, señor!");

    float y = 90;
    sc_text_style growing = sc_default_text_style();
    for (int size = 8; size <= 28; y += size + 4, size += 4) {
        growing.size = size;
        sc_draw_text(view, &growing, 24, y, "%d: Sphinx of black quartz, judge my vow", size);
    }

    const char *note = "Voilà: a box that fits its text, which is measured first. Long lines break "
                       "between words. ¿Qué? Æbleskiver cost £3½ ±10%.";
    sc_text_style wrapped = {.wrap_width = 330};
    sc_vec2 size = sc_measure_text(engine, &wrapped, "%s", note);
    sc_rectangle(view, (sc_rect){24, 250, size.x + 24, size.y + 24}, SC_RGB(48, 64, 112));
    sc_draw_text(view, &wrapped, 36, 262, "%s", note);

    sc_text_style corner = {.size = 32, .align = SC_ALIGN_RIGHT, .anchor = SC_ANCHOR_BOTTOM};
    sc_draw_text(view, &corner, 616, 336, "%.1f s", sc_time(engine));
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    return sc_run(&(sc_game){.name = "text", .width = 640, .height = 360, .draw = draw}, argc,
                  argv);
}
