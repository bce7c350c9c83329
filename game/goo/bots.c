/* A bot is a state machine: it grazes, hunts what is smaller, and flees what is larger.
 * Skill makes it faster, steadier and quicker to react, and teaches it to dash and to bite. */
#include "bots.h"

enum { GRAZE, HUNT, ENGULF, SWALLOW, BITE, FLEE, BREAK_OUT, REST, MOODS };
enum { SLOWEST_REACTION = 70, QUICKEST_REACTION = 12, ENGULF_TICKS = 150, MOST_ENGULF_TRIES = 3 };
enum { STALKING_TICKS = 6 * TICKS_PER_SECOND };

#define SKILL_TO_BITE 0.35f
#define SKILL_TO_DASH 0.75f
#define BREATH_TO_BITE 0.85f
#define SWALLOWING_COVER 0.75f
#define WIDEST_BERTH 0.06f /* in spans: it must leave a way through the narrowest gate */

typedef struct situation {
    const world *dish;
    goo *self;
    const goo *nearest, *prey, *threat; /* NULL if there is none */
    float skill;
    uint32_t reaction_ticks;
} situation;

/* The open water between two goos, in spans. */
static float gap_to(const situation *now, const goo *other) {
    float distance = sqrtf(distance_squared(now->self->center, other->center));
    return (distance - now->self->radius - other->radius) / now->dish->ground.span;
}

static sc_vec2 way_to(const situation *now, sc_vec2 place) {
    return sc_vec2_normalize(sc_vec2_sub(place, now->self->center));
}

static sc_vec2 route_to(const situation *now, sc_vec2 place) {
    const arena *ground = &now->dish->ground;
    float berth = smaller(0.6f * now->self->radius, WIDEST_BERTH * ground->span);
    return way_to(now, next_waypoint(ground, now->self->center, place, berth));
}

static bool can_reach(const situation *now, const goo *other) {
    return !is_walled_off(&now->dish->ground, now->self->center, other->center);
}

/* Each meanders in its own time, so that equal bots do not mirror each other for ever. */
static void steer(const situation *now, sc_vec2 way, stance pose) {
    float period = (float)(130 + 37 * (now->self - now->dish->goos));
    float swerve = sc_lerp(0.9f, 0.12f, now->skill) * wave((float)now->dish->tick / period);
    way = at_most_unit(move_by(way, sc_v2(-way.y, way.x), swerve));
    now->self->steer = (steering){sc_vec2_scale(way, sc_lerp(0.5f, 1, now->skill)), pose};
}

static bool has_reacted(const sc_machine *brain, const situation *now) {
    return brain->ticks >= now->reaction_ticks;
}

static bool is_threatened(const situation *now, float gap) {
    return now->threat && gap_to(now, now->threat) < gap;
}

/* A dash starts on a full breath, and leaves some for breaking out. */
static stance fastest_stance(const situation *now) {
    float needed = now->self->stance == CLENCHED ? 0.4f : 0.9f;
    return now->skill >= SKILL_TO_DASH && now->self->breath > needed ? CLENCHED : RELAXED;
}

/* A spread goo is thin, and a clenched one takes pieces out of it. */
static bool can_bite(const situation *now, float breath) {
    const goo *rival = now->nearest;
    return now->skill >= SKILL_TO_BITE && rival && rival->stance == SPREAD && !now->self->winded &&
           now->self->breath > breath && gap_to(now, rival) < 0 && can_reach(now, rival);
}

static void graze(sc_machine *brain, void *user) {
    const situation *now = user;
    bool has_food = now->dish->wild_count > now->dish->blob_count / 100;
    steer(now,
          route_to(now, has_food ? now->self->food : sc_vec2_scale(now->dish->ground.size, 0.5f)),
          has_food ? fastest_stance(now) : RELAXED);
    if (!has_reacted(brain, now))
        return;
    if (is_threatened(now, 0.08f))
        sc_go_to_state(brain, FLEE);
    else if (now->prey && (!has_food || (gap_to(now, now->prey) < 0 &&
                                         now->prey->blobs < now->self->blobs * 3 / 4)))
        sc_go_to_state(brain, HUNT);
}

