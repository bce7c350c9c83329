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

enum { BUFFER_COUNT = 2, RENDER_SURFACES = 4, MAX_PICTURE_SIZE = 8192 };

typedef struct renderer renderer;
typedef struct frame_drawing frame_drawing;

typedef struct render_config {
    const kif_log *log;
    object_table *objects; /* for textures, meshes and fonts */
    kif_simd simd;
    int channels; /* the game's; the interface and the overlay have one more each */
    size_t channel_bytes;
    int workers; /* how many threads may run tasks; each has a number below this */
} render_config;

typedef struct render_target {
    kif_surface surface; /* a pixel is written once if it is not there yet, and none is read */
    placement placement;
    placement composed; /* of the frame's composition, if it has one */
    void *mirror;       /* NULL, or ordinary memory that gets the same bytes at the same pitch */
    /* Which of its output's surfaces it is. They hold what was last drawn on them for as long as
     * the era is the same; in era 0, nothing is known. */
    int surface_index;
    uint32_t era;
    bool targets_only; /* draw into target textures alone, and ignore the fields above */
} render_target;

typedef struct render_counts {
    uint64_t orders_refused; /* a buffer was full */
    uint64_t orders_invalid; /* NaN, a stale handle and the like */
} render_counts;

/* ---- The controller ---- */

renderer *render_create(const render_config *config, sc_error *error);
void render_destroy(renderer *render);

/* For the frames that are recorded from now on. */
void render_set_composition(renderer *render, const composition *plan);
void render_keep_pictures(renderer *render, bool keep);
void render_want_damage(renderer *render, bool is_wanted); /* in boxes smaller than tiles */

/* Starts to record frame `number` into `buffer`, which nobody is drawing. Numbers rise from 1.
 * No frame up to `retired` will be drawn any more, so what only those name may be freed. Outside
 * a recording, drawing calls do nothing. */
void render_begin_recording(renderer *render, int buffer, uint64_t number, uint64_t retired,
                            int width, int height);
/* Closes any channel that is still open. The frame may yet be dropped and never drawn. */
void render_end_recording(renderer *render);
/* After that, and before the next recording: whether the frame will be drawn. */
void render_settle_frame(renderer *render, bool will_be_drawn);

/* True if the frame that is being recorded has begun a target. */
bool render_has_drawn_into_target(const renderer *render);
/* Opens the overlay's channel. */
sc_channel *render_open_overlay(renderer *render);

/* The rest of sc_open_interface. */
sc_channel *render_open_interface(renderer *render, const sc_engine *engine);

/* And of sc_open_target, sc_read_texture and sc_read_picture. No frame may be waiting to be drawn
 * for these, but for a texture that is no target. */
sc_channel *render_open_target(renderer *render, sc_engine *engine, sc_texture target,
                               sc_error *error);
bool render_is_target(const renderer *render, sc_texture handle);
bool render_read_texture(renderer *render, sc_texture handle, sc_color *pixels, size_t pitch,
                         sc_error *error);
bool render_read_picture(const renderer *render, int width, int height, sc_color *pixels,
                         size_t pitch, sc_error *error);
render_counts render_get_counts(const renderer *render);

/* ---- Whoever draws: one thread at a time, but for render_run_task ---- */

/* The part of the renderer that these calls take. */
frame_drawing *render_drawing(renderer *render);
/* Each tile is drawn once, and written to every target. Their placements' picture has the size that
 * `buffer` was recorded with. `era` and `targets_only` are the first one's. */
void render_start(frame_drawing *drawing, int buffer, const render_target *targets, int count);
/* Call after render_start, and when all tasks of a phase have returned. Gives the number of
 * tasks in the next phase, or 0 when the frame is drawn. */
int render_next_phase(frame_drawing *drawing);
void render_run_task(frame_drawing *drawing, int task, int worker);
/* True if the frame is the same as the one before. No surface has then been written. */
bool render_is_repeat(const frame_drawing *drawing);
/* True if at least half of the picture's tiles had to be drawn. */
bool render_drew_most(const frame_drawing *drawing);
/* Boxes on the first surface that cover all that differs from the frame drawn before. */
int render_damage(const frame_drawing *drawing, kif_box *boxes, int capacity);

#endif
