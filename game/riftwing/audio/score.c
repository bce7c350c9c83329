/* The instruments and the notes of the score. */
#include "score.h"

#include "../rules/fixed.h"

#include <stdlib.h>
#include <string.h>

enum {
    BAR_STEPS = 16,
    STEP_FRAMES = BAR_FRAMES / BAR_STEPS,
    STEP_MILLISECONDS = STEP_FRAMES / FRAMES_A_MILLISECOND,
    OCTAVE = 12,
    MOST_NOTES = 96
};

/* ---- The band ---- */

// clang-format off
static const patch strings = {WAVE_SAW, .gain = 13, .detune = 7, .attack = 350, .release = 700,
                              .cutoff = 1100, .resonance = 15};
static const patch harp = {WAVE_SQUARE, .gain = 20, .decay = 420, .release = 260, .cutoff = 900,
                           .resonance = 40, .sweep = 3800, .sweep_time = 220};
static const patch bass = {WAVE_SAW, .gain = 46, .detune = 1003, .decay = 300, .sustain = 55,
                           .release = 30, .cutoff = 230, .resonance = 55, .sweep = 1700,
                           .sweep_time = 190, .drive = 60};
static const patch lead = {WAVE_SAW, .gain = 33, .detune = 6, .bend = -4, .bend_time = 70,
                           .vibrato = 11, .attack = 6, .decay = 500, .sustain = 72, .release = 110,
                           .cutoff = 2500, .resonance = 35, .sweep = 3000, .sweep_time = 380};
static const patch kick = {WAVE_SINE, .gain = 85, .bend = 380, .bend_time = 65, .decay = 420,
                           .release = 140, .drive = 70};
static const patch snare_wires = {WAVE_NOISE, .gain = 85, .decay = 330, .release = 230,
                                  .cutoff = 900, .high_pass = true};
static const patch snare_shell = {WAVE_SINE, .gain = 48, .bend = 70, .bend_time = 40, .decay = 190,
                                  .release = 90};
static const patch closed_hat = {WAVE_NOISE, .gain = 80, .decay = 85, .release = 5, .cutoff = 4500,
                                 .high_pass = true};
static const patch open_hat = {WAVE_NOISE, .gain = 65, .decay = 380, .release = 200, .cutoff = 4200,
                               .high_pass = true};
static const patch cymbal = {WAVE_NOISE, .gain = 55, .release = 1900, .cutoff = 2800,
                             .resonance = 20, .high_pass = true};
static const patch tom = {WAVE_SINE, .gain = 60, .bend = 75, .bend_time = 200, .decay = 380,
                          .release = 260, .drive = 30};
// clang-format on

/* ---- The notes ---- */

typedef struct chord {
    int root, voices[3];
} chord;

enum { D_MINOR, B_FLAT, C_MAJOR, G_MINOR, A_MAJOR, F_MAJOR };
static const chord chords[] = {
    [D_MINOR] = {38, {57, 62, 65}}, [B_FLAT] = {34, {58, 62, 65}},  [C_MAJOR] = {36, {55, 60, 64}},
    [G_MINOR] = {31, {55, 58, 62}}, [A_MAJOR] = {33, {57, 61, 64}}, [F_MAJOR] = {41, {57, 60, 65}},
};

static const uint8_t progression[] = {D_MINOR, D_MINOR, B_FLAT,  C_MAJOR, D_MINOR, D_MINOR,
                                      G_MINOR, A_MAJOR, B_FLAT,  C_MAJOR, D_MINOR, F_MAJOR,
                                      G_MINOR, B_FLAT,  C_MAJOR, A_MAJOR};

