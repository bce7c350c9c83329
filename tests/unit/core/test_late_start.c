/* The engine's side of the late start, with the test in the pacer's place. */
#include "tests/unit/core/rig.h"

static _Atomic int64_t delay;  /* of each start */
static int64_t planned_vblank; /* 0: none is known */
static int64_t planned_start;
static atomic_int plans;

static const int64_t PERIOD = KIF_SECOND / 60, HOUR = 3600 * KIF_SECOND;

frame_plan __wrap_pacer_plan(pacer *pace, int64_t now);
frame_plan __wrap_pacer_plan(pacer *pace, int64_t now) {
    (void)pace;
    planned_start = now + atomic_exchange(&delay, 0);
    plans++;
    return (frame_plan){planned_start, planned_vblank, planned_vblank ? PERIOD : 0};
}

static int set_up(void **state) {
    (void)state;
    rig_reset();
    delay = planned_vblank = 0;
    plans = 0;
    return 0;
}

static sc_engine *open_with_a_frame_shown(const char *options) {
    sc_engine *engine = rig_open(NULL, options);
    draw_plain_frame(engine, SC_WHITE);
    sc_finish_frames(engine);
    return engine;
}

TEST(input_is_read_after_the_wait) {
    const char *const options[] = {"--real-time --low-latency",
                                   "--real-time --low-latency --renderers 0"};
    for (int i = 0; i < 2; i++) {
        rig_reset();
        sc_engine *engine = open_with_a_frame_shown(options[i]);
        delay = 30 * KIF_MILLISECOND;
        sc_wake(engine); /* which is not for this wait */
        begin_frame(engine);
        assert_true(delay == 0 && engine->controller->input_read_at >= planned_start);
        sc_close(engine);
    }
}

TEST(other_modes_never_ask_the_pacer) {
    sc_close(open_with_a_frame_shown("--real-time"));
    assert_int_equal(plans, 0);
}

typedef enum interruption {
    BY_SWITCH,
    BY_SIGNAL,
    BY_QUIT,
    BY_NEW_MODE,
    INTERRUPTIONS
} interruption;

static void *interrupt_the_wait(void *argument) {
    rig_wait_for_count(&plans, 2);
    interruption kind = *(const interruption *)argument;
    if (kind == BY_QUIT)
        sc_quit(rig.engine);
    else if (kind == BY_NEW_MODE)
        rig_plug(80, 60);
    else
        rig_inject(kind == BY_SWITCH ? KIF_SESSION_RELEASE : KIF_SESSION_QUIT);
    return NULL;
}

TEST(a_switch_a_quit_or_a_new_mode_cuts_the_wait_short) {
    for (interruption kind = 0; kind < INTERRUPTIONS; kind++) {
        set_up(NULL);
        sc_engine *engine = open_with_a_frame_shown("--real-time --low-latency");
        delay = HOUR;
        pthread_t player;
        assert_int_equal(pthread_create(&player, NULL, interrupt_the_wait, &kind), 0);
        if (kind == BY_NEW_MODE) {
            begin_frame(engine);
            assert_int_equal(sc_get_screen(engine)->width, 80);
        } else {
            assert_int_equal(sc_begin_frame(engine),
                             kind == BY_SWITCH ? SC_FRAME_AWAY : SC_FRAME_QUIT);
        }
        pthread_join(player, NULL);
        assert_int_equal(sc_dropped_frames(engine), 0);
        assert_int_equal(sc_close(engine), 0);
    }
}

/* The game's clock and the display's are read one after the other, so a stall may come between. */
TEST(ticks_go_by_the_planned_refresh_and_a_kept_picture_by_no_timer) {
    sc_engine *engine = open_with_a_frame_shown("--real-time --low-latency");
    planned_vblank = kif_now() + HOUR;
    int frames_with_one_tick = 0;
    for (int frame = 0; frame < 100; frame++, planned_vblank += PERIOD) {
        begin_frame(engine);
        int ticks = 0;
        while (sc_next_tick(engine))
            ticks++;
        frames_with_one_tick += ticks == 1 && sc_tick_fraction(engine) > 0.999f;
        assert_true(sc_keep_picture(engine));
        sc_end_frame(engine);
        assert_int_equal(engine->controller->next_frame_at, 0);
    }
    assert_in_range(frames_with_one_tick, 90, 99);
    sc_close(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(input_is_read_after_the_wait, set_up),
        cmocka_unit_test_setup(other_modes_never_ask_the_pacer, set_up),
        cmocka_unit_test_setup(a_switch_a_quit_or_a_new_mode_cuts_the_wait_short, set_up),
        cmocka_unit_test_setup(ticks_go_by_the_planned_refresh_and_a_kept_picture_by_no_timer,
                               set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
