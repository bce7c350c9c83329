/* WAV. The chunks are always checked here, because libsndfile takes a file that is cut short for a
 * whole one. Plain samples can be decoded here too, for builds without that library. */
#include <stdlib.h>
#include <string.h>

#include "engine/assets/audio/audio.h"
#include "engine/base/util.h"

enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, CHUNK_FRAMES = 256 };
enum { ENCODING_PCM = 1, ENCODING_FLOAT = 3, ENCODING_MP3 = 0x55, ENCODING_EXTENSIBLE = 0xfffe };

/* Where things lie in the format chunk. */
enum {
    ENCODING_AT = 0,
    CHANNELS_AT = 2,
    RATE_AT = 4,
    FRAME_BYTES_AT = 12,
    BITS_AT = 14,
    SHORTEST_FORMAT = 16,
    EXTENDED_ENCODING_AT = 24
};

typedef struct wav_chunks {
    const uint8_t *format, *data;
    size_t format_size, data_size;
} wav_chunks;

typedef struct wav_decoder {
    sound_decoder decoder;
    const uint8_t *data;
    int file_channels, sample_bytes;
    int unused_top_bits;
    bool is_float;
    int64_t position;
} wav_decoder;

/* A recorder that is stopped short leaves the lengths that it began with, of an empty file. */
static bool is_unfinished(const uint8_t *bytes, size_t data_at, size_t length) {
    return length == 0 && little_endian(bytes + 4, 4) <= data_at;
}

const uint8_t *audio_find_wav_chunk(const uint8_t *bytes, size_t size, const char *name,
                                    size_t *length) {
    for (size_t at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= size;) {
        const uint8_t *header = bytes + at;
        at += CHUNK_HEADER_BYTES;
        *length = little_endian(header + 4, 4);
        bool is_data = memcmp(header, "data", 4) == 0;
        if (is_data && (*length >= UNKNOWN_LENGTH || is_unfinished(bytes, at, *length)))
            *length = size - at;
        if (*length > size - at)
            break;
        if (memcmp(header, name, 4) == 0)
            return bytes + at;
        /* An odd chunk is padded with a zero, though some programs forget. */
        at += *length;
        at += *length % 2 && at < size && bytes[at] < ' ';
    }
    return NULL;
}

static bool find_chunks(const char *name, const uint8_t *bytes, size_t size, wav_chunks *chunks,
                        sc_error *error) {
    chunks->format = audio_find_wav_chunk(bytes, size, "fmt ", &chunks->format_size);
    chunks->data = audio_find_wav_chunk(bytes, size, "data", &chunks->data_size);
    if (chunks->format && chunks->format_size >= SHORTEST_FORMAT && chunks->data)
        return true;
    format_fail_damaged(name, "it is cut short, or lacks a format or a data chunk", error);
    return false;
}

static uint32_t encoding_of(const wav_chunks *chunks) {
    uint32_t encoding = little_endian(chunks->format + ENCODING_AT, 2);
    bool is_extended =
        encoding == ENCODING_EXTENSIBLE && chunks->format_size >= EXTENDED_ENCODING_AT + 2;
    return is_extended ? little_endian(chunks->format + EXTENDED_ENCODING_AT, 2) : encoding;
}

/* A sample that is narrower than its place belongs at the top of that, but arecord puts it at the
 * bottom. Only the samples tell which it is. False if they are not padded, or are neither. */
static bool find_padding(const wav_chunks *chunks, int *unused_top_bits) {
    uint32_t channels = little_endian(chunks->format + CHANNELS_AT, 2);
    int bytes = channels ? (int)(little_endian(chunks->format + FRAME_BYTES_AT, 2) / channels) : 0;
    int bits = (int)little_endian(chunks->format + BITS_AT, 2), spare = 8 * bytes - bits;
    if (encoding_of(chunks) != ENCODING_PCM || bytes > 4 || bits <= 8 || spare <= 0)
        return false;
    uint32_t spare_mask = (1u << spare) - 1, used = 0;
    bool fit_at_bottom = true;
    for (size_t at = 0; at + (size_t)bytes <= chunks->data_size; at += (size_t)bytes) {
        uint32_t sample = little_endian(chunks->data + at, bytes);
        fit_at_bottom &= sample >> bits == 0 || sample >> (bits - 1) == (spare_mask << 1 | 1);
        used |= sample;
    }
    bool fit_at_top = !(used & spare_mask);
    *unused_top_bits = fit_at_bottom && !fit_at_top ? spare : 0;
    return fit_at_top || fit_at_bottom;
}

