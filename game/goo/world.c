/* A round of Goo: setting it up, and the order of a tick. */
#include "world.h"

#include <stdlib.h>

#include "flow.h"

enum { LOOKOUT_RAYS = 16, FATAL_SHARE = 64 /* a goo dies below 1/64 of the blobs */ };

enum { PUDDLES_IN_CORNER = 4, FUSSY_TRIES = 200 };

enum { PATCH_COLUMNS = 32, PATCH_ROWS = 128, REGROUPING_TICKS = TICKS_PER_SECOND };

#define AREA_PER_BLOB 0.78f
#define SPREAD_REACH 1.7f
#define DISH_AREA_PER_BLOB 5.6f
#define HOME sc_v2(-0.72f, -0.45f)
#define WILD_SHARE 0.3f
#define FASTEST_PACE 1.2f
#define CLENCH_TICKS (2.f * TICKS_PER_SECOND)
#define RECOVERY_TICKS (5.f * TICKS_PER_SECOND)

/* ---- Setting up ---- */

static float radius_for(int blobs, stance pose) {
    return sqrtf((float)blobs * AREA_PER_BLOB / SC_PI) *
           (pose == SPREAD ? SPREAD_REACH : blob_size_for(pose));
}

/* `share` is its place if it were in corner 0. */
static void pour(world *dish, int owner, sc_vec2 share, int corner, int count) {
    sc_vec2 center = place_in_arena(&dish->ground, mirrored(share, corner));
    for (int i = 0; i < count; i++) {
        blob drop = {.position =
                         move_by(center, mirrored(sunflower(i), corner), sqrtf(AREA_PER_BLOB)),
                     .size = 1,
                     .quirk = 0.8f + 0.04f * (float)(i * 7 % 11),
                     .crowding = 1,
                     .owner = owner};
        dish->blobs[dish->blob_count] = dish->earlier[dish->blob_count] = drop;
        dish->blob_count++;
    }
}

static void pour_goos(world *dish, int blobs_each) {
    for (int i = 0; i < dish->goo_count; i++) {
        sc_vec2 home = place_in_arena(&dish->ground, mirrored(HOME, i));
        dish->goos[i] = (goo){.breath = 1,
                              .blobs = blobs_each,
                              .center = home,
                              .face = home,
                              .food = place_in_arena(&dish->ground, sc_v2(0, 0)),
                              .radius = radius_for(blobs_each, RELAXED)};
        pour(dish, i, HOME, i, blobs_each);
    }
}

static bool is_dry_within(const world *dish, sc_vec2 place, float distance) {
    for (int i = 0; i < dish->blob_count; i++)
        if (distance_squared(dish->blobs[i].position, place) < distance * distance)
            return false;
    return true;
}

/* In corner 0. It is always clear of the obstacles, and if it can be, of all other liquid. */
static sc_vec2 place_for_puddle(const world *dish, sc_random *dice, int blobs) {
    const arena *ground = &dish->ground;
    float reach = radius_for(blobs, RELAXED) + 0.03f * ground->span;
    for (int tries = 0;; tries++) {
        sc_vec2 share = {.x = -sc_random_float(dice, 2 * reach / ground->size.x, 0.56f)};
        share.y = -sc_random_float(dice, 2 * reach / ground->size.y, 0.74f);
        sc_vec2 place = place_in_arena(ground, share);
        if (room_at(ground, place) > reach &&
            (tries > FUSSY_TRIES || is_dry_within(dish, place, reach + 0.03f * ground->span)))
            return share;
    }
}

/* Each puddle is mirrored into every corner, so that no home is favoured. */
static void pour_puddles(world *dish, uint64_t seed) {
    sc_random dice = sc_seeded_random(seed);
    int left = dish->wild_count;
    for (int to_come = PUDDLES_IN_CORNER; to_come > 0; to_come--) {
        float helping = sc_random_float(&dice, 0.6f, 1.4f) / (float)to_come;
        int count = to_come == 1 ? left : (int)((float)left * helping) / CORNERS * CORNERS;
        sc_vec2 share = place_for_puddle(dish, &dice, count / CORNERS + 1);
        for (int corner = 0; corner < CORNERS; corner++)
            pour(dish, WILD, share, corner, (count + corner) / CORNERS);
        left -= count;
    }
}

