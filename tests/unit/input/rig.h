/* A headless input system, with made-up devices that speak through the real evdev decoder. The test
 * plays both the console thread and the controller. See tests/programs/recording.h for the words.
 */
#ifndef TESTS_INPUT_RIG_H
#define TESTS_INPUT_RIG_H

#include <stdio.h>

#include "engine/base/util.h"
#include "engine/input/input_system.h"
#include "kernel_if/input/decoder.h"
#include "tests/unit/support/testing.h"

#define KEYBOARD "name:Keyboard KEY_ESC..KEY_COMPOSE"
#define MOUSE "name:Mouse REL_X REL_Y REL_WHEEL REL_HWHEEL BTN_LEFT..BTN_EXTRA"
#define XBOX_PAD                                                                        \
    "name:Box_Pad id:3:1234:5678:110 BTN_A BTN_B BTN_X BTN_Y BTN_TL BTN_TR "            \
    "BTN_SELECT..BTN_THUMBR ABS_X..ABS_Y:-32768:32767:16:128 ABS_Z:0:255 ABS_RZ:0:255 " \
    "ABS_RX..ABS_RY:-32768:32767:16:128 ABS_HAT0X..ABS_HAT0Y:-1:1"
#define ENCODER                                                                                  \
    "name:Encoder id:3:1234:9:100 BTN_TRIGGER..BTN_DEAD BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY8 " \
    "ABS_X..ABS_RX:-1:1"
#define SLOTTED_SCREEN                                                \
    "INPUT_PROP_DIRECT BTN_TOUCH ABS_X..ABS_Y:0:999 ABS_MT_SLOT:0:4 " \
    "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:999 ABS_MT_TRACKING_ID:0:65535"

enum { RIG_WIDTH = 1000, RIG_HEIGHT = 500, RIG_TICK_RATE = 60 };

/* The one engine of a test. Its picture fills a display of RIG_WIDTH by RIG_HEIGHT. */
extern sc_engine *const engine;

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* Starts afresh with other options. */
bool rig_restart(input_config config, sc_error *error);

/* `held` is events that came before it was opened. */
kif_decoder *plug(const char *description);
kif_decoder *plug_holding(const char *description, const char *held);
void unplug(kif_decoder *device);
void report(kif_decoder *device, const char *events);
/* Changes what libevdev knows, unseen by the decoder. */
void report_unseen(kif_decoder *device, const char *events);

/* Dispatches, and begins the next tick. `quit` is also set by a script. */
input_news tick(void);

/* As the game knows it. The second ticks first. */
const sc_device *listed(const kif_decoder *device);
int player_of(const kif_decoder *device);

/* The tick's unread events in short, such as "+a 'a' -a +south@0". The text lasts until the next
 * call. Changes to the list of devices are left out. */
const char *events(void);

#define assert_events(expected)                  \
    do {                                         \
        tick();                                  \
        assert_string_equal(events(), expected); \
    } while (0)

#define assert_near(value, expected) assert_float_equal(value, expected, 0.005f)

#endif
