#include "tests/unit/core/simulation.h"

#include <math.h>

enum { WARM_UP = 60 };

int64_t from_ms(double milliseconds) {
    return llround(milliseconds * KIF_MILLISECOND);
}

static double to_ms(int64_t duration) {
    return (double)duration / KIF_MILLISECOND;
}

static int64_t wake_up_delay(simulation *sim) {
    return from_ms(-sim->lateness * logf(random_float(&sim->random, 1e-6f, 1)));
}

static int64_t jittered(simulation *sim, double cost) {
    double deviation = 0;
    for (int i = 0; i < (sim->is_bell_shaped ? 3 : 1); i++)
        deviation += random_float(&sim->random, -1, 1);
    return from_ms(cost * (1 + sim->jitter * deviation));
}

static int count_ticks(simulation *sim, const frame_plan *plan) {
    double tick = 1.0 / sim->tick_rate;
    int64_t now = plan->period ? plan->vblank_at - plan->period : sim->now;
    ticker_begin_batch(&sim->ticks, to_ms(now) / 1000, tick, to_ms(plan->period) / 1000);
    int count = 0;
    while (ticker_take(&sim->ticks, tick, true))
        count++;
    return count;
}

static int64_t time_of_showing(simulation *sim) {
    if (sim->lacks_vblank)
        return sim->now > sim->shown_at + sim->period ? sim->now : sim->shown_at + sim->period;
    int64_t lead = sim->is_still ? 0 : from_ms(sim->lead);
    int64_t refreshes = (sim->now + lead - sim->first_vblank) / sim->period + 1;
    refreshes += sim->stall_odds && random_one_in(&sim->random, sim->stall_odds);
    return sim->first_vblank + refreshes * sim->period;
}

frame_report sim_frame(simulation *sim) {
    frame_plan plan = pacer_plan(&sim->pace, sim->now);
    assert_true(plan.start_at >= sim->now);
    frame_report report = {.waited = to_ms(plan.start_at - sim->now)};
    if (plan.start_at > sim->now)
        sim->now = plan.start_at + wake_up_delay(sim);
    int64_t input_read_at = sim->now;
    report.ticks = count_ticks(sim, &plan);
    sim->now += jittered(sim, sim->game);
    if (sim->is_kept)
        return report;

    frame_outcome outcome = {.drawing_time = jittered(sim, sim->is_still ? 0.05 : sim->drawing),
                             .drew_most = !sim->is_still,
                             .is_repeat = sim->is_still,
                             .is_at_vblank = !sim->lacks_vblank};
    outcome.committed_at = sim->now += outcome.drawing_time + wake_up_delay(sim);
    int64_t shown_at = time_of_showing(sim);
    report.latency = to_ms(shown_at - input_read_at);
    report.refreshes = (int)((shown_at - sim->shown_at) / sim->period);
    sim->shown_at = shown_at;
    outcome.shown_at = shown_at + wake_up_delay(sim);
    pacer_note_outcome(&sim->pace, &outcome);
    sim->now = outcome.shown_at + wake_up_delay(sim);
    return report;
}

run_report sim_run(simulation *sim, int frames) {
    run_report all = {0};
    for (int i = 0; i < frames; i++) {
        frame_report frame = sim_frame(sim);
        all.mean_latency += frame.latency / frames;
        all.over_5_ms += frame.latency > 5;
        all.missed += frame.refreshes > 1;
        if (frame.refreshes == 1)
            all.worst_latency = fmax(all.worst_latency, frame.latency);
    }
    return all;
}

simulation sim_connect(int seed, double nominal_hz, double true_hz) {
    simulation sim = {.lead = 0.3,
                      .game = 0.5,
                      .drawing = 1.5,
                      .jitter = 0.3,
                      .lateness = 0.08,
                      .tick_rate = 60,
                      .random = {(uint64_t)seed},
                      .now = KIF_SECOND,
                      .period = from_ms(1000 / true_hz)};
    sim.first_vblank = from_ms(random_float(&sim.random, 0, 100));
    pacer_connect(&sim.pace, nominal_hz);
    return sim;
}

simulation sim_warm_up(int seed, double nominal_hz, double true_hz) {
    simulation sim = sim_connect(seed, nominal_hz, true_hz);
    sim_run(&sim, WARM_UP);
    return sim;
}