static bool make_room(world *dish, int blobs, sc_error *error) {
    free(dish->blobs);
    free(dish->earlier);
    free(dish->bodies);
    dish->blobs = calloc(blobs, sizeof(blob));
    dish->earlier = calloc(blobs, sizeof(blob));
    dish->bodies = calloc(blobs, sizeof(sc_body));
    if (!dish->blobs || !dish->earlier || !dish->bodies)
        return sc_fail(error, "out of memory for %d blobs; try fewer with --blobs", blobs);
    if (!dish->collider) {
        dish->collider = sc_create_collider(dish->engine, 2, error);
        dish->changes = sc_create_changes(dish->engine, error);
        dish->lookouts = sc_create_task_group(dish->engine, SC_JOB_FRAME, error);
    }
    return dish->collider && dish->changes && dish->lookouts;
}

bool start_round(world *dish, sc_engine *engine, const world_rules *rules, sc_error *error) {
    dish->engine = engine;
    dish->tick = dish->blob_count = 0;
    if (!make_room(dish, rules->blobs, error))
        return false;

    build_arena(&dish->ground, rules->arena, (float)rules->blobs * DISH_AREA_PER_BLOB,
                rules->shape);
    dish->pace = smaller(sqrtf((float)rules->blobs / DEFAULT_BLOBS), FASTEST_PACE);
    dish->goo_count = rules->goos;
    pour_goos(dish, (int)((float)rules->blobs * (1 - WILD_SHARE)) / rules->goos);
    dish->wild_count = rules->blobs - dish->blob_count;
    pour_puddles(dish, rules->seed);
    return true;
}

void free_world(world *dish) {
    sc_destroy_task_group(dish->lookouts);
    sc_destroy_changes(dish->changes);
    sc_destroy_collider(dish->collider);
    free(dish->blobs);
    free(dish->earlier);
    free(dish->bodies);
    *dish = (world){0};
}

/* ---- A tick ---- */

static void swap_buffers(world *dish) {
    blob *oldest = dish->earlier;
    dish->earlier = dish->blobs;
    dish->blobs = oldest;
}

static int patch_of(const world *dish, const blob *drop) {
    int column =
        (int)sc_clamp(drop->position.x / dish->ground.size.x * PATCH_COLUMNS, 0, PATCH_COLUMNS - 1);
    int row = (int)sc_clamp(drop->position.y / dish->ground.size.y * PATCH_ROWS, 0, PATCH_ROWS - 1);
    return row * PATCH_COLUMNS + column;
}

/* Sorts the blobs by place, so that neighbours share cache lines and cores do not. */
static void regroup_blobs(world *dish) {
    int next_in[PATCH_ROWS * PATCH_COLUMNS + 1] = {0};
    swap_buffers(dish);
    for (int i = 0; i < dish->blob_count; i++)
        next_in[patch_of(dish, &dish->earlier[i]) + 1]++;
    for (int patch = 1; patch < COUNT_OF(next_in); patch++)
        next_in[patch] += next_in[patch - 1];
    for (int i = 0; i < dish->blob_count; i++) {
        int place = next_in[patch_of(dish, &dish->earlier[i])]++;
        dish->blobs[place] = dish->earlier[i];
        dish->bodies[place] = body_of(&dish->earlier[i]);
    }
}

static void obey(world *dish, int index) {
    goo *self = &dish->goos[index];
    self->drive = sc_vec2_lerp(self->drive, at_most_unit(self->steer.direction), 0.2f);
    self->winded = self->breath <= 0 || (self->winded && self->breath < 0.5f);

    stance pose = self->steer.wanted == CLENCHED && self->winded ? RELAXED : self->steer.wanted;
    if (pose != self->stance && pose != RELAXED)
        sc_post_change(dish->changes, index, pose == CLENCHED ? GOO_CLENCHED : GOO_SPREAD);
    self->stance = pose;
    self->breath += pose == CLENCHED ? -1 / CLENCH_TICKS : 1 / RECOVERY_TICKS;
    self->breath = sc_clamp(self->breath, 0, 1);

    /* A ring has no liquid in its middle or in its mouth, so its face is at the back. */
    sc_vec2 back = sc_vec2_normalize(sc_vec2_sub(sc_v2(0, -0.3f), self->drive));
    self->brow = pose == SPREAD ? move_by(self->center, back, 0.6f * self->radius)
                                : move_by(self->center, self->drive, 0.4f * self->radius);
}

typedef struct lookout {
    const world *dish;
    int index;
    float covered;
} lookout;

static bool is_in_dish(const world *dish, sc_vec2 place) {
    return place.x >= 0 && place.y >= 0 && place.x <= dish->ground.size.x &&
           place.y <= dish->ground.size.y;
}