/* Away from a goo, but drawn to the middle, so as not to be cornered. */
static sc_vec2 way_to_escape(const situation *now, const goo *other) {
    sc_vec2 to_middle = sc_vec2_sub(sc_vec2_scale(now->dish->ground.size, 0.5f), now->self->center);
    sc_vec2 pull =
        sc_v2(to_middle.x / now->dish->ground.size.x, to_middle.y / now->dish->ground.size.y);
    sc_vec2 away = sc_vec2_scale(way_to(now, other->center), -1), aside = sc_v2(-away.y, away.x);
    float swerve = sc_vec2_dot(aside, pull) > 0 ? 1 : -1;
    sc_vec2 way = sc_vec2_normalize(
        move_by(move_by(away, pull, 2), aside, 3 * swerve * larger(-sc_vec2_dot(away, pull), 0)));
    return route_to(now, move_by(now->self->center, way, 2 * now->self->radius));
}

/* Where the prey will be in a moment. */
static sc_vec2 way_to_prey(const situation *now) {
    return route_to(now,
                    move_by(now->prey->center, now->prey->drive, now->prey->radius * now->skill));
}

static void hunt(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!now->prey || (has_reacted(brain, now) && is_threatened(now, 0.03f))) {
        sc_go_to_state(brain, GRAZE);
        return;
    }
    float gap = gap_to(now, now->prey);
    /* One that knows of biting lets an equal spread first, and keeps out of its ring. */
    bool respects = now->skill >= SKILL_TO_BITE && now->prey->blobs > now->self->blobs * 3 / 4;
    bool is_ringed = respects && now->prey->stance == SPREAD;
    bool is_wary = is_ringed || (respects && now->prey->breath > 0.4f &&
                                 (float)brain->ticks < now->skill * STALKING_TICKS);
    if (is_ringed && now->self->breath <= BREATH_TO_BITE)
        steer(now, way_to_escape(now, now->prey), RELAXED);
    else
        steer(now, way_to_prey(now), gap > 0 && !is_ringed ? fastest_stance(now) : RELAXED);
    if (can_bite(now, BREATH_TO_BITE) && has_reacted(brain, now))
        sc_go_to_state(brain, BITE);
    else if (gap < 0.04f && has_reacted(brain, now) && !is_wary && can_reach(now, now->prey))
        sc_go_to_state(brain, ENGULF);
}

/* At the nearer arm of the ring, since its mouth is a trap. */
static void bite(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!can_bite(now, 0.45f)) {
        sc_go_to_state(brain, HUNT);
        return;
    }
    const goo *rival = now->nearest;
    sc_vec2 aside = sc_vec2_normalize(sc_v2(-rival->drive.y, rival->drive.x));
    float side = sc_vec2_dot(aside, way_to(now, rival->center)) > 0 ? -1 : 1;
    steer(now, way_to(now, move_by(rival->center, aside, side * rival->radius)), CLENCHED);
}

static void engulf(sc_machine *brain, void *user) {
    const situation *now = user;
    if (!now->prey || gap_to(now, now->prey) > 0.1f || !can_reach(now, now->prey)) {
        sc_go_to_state(brain, HUNT);
        return;
    }
    /* The best close up while they are bitten, and wait for the biter to tire. */
    bool guards = now->skill >= SKILL_TO_DASH && now->prey->stance == CLENCHED;
    steer(now, way_to_prey(now), guards ? RELAXED : SPREAD);
    if (now->prey->covered > SWALLOWING_COVER)
        sc_call_state(brain, SWALLOW);
    else if (can_bite(now, BREATH_TO_BITE) && has_reacted(brain, now))
        sc_go_to_state(brain, BITE);
    else if (brain->loops == MOST_ENGULF_TRIES)
        sc_go_to_state(brain, REST);
    else if (brain->ticks == ENGULF_TICKS && now->prey->covered < ENVELOPED / 2)
        sc_go_to_state(brain, GRAZE); /* it is getting away, and a ring is slow */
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
    [BITE] = {"bite", NULL, bite},       [REST] = {"rest", begin_rest, rest},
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

float skill_at(difficulty level, float progress) {
    static const struct {
        float first, last;
    } SKILLS[DIFFICULTIES] = {[EASY] = {0, 0.2f}, [NORMAL] = {0.3f, 0.7f}, [HARD] = {0.8f, 1}};
    return sc_lerp(SKILLS[level].first, SKILLS[level].last, progress);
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
