#include "tools/probe/selftest/selftest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/base/util.h"
#include "kernel_if/base/clock.h"

enum { EXIT_USAGE = 2 };

/* They were meant for the console, and would change the pinned pictures. */
static void forget_engine_variables(void) {
    for (char **variable = environ; *variable;) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*variable, "="), *variable);
        char *before = *variable;
        if (strncmp(name, "SCANOUT_", strlen("SCANOUT_")) == 0)
            unsetenv(name);
        variable += *variable == before;
    }
}

sc_engine *open_headless(selftest *test, const sc_game *game, int width, int height,
                         bool keeps_last_frame, check *result) {
    char mode[32];
    snprintf(mode, sizeof mode, "--mode=%dx%d", width, height);
    char *argv[] = {"scanout-probe",   "--headless",           mode,
                    test->simd_option, test->renderers_option, "--stats=/dev/null"};
    int status;
    sc_engine *engine = sc_open(game, (int)COUNT_OF(argv) - !keeps_last_frame, argv, &status);
    if (!engine)
        check_conclude(result, VERDICT_FAIL, "the engine does not start headless at %dx%d", width,
                       height);
    return engine;
}

int selftest_run(int argc, char **argv, bool wants_json) {
    static selftest test = {.screen = {.width = 1920, .height = 1080, .refresh_hz = 60},
                            .simd_option = "--simd=auto",
                            .renderers_option = "--renderers=2"};
    int64_t began_at = kif_now();
    describe_machine(&test.report);
    if (!check_on_console(&test, argc, argv))
        return EXIT_USAGE;
    forget_engine_variables();
    void (*const checks[])(selftest *) = {check_pictures, advise_render_size, check_speed};
    for (size_t i = 0; i < COUNT_OF(checks) && !test.is_interrupted; i++)
        checks[i](&test);
    if (test.is_interrupted)
        check_conclude(&test.report.checks[CHECK_SPEED], VERDICT_FAIL,
                       "the self-test was interrupted");

    test.report.seconds = (double)(kif_now() - began_at) / KIF_SECOND;
    (wants_json ? report_write_json : report_write_text)(&test.report, stdout);
    return report_has_failed(&test.report) ? EXIT_FAILURE : EXIT_SUCCESS;
}
