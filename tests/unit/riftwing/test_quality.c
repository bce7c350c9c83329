/* The quality governor, on simulated machines with a 60 Hz display. */
#include "game/riftwing/view/quality.h"
#include "tests/unit/support/testing.h"

#include <math.h>

enum { HZ = 60, PIXELS = 1920 * 1080, MINUTE = 60 };

typedef struct machine {
    double cost[QUALITY_COUNT]; /* of a frame with one view, in refreshes */
    double jitter;              /* a frame costs up to this part more */
    int views, pixels;
    governor pacing;
    sc_timing timing;
    sc_random dice;
    quality in_flight[2]; /* the levels of frames that are drawn and not yet shown */
    int changes;
} machine;

static machine machine_with(double low, double medium, double high) {
    return (machine){.cost = {0, low, medium, high},
                     .jitter = 0.05,
                     .views = 1,
                     .pixels = PIXELS,
                     .timing.refresh_hz = HZ};
}

static void show_frame(machine *box, int refreshes) {
    box->timing.frames_shown++;
    box->timing.frames_missed += (uint64_t)refreshes - 1;
    box->timing.shown_at += (double)refreshes / HZ;
    box->changes += box->in_flight[0] != box->in_flight[1] && box->in_flight[0] != QUALITY_AUTO;
    box->in_flight[0] = box->in_flight[1];
    box->in_flight[1] = governor_step(&box->pacing, box->timing, box->views, box->pixels);
}

/* Gives the level at the end. Each further view adds a third to the cost. */
static quality run(machine *box, double seconds) {
    for (double end = box->timing.shown_at + seconds; box->timing.shown_at < end;) {
        double cost = box->cost[box->in_flight[0]] * (2 + box->views) / 3 *
                      (1 + box->jitter * sc_random_float(&box->dice, 0, 1));
        show_frame(box, greater((int)ceil(cost), 1));
    }
    return box->pacing.level;
}

TEST(a_fast_machine_reaches_the_top_and_stays) {
    machine box = machine_with(0.2, 0.3, 0.8);
    assert_int_equal(run(&box, 3), QUALITY_MEDIUM);
    assert_int_equal(run(&box, 3), QUALITY_HIGH);
    run(&box, 10 * MINUTE);
    assert_int_equal(box.changes, 1);
    assert_int_equal(box.timing.frames_missed, 0);
}

TEST(a_slow_machine_is_at_the_bottom_within_two_seconds_and_never_tries_again) {
    machine box = machine_with(1.3, 1.9, 5);
    assert_int_equal(run(&box, 2), QUALITY_LOW);
    run(&box, 30 * MINUTE);
    assert_int_equal(box.changes, 1);
}

TEST(a_sudden_load_costs_a_level_within_half_a_second_and_it_comes_back_later) {
    machine box = machine_with(0.2, 0.3, 0.8);
    assert_int_equal(run(&box, 20), QUALITY_HIGH);
    box.cost[QUALITY_HIGH] = 1.4;
    assert_int_equal(run(&box, 0.5), QUALITY_MEDIUM);
    box.cost[QUALITY_HIGH] = 0.8;
    assert_int_equal(run(&box, 50), QUALITY_MEDIUM);
    assert_int_equal(run(&box, 15), QUALITY_HIGH);
}

TEST(any_machine_spends_its_time_at_the_best_level_that_it_can_hold) {
    sc_random dice = sc_seeded_random(1);
    for (int trial = 0; trial < 40; trial++) {
        double low = sc_random_float(&dice, 0.1f, 0.9f);
        double medium = low * sc_random_float(&dice, 1.1f, 2);
        machine box = machine_with(low, medium, medium * sc_random_float(&dice, 1.1f, 3));
        quality best = QUALITY_HIGH;
        while (box.cost[best] * (1 + box.jitter) > 1)
            best--;
        int seconds_there = 0;
        for (int second = 0; second < 15 * MINUTE; second++)
            seconds_there += run(&box, 1) >= best;
        assert_in_range(seconds_there, 15 * MINUTE - 5, 15 * MINUTE);
        assert_in_range(box.changes, 0, 6);
        assert_in_range(box.timing.frames_missed, 0, box.timing.frames_shown / 50);
    }
}

