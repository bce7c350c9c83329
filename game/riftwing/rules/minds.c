/* What enemies want: a state machine that sets each one's goal, throttle and trigger.
 *
 * Minds run on many threads at once. Each writes to its own ship's mind and wishes only, and reads
 * of other ships only what the last tick left. */
#include "systems.h"

enum {
    ENGAGE_RANGE = METRES(430),
    FIRING_RANGE = METRES(330),
    CHASING_RANGE = METRES(150),
    TOO_CLOSE = METRES(55),
    RUNS_IN_A_SORTIE = 2
};

typedef struct thinker {
    const world *state;
    ship *self;
    const ship_traits *traits;
    const ship *quarry, *leader; /* either may be NULL */
    sc_random dice;
} thinker;

static bool is_capital(const ship *craft) {
    return craft->kind == SHIP_GUNSHIP || craft->kind == SHIP_HIVE;
}

static bool quarry_within(const thinker *me, int32_t range) {
    return me->quarry && within(me->self->position, me->quarry->position, range);
}

static void resume_duty(sc_machine *mind, const thinker *me) {
    sc_go_to_state(mind, me->leader ? FORMING_UP : PATROLLING);
}

static void fly_straight_on(thinker *me, int32_t swerve, int32_t pitch) {
    ivec3 ahead = vector_from_angles(me->self->heading + swerve, pitch, METRES(600));
    me->self->goal = vector_add(me->self->position, ahead);
}

/* Nobody outruns a fighter for good; but near by it flies at its own pace, and can be caught. */
static void keep_up(thinker *me) {
    int32_t overtaking = tuning_of(me->state)->overtaking;
    if (!overtaking || !me->quarry || quarry_within(me, CHASING_RANGE))
        return;
    ivec3 away = vector_resize(vector_between(me->self->position, me->quarry->position), UNIT);
    int32_t receding = (int32_t)(vector_dot(away, me->quarry->velocity) / UNIT);
    me->self->throttle = (int16_t)greater(me->self->throttle, receding + overtaking);
}

static void arrive(sc_machine *mind, void *user) {
    fly_straight_on(user, 0, 0);
    if (mind->ticks >= ARRIVAL_TICKS)
        resume_duty(mind, user);
}

/* ---- Patrolling: from one waypoint to the next, each near the quarry ---- */

static void choose_waypoint(sc_machine *mind, void *user) {
    thinker *me = user;
    (void)mind;
    ivec3 around = me->quarry ? me->quarry->position : me->self->position;
    int32_t spread = me->self->kind == SHIP_HIVE ? METRES(420) : METRES(200);
    me->self->goal = vector_add(around, roll_offset(&me->dice, spread, METRES(20)));
    me->self->goal.y -= METRES(50); /* which keeps drawing the fight down into the canyons */
}

static void patrol(sc_machine *mind, void *user) {
    thinker *me = user;
    if (is_capital(me->self)) /* they have turrets, and need not turn to fire */
        me->self->trigger = quarry_within(me, FIRING_RANGE);
    else if (quarry_within(me, ENGAGE_RANGE) && mind->ticks > SECONDS(2)) {
        sc_go_to_state(mind, ATTACKING);
        return;
    } else if (me->self->kind != SHIP_MITE) {
        keep_up(me);
    }
    if (mind->ticks > SECONDS(6) || within(me->self->position, me->self->goal, TOO_CLOSE))
        sc_repeat_state(mind);
}

/* ---- Forming up: fighters in a wedge, and mites in tilted rings round their hive ---- */

ivec3 wedge_station(int station, int32_t heading) {
    int32_t side = station % 2 ? 1 : -1, rank = (station + 1) / 2;
    return vector_from_angles(heading + side * DEGREES(130), 0, METRES(26) * rank);
}

static ivec3 ring_station(const ship *self, int32_t tick) {
    enum { RINGS = 5 };
    int32_t ring = self->station % RINGS, place = self->station / RINGS;
    int32_t radius = METRES(62) + METRES(15) * ring + METRES(5) * (place % 4);
    int32_t rate = (ring % 2 ? -1 : 1) * (DEGREES_A_SECOND(40) - 13 * ring);
    int32_t angle = place * GOLDEN_ANGLE + tick % FULL_TURN * rate;
    int32_t tilt = sc_fixed_multiply(DEGREES(24), sc_fixed_sin(angle + ring * GOLDEN_ANGLE));
    return vector_from_angles(angle, tilt, radius);
}

/* However large the swarm, only a few mites a second peel off. */
static bool mite_is_provoked(thinker *me) {
    return sc_random_int(&me->dice, 0, 900 + 20 * me->state->mites) == 0 &&
           quarry_within(me, ENGAGE_RANGE);
}

