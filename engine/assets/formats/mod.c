#include "engine/assets/formats/mod.h"

enum { TITLE_BYTES = 20, SAMPLE_BYTES = 30, SAMPLES = 31, FIRST_TRACKERS_SAMPLES = 15 };
enum { LENGTH_AT = 22, TUNING_AT = 24, VOLUME_AT = 25, LOOP_LENGTH_AT = 28 }; /* in a sample */
enum { MAX_TUNING = 15, MAX_VOLUME = 64, ORDERS = 128, FEWEST_TO_JUDGE = 4 };

/* A song's tables are evidence enough. Without them, each loop must have the length, of 1 or more,
 * that ProTracker gives it. */
static bool has_samples(const uint8_t *bytes, size_t count, bool needs_loops) {
    bool is_audible = false;
    for (const uint8_t *sample = bytes + TITLE_BYTES; count-- > 0; sample += SAMPLE_BYTES) {
        if (sample[TUNING_AT] > MAX_TUNING || sample[VOLUME_AT] > MAX_VOLUME ||
            (needs_loops && !sample[LOOP_LENGTH_AT] && !sample[LOOP_LENGTH_AT + 1]))
            return false;
        is_audible |= sample[LENGTH_AT] || sample[LENGTH_AT + 1];
    }
    return is_audible;
}

/* After the samples come its length, a spare byte, and the order of its patterns. */
static bool has_song(const uint8_t *bytes, size_t size, size_t sample_count) {
    size_t at = TITLE_BYTES + sample_count * SAMPLE_BYTES;
    if (size < at + 2 + ORDERS || bytes[at] == 0 || bytes[at] > ORDERS)
        return false;
    for (size_t i = 0; i < ORDERS; i++)
        if (bytes[at + 2 + i] >= ORDERS)
            return false;
    return has_samples(bytes, sample_count, false);
}

static bool is_cut_short(const uint8_t *bytes, size_t size) {
    size_t count = size > TITLE_BYTES ? (size - TITLE_BYTES) / SAMPLE_BYTES : 0;
    return size < MOD_HEADER_BYTES && count >= FEWEST_TO_JUDGE &&
           has_samples(bytes, count < SAMPLES ? count : SAMPLES, true);
}

bool mod_makes_sense(const uint8_t *bytes, size_t size) {
    return has_song(bytes, size, SAMPLES) || has_song(bytes, size, FIRST_TRACKERS_SAMPLES) ||
           is_cut_short(bytes, size);
}
