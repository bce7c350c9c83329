/* What touches what, and the damage, losses and points that follow. */
#include "systems.h"

#include <string.h>

enum { GROUP_PILOT = 1, GROUP_ENEMY = 2, GROUP_SHOT = 4 };

enum {
    PILOT_SHOT_RADIUS = METRES(4), /* half a tick's travel, so that no ship slips between two */
    ENEMY_SHOT_RADIUS = METRES(1),
    BLAST_RADIUS = METRES(42),
    BLAST_DAMAGE = 30,
    MOST_BLAST_VICTIMS = 96,
    RAM_DAMAGE = 40,
    RAM_TICKS = 20,
    FLASH_TICKS = 6,
    RESPAWN_TICKS = SECONDS(3),
    KILLS_A_DROP = 4
};

/* ---- Losses ---- */

static void reward(tick_context *tick, int index, const ship *victim) {
    pilot *flyer = &tick->state->pilots[index];
    pilot_add_points(flyer, traits_of[victim->kind].points * flyer->combo);
    flyer->combo_time = COMBO_TICKS;
    announce(tick, index, EVENT_SCORED);
    if (victim->kind == SHIP_MITE) /* they keep a combo alive, and no more */
        return;
    flyer->combo += flyer->combo < BEST_COMBO;
    flyer->kills++;
    if (flyer->kills % KILLS_A_DROP == 0 ||
        (victim->kind >= SHIP_GUNSHIP && victim->kind != SHIP_TURRET))
        pickup_drop(tick->state, victim->position);
}

void light_fuse(ship *craft, int32_t ticks, int attacker) {
    if (craft->fuse == 0) {
        craft->fuse = (int16_t)(1 + ticks);
        craft->attacker = (int8_t)attacker;
    }
}

static void doom_swarm(world *state, int hive) {
    for (int i = hive + 1; i < state->ship_count && state->ships[i].leader == hive; i++)
        light_fuse(&state->ships[i], sc_random_int(&state->dice, 10, SECONDS(3)),
                   state->ships[hive].attacker);
}

void ship_destroy(tick_context *tick, int index) {
    world *state = tick->state;
    ship *victim = &state->ships[index];
    victim->hull = 0;
    announce(tick, index, EVENT_DESTROYED);
    if (victim->attacker != NOBODY)
        reward(tick, victim->attacker, victim);
    if (index < MAX_PILOTS) {
        pilot *flyer = &state->pilots[index];
        flyer->deaths++;
        flyer->lives -= state->setup.mode == MODE_WAVES && !state->setup.endless;
        flyer->respawn_time = RESPAWN_TICKS;
        flyer->target = NOBODY;
        flyer->boosting = false;
        return;
    }
    state->enemies--;
    state->mites -= victim->kind == SHIP_MITE;
    if (victim->kind == SHIP_HIVE)
        doom_swarm(state, index);
}

/* Returns what gets through to the hull. */
static int soak_with_shield(const world *state, pilot *flyer, int damage) {
    const tuning *tuned = tuning_of(state);
    int percent =
        tuned->harm[state->setup.difficulty] + tuned->harm_a_wave * lesser(state->wave, 60);
    bool against_machines =
        state->setup.mode == MODE_WAVES || (state->players == 1 && flyer == &state->pilots[0]);
    if (against_machines)
        damage = damage * percent / 100;
    damage += damage * harm_for_idling(&state->perils[flyer - state->pilots]) / 100;
    int soaked = lesser(damage, flyer->shield);
    flyer->shield -= soaked;
    flyer->recharge_delay = (int16_t)tuned->recharge_delay;
    return damage - soaked;
}

void ship_damage(tick_context *tick, int index, int damage, int attacker) {
    world *state = tick->state;
    ship *victim = &state->ships[index];
    if (!is_flying(victim))
        return;
    if (index < MAX_PILOTS) {
        if (state->pilots[index].safe_time > 0 || state->phase >= PHASE_ENDING || is_finale(state))
            return;
        damage = soak_with_shield(state, &state->pilots[index], damage);
    } else if (is_shielded(state, victim)) {
        victim->flash = FLASH_TICKS;
        announce(tick, index, EVENT_DEFLECTED);
        return;
    } else if (victim->kind >= SHIP_TURRET) {
        damage = boss_absorb(tick, index, damage);
    }
    if (attacker != NOBODY && attacker < MAX_PILOTS)
        victim->attacker = (int8_t)attacker;
    victim->flash = FLASH_TICKS;
    victim->hull -= lesser(damage, victim->hull);
    if (victim->hull > 0)
        announce(tick, index, EVENT_HIT);
    else
        ship_destroy(tick, index);
}

/* ---- Contacts. Shots are the first MAX_SHOTS bodies, and ships follow. ---- */

static sc_point point_of(ivec3 position) {
    return (sc_point){position.x, position.y, position.z};
}

