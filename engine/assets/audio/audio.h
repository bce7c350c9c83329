/* Turns sound files into clips. Any thread. */
#ifndef ENGINE_ASSETS_AUDIO_AUDIO_H
#define ENGINE_ASSETS_AUDIO_AUDIO_H

#include "engine/assets/formats/formats.h"
#include "engine/sound/clip.h"

enum {
    MAX_FILE_CHANNELS = 8,
    /* A program that writes to a pipe cannot know the length, and claims at least this. */
    UNKNOWN_LENGTH = 0x7f000000
};

/* Decodes all of the file. */
sound_clip *audio_decode(const asset_file *file, const file_format *format, sc_error *error);

/* Checks that the file starts well, and takes over its name and bytes for decoding later. */
sound_clip *audio_keep(asset_file *file, const file_format *format, sc_error *error);

/* The loop that a WAV, Ogg or FLAC file names, at the rate that it is decoded at; or all zero. */
loop_points audio_find_loop(const uint8_t *bytes, size_t size, int rate);

/* ---- For the decoders ---- */

/* Opens libsndfile, or says that the file `name` needs it. */
bool audio_has_sndfile(const char *name, sc_error *error);

/* Through libsndfile where the machine has it, and as plain WAV otherwise. */
decoder_opener audio_open_wav;
/* Whole numbers of 8 to 32 bits, and floats, with no library. */
decoder_opener audio_open_plain_wav;
decoder_opener audio_open_sndfile;
decoder_opener audio_open_mp3;
/* For one whose container has shown that it is not cut short. */
decoder_opener audio_open_whole_mp3;
decoder_opener audio_open_module;

/* A WAV file's first chunk of this name, or NULL. */
const uint8_t *audio_find_wav_chunk(const uint8_t *bytes, size_t size, const char *name,
                                    size_t *length);

/* True for Ogg, AIFF, RF64 or big-endian WAV whose end is missing, which libsndfile overlooks. */
bool audio_is_cut_short(const uint8_t *bytes, size_t size);

/* Checks what a file claims, and sets the rate and the channels that the decoder will give. */
bool audio_set_layout(sound_decoder *decoder, const char *name, int64_t rate, int file_channels,
                      sc_error *error);

/* To 16 bits, with surround sound folded down to stereo. It overwrites `from`. Vorbis and Opus
 * have a channel order of their own. */
void audio_fold(float *from, int frames, int file_channels, bool is_vorbis_order, int16_t *to);

#endif
