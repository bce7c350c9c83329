/* Reads a clip that is decoded as it plays: from any frame, and round its loop. */
#ifndef ENGINE_SOUND_PLAYHEAD_H
#define ENGINE_SOUND_PLAYHEAD_H

#include "engine/sound/clip.h"

enum { PLAYHEAD_CHUNK = 2048 };

typedef struct open_decoder {
    sound_decoder *decoder; /* NULL until it is needed */
    int64_t position;
} open_decoder;

/* Set the first four, and leave the rest zero. */
typedef struct playhead {
    const sound_clip *clip;
    bool loops;
    loop_points loop;
    int64_t to_skip; /* frames, loops included */

    open_decoder playing;
    /* Seeking is not exact in every format, so this is read up to the loop's start in good time. */
    open_decoder spare;
} playhead;

enum { PLAYHEAD_ENDED = -1, PLAYHEAD_FAILED = -2 };

/* Does a chunk's work. Gives how many frames there are in `samples`, which may be none. */
int playhead_read(playhead *head, int16_t samples[2 * PLAYHEAD_CHUNK], sc_error *error);

/* The same amount of work for the next loop. False if there is none to do. */
bool playhead_prepare(playhead *head);

void playhead_close(playhead *head);

#endif