/* A bar a line: each note's name, octave and length in steps. A dash is a rest. */
static const char *const melody[] = {
    "D5:6 A4:2 D5:2 E5:2 F5:4",
    "E5:3 D5:3 A5:10",
    "Bb5:6 A5:2 F5:4 D5:4",
    "E5:3 F5:3 G5:6 E5:2 C5:2",
    "D5:6 A4:2 D5:2 E5:2 F5:4",
    "G5:3 A5:3 D6:10",
    "D6:3 C6:3 Bb5:2 A5:4 G5:4",
    "A5:8 E5:4 Db5:4",
    "F5:3 F5:3 G5:2 A5:4 Bb5:4",
    "C6:6 G5:6 E5:4",
    "F5:3 E5:3 D5:2 A5:8",
    "A5:3 G5:3 F5:2 C6:8",
    "Bb5:6 A5:2 G5:4 D5:4",
    "F5:6 G5:2 Bb5:4 D6:4",
    "E6:6 D6:2 C6:4 G5:4",
    "A5:12 -:4",
    "D4:2 -:1 D4:2 -:1 F4:2 A4:2 G4:2 F4:2 G4:2",
    "A4:3 D5:3 A4:6 -:4",
    "D4:2 -:1 D4:2 -:1 F4:2 Bb4:2 A4:2 F4:2 A4:2",
    "G4:3 C5:3 G4:6 -:4",
    "D5:2 -:1 D5:2 -:1 F5:2 A5:2 G5:2 F5:2 G5:2",
    "A5:3 F5:3 D5:6 E5:2 F5:2",
    "G5:3 D5:3 Bb4:2 D5:2 G5:2 A5:2 Bb5:2",
    "A5:6 G5:2 E5:8",
    "D5:12 F5:4",
    "E5:12 G5:4",
    "A5:6 F5:6 D6:4",
    "C6:12 A5:4",
    "Bb5:3 A5:3 G5:2 D6:8",
    "D6:3 C6:3 Bb5:2 F5:8",
    "G5:3 E5:3 C5:2 E5:3 G5:3 C6:2",
    "Db6:8 A5:2 G5:2 E5:2 Db5:2",
};

/* A character a step: semitones above the root in hexadecimal, which a dash holds on. */
static const char *const bass_figures[] = {"0-00c-00-00c0-7c", "0-00c-00-00c7-c7"};

/* A character a step: which voice of the chord, counting on into the next octave. */
static const char *const harp_figures[] = {"0.12.3.21.24.3.2", "0.12.3.45.43.2.1"};

/* Two bars of each drum, with a digit for how hard it is hit. */
static const struct {
    const patch *instrument;
    int pitch, pan;
    const char *groove, *fill; /* the fill ends every eight bars */
} kit[] = {
    {&kick, 31, 0, "9.....7.9.7.....9.....7...9..6..", "9.....7.9.7.....9.....7.9...9..."},
    {&snare_wires, 0, 0, "....9..2....9.......9..2.2..9..3", "....9..2....9.......9.57.6.78899"},
    {&snare_shell, 54, 0, "....9.......9.......9.......9...", "....9.......9.......9.57.6.78899"},
    {&closed_hat, 0, 45, "7373737373737373737373737373737.", "73737373737373737373............"},
    {&open_hat, 0, -45, "..............7...............8.", "..............7................."},
    {&tom, 47, -50, "................................", "..................88............"},
    {&tom, 42, 50, "................................", "........................8.8....."},
};

/* ---- Playing them ---- */

/* A track in the making. Most notes come again and again, so each is synthesised only once. */
typedef struct session {
    pcm_buffer tape;
    struct {
        const patch *instrument;
        int pitch, steps;
        pcm_buffer sound;
    } notes[MOST_NOTES];
    int note_count;
} session;

typedef struct note {
    const patch *instrument;
    int pitch, steps, gain, pan;
} note;

static void play(session *take, int step, note wanted) {
    int found = 0;
    while (found < take->note_count &&
           (take->notes[found].instrument != wanted.instrument ||
            take->notes[found].pitch != wanted.pitch || take->notes[found].steps != wanted.steps))
        found++;
    if (found == MOST_NOTES)
        pcm_destroy(&take->notes[--found].sound);
    if (!take->notes[found].sound.samples) {
        int hold = wanted.steps * STEP_MILLISECONDS - STEP_MILLISECONDS / 5;
        take->notes[found].instrument = wanted.instrument;
        take->notes[found].pitch = wanted.pitch;
        take->notes[found].steps = wanted.steps;
        take->notes[found].sound = synth_note(wanted.instrument, wanted.pitch, hold);
        take->note_count = found + 1;
    }
    pcm_mix(&take->tape, &take->notes[found].sound, step * STEP_FRAMES, wanted.gain, wanted.pan);
}