TEST(a_level_that_misses_one_frame_in_ten_is_given_up) {
    machine box = machine_with(0.3, 0.5, 0.957);
    assert_int_equal(run(&box, 5), QUALITY_HIGH);
    assert_int_equal(run(&box, 5), QUALITY_MEDIUM);
}

TEST(hitches_however_long_cost_nothing) {
    machine box = machine_with(0.2, 0.3, 0.8);
    for (int hitch = 0; hitch < 100; hitch++) {
        run(&box, 3);
        show_frame(&box, 2 * HZ);
        show_frame(&box, 2);
    }
    assert_int_equal(box.pacing.level, QUALITY_HIGH);
    assert_int_equal(box.changes, 1);
}

TEST(slow_frames_after_a_switch_or_a_load_are_excused) {
    for (int excused = 0; excused < 2; excused++) {
        machine box = machine_with(0.2, 0.3, 0.8);
        run(&box, 10);
        if (excused)
            governor_excuse(&box.pacing);
        for (int frame = 0; frame < 12; frame++)
            show_frame(&box, 3);
        assert_int_equal(run(&box, 1), excused ? QUALITY_HIGH : QUALITY_MEDIUM);
    }
}

TEST(each_split_of_the_screen_has_a_level_of_its_own) {
    machine box = machine_with(0.4, 0.6, 0.9);
    assert_int_equal(run(&box, 10), QUALITY_HIGH);
    box.views = 4;
    assert_int_equal(run(&box, 10), QUALITY_LOW);
    uint64_t missed = box.timing.frames_missed;
    box.views = 1;
    assert_int_equal(run(&box, 0.1), QUALITY_HIGH);
    box.views = 4;
    assert_int_equal(run(&box, 10), QUALITY_LOW);
    assert_in_range(box.timing.frames_missed - missed, 0, 2);
}

TEST(a_new_split_starts_no_higher_than_one_view_could_hold) {
    machine box = machine_with(0.7, 1.2, 3);
    run(&box, 10);
    box.views = 2;
    assert_int_equal(run(&box, 0.01), QUALITY_LOW);
}

TEST(another_size_of_picture_is_judged_afresh) {
    machine box = machine_with(1.3, 1.9, 3);
    assert_int_equal(run(&box, 10), QUALITY_LOW);
    box.pixels /= 4;
    for (int level = 0; level < QUALITY_COUNT; level++)
        box.cost[level] /= 4;
    assert_int_equal(run(&box, 10), QUALITY_HIGH);
}

TEST(a_chosen_level_holds_and_a_headless_one_never_changes) {
    int status;
    sc_engine *engine = sc_open(&(sc_game){.name = "test"}, 3,
                                (char *[]){"test", "--headless", "--mode=16x16", NULL}, &status);
    governor pacing = {0};
    for (int frame = 0; frame < 6 * HZ; frame++) {
        assert_int_equal(sc_begin_frame(engine), SC_FRAME_READY);
        assert_int_equal(governor_choose(&pacing, engine, QUALITY_AUTO, 1, false), QUALITY_MEDIUM);
        sc_end_frame(engine);
    }
    for (quality level = QUALITY_LOW; level < QUALITY_COUNT; level++)
        assert_int_equal(governor_choose(&pacing, engine, level, 1, false), level);
    assert_int_equal(sc_close(engine), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_machine_reaches_the_top_and_stays),
        cmocka_unit_test(a_slow_machine_is_at_the_bottom_within_two_seconds_and_never_tries_again),
        cmocka_unit_test(a_sudden_load_costs_a_level_within_half_a_second_and_it_comes_back_later),
        cmocka_unit_test(any_machine_spends_its_time_at_the_best_level_that_it_can_hold),
        cmocka_unit_test(a_level_that_misses_one_frame_in_ten_is_given_up),
        cmocka_unit_test(hitches_however_long_cost_nothing),
        cmocka_unit_test(slow_frames_after_a_switch_or_a_load_are_excused),
        cmocka_unit_test(each_split_of_the_screen_has_a_level_of_its_own),
        cmocka_unit_test(a_new_split_starts_no_higher_than_one_view_could_hold),
        cmocka_unit_test(another_size_of_picture_is_judged_afresh),
        cmocka_unit_test(a_chosen_level_holds_and_a_headless_one_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
