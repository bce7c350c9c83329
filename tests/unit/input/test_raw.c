/* Raw buttons, axes and hats: no control of a game device is dropped. */
#include "engine/input/names.h"
#include "tests/unit/input/rig.h"

#define PEDALS "name:Pedals id:3:1234:7:100 ABS_X..ABS_Z:0:255"

enum { FIRE, MOST_CONTROLS = 256 };

static void define_fire(const char *controls) {
    assert_true(
        sc_define_actions(engine, &(sc_action_desc){"fire", .everyone = controls}, 1, NULL));
}

static void set(kif_decoder *device, unsigned type, unsigned code, int value) {
    char events[32];
    snprintf(events, sizeof events, "%u/%u=%d ;", type, code, value);
    report(device, events);
    tick();
}

static void assert_captured(int player, const char *text) {
    sc_control control = sc_pressed_control(engine, player);
    assert_string_equal(control.kind ? control_to_text(control).text : "nothing", text);
}

/* Runs of codes, as drivers give them, with holes. */
static void describe_random_pad(random_source *random, char *text, size_t size) {
    static const struct {
        int type, first, count;
        const char *range;
    } runs[] = {{EV_KEY, BTN_0, 10, ""},
                {EV_KEY, BTN_TRIGGER, 16, ""},
                {EV_KEY, BTN_SOUTH, 16, ""},
                {EV_KEY, BTN_DPAD_UP, 4, ""},
                {EV_KEY, BTN_TRIGGER_HAPPY, 64, ""},
                {EV_ABS, ABS_X, 11, ":-9:9"},
                {EV_ABS, ABS_HAT0X, 8, ":-1:1"},
                {EV_ABS, ABS_MISC, 6, ":-9:9"}};
    FILE *words = fmemopen(text, size, "w");
    fprintf(words, "id:%s %s", random_int(random, 0, 1) ? "3" : "19",
            random_int(random, 0, 1) ? "BTN_SOUTH" : "BTN_TRIGGER");
    for (size_t run = 0; run < COUNT_OF(runs); run++) {
        int count = random_int(random, -runs[run].count / 2, runs[run].count);
        for (int i = 0; i < count; i++)
            if (random_int(random, 0, 7))
                fprintf(words, " %d/%d%s", runs[run].type, runs[run].first + i, runs[run].range);
    }
    fclose(words);
}

/* The one raw control that is not at rest. */
static sc_control find_moved(const sc_device *device) {
    sc_control moved[MOST_CONTROLS] = {0};
    int count = 0;
    for (int i = 0; i < device->button_count; i++)
        if (sc_raw_button_down(engine, device->id, i))
            moved[count++] = (sc_control){SC_CONTROL_RAW_BUTTON, i};
    for (int i = 0; i < device->axis_count; i++)
        if (sc_raw_axis(engine, device->id, i) != 0)
            moved[count++] = (sc_control){SC_CONTROL_RAW_AXIS_POSITIVE, i};
    for (int i = 0; i < device->hat_count; i++)
        if (sc_raw_hat(engine, device->id, i))
            moved[count++] =
                (sc_control){SC_CONTROL_RAW_HAT,
                             4 * i + (sc_raw_hat(engine, device->id, i) == SC_HAT_DOWN ? 2 : 1)};
    assert_int_equal(count, 1);
    return moved[0];
}

static void try_control(kif_decoder *pad, unsigned type, unsigned code,
                        bool seen[][MOST_CONTROLS]) {
    int pressed = type == EV_KEY ? 1 : libevdev_get_abs_maximum(pad->evdev, code);
    if (type == EV_ABS) /* in its middle, a trigger is down already */
        set(pad, type, code, -pressed);
    set(pad, type, code, pressed);
    sc_control raw = find_moved(listed(pad));
    assert_false(seen[raw.kind][raw.code]);
    seen[raw.kind][raw.code] = true;
    /* Only an analog trigger's button leaves the speaking to another control. */
    if (type != EV_KEY || (code != BTN_TL2 && code != BTN_TR2)) {
        assert_string_not_equal(events(), "");
        assert_int_not_equal(sc_pressed_control(engine, 0).kind, SC_CONTROL_NONE);
    }
    set(pad, type, code, 0);

    define_fire(control_to_text(raw).text);
    set(pad, type, code, pressed);
    assert_true(sc_action_pressed(engine, 0, FIRE) && !sc_action_down(engine, 1, FIRE));
    assert_near(sc_action_value(engine, 0, FIRE), 1);
    set(pad, type, code, 0);
    assert_true(sc_action_released(engine, 0, FIRE));
}

