#include "tests/unit/display/game.h"

#include "engine/base/lines.h"
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

enum { PATIENCE_SECONDS = 20 };

test_game game;

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)engine, (void)user;
    assert_int_not_equal(active, game.is_connected);
    game.is_connected = active;
    game.connects += active;
    if (active)
        game.screen = *screen;
}

static kif_display *open_scripted_display(const kif_display_config *config, sc_error *error) {
    kif_display_config scripted = *config;
    scripted.session = &machine.session;
    return kif_drm_display_open(&scripted, error);
}

/* --headless keeps the engine from this machine's own input and sound devices. */
int try_to_open(sc_game description, const char *options) {
    kif_back_end back_end = kif_headless_back_end;
    back_end.open_display = open_scripted_display;
    const engine_stand_ins stand_ins = {.back_end = &back_end};
    char words[256], *rest = words, *arguments[16] = {"test", "--headless"};
    snprintf(words, sizeof words, "%s", options ? options : "");
    int count = 2;
    while ((arguments[count] = text_next_field(&rest, ';')))
        count++;
    int status = 0;
    description.screen_connected = screen_connected;
    memset(&game, 0, sizeof game);
    game.engine = engine_open(&description, count, arguments, &stand_ins, &status);
    return status;
}

void open_game(sc_game description, const char *options) {
    try_to_open(description, options);
    assert_non_null(game.engine);
}

void close_game(void) {
    assert_int_equal(sc_close(game.engine), 0);
    assert_null(rig.card->master);
}

void draw_frame(float dot_x, float dot_y) {
    sc_channel *view = sc_open_channel(game.engine, 0);
    sc_vec2 size = sc_view_size(view);
    sc_clear(view, SC_RGB(0, 255, 0));
    sc_rectangle(view, (sc_rect){0, 0, size.x / 2, size.y}, SC_RGB(255, 0, 0));
    sc_rectangle(view, (sc_rect){dot_x, dot_y, 1, 1}, SC_RGB(0, 0, 255));
    sc_close_channel(view);
    sc_end_frame(game.engine);
    sc_finish_frames(game.engine);
}

void show_frame(float dot_x, float dot_y) {
    assert_int_equal(sc_begin_frame(game.engine), SC_FRAME_READY);
    draw_frame(dot_x, dot_y);
}

void play_until(bool is_connected, int connects) {
    int64_t deadline = kif_now() + PATIENCE_SECONDS * KIF_SECOND;
    do {
        assert_true(kif_now() < deadline);
        if (sc_begin_frame(game.engine) == SC_FRAME_READY)
            draw_frame(0, 0);
        else
            kif_sleep_until(kif_now() + KIF_MILLISECOND);
    } while (game.is_connected != is_connected || game.connects != connects);
}

uint32_t pixel_on(int connector, int x, int y) {
    fake_lock();
    uint32_t pixel = fake_monitor_pixel(rig.card, connector, x, y);
    fake_unlock();
    return pixel;
}
