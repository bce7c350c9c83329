/* The binary formats that the engine reads with no library: plain WAV, Exif, and the
 * outer layers and loop tags of Ogg, FLAC and MP3. */
#include "engine/assets/audio/audio.h"
#include "engine/assets/formats/mp3.h"
#include "engine/assets/image/image.h"
#include "tests/fuzz/fuzz.h"

static void try_as_wav(const uint8_t *data, size_t size) {
    enum { CHUNK_FRAMES = 100 };
    sound_decoder *decoder = audio_open_plain_wav("fuzz", data, size, &(sc_error){0});
    if (!decoder)
        return;
    int16_t samples[2 * CHUNK_FRAMES];
    int64_t frames = 0;
    for (int count; (count = decoder->read(decoder, samples, CHUNK_FRAMES, NULL)) > 0;)
        frames += count;
    REQUIRE(frames == decoder->frames);
    decoder->close(decoder);
}

static void try_as_mp3(const uint8_t *data, size_t size) {
    size_t tags = mp3_leading_bytes(data, size);
    REQUIRE(tags <= size);
    mp3_survey survey;
    mp3_survey_frames(data + tags, size - tags, &survey);
    REQUIRE(survey.size <= size - tags && survey.preface_size <= MP3_MAX_PREFACE_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_as_wav(data, size);
    try_as_mp3(data, size);
    audio_is_cut_short(data, size);
    loop_points loop = audio_find_loop(data, size, 44100);
    REQUIRE(loop.start >= 0 && loop.end >= 0);
    REQUIRE((unsigned)exif_orientation(data, size) <= 8);
    return 0;
}
