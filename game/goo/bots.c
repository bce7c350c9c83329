/* A bot is a state machine: it grazes, hunts what is smaller, and flees what is larger. */
#include "bots.h"

enum { GRAZE, HUNT, ENGULF, SWALLOW, FLEE, BREAK_OUT, REST, MOODS };
enum { SLOWEST_REACTION = 70, QUICKEST_REACTION = 12, ENGULF_TICKS = 150, MOST_ENGULF_TRIES = 3 };

#define SWALLOWING_COVER 0.75f

typedef struct situation {
    const world *dish;
    goo *self;
    const goo *nearest, *prey, *threat; /* NULL if there is none */
    float skill;
    uint32_t reaction_ticks;
} situation;

/* The open water between two goos, as a share of the dish's height. */
static float gap_to(const situation *now, const goo *other) {
    float distance = sqrtf(distance_squared(now->self->center, other->center));
    return (distance - now->self->radius - other->radius) / now->dish->size.y;
}

static sc_vec2 way_to(const situation *now, sc_vec2 place) {
    return sc_vec2_normalize(sc_vec2_sub(place, now->self->center));
}

static void steer(const situation *now, sc_vec2 way, stance pose) {
    now->self->steer = (steering){sc_vec2_scale(way, sc_lerp(0.6f, 1, now->skill)), pose};
}

static bool has_reacted(const sc_machine *brain, const situation *now) {
    return brain->ticks >= now->reaction_ticks;
}

static bool is_threatened(const situation *now, float gap) {
    return now->threat && gap_to(now, now->threat) < gap;
}

static void graze(sc_machine *brain, void *user) {
    const situation *now = user;
    bool has_food = now->dish->wild_count > now->dish->blob_count / 100;
    steer(now, way_to(now, has_food ? now->self->food : sc_vec2_scale(now->dish->size, 0.5f)),
          RELAXED);
    if (!has_reacted(brain, now))
        return;
    if (is_threatened(now, 0.08f))
        sc_go_to_state(brain, FLEE);
    else if (now->prey && (!has_food || (gap_to(now, now->prey) < 0 &&
                                         now->prey->blobs < now->self->blobs * 3 / 4)))
        sc_go_to_state(brain, HUNT);
}

/* Where the prey will be in a moment. */
static sc_vec2 way_to_prey(const situation *now) {
    return way_to(now,
                  move_by(now->prey->center, now->prey->drive, now->prey->radius * now->skill));
}

static void hunt(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!now->prey || (has_reacted(brain, now) && is_threatened(now, 0.03f))) {
        sc_go_to_state(brain, GRAZE);
        return;
    }
    float gap = gap_to(now, now->prey);
    bool dashes = now->prey->stance == SPREAD || (gap > 0.15f && now->skill > 0.5f);
    steer(now, way_to_prey(now), dashes && now->self->breath > 0.4f ? CLENCHED : RELAXED);
    if (gap < 0.04f && has_reacted(brain, now))
        sc_go_to_state(brain, ENGULF);
}

static void engulf(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!now->prey || gap_to(now, now->prey) > 0.1f) {
        sc_go_to_state(brain, HUNT);
        return;
    }
    steer(now, way_to_prey(now), SPREAD);
    if (now->prey->covered > SWALLOWING_COVER)
        sc_call_state(brain, SWALLOW);
    else if (brain->loops == MOST_ENGULF_TRIES)
        sc_go_to_state(brain, REST);
    else if (brain->ticks == ENGULF_TICKS)
        sc_repeat_state(brain);
}

static void swallow(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!now->prey || now->prey->covered < ENVELOPED)
        sc_return_from_state(brain);
    else
        steer(now,
              at_most_unit(sc_vec2_scale(sc_vec2_sub(now->prey->center, now->self->center),
                                         2 / now->self->radius)),
              RELAXED);
}

/* Away from a goo, but drawn to the middle, so as not to be cornered. */
static sc_vec2 way_to_escape(const situation *now, const goo *other) {
    sc_vec2 to_middle = sc_vec2_sub(sc_vec2_scale(now->dish->size, 0.5f), now->self->center);
    sc_vec2 pull = sc_v2(to_middle.x / now->dish->size.x, to_middle.y / now->dish->size.y);
    sc_vec2 away = sc_vec2_scale(way_to(now, other->center), -1), aside = sc_v2(-away.y, away.x);
    float swerve = sc_vec2_dot(aside, pull) > 0 ? 1 : -1;
    return sc_vec2_normalize(
        move_by(move_by(away, pull, 2), aside, 3 * swerve * larger(-sc_vec2_dot(away, pull), 0)));
}

static void flee(sc_machine *brain, void *user) {
    const situation *now = user;
    if (is_threatened(now, 0.25f))
        steer(now, way_to_escape(now, now->threat), RELAXED);
    else
        sc_go_to_state(brain, GRAZE);
}

static void break_out(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!now->nearest || now->self->covered < 0.7f * ENVELOPED)
        sc_return_from_state(brain);
    else
        steer(now, way_to_escape(now, now->nearest), has_reacted(brain, now) ? CLENCHED : RELAXED);
}

static void begin_rest(sc_machine *brain, void *user) {
    (void)brain;
    const situation *now = user;
    steer(now, sc_vec2_scale(now->self->drive, -1), RELAXED);
}

static void rest(sc_machine *brain, void *user) {
    (void)user;
    if (brain->ticks == TICKS_PER_SECOND)
        sc_go_to_state(brain, GRAZE);
}

static const sc_state MOOD_STATES[MOODS] = {
    [GRAZE] = {"graze", NULL, graze},    [HUNT] = {"hunt", NULL, hunt},
    [ENGULF] = {"engulf", NULL, engulf}, [SWALLOW] = {"swallow", NULL, swallow},
    [FLEE] = {"flee", NULL, flee},       [BREAK_OUT] = {"break out", NULL, break_out},
    [REST] = {"rest", begin_rest, rest},
};

static void keep_if_nearer(const situation *now, const goo **kept, const goo *other) {
    if (!*kept || gap_to(now, other) < gap_to(now, *kept))
        *kept = other;
}

static void size_up_rivals(situation *now) {
    for (const goo *other = now->dish->goos; other < now->dish->goos + now->dish->goo_count;
         other++) {
        if (other == now->self || other->blobs == 0)
            continue;
        bool is_larger = other->blobs > now->self->blobs + now->self->blobs / 8;
        keep_if_nearer(now, is_larger ? &now->threat : &now->prey, other);
        keep_if_nearer(now, &now->nearest, other);
    }
}

void steer_bot(world *dish, int index, float skill) {
    goo *self = &dish->goos[index];
    if (self->blobs == 0)
        return;
    situation now = {.dish = dish, .self = self, .skill = skill};
    now.reaction_ticks = (uint32_t)sc_lerp(SLOWEST_REACTION, QUICKEST_REACTION, skill);
    size_up_rivals(&now);
    if (self->covered > ENVELOPED && self->brain.state != BREAK_OUT)
        sc_call_state(&self->brain, BREAK_OUT);
    sc_step_machine(&self->brain, MOOD_STATES, MOODS, &now);
}
