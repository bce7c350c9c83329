#include "tests/unit/sound/card.h"

#include <stdlib.h>

enum { PERIOD = 160, BUFFER = 3 * PERIOD };

test_card card;

static kif_audio_status card_wait(kif_audio *audio) {
    kif_sleep_until(kif_now() + kif_audio_duration(PERIOD, audio->grant.rate));
    return KIF_AUDIO_OK;
}

static kif_audio_status card_write(kif_audio *audio, const kif_audio_frame *frames, int count) {
    (void)audio;
    if (card.played + count <= TAPE_FRAMES)
        memcpy(tape + card.played, frames, (size_t)count * sizeof *frames);
    card.played += count;
    card.level = sample_of(frames[count - 1], LEFT);
    return atomic_exchange(&card.next_status, KIF_AUDIO_OK);
}

static kif_audio_status card_reset(kif_audio *audio) {
    (void)audio;
    card.resets++;
    return KIF_AUDIO_OK;
}

static void card_close(kif_audio *audio) {
    free(audio);
    card.is_open = false;
}

static kif_audio *card_open(const kif_audio_request *request, sc_error *error) {
    bool is_busy = card.is_busy;
    card.tries++;
    if (is_busy) {
        sc_fail(error, "the test card is busy");
        return NULL;
    }
    kif_audio *audio = malloc(sizeof *audio);
    *audio = (kif_audio){{"test", "S16_LE", card.rate, 2, PERIOD, BUFFER, card.is_hdmi},
                         card_wait,
                         card_write,
                         card_reset,
                         .close = card_close};
    card.latency = request->latency;
    card.was_told_of_hdmi = request->connector && strcmp(request->connector, "HDMI-A-1") == 0;
    card.is_open = true;
    card.opens++;
    return audio;
}

void card_open_studio_away(bool is_busy, int rate, const char *wav_path) {
    studio_close(NULL);
    card = (test_card){.is_busy = is_busy, .rate = rate};
    studio_open(
        &(sound_config){.simd = kif_simd_best(), .wav_path = wav_path, .open_device = card_open});
}

void card_open_studio(bool is_busy, int rate, const char *wav_path) {
    card_open_studio_away(is_busy, rate, wav_path);
    sound_set_away(studio->sound, false);
}

void card_open_studio_with(sound_config options, bool is_hdmi, const char *connector) {
    studio_close(NULL);
    card = (test_card){.is_hdmi = is_hdmi, .rate = SC_MIX_RATE};
    options.simd = kif_simd_best();
    options.open_device = card_open;
    studio_open(&options);
    sound_follow_display(studio->sound, connector);
    sound_set_away(studio->sound, false);
}
