/* The whole state of a match, and the one function that moves it on.
 *
 * The state is flat integers with no pointers and no padding, so the engine can copy it, hash it
 * and roll it back. Raise RULES_VERSION with any change under rules/ that alters a match. */
#ifndef RIFTWING_WORLD_H
#define RIFTWING_WORLD_H

#include "landscape.h"

#include <scanout/collision.h>
#include <scanout/states.h>

enum {
    RULES_VERSION = 2,
    OLDEST_RULES_VERSION = 1, /* whose replays still play */
    MAX_PILOTS = 4,           /* ships 0 to 3 are theirs, and the enemies' follow */
    MAX_ENEMIES = 10000,
    LARGEST_WAVE = 1000,
    MAX_SHIPS = MAX_PILOTS + MAX_ENEMIES,
    MAX_SHOTS = 256,
    MAX_PICKUPS = 12,
    MAX_VOLLEYS = 12,
    NOBODY = -1
};

enum {
    FULL_SHIELD = 100,
    FULL_ENERGY = SECONDS(3) * 2,
    MOST_MISSILES = 12,
    BEST_LASER = 3,
    BEST_COMBO = 8,
    COMBO_TICKS = SECONDS(5),
    ROLL_TICKS = 36,
    ARRIVAL_TICKS = 40,
    WAVE_BONUS = 500,
    HIGHEST_SCORE = 999999999,
    DUEL_KILLS = 5,
    DUEL_TICKS = SECONDS(180)
};

/* ---- What goes in ---- */

typedef enum match_mode { MODE_WAVES, MODE_DUEL, MODE_COUNT } match_mode;
typedef enum difficulty { EASY, NORMAL, HARD, DIFFICULTY_COUNT } difficulty;

typedef struct match_setup {
    uint32_t seed;
    uint32_t swarm; /* if not 0, every wave is a swarm of this many ships */
    uint8_t mode, difficulty;
    uint8_t endless;   /* nobody runs out of lives or time */
    uint8_t landscape; /* a landscape_kind */
} match_setup;

enum { STICK_TRAVEL = 127 };
enum { HOLD_LASER = 1, HOLD_MISSILE = 2, HOLD_BOOST = 4, HOLD_BRAKE = 8, HOLD_ROLL = 16 };

typedef struct pilot_input {
    int8_t turn, climb; /* right and up are positive */
    uint8_t buttons;
} pilot_input;

/* ---- The state ---- */

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef enum ship_kind {
    SHIP_NONE,
    SHIP_RIFTWING, /* a pilot's */
    SHIP_MITE,     /* swarms round a hive, and dies with it */
    SHIP_RAIDER,
    SHIP_LANCER,
    SHIP_GUNSHIP,
    SHIP_HIVE,
    SHIP_TURRET, /* the boss's parts */
    SHIP_REACTOR,
    SHIP_BOSS,
    SHIP_KINDS
} ship_kind;

typedef struct ship {
    ivec3 position, velocity;
    int16_t heading, pitch, bank, speed;
    int16_t turn_rate, pitch_rate;
    int16_t hull;   /* at 0 it is a wreck, which keeps its slot for the rest of the tick */
    int16_t reload; /* ticks until it can fire */
    uint8_t kind;
    uint8_t flash; /* ticks for which a hit still shows */

    /* Enemies only. */
    uint8_t posture;  /* the mind's state as others may see it: that of the last tick */
    uint8_t trigger;  /* the mind wants to fire */
    int8_t quarry;    /* the pilot that it hunts */
    int8_t attacker;  /* the pilot who last hit it */
    int16_t fuse;     /* ticks until it blows up, or 0 */
    int16_t leader;   /* the ship that it forms up on, or NOBODY */
    int16_t station;  /* its place in the formation */
    int16_t throttle; /* the speed that the mind wants */
    int16_t floor;    /* in metres: how high the ground ahead is */
    ivec3 goal;       /* where the mind wants to go */
    sc_machine mind;
} ship;

typedef enum shot_kind { SHOT_NONE, SHOT_LASER, SHOT_PLASMA, SHOT_MISSILE } shot_kind;

typedef struct shot {
    ivec3 position, velocity;
    int16_t life; /* at 0 it is spent, and keeps its slot for the rest of the tick */
    int16_t owner, target;
    uint8_t kind, damage;
} shot;

typedef enum pickup_kind {
    PICKUP_NONE,
    PICKUP_REPAIR,
    PICKUP_MISSILES,
    PICKUP_LASER,
    PICKUP_KINDS
} pickup_kind;

typedef struct pickup {
    ivec3 position, velocity;
    int16_t kind, life;
} pickup;

