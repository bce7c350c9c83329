/* From events to voices, and from the state of the fight to the music's tracks. */
#include "soundscape.h"

#include "../view/space.h"
#include "score.h"

/* These leave room for a blast on top of all four tracks, with both volumes at their top. */
#define TRACK_GAIN 0.5f
#define EFFECT_GAIN 0.72f
#define EARSHOT 900.0f

enum {
    DANGER_RANGE = METRES(420),
    HEAT_A_KILL = SECONDS(5),
    FIERCE = SECONDS(6),
    HOTTEST = SECONDS(16)
};

static const struct {
    float gain;
    float carry; /* metres over which it keeps its full gain */
    int rest;    /* ticks before it may sound again, so that a swarm is not a roar */
    int priority;
} mix[NOISE_COUNT] = {
    [NOISE_LASER] = {0.36f, 30, 3, 0},
    [NOISE_ENEMY_LASER] = {0.40f, 70, 6, 0},
    [NOISE_MISSILE] = {0.55f, 60, 4, 1},
    [NOISE_HIT] = {0.34f, 200, 5, 0},
    [NOISE_SHIELD_HIT] = {0.62f, 30, 6, 2},
    [NOISE_SCRAPE] = {0.62f, 30, 6, 2},
    [NOISE_CRASH] = {0.75f, 30, 10, 2},
    [NOISE_DEFLECTION] = {0.30f, 200, 9, 0},
    [NOISE_POP] = {0.45f, 110, 5, 0},
    [NOISE_EXPLOSION] = {0.66f, 150, 6, 1},
    [NOISE_HUGE_EXPLOSION] = {0.80f, 400, 12, 2},
    [NOISE_ROLL] = {0.50f, 30, 4, 1},
    [NOISE_PICKUP] = {0.60f, 30, 4, 2},
    [NOISE_LOCK] = {0.20f, 0, 40, 1},
    [NOISE_ALARM] = {0.32f, 0, 45, 2},
    [NOISE_TARGETED] = {0.30f, 0, 25, 1},
    [NOISE_LANCE_CHARGE] = {0.55f, 600, 1, 3},
    [NOISE_LANCE_LOCK] = {0.40f, 0, 1, 3},
    [NOISE_LANCE] = {0.75f, 600, 1, 3},
    [NOISE_BOSS_HORN] = {0.70f, 0, SECONDS(4), 3},
    [NOISE_BOSS_END] = {0.85f, EARSHOT / 2, 1, 3},
    [NOISE_WAVE] = {0.70f, 0, 1, 3},
    [NOISE_FANFARE] = {0.70f, 0, 1, 3},
    [NOISE_MENU_MOVE] = {0.35f, 0, 1, 3},
    [NOISE_MENU_CHOOSE] = {0.50f, 0, 1, 3},
    [NOISE_ENGINE] = {0.22f, 0, 0, 4},
};

/* ---- Making the sounds ---- */

static void render_reels(void *user, sc_chunk chunk) {
    pcm_buffer *reels = user;
    for (int i = chunk.begin; i < chunk.end; i++)
        reels[i] = i < TRACK_COUNT ? score_render(i) : noise_render(i - TRACK_COUNT);
}

bool soundscape_open(soundscape *sound, sc_engine *engine, sc_error *error) {
    *sound = (soundscape){.engine = engine};
    sc_music_desc music = {0};
    pcm_buffer reels[TRACK_COUNT + NOISE_COUNT];
    sc_parallel_for(engine, COUNT_OF(reels), 1, render_reels, reels);
    bool fine = true;
    for (int i = 0; i < COUNT_OF(reels); i++) {
        sc_sound made = pcm_to_sound(engine, &reels[i], error);
        fine = fine && made.id;
        if (i < TRACK_COUNT)
            music.tracks[i] = (sc_track){.sound = made, .silent = true};
        else
            sound->noises[i - TRACK_COUNT] = made;
    }
    if (!fine)
        return false;
    sound->turbine = sc_play_sound(
        engine, sound->noises[NOISE_ENGINE],
        &(sc_play_desc){.loop = true, .silent = true, .priority = mix[NOISE_ENGINE].priority});
    return sc_play_music(engine, &music, error);
}

/* ---- Effects ---- */

