/* The pipeline's state, shared by the files of this folder. */
#ifndef ENGINE_PIPELINE_STATE_H
#define ENGINE_PIPELINE_STATE_H

#include <pthread.h>
#include <stdatomic.h>

#include "engine/pipeline/pipeline.h"

typedef enum screen_stage {
    STAGE_AWAY,
    STAGE_OFFERED, /* there is a screen, and the game has yet to hear of it */
    STAGE_ACTIVE,  /* the only stage in which a frame can begin */
    STAGE_DRAINING
} screen_stage;

typedef struct frame_in_flight {
    uint64_t number;
    int buffer;
    int64_t input_read_at, drawing_since;
    drawn_frame drawn;
} frame_in_flight;

struct pipeline {
    pipeline_config config;
    pthread_mutex_t lock;   /* guards all below that is not atomic */
    pthread_cond_t changed; /* only the console thread waits for it */
    bool controller_waits;  /* on its eventfd, for a frame to be shown */
    atomic_bool quitting, controller_is_gone;
    atomic_int quit_calls; /* under way: the end that one causes must not overtake it */

    /* The connection. */
    screen_stage stage;
    pipeline_screen screen;
    uint64_t connection;      /* rises with each offer */
    uint64_t game_connection; /* the one that the game believes in, or 0 */
    bool controller_is_late;  /* this drain has already waited for it in vain */

    /* The game's time. */
    bool clock_runs;
    int64_t clock_time, clock_read_at;

    /* The frame that the controller has begun. */
    uint64_t last_number;
    int64_t recording_since;
    int next_buffer;

    /* Submitted frames, oldest first: showing, ready, drawing, waiting. */
    pipeline_counts counts;
    frame_in_flight frames[BUFFER_COUNT];
    int oldest;
    int last_drawn_surface; /* -1: none in this connection */
    int64_t last_shown_at;  /* 0: none in this connection */

    /* The phase being drawn. */
    int task_count; /* 0 between phases */
    int threads_in_phase;
    atomic_int next_task;

    pipeline_timings timings;
};

static inline frame_in_flight *frame_at(pipeline *pipe, int age_rank) {
    return &pipe->frames[(pipe->oldest + age_rank) % BUFFER_COUNT];
}

static inline int frames_drawn(const pipeline *pipe) {
    return pipe->counts.showing + pipe->counts.ready;
}

static inline int frames_submitted(const pipeline *pipe) {
    return frames_drawn(pipe) + pipe->counts.drawing + pipe->counts.waiting;
}

/* The controller sleeps on its eventfd and never on `changed`: a signal handler that called exit()
 * from inside that wait would leave every later broadcast blocked. The lock is let go meanwhile. */
void pipeline_wait_as_controller(pipeline *pipe, int64_t deadline);

#endif
