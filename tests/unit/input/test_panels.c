/* Touch screens on several outputs. */
#include <stdio.h>

#include "tests/unit/input/rig.h"

#define USB_SCREEN(port) "name:Touch id:3:1:1:1 port:usb-" port " " SLOTTED_SCREEN
#define I2C_SCREEN "name:Goodix id:18:0:0:0 port:zz " SLOTTED_SCREEN

static input_panels panels;

/* The picture's halves. */
static void span(const char *left_device, const char *right_device) {
    panels = (input_panels){2, {{.connector = "HDMI-A-1"}, {.connector = "DSI-1"}}};
    for (int i = 0; i < 2; i++) {
        snprintf(panels.items[i].device, PANEL_WORD_BYTES, "%s", i ? right_device : left_device);
        panels.items[i].on_display =
            (placement){RIG_WIDTH,  RIG_HEIGHT, RIG_WIDTH / 2,
                        RIG_HEIGHT, 0,          {-i * RIG_WIDTH / 2, 0, RIG_WIDTH, RIG_HEIGHT}};
    }
    input_set_panels(engine->input, &panels);
}

/* Where a touch in the middle of the screen lands, or -1. */
static int middle_of(kif_decoder *screen) {
    report(screen, "ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X=500 ABS_MT_POSITION_Y=500 ; "
                   "ABS_MT_TRACKING_ID=-1 ;");
    tick();
    int x = -1;
    for (sc_event event; sc_next_event(engine, &event);)
        x = event.type == SC_EVENT_TOUCH_DOWN ? (int)event.x : x;
    return x;
}

TEST(touch_screens_go_to_the_outputs_in_the_order_of_their_ports) {
    kif_decoder *second = plug(USB_SCREEN("2")), *first = plug(USB_SCREEN("1"));
    span("", "");
    assert_int_equal(middle_of(first), 250);
    assert_int_equal(middle_of(second), 750);

    panels.items[0].on_display = (placement){0};
    input_set_panels(engine->input, &panels);
    assert_int_equal(middle_of(first), -1);
    assert_int_equal(middle_of(second), 750);
    unplug(first);
    assert_int_equal(middle_of(second), 750);
}

TEST(a_built_in_touch_screen_goes_to_the_built_in_panel) {
    span("", "");
    kif_decoder *built_in = plug(I2C_SCREEN);
    assert_int_equal(middle_of(built_in), 750);
    assert_int_equal(middle_of(plug(USB_SCREEN("1"))), 250);
    assert_int_equal(middle_of(built_in), 750);
}

TEST(the_user_can_say_which_is_where) {
    kif_decoder *first = plug(USB_SCREEN("1")), *built_in = plug(I2C_SCREEN);
    span("goodix", "usb-1");
    assert_int_equal(middle_of(built_in), 250);
    assert_int_equal(middle_of(first), 750);
    unplug(built_in);
    span("none", "");
    assert_int_equal(middle_of(first), 750);
}

TEST(a_light_gun_covers_the_whole_picture_unless_it_is_named) {
    kif_decoder *gun = plug("name:Gun BTN_LEFT ABS_X..ABS_Y:0:999");
    span("", "");
    report(gun, "ABS_X=800 ;");
    tick();
    assert_int_equal((int)sc_get_mouse(engine).x, 800);
    span("Gun", "");
    report(gun, "ABS_X=600 ;");
    tick();
    assert_int_equal((int)sc_get_mouse(engine).x, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(touch_screens_go_to_the_outputs_in_the_order_of_their_ports),
        RIG_TEST(a_built_in_touch_screen_goes_to_the_built_in_panel),
        RIG_TEST(the_user_can_say_which_is_where),
        RIG_TEST(a_light_gun_covers_the_whole_picture_unless_it_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
