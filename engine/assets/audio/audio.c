/* Makes clips with whichever decoder a file needs. */
#include "engine/assets/audio/audio.h"

#include <stdlib.h>
#include <string.h>

#include "engine/assets/formats/mp3.h"
#include "engine/base/util.h"

enum { CHUNK_FRAMES = 4096 };

static decoder_opener *const openers[DECODER_OBJ] = {
    [DECODER_WAV] = audio_open_wav,
    [DECODER_SNDFILE] = audio_open_sndfile,
    [DECODER_MPG123] = audio_open_mp3,
    [DECODER_XMP] = audio_open_module,
};

bool audio_set_layout(sound_decoder *decoder, const char *name, int64_t rate, int file_channels,
                      sc_error *error) {
    if (file_channels < 1 || file_channels > MAX_FILE_CHANNELS)
        return fail_unsupported(error, "%s has %d channels; save it with 1 to %d", name,
                                file_channels, MAX_FILE_CHANNELS);
    decoder->rate = rate < INT32_MAX ? (int)rate : INT32_MAX;
    decoder->channels = min_int(file_channels, 2);
    return source_check_layout(name, decoder->rate, decoder->channels, error);
}

/* Each side is the mean of its speakers and the centre, so nothing clips. */
static float fold_side(const float *frame, const char *speakers, char side) {
    float sum = 0, count = 0;
    for (int i = 0; speakers[i]; i++) {
        if (speakers[i] == side || speakers[i] == 'C') {
            sum += frame[i];
            count++;
        }
    }
    return sum / count;
}

void audio_fold(float *from, int frames, int file_channels, bool is_vorbis_order, int16_t *to) {
    /* Left, right, centre, and '-' for the subwoofer, which is left out. */
    static const char *const layouts[2][MAX_FILE_CHANNELS + 1] = {
        {[3] = "LRC", "LRLR", "LRCLR", "LRC-LR", "LRC-CLR", "LRC-LRLR"},
        {[3] = "LCR", "LRLR", "LCRLR", "LCRLR-", "LCRLRC-", "LCRLRLR-"}};
    const char *speakers = layouts[is_vorbis_order][file_channels];
    for (int i = 0; speakers && i < frames; i++) {
        float left = fold_side(from + i * file_channels, speakers, 'L');
        from[2 * i + 1] = fold_side(from + i * file_channels, speakers, 'R');
        from[2 * i] = left;
    }
    convert_samples(from, SC_SAMPLE_F32, (size_t)frames * (size_t)min_int(file_channels, 2), to);
}

static bool check_length(const char *name, int64_t frames, sc_error *error) {
    return frames <= MAX_SOUND_FRAMES ||
           fail_unsupported(
               error, "%s is longer than the limit of %d frames for a sound; load it as music",
               name, MAX_SOUND_FRAMES);
}

static bool fail_no_samples(const char *name, sc_error *error) {
    return fail_damaged(error, "%s holds no samples; save or copy it again", name);
}

/* The array grows with what is really decoded, not with what the file claims. */
static bool read_all(sound_decoder *decoder, const char *name, int16_t **samples, size_t *frames,
                     sc_error *error) {
    size_t capacity = 0, frame_size = (size_t)decoder->channels * sizeof **samples;
    int count;
    do {
        if (!array_reserve(samples, &capacity, *frames + CHUNK_FRAMES, frame_size))
            return fail_no_memory(error);
        count = decoder->read(decoder, *samples + *frames * decoder->channels, CHUNK_FRAMES, error);
        if (count < 0 || !check_length(name, (int64_t)*frames + count, error))
            return false;
        *frames += (size_t)count;
    } while (count > 0);
    if (*frames == 0)
        return fail_no_samples(name, error);
    int16_t *fitted = realloc(*samples, *frames * frame_size);
    if (fitted)
        *samples = fitted;
    return true;
}

static sound_decoder *open_past_tags(decoder_opener *opener, const asset_file *file,
                                     sc_error *error) {
    size_t tags = mp3_leading_bytes(file->bytes, file->size);
    return opener(file->name, file->bytes + tags, file->size - tags, error);
}

/* A loop that makes no sense is left out, and the sound loops whole. */
static void adopt_loop(sound_clip *clip, const asset_file *file) {
    size_t tags = mp3_leading_bytes(file->bytes, file->size);
    clip_set_loop(clip, audio_find_loop(file->bytes + tags, file->size - tags, clip->source.rate));
}

sound_clip *audio_decode(const asset_file *file, const file_format *format, sc_error *error) {
    sound_decoder *decoder = open_past_tags(openers[format->decoder], file, error);
    if (!decoder)
        return NULL;
    int16_t *samples = NULL;
    size_t frames = 0;
    sound_clip *clip = NULL;
    if (!check_length(file->name, decoder->frames, error) ||
        !read_all(decoder, file->name, &samples, &frames, error))
        free(samples);
    else if (!(clip = clip_from_samples(samples, frames, decoder->rate, decoder->channels)))
        fail_no_memory(error);
    else
        adopt_loop(clip, file);
    decoder->close(decoder);
    return clip;
}

static bool describe_music(const asset_file *file, sound_clip *clip, sc_error *error) {
    sound_decoder *decoder = open_past_tags(clip->open_decoder, file, error);
    if (!decoder)
        return false;
    clip->source.rate = decoder->rate;
    clip->source.channels = decoder->channels;
    clip->seconds = decoder->frames > 0 ? (double)decoder->frames / decoder->rate : 0;
    int16_t first_frame[2];
    int count = decoder->read(decoder, first_frame, 1, error);
    decoder->close(decoder);
    return count == 0 ? fail_no_samples(file->name, error) : count > 0;
}

sound_clip *audio_keep(asset_file *file, const file_format *format, sc_error *error) {
    sound_clip *clip = calloc(1, sizeof *clip);
    if (!clip) {
        fail_no_memory(error);
        return NULL;
    }
    clip->open_decoder = openers[format->decoder];
    if (!describe_music(file, clip, error) ||
        (file->origin == FILE_BORROWED && !asset_file_own(file, error))) {
        clip_destroy(clip);
        return NULL;
    }
    size_t tags = mp3_leading_bytes(file->bytes, file->size);
    adopt_loop(clip, file);
    clip->name = file->name;
    clip->bytes = file->bytes + tags;
    clip->size = file->size - tags;
    clip->owned_bytes = file->owned;
    *file = (asset_file){0};
    return clip;
}
