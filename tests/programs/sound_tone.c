/* Plays a 1 kHz tone until it is killed. With "hold PCM" it keeps that device busy instead. */
#include <scanout/scanout.h>

#include <string.h>
#include <unistd.h>

#include "kernel_if/audio/audio.h"
#include "kernel_if/base/clock.h"

enum { CYCLE_FRAMES = SC_MIX_RATE / 1000 };

static int hold(const char *name) {
    kif_error error;
    if (!kif_audio_open_alsa(&(kif_audio_request){name, SC_MIX_RATE, KIF_SECOND / 10}, &error)) {
        kif_say(NULL, "%s", error.message);
        return 1;
    }
    kif_say(NULL, "holding");
    return pause();
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    float cycle[CYCLE_FRAMES];
    for (int i = 0; i < CYCLE_FRAMES; i++)
        cycle[i] = sc_sin(2 * SC_PI * (float)i / CYCLE_FRAMES) / 2;
    sc_sound tone = sc_create_sound(
        engine, &(sc_sound_desc){cycle, CYCLE_FRAMES, .format = SC_SAMPLE_F32}, error);
    return tone.id && sc_play_music(engine, &(sc_music_desc){.tracks[0].sound = tone}, error);
}

static void rest(sc_engine *engine, void *user) {
    (void)user;
    sc_wait(engine, -1, -1);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "hold") == 0)
        return hold(argv[2]);
    return sc_run(&(sc_game){.start = start, .update = rest}, argc, argv);
}
