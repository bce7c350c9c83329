/* When frames start and ticks fall with --low-latency, on a simulated clock. */
#include "tests/unit/core/simulation.h"

enum { SEEDS = 20, MINUTE = 3600 };

static simulation start(int seed) {
    return sim_warm_up(seed, 60, 60);
}

#define assert_below(value, limit)                                               \
    do {                                                                         \
        double actual = (value);                                                 \
        if (!(actual < (limit)))                                                 \
            fail_msg("%s is %g, not below %g", #value, actual, (double)(limit)); \
    } while (0)

/* ---- Starting late ---- */

TEST(a_frame_of_2_ms_is_shown_within_5_ms_of_its_input) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        run_report minute = sim_run(&sim, MINUTE);
        assert_below(minute.mean_latency, 4);
        assert_below(minute.over_5_ms, 0.005 * MINUTE);
        assert_below(minute.missed, 0.005 * MINUTE);
    }
}

TEST(so_it_is_on_average_if_the_jitter_is_a_standard_deviation) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        sim.is_bell_shaped = true;
        run_report minute = sim_run(&sim, MINUTE);
        assert_below(minute.mean_latency, 5);
        assert_below(minute.missed, 0.005 * MINUTE);
    }
}

TEST(late_wake_ups_cost_latency_and_not_frames) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        sim.lateness = 0.6;
        run_report minute = sim_run(&sim, MINUTE);
        assert_below(minute.mean_latency, 9);
        assert_below(minute.missed, 0.005 * MINUTE);
    }
}

TEST(a_sudden_load_costs_one_frame_and_settles_within_ten) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        sim_run(&sim, 17 * seed);
        *(seed % 2 ? &sim.game : &sim.drawing) += 10;
        sim.jitter = seed % 4 < 2 ? 0.3 : 0.05;
        assert_int_equal(sim_frame(&sim).refreshes, 2);
        assert_true(sim_frame(&sim).waited == 0);
        assert_int_equal(sim_run(&sim, 8).missed, 0);
        run_report settled = sim_run(&sim, 600);
        assert_below(settled.missed, 0.005 * 600);
        if (sim.jitter < 0.1)
            assert_below(settled.worst_latency, 15.5);

        *(seed % 2 ? &sim.game : &sim.drawing) -= 10;
        assert_int_equal(sim_run(&sim, PACER_FRAMES).missed, 0);
        assert_below(sim_run(&sim, 60).worst_latency, 5);
    }
}

static run_report run_hitch(simulation *sim) {
    sim->game += 8;
    run_report report = sim_run(sim, 1);
    sim->game -= 8;
    return report;
}

TEST(one_hitch_is_soon_forgiven_and_a_regular_one_is_expected) {
    simulation sim = start(1);
    sim.jitter = 0.02;
    run_hitch(&sim);
    sim_run(&sim, 20);
    assert_below(sim_run(&sim, 40).worst_latency, 5);
    run_hitch(&sim);
    for (int second = 0; second < 30; second++)
        assert_int_equal(sim_run(&sim, 59).missed + run_hitch(&sim).missed, 0);
}

TEST(a_hitch_is_expected_again_for_a_moment) {
    simulation sim = start(1);
    sim.jitter = 0.02;
    assert_int_equal(run_hitch(&sim).missed, 1);
    assert_int_equal(sim_run(&sim, 12).missed + run_hitch(&sim).missed, 0);
}

TEST(drawing_everything_after_a_long_stillness_is_in_time) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        sim.drawing = 7;
        sim.jitter = 0.05;
        sim_run(&sim, 20);
        sim.is_still = true;
        assert_below(sim_run(&sim, MINUTE).mean_latency, 10.5);
        sim.is_still = false;
        assert_int_equal(sim_run(&sim, 20).missed, 0);
    }
}

TEST(no_time_is_kept_for_a_drawing_that_could_never_be_in_time) {
    simulation sim = start(1);
    sim.drawing = 40;
    sim_run(&sim, 1);
    sim.is_still = true;
    sim_run(&sim, 2 * PACER_FRAMES);
    assert_below(sim_run(&sim, 60).worst_latency, 3);
}

