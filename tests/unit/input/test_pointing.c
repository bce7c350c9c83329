/* Mice, tablets, touchpads and touch screens. */
#include "tests/unit/input/rig.h"

#define SINGLE_SCREEN "BTN_TOUCH ABS_X:200:1199 ABS_Y:-500:499"
#define LISTED_SCREEN "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:999"
#define AT(x, y) "ABS_MT_POSITION_X=" #x " ABS_MT_POSITION_Y=" #y " "

TEST(the_pointer_starts_in_the_middle_and_stays_in_the_picture) {
    kif_decoder *mouse = plug(MOUSE);
    report(mouse, "BTN_LEFT=1 REL_X=10 REL_Y=-20 ; BTN_LEFT=0 ; BTN_SIDE=1 ;");
    assert_events("move(510,230) +mouse_left -mouse_left +mouse_back");
    assert_true(sc_mouse_pressed(engine, SC_MOUSE_LEFT) &&
                sc_mouse_released(engine, SC_MOUSE_LEFT));
    report(mouse, "REL_X=4000 ; REL_X=1000 REL_Y=-900 ;");
    tick();
    sc_mouse state = sc_get_mouse(engine);
    assert_true((int)state.x == RIG_WIDTH - 1 && state.y == 0);
    assert_true(state.dx == 5000 && state.dy == -900);
    unplug(mouse);
    assert_events("-mouse_back");
    assert_true(sc_get_mouse(engine).dx == 0);
}

TEST(the_pointer_is_as_fast_on_an_enlarged_picture) {
    input_set_placement(engine->input, &(placement){100, 50, 200, 400, 90, {0, 0, 200, 400}});
    tick();
    sc_move_pointer(engine, 10, 10);
    report(plug(MOUSE), "REL_X=40 REL_Y=8 ;");
    assert_events("move(20,12)");
}

TEST(a_notch_counts_once_even_if_it_is_reported_twice) {
    report(plug(MOUSE), "REL_WHEEL=-2 REL_HWHEEL=1 ;");
    report(plug(MOUSE " REL_WHEEL_HI_RES"),
           "REL_WHEEL_HI_RES=60 ; REL_WHEEL_HI_RES=60 REL_WHEEL=1 ;");
    assert_events("wheel(1,-2) wheel(0,0.5) wheel(0,0.5)");
    assert_near(sc_get_mouse(engine).wheel_y, -1);
}

TEST(a_tablet_points_and_a_pen_clicks) {
    kif_decoder *pen = plug("BTN_TOOL_PEN BTN_TOUCH BTN_STYLUS ABS_X..ABS_Y:0:9999");
    assert_events("");
    report(pen, "BTN_TOUCH=1 ABS_X=2500 ABS_Y=8000 ; BTN_STYLUS=1 ;");
    assert_events("move(250,400) +mouse_left +mouse_right");
}

TEST(a_touchpad_moves_with_one_finger_and_scrolls_with_two) {
    kif_decoder *pad = plug("BTN_LEFT BTN_TOUCH BTN_TOOL_FINGER BTN_TOOL_DOUBLETAP "
                            "ABS_X:0:1199 ABS_Y:0:599");
    report(pad, "BTN_TOUCH=1 ABS_X=100 ABS_Y=100 ; ABS_X=130 ABS_Y=110 ; BTN_TOUCH=0 ;");
    report(pad, "BTN_TOUCH=1 ABS_X=900 ; BTN_TOOL_DOUBLETAP=1 ABS_Y=300 ; ABS_Y=240 ;");
    tick();
    sc_mouse mouse = sc_get_mouse(engine);
    assert_near(mouse.dx, 30);
    assert_near(mouse.dy, 10);
    assert_near(mouse.wheel_y, 1);
    assert_false(sc_mouse_pressed(engine, SC_MOUSE_LEFT));
}

TEST(a_single_touch_is_scaled_from_its_own_range) {
    kif_decoder *screen = plug(SINGLE_SCREEN);
    report(screen, "BTN_TOUCH=1 ABS_X=300 ABS_Y=0 ; ABS_X=400 ; BTN_TOUCH=0 ABS_X=0 ;");
    assert_events("+1(100,250) ~1(200,250) -1(200,250)");
    const sc_touch *touch = sc_get_touch(engine, 0);
    assert_true(touch->pressed && touch->released && !sc_get_touch(engine, 1));
    tick();
    assert_null(sc_get_touch(engine, 0));
}