static void play(soundscape *sound, noise which, sc_play_desc desc) {
    if (sound->rests[which] > 0)
        return;
    sound->rests[which] = mix[which].rest;
    desc.gain = EFFECT_GAIN * mix[which].gain;
    desc.priority = mix[which].priority;
    sc_play_sound(sound->engine, sound->noises[which], &desc);
}

void soundscape_play(soundscape *sound, noise which) {
    play(sound, which, (sc_play_desc){0});
}

/* A split screen has several pairs of ears. So the engine's listener stays at the origin, and each
 * sound is placed as the nearest player would hear it. */
static void play_at(soundscape *sound, const world *state, audience seats, noise which,
                    ivec3 position) {
    sc_vec3 nearest = {0, 0, EARSHOT};
    for (int i = seats.first; i < seats.first + seats.count; i++) {
        sc_vec3 offset = to_space(vector_between(state->ships[i].position, position));
        if (sc_vec3_length(offset) < sc_vec3_length(nearest))
            nearest =
                sc_quat_rotate(sc_quat_axis_angle(UP, to_radians(state->ships[i].heading)), offset);
    }
    float detune = (float)(sc_scramble((uint32_t)state->tick, which) % 13) / 100;
    if (sc_vec3_length(nearest) < EARSHOT)
        play(sound, which,
             (sc_play_desc){.pitch = 0.94f + detune,
                            .positioned = true,
                            .position = nearest,
                            .near_distance = mix[which].carry,
                            .far_distance = EARSHOT});
}

static noise noise_of(const ship *craft, event_kind kind) {
    bool is_pilot = craft->kind == SHIP_RIFTWING;
    switch (kind) {
    case EVENT_FIRED:
        return is_pilot ? NOISE_LASER : NOISE_ENEMY_LASER;
    case EVENT_LAUNCHED:
        return NOISE_MISSILE;
    case EVENT_HIT:
        return is_pilot ? NOISE_SHIELD_HIT : NOISE_HIT;
    case EVENT_DESTROYED:
        return craft->kind == SHIP_BOSS                  ? NOISE_BOSS_END
               : craft->kind == SHIP_MITE                ? NOISE_POP
               : is_pilot || craft->kind >= SHIP_GUNSHIP ? NOISE_HUGE_EXPLOSION
                                                         : NOISE_EXPLOSION;
    case EVENT_SCRAPED:
        return NOISE_SCRAPE;
    case EVENT_CRASHED:
        return NOISE_CRASH;
    case EVENT_DEFLECTED:
        return NOISE_DEFLECTION;
    case EVENT_COLLECTED:
        return NOISE_PICKUP;
    default:
        return NOISE_ROLL; /* an arrival whooshes too */
    }
}

static void observe_lance(soundscape *sound, const world *state, audience seats) {
    const boss_fight *fight = &state->boss;
    if (fight->lance == LANCE_LOCKED && is_watched(seats, fight->quarry))
        soundscape_play(sound, NOISE_LANCE_LOCK);
    else if (fight->lance != LANCE_LOCKED)
        play_at(sound, state, seats,
                fight->lance == LANCE_FIRING ? NOISE_LANCE : NOISE_LANCE_CHARGE,
                state->ships[BOSS_SHIP].position);
}

static void observe_ship(soundscape *sound, const world *state, audience seats, int index,
                         uint32_t kinds) {
    enum { UNPLACED = EVENT_LOCKED | EVENT_TARGETED | EVENT_LANCE | EVENT_BOSS_STAGE };
    const ship *craft = &state->ships[index];
    if ((kinds & EVENT_LOCKED) && is_watched(seats, index))
        soundscape_play(sound, NOISE_LOCK);
    if ((kinds & EVENT_TARGETED) && is_watched(seats, index))
        soundscape_play(sound, NOISE_TARGETED);
    if (kinds & EVENT_LANCE)
        observe_lance(sound, state, seats);
    if (kinds & EVENT_BOSS_STAGE)
        soundscape_play(sound, NOISE_BOSS_HORN);
    if ((kinds & EVENT_DESTROYED) && craft->kind != SHIP_MITE)
        sound->heat += HEAT_A_KILL;
    if ((kinds & EVENT_HIT) && index < MAX_PILOTS)
        sound->heat += HEAT_A_KILL / 4;
    for (kinds &= ~(uint32_t)UNPLACED; kinds; kinds &= kinds - 1)
        play_at(sound, state, seats, noise_of(craft, kinds & -kinds), craft->position);
}

