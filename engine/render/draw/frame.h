/* Drawing a recorded frame: one phase bins every segment, one draws each target's tiles, and the
 * last draws the screen's tiles and writes them out. */
#ifndef ENGINE_RENDER_DRAW_FRAME_H
#define ENGINE_RENDER_DRAW_FRAME_H

#include "engine/render/draw/bins.h"
#include "engine/render/draw/damage.h"
#include "engine/render/kernels/kernels.h"

enum { MAX_CHANNELS = 16 };

typedef struct recorded_channel {
    segment *last_segment;
    const char *end;
} recorded_channel;

typedef struct recording {
    int width, height;
    uint32_t target_count;
    recorded_channel channels[MAX_CHANNELS + 1];
} recording;

struct frame_drawing {
    const render_kernels *kernels;      /* never changes */
    recording recordings[BUFFER_COUNT]; /* each is the controller's until it is handed over */

    struct worker_memory *workers;
    size_t worker_bytes;
    frame_arena arena;
    damage_tracker damage;
    atomic_uint_least64_t orders_refused, orders_invalid;

    const recording *recorded;
    render_target target;
    segment **segments;
    int segment_count;
    const segment **passes; /* the first segment of each, or NULL */
    int phase;
    const segment *pass; /* of the present phase */
};

bool frame_prepare(frame_drawing *drawing, const render_config *config);
void frame_release(frame_drawing *drawing);

#endif
