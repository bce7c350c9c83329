/* Decodes long music ahead of the mixer, into one ring for each playing of it. */
#ifndef ENGINE_SOUND_FEEDER_H
#define ENGINE_SOUND_FEEDER_H

#include "engine/sound/clip.h"
#include "kernel_if/base/report.h"

typedef struct feed feed;

/* Zero is empty. */
typedef struct feeder {
    feed *_Atomic arrivals; /* from the controller */
    feed *feeds;            /* the feeding thread's */
} feeder;

/* The controller: a source that will get the clip's frames, with one user counted. It is freed
 * when that user lets go. NULL if memory is short. `loop` may be NULL. */
sound_source *feeder_add(feeder *music, sound_clip *clip, const loop_points *loop,
                         int64_t from_frame);

/* The feeding thread: fills every ring, and frees those that are done with. */
void feeder_run(feeder *music, const kif_log *log);

/* When no other thread is left. */
void feeder_free(feeder *music);

#endif
