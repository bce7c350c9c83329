/* The director: it sends the waves, referees a duel and ends the match. */
#include "landscape.h"
#include "systems.h"

enum {
    FIRST_LULL = SECONDS(2),
    LULL = SECONDS(5),
    ENDING = SECONDS(3),
    SQUAD = 3,
    MITES_A_HIVE = 250,
    ARRIVAL_DISTANCE = METRES(480),
    HIVE_SPACING = METRES(230),
    HUNTER_DISTANCE = METRES(300),
    MOST_FIGHTERS = 12, /* with so many about, no reinforcements come */
    DUEL_DROP_INTERVAL = SECONDS(15)
};

static wave_plan plan_wave(const world *state) {
    const tuning *tuned = tuning_of(state);
    if (state->setup.swarm)
        return (wave_plan){.swarm = (int)state->setup.swarm};
    int beyond = state->wave - 1 - tuned->wave_count, repeated = tuned->repeated_waves;
    wave_plan plan = tuned->waves[beyond < 0 ? state->wave - 1
                                             : tuned->wave_count - repeated + beyond % repeated];
    if (plan.swarm < LARGEST_WAVE && !plan.boss) /* more pilots and later rounds bring more */
        plan.raider_squads +=
            state->pilot_count - 1 + (beyond < 0 ? 0 : lesser(1 + beyond / repeated, 8));
    return plan;
}

/* ---- Arrivals. A wave begins with no enemy left, so its ships take the slots in order. ---- */

int add_enemy(tick_context *tick, ship_kind kind, ivec3 position, int32_t heading) {
    world *state = tick->state;
    const ship_traits *traits = &traits_of[kind];
    int32_t ground =
        greater(landscape_height(state->setup.landscape, position.x, position.z), WATER_LEVEL);
    position.y = greater(position.y, ground + METRES(25) + 2 * traits->radius);
    int index = state->ship_count++;
    state->ships[index] = (ship){.kind = (uint8_t)kind,
                                 .position = position,
                                 .heading = (int16_t)wrap_angle(heading),
                                 .speed = traits->speed,
                                 .hull = traits->hull,
                                 .reload = (int16_t)sc_random_int(&state->dice, 0, traits->reload),
                                 .attacker = NOBODY,
                                 .leader = NOBODY};
    state->enemies++;
    if (kind == SHIP_MITE)
        state->mites++;
    else
        announce(tick, index, EVENT_ARRIVED);
    return index;
}

static void add_group(tick_context *tick, ship_kind kind, int followers, ivec3 position,
                      int32_t heading) {
    world *state = tick->state;
    int leader = add_enemy(tick, kind, position, heading);
    bool is_swarm = kind == SHIP_HIVE;
    for (int station = 1; station <= followers; station++) {
        int32_t facing = is_swarm ? sc_random_int(&state->dice, 0, FULL_TURN - 1) : heading;
        ivec3 offset = is_swarm ? roll_offset(&state->dice, METRES(100), METRES(40))
                                : wedge_station(station, heading);
        int index = add_enemy(tick, is_swarm ? SHIP_MITE : kind,
                              vector_add(state->ships[leader].position, offset), facing);
        state->ships[index].leader = (int16_t)leader;
        state->ships[index].station = (int16_t)station;
    }
}

void add_reinforcements(tick_context *tick, ship_kind kind, ivec3 position, int32_t heading) {
    const world *state = tick->state;
    int fighters = 0;
    for (const ship *each = state->ships; each < state->ships + state->ship_count; each++)
        fighters += is_flying(each) && (each->kind == SHIP_RAIDER || each->kind == SHIP_LANCER);
    if (fighters < MOST_FIGHTERS && state->ship_count + SQUAD <= MAX_SHIPS)
        add_group(tick, kind, SQUAD - 1, position, heading);
}

/* There is no sitting a wave out: raiders jump in behind a pilot who keeps to one course. */
static void send_hunters(tick_context *tick) {
    world *state = tick->state;
    int delay = tuning_of(state)->hunter_delay;
    for (int i = 0; delay && i < state->pilot_count; i++) {
        const ship *idler = &state->ships[i];
        if (!is_flying(idler) || state->perils[i].steady_ticks % delay != delay - 1)
            continue;
        ivec3 behind = vector_from_angles(idler->heading, 0, -HUNTER_DISTANCE);
        add_reinforcements(tick, SHIP_RAIDER, vector_add(idler->position, behind), idler->heading);
    }
}

