/* Usage: underruns SECONDS. Plays on a device that is paced by the clock, with a 10 ms buffer,
 * while every core is overloaded and the controller stalls for one second in every five. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/sound/sound_system.h"
#include "kernel_if/audio/realtime.h"
#include "kernel_if/base/clock.h"

enum {
    HOGS_PER_CORE = 3,
    MAX_HOGS = 256,
    VOICES = 64,
    SOUND_RATE = 44100,
    TICK_RATE = 60,
    STALL_EVERY = 5
};

/* It also pushes the mixer's samples out of the caches. */
static void *hog(void *must_stop) {
    enum { BYTES = 16 << 20 };
    volatile uint8_t *memory = malloc(BYTES);
    for (size_t at = 0; memory && !atomic_load((atomic_bool *)must_stop); at = (at + 64) % BYTES)
        memory[at] = (uint8_t)at;
    free((void *)memory);
    return NULL;
}

typedef struct witness {
    pthread_t thread;
    const atomic_bool *must_stop;
    int64_t worst_delay;
} witness;

/* A real-time thread that only sleeps. If even it wakes late, the machine itself has stalled, as a
 * virtual one does, and no mixer could have kept up. */
static void *watch_for_stalls(void *argument) {
    witness *watch = argument;
    kif_make_realtime(pthread_self(), IGNORE_ERROR);
    while (!atomic_load(watch->must_stop)) {
        int64_t deadline = kif_now() + KIF_MILLISECOND;
        kif_sleep_until(deadline);
        int64_t delay = kif_now() - deadline;
        watch->worst_delay = delay > watch->worst_delay ? delay : watch->worst_delay;
    }
    return NULL;
}

static void play(sc_engine *engine, int seconds) {
    static int16_t noise[2 * SOUND_RATE];
    for (size_t i = 0; i < COUNT_OF(noise); i++)
        noise[i] = (int16_t)(random() % 2001 - 1000);
    sc_sound sound = sc_create_sound(
        engine, &(sc_sound_desc){noise, SOUND_RATE, SOUND_RATE, .channels = 2}, NULL);
    sc_music_desc music = {0};
    for (int track = 0; track < SC_MUSIC_TRACKS; track++)
        music.tracks[track].sound = sound;
    sc_play_music(engine, &music, NULL);

    sc_voice voices[VOICES] = {{0}};
    int64_t start = kif_now();
    for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
        bool is_stalled = tick / TICK_RATE % STALL_EVERY == 2;
        if (is_stalled)
            continue;
        kif_sleep_until(start + tick * KIF_SECOND / TICK_RATE);
        sc_stop_voice(engine, voices[tick % VOICES], 0);
        voices[tick % VOICES] = sc_play_sound(engine, sound, &(sc_play_desc){.loop = true});
        sound_advance(engine->sound, 0);
    }
}

int main(int argc, char **argv) {
    int seconds = clamp_int(argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0, 1, 3600);
    sound_config config = {.simd = kif_simd_best(), .open_device = kif_audio_open_headless};
    sc_engine engine = {.sound = sound_create(&config, NULL)};
    if (!engine.sound)
        return EXIT_FAILURE;
    sound_set_away(engine.sound, false);

    atomic_bool must_stop = false;
    witness watch = {.must_stop = &must_stop};
    if (!kif_thread_start(&watch.thread, "witness", watch_for_stalls, &watch, NULL))
        return EXIT_FAILURE;
    pthread_t hogs[MAX_HOGS];
    int hog_count = 0;
    while (hog_count < min_int(HOGS_PER_CORE * kif_core_count(), MAX_HOGS) &&
           kif_thread_start(&hogs[hog_count], "hog", hog, &must_stop, NULL))
        hog_count++;
    play(&engine, seconds);
    double played = sc_music_time(&engine);
    sound_finish(engine.sound, NULL);
    atomic_store(&must_stop, true);
    pthread_join(watch.thread, NULL);
    for (int i = 0; i < hog_count; i++)
        pthread_join(hogs[i], NULL);

    json_writer json = {.file = stdout};
    json_begin_object(&json, NULL);
    json_integer(&json, "hogs", hog_count);
    json_number(&json, "seconds_played", played);
    json_number(&json, "worst_wake_ms", (double)watch.worst_delay / KIF_MILLISECOND);
    sound_write_stats(engine.sound, &json);
    json_end_object(&json);
    sound_destroy(engine.sound);
    return EXIT_SUCCESS;
}
