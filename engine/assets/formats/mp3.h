/* The outer layers of an MP3 file, where libmpg123 is not to be relied on: tags and frames. */
#ifndef ENGINE_ASSETS_FORMATS_MP3_H
#define ENGINE_ASSETS_FORMATS_MP3_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MP3_MAX_PREFACE_BYTES = 576 };

typedef struct mp3_survey {
    size_t size;       /* without the tags and the padding that follow the last frame */
    bool is_cut_short; /* it has fewer frames than it states */

    /* If the file does not state its length, a frame to put in front of it that does. */
    uint8_t preface[MP3_MAX_PREFACE_BYTES];
    size_t preface_size;
} mp3_survey;

/* How many bytes of ID3 tags and of padding come before the sound. Taggers put them on FLAC, Ogg
 * and WAV files too. */
size_t mp3_leading_bytes(const uint8_t *bytes, size_t size);

/* True if the bytes start as a frame of layer III does. */
bool mp3_is_frame(const uint8_t *bytes, size_t size);

/* Counts the frames. A file that does not start with one is reported whole, with no preface. */
void mp3_survey_frames(const uint8_t *bytes, size_t size, mp3_survey *survey);

#endif
