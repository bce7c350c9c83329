/* Each effect is a few notes on odd instruments. */
#include "noises.h"

#include "../rules/fixed.h"

// clang-format off
static const patch zap = {WAVE_SAW, .gain = 55, .detune = 30, .bend = 520, .bend_time = 190,
                          .release = 190, .cutoff = 3600, .resonance = 40};
static const patch buzz = {WAVE_SQUARE, .gain = 60, .bend = 300, .bend_time = 280, .release = 260,
                           .cutoff = 1900, .resonance = 55};
static const patch rocket = {WAVE_NOISE, .gain = 110, .attack = 25, .release = 950, .cutoff = 600,
                             .resonance = 60, .sweep = 3200, .sweep_time = 900};
static const patch thump = {WAVE_SINE, .gain = 75, .bend = 260, .bend_time = 200, .release = 420,
                            .drive = 60};
static const patch clank = {WAVE_SQUARE, .gain = 38, .detune = 414, .bend = 30, .bend_time = 40,
                            .release = 120};
static const patch crackle = {WAVE_NOISE, .gain = 80, .release = 260, .cutoff = 1300,
                              .resonance = 30, .sweep = 5000, .sweep_time = 160};
static const patch shimmer = {WAVE_SAW, .gain = 35, .detune = 60, .bend = 90, .bend_time = 300,
                              .release = 380, .cutoff = 2200, .resonance = 65};
static const patch blast = {WAVE_NOISE, .gain = 100, .release = 1300, .cutoff = 220,
                            .resonance = 25, .sweep = 3800, .sweep_time = 800, .drive = 260};
static const patch thunder = {WAVE_NOISE, .gain = 90, .release = 2600, .cutoff = 110,
                              .resonance = 35, .sweep = 1700, .sweep_time = 1900, .drive = 420};
static const patch whoosh = {WAVE_NOISE, .gain = 120, .attack = 160, .release = 380, .cutoff = 2000,
                             .resonance = 70, .sweep = -1700, .sweep_time = 600};
static const patch chime = {WAVE_SQUARE, .gain = 36, .detune = 4, .release = 260, .cutoff = 4200};
static const patch beep = {WAVE_SQUARE, .gain = 45, .attack = 2, .release = 25, .cutoff = 3000};
static const patch brass = {WAVE_SAW, .gain = 32, .detune = 8, .bend = -6, .bend_time = 90,
                            .attack = 20, .release = 420, .cutoff = 1300, .resonance = 30,
                            .sweep = 2600, .sweep_time = 700};
static const patch turbine = {WAVE_SAW, .gain = 30, .detune = 510, .attack = 400, .release = 900,
                              .cutoff = 330, .resonance = 35};
static const patch wind = {WAVE_NOISE, .gain = 110, .attack = 400, .release = 900, .cutoff = 520,
                           .resonance = 30};
static const patch chirp = {WAVE_SQUARE, .gain = 40, .bend = -40, .bend_time = 160, .attack = 10,
                            .release = 50, .cutoff = 2400};
static const patch whine = {WAVE_SAW, .gain = 40, .detune = 18, .bend = -82, .bend_time = 2700,
                            .attack = 900, .release = 120, .cutoff = 2600, .resonance = 55};
static const patch beam = {WAVE_SAW, .gain = 38, .detune = 45, .bend = 200, .bend_time = 260,
                           .release = 520, .cutoff = 900, .resonance = 50, .sweep = 4000,
                           .sweep_time = 700, .drive = 300};
static const patch horn = {WAVE_SAW, .gain = 30, .detune = 12, .bend = -12, .bend_time = 350,
                           .attack = 120, .release = 700, .cutoff = 620, .resonance = 45,
                           .sweep = 900, .sweep_time = 1400, .drive = 160};
// clang-format on

/* Times are in milliseconds. */
typedef struct layer {
    const patch *instrument;
    int pitch, start, hold;
} layer;