static sc_body body_of_shot(const world *state, const shot *flying) {
    bool friendly = flying->owner < MAX_PILOTS, duel = state->setup.mode == MODE_DUEL;
    return (sc_body){.center = point_of(flying->position),
                     .radius = friendly ? PILOT_SHOT_RADIUS : ENEMY_SHOT_RADIUS,
                     .groups = GROUP_SHOT,
                     .ignores = GROUP_SHOT | (friendly && !duel ? GROUP_PILOT : GROUP_ENEMY)};
}

static sc_body body_of_ship(const ship *craft) {
    if (!is_flying(craft))
        return (sc_body){0};
    uint16_t group = craft->kind == SHIP_RIFTWING ? GROUP_PILOT : GROUP_ENEMY;
    return (sc_body){.center = point_of(craft->position),
                     .radius = traits_of[craft->kind].radius,
                     .groups = group,
                     .ignores = group};
}

/* Mites go up in a ripple that spreads from the middle. */
static void blast(tick_context *tick, const shot *missile) {
    sc_body reach = {.center = point_of(missile->position),
                     .radius = BLAST_RADIUS,
                     .ignores = GROUP_SHOT | GROUP_PILOT};
    int32_t victims[MOST_BLAST_VICTIMS];
    int count = sc_find_bodies(tick->work->collider, &reach, victims, MOST_BLAST_VICTIMS);
    for (int i = 0; i < lesser(count, MOST_BLAST_VICTIMS); i++) {
        ship *victim = &tick->state->ships[victims[i] - MAX_SHOTS];
        int32_t distance = vector_length(vector_between(missile->position, victim->position));
        if (victim->kind == SHIP_MITE)
            light_fuse(victim, distance / METRES(2), missile->owner);
        else
            ship_damage(tick, victims[i] - MAX_SHOTS, BLAST_DAMAGE, missile->owner);
    }
}

static void shot_meets_ship(tick_context *tick, int shot_index, int ship_index) {
    world *state = tick->state;
    shot *flying = &state->shots[shot_index];
    bool dodged = ship_index < MAX_PILOTS && state->pilots[ship_index].roll_time > 0;
    if (flying->life == 0 || flying->owner == ship_index || dodged ||
        !is_flying(&state->ships[ship_index]))
        return;
    if (flying->owner < MAX_PILOTS && !state->shot_has_hit[shot_index])
        state->tallies[flying->owner].shots_hit++;
    state->shot_has_hit[shot_index] = true;
    ship_damage(tick, ship_index, flying->damage, flying->owner);
    /* Shots go through mites, or a swarm would be a wall; a missile stops for one that it chose. */
    if (state->ships[ship_index].kind == SHIP_MITE && flying->target != ship_index)
        return;
    flying->life = 0;
    announce(tick, FIRST_SHOT_SUBJECT + shot_index, EVENT_BURST);
    if (flying->kind == SHOT_MISSILE && flying->owner < MAX_PILOTS)
        blast(tick, flying);
}

bool pilot_bump(tick_context *tick, int index, ivec3 push) {
    ship *craft = &tick->state->ships[index];
    pilot *flyer = &tick->state->pilots[index];
    craft->position = vector_add(craft->position, push);
    if (flyer->scrape_time > 0)
        return false;
    flyer->scrape_time = RAM_TICKS;
    return true;
}

static void pilot_meets_enemy(tick_context *tick, int index, int enemy_index, sc_contact contact) {
    world *state = tick->state;
    const ship *enemy = &state->ships[enemy_index];
    if (!is_flying(&state->ships[index]) || !is_flying(enemy))
        return;
    bool is_mite = enemy->kind == SHIP_MITE;
    ivec3 normal = {contact.normal.x, contact.normal.y, contact.normal.z};
    if (!is_mite && !pilot_bump(tick, index, vector_resize(normal, -contact.depth)))
        return;
    ship_damage(tick, enemy_index, RAM_DAMAGE, index);
    ship_damage(tick, index, is_mite ? RAM_DAMAGE / 10 : RAM_DAMAGE / 2, NOBODY);
}

void combat_step(tick_context *tick) {
    const world *state = tick->state;
    workspace *work = tick->work;
    memset(work->bodies, 0, MAX_SHOTS * sizeof(sc_body));
    for (int i = 0; i < MAX_SHOTS; i++)
        if (state->shots[i].life > 0)
            work->bodies[i] = body_of_shot(state, &state->shots[i]);
    for (int i = 0; i < state->ship_count; i++)
        work->bodies[MAX_SHOTS + i] = body_of_ship(&state->ships[i]);
    sc_collide(work->collider, work->bodies, MAX_SHOTS + state->ship_count, NULL);

    sc_contacts contacts = sc_all_contacts(work->collider);
    for (int i = 0; i < contacts.count; i++) {
        sc_contact contact = contacts.items[i];
        if (contact.a < MAX_SHOTS)
            shot_meets_ship(tick, contact.a, contact.b - MAX_SHOTS);
        else
            pilot_meets_enemy(tick, contact.a - MAX_SHOTS, contact.b - MAX_SHOTS, contact);
    }
}
