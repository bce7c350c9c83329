/* Drawing a recorded frame: one phase bins every segment, one draws all shadow maps, one each
 * target's tiles, and the next draws the picture's tiles and writes them out. In a composed frame
 * that one keeps them, and a last phase scales them, draws the interface and writes out. The last
 * two leave out the tiles that have not changed. */
#ifndef ENGINE_RENDER_DRAW_FRAME_H
#define ENGINE_RENDER_DRAW_FRAME_H

#include "engine/render/draw/bins.h"
#include "engine/render/draw/changes.h"
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/taps.h"

enum { MAX_CHANNELS = 16 };

/* After the game's. */
enum { INTERFACE_CHANNEL, OVERLAY_CHANNEL, OWN_CHANNELS };

/* Why orders were refused, as bits. */
typedef enum shortage { SHORT_OF_CAPACITY = 1, SHORT_OF_MEMORY = 2 } shortage;

typedef struct recording {
    int width, height;
    uint32_t target_count;
    composition composition;
    bool has_interface; /* in a pass of its own */
    bool keeps_picture;
    bool is_unique; /* its signatures cannot be trusted, so they are made to equal no others */
    segment *last_segments[MAX_CHANNELS + OWN_CHANNELS];
} recording;

typedef struct recorded_signatures {
    signature_grid picture, interface;
} recorded_signatures;

struct frame_drawing {
    const render_kernels *kernels;      /* never changes */
    recording recordings[BUFFER_COUNT]; /* each is the controller's until it is handed over */
    recorded_signatures signatures[BUFFER_COUNT]; /* likewise */

    struct worker_memory *workers;
    size_t worker_bytes;
    frame_arena arena;
    size_t arena_limit;
    change_tracker changes;
    image *picture; /* the last frame's, if that was composed or kept */
    bool has_picture, is_composed;
    scaler_taps taps;
    atomic_uint_least64_t orders_refused, orders_invalid;
    atomic_uint shortages;

    const recording *recorded;
    render_target outputs[KIF_MAX_OUTPUTS];
    int output_count;
    segment **segments;
    int segment_count;
    const segment **passes; /* the first segment of each, or NULL */
    shadow_map *shadows;    /* the first of a list */
    int phase;
    bool is_rationed;           /* the arena is too small and cannot grow */
    atomic_uint invalid_so_far; /* in this attempt at binning */
    const segment *pass;        /* of the present phase */
};

bool frame_prepare(frame_drawing *drawing, const render_config *config);
void frame_release(frame_drawing *drawing);

#endif