static float sample_at(const wav_decoder *wav, const uint8_t *bytes) {
    if (wav->is_float) {
        union {
            float narrow;
            double wide;
        } sample;
        memcpy(&sample, bytes, (size_t)wav->sample_bytes);
        return wav->sample_bytes == sizeof(float) ? sample.narrow : (float)sample.wide;
    }
    if (wav->sample_bytes == 1)
        return (float)(*bytes - 128) / 128;
    uint32_t top_bits = little_endian(bytes, wav->sample_bytes)
                        << (32 - 8 * wav->sample_bytes + wav->unused_top_bits);
    return (float)(int32_t)top_bits * 0x1p-31f;
}

static int read_wav(sound_decoder *decoder, int16_t *samples, int count, sc_error *error) {
    (void)error;
    wav_decoder *wav = (wav_decoder *)decoder;
    count = min_int(min_int(count, CHUNK_FRAMES), (int)(decoder->frames - wav->position));
    const uint8_t *bytes = wav->data + wav->position * wav->file_channels * wav->sample_bytes;
    float chunk[CHUNK_FRAMES * MAX_FILE_CHANNELS];
    for (int i = 0; i < count * wav->file_channels; i++)
        chunk[i] = sample_at(wav, bytes + i * wav->sample_bytes);
    audio_fold(chunk, count, wav->file_channels, false, samples);
    wav->position += count;
    return count;
}

static bool rewind_wav(sound_decoder *decoder) {
    ((wav_decoder *)decoder)->position = 0;
    return true;
}

static void close_wav(sound_decoder *decoder) {
    free(decoder);
}

/* If libsndfile is missing, that is the news. */
static bool fail_compressed(const char *name, sc_error *error) {
    if (audio_has_sndfile(name, error))
        fail_unsupported(error, "%s is compressed WAV of an unknown kind; save it as PCM", name);
    return false;
}

static bool read_format(wav_decoder *wav, const char *name, const wav_chunks *chunks,
                        sc_error *error) {
    const uint8_t *format = chunks->format;
    uint32_t encoding = encoding_of(chunks);
    if (encoding != ENCODING_PCM && encoding != ENCODING_FLOAT)
        return fail_compressed(name, error);

    wav->file_channels = (int)little_endian(format + CHANNELS_AT, 2);
    if (!audio_set_layout(&wav->decoder, name, little_endian(format + RATE_AT, 4),
                          wav->file_channels, error))
        return false;
    int frame_bytes = (int)little_endian(format + FRAME_BYTES_AT, 2);
    int bytes = wav->sample_bytes = frame_bytes / wav->file_channels;
    wav->is_float = encoding == ENCODING_FLOAT;
    if (frame_bytes % wav->file_channels != 0 ||
        (wav->is_float ? bytes != sizeof(float) && bytes != sizeof(double)
                       : bytes < 1 || bytes > 4))
        return format_fail_damaged(name, "its samples have no usual size", error);
    wav->data = chunks->data;
    find_padding(chunks, &wav->unused_top_bits);
    wav->decoder.frames = (int64_t)(chunks->data_size / (size_t)frame_bytes);
    return true;
}

sound_decoder *audio_open_plain_wav(const char *name, const void *bytes, size_t size,
                                    sc_error *error) {
    wav_chunks chunks;
    wav_decoder wav = {.decoder = {.read = read_wav, .rewind = rewind_wav, .close = close_wav}};
    if (!find_chunks(name, bytes, size, &chunks, error) || !read_format(&wav, name, &chunks, error))
        return NULL;
    wav_decoder *copy = malloc(sizeof *copy);
    if (!copy) {
        fail_no_memory(error);
        return NULL;
    }
    *copy = wav;
    return &copy->decoder;
}

sound_decoder *audio_open_wav(const char *name, const void *bytes, size_t size, sc_error *error) {
    if (!audio_has_sndfile(name, IGNORE_ERROR))
        return audio_open_plain_wav(name, bytes, size, error);
    wav_chunks chunks;
    if (!find_chunks(name, bytes, size, &chunks, error))
        return NULL;
    if (little_endian(chunks.format + ENCODING_AT, 2) == ENCODING_MP3)
        return audio_open_whole_mp3(name, chunks.data, chunks.data_size, error);
    if (find_padding(&chunks, &(int){0})) /* libsndfile misreads those */
        return audio_open_plain_wav(name, bytes, size, error);
    /* libsndfile refuses a few layouts that real programs write, such as a missing pad byte. */
    sc_error refusal;
    sound_decoder *decoder = audio_open_sndfile(name, bytes, size, &refusal);
    if (decoder && decoder->frames == 0) { /* as it takes an unfinished file to be */
        decoder->close(decoder);
        return audio_open_plain_wav(name, bytes, size, error);
    }
    if (!decoder && !(decoder = audio_open_plain_wav(name, bytes, size, IGNORE_ERROR)))
        fail_because(error, &refusal);
    return decoder;
}
