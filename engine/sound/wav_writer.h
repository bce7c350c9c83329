/* Writes a 16-bit WAV file, a piece at a time. */
#ifndef ENGINE_SOUND_WAV_WRITER_H
#define ENGINE_SOUND_WAV_WRITER_H

#include <scanout/base.h>

#include "kernel_if/base/report.h"

typedef struct wav_writer {
    const char *path; /* not copied */
    int fd;
    int rate, channels;
    uint64_t data_bytes;
    bool has_failed; /* then nothing more is written, and wav_close says why */
    sc_error failure;
} wav_writer;

bool wav_create(wav_writer *wav, const char *path, int rate, int channels, sc_error *error);
void wav_append(wav_writer *wav, const void *samples, size_t frames);
bool wav_close(wav_writer *wav, sc_error *error);

#endif
