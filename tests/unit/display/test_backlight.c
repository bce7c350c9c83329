/* The backlight is found, set, and put back whenever the console could be seen. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/unit/display/rig.h"

static const char *write_attribute(const char *folder, const char *name, const char *text) {
    char path[128];
    snprintf(path, sizeof path, "/sys/class/%s/%s", folder, name);
    return fake_write_file(path, text);
}

/* It stands at 7 of 10. Returns the path of its level. */
static const char *add_backlight(const char *folder, const char *type) {
    write_attribute(folder, "type", type);
    write_attribute(folder, "max_brightness", "10\n");
    return write_attribute(folder, "brightness", "7\n");
}

static long level_in(const char *path) {
    char text[16] = "";
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    assert_non_null(fgets(text, sizeof text, file));
    fclose(file);
    return strtol(text, NULL, 10);
}

static bool set_level(float level) {
    return rig.display->ops->set_backlight(rig.display, level, &rig.error);
}

TEST(levels_are_scaled_and_only_zero_is_dark) {
    const char *path = add_backlight("backlight/panel", "raw\n");
    const float levels[] = {1, 0.5f, 0.001f, 0, 9, -1};
    const long steps[] = {10, 5, 1, 0, 10, 0};
    rig_start();
    for (size_t i = 0; i < sizeof levels / sizeof levels[0]; i++) {
        assert_true(set_level(levels[i]));
        assert_int_equal(level_in(path), steps[i]);
    }
}

TEST(the_old_level_is_back_while_away_and_after_closing) {
    const char *path = add_backlight("backlight/panel", "raw\n");
    rig_start();
    assert_true(set_level(0));
    assert_int_equal(machine.guarded_backlight, 7);
    rig_release();
    assert_int_equal(machine.guarded_backlight, 0);
    assert_true(set_level(0.2f));
    assert_int_equal(level_in(path), 7);
    assert_int_equal(rig_connect(), KIF_DISPLAY_OK);
    assert_int_equal(level_in(path), 2);
    rig_close();
    assert_int_equal(level_in(path), 7);
}

TEST(the_connectors_own_backlight_comes_first_and_then_the_best_type) {
    add_backlight("backlight/a", "raw\n");
    const char *firmware = add_backlight("backlight/b", "firmware\n");
    add_backlight("backlight/c", "platform\n");
    rig_start();
    assert_true(set_level(1));
    assert_int_equal(level_in(firmware), 10);

    const char *own = add_backlight("drm/card0-HDMI-A-1/light", "raw\n");
    rig_start();
    assert_true(set_level(1));
    assert_int_equal(level_in(own), 10);
    assert_int_equal(level_in(firmware), 7);
}

TEST(a_missing_or_forbidden_backlight_is_explained) {
    rig_start();
    assert_false(set_level(1));
    assert_contains(rig.error.message, "no backlight");
    add_backlight("backlight/panel", "raw\n");
    machine.has_read_only_sysfs = true;
    assert_false(set_level(1));
    assert_contains(rig.error.message, "no permission to set the backlight; run `sudo chgrp video");
}

static bool has_last_level(int fifo, char level) {
    char bytes[4096];
    ssize_t count = read(fifo, bytes, sizeof bytes);
    return count >= 2 && bytes[count - 2] == level;
}

TEST(a_backlight_that_hangs_holds_nothing_up_and_gets_the_newest_level) {
    const char *path = add_backlight("backlight/panel", "raw\n");
    rig_start();
    assert_true(set_level(0.1f));
    assert_int_equal(unlink(path) | mkfifo(path, 0600), 0);
    int fifo = open(path, O_RDWR | O_NONBLOCK);
    static const char filler[4096];
    while (write(fifo, filler, sizeof filler) > 0) {
    }
    machine.has_slow_drivers = true;
    for (int step = 2; step <= 4; step++)
        assert_true(set_level((float)step / 10));
    rig_show();
    assert_eventually(has_last_level(fifo, '4'));
    machine.has_slow_drivers = false;
    rig_close();
    assert_true(has_last_level(fifo, '7'));
    close(fifo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(levels_are_scaled_and_only_zero_is_dark),
        RIG_TEST(the_old_level_is_back_while_away_and_after_closing),
        RIG_TEST(the_connectors_own_backlight_comes_first_and_then_the_best_type),
        RIG_TEST(a_backlight_that_hangs_holds_nothing_up_and_gets_the_newest_level),
        RIG_TEST(a_missing_or_forbidden_backlight_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
