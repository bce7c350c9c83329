/* A game that sleeps between events is woken by all input, wherever in its loop that finds it. */
#include <fcntl.h>
#include <unistd.h>

#include <scanout/input.h>

#include "tests/unit/core/rig.h"

enum { KEYBOARD = 1, BURSTS_A_GAME = 25, LONGEST_BURST = 8, LONGEST_PAUSE = 300000 /* ns */ };

static int wire[2];
static kif_input_sink *sink;
static atomic_int received;

static char letter(int index) {
    return (char)('a' + index % 26);
}

/* ---- The console thread: a keyboard at the end of a pipe ---- */

static bool plug_in(kif_input *input, kif_session *session, sc_error *error) {
    (void)input, (void)session, (void)error;
    sink->add(sink, &(kif_input_device){KEYBOARD, KIF_KEYBOARD, .name = "Scanner"});
    return true;
}

static void read_letters(kif_input *input) {
    for (char next; read(input->fd, &next, 1) == 1;)
        sink->take(sink, &(kif_input_event){KIF_INPUT_TEXT, KEYBOARD, kif_now(), .code = next});
}

static kif_input *open_keyboard(const kif_input_config *config, sc_error *error) {
    static kif_input_ops ops;
    kif_input *input = kif_headless_input_open(config, error);
    REQUIRE(input);
    ops = *input->ops;
    ops.connect = plug_in;
    ops.dispatch = read_letters;
    input->ops = &ops;
    input->fd = wire[0];
    sink = config->sink;
    return input;
}

/* ---- The typist. Nothing follows a burst until the game has it, so no later wake-up can stand in
 * for one that was lost. ---- */

static void pause_a_little(random_source *dice) {
    if (random_one_in(dice, 2))
        kif_sleep_until(kif_now() + random_int(dice, 0, LONGEST_PAUSE));
}

static void *type_bursts(void *dice) {
    for (int burst = 0, sent = 0; burst < BURSTS_A_GAME; burst++) {
        for (int left = random_int(dice, 1, LONGEST_BURST); left > 0; left--) {
            pause_a_little(dice);
            REQUIRE(write(wire[1], (char[]){letter(sent++)}, 1) == 1);
        }
        for (int64_t deadline = kif_now() + PATIENCE; received < sent; pause_a_little(dice))
            REQUIRE(kif_now() < deadline);
    }
    rig_inject(KIF_SESSION_QUIT);
    return NULL;
}

/* ---- The controller ---- */

static random_source games_dice;

/* The linker sends sc_wait's call here, which widens the gap between its look and its sleep. */
uint64_t __real_input_next_busy_tick(input_system *input, uint64_t tick);
uint64_t __wrap_input_next_busy_tick(input_system *input, uint64_t tick);
uint64_t __wrap_input_next_busy_tick(input_system *input, uint64_t tick) {
    uint64_t busy_tick = __real_input_next_busy_tick(input, tick);
    pause_a_little(&games_dice);
    return busy_tick;
}

static void play_frame(sc_engine *engine) {
    sc_begin_tick(engine);
    for (const char *typed = sc_typed_text(engine); *typed; typed++)
        REQUIRE(*typed == letter(received++));
    pause_a_little(&games_dice);
    if (!random_one_in(&games_dice, 4))
        sc_keep_picture(engine);
    sc_end_frame(engine);
}

static void play(int seed) {
    static const char *const options[] = {"--renderers 0", "--renderers 2", "--low-latency"};
    random_source typists_dice = {~(uint64_t)seed};
    games_dice = (random_source){(uint64_t)seed};
    rig_reset();
    rig.open_input = open_keyboard;
    rig.refresh_hz = 4000; /* a kept picture waits a refresh */
    rig.flip_delay = random_int(&games_dice, 0, 4 * LONGEST_PAUSE);
    received = 0;
    sc_engine *engine = rig_open(&(sc_game){0}, options[seed % 3]);
    assert_non_null(engine);
    rig_use_real_time();
    begin_frame(engine); /* input is for a game that has the screen */

    pthread_t typist;
    assert_int_equal(pthread_create(&typist, NULL, type_bursts, &typists_dice), 0);
    for (sc_frame_status status; (status = sc_begin_frame(engine)) != SC_FRAME_QUIT;) {
        if (status == SC_FRAME_READY)
            play_frame(engine);
        pause_a_little(&games_dice);
        sc_wait(engine, -1, -1);
    }
    pthread_join(typist, NULL);
    assert_true(received >= BURSTS_A_GAME);
    assert_int_equal(sc_close(engine), 0);
}

TEST(every_burst_of_input_wakes_an_idle_game) {
    for (int seed = 0; seed < seed_count(24); seed++)
        play(seed);
}

/* The linker sends the console thread's call here. It lets the game take the screen, draw and fall
 * asleep before it hears what is held. */
static atomic_bool holds_back, has_drawn;
void __real_input_set_hotkeys_only(input_system *input, bool on);
void __wrap_input_set_hotkeys_only(input_system *input, bool on);
void __wrap_input_set_hotkeys_only(input_system *input, bool on) {
    if (holds_back && on)
        sink->take(sink, &(kif_input_event){KIF_INPUT_KEY, KEYBOARD, kif_now(), .code = SC_KEY_A,
                                            .press = KIF_DOWN});
    while (holds_back && !on && !(has_drawn && rig.engine->controller->signs.is_resting))
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
    __real_input_set_hotkeys_only(input, on);
}

TEST(a_key_that_is_held_through_a_change_of_monitor_wakes_an_idle_game) {
    rig_reset();
    rig.open_input = open_keyboard;
    sc_engine *engine = rig_open(&(sc_game){0}, "");
    rig_use_real_time();
    begin_frame(engine);
    sc_end_frame(engine);
    sc_finish_frames(engine);

    holds_back = true;
    rig_plug(80, 60);
    while (sc_begin_frame(engine) != SC_FRAME_READY || sc_get_screen(engine)->width != 80) {
        sc_end_frame(engine);
        sc_wait(engine, -1, -1);
    }
    sc_begin_tick(engine);
    sc_keep_picture(engine);
    sc_end_frame(engine);
    assert_false(sc_key_down(engine, SC_KEY_A));
    has_drawn = true;
    assert_int_equal(sc_wait(engine, -1, -1), SC_WOKE_INPUT);
    sc_begin_tick(engine);
    assert_true(sc_key_down(engine, SC_KEY_A));
    holds_back = false;
    assert_int_equal(sc_close(engine), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_burst_of_input_wakes_an_idle_game),
        cmocka_unit_test(a_key_that_is_held_through_a_change_of_monitor_wakes_an_idle_game),
    };
    if (pipe2(wire, O_NONBLOCK) != 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