TEST(protocol_b_keeps_each_slot_between_reports) {
    kif_decoder *screen = plug(SLOTTED_SCREEN);
    report(screen, "ABS_MT_TRACKING_ID=7 " AT(100, 100) "ABS_MT_SLOT=1 ABS_MT_TRACKING_ID=8 " AT(
                       900, 800) "BTN_TOUCH=1 ; ABS_MT_POSITION_Y=600 ;");
    assert_events("+1(100,50) +2(900,400) ~2(900,300)");
    report(screen, "ABS_MT_SLOT=0 ABS_MT_TRACKING_ID=-1 ; ABS_MT_TRACKING_ID=9 ;");
    assert_events("-1(100,50) +3(100,50)");
    report(screen, "ABS_MT_TRACKING_ID=10 ABS_MT_POSITION_X=500 ;");
    assert_events("-3(100,50) +4(500,50)");
    unplug(screen);
    assert_events("-4(500,50) -2(900,300)");
}

TEST(protocol_a_follows_fingers_whatever_their_order) {
    kif_decoder *screen = plug(LISTED_SCREEN);
    report(screen, AT(100, 100) ", " AT(900, 900) ", ;");
    report(screen, AT(880, 900) ", " AT(120, 100) ", ;");
    assert_events("+1(100,50) +2(900,450) ~1(120,50) ~2(880,450)");
    report(screen, AT(860, 900) ", ; , ;");
    assert_events("-1(120,50) ~2(860,450) -2(860,450)");
}

TEST(protocol_a_heeds_tracking_ids_and_lost_pressure) {
    kif_decoder *screen = plug(LISTED_SCREEN " ABS_MT_TRACKING_ID:0:9 ABS_MT_PRESSURE:0:255");
    report(screen,
           "ABS_MT_TRACKING_ID=0 " AT(100, 100) ", ABS_MT_TRACKING_ID=1 " AT(900, 100) ", ;");
    report(screen, "ABS_MT_TRACKING_ID=0 " AT(800, 100) ", ABS_MT_TRACKING_ID=1 " AT(
                       200, 100) "ABS_MT_PRESSURE=0 , ;");
    assert_events("+1(100,50) +2(900,50) ~1(800,50) -2(900,50)");
}

TEST(touch_follows_rotation_scaling_and_borders) {
    /* On a square display, the picture's top left corner is carried round clockwise. */
    static const struct {
        placement on_display;
        const char *touch;
    } cases[] = {{{400, 200, 1000, 1000, 0, {100, 300, 800, 400}}, "ABS_X=120 ABS_Y=340"},
                 {{400, 200, 1000, 1000, 90, {300, 100, 400, 800}}, "ABS_X=660 ABS_Y=120"},
                 {{400, 200, 1000, 1000, 180, {100, 300, 800, 400}}, "ABS_X=880 ABS_Y=660"},
                 {{400, 200, 1000, 1000, 270, {300, 100, 400, 800}}, "ABS_X=340 ABS_Y=880"}};
    kif_decoder *screen = plug("BTN_TOUCH ABS_X..ABS_Y:0:999");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        input_set_placement(engine->input, &cases[i].on_display);
        report(screen, cases[i].touch);
        report(screen, "BTN_TOUCH=1 ;");
        tick();
        assert_near(sc_get_touch(engine, 0)->x, 10);
        assert_near(sc_get_touch(engine, 0)->y, 20);
    }
    report(screen, "ABS_X=0 ABS_Y=999 ;");
    assert_events("~1(0,0)");
}

TEST(a_calibration_can_swap_and_flip_the_axes) {
    assert_true(rig_restart((input_config){.touch_calibration = "0 -1 1, 1 0 0"}, NULL));
    report(plug("BTN_TOUCH ABS_X..ABS_Y:0:999"), "BTN_TOUCH=1 ABS_X=200 ABS_Y=100 ;");
    assert_events("+1(900,100)");
}

TEST(a_bad_calibration_is_refused) {
    const char *bad[] = {"1 0 0 0 1", "1 0 0 0 1 0 0", "1 0 0 0 nan 0", "1 0 0 0 1e99 0", "left"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        sc_error error;
        assert_false(rig_restart((input_config){.touch_calibration = bad[i]}, &error));
        assert_contains(error.message, "is not six numbers");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_pointer_starts_in_the_middle_and_stays_in_the_picture),
        RIG_TEST(the_pointer_is_as_fast_on_an_enlarged_picture),
        RIG_TEST(a_notch_counts_once_even_if_it_is_reported_twice),
        RIG_TEST(a_tablet_points_and_a_pen_clicks),
        RIG_TEST(a_touchpad_moves_with_one_finger_and_scrolls_with_two),
        RIG_TEST(a_single_touch_is_scaled_from_its_own_range),
        RIG_TEST(protocol_b_keeps_each_slot_between_reports),
        RIG_TEST(protocol_a_follows_fingers_whatever_their_order),
        RIG_TEST(protocol_a_heeds_tracking_ids_and_lost_pressure),
        RIG_TEST(touch_follows_rotation_scaling_and_borders),
        RIG_TEST(a_calibration_can_swap_and_flip_the_axes),
        RIG_TEST(a_bad_calibration_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