static void try_every_control(kif_decoder *pad) {
    bool seen[SC_CONTROL_RAW_HAT + 1][MOST_CONTROLS] = {0};
    for (unsigned code = 0; code <= KEY_MAX; code++)
        if (kif_has_key(pad->evdev, code))
            try_control(pad, EV_KEY, code, seen);
    for (unsigned code = 0; code <= ABS_MAX; code++)
        if (kif_has_axis(pad->evdev, code))
            try_control(pad, EV_ABS, code, seen);
}

TEST(every_control_of_any_pad_can_be_read_captured_and_bound) {
    random_source random = {1};
    for (int round = 0; round < 60; round++) {
        char description[4096];
        describe_random_pad(&random, description, sizeof description);
        kif_decoder *pad = plug(description);
        try_every_control(pad);
        unplug(pad);
    }
}

TEST(each_of_an_encoders_24_buttons_gives_one_event_of_its_own) {
    kif_decoder *encoder = plug(ENCODER);
    tick();
    assert_true(listed(encoder)->button_count == 24 && listed(encoder)->axis_count == 4);
    for (int i = 0; i < 24; i++) {
        char events[32];
        snprintf(events, sizeof events, "1/%d=1 ;",
                 i < 16 ? BTN_TRIGGER + i : BTN_TRIGGER_HAPPY + i - 16);
        report(encoder, events);
    }
    report(encoder, "ABS_Z=-1 ABS_RX=1 ;");
    assert_events("+north@0 +east@0 +south@0 +west@0 +left_shoulder@0 +right_shoulder@0 "
                  "left_trigger@0=1.0 right_trigger@0=1.0 +select@0 +start@0 +left_stick@0 "
                  "+right_stick@0 +guide@0 +paddle_1@0 +paddle_2@0 +paddle_3@0 +paddle_4@0 +misc@0 "
                  "+touchpad@0 +b19@0 +b20@0 +b21@0 +b22@0 +b23@0 right_x@0=-1.0 right_y@0=1.0");
    assert_true(sc_raw_button_pressed(engine, encoder->device.id, 0));
    assert_false(sc_raw_button_down(engine, encoder->device.id, -1) ||
                 sc_raw_button_down(engine, encoder->device.id, KIF_FIRST_RAW_AXIS + 2));
    unplug(encoder);
    tick();
    assert_true(sc_raw_button_released(engine, encoder->device.id, 23));
}

TEST(rebinding_prefers_a_name_even_for_a_trigger_that_is_also_a_button) {
    kif_decoder *pad = plug("id:3:54c:ce6 BTN_SOUTH BTN_TL2 BTN_TR2 ABS_X..ABS_RZ:0:255");
    report(pad, "ABS_X=128 ABS_Y=128 ABS_RX=128 ABS_RY=128 ; BTN_TL2=1 ABS_Z=9 ; ABS_Z=255 ;");
    tick();
    assert_captured(0, "pad:left_trigger");
}

TEST(two_players_can_share_an_encoder_and_keep_their_bindings) {
    define_fire("pad:south");
    kif_decoder *encoder = plug(ENCODER);
    set(encoder, EV_KEY, BTN_TRIGGER_HAPPY8, 1);
    assert_captured(0, "raw:button_23");
    assert_string_equal(sc_control_label(engine, sc_pressed_control(engine, 1)).text, "Button 23");
    assert_true(sc_bind(engine, 0, FIRE, sc_pressed_control(engine, 0), NULL));
    set(encoder, EV_ABS, ABS_Z, -1);
    assert_captured(0, "pad:right_x-");
    assert_true(sc_bind(engine, 1, FIRE, sc_pressed_control(engine, 1), NULL));
    const char version_2[] = "scanout-bindings 2\n0 fire pad:south raw:button_23\n"
                             "1 fire pad:south raw:axis_2-@c561.0\n";
    assert_string_equal(sc_bindings_to_text(engine), version_2);

    assert_true(rig_restart((input_config){0}, NULL));
    define_fire("pad:south");
    assert_true(sc_bindings_from_text(engine, "saved", version_2, strlen(version_2), NULL));
    plug(MOUSE);
    encoder = plug(ENCODER);
    set(plug(ENCODER), EV_ABS, ABS_Z, -1);
    assert_false(sc_action_down(engine, SC_ANY_PLAYER, FIRE));
    set(encoder, EV_ABS, ABS_Z, -1);
    assert_true(sc_action_pressed(engine, 1, FIRE) && !sc_action_down(engine, 0, FIRE));
}

