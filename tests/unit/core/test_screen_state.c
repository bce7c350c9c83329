/* The screen's state machine by itself, with this thread playing both sides. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"
#include "tests/unit/core/rig.h"

static game_clock timepiece;
static screen_machine screen;

static int set_up(void **unused) {
    (void)unused;
    timepiece = (game_clock){.is_quitting = &screen.is_quitting};
    screen_machine_init(&screen, &timepiece, kif_eventfd_open(NULL));
    return 0;
}

static int tear_down(void **unused) {
    (void)unused;
    kif_close(screen.controller_wake_fd);
    screen_machine_free(&screen);
    return 0;
}

TEST(a_display_is_left_only_through_the_drain) {
    for (screen_state from = SCREEN_OFFERED; from <= SCREEN_ACTIVE; from++)
        for (screen_state to = 0; to < SCREEN_STATE_COUNT; to++)
            assert_int_equal(screen_may_move(from, to),
                             to == SCREEN_DRAINING || (to == SCREEN_ACTIVE && from != to));
    for (screen_state to = 0; to < SCREEN_STATE_COUNT; to++)
        assert_false(screen_may_move(SCREEN_CLOSED, to));
}

#ifndef NDEBUG
TEST(a_wrong_move_is_caught) {
    stderr_capture_begin();
    pid_t child = fork();
    if (child == 0) {
        screen_move(&screen, SCREEN_ACTIVE);
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    assert_contains(stderr_capture_end(), "screen_may_move");
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
#endif

/* Makes some move that the console thread may, and counts the offers in the screen's width. */
static void move_at_random(random_source *random, int *offers) {
    screen_state to = random_int(random, SCREEN_LENT, SCREEN_DRAINING);
    if (to == SCREEN_ACTIVE || !screen_may_move(screen.state, to))
        return;
    if (to == SCREEN_OFFERED)
        screen_offer(&screen, &(screen_description){.screen.width = ++*offers});
    else
        screen_move(&screen, to);
}

TEST(however_the_two_sides_interleave_frames_begin_only_on_the_screen_that_the_game_heard_of) {
    random_source random = {12};
    screen_description told = {0};
    int offers = 0, calls = 0, stale_returns = 0;
    screen_start_telling(&screen);
    for (int step = 0; step < 200000; step++) {
        bool is_hearing = screen.view == VIEW_HEARING_TRUE || screen.view == VIEW_HEARING_FALSE;
        if (!random_one_in(&random, 6))
            move_at_random(&random, &offers);
        else if (is_hearing)
            screen_end_telling(&screen);
        else if (screen.state != SCREEN_DRAINING && screen_begin_telling(&screen, &told))
            assert_int_equal(screen.view, calls++ % 2 ? VIEW_HEARING_FALSE : VIEW_HEARING_TRUE);

        bool is_stale_return = screen.state == SCREEN_OFFERED && calls % 2 == 1;
        stale_returns += is_stale_return;
        if (screen_takes_frames(&screen))
            assert_true(told.screen.width == offers && calls % 2 == 1);
        if (screen_takes_frames(&screen) || is_stale_return)
            assert_true(timepiece.runs);
        if (!screen_has_display(&screen) || screen.view == VIEW_AWAY)
            assert_false(timepiece.runs);
    }
    assert_true(calls > 1000 && stale_returns > 100);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        CASE(a_display_is_left_only_through_the_drain),
#ifndef NDEBUG
        CASE(a_wrong_move_is_caught),
#endif
        CASE(
            however_the_two_sides_interleave_frames_begin_only_on_the_screen_that_the_game_heard_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
