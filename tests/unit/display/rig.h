/* Drives the DRM display over the scripted kernel, as the console thread would. */
#ifndef TESTS_DISPLAY_RIG_H
#define TESTS_DISPLAY_RIG_H

#include "tests/unit/display/fake_drm.h"
#include "tests/unit/support/testing.h"

enum { RIG_WIDTH = 64, RIG_HEIGHT = 48, RIG_SURFACES = 3, HDMI = DRM_MODE_CONNECTOR_HDMIA };

typedef struct display_rig {
    fake_card *card; /* card0, with a monitor of the size above on HDMI-A-1 */
    kif_display_config config;
    kif_display *display;
    kif_output output;
    kif_surface surfaces[KIF_MAX_SURFACES];
    sc_error error;
    int frames, descriptors_before;
} display_rig;

extern display_rig rig;

/* The tear-down closes the display, and fails the test if anything was left behind. */
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* These report, with the message in rig.error. */
bool rig_open(void);
kif_display_status rig_probe(void); /* acquires first */
bool rig_configure(int width, int height, kif_box place);
kif_display_status rig_connect(void); /* probes, and configures for the whole output */
kif_display_status rig_begin_show(const kif_box *damage, int damage_count);
void rig_release(void);
void rig_close(void);

/* Dispatches until one of `events` comes, and returns all that came. */
unsigned rig_await(unsigned events);
/* Dispatches what is there now. */
unsigned rig_poll(void);

/* These assert that all goes well. Each frame has one colour of its own. */
void rig_show(void);
void rig_start(void);         /* opens, connects and shows */
void rig_follow_change(void); /* awaits a change, connects and shows */
void assert_last_frame_is_on(const fake_card *card, int connector);

int count_occurrences(const char *text, const char *part);

#endif