TEST(frames_of_two_refreshes_start_late_for_the_second) {
    simulation sim = start(1);
    sim.drawing = 20;
    sim.jitter = 0.05;
    sim_run(&sim, 30);
    for (int i = 0; i < 600; i++) {
        frame_report frame = sim_frame(&sim);
        assert_int_equal(frame.refreshes, 2);
        assert_int_equal(frame.ticks, 2);
        assert_below(frame.latency, 25);
    }
    sim.drawing = 1.5;
    sim_run(&sim, 1);
    assert_int_equal(sim_run(&sim, 60).missed, 0);
}

/* ---- Displays ---- */

TEST(a_long_lead_is_learned_and_kept_over_a_switch) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = sim_connect(seed, 60, 60);
        sim.lead = 1.5 + 0.4 * seed;
        sim_run(&sim, 1);
        int early_misses = sim_run(&sim, 300).missed;
        run_report minute = sim_run(&sim, MINUTE);
        assert_below(early_misses, 9);
        assert_below(minute.missed, 0.005 * MINUTE);
        assert_below(minute.mean_latency, 4 + 1.25 * sim.lead);
        pacer_connect(&sim.pace, 60);
        assert_below(sim_run(&sim, 60).missed, 2);

        sim.lead = 0.3;
        sim_run(&sim, 4 * MINUTE);
        assert_below(sim_run(&sim, 60).mean_latency, 5);
    }
}

TEST(frames_that_are_not_flipped_say_nothing_of_the_lead) {
    simulation sim = sim_connect(1, 60, 60);
    sim.lead = 3;
    sim.drawing = 0.05;
    int missed = 0;
    for (int second = 0; second < 300; second++) {
        sim.is_still = false;
        missed += sim_run(&sim, 1).missed && second > 10;
        sim.is_still = true;
        sim_run(&sim, 59);
    }
    assert_below(missed, 2);
}

TEST(stalls_that_no_lead_would_prevent_do_not_lengthen_it) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        sim.stall_odds = 300;
        assert_below(sim_run(&sim, 3 * MINUTE).mean_latency, 5);
    }
}

TEST(the_true_rate_counts_and_not_the_modes) {
    const double rates[][2] = {{60, 59.94}, {60, 58}, {60, 62}, {50, 50}, {144, 144}, {24, 24}};
    for (int i = 0; i < 6; i++) {
        simulation sim = sim_warm_up(i, rates[i][0], rates[i][1]);
        sim_run(&sim, 60);
        run_report minute = sim_run(&sim, MINUTE);
        assert_below(minute.mean_latency, 5);
        assert_below(minute.missed, 0.005 * MINUTE);
    }
}

TEST(without_a_vblank_nothing_waits) {
    simulation sim = start(1);
    sim.lacks_vblank = true;
    sim_run(&sim, 1);
    for (int i = 0; i < 100; i++)
        assert_true(sim_frame(&sim).waited == 0);
}

/* ---- Idling ---- */

TEST(a_game_that_was_woken_does_not_wait) {
    simulation sim = start(1);
    for (int i = 0; i < 200; i++) {
        sim.now += from_ms(random_float(&sim.random, 0, 500));
        pacer_note_rest(&sim.pace);
        sim.ticks.has_idled = true;
        frame_report frame = sim_frame(&sim);
        assert_true(frame.waited == 0);
        assert_int_equal(frame.ticks, 1);
    }
    sim_run(&sim, 10);
    assert_below(sim_run(&sim, 60).worst_latency, 5);
}

TEST(a_rest_within_a_frame_is_not_its_cost) {
    simulation sim = start(1);
    for (int i = 0; i < 2; i++) {
        pacer_plan(&sim.pace, sim.now);
        pacer_note_rest(&sim.pace);
        sim.now = sim.shown_at += 100 * sim.period;
        pacer_note_outcome(&sim.pace, &(frame_outcome){.committed_at = sim.now - from_ms(1),
                                                       .shown_at = sim.now,
                                                       .is_at_vblank = true});
    }
    sim_run(&sim, 10);
    assert_below(sim_run(&sim, 60).worst_latency, 5);
}

TEST(kept_pictures_take_a_refresh_each_and_keep_the_beat) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        for (int kept = 0; kept < 40; kept++) {
            sim.is_kept = true;
            for (int i = 0; i < kept; i++)
                assert_int_equal(sim_frame(&sim).ticks, 1);
            sim.is_kept = false;
            frame_report frame = sim_frame(&sim);
            assert_int_equal(frame.refreshes, kept + 1);
            assert_below(frame.latency, 5);
        }
    }
}