/* Looks in at a goo from all round: it is covered where another goo is seen before it is. */
static void measure_cover(void *user) {
    lookout *task = user;
    const world *dish = task->dish;
    const goo *self = &dish->goos[task->index];
    int seen = 0, covered = 0;
    for (int i = 0; i < LOOKOUT_RAYS; i++) {
        sc_vec2 way = heading(FULL_TURN * (float)i / LOOKOUT_RAYS);
        sc_vec2 outside = move_by(self->center, way, 1.3f * self->radius + 3);
        if (!is_in_dish(dish, outside) || is_walled_off(&dish->ground, outside, self->center))
            continue; /* a wall neither covers nor shelters */
        sc_ray ray = {
            .from = point_of(outside), .to = point_of(self->center), .ignores = 1 << WILD};
        sc_ray_hit hit;
        seen++;
        covered +=
            sc_cast_ray(dish->collider, &ray, &hit) && dish->earlier[hit.body].owner != task->index;
    }
    task->covered = (float)covered / larger((float)seen, 0.7f * LOOKOUT_RAYS);
}

static void take_stock(world *dish, int index, const census *counted, float covered) {
    goo *self = &dish->goos[index];
    self->blobs = counted->of[index].blobs;
    self->eaten += counted->of[index].eaten;
    if (self->blobs <= dish->blob_count / FATAL_SHARE) {
        self->blobs = 0;
        self->covered = 0;
        sc_post_change(dish->changes, index, GOO_DIED);
        return;
    }
    self->center = sc_vec2_scale(counted->of[index].position_sum, 1 / (float)self->blobs);
    self->radius = sc_lerp(self->radius, radius_for(self->blobs, self->stance), 0.1f);
    self->food = counted->of[index].food.place;
    const nearest_place *face = &counted->of[index].face;
    self->face = sc_vec2_lerp(self->face, face->closeness > 0 ? face->place : self->center, 0.15f);

    covered = sc_lerp(self->covered, covered, 0.1f);
    if (covered > ENVELOPED && self->covered <= ENVELOPED)
        sc_post_change(dish->changes, index, GOO_ENVELOPED);
    self->covered = covered;
}

bool step_world(world *dish, sc_error *error) {
    if (dish->tick % REGROUPING_TICKS == 0)
        regroup_blobs(dish);
    if (!sc_collide(dish->collider, dish->bodies, dish->blob_count, error))
        return false;
    swap_buffers(dish);

    /* The lookouts and the flow only read what they share, so they run side by side. */
    lookout lookouts[MAX_GOOS] = {0};
    for (int i = 0; i < dish->goo_count; i++) {
        lookouts[i] = (lookout){.dish = dish, .index = i};
        if (dish->goos[i].blobs > 0) {
            obey(dish, i);
            sc_run_task(dish->lookouts, measure_cover, &lookouts[i]);
        }
    }
    census counted;
    bool flowed = flow_blobs(dish, &counted, error);
    sc_wait_for_tasks(dish->lookouts);
    if (!flowed)
        return false;

    for (int i = 0; i < dish->goo_count; i++)
        if (dish->goos[i].blobs > 0)
            take_stock(dish, i, &counted, lookouts[i].covered);
    dish->wild_count = counted.of[WILD].blobs;
    dish->tick++;
    return sc_deliver_changes(dish->changes, error);
}

/* ---- Asking ---- */

float share_of(const world *dish, const goo *one) {
    return (float)one->blobs / (float)dish->blob_count;
}

int goos_alive(const world *dish) {
    int alive = 0;
    for (int i = 0; i < dish->goo_count; i++)
        alive += dish->goos[i].blobs > 0;
    return alive;
}

int largest_goo(const world *dish) {
    int largest = 0;
    for (int i = 1; i < dish->goo_count; i++)
        if (dish->goos[i].blobs > dish->goos[largest].blobs)
            largest = i;
    return largest;
}

int seconds_left(const world *dish) {
    return (ROUND_TICKS - dish->tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

bool round_is_over(const world *dish) {
    return goos_alive(dish) <= 1 || dish->tick >= ROUND_TICKS;
}

uint64_t hash_world(const world *dish) {
    uint64_t hash = sc_hash(dish->goos, dish->goo_count * sizeof(goo), dish->tick);
    return sc_hash(dish->blobs, dish->blob_count * sizeof(blob), hash);
}
