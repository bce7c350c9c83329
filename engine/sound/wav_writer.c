/* WAV output. Until it is closed the header claims the greatest length, as a piped WAV does, so a
 * file that a crash cuts short still plays. One that outgrows that length goes on, and its header
 * says "unknown". */
#include "engine/sound/wav_writer.h"

#include "engine/base/util.h"
#include "kernel_if/file/file.h"

static const uint32_t MAX_DATA_BYTES = 0xffff0000;

typedef struct wav_header {
    char riff[4];
    uint32_t riff_bytes;
    char wave_format[8];
    uint32_t format_bytes;
    uint16_t encoding, channels;
    uint32_t rate, bytes_per_second;
    uint16_t frame_bytes, bits;
    char data[4];
    uint32_t data_bytes;
} wav_header;

_Static_assert(sizeof(wav_header) == 44 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the header is written as it lies in memory");

static wav_header make_header(const wav_writer *wav, uint64_t data_bytes) {
    enum { PCM = 1 };
    bool fits = data_bytes <= MAX_DATA_BYTES;
    uint16_t frame_bytes = (uint16_t)(wav->channels * sizeof(int16_t));
    return (wav_header){
        .riff = "RIFF",
        .riff_bytes =
            fits ? (uint32_t)(sizeof(wav_header) - offsetof(wav_header, wave_format) + data_bytes)
                 : UINT32_MAX,
        .wave_format = "WAVEfmt ",
        .format_bytes = offsetof(wav_header, data) - offsetof(wav_header, encoding),
        .encoding = PCM,
        .channels = (uint16_t)wav->channels,
        .rate = (uint32_t)wav->rate,
        .bytes_per_second = (uint32_t)wav->rate * frame_bytes,
        .frame_bytes = frame_bytes,
        .bits = 16,
        .data = "data",
        .data_bytes = fits ? (uint32_t)data_bytes : UINT32_MAX,
    };
}

bool wav_create(wav_writer *wav, const char *path, int rate, int channels, sc_error *error) {
    *wav = (wav_writer){.path = path, .rate = rate, .channels = channels};
    wav_header header = make_header(wav, MAX_DATA_BYTES);
    wav->fd = kif_create_file(path, &header, sizeof header, error);
    return wav->fd >= 0;
}

void wav_append(wav_writer *wav, const void *samples, size_t frames) {
    size_t bytes = frames * (size_t)wav->channels * sizeof(int16_t);
    if (wav->has_failed)
        return;
    wav->has_failed = !kif_append(wav->fd, wav->path, samples, bytes, &wav->failure);
    wav->data_bytes += wav->has_failed ? 0 : bytes;
}

bool wav_close(wav_writer *wav, sc_error *error) {
    wav_header header = make_header(wav, wav->data_bytes);
    bool is_whole = !wav->has_failed;
    is_whole &= kif_rewrite_start(wav->fd, wav->path, &header, sizeof header,
                                  is_whole ? &wav->failure : IGNORE_ERROR);
    is_whole &= kif_close_file(wav->fd, wav->path, is_whole ? &wav->failure : IGNORE_ERROR);
    return is_whole || fail_because(error, &wav->failure);
}