TEST(pedals_and_button_boxes_take_no_place_and_any_player_can_bind_them) {
    define_fire("");
    kif_decoder *pedals = plug(PEDALS), *box = plug("BTN_0..BTN_9");
    assert_int_equal(player_of(plug(XBOX_PAD)), 0);
    set(pedals, EV_ABS, ABS_Y, 100); /* the others rest at their ends, which is no press */
    assert_captured(3, "nothing");
    set(pedals, EV_ABS, ABS_Y, 255);
    assert_string_equal(events(), "a1@-1=1.0");
    assert_true(sc_bind(engine, 3, FIRE, sc_pressed_control(engine, 3), NULL));
    sc_set_dead_zones(engine, 0, 0);
    set(pedals, EV_ABS, ABS_Y, 204);
    assert_near(sc_action_value(engine, 3, FIRE), 0.6f);
    set(box, EV_KEY, BTN_7, 1);
    assert_string_equal(events(), "+b7@-1");
}

TEST(a_mouse_has_raw_buttons_only_beyond_its_five) {
    kif_decoder *gun = plug("BTN_LEFT..BTN_TASK BTN_1..BTN_8 ABS_X..ABS_Y:0:999");
    report(gun, "BTN_LEFT=1 ; BTN_8=1 ; BTN_TASK=1 ;");
    assert_events("+mouse_left +b7@-1 +b8@-1");
    assert_true(listed(gun)->button_count == 9 && listed(gun)->axis_count == 0);
}

TEST(what_is_held_is_let_go_and_found_again_without_a_press) {
    define_fire("raw:button_23");
    kif_decoder *encoder = plug_holding(ENCODER, "BTN_TRIGGER_HAPPY8=1");
    assert_events("+pad@0");
    assert_true(sc_action_down(engine, 0, FIRE) && !sc_action_pressed(engine, 0, FIRE));
    input_set_hotkeys_only(engine->input, true);
    assert_events("-b23@0");
    input_set_hotkeys_only(engine->input, false);
    assert_events("");
    assert_true(sc_raw_button_down(engine, encoder->device.id, 23));
}

TEST(a_hang_loses_no_release_however_many_controls_there_are) {
    enum { DEVICES = 60, BUTTONS = 64 };
    kif_decoder *boxes[DEVICES];
    for (int i = 0; i < DEVICES; i++)
        boxes[i] = plug("BTN_TRIGGER_HAPPY1..1/767");
    for (int value = 1; value <= 4; value++)
        for (int i = 0; i < DEVICES; i++)
            for (int button = 0; button < BUTTONS; button++) {
                char events[32];
                snprintf(events, sizeof events, "1/%d=%d ;", BTN_TRIGGER_HAPPY + button, value % 2);
                report(boxes[i], events);
            }
    tick();
    for (int i = 0; i < DEVICES; i++)
        for (int button = 0; button < BUTTONS; button++)
            assert_true(sc_raw_button_released(engine, boxes[i]->device.id, button) &&
                        !sc_raw_button_down(engine, boxes[i]->device.id, button));
}

TEST(raw_names_read_back_and_wrong_ones_are_refused) {
    random_source random = {3};
    sc_control back;
    for (int round = 0; round < 2000; round++) {
        sc_control control = {random_int(&random, SC_CONTROL_RAW_BUTTON, SC_CONTROL_RAW_HAT),
                              random_int(&random, 0, (1 << 30) - 1)};
        if (!control_exists(control))
            continue;
        assert_true(control_from_text(control_to_text(control).text, &back));
        assert_memory_equal(&back, &control, sizeof control);
    }
    assert_true(control_from_text("RAW:Hat_1_Left@00AB.2", &back));
    const char *wrong[] = {"raw:button_",     "raw:button_-1",        "raw:button_1024",
                           "raw:axis_2",      "raw:hat_0_north",      "raw:hat_256_up",
                           "raw:button_1@12", "raw:button_1@00ab.15", "raw:button_1+"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(control_from_text(wrong[i], &back));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_control_of_any_pad_can_be_read_captured_and_bound),
        RIG_TEST(each_of_an_encoders_24_buttons_gives_one_event_of_its_own),
        RIG_TEST(rebinding_prefers_a_name_even_for_a_trigger_that_is_also_a_button),
        RIG_TEST(two_players_can_share_an_encoder_and_keep_their_bindings),
        RIG_TEST(pedals_and_button_boxes_take_no_place_and_any_player_can_bind_them),
        RIG_TEST(a_mouse_has_raw_buttons_only_beyond_its_five),
        RIG_TEST(what_is_held_is_let_go_and_found_again_without_a_press),
        RIG_TEST(a_hang_loses_no_release_however_many_controls_there_are),
        RIG_TEST(raw_names_read_back_and_wrong_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
