/* Pixels of one's own: a plasma at 320x200, shown as 4:3 as an old PC would. */
#include <scanout/scanout.h>

enum { WIDTH = 320, HEIGHT = 200, COLORS = 256 };

static bool start(sc_engine *engine, void *user, sc_error *error) {
    sc_color palette[COLORS];
    for (int i = 0; i < COLORS; i++) {
        float angle = 2 * SC_PI * i / COLORS;
        palette[i] = SC_RGB(128 + 127 * sc_sin(angle), 96 + 95 * sc_sin(angle + 1),
                            160 + 95 * sc_cos(angle + 1));
    }
    sc_texture_desc desc = {.width = WIDTH,
                            .height = HEIGHT,
                            .kind = SC_TEXTURE_STREAMING,
                            .format = SC_PIXELS_PALETTE8,
                            .palette = palette};
    sc_texture *screen = user;
    *screen = sc_create_texture(engine, &desc, error);
    return screen->id != 0;
}

static void draw(sc_engine *engine, void *user) {
    const sc_texture *screen = user;
    size_t pitch;
    uint8_t *pixels = sc_lock_texture(engine, *screen, &pitch, NULL);
    if (!pixels)
        return;
    float time = (float)sc_time(engine);
    for (int y = 0; y < HEIGHT; y++) {
        float wave = sc_sin(y / 23.f + time);
        for (int x = 0; x < WIDTH; x++)
            pixels[y * pitch + x] =
                (uint8_t)(int)(70 * (wave + sc_sin(x / 31.f + wave + time)) + y);
    }
    sc_unlock_texture(engine, *screen);

    sc_channel *view = sc_open_channel(engine, 0);
    sc_sprite(view, *screen, 0, 0);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    sc_texture screen = {0};
    sc_game game = {.name = "pixels",
                    .width = WIDTH,
                    .height = HEIGHT,
                    .pixel_aspect = 5 / 6.f,
                    .user = &screen,
                    .start = start,
                    .draw = draw};
    return sc_run(&game, argc, argv);
}
