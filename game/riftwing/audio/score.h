/* The music: four loops in D minor that fit over one another. */
#ifndef RIFTWING_SCORE_H
#define RIFTWING_SCORE_H

#include "synth.h"

typedef enum track { TRACK_SKY, TRACK_BASS, TRACK_DRUMS, TRACK_LEAD, TRACK_COUNT } track;

enum { BAR_FRAMES = SYNTH_RATE * 8 / 5 }; /* 150 beats a minute */

/* Each track is a whole number of bars, and divides the longest. */
pcm_buffer score_render(track which);

#endif
