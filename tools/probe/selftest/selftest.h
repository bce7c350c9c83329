/* scanout-probe --selftest: runs the engine on this machine, with nobody at the keys. */
#ifndef PROBE_SELFTEST_SELFTEST_H
#define PROBE_SELFTEST_SELFTEST_H

#include <scanout/scanout.h>

#include "tools/probe/selftest/report.h"

typedef struct selftest {
    selftest_report report;
    bool is_interrupted;

    /* What the checks on the console leave for those that need no device. */
    sc_screen screen;
    char simd_option[32], renderers_option[32];
} selftest;

/* `argv` holds engine options. Returns the exit status. */
int selftest_run(int argc, char **argv, bool wants_json);

/* machine.c */
void describe_machine(selftest_report *report);

/* on_console.c: all that needs the display. False after wrong usage, which has been reported. */
bool check_on_console(selftest *test, int argc, char **argv);

/* test_card.c. `motion` counts frames; below 0, nothing moves. */
void draw_test_card(sc_engine *engine, int motion);

/* selftest.c: a headless engine that draws as the one on the console did, or NULL. */
sc_engine *open_headless(selftest *test, const sc_game *game, int width, int height,
                         bool keeps_last_frame, check *result);

/* pictures.c and speed.c */
void check_pictures(selftest *test);
void advise_render_size(selftest *test);
void check_speed(selftest *test);

#endif
