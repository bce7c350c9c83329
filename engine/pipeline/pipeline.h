/* The frame pipeline: it hands order buffers from the controller to the renderers, and surfaces
 * from the renderers to the console thread. One lock guards all of it, and the unit is a frame,
 * one buffer of every channel, so a drain can never fall between two channels.
 *
 *   empty -> recording -> waiting -> drawing -> ready -> showing -> on screen
 *     ^---------------- the buffer ------'
 */
#ifndef ENGINE_PIPELINE_PIPELINE_H
#define ENGINE_PIPELINE_PIPELINE_H

#include <scanout/engine.h>

#include "engine/base/histogram.h"
#include "engine/render/render.h"
#include "kernel_if/display/display.h"

typedef struct pipeline pipeline;

typedef struct pipeline_config {
    renderer *render;
    int frames_in_flight; /* begun but not yet shown: 1 or 2 */
    int64_t timeout;      /* how long a drain waits for the controller */
    void (*wake_renderers)(void *context);
    void *context;
    int controller_wake_fd; /* signalled when the screen comes or goes, and on quit */
    int console_wake_fd;    /* signalled when a frame is ready to show */
} pipeline_config;

/* A screen, as the console thread offers it. */
typedef struct pipeline_screen {
    sc_screen description;
    render_target target; /* but for its surface, which is each of these in turn */
    kif_surface surfaces[KIF_MAX_SURFACES];
} pipeline_screen;

/* A call of screen_connected that the game is owed. */
typedef struct screen_notice {
    bool active;
    sc_screen description;
    uint64_t connection;
} screen_notice;

typedef struct drawn_frame {
    int surface;
    int damage_count; /* -1: everything */
    kif_box damage[KIF_MAX_DAMAGE];
} drawn_frame;

/* Where the buffers and frames are. A buffer is empty, recording, waiting or drawing. */
typedef struct pipeline_counts {
    int empty, recording, waiting, drawing;
    int ready, showing;
} pipeline_counts;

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

/* These three take no lock, so a signal handler may call them. Once the controller is lost, a drain
 * does not wait for it. */
void pipeline_quit(pipeline *pipe);
bool pipeline_is_quitting(pipeline *pipe);
void pipeline_lose_controller(pipeline *pipe);

pipeline_counts pipeline_get_counts(pipeline *pipe);
void pipeline_get_timings(pipeline *pipe, pipeline_timings *timings);

/* Nanoseconds for which the game has had a screen, or been quitting. */
int64_t pipeline_connected_time(pipeline *pipe);

/* Draws until nothing is left that this thread could take. Each thread has its own `worker`. */
void pipeline_draw(pipeline *pipe, int worker);

/* ---- The controller ---- */

/* True if a drain is under way or a notice is owed: the game should get to the end of its frame. */
bool pipeline_wants_attention(pipeline *pipe);

/* Takes the next notice, waiting out a drain that is under way. Confirm it after the callback. */
bool pipeline_next_notice(pipeline *pipe, screen_notice *notice);
void pipeline_confirm_notice(pipeline *pipe, const screen_notice *notice);

/* The screen on offer, whether or not the game has been told. All zero if there is none. */
sc_screen pipeline_offered_screen(pipeline *pipe);

/* Waits for an empty buffer and starts the recording. */
sc_frame_status pipeline_begin_frame(pipeline *pipe);

/* Both end the recording, and return false if a drain has cancelled the frame. */
bool pipeline_submit_frame(pipeline *pipe, int64_t input_read_at);
bool pipeline_drop_frame(pipeline *pipe);

/* Waits until every submitted frame is on screen, or the screen is going. */
void pipeline_finish_frames(pipeline *pipe);
/* The same, but only as long as the timeout lasts: the renderers may be stuck in jobs. */
void pipeline_finish_last_frames(pipeline *pipe);

/* ---- The console thread ---- */

void pipeline_connect(pipeline *pipe, const pipeline_screen *screen);

/* Takes the oldest drawn frame, unless one is being shown. Report when it is on screen. */
bool pipeline_take_drawn_frame(pipeline *pipe, drawn_frame *frame);
void pipeline_frame_shown(pipeline *pipe);

/* Stops handing out buffers and returns when all are back, empty. It draws as `worker`, so that it
 * needs no renderer, and cancels a frame that the controller does not end in time. */
void pipeline_drain(pipeline *pipe, int worker);

/* After the drain: forgets unshown frames, and gives the game its time to hear of it. Returns the
 * surface that was drawn last, or -1. */
int pipeline_disconnect(pipeline *pipe);

#endif
