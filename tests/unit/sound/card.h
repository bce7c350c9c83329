/* A sound card that a test can steer and listen to. It is paced by the clock, but never underruns
 * unless it is told to. What it plays goes to the studio's tape. */
#ifndef TESTS_CARD_H
#define TESTS_CARD_H

#include "kernel_if/base/clock.h"
#include "tests/unit/sound/studio.h"

typedef struct test_card {
    /* Set by the test. */
    atomic_bool is_busy, is_hdmi;
    atomic_int rate;
    _Atomic kif_audio_status next_status; /* of one write */

    /* Seen by the card. */
    atomic_int tries, opens, resets;
    atomic_bool is_open, was_told_of_hdmi;
    _Atomic int64_t latency; /* asked for */
    atomic_int played;       /* frames; the tape holds the first of them */
    atomic_int level;        /* the latest left sample */
} test_card;

extern test_card card;

/* Opens the studio on the card, and brings it to the front. */
void card_open_studio(bool is_busy, int rate, const char *wav_path);
/* The same, but as an engine is before it first has the screen. */
void card_open_studio_away(bool is_busy, int rate, const char *wav_path);

/* The same with options, and with the picture on this connector. */
void card_open_studio_with(sound_config options, bool is_hdmi, const char *connector);

#endif
