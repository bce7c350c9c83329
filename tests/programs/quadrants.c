/* Shows red, green, blue and white quarters, and logs what happens to the screen.
 * O switches the display off, and I on. P makes the picture small, M sets 800x600, and B goes back.
 * After E it draws every frame, all alike. */
#include <scanout/scanout.h>

static int frames_drawn, frames_shown;
static bool draws_every_frame;

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)user;
    const sc_output *output;
    for (int i = 0; active && (output = sc_get_output(engine, i)); i++)
        sc_log(engine, "%s shows %gx%g at %g,%g, %.0f Hz", output->name, output->area.width,
               output->area.height, output->area.x, output->area.y, output->refresh_hz);
    if (active)
        sc_log(engine, "screen came: %dx%d", screen->width, screen->height);
    else
        sc_log(engine, "screen went");
}

static void update(sc_engine *engine, void *user) {
    (void)user;
    if (frames_shown < frames_drawn) {
        sc_finish_frames(engine);
        frames_shown = frames_drawn;
        sc_log(engine, "picture shown");
    }
    if (sc_key_pressed(engine, SC_KEY_P))
        sc_set_picture(engine, &(sc_picture){30, 30, .scaler = SC_SCALER_SHARP}, NULL);
    if (sc_key_pressed(engine, SC_KEY_M))
        sc_set_mode(engine, &(sc_mode){.width = 800, .height = 600}, NULL);
    if (sc_key_pressed(engine, SC_KEY_B))
        sc_set_mode(engine, NULL, NULL);
    draws_every_frame |= sc_key_pressed(engine, SC_KEY_E);
    bool on = sc_key_pressed(engine, SC_KEY_I);
    if ((on || sc_key_pressed(engine, SC_KEY_O)) && sc_set_display_power(engine, on, NULL))
        sc_log(engine, "switched %s", on ? "on" : "off");
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    if (!draws_every_frame && sc_keep_picture(engine))
        return;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_vec2 size = sc_view_size(view);
    float width = size.x / 2, height = size.y / 2;
    sc_clear(view, SC_WHITE);
    sc_rectangle(view, (sc_rect){0, 0, width, height}, SC_RGB(255, 0, 0));
    sc_rectangle(view, (sc_rect){width, 0, width, height}, SC_RGB(0, 255, 0));
    sc_rectangle(view, (sc_rect){0, height, width, height}, SC_RGB(0, 0, 255));
    sc_close_channel(view);
    frames_drawn++;
}

int main(int argc, char **argv) {
    const sc_game game = {
        .name = "quadrants", .update = update, .draw = draw, .screen_connected = screen_connected};
    return sc_run(&game, argc, argv);
}
