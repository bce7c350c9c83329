#include "flow.h"

enum { BLOBS_PER_CHUNK = 256, COLLIDER_UNITS = 1024, FULL_CROWD = 6 };

/* Two blobs feel each other from REACH times their distance at rest. */
#define REACH 1.35f
#define STIFFNESS 0.26f
#define COHESION 0.05f
#define VISCOSITY 0.07f
#define SLOPE 0.3f
#define RIM_WIDTH 0.085f  /* in spans, like the next two */
#define FOOT_WIDTH 0.036f /* of the slope round an obstacle */
#define FACE_WIDTH 0.07f
#define DRAG 0.05f
#define TOP_SPEED 0.7f
#define REJOINING_SPEED 0.4f
#define EASING 0.12f
#define RING_RADIUS 0.82f /* of a spread goo, as a share of its radius */

/* How fast a blob comes to doubt its side, for each reason. */
#define GRAZING_RATE 0.2f
#define STRANDED_RATE 0.04f
#define BITING_RATE 0.03f
#define DIGESTING_RATE 0.16f
#define RECOVERY_RATE 0.02f

static const struct {
    float size, speed, gathering;
} STANCE_TRAITS[STANCES] = {
    [RELAXED] = {1, 0.30f, 0.006f},
    [CLENCHED] = {0.75f, 0.44f, 0.01f},
    [SPREAD] = {1.2f, 0.27f, 0.02f},
};

float blob_size_for(stance pose) {
    return STANCE_TRAITS[pose].size;
}

sc_point point_of(sc_vec2 position) {
    return (sc_point){(int32_t)(position.x * COLLIDER_UNITS),
                      (int32_t)(position.y * COLLIDER_UNITS), 0};
}

sc_body body_of(const blob *drop) {
    return (sc_body){.center = point_of(drop->position),
                     .radius = (int32_t)(drop->size * (REACH / 2 * COLLIDER_UNITS)),
                     .groups = 1 << drop->owner};
}

/* ---- Moving ---- */

typedef struct surroundings {
    sc_vec2 push;
    float squeeze; /* how hard it is pressed from all sides */
    int neighbours, touching[OWNERS];
} surroundings;

static surroundings feel_neighbours(const world *dish, int index) {
    const blob *self = &dish->earlier[index];
    sc_contacts contacts = sc_contacts_of(dish->collider, index);
    surroundings near = {.neighbours = contacts.count};
    sc_vec2 push = {0}, drift = {0};
    for (const sc_contact *contact = contacts.items; contact < contacts.items + contacts.count;
         contact++) {
        const blob *other = &dish->earlier[contact->b];
        float sizes = self->size + other->size;
        float depth = (float)contact->depth / COLLIDER_UNITS;
        float squeeze = larger(depth - sizes * ((REACH - 1) / 2), 0);
        float kinship = (float)(other->owner == self->owner);
        /* The larger blob is the thinner liquid, and gives way more. */
        float force =
            STIFFNESS * squeeze * 2 * self->size / sizes - COHESION * kinship * (depth - squeeze);
        sc_vec2 normal = sc_v2((float)contact->normal.x, (float)contact->normal.y);
        push = move_by(push, normal, force * (-1.f / SC_NORMAL_LENGTH));
        drift = move_by(drift, sc_vec2_sub(other->velocity, self->velocity), 0.4f + 0.6f * kinship);
        near.squeeze += squeeze;
        near.touching[other->owner]++;
    }
    /* In a crush the forces are damped, or they would add up to an explosion. */
    float damping = FULL_CROWD / larger((float)contacts.count, FULL_CROWD);
    near.push = move_by(sc_vec2_scale(push, sqrtf(damping)), drift, VISCOSITY * damping);
    return near;
}

/* Slow eddies, which keep even a resting liquid wobbling. */
static sc_vec2 current_at(const world *dish, sc_vec2 position) {
    float scale = 4.5f / dish->ground.span, time = (float)dish->tick / (3 * TICKS_PER_SECOND);
    return sc_v2(wave(position.y * scale + time), wave(position.x * scale + 0.8f * time));
}

/* Towards the middle of the goo; or, if it is spread, onto a ring that gapes where it is going. */
static sc_vec2 gathering_of(const goo *owner, sc_vec2 outwards) {
    if (owner->stance != SPREAD) {
        float stray = sc_clamp(sc_vec2_dot(outwards, outwards) - 1, 0, 2);
        return sc_vec2_scale(at_most_unit(outwards), -1 - stray);
    }
    outwards = move_by(outwards, owner->drive, -0.25f);
    float distance = sqrtf(sc_vec2_dot(outwards, outwards)) + 1e-6f;
    sc_vec2 bearing = sc_vec2_scale(outwards, 1 / distance),
            sideways = sc_v2(-bearing.y, bearing.x);
    float in_mouth = larger(sc_vec2_dot(bearing, owner->drive) - 0.45f, 0);
    float parting = sc_vec2_dot(sideways, owner->drive) > 0 ? -in_mouth : in_mouth;
    return move_by(sc_vec2_scale(sideways, 2.5f * parting), bearing,
                   sc_clamp(4 * (RING_RADIUS - distance), -1, 1));
}