TEST(a_beat_that_strays_while_the_picture_is_kept_costs_no_refresh) {
    for (int seed = 0; seed < SEEDS; seed++) {
        simulation sim = start(seed);
        sim.first_vblank = sim.shown_at;
        sim.period -= sim.period / 5000;
        int kept = 100 * seed;
        sim.is_kept = true;
        sim_run(&sim, kept);
        sim.is_kept = false;
        assert_int_equal(sim_frame(&sim).refreshes, kept + 1);
        assert_int_equal(sim_run(&sim, 20).missed, 0);
    }
}

/* ---- Ticks ---- */

TEST(each_refresh_has_its_tick_wherever_the_frame_starts) {
    for (int seed = 0; seed < SEEDS; seed++) {
        double hz = seed % 2 ? 59.94 : 60;
        simulation sim = sim_warm_up(seed, hz, hz);
        int ticks_a_refresh = 1 + seed % 3, owed = 1;
        sim.tick_rate = 60 * ticks_a_refresh;
        sim_run(&sim, 1);
        for (int i = 0; i < MINUTE; i++) {
            if (random_one_in(&sim.random, 400))
                sim.drawing = random_float(&sim.random, 1, 10);
            frame_report frame = sim_frame(&sim);
            assert_int_equal(frame.ticks, owed * ticks_a_refresh);
            assert_true(sim.ticks.fraction > 0.999f);
            owed = frame.refreshes;
        }
    }
}

TEST(slower_ticks_fall_on_every_other_frame) {
    simulation sim = sim_warm_up(1, 119.88, 119.88);
    for (int i = 0, last = sim_frame(&sim).ticks; i < MINUTE; i++) {
        assert_int_equal(sim_frame(&sim).ticks, last = !last);
        assert_float_equal(sim.ticks.fraction, (last ? 0.5f : 1), 0.001);
    }
}

TEST(ticks_keep_their_own_rate_on_any_other_display) {
    const int rates[] = {50, 59, 61, 75, 144};
    for (int i = 0; i < 5; i++) {
        simulation sim = sim_warm_up(i, rates[i], rates[i]);
        int ticks = 0;
        for (int64_t end = sim.now + 60 * KIF_SECOND; sim.now < end;)
            ticks += sim_frame(&sim).ticks;
        assert_in_range(ticks, MINUTE - 2, MINUTE + 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_of_2_ms_is_shown_within_5_ms_of_its_input),
        cmocka_unit_test(so_it_is_on_average_if_the_jitter_is_a_standard_deviation),
        cmocka_unit_test(late_wake_ups_cost_latency_and_not_frames),
        cmocka_unit_test(a_sudden_load_costs_one_frame_and_settles_within_ten),
        cmocka_unit_test(one_hitch_is_soon_forgiven_and_a_regular_one_is_expected),
        cmocka_unit_test(a_hitch_is_expected_again_for_a_moment),
        cmocka_unit_test(drawing_everything_after_a_long_stillness_is_in_time),
        cmocka_unit_test(no_time_is_kept_for_a_drawing_that_could_never_be_in_time),
        cmocka_unit_test(frames_of_two_refreshes_start_late_for_the_second),
        cmocka_unit_test(a_long_lead_is_learned_and_kept_over_a_switch),
        cmocka_unit_test(frames_that_are_not_flipped_say_nothing_of_the_lead),
        cmocka_unit_test(stalls_that_no_lead_would_prevent_do_not_lengthen_it),
        cmocka_unit_test(the_true_rate_counts_and_not_the_modes),
        cmocka_unit_test(without_a_vblank_nothing_waits),
        cmocka_unit_test(a_game_that_was_woken_does_not_wait),
        cmocka_unit_test(a_rest_within_a_frame_is_not_its_cost),
        cmocka_unit_test(kept_pictures_take_a_refresh_each_and_keep_the_beat),
        cmocka_unit_test(a_beat_that_strays_while_the_picture_is_kept_costs_no_refresh),
        cmocka_unit_test(each_refresh_has_its_tick_wherever_the_frame_starts),
        cmocka_unit_test(slower_ticks_fall_on_every_other_frame),
        cmocka_unit_test(ticks_keep_their_own_rate_on_any_other_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
