/* SVG path data. What is accepted is also filled and stroked. */
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tests/unit/render/offscreen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static offscreen *screen;
    if (!screen)
        screen = offscreen_create(140, 70);
    char *text = strndup((const char *)data, size);
    sc_error error = {""};
    sc_path path = sc_create_path(&screen->engine, text, &error);
    free(text);
    REQUIRE(path.id || error.message[0]);
    if (!path.id)
        return 0;

    sc_channel *view = offscreen_begin(screen);
    sc_set_clip(view, (sc_rect){3, 3, 130, 64});
    sc_add_path(view, path);
    sc_fill(view, size % 2, SC_WHITE);
    sc_pen pen = {size % 7 + 0.5f, size % 3, size / 3 % 3, .dashes = {900, 300}, size % 5 == 0};
    sc_stroke(view, &pen, SC_WHITE);
    offscreen_show(screen);
    for (int y = 0; y < screen->height; y++)
        REQUIRE((offscreen_pixel(screen, 2, y) | offscreen_pixel(screen, 133, y)) == SC_BLACK);
    sc_destroy_path(&screen->engine, path);
    return 0;
}
