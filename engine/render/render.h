/* The renderer, as the rest of the engine sees it. It has no thread and takes no lock: the
 * pipeline says who runs what, and its lock orders the hand-overs.
 *
 * The controller records frames into two buffers while one earlier frame is drawn. Drawing is a
 * row of phases; the tasks of one phase may run side by side, in any order. */
#ifndef ENGINE_RENDER_RENDER_H
#define ENGINE_RENDER_RENDER_H

#include <scanout/scene.h>

#include "engine/base/objects.h"
#include "engine/base/placement.h"
#include "kernel_if/base/cpu.h"
#include "kernel_if/base/report.h"

enum { BUFFER_COUNT = 2, MAX_PICTURE_SIZE = 8192 };

typedef struct renderer renderer;
typedef struct frame_drawing frame_drawing;

typedef struct render_config {
    const kif_log *log;
    object_table *objects; /* for textures, meshes and fonts */
    kif_simd simd;
    int channels; /* the game's; the overlay has one more, drawn last */
    size_t channel_bytes;
    int workers; /* how many threads may run tasks; each has a number below this */
} render_config;

typedef struct render_target {
    kif_surface surface; /* every pixel is written once, borders too, and none is read */
    placement placement;
    void *mirror;      /* NULL, or ordinary memory that gets the same bytes at the same pitch */
    bool track_damage; /* keep what render_damage needs */
    bool targets_only; /* draw into target textures alone, and ignore the fields above */
} render_target;

typedef struct render_counts {
    uint64_t orders_refused; /* a buffer was full */
    uint64_t orders_invalid; /* NaN, a stale handle and the like */
} render_counts;

/* ---- The controller ---- */

renderer *render_create(const render_config *config, sc_error *error);
void render_destroy(renderer *render);

/* Starts to record frame `number` into `buffer`, which nobody is drawing. Numbers rise from 1.
 * No frame up to `retired` will be drawn any more, so what only those name may be freed. Outside
 * a recording, drawing calls do nothing. */
void render_begin_recording(renderer *render, int buffer, uint64_t number, uint64_t retired,
                            int width, int height);
/* Closes any channel that is still open. The frame may yet be dropped and never drawn. */
void render_end_recording(renderer *render);
/* True if the frame that is being recorded has begun a target. */
bool render_has_drawn_into_target(const renderer *render);
/* Opens the overlay's channel. */
sc_channel *render_open_overlay(renderer *render);
/* sc_draw_mesh, on behalf of another public call. */
void render_draw_mesh(sc_channel *view, const char *call, sc_mesh handle,
                      const sc_material *material, const sc_mat4 *transform);
render_counts render_get_counts(const renderer *render);

/* ---- Whoever draws: one thread at a time, but for render_run_task ---- */

/* The part of the renderer that these calls take. */
frame_drawing *render_drawing(renderer *render);
/* Each tile is drawn once, and written to every target. Their placements' picture has the size that
 * `buffer` was recorded with. `track_damage` and `targets_only` are the first one's. */
void render_start(frame_drawing *drawing, int buffer, const render_target *targets, int count);
/* Call after render_start, and when all tasks of a phase have returned. Gives the number of
 * tasks in the next phase, or 0 when the frame is drawn. */
int render_next_phase(frame_drawing *drawing);
void render_run_task(frame_drawing *drawing, int task, int worker);
/* Boxes on the first surface that cover all that differs from the frame drawn before. */
int render_damage(const frame_drawing *drawing, kif_box *boxes, int capacity);

#endif