typedef struct pilot {
    int32_t score, kills, deaths;
    int16_t lives; /* the ship being flown counts; 0 means out of the match */
    int16_t shield, energy, missiles, laser;
    int16_t combo;
    int16_t target; /* the ship in the sights, or NOBODY */
    /* Timers, in ticks. */
    int16_t combo_time, respawn_time, safe_time, recharge_delay, missile_reload, scrape_time;
    int16_t roll_time;
    int8_t roll_direction;
    uint8_t boosting, buttons;
    uint8_t last_pickup;
} pilot;

/* What the results say of a pilot. Bolts and missiles count alike, and each hits at most once. */
typedef struct tally {
    int32_t shots_fired, shots_hit;
    int32_t ticks_flown; /* until the last ship was lost, or the match ended */
} tally;

/* How hard the enemy and the ground press a pilot. */
typedef struct peril {
    int32_t steady_ticks; /* since the stick last moved much: gunners find a steady pilot's range */
    int8_t turn, climb;   /* where it was then */
    int16_t volley_rest;  /* ticks until the next gunner may take aim */
    int16_t crash_time;   /* ticks until another crash counts */
    int16_t ground_time;  /* ticks for which the ground still counts as too near */
} peril;

/* A gunner takes aim, which everybody can see, and then fires a few shots. */
typedef struct volley {
    int16_t gunner;
    int16_t aim_time;  /* ticks until the next shot */
    int16_t turn_rate; /* the quarry's, when aim was taken */
    int8_t quarry;
    uint8_t fired, shots; /* it is over when they are equal */
    uint8_t warning;      /* what `aim_time` began as */
} volley;

#define BOSS_NAME "DREADNOUGHT"

/* The three in the middle each have their own weak points, and shield the others. */
typedef enum boss_stage {
    BOSS_ABSENT,
    BOSS_ARRIVING,
    BOSS_TURRETS,
    BOSS_REACTORS,
    BOSS_CORE,
    BOSS_SINKING,
    BOSS_WRECKED
} boss_stage;

/* The boss's heavy beam follows a pilot, stands still for a moment, and fires along that line. */
typedef enum lance_stage { LANCE_IDLE, LANCE_CHARGING, LANCE_LOCKED, LANCE_FIRING } lance_stage;

enum {
    BOSS_SHIP = MAX_PILOTS, /* its parts take the next slots */
    BOSS_PARTS = 6,
    BOSS_SINKING_TICKS = SECONDS(4),
    BOSS_WRECKED_TICKS = 140,
    LANCE_CHARGING_TICKS = 90,
    LANCE_LOCKED_TICKS = 84,
    LANCE_FIRING_TICKS = 30,
    LANCE_RADIUS = METRES(9)
};

typedef struct boss_fight {
    int32_t stage, stage_ticks;
    int32_t toughness; /* its hulls, in percent of their traits */
    int32_t lance, lance_ticks;
    int32_t quarry;     /* the pilot whom the lance is for */
    uint32_t burnt;     /* a bit for each pilot whom this beam has hit */
    ivec3 wreck;        /* where it blew up */
    ivec3 mark, impact; /* the point that it aims through, and where it ends */
} boss_fight;

typedef enum match_phase { PHASE_LULL, PHASE_BATTLE, PHASE_ENDING, PHASE_OVER } match_phase;

typedef struct world {
    int32_t version; /* of the rules that this match is played by */
    match_setup setup;
    tally tallies[MAX_PILOTS];
    peril perils[MAX_PILOTS];
    volley volleys[MAX_VOLLEYS];
    boss_fight boss;
    uint8_t shot_has_hit[MAX_SHOTS];

    /* The rest is the state of version 1, whose replays hold hashes of it: add nothing here. */
    match_setup setup_as_given;
    int32_t players;     /* who send input */
    int32_t pilot_count; /* one more, if a lone player duels a bot */
    int32_t tick;
    sc_random dice;
    int32_t phase, phase_ticks;
    int32_t wave;
    int32_t enemies, mites; /* alive; the second are among the first */
    int32_t drops;          /* pick-ups so far, which come in a fixed rotation */
    int32_t ship_count;     /* slots in use, the pilots' included */
    pilot pilots[MAX_PILOTS];
    pickup pickups[MAX_PICKUPS];
    shot shots[MAX_SHOTS];
    ship ships[MAX_SHIPS]; /* last, so that the unused ones need not be copied */
} world;

#pragma GCC diagnostic pop

typedef struct ship_traits {
    int32_t radius;
    int16_t hull, speed, turn_rate, reload;
    int16_t points;
} ship_traits;

extern const ship_traits traits_of[SHIP_KINDS];

static inline bool is_flying(const ship *craft) {
    return craft->kind != SHIP_NONE && craft->hull > 0;
}

