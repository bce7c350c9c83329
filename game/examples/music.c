/* Music in four layers that stay in step. Keys 1 to 4 fade them in and out.
 *
 *     music                                    plays a tune that it makes itself
 *     music --bass low.ogg --melody high.ogg   plays files as those layers
 */
#include <scanout/scanout.h>

#include <math.h>

enum { RATE = 24000, STEPS = 16, STEP_FRAMES = RATE / 6, REST = -1 };

typedef struct layer {
    const char *name;
    float base_hz, decay;
    int semitones[STEPS];
} layer;

static const layer layers[SC_MUSIC_TRACKS] = {
    {"bass", 55, 3, {0, REST, 0, 12, 3, REST, 3, 15, 5, REST, 5, 17, 7, REST, 10, 7}},
    {"chords", 220, 5, {0, 3, 7, 3, 3, 7, 10, 7, 5, 8, 12, 8, 7, 10, 14, 10}},
    {"melody", 440, 2, {7, REST, 5, 3, 10, REST, 7, REST, 12, 10, 8, 5, 7, REST, 2, REST}},
    {"ticks", 1760, 30, {0, REST, 12, REST, 0, REST, 12, 12, 0, REST, 12, REST, 0, 12, 12, 12}},
};

typedef struct player {
    const char *files[SC_MUSIC_TRACKS];
    bool is_muted[SC_MUSIC_TRACKS];
} player;

static sc_sound synthesize(sc_engine *engine, const layer *part, sc_error *error) {
    static float samples[STEPS * STEP_FRAMES];
    for (int i = 0; i < STEPS * STEP_FRAMES; i++) {
        int note = part->semitones[i / STEP_FRAMES];
        float progress = (float)(i % STEP_FRAMES) / STEP_FRAMES;
        float seconds = (float)(i % STEP_FRAMES) / RATE;
        float angle = 2 * SC_PI * part->base_hz * exp2f((float)note / 12) * seconds;
        float loudness = note == REST ? 0 : 0.2f * expf(-part->decay * progress) * (1 - progress);
        samples[i] = loudness * (sc_sin(angle) + sc_sin(2 * angle) / 3);
    }
    sc_sound_desc desc = {
        .samples = samples, .frames = STEPS * STEP_FRAMES, .rate = RATE, .format = SC_SAMPLE_F32};
    return sc_create_sound(engine, &desc, error);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    const player *state = user;
    bool has_files = state->files[0] || state->files[1] || state->files[2] || state->files[3];
    sc_music_desc music = sc_default_music_desc();
    for (int track = 0; track < SC_MUSIC_TRACKS; track++) {
        const char *file = state->files[track];
        if (has_files && !file)
            continue;
        music.tracks[track].sound =
            file ? sc_load_music(engine, file, error) : synthesize(engine, &layers[track], error);
        if (!music.tracks[track].sound.id)
            return false;
    }
    return sc_play_music(engine, &music, error);
}

static void update(sc_engine *engine, void *user) {
    player *state = user;
    for (int track = 0; track < SC_MUSIC_TRACKS; track++) {
        if (sc_key_pressed(engine, (sc_key)(SC_KEY_1 + track))) {
            state->is_muted[track] = !state->is_muted[track];
            sc_fade_track(engine, track, state->is_muted[track] ? 0 : 1, 0.5f);
        }
    }
    if (sc_key_pressed(engine, SC_KEY_ESCAPE))
        sc_quit(engine);
}

static void draw(sc_engine *engine, void *user) {
    const player *state = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(24, 24, 40));
    sc_text(view, 16, 16, SC_WHITE, "%.1f s   Keys 1 to 4 fade the layers", sc_music_time(engine));
    for (int track = 0; track < SC_MUSIC_TRACKS; track++) {
        sc_color color = state->is_muted[track] ? SC_RGB(90, 90, 110) : SC_RGB(120, 230, 160);
        sc_text(view, 16, 56 + 24 * (float)track, color, "%d  %s", track + 1, layers[track].name);
    }
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    player state = {0};
    sc_option options[SC_MUSIC_TRACKS + 1] = {{0}};
    for (int track = 0; track < SC_MUSIC_TRACKS; track++)
        options[track] = (sc_option){layers[track].name, "FILE", "play a file as this layer",
                                     .text = &state.files[track]};
    return sc_run(&(sc_game){.name = "music",
                             .options = options,
                             .user = &state,
                             .width = 480,
                             .height = 270,
                             .start = start,
                             .update = update,
                             .draw = draw},
                  argc, argv);
}