static sc_vec2 will_of_goo(const world *dish, const blob *self, const surroundings *near,
                           const obstacle *solid) {
    const goo *owner = &dish->goos[self->owner];
    /* What a wall has cut off does not press on it, but runs round to join the rest. */
    sc_vec2 way = owner->center;
    if (solid && go_round(solid, self->position, &way, FOOT_WIDTH * dish->ground.span))
        return sc_vec2_scale(sc_vec2_normalize(sc_vec2_sub(way, self->position)),
                             REJOINING_SPEED * DRAG * dish->pace);

    sc_vec2 outwards = sc_vec2_scale(sc_vec2_sub(self->position, owner->center), 1 / owner->radius);
    /* The front runs ahead, so a moving goo stretches. */
    float eagerness = 1 + 0.3f * sc_vec2_dot(at_most_unit(outwards), owner->drive);
    float thrust = STANCE_TRAITS[owner->stance].speed * eagerness * DRAG;
    float gathering = STANCE_TRAITS[owner->stance].gathering;
    if (owner->stance == SPREAD) /* cohesion is no weaker in a small, slow dish */
        gathering /= smaller(dish->pace, 1);

    /* A squeezed blob stops pushing, so that no goo can crush itself however large it is. */
    float squeeze = near->squeeze / self->size;
    sc_vec2 will =
        move_by(sc_vec2_scale(owner->drive, thrust * sc_clamp(2.4f - 2 * squeeze, 0, 1)),
                gathering_of(owner, outwards), gathering * sc_clamp(1.6f - 2 * squeeze, 0, 1));
    return sc_vec2_scale(will, dish->pace);
}

/* The dish slopes up to its rim, ever more steeply. */
static float slope_at(float position, float length, float rim) {
    float climb = (larger(rim - position, 0) - larger(position + rim - length, 0)) / rim;
    return SLOPE * climb * fabsf(climb);
}

/* The slope at an obstacle's foot holds the liquid off. In a crush that is not enough, so a step
 * that would go in slides along instead: the obstacle is convex, and so is never entered. */
static sc_vec2 deflected(const world *dish, sc_vec2 velocity, clearance gap) {
    float foot = FOOT_WIDTH * dish->ground.span;
    float trespass = foot / 10 - gap.distance - sc_vec2_dot(velocity, gap.outwards);
    return trespass > 0 ? move_by(velocity, gap.outwards, trespass) : velocity;
}

/* Gives how far it was from an obstacle. */
static float move_blob(const world *dish, blob *self, const surroundings *near) {
    const arena *ground = &dish->ground;
    const obstacle *solid = obstacle_near(ground, self->position);
    clearance gap = solid ? clearance_of(solid, self->position) : (clearance){.distance = INFINITY};
    bool wild = self->owner == WILD;
    sc_vec2 force = move_by(near->push, current_at(dish, self->position), 0.0035f * dish->pace);
    if (!wild)
        force = sc_vec2_add(force, will_of_goo(dish, self, near, solid));
    float climb = larger(1 - gap.distance / (FOOT_WIDTH * ground->span), 0);
    force = move_by(force, gap.outwards, dish->pace * SLOPE * climb * climb);
    force.x += dish->pace * slope_at(self->position.x, ground->size.x, RIM_WIDTH * ground->span);
    force.y += dish->pace * slope_at(self->position.y, ground->size.y, RIM_WIDTH * ground->span);

    float top_speed = TOP_SPEED * dish->pace;
    sc_vec2 velocity = move_by(force, self->velocity, 1 - DRAG);
    velocity = sc_vec2_scale(at_most_unit(sc_vec2_scale(velocity, 1 / top_speed)), top_speed);
    self->velocity = deflected(dish, velocity, gap);
    self->position = sc_v2(sc_clamp(self->position.x + self->velocity.x, 0, ground->size.x),
                           sc_clamp(self->position.y + self->velocity.y, 0, ground->size.y));
    stance pose = wild ? RELAXED : dish->goos[self->owner].stance;
    self->size = sc_lerp(self->size, self->quirk * blob_size_for(pose), EASING);
    self->crowding =
        sc_lerp(self->crowding, smaller((float)near->neighbours / (FULL_CROWD / 2.f), 1), EASING);
    return gap.distance;
}

/* ---- Changing sides ---- */

