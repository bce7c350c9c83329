/* The hand-over between the console thread and a controller that is slow, hung or busy. */
#include <stdatomic.h>

#include "kernel_if/base/thread.h"
#include "tests/unit/input/rig.h"

enum { KEYS = 40, FINGERS = 4, FLOOD = 3 * INPUT_QUEUE_CAPACITY };

/* What is really held. */
typedef struct truth {
    random_source random;
    uint32_t device;
    bool keys[KEYS], buttons[SC_BUTTON_COUNT], fingers[FINGERS];
    float stick;
    atomic_bool is_done;
} truth;

static kif_press flip(bool *is_down) {
    *is_down = !*is_down;
    return *is_down ? KIF_DOWN : KIF_UP;
}

static void send_random_event(truth *real) {
    kif_input_event event = {.device = real->device, .press = KIF_DOWN};
    switch (random_int(&real->random, 0, 3)) {
    case 0:
        event.type = KIF_INPUT_KEY;
        event.code = random_int(&real->random, 1, KEYS - 1);
        event.press = flip(&real->keys[event.code]);
        break;
    case 1:
        event.type = KIF_INPUT_PAD_BUTTON;
        event.code = random_int(&real->random, 0, SC_BUTTON_COUNT - 1);
        event.press = flip(&real->buttons[event.code]);
        break;
    case 2:
        event.type = KIF_INPUT_CONTACT;
        event.code = random_int(&real->random, 0, FINGERS - 1);
        event.press = flip(&real->fingers[event.code]);
        break;
    default:
        event.type = KIF_INPUT_PAD_AXIS;
        event.code = KIF_PAD_LEFT_X;
        event.x = real->stick = random_float(&real->random, -1, 1);
    }
    kif_input_sink *sink = &engine->input->intake.sink;
    sink->take(sink, &event);
}

static void assert_game_knows(const truth *real) {
    for (int key = 1; key < KEYS; key++)
        assert_int_equal(sc_key_down(engine, key), real->keys[key]);
    for (int button = 0; button < SC_BUTTON_COUNT; button++)
        assert_int_equal(sc_button_down(engine, 0, button), real->buttons[button]);
    int surplus = 0;
    for (int i = 0; sc_get_touch(engine, i); i++)
        surplus += !sc_get_touch(engine, i)->released;
    for (int finger = 0; finger < FINGERS; finger++)
        surplus -= real->fingers[finger];
    assert_int_equal(surplus, 0);
    sc_set_dead_zones(engine, 0, 0);
    assert_near(sc_axis_value(engine, 0, SC_AXIS_LEFT_X), real->stick);
}

TEST(after_any_flood_the_game_has_the_true_state) {
    truth real = {.random = {11}, .device = plug(XBOX_PAD)->device.id};
    for (int round = 0; round < 12; round++) {
        for (int left = random_int(&real.random, 1, FLOOD); left > 0; left--)
            send_random_event(&real);
        tick();
        assert_game_knows(&real);
    }
}

TEST(a_full_queue_keeps_releases_taps_text_and_the_sum_of_motion) {
    kif_decoder *keyboard = plug(KEYBOARD), *mouse = plug(MOUSE), *pad = plug(XBOX_PAD);
    report(keyboard, "KEY_UP=1 ;");
    tick();
    report(keyboard, "KEY_UP=0 ; KEY_UP=1 ; KEY_H=1 ; KEY_H=0 ; KEY_I=1 ; KEY_I=0 ;");
    unplug(pad);
    for (int i = 0; i < FLOOD; i++)
        report(mouse, "REL_X=1 ;");
    tick();
    assert_true(sc_key_released(engine, SC_KEY_UP) && sc_key_down(engine, SC_KEY_UP));
    assert_true(sc_key_pressed(engine, SC_KEY_H) && !sc_key_down(engine, SC_KEY_H));
    assert_string_equal(sc_typed_text(engine), "hi");
    assert_true(sc_gamepad_unplugged(engine, 0));
    assert_near(sc_get_mouse(engine).dx, FLOOD);
}

static void *act_as_console(void *argument) {
    truth *real = argument;
    for (int i = 0; i < FLOOD; i++) {
        send_random_event(real);
        if (i % 256 == 0)
            input_dispatch(engine->input);
    }
    real->is_done = true;
    return NULL;
}

TEST(both_threads_can_work_at_once) {
    truth real = {.random = {12}, .device = plug(XBOX_PAD)->device.id};
    pthread_t console;
    assert_true(kif_thread_start(&console, "console", act_as_console, &real, NULL));
    for (int i = 0; i < 2000 && !real.is_done; i++) {
        input_begin_tick(engine->input, i, 0);
        sc_rumble(engine, 0, 1, 1, 1);
        sc_set_quit_chord(engine, i);
    }
    pthread_join(console, NULL);
    tick();
    assert_game_knows(&real);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(after_any_flood_the_game_has_the_true_state),
        RIG_TEST(a_full_queue_keeps_releases_taps_text_and_the_sum_of_motion),
        RIG_TEST(both_threads_can_work_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
