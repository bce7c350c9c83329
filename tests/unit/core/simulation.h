/* A game and a display on a clock of their own, around the real pacer and ticker. */
#ifndef TESTS_CORE_SIMULATION_H
#define TESTS_CORE_SIMULATION_H

#include "engine/core/ticker.h"
#include "engine/pipeline/pacer.h"
#include "tests/unit/support/testing.h"

typedef struct simulation {
    /* The world, in milliseconds. Change it at any time. */
    double lead;          /* that the driver needs */
    double game, drawing; /* what a frame costs */
    double jitter;        /* a share of that, either way */
    bool is_bell_shaped;  /* then `jitter` is a standard deviation */
    double lateness;      /* of a wake-up, on average */
    bool is_still;        /* nothing needs drawing */
    bool is_kept;         /* nothing is shown */
    bool lacks_vblank;
    int stall_odds; /* one commit in so many is held up for a refresh */
    int tick_rate;

    random_source random;
    pacer pace;
    ticker ticks;
    int64_t now, period, first_vblank, shown_at;
} simulation;

typedef struct frame_report {
    double waited, latency;
    int refreshes; /* since the frame before */
    int ticks;
} frame_report;

typedef struct run_report {
    double mean_latency, worst_latency; /* the worst of those that were on time */
    int missed, over_5_ms;
} run_report;

int64_t from_ms(double milliseconds);

/* Frames cost 2 ms, with 30% jitter. The second has run 60 of them already. */
simulation sim_connect(int seed, double nominal_hz, double true_hz);
simulation sim_warm_up(int seed, double nominal_hz, double true_hz);

frame_report sim_frame(simulation *sim);
run_report sim_run(simulation *sim, int frames);

#endif