/* The living goo, other than the blob's own, that touches it most; or WILD. */
static int strongest_rival(const world *dish, const blob *self, const surroundings *near) {
    int rival = WILD, most = 0;
    for (int i = 0; i < dish->goo_count; i++) {
        if (i != self->owner && near->touching[i] > most) {
            rival = i;
            most = near->touching[i];
        }
    }
    return rival;
}

static float reason_to_doubt(const world *dish, const blob *self, int rival,
                             const surroundings *near) {
    if (self->owner == WILD)
        return GRAZING_RATE;
    const goo *own = &dish->goos[self->owner], *other = &dish->goos[rival];
    if (other->covered > ENVELOPED && other->covered > own->covered)
        return 0; /* a goo that is being digested cannot eat */

    float doubt = DIGESTING_RATE * larger(own->covered - ENVELOPED, 0);
    if (near->touching[rival] > 2 * near->touching[self->owner])
        doubt += STRANDED_RATE;
    if (own->stance == SPREAD && other->stance == CLENCHED)
        doubt += BITING_RATE;
    return own->stance == CLENCHED ? doubt / 4 : doubt;
}

static void choose_side(const world *dish, blob *self, const surroundings *near, census *counted) {
    if (self->owner != WILD && dish->goos[self->owner].blobs == 0)
        self->owner = WILD;
    int rival = strongest_rival(dish, self, near);
    float reason = rival == WILD ? 0 : reason_to_doubt(dish, self, rival, near);
    self->doubt = larger(self->doubt + (reason > 0 ? reason : -RECOVERY_RATE), 0);
    if (self->doubt < 1)
        return;

    sc_post_change(dish->changes, rival, self->owner == WILD ? GOO_GRAZED : GOO_ATE);
    if (self->owner != WILD)
        sc_post_change(dish->changes, self->owner, GOO_SHRANK);
    counted->of[rival].eaten++;
    self->owner = dish->goos[rival].blobs > 0 ? rival : WILD;
    self->doubt = 0;
}

/* ---- Counting ---- */

static void keep_nearer(nearest_place *nearest, nearest_place other) {
    if (other.closeness > nearest->closeness)
        *nearest = other;
}

static nearest_place seen_from(sc_vec2 origin, sc_vec2 place) {
    return (nearest_place){place, 1 / (1 + distance_squared(origin, place))};
}

static void count_blob(const world *dish, const blob *self, float room, census *counted) {
    counted->of[self->owner].blobs++;
    sc_vec2 *sum = &counted->of[self->owner].position_sum;
    *sum = sc_vec2_add(*sum, self->position);
    if (self->owner == WILD) {
        for (int i = 0; i < dish->goo_count; i++)
            keep_nearer(&counted->of[i].food, seen_from(dish->goos[i].center, self->position));
    } else if (self->crowding > 0.9f) {
        /* A face keeps off the obstacles if it can. */
        nearest_place spot = seen_from(dish->goos[self->owner].brow, self->position);
        float freedom = smaller(room / (FACE_WIDTH * dish->ground.span), 1);
        spot.closeness *= freedom * freedom * freedom * freedom;
        keep_nearer(&counted->of[self->owner].face, spot);
    }
}

typedef struct flowing {
    world *dish;
    census *total;
} flowing;

static void flow_chunk(void *user, sc_chunk chunk, void *counted) {
    world *dish = ((flowing *)user)->dish;
    for (int i = chunk.begin; i < chunk.end; i++) {
        blob self = dish->earlier[i];
        surroundings near = feel_neighbours(dish, i);
        float room = move_blob(dish, &self, &near);
        choose_side(dish, &self, &near, counted);
        count_blob(dish, &self, room, counted);
        dish->blobs[i] = self;
        dish->bodies[i] = body_of(&self);
    }
}

/* Sums of floats depend on their order, which the engine keeps fixed. */
static void add_to_total(void *user, const void *result) {
    census *total = ((flowing *)user)->total;
    const census *part = result;
    for (int i = 0; i < OWNERS; i++) {
        total->of[i].blobs += part->of[i].blobs;
        total->of[i].eaten += part->of[i].eaten;
        total->of[i].position_sum =
            sc_vec2_add(total->of[i].position_sum, part->of[i].position_sum);
        keep_nearer(&total->of[i].face, part->of[i].face);
        keep_nearer(&total->of[i].food, part->of[i].food);
    }
}

bool flow_blobs(world *dish, census *counted, sc_error *error) {
    *counted = (census){0};
    sc_reduction flow = {.count = dish->blob_count,
                         .grain = BLOBS_PER_CHUNK,
                         .result_bytes = sizeof(census),
                         .run = flow_chunk,
                         .merge = add_to_total,
                         .user = &(flowing){dish, counted}};
    return sc_parallel_reduce(dish->engine, &flow, error);
}
