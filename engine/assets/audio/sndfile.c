/* WAV, AIFF, FLAC and Ogg, through libsndfile. */
#include "engine/assets/audio/audio.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_SNDFILE
#include <pthread.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

// clang-format off
#define LIBSNDFILE_CALLS(X) \
    X(sf_close) X(sf_error) X(sf_open_virtual) X(sf_readf_float) X(sf_strerror) \
    X(sf_command) X(sf_seek) X(sf_version_string)
// clang-format on
KIF_LIBRARY(libsndfile, "libsndfile.so.1", "libsndfile1", LIBSNDFILE_CALLS);

enum { CHUNK_FRAMES = 1024 };

/* libsndfile keeps the reason for a failed open in a global, which every open writes. */
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

typedef struct sndfile_decoder {
    sound_decoder decoder;
    const char *name;
    const uint8_t *bytes;
    sf_count_t size, position;
    SNDFILE *file;
    SF_INFO info;
    int64_t frames_read;
} sndfile_decoder;

/* ---- The file in memory ---- */

static sf_count_t memory_size(void *user) {
    return ((sndfile_decoder *)user)->size;
}

static sf_count_t memory_tell(void *user) {
    return ((sndfile_decoder *)user)->position;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user) {
    sndfile_decoder *sound = user;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? sound->position : sound->size;
    if (offset < -from)
        return -1;
    sound->position = offset < sound->size - from ? from + offset : sound->size;
    return sound->position;
}

static sf_count_t memory_read(void *to, sf_count_t count, void *user) {
    sndfile_decoder *sound = user;
    if (count > sound->size - sound->position)
        count = sound->size - sound->position;
    if (count <= 0)
        return 0;
    memcpy(to, sound->bytes + sound->position, (size_t)count);
    sound->position += count;
    return count;
}

/* ---- Decoding ---- */

static int container_of(const sndfile_decoder *sound) {
    return sound->info.format & SF_FORMAT_TYPEMASK;
}

static bool has_ended_early(const sndfile_decoder *sound) {
    int container = container_of(sound);
    return (container == SF_FORMAT_FLAC || container == SF_FORMAT_OGG) &&
           sound->frames_read < sound->decoder.frames;
}

static int read_sndfile(sound_decoder *decoder, int16_t *samples, int count, sc_error *error) {
    sndfile_decoder *sound = (sndfile_decoder *)decoder;
    float chunk[CHUNK_FRAMES * MAX_FILE_CHANNELS];
    count = (int)libsndfile.sf_readf_float(sound->file, chunk, min_int(count, CHUNK_FRAMES));
    /* A tag after the last frame of a FLAC is no damage. */
    bool has_error = libsndfile.sf_error(sound->file) != SF_ERR_NO_ERROR &&
                     sound->frames_read + count != decoder->frames;
    if (has_error || (count == 0 && has_ended_early(sound))) {
        format_fail_damaged(
            sound->name, has_error ? libsndfile.sf_strerror(sound->file) : "part of it is missing",
            error);
        return -1;
    }
    sound->frames_read += count;
    audio_fold(chunk, count, sound->info.channels, container_of(sound) == SF_FORMAT_OGG, samples);
    return count;
}

/* The encoding that an Ogg or FLAC file needs, which an old or a small libsndfile may lack. */
static int codec_of(const sndfile_decoder *sound) {
    enum { FIRST_PACKET_WITHIN = 300, OPUS = 0x64 /* older headers have no name for it */ };
    size_t size = sound->size < FIRST_PACKET_WITHIN ? (size_t)sound->size : FIRST_PACKET_WITHIN;
    if (size >= 4 && memcmp(sound->bytes, "OggS", 4) == 0)
        return memmem(sound->bytes, size, "OpusHead", 8) ? OPUS : SF_FORMAT_VORBIS;
    return size >= 4 && memcmp(sound->bytes, "fLaC", 4) == 0 ? SF_FORMAT_FLAC : 0;
}

static void explain_refusal(const sndfile_decoder *sound, sc_error *error) {
    SF_FORMAT_INFO codec = {.format = codec_of(sound)};
    sc_error damage;
    format_fail_damaged(sound->name, libsndfile.sf_strerror(NULL), &damage);
    if (!codec.format ||
        libsndfile.sf_command(NULL, SFC_GET_FORMAT_INFO, &codec, sizeof codec) == 0)
        fail_because(error, &damage);
    else
        fail_unsupported(error,
                         "%s cannot be read by %s, which is too old or was built without Xiph's "
                         "codecs; install a whole 1.0.29 or later, or convert the file to WAV",
                         sound->name, libsndfile.sf_version_string());
}

static bool open_file(sndfile_decoder *sound, sc_error *error) {
    SF_VIRTUAL_IO memory = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    sound->position = sound->frames_read = 0;
    sound->info = (SF_INFO){0};
    pthread_mutex_lock(&opening);
    sound->file = libsndfile.sf_open_virtual(&memory, SFM_READ, &sound->info, sound);
    if (!sound->file)
        explain_refusal(sound, error);
    pthread_mutex_unlock(&opening);
    return sound->file != NULL;
}

/* Opening again works for every encoding, and gives the very same samples; seeking does not. */
static bool rewind_sndfile(sound_decoder *decoder) {
    sndfile_decoder *sound = (sndfile_decoder *)decoder;
    libsndfile.sf_close(sound->file);
    return open_file(sound, IGNORE_ERROR);
}

static bool seek_sndfile(sound_decoder *decoder, int64_t frame) {
    sndfile_decoder *sound = (sndfile_decoder *)decoder;
    if (sound->info.seekable && libsndfile.sf_seek(sound->file, frame, SEEK_SET) == frame) {
        sound->frames_read = frame;
        return true;
    }
    rewind_sndfile(decoder);
    return false;
}

static void close_sndfile(sound_decoder *decoder) {
    sndfile_decoder *sound = (sndfile_decoder *)decoder;
    if (sound->file)
        libsndfile.sf_close(sound->file);
    free(sound);
}

bool audio_has_sndfile(const char *name, sc_error *error) {
    return kif_library_open(&libsndfile_library, name, error);
}

sound_decoder *audio_open_sndfile(const char *name, const void *bytes, size_t size,
                                  sc_error *error) {
    if (!audio_has_sndfile(name, error))
        return NULL;
    if (size == 0 || audio_is_cut_short(bytes, size)) {
        format_fail_damaged(name, "it is cut short", error);
        return NULL;
    }
    sndfile_decoder *sound = malloc(sizeof *sound);
    if (!sound) {
        fail_no_memory(error);
        return NULL;
    }
    *sound = (sndfile_decoder){.decoder = {.read = read_sndfile,
                                           .rewind = rewind_sndfile,
                                           .close = close_sndfile,
                                           .seek = seek_sndfile},
                               .name = name,
                               .bytes = bytes,
                               .size = (sf_count_t)size};
    sound_decoder *decoder = &sound->decoder;
    if (!open_file(sound, error) ||
        !audio_set_layout(decoder, name, sound->info.samplerate, sound->info.channels, error)) {
        close_sndfile(decoder);
        return NULL;
    }
    decoder->frames = sound->info.frames == SF_COUNT_MAX ? -1 : sound->info.frames;
    return decoder;
}
#else
bool audio_has_sndfile(const char *name, sc_error *error) {
    return kif_fail_left_out(name, "libsndfile1-dev", error);
}

sound_decoder *audio_open_sndfile(const char *name, const void *bytes, size_t size,
                                  sc_error *error) {
    (void)bytes, (void)size;
    audio_has_sndfile(name, error);
    return NULL;
}
#endif