static inline int full_hull_of(const world *state, const ship *craft) {
    int hull = traits_of[craft->kind].hull;
    return craft->kind < SHIP_TURRET ? hull : hull * state->boss.toughness / 100;
}

/* True for a part of the boss that nothing can hurt yet, or any more. */
static inline bool is_shielded(const world *state, const ship *craft) {
    return craft->kind >= SHIP_TURRET &&
           state->boss.stage != BOSS_TURRETS + craft->kind - SHIP_TURRET;
}

/* While the boss goes down the ships fly themselves, unharmed, so that their pilots can watch. */
static inline bool is_finale(const world *state) {
    return state->boss.stage >= BOSS_SINKING;
}

static inline bool is_under_way(const volley *salvo) {
    return salvo->fired < salvo->shots;
}

/* ---- What comes out ---- */

/* An event's subject is a ship's index, or one of these. Its details are in the state. */
enum { FIRST_SHOT_SUBJECT = MAX_SHIPS, MATCH_SUBJECT = FIRST_SHOT_SUBJECT + MAX_SHOTS };

typedef enum event_kind {
    EVENT_ARRIVED = 1 << 0, /* ships */
    EVENT_FIRED = 1 << 1,
    EVENT_LAUNCHED = 1 << 2,
    EVENT_HIT = 1 << 3,
    EVENT_DESTROYED = 1 << 4,
    EVENT_SCRAPED = 1 << 5, /* pilots' ships */
    EVENT_ROLLED = 1 << 6,
    EVENT_LOCKED = 1 << 7,
    EVENT_COLLECTED = 1 << 8,
    EVENT_SCORED = 1 << 9,
    EVENT_BURST = 1 << 10,      /* shots */
    EVENT_WAVE_BEGAN = 1 << 11, /* the match */
    EVENT_WAVE_CLEARED = 1 << 12,
    EVENT_MATCH_ENDED = 1 << 13,
    EVENT_CRASHED = 1 << 14,    /* a pilot's ship, along with EVENT_SCRAPED */
    EVENT_TARGETED = 1 << 15,   /* a pilot's ship, at which a gunner takes aim */
    EVENT_DEFLECTED = 1 << 16,  /* a shielded part */
    EVENT_BOSS_STAGE = 1 << 17, /* the boss, whose stage has changed */
    EVENT_LANCE = 1 << 18       /* the boss, whose lance has gone on to its next stage */
} event_kind;

enum { MAX_EVENTS = 1024 }; /* a tick's later ones are dropped; the state never depends on them */

typedef struct event_list {
    struct {
        uint32_t subject, kind;
    } items[MAX_EVENTS];
    int count;
} event_list;

/* ---- Running it ---- */

/* Working memory for world_step, which carries nothing from one tick to the next. */
typedef struct workspace {
    sc_engine *engine; /* for its jobs; may be NULL */
    sc_collider *collider;
    sc_body bodies[MAX_SHOTS + MAX_SHIPS];
    event_list events;
} workspace;

workspace *workspace_create(sc_engine *engine, sc_error *error);
void workspace_destroy(workspace *work);

/* Fills in a zeroed state. Fails if the set-up, which may come from a file, is out of range. */
bool world_begin(world *state, uint32_t version, const match_setup *setup, int players,
                 sc_error *error);

/* Runs one tick, with an input for each player and a bit for each who is still there. */
const event_list *world_step(world *state, const pilot_input *inputs, uint32_t present,
                             workspace *work);

size_t world_used_size(const world *state);
uint64_t world_hash(const world *state);

/* The boss while it flies, or NULL. Its `hull` out of `*full_hull` is what is left of the whole
 * fight, its parts included. `full_hull` may be NULL. */
const ship *world_boss(const world *state, int *full_hull);

/* The nearest missile that is homing on a ship, or NULL. */
const shot *world_missile_threat(const world *state, int index);

/* Where a part of the boss is mounted, in metres on its model. False once the part is gone. */
bool world_boss_part(const world *state, int part, ivec3 *place);

/* What a pilot should be told, the more urgent later. */
typedef enum pilot_warning {
    WARNING_NONE,
    WARNING_STEADY, /* the gunners have found the range: change course */
    WARNING_GROUND,
    WARNING_LANCE_CHARGING,
    WARNING_MISSILE,
    WARNING_LANCE_LOCKED
} pilot_warning;

pilot_warning world_warning(const world *state, int index);

/* The pilot with the most kills, or NOBODY for a draw. */
int world_duel_leader(const world *state);

/* The percentage of a pilot's shots that hit; 0 if none was fired. */
int world_accuracy(const world *state, int index);

/* How well a pilot has done so far: 'S', which is the best, or 'A' to 'D'. */
char world_rank(const world *state, int index);

#endif