void soundscape_observe(soundscape *sound, const world *state, audience seats, uint32_t subject,
                        uint32_t kinds) {
    if (!sound->in_match)
        return;
    if (subject == MATCH_SUBJECT) {
        if (!(kinds & EVENT_WAVE_BEGAN) || !world_boss(state, NULL)) /* which has its own horn */
            soundscape_play(sound, kinds & EVENT_WAVE_CLEARED ? NOISE_FANFARE : NOISE_WAVE);
    } else if (subject < FIRST_SHOT_SUBJECT) {
        observe_ship(sound, state, seats, (int)subject, kinds);
    } else {
        const shot *spent = &state->shots[subject - FIRST_SHOT_SUBJECT];
        if (spent->kind == SHOT_MISSILE)
            play_at(sound, state, seats, NOISE_EXPLOSION, spent->position);
    }
}

/* ---- Music ---- */

static bool danger_is_near(const world *state, int index) {
    bool duel = state->setup.mode == MODE_DUEL;
    for (int i = duel ? 0 : MAX_PILOTS; i < state->ship_count; i++)
        if (i != index && is_flying(&state->ships[i]) &&
            within(state->ships[i].position, state->ships[index].position, DANGER_RANGE))
            return true;
    return false;
}

/* The bass comes with a wave, the drums with danger, and the tune with a fierce fight. */
static unsigned tracks_for(const soundscape *sound, mood wanted, const world *state,
                           audience seats) {
    unsigned tracks = 1u << TRACK_SKY;
    if (wanted == MOOD_TITLE)
        return (1u << TRACK_COUNT) - 1;
    if (wanted == MOOD_MENU)
        return tracks | 1u << TRACK_BASS;
    if (!sound->in_match || state->phase != PHASE_BATTLE)
        return tracks;
    tracks |= 1u << TRACK_BASS;
    for (int i = seats.first; i < seats.first + seats.count; i++)
        if (sound->heat > 0 || danger_is_near(state, i))
            tracks |= 1u << TRACK_DRUMS;
    bool tune_is_playing = sound->tracks >> TRACK_LEAD & 1;
    if (sound->heat > (tune_is_playing ? 0 : FIERCE) || state->mites > 0 || world_boss(state, NULL))
        tracks |= 1u << TRACK_LEAD | 1u << TRACK_DRUMS;
    return tracks;
}

static void follow_ships(soundscape *sound, const world *state, audience seats) {
    float thrust = 0;
    for (int i = seats.first; sound->in_match && i < seats.first + seats.count; i++) {
        const ship *craft = &state->ships[i];
        float own = (float)craft->speed / (float)traits_of[SHIP_RIFTWING].speed;
        if (!is_flying(craft))
            continue;
        thrust = own > thrust ? own : thrust;
        if (world_missile_threat(state, i))
            soundscape_play(sound, NOISE_ALARM);
    }
    sc_fade_voice(sound->engine, sound->turbine, mix[NOISE_ENGINE].gain * thrust, 0.1f);
    sc_set_voice_pitch(sound->engine, sound->turbine, 0.5f + 0.5f * thrust);
}

void soundscape_step(soundscape *sound, mood wanted, const world *state, audience seats) {
    sound->in_match = wanted == MOOD_MATCH && state;
    sound->heat = clamp(sound->heat - 1, 0, HOTTEST);
    for (int i = 0; i < NOISE_COUNT; i++)
        sound->rests[i] -= sound->rests[i] > 0;
    follow_ships(sound, state, seats);
    if (sound->in_match && state->boss.stage == BOSS_SINKING && state->tick % 14 == 0)
        play_at(sound, state, seats, NOISE_EXPLOSION, state->ships[BOSS_SHIP].position);

    unsigned tracks = tracks_for(sound, wanted, state, seats);
    for (int i = 0; i < TRACK_COUNT; i++) {
        bool on = tracks >> i & 1;
        if ((tracks ^ sound->tracks) >> i & 1)
            sc_fade_track(sound->engine, i, on ? TRACK_GAIN : 0, on ? 0.4f : 2.0f);
    }
    sound->tracks = tracks;
}
