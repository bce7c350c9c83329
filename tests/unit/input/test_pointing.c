/* Mice, tablets, touchpads and touch screens. */
#include "tests/unit/input/rig.h"

#define SINGLE_SCREEN "BTN_TOUCH ABS_X:200:1199 ABS_Y:-500:499"
#define LISTED_SCREEN "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:999"
#define GUN "BTN_LEFT BTN_RIGHT ABS_X..ABS_Y:0:999"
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

static void assert_click(const kif_decoder *device, float x, float y) {
    sc_event event = {0};
    while (sc_next_event(engine, &event) && event.type != SC_EVENT_MOUSE_DOWN) {
    }
    assert_int_equal(event.type, SC_EVENT_MOUSE_DOWN);
    assert_int_equal(event.device, device->device.id);
    assert_near(event.x, x);
    assert_near(event.y, y);
}

TEST(each_gun_fires_where_it_points_whatever_the_other_holds) {
    kif_decoder *one = plug(GUN), *two = plug(GUN);
    report(one, "ABS_X=100 ABS_Y=200 ;");
    report(two, "ABS_X=900 ABS_Y=800 ;");
    report(one, "BTN_LEFT=1 ;");
    tick();
    assert_click(one, 100, 100);
    assert_near(sc_get_mouse(engine).x, 100);
    report(two, "BTN_LEFT=1 ; BTN_LEFT=0 ;");
    tick();
    assert_click(two, 900, 400);
    assert_true(sc_mouse_pressed(engine, SC_MOUSE_LEFT) && sc_mouse_down(engine, SC_MOUSE_LEFT));
    assert_false(sc_mouse_released(engine, SC_MOUSE_LEFT));
    const sc_pointer *first = sc_get_pointer(engine, 0), *second = sc_get_pointer(engine, 1);
    assert_true(first->is_absolute && first->down == 1 && !first->pressed);
    assert_true(!second->down && second->pressed == 1 && second->released == 1);
    assert_true(second->device == two->device.id && !sc_get_pointer(engine, 2));
}

TEST(a_gun_that_has_not_moved_since_it_was_opened_still_aims) {
    kif_decoder *gun = plug_holding(GUN, "ABS_X=300 ABS_Y=400");
    report(gun, "BTN_LEFT=1 ;");
    tick();
    assert_click(gun, 300, 200);
}

TEST(a_gun_can_be_a_pad_too_and_its_aim_is_no_stick) {
    kif_decoder *gun = plug(GUN " BTN_A BTN_START ABS_HAT0X..ABS_HAT0Y:-1:1");
    report(gun, "ABS_X=900 ABS_Y=100 ; BTN_LEFT=1 ; BTN_A=1 ABS_HAT0X=1 ;");
    assert_events("+pad@0 move(900,50) +mouse_left +south@0 +right@0");
}

TEST(mice_move_their_own_pointers_and_the_shared_one_through_any_flood) {
    enum { MICE = 3 };
    kif_decoder *mice[MICE] = {plug(MOUSE), plug(MOUSE), plug(MOUSE)};
    random_source random = {14};
    unsigned held[MICE] = {0};
    for (int round = 0; round < 6; round++) {
        int moved[MICE] = {0}, turned[MICE] = {0};
        for (int left = random_int(&random, 1, INPUT_QUEUE_CAPACITY); left > 0; left--) {
            int i = random_int(&random, 0, MICE - 1), step = random_int(&random, -3, 3);
            char events[64];
            held[i] = random_int(&random, 0, 1);
            snprintf(events, sizeof events, "REL_X=%d REL_WHEEL=1 BTN_LEFT=%u ;", step, held[i]);
            report(mice[i], events);
            moved[i] += step;
            turned[i]++;
        }
        tick();
        for (int i = 0; i < MICE; i++) {
            const sc_pointer *own = sc_get_pointer(engine, i);
            assert_true(own->dx == moved[i] && own->wheel_y == turned[i] && own->down == held[i]);
        }
        assert_true(sc_get_mouse(engine).dx == moved[0] + moved[1] + moved[2]);
        assert_int_equal(sc_mouse_down(engine, SC_MOUSE_LEFT), held[0] | held[1] | held[2]);
    }
    sc_move_pointer(engine, 100, 100);
    report(mice[0], "REL_X=30 ;");
    report(mice[1], "REL_X=-10 ;");
    tick();
    assert_true(sc_get_pointer(engine, 0)->x == 130 && sc_get_pointer(engine, 1)->x == 90);
    assert_true(sc_get_mouse(engine).x == 120);
}

TEST(a_knob_on_any_axis_gives_its_steps) {
    report(plug("BTN_0 REL_DIAL"), "REL_DIAL=2 ; BTN_0=1 ;");
    report(plug("id:19 REL_WHEEL"), "REL_WHEEL=-1 ;");
    report(plug("id:19 REL_MISC"), "REL_MISC=3 ;");
    report(plug(MOUSE " REL_DIAL REL_RZ"), "REL_DIAL=1 REL_RZ=50 ;");
    report(plug("id:19 REL_X"), "REL_X=7 ;");
    report(plug("id:19 ABS_WHEEL:0:10"), "ABS_WHEEL=10 ;");
    assert_events("wheel(0,2) +b0@-1 wheel(0,-1) wheel(0,3) wheel(1,0) move(507,250) a0@-1=1.0");
    assert_true(sc_get_pointer(engine, 0)->wheel_y == 2 && sc_get_pointer(engine, 4)->dx == 7);
}

TEST(a_pen_that_leaves_stays_where_it_was) {
    kif_decoder *pen = plug("BTN_TOOL_PEN BTN_TOOL_RUBBER BTN_TOUCH ABS_X..ABS_Y:0:999");
    report(pen, "BTN_TOOL_PEN=1 ABS_X=250 ABS_Y=800 ; BTN_TOUCH=1 ;");
    report(pen, "ABS_X=0 ABS_Y=0 BTN_TOUCH=0 BTN_TOOL_PEN=0 ; ABS_X=999 ;");
    kif_decoder_resynchronise(pen);
    assert_events("move(250,400) +mouse_left -mouse_left");
    report(pen, "BTN_TOOL_RUBBER=1 ABS_X=100 ABS_Y=100 ; BTN_TOOL_RUBBER=0 ; ABS_X=0 ABS_Y=0 ;");
    assert_events("move(100,50)");
}

TEST(a_finger_on_a_mouse_neither_touches_nor_clicks) {
    kif_decoder *mouse = plug(MOUSE " BTN_TOUCH ABS_X..ABS_Y:0:999 " LISTED_SCREEN);
    report(mouse, AT(100, 100) ", BTN_TOUCH=1 ABS_X=100 ABS_Y=100 ; REL_X=5 ;");
    assert_events("move(505,250)");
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
        RIG_TEST(each_gun_fires_where_it_points_whatever_the_other_holds),
        RIG_TEST(a_gun_that_has_not_moved_since_it_was_opened_still_aims),
        RIG_TEST(a_gun_can_be_a_pad_too_and_its_aim_is_no_stick),
        RIG_TEST(mice_move_their_own_pointers_and_the_shared_one_through_any_flood),
        RIG_TEST(a_knob_on_any_axis_gives_its_steps),
        RIG_TEST(a_pen_that_leaves_stays_where_it_was),
        RIG_TEST(a_finger_on_a_mouse_neither_touches_nor_clicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