/* On a sunflower's spiral, so that a larger swarm is wider and no denser. */
static void add_swarm(tick_context *tick, int ships, const ship *pilot_ship) {
    int hives = (ships + MITES_A_HIVE - 1) / MITES_A_HIVE;
    int32_t reach = HIVE_SPACING / 16 * sc_fixed_sqrt((uint64_t)greater(hives - 1, 0) * 256);
    ivec3 middle =
        vector_add(pilot_ship->position,
                   vector_from_angles(pilot_ship->heading, 0, ARRIVAL_DISTANCE + reach / 2));
    for (int i = 0; i < hives; i++) {
        int32_t radius = HIVE_SPACING / 16 * sc_fixed_sqrt((uint64_t)i * 256);
        ivec3 place = vector_add(middle, vector_from_angles(i * GOLDEN_ANGLE, 0, radius));
        int share = ships * (i + 1) / hives - ships * i / hives;
        add_group(tick, SHIP_HIVE, share - 1, place, pilot_ship->heading + HALF_TURN);
    }
}

/* The first group comes from straight ahead; the rest from farther off, and ever wider. */
static void begin_wave(tick_context *tick) {
    world *state = tick->state;
    state->wave++;
    wave_plan plan = plan_wave(state);
    const ship *anchor =
        &state->ships[greater(nearest_pilot(state, state->ships[0].position, NOBODY), 0)];
    if (plan.boss)
        boss_arrive(tick, anchor);
    int fighters = plan.raider_squads + plan.lancer_squads;
    for (int i = 0; i < fighters + plan.gunships; i++) {
        ship_kind kind = i < plan.raider_squads ? SHIP_RAIDER
                         : i < fighters         ? SHIP_LANCER
                                                : SHIP_GUNSHIP;
        int32_t bearing = anchor->heading + DEGREES(28) * ((i + 1) / 2) * (i % 2 ? 1 : -1);
        ivec3 offset = vector_from_angles(bearing, 0, ARRIVAL_DISTANCE + METRES(110) * i);
        add_group(tick, kind, kind == SHIP_GUNSHIP ? 0 : SQUAD - 1,
                  vector_add(anchor->position, offset), bearing + DEGREES(130));
    }
    add_swarm(tick, plan.swarm, anchor);
}

/* ---- Phases ---- */

static void enter_phase(tick_context *tick, match_phase phase, event_kind news) {
    tick->state->phase = phase;
    tick->state->phase_ticks = 0;
    announce(tick, MATCH_SUBJECT, news);
}

static int pilots_left(const world *state) {
    int count = 0;
    for (int i = 0; i < state->pilot_count; i++)
        count += state->pilots[i].lives > 0;
    return count;
}

static void direct_waves(tick_context *tick) {
    world *state = tick->state;
    if (pilots_left(state) == 0) {
        enter_phase(tick, PHASE_ENDING, EVENT_MATCH_ENDED);
    } else if (state->phase == PHASE_BATTLE && state->enemies == 0 && !is_finale(state)) {
        for (int i = 0; i < state->pilot_count; i++)
            if (state->pilots[i].lives > 0)
                pilot_add_points(&state->pilots[i], WAVE_BONUS * state->wave);
        enter_phase(tick, PHASE_LULL, EVENT_WAVE_CLEARED);
    } else if (state->phase == PHASE_LULL &&
               state->phase_ticks >= (state->wave ? LULL : FIRST_LULL)) {
        begin_wave(tick);
        enter_phase(tick, PHASE_BATTLE, EVENT_WAVE_BEGAN);
    } else if (state->phase == PHASE_BATTLE && !is_finale(state)) {
        send_hunters(tick);
    }
}

static bool duel_is_decided(const world *state) {
    int leader = world_duel_leader(state);
    return pilots_left(state) < 2 ||
           (!state->setup.endless &&
            (state->tick >= DUEL_TICKS ||
             (leader != NOBODY && state->pilots[leader].kills >= DUEL_KILLS)));
}

static void direct_duel(tick_context *tick) {
    world *state = tick->state;
    if (duel_is_decided(state)) {
        enter_phase(tick, PHASE_ENDING, EVENT_MATCH_ENDED);
    } else if (state->phase == PHASE_LULL) {
        enter_phase(tick, PHASE_BATTLE, EVENT_WAVE_BEGAN);
    } else if (state->phase_ticks % DUEL_DROP_INTERVAL == 0) {
        const ship *near = &state->ships[sc_random_int(&state->dice, 0, state->pilot_count - 1)];
        pickup_drop(state, vector_add(near->position, roll_offset(&state->dice, METRES(260), 0)));
    }
}

void director_step(tick_context *tick) {
    world *state = tick->state;
    state->phase_ticks++;
    if (state->phase >= PHASE_ENDING)
        state->phase = state->phase_ticks < ENDING ? PHASE_ENDING : PHASE_OVER;
    else if (state->setup.mode == MODE_DUEL)
        direct_duel(tick);
    else
        direct_waves(tick);
}
