/* MP3, through libmpg123. libsndfile uses it too, but only from 1.1.0 on, and lets it print on the
 * terminal. */
#include "engine/assets/audio/audio.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_MPG123
#define MPG123_NO_LARGENAME
#include <mpg123.h>
#include <stdlib.h>

#include "engine/assets/formats/mp3.h"
#include "engine/base/util.h"

// clang-format off
#define LIBMPG123_CALLS(X) \
    X(mpg123_delete) X(mpg123_feed) X(mpg123_getformat) X(mpg123_init) X(mpg123_length) \
    X(mpg123_new) X(mpg123_open_feed) X(mpg123_param) X(mpg123_read) X(mpg123_strerror)
// clang-format on
#undef mpg123_param /* the older call is in every version */
int mpg123_param(mpg123_handle *handle, enum mpg123_parms type, long value, double unused);
KIF_LIBRARY(libmpg123, "libmpg123.so.0", "libmpg123-0", LIBMPG123_CALLS);

enum { CHUNK_FRAMES = 1024, FEED_BYTES = 4096 };

typedef struct mp3_decoder {
    sound_decoder decoder;
    const char *name;
    const uint8_t *bytes;
    mp3_survey survey;
    size_t position;
    mpg123_handle *handle;
    long rate;
    int channels;
} mp3_decoder;

/* False at the end of the file. */
static bool feed(mp3_decoder *mp3) {
    size_t left = mp3->survey.size - mp3->position, count = left < FEED_BYTES ? left : FEED_BYTES;
    mp3->position += count;
    return count > 0 && libmpg123.mpg123_feed(mp3->handle, mp3->bytes + mp3->position - count,
                                              count) == MPG123_OK;
}

static bool fail_decoding(const mp3_decoder *mp3, int status, sc_error *error) {
    const char *cause = status == MPG123_NEW_FORMAT  ? "its rate or its channels change"
                        : status == MPG123_NEED_MORE ? "it is cut short"
                                                     : libmpg123.mpg123_strerror(mp3->handle);
    return format_fail_damaged(mp3->name, cause, error);
}

static int read_mp3(sound_decoder *decoder, int16_t *samples, int count, sc_error *error) {
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    float chunk[CHUNK_FRAMES * 2];
    size_t frame_bytes = mp3->channels * sizeof *chunk, bytes = 0;
    size_t wanted = min_int(count, CHUNK_FRAMES) * frame_bytes;
    int status;
    do
        status = libmpg123.mpg123_read(mp3->handle, (unsigned char *)chunk, wanted, &bytes);
    while (status == MPG123_NEED_MORE && bytes == 0 && feed(mp3));
    if (status != MPG123_OK && status != MPG123_DONE && status != MPG123_NEED_MORE) {
        fail_decoding(mp3, status, error);
        return -1;
    }
    count = (int)(bytes / frame_bytes);
    audio_fold(chunk, count, mp3->channels, false, samples);
    return count;
}

static bool start_decoding(mp3_decoder *mp3, sc_error *error) {
    const mp3_survey *survey = &mp3->survey;
    mp3->position = 0;
    int status = libmpg123.mpg123_open_feed(mp3->handle), encoding;
    if (status == MPG123_OK && survey->preface_size > 0)
        status = libmpg123.mpg123_feed(mp3->handle, survey->preface, survey->preface_size);
    if (status != MPG123_OK)
        return fail_no_memory(error);
    do
        status = libmpg123.mpg123_getformat(mp3->handle, &mp3->rate, &mp3->channels, &encoding);
    while (status == MPG123_NEED_MORE && feed(mp3));
    if (status != MPG123_OK)
        return fail_decoding(mp3, status, error);
    return encoding == MPG123_ENC_FLOAT_32 ||
           fail_unsupported(error, "%s needs a libmpg123 that gives floats; install Debian's",
                            mp3->name);
}

static bool rewind_mp3(sound_decoder *decoder) {
    return start_decoding((mp3_decoder *)decoder, IGNORE_ERROR);
}

static void close_mp3(sound_decoder *decoder) {
    mp3_decoder *mp3 = (mp3_decoder *)decoder;
    libmpg123.mpg123_delete(mp3->handle);
    free(mp3);
}

static sound_decoder *open_mp3(const char *name, const void *bytes, size_t size, bool is_whole,
                               sc_error *error) {
    if (!kif_library_open(&libmpg123_library, name, error))
        return NULL;
    mp3_survey survey;
    mp3_survey_frames(bytes, size, &survey);
    if (size == 0 || (survey.is_cut_short && !is_whole)) {
        format_fail_damaged(name, "it is cut short", error);
        return NULL;
    }
    libmpg123.mpg123_init();
    mp3_decoder *mp3 = malloc(sizeof *mp3);
    mpg123_handle *handle = mp3 ? libmpg123.mpg123_new(NULL, NULL) : NULL;
    if (!handle) {
        free(mp3);
        fail_no_memory(error);
        return NULL;
    }
    *mp3 = (mp3_decoder){.decoder = {.read = read_mp3, .rewind = rewind_mp3, .close = close_mp3},
                         .name = name,
                         .bytes = bytes,
                         .survey = survey,
                         .handle = handle};
    libmpg123.mpg123_param(handle, MPG123_REMOVE_FLAGS, MPG123_AUTO_RESAMPLE, 0);
    libmpg123.mpg123_param(
        handle, MPG123_ADD_FLAGS,
        MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS | MPG123_NO_FRANKENSTEIN, 0);
    sound_decoder *decoder = &mp3->decoder;
    if (!start_decoding(mp3, error) ||
        !audio_set_layout(decoder, name, mp3->rate, mp3->channels, error)) {
        close_mp3(decoder);
        return NULL;
    }
    /* Under its plain name the call gives a long, whatever our off_t is. */
    long frames = (long)libmpg123.mpg123_length(handle);
    decoder->frames = frames > 0 ? frames : -1;
    return decoder;
}
#else
static sound_decoder *open_mp3(const char *name, const void *bytes, size_t size, bool is_whole,
                               sc_error *error) {
    (void)bytes, (void)size, (void)is_whole;
    kif_fail_left_out(name, "libmpg123-dev", error);
    return NULL;
}
#endif

sound_decoder *audio_open_mp3(const char *name, const void *bytes, size_t size, sc_error *error) {
    return open_mp3(name, bytes, size, false, error);
}

sound_decoder *audio_open_whole_mp3(const char *name, const void *bytes, size_t size,
                                    sc_error *error) {
    return open_mp3(name, bytes, size, true, error);
}
