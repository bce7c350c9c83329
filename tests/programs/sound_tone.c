/* Plays a 1 kHz tone, which Space turns off and on; P switches the display off and on again. With
 * "hold PCM" it only keeps that busy. */
#include <scanout/scanout.h>

#include <string.h>
#include <unistd.h>

#include "kernel_if/audio/audio.h"
#include "kernel_if/base/clock.h"

enum { CYCLE_FRAMES = SC_MIX_RATE / 1000 };

static int hold(const char *name) {
    sc_error error;
    if (!kif_audio_open_alsa(&(kif_audio_request){name, SC_MIX_RATE, KIF_SECOND / 10, NULL},
                             &error)) {
        kif_say(NULL, "%s", error.message);
        return 1;
    }
    kif_say(NULL, "holding");
    return pause();
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    sc_music_desc *music = user;
    float cycle[CYCLE_FRAMES];
    for (int i = 0; i < CYCLE_FRAMES; i++)
        cycle[i] = sc_sin(2 * SC_PI * (float)i / CYCLE_FRAMES) / 2;
    music->tracks[0].sound = sc_create_sound(
        engine, &(sc_sound_desc){cycle, CYCLE_FRAMES, .format = SC_SAMPLE_F32}, error);
    return music->tracks[0].sound.id && sc_play_music(engine, music, error);
}

static void update(sc_engine *engine, void *user) {
    if (sc_key_pressed(engine, SC_KEY_P) && sc_set_display_power(engine, false, NULL))
        sc_set_display_power(engine, true, NULL);
    if (!sc_key_pressed(engine, SC_KEY_SPACE))
        sc_wait(engine, -1, -1);
    else if (sc_music_playing(engine))
        sc_stop_music(engine, 0);
    else
        sc_play_music(engine, user, NULL);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "hold") == 0)
        return hold(argv[2]);
    sc_music_desc music = {0};
    return sc_run(&(sc_game){.start = start, .update = update, .user = &music}, argc, argv);
}
