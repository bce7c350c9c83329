/* The frame pipeline: it hands order buffers from the controller to the renderers, and surfaces
 * from the renderers to the console thread. One lock guards all of it, and the unit is a frame,
 * one buffer of every channel, so a drain can never fall between two channels.
 *
 *   empty -> recording -> waiting -> drawing -> ready -> showing -> on screen
 *     ^---------------- the buffer ------'
 *
 * Of several outputs, the fastest leads: the last two states are its own. See follower.h.
 */
#ifndef ENGINE_PIPELINE_PIPELINE_H
#define ENGINE_PIPELINE_PIPELINE_H

#include "engine/base/histogram.h"
#include "engine/jobs/pool.h"
#include "engine/pipeline/pacer.h"
#include "engine/render/render.h"
#include "engine/screen/screen_state.h"
#include "kernel_if/display/display.h"

typedef struct pipeline pipeline;

typedef struct pipeline_config {
    renderer *render;
    thread_pool *pool;
    const screen_machine *screen; /* says when a frame may begin */
    int console_wake_fd;          /* signalled when a frame is ready to show */
    bool starts_late;             /* with one frame in flight: see pacer.h */
    bool is_unpaced;              /* the display takes frames as fast as they come */
} pipeline_config;

typedef struct pipeline_output {
    render_target target; /* but for its surface, which is each of these in turn */
    kif_surface surfaces[KIF_MAX_SURFACES];
    bool takes_damage;
    int surface_on_screen; /* at the connection */
} pipeline_output;

typedef struct pipeline_outputs {
    int count, leader;
    int frames_in_flight; /* begun but not yet shown: 1 or 2 */
    double refresh_hz;    /* of the first */
    double leader_hz;
    composition composition;
    pipeline_output items[KIF_MAX_OUTPUTS];
} pipeline_outputs;

typedef struct drawn_frame {
    int surface;
    int damage_count; /* -1: everything. With 0 and the last surface again, nothing is flipped. */
    kif_box damage[KIF_MAX_DAMAGE];
} drawn_frame;

/* Where the buffers and frames are. A buffer is empty, recording, waiting or drawing. */
typedef struct pipeline_counts {
    int empty, recording, waiting, drawing;
    int ready, showing;
} pipeline_counts;

/* "On screen" means on the first output. */
typedef enum pipeline_duration {
    DURATION_FRAME,   /* from one frame on screen to the next */
    DURATION_RECORD,  /* the controller's part: ticks and drawing calls */
    DURATION_DRAW,    /* the renderers' part */
    DURATION_LATENCY, /* from reading input to the frame on screen */
    DURATION_KINDS
} pipeline_duration;

/* Who held a frame back. */
typedef enum pipeline_limit {
    LIMIT_GAME,
    LIMIT_RENDERERS,
    LIMIT_DISPLAY,
    LIMIT_KINDS
} pipeline_limit;

typedef struct pipeline_timings {
    histogram durations[DURATION_KINDS];
    uint64_t limited_by[LIMIT_KINDS]; /* frames */
    uint64_t frames_cancelled;
} pipeline_timings;

/* ---- Any thread ---- */

pipeline *pipeline_create(const pipeline_config *config, sc_error *error);
void pipeline_destroy(pipeline *pipe);

pipeline_counts pipeline_get_counts(pipeline *pipe);
void pipeline_get_timings(pipeline *pipe, pipeline_timings *timings);
cadence pipeline_get_cadence(pipeline *pipe);

/* Draws until nothing is left that this thread could take. `context` is the pipeline, and
 * each thread has its own `worker`. */
void pipeline_draw(void *context, int worker);

/* ---- The controller ---- */

/* Waits for an empty buffer, and then for the time in `plan`, and starts the recording. */
sc_frame_status pipeline_begin_frame(pipeline *pipe, frame_plan *plan);

/* What is drawn of a frame. With its targets alone, it is never shown. For timing the display
 * without the renderers, FRAME_UNDRAWN shows the next surface as it is. */
typedef enum frame_part { FRAME_WHOLE, FRAME_TARGETS, FRAME_UNDRAWN } frame_part;

/* Both end the recording, and return false if a drain has cancelled the frame. */
bool pipeline_submit_frame(pipeline *pipe, frame_part part, int64_t input_read_at);
bool pipeline_drop_frame(pipeline *pipe);

/* The game idles on purpose, so the next frame is not late. */
void pipeline_note_rest(pipeline *pipe);

/* Waits until no frame is left to draw. The renderer is then the controller's, until it submits. */
void pipeline_wait_until_drawn(pipeline *pipe);

/* Waits until the last frame is on every output, the screen is going, or the time is up. */
void pipeline_finish_frames(pipeline *pipe, int64_t deadline);

/* ---- The console thread ---- */

/* How many surfaces the output needs. */
int pipeline_surface_count(const pipeline_outputs *outputs, int output);

void pipeline_connect(pipeline *pipe, const pipeline_outputs *outputs);

/* Takes the output's next frame, unless it is showing one. Ask for the leader first, and report
 * when each is on screen. */
bool pipeline_take_drawn_frame(pipeline *pipe, int output, drawn_frame *frame);
void pipeline_frame_shown(pipeline *pipe, int output, bool is_at_vblank);

/* In SCREEN_DRAINING: returns when all buffers are back, empty. It draws as `worker`, so that it
 * needs no renderer. False if it cancelled a frame that the controller had not ended in time. */
bool pipeline_drain(pipeline *pipe, int worker, int64_t deadline);

/* After the drain: forgets unshown frames. Returns the first output's newest surface, or -1. */
int pipeline_disconnect(pipeline *pipe);

#endif
