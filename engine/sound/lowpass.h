/* Takes ultrasound out of samples at a high rate, so that resampling cannot fold it into hearing.
 */
#ifndef ENGINE_SOUND_LOWPASS_H
#define ENGINE_SOUND_LOWPASS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LOWPASS_SECTIONS = 8 };

typedef struct lowpass_section {
    float gain, feedback[2];
    float memory[2][2]; /* for each channel */
} lowpass_section;

typedef struct lowpass {
    bool is_needed;
    int channels;
    lowpass_section sections[LOWPASS_SECTIONS];
} lowpass;

/* At a rate that holds nothing to fold back, the filter leaves samples as they are. */
void lowpass_init(lowpass *filter, int rate, int channels);

/* Filters the next frames in place. */
void lowpass_run(lowpass *filter, int16_t *samples, size_t frames);

/* Filters a whole sound in place, and keeps it fit to loop. */
void lowpass_whole(int16_t *samples, size_t frames, int rate, int channels);

#endif