static void play_sky(session *take, int bar) {
    const chord *harmony = &chords[progression[bar]];
    for (int i = 0; i < COUNT_OF(harmony->voices); i++)
        play(take, bar * BAR_STEPS,
             (note){&strings, harmony->voices[i], BAR_STEPS, 100, 70 * (i - 1)});
    for (int step = 0; step < BAR_STEPS; step++) {
        char sign = harp_figures[bar % 2][step];
        if (sign == '.')
            continue;
        int rung = sign - '0', pitch = harmony->voices[rung % 3] + OCTAVE * (1 + rung / 3);
        play(take, bar * BAR_STEPS + step, (note){&harp, pitch, 1, step % 4 ? 70 : 100, -60});
    }
}

static void play_bass(session *take, int bar) {
    const char *figure = bass_figures[bar % 2];
    for (int step = 0; step < BAR_STEPS; step++) {
        if (figure[step] == '-')
            continue;
        int interval = figure[step] <= '9' ? figure[step] - '0' : figure[step] - 'a' + 10;
        int steps = figure[step + 1] == '-' ? 2 : 1;
        play(take, bar * BAR_STEPS + step,
             (note){&bass, chords[progression[bar]].root + interval, steps, 100, 0});
    }
}

static void play_drums(session *take, int bar) {
    if (bar == 0)
        play(take, 0, (note){&cymbal, 0, 1, 100, -25});
    for (int drum = 0; drum < COUNT_OF(kit); drum++) {
        const char *hits = (bar < 6 ? kit[drum].groove : kit[drum].fill) + bar % 2 * BAR_STEPS;
        for (int step = 0; step < BAR_STEPS; step++)
            if (hits[step] != '.')
                play(take, bar * BAR_STEPS + step,
                     (note){kit[drum].instrument, kit[drum].pitch, 1, (hits[step] - '0') * 10,
                            kit[drum].pan});
    }
}

/* Of a name such as "Bb5". */
static int pitch_of(const char *name) {
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7};
    int flat = name[1] == 'b';
    return semitones[name[0] - 'A'] - flat + OCTAVE * (name[1 + flat] - '0' + 1);
}

static void play_lead(session *take, int bar) {
    int step = bar * BAR_STEPS;
    for (const char *name = melody[bar]; *name;) {
        char *rest;
        int steps = (int)strtol(strchr(name, ':') + 1, &rest, 10);
        if (*name != '-')
            play(take, step, (note){&lead, pitch_of(name), steps, 100, 30});
        step += steps;
        name = rest + strspn(rest, " ");
    }
}

pcm_buffer score_render(track which) {
    static const struct {
        void (*play_bar)(session *take, int bar);
        int bars, channels, echo;
    } parts[TRACK_COUNT] = {
        [TRACK_SKY] = {play_sky, COUNT_OF(progression), 2, 42},
        [TRACK_BASS] = {play_bass, COUNT_OF(progression), 1, 0},
        [TRACK_DRUMS] = {play_drums, 8, 2, 0},
        [TRACK_LEAD] = {play_lead, COUNT_OF(melody), 2, 30},
    };
    session take = {.tape = pcm_create(parts[which].bars * BAR_FRAMES, parts[which].channels)};
    for (int bar = 0; bar < parts[which].bars; bar++)
        parts[which].play_bar(&take, bar);
    if (parts[which].echo)
        pcm_echo(&take.tape, 3 * STEP_FRAMES, parts[which].echo, true);
    for (int i = 0; i < take.note_count; i++)
        pcm_destroy(&take.notes[i].sound);
    return take.tape;
}