static const struct {
    layer layers[5];
    int echo; /* the canyon's, in percent */
    int loop; /* the length of a loop, which its layers wrap round */
} recipes[NOISE_COUNT] = {
    [NOISE_LASER] = {.layers = {{&zap, 57, 0, 20}}},
    [NOISE_ENEMY_LASER] = {.layers = {{&buzz, 48, 0, 30}}},
    [NOISE_MISSILE] = {.layers = {{&rocket, 0, 0, 120}, {&thump, 38, 0, 10}}},
    [NOISE_HIT] = {.layers = {{&clank, 81, 0, 10}}},
    [NOISE_SHIELD_HIT] = {.layers = {{&shimmer, 55, 0, 40}, {&thump, 36, 0, 10}}},
    [NOISE_SCRAPE] = {.layers = {{&crackle, 0, 0, 90}, {&thump, 31, 0, 10}}},
    [NOISE_CRASH] = {.layers = {{&blast, 0, 30, 20}, {&clank, 43, 0, 60}}},
    [NOISE_DEFLECTION] = {.layers = {{&shimmer, 88, 0, 10}}},
    [NOISE_POP] = {.layers = {{&crackle, 0, 0, 20}, {&thump, 41, 0, 10}}},
    [NOISE_EXPLOSION] = {.layers = {{&blast, 0, 0, 40}, {&thump, 29, 0, 60}}, .echo = 22},
    [NOISE_HUGE_EXPLOSION] = {.layers = {{&thunder, 0, 0, 250}, {&thump, 24, 0, 200}}, .echo = 25},
    [NOISE_ROLL] = {.layers = {{&whoosh, 0, 0, 220}}},
    [NOISE_PICKUP] = {.layers = {{&chime, 74, 0, 30}, {&chime, 81, 60, 30}, {&chime, 86, 120, 60}},
                      .echo = 25},
    [NOISE_LOCK] = {.layers = {{&beep, 93, 0, 30}, {&beep, 93, 70, 30}}},
    [NOISE_ALARM] = {.layers = {{&beep, 81, 0, 90}, {&beep, 76, 120, 90}}},
    [NOISE_TARGETED] = {.layers = {{&chirp, 79, 0, 130}}},
    [NOISE_LANCE_CHARGE] = {.layers = {{&whine, 76, 0, 2600}}},
    [NOISE_LANCE_LOCK] = {.layers = {{&beep, 88, 0, 110},
                                     {&beep, 88, 200, 110},
                                     {&beep, 88, 400, 110}}},
    [NOISE_LANCE] = {.layers = {{&beam, 33, 0, 450}, {&crackle, 0, 0, 400}}, .echo = 25},
    [NOISE_BOSS_HORN] = {.layers = {{&horn, 38, 0, 1100}, {&horn, 44, 0, 1100}}, .echo = 30},
    [NOISE_BOSS_END] = {.layers = {{&thunder, 0, 0, 1400}, {&horn, 26, 0, 900}}, .echo = 20},
    [NOISE_WAVE] = {.layers = {{&brass, 50, 0, 180},
                               {&brass, 50, 300, 600},
                               {&brass, 57, 300, 600}},
                    .echo = 30},
    [NOISE_FANFARE] = {.layers = {{&brass, 62, 0, 90},
                                  {&brass, 69, 150, 90},
                                  {&brass, 74, 300, 500},
                                  {&brass, 81, 300, 500}},
                       .echo = 30},
    [NOISE_MENU_MOVE] = {.layers = {{&beep, 81, 0, 20}}},
    [NOISE_MENU_CHOOSE] = {.layers = {{&chime, 74, 0, 30}, {&chime, 86, 70, 30}}},
    [NOISE_ENGINE] = {.layers = {{&turbine, 38, 0, 2100}, {&wind, 0, 0, 2100}}, .loop = 2000},
};

enum { ECHO_DELAY = 210, ECHO_TAIL = 3 * ECHO_DELAY };

pcm_buffer noise_render(noise which) {
    const layer *layers = recipes[which].layers;
    int length = 0;
    for (const layer *each = layers; each->instrument; each++)
        length = greater(length, each->start + each->hold + each->instrument->release);
    length =
        recipes[which].loop ? recipes[which].loop : length + (recipes[which].echo ? ECHO_TAIL : 0);

    pcm_buffer sound = pcm_create(length * FRAMES_A_MILLISECOND, 1);
    for (const layer *each = layers; each->instrument; each++) {
        pcm_buffer part = synth_note(each->instrument, each->pitch, each->hold);
        pcm_mix(&sound, &part, each->start * FRAMES_A_MILLISECOND, 100, 0);
        pcm_destroy(&part);
    }
    if (recipes[which].echo)
        pcm_echo(&sound, ECHO_DELAY * FRAMES_A_MILLISECOND, recipes[which].echo, false);
    return sound;
}
