/* What the API promises both headless and on a console. It logs each check, and ends on a picture
 * that is the same everywhere. No check has an upper limit on real time. */
#include <unistd.h>

#include <scanout/scanout.h>

enum { SIDE = 64, FRAMES = 20 };
#define A_WHILE 0.1
#define NEARLY(seconds) ((seconds)*0.99)

static sc_engine *engine;
static sc_texture target;
static int failures, comings, goings;

#define CHECK(condition) check(condition, __func__, #condition)
static void check(bool holds, const char *subject, const char *condition) {
    sc_log(engine, "%s %s: %s", holds ? "holds" : "BROKEN", subject, condition);
    failures += !holds;
}

static double time_of_a_sleep(void) {
    double before = sc_time(engine);
    sc_sleep(engine, A_WHILE);
    return sc_time(engine) - before;
}

static void screen_connected(sc_engine *told, bool active, const sc_screen *screen, void *user) {
    (void)user;
    CHECK(!sc_is_in_frame(told) && active == (comings == goings));
    *(active ? &comings : &goings) += 1;
    if (active)
        CHECK(screen->width == SIDE && time_of_a_sleep() >= NEARLY(A_WHILE));
}

static sc_channel *begin_frame(void) {
    sc_frame_status status;
    while ((status = sc_begin_frame(engine)) == SC_FRAME_AWAY)
        sc_wait(engine, -1, -1);
    if (status == SC_FRAME_QUIT)
        _exit(1);
    return sc_open_channel(engine, 0);
}

static void loading(void) {
    CHECK(sc_get_screen(engine)->width == SIDE && sc_get_screen(engine)->refresh_hz > 0);
    CHECK(time_of_a_sleep() >= NEARLY(A_WHILE));
    CHECK(sc_wait(engine, -1, -1) == SC_WOKE_SCREEN);
    CHECK(comings == 0 && sc_ticks(engine) == 0);
    target =
        sc_create_texture(engine, &(sc_texture_desc){SIDE, SIDE, .kind = SC_TEXTURE_TARGET}, NULL);
}

static void pacing(void) {
    begin_frame();
    CHECK(comings == 1);
    double start = sc_time(engine);
    for (int frame = 0; frame < FRAMES; frame++) {
        while (sc_next_tick(engine)) {
        }
        sc_end_frame(engine);
        begin_frame();
    }
    sc_end_frame(engine);
    double taken = sc_time(engine) - start;
    CHECK(taken >= NEARLY((FRAMES - 3) / sc_get_screen(engine)->refresh_hz));
    CHECK(sc_ticks(engine) >= FRAMES / 2 && sc_ticks(engine) <= taken * 60 + 2);
}

/* A console has devices, whose news may end a wait early. */
static sc_wake_reason wait_without_input(double seconds, int fd) {
    sc_wake_reason reason;
    while ((reason = sc_wait(engine, seconds, fd)) == SC_WOKE_INPUT)
        sc_begin_tick(engine);
    return reason;
}

static void waiting(void) {
    int ends[2];
    CHECK(pipe(ends) == 0);
    for (int is_watching = 0; is_watching <= 1; is_watching++) {
        double before = sc_time(engine);
        CHECK(wait_without_input(A_WHILE, is_watching ? ends[0] : -1) == SC_WOKE_TIMEOUT);
        CHECK(sc_time(engine) - before >= NEARLY(A_WHILE));
    }
    CHECK(write(ends[1], "", 1) == 1 && wait_without_input(-1, ends[0]) == SC_WOKE_DESCRIPTOR);
    sc_wake(engine);
    CHECK(wait_without_input(-1, -1) == SC_WOKE_CALLED);
}

static void paint_half_of_the_target(int half, sc_color color) {
    sc_channel *view = begin_frame();
    sc_begin_target(view, target);
    sc_rectangle(view, (sc_rect){half * SIDE / 2.f, 0, SIDE / 2.f, SIDE}, color);
    sc_end_target(view);
}

static void darkness(void) {
    CHECK(sc_set_display_power(engine, false, NULL));
    for (int half = 0; half <= 1; half++) {
        paint_half_of_the_target(half, half ? SC_RGB(0, 255, 0) : SC_RGB(255, 0, 0));
        sc_end_frame(engine);
    }
    CHECK(sc_set_display_power(engine, true, NULL));
    CHECK(sc_wait(engine, A_WHILE, -1) == SC_WOKE_SCREEN);
    begin_frame();
    CHECK(!sc_keep_picture(engine));
    sc_end_frame(engine);
    CHECK(sc_dropped_frames(engine) == 0);
}

static void lending(void) {
    paint_half_of_the_target(0, SC_WHITE);
    sc_give_up_screen(engine);
    CHECK(goings == 1 && !sc_is_in_frame(engine) && sc_dropped_frames(engine) == 1);
    double before = sc_time(engine);
    CHECK(sc_begin_frame(engine) == SC_FRAME_AWAY && !sc_next_tick(engine));
    sc_wait(engine, A_WHILE, -1);
    CHECK(sc_time(engine) == before);
    CHECK(sc_take_back_screen(engine, NULL));
}

static void ending(void) {
    sc_sprite(begin_frame(), target, 0, 0);
    sc_end_frame(engine);
    sc_quit(engine);
    CHECK(sc_begin_frame(engine) == SC_FRAME_QUIT && comings == 2 && goings == 2);
}

int main(int argc, char **argv) {
    sc_game game = {
        .name = "contract", .width = SIDE, .height = SIDE, .screen_connected = screen_connected};
    int status;
    engine = sc_open(&game, argc, argv, &status);
    if (!engine)
        return status;
    loading();
    pacing();
    waiting();
    darkness();
    lending();
    ending();
    return sc_close(engine) || failures > 0;
}
