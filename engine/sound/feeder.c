/* Keeps the rings of long music full. */
#include "engine/sound/feeder.h"

#include <stdlib.h>

#include "engine/sound/lowpass.h"
#include "engine/sound/playhead.h"

struct feed {
    sound_source source;
    sound_clip *clip; /* of which this is a user */
    playhead head;
    lowpass filter;
    feed *next;
};

sound_source *feeder_add(feeder *music, sound_clip *clip, const loop_points *loop,
                         int64_t from_frame) {
    feed *added = calloc(1, sizeof *added);
    int rate = clip->source.rate;
    uint32_t frames_ahead = (uint32_t)rate + PLAYHEAD_CHUNK; /* a second, at the least */
    if (!added || !source_init_ring(&added->source, rate, clip->source.channels, frames_ahead)) {
        free(added);
        return NULL;
    }
    lowpass_init(&added->filter, rate, clip->source.channels);
    added->clip = clip;
    added->head =
        (playhead){clip, loop != NULL, loop ? *loop : (loop_points){0}, .to_skip = from_frame};
    atomic_fetch_add(&clip->source.users, 1);
    atomic_store(&added->source.users, 1);
    do
        added->next = atomic_load(&music->arrivals);
    while (!atomic_compare_exchange_weak(&music->arrivals, &(feed *){added->next}, added));
    return &added->source;
}

static void destroy_feed(feed *done) {
    playhead_close(&done->head);
    atomic_fetch_sub(&done->clip->source.users, 1);
    source_free(&done->source);
    free(done);
}

static void admit_arrivals(feeder *music) {
    feed **end = &music->feeds;
    while (*end)
        end = &(*end)->next;
    *end = atomic_exchange(&music->arrivals, NULL);
}

/* Returns false if there was nothing to do. */
static bool feed_chunk(feed *playing, const kif_log *log) {
    sound_source *source = &playing->source;
    if (atomic_load(&source->is_written))
        return false;
    if (source_room(source) < PLAYHEAD_CHUNK)
        return playhead_prepare(&playing->head);
    int16_t samples[2 * PLAYHEAD_CHUNK];
    sc_error error;
    int count = playhead_read(&playing->head, samples, &error);
    if (count >= 0) {
        lowpass_run(&playing->filter, samples, (size_t)count);
        ring_write(&source->incoming, samples, (uint32_t)count);
        return true;
    }
    if (count == PLAYHEAD_FAILED)
        kif_say(log, "%s", error.message);
    source_pad(source);
    atomic_store(&source->is_written, true);
    return false;
}

/* A chunk for each in turn, so that new music can start before any ring is full. */
void feeder_run(feeder *music, const kif_log *log) {
    for (bool has_fed = true; has_fed;) {
        has_fed = false;
        admit_arrivals(music);
        for (feed **link = &music->feeds; *link;) {
            feed *playing = *link;
            if (atomic_load(&playing->source.users) == 0) {
                *link = playing->next;
                destroy_feed(playing);
            } else {
                has_fed |= feed_chunk(playing, log);
                link = &playing->next;
            }
        }
    }
}

void feeder_free(feeder *music) {
    admit_arrivals(music);
    while (music->feeds) {
        feed *done = music->feeds;
        music->feeds = done->next;
        destroy_feed(done);
    }
}
