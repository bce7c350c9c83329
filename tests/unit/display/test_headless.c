/* The headless display keeps the same contract as the real one. */
#include <errno.h>
#include <unistd.h>

#include "tests/unit/display/rig.h"

static void open_headless(void) {
    rig.display = kif_headless_display_open(&rig.config, &rig.error);
    assert_non_null(rig.display);
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
}

/* Asks the kernel, which answers with an error where we would get a fault. */
static bool is_accessible(const void *memory) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    bool faults = write(ends[1], memory, 1) < 0 && errno == EFAULT;
    close(ends[0]);
    close(ends[1]);
    return !faults;
}

TEST(the_default_is_720p) {
    open_headless();
    assert_int_equal(rig.surfaces[0].width, 1280);
    assert_int_equal(rig.surfaces[0].height, 720);
    assert_int_equal(rig.surfaces[0].format, KIF_XRGB8888);
    assert_int_equal(rig.output.refresh_millihertz, 60000);
}

TEST(it_takes_any_mode_and_format_but_cannot_scale) {
    rig.config = (kif_display_config){.modes = {{.width = 37, .height = 5, .refresh_hz = 50}},
                                      .format_given = true,
                                      .format = KIF_RGB888};
    open_headless();
    assert_int_equal(rig.surfaces[2].pitch, 37 * 3);
    assert_int_equal(rig.output.refresh_millihertz, 50000);
    assert_false(rig_configure(10, 5, (kif_box){0, 0, 37, 5}));
    assert_false(rig_configure(37, 5, (kif_box){1, 0, 36, 5}));
}

TEST(each_show_is_reported_once_unless_released) {
    rig.config.modes[0].width = rig.config.modes[0].height = 8;
    open_headless();
    rig_show();
    assert_int_equal(rig_poll(), 0);
    assert_int_equal(rig_begin_show(NULL, 0), KIF_DISPLAY_OK);
    rig_release();
    assert_int_equal(rig_poll(), 0);
}

TEST(surfaces_are_inaccessible_while_released) {
    open_headless();
    rig_release();
    for (int i = 0; i < RIG_SURFACES; i++)
        assert_false(is_accessible(rig.surfaces[i].pixels));
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    assert_true(is_accessible(rig.surfaces[0].pixels));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_default_is_720p),
        RIG_TEST(it_takes_any_mode_and_format_but_cannot_scale),
        RIG_TEST(each_show_is_reported_once_unless_released),
        RIG_TEST(surfaces_are_inaccessible_while_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