static void form_up(sc_machine *mind, void *user) {
    thinker *me = user;
    ship *self = me->self;
    if (!me->leader) {
        sc_go_to_state(mind, PATROLLING);
        return;
    }
    bool is_mite = self->kind == SHIP_MITE;
    ivec3 station = vector_add(me->leader->position,
                               is_mite ? ring_station(self, me->state->tick)
                                       : wedge_station(self->station, me->leader->heading));
    self->goal = vector_add(station, vector_times(me->leader->velocity, is_mite ? 0 : TICK_RATE));
    int32_t lag = (int32_t)(vector_dot(vector_between(self->position, station), self->velocity) /
                            greater(self->speed, 1));
    self->throttle = (int16_t)clamp(me->leader->speed + lag / 40, me->traits->speed / 2,
                                    me->traits->speed * 3 / 2);
    if (!is_mite)
        keep_up(me);
    if (is_mite ? mite_is_provoked(me) : me->leader->posture == ATTACKING)
        sc_go_to_state(mind, ATTACKING);
}

/* ---- Attacking: a run at the quarry, a break that shows the tail, and again ---- */

static void attack(sc_machine *mind, void *user) {
    thinker *me = user;
    ship *self = me->self;
    if (!me->quarry || mind->loops >= RUNS_IN_A_SORTIE) {
        resume_duty(mind, me);
        return;
    }
    self->goal = lead_point(self->position, me->quarry, METRES_A_SECOND(260));
    int32_t bearing = vector_heading(vector_between(self->position, self->goal));
    self->trigger =
        quarry_within(me, FIRING_RANGE) &&
        magnitude(wrap_angle(bearing - self->heading)) < tuning_of(me->state)->firing_cone;
    if (!quarry_within(me, ENGAGE_RANGE))
        self->throttle = (int16_t)(me->traits->speed * 3 / 2);
    if (self->kind != SHIP_MITE)
        keep_up(me);
    if (quarry_within(me, TOO_CLOSE))
        sc_call_state(mind, BREAKING_OFF);
    else if (mind->ticks > SECONDS(4))
        sc_repeat_state(mind);
}

static void choose_break(sc_machine *mind, void *user) {
    thinker *me = user;
    (void)mind;
    int32_t swerve = sc_random_int(&me->dice, -DEGREES(60), DEGREES(60));
    fly_straight_on(me, swerve, sc_random_int(&me->dice, -DEGREES(10), DEGREES(6)));
}

static void break_off(sc_machine *mind, void *user) {
    const thinker *me = user;
    if (me->self->kind == SHIP_MITE)
        resume_duty(mind, me);
    else if (mind->ticks > SECONDS(3))
        sc_return_from_state(mind);
}

/* ---- Fleeing: a badly hurt fighter weaves away for a while ---- */

static void choose_escape(sc_machine *mind, void *user) {
    thinker *me = user;
    int32_t away = me->quarry
                       ? vector_heading(vector_between(me->quarry->position, me->self->position))
                       : me->self->heading;
    int32_t weave = mind->loops % 2 ? DEGREES(35) : -DEGREES(35);
    fly_straight_on(me, away + weave - me->self->heading, -DEGREES(6));
}

static void flee(sc_machine *mind, void *user) {
    thinker *me = user;
    me->self->throttle = (int16_t)(me->traits->speed * 9 / 8);
    if (mind->ticks > TICK_RATE * 3 / 2)
        sc_repeat_state(mind);
    if (mind->loops >= 3)
        resume_duty(mind, me);
}

static const sc_state postures[] = {
    [ARRIVING] = {"arriving", NULL, arrive},
    [PATROLLING] = {"patrolling", choose_waypoint, patrol},
    [FORMING_UP] = {"forming up", NULL, form_up},
    [ATTACKING] = {"attacking", NULL, attack},
    [BREAKING_OFF] = {"breaking off", choose_break, break_off},
    [FLEEING] = {"fleeing", choose_escape, flee},
};

static const ship *if_flying(const world *state, int index) {
    return index != NOBODY && index < state->ship_count && is_flying(&state->ships[index])
               ? &state->ships[index]
               : NULL;
}

void mind_think(world *state, int index) {
    ship *self = &state->ships[index];
    self->quarry = (int8_t)nearest_pilot(state, self->position, NOBODY);
    thinker me = {
        .state = state,
        .self = self,
        .traits = &traits_of[self->kind],
        .quarry = if_flying(state, self->quarry),
        .leader = if_flying(state, self->leader),
        .dice = {sc_scramble(state->dice.state + (uint32_t)state->tick, (uint32_t)index)}};
    self->trigger = false;
    self->throttle = me.traits->speed;
    bool badly_hurt = self->flash && self->hull < me.traits->hull / 2;
    if (badly_hurt && !is_capital(self) && self->mind.state != FLEEING)
        sc_go_to_state(&self->mind, FLEEING);
    sc_step_machine(&self->mind, postures, COUNT_OF(postures), &me);
}
