/* The broad phase against brute force, on crowds of every awkward form. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/sim/shapes.h"
#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

enum { MOST_BODIES = 1100, SIZE = 100, FAR = SC_MAX_COORDINATE };

typedef enum form { SCATTERED, BUNCHED, IN_LINE, CROSS, ALL_SIZES, AT_THE_LIMITS, FORMS } form;

typedef struct crowd {
    random_source random;
    int dimensions, count;
    sc_body bodies[MOST_BODIES];
} crowd;

static int32_t random_coordinate(crowd *test, form arrangement, bool along_line) {
    random_source *random = &test->random;
    int span = (test->dimensions == 2 ? 40 : 12) * SIZE;
    switch (arrangement) {
    case BUNCHED:
        return random_int(random, -span / 3, span / 3) + random_one_in(random, 50) * (FAR / 2);
    case IN_LINE:
    case CROSS:
        return along_line ? random_int(random, -200 * SIZE, 200 * SIZE) : 0;
    case AT_THE_LIMITS:
        return (FAR - random_int(random, 0, span / 2)) * (random_one_in(random, 2) ? 1 : -1);
    default:
        return random_int(random, -span, span);
    }
}

static int32_t random_size(crowd *test, form arrangement) {
    bool any_size = arrangement == ALL_SIZES && random_one_in(&test->random, 20);
    return random_int(&test->random, 0, any_size ? 1 << random_int(&test->random, 0, 28) : SIZE);
}

static sc_body random_body(crowd *test, form arrangement) {
    int line = arrangement == CROSS ? random_int(&test->random, 0, 2) : 1;
    int32_t place[AXES], size[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        place[axis] = random_coordinate(test, arrangement, axis == line);
        size[axis] = random_size(test, arrangement);
    }
    sc_body body = {.center = {place[0], place[1], place[2]}};
    if (random_one_in(&test->random, 3))
        body.half_size = (sc_point){size[0], size[1], size[2]};
    else
        body.radius = size[0];
    body.groups = 1 << random_int(&test->random, 0, 2);
    body.ignores = random_one_in(&test->random, 4) ? random_int(&test->random, 0, 7) : 0;
    return body;
}

static void drift(crowd *test, form arrangement) {
    for (int i = 0; i < MOST_BODIES; i++) {
        sc_point *center = &test->bodies[i].center;
        center->x = clamp_int(center->x + random_int(&test->random, -SIZE, SIZE), -FAR, FAR);
        center->y = clamp_int(center->y + random_int(&test->random, -SIZE, SIZE), -FAR, FAR);
        if (random_one_in(&test->random, 30))
            test->bodies[i] = random_body(test, arrangement);
    }
}

/* Written apart from the engine's own test: the nearest points of two grown boxes. */
__attribute__((no_sanitize("thread"))) static bool overlap(const sc_body *a, const sc_body *b,
                                                           int dimensions) {
    if ((a->groups & b->ignores) || (b->groups & a->ignores))
        return false;
    const int64_t offsets[] = {(int64_t)a->center.x - b->center.x,
                               (int64_t)a->center.y - b->center.y,
                               (int64_t)a->center.z - b->center.z};
    const int32_t halves_a[] = {a->half_size.x, a->half_size.y, a->half_size.z};
    const int32_t halves_b[] = {b->half_size.x, b->half_size.y, b->half_size.z};
    uint64_t squared = 0, radii = a->radius + b->radius;
    int32_t any_a = a->radius, any_b = b->radius;
    bool boxes_overlap = true;
    for (int axis = 0; axis < dimensions && axis < AXES; axis++) {
        int64_t gap = llabs(offsets[axis]) - halves_a[axis] - halves_b[axis];
        if (gap > (int64_t)radii)
            return false;
        squared += gap > 0 ? gap * gap : 0;
        boxes_overlap &= gap < 0;
        any_a |= halves_a[axis];
        any_b |= halves_b[axis];
    }
    return any_a && any_b && (boxes_overlap || squared < radii * radii);
}

static int check_contacts(const crowd *test, sc_collider *collider) {
    sc_contacts all = sc_all_contacts(collider);
    int next = 0, both_ways = 0;
    for (int a = 0; a < test->count; a++) {
        for (int b = a + 1; b < test->count; b++) {
            if (!overlap(&test->bodies[a], &test->bodies[b], test->dimensions))
                continue;
            assert_true(next < all.count);
            assert_true(all.items[next].a == a && all.items[next].b == b);
            next++;
        }
        both_ways += sc_contacts_of(collider, a).count;
    }
    assert_int_equal(all.count, next);
    assert_int_equal(both_ways, 2 * next);
    return next;
}

static int check_probe(crowd *test, form arrangement, const sc_collider *collider) {
    sc_body probe = random_body(test, arrangement);
    int32_t found[3];
    int count = sc_find_bodies(collider, &probe, found, COUNT_OF(found)), expected = 0;
    for (int i = 0; i < test->count; i++)
        if (overlap(&probe, &test->bodies[i], test->dimensions) &&
            expected++ < (int)COUNT_OF(found))
            assert_int_equal(found[expected - 1], i);
    assert_int_equal(count, expected);
    return count;
}

static bool check_ray(crowd *test, form arrangement, const sc_collider *collider) {
    sc_body gunner = random_body(test, arrangement);
    sc_ray ray = {.from = gunner.center, .ignores = gunner.ignores};
    ray.to = random_body(test, arrangement).center;
    segment path;
    assert_true(segment_from_ray(&path, &ray, test->dimensions));

    sc_ray_hit nearest = {.body = -1, .distance = UINT32_MAX}, hit = {0};
    for (int i = 0; i < test->count; i++) {
        shape target = shape_of(&test->bodies[i], test->dimensions);
        hit.body = i;
        if (!shape_is_absent(&target) && !(target.groups & ray.ignores) &&
            segment_meets(&path, &target, &hit) && hit.distance < nearest.distance)
            nearest = hit;
    }
    assert_int_equal(sc_cast_ray(collider, &ray, &hit), nearest.body >= 0);
    if (nearest.body < 0)
        return false;
    assert_memory_equal(&hit, &nearest, sizeof hit);
    sc_body around_hit = {.center = hit.point, .radius = SEGMENT_TOLERANCE};
    assert_true(overlap(&around_hit, &test->bodies[hit.body], test->dimensions));
    return true;
}

static void check_history_is_forgotten(const crowd *test, sc_collider *used) {
    sc_collider *fresh = sc_create_collider(NULL, test->dimensions, NULL);
    assert_true(sc_collide(fresh, test->bodies, test->count, NULL));
    sc_contacts expected = sc_all_contacts(fresh), actual = sc_all_contacts(used);
    assert_int_equal(actual.count, expected.count);
    assert_memory_equal(actual.items, expected.items, expected.count * sizeof(sc_contact));
    sc_destroy_collider(fresh);
}

static void check_every_form(int dimensions) {
    static crowd test;
    test = (crowd){.random = {dimensions}, .dimensions = dimensions};
    sc_engine *engine = open_bare_engine(1, 2);
    sc_collider *collider = sc_create_collider(engine, dimensions, NULL);
    for (form arrangement = 0; arrangement < FORMS; arrangement++) {
        for (int i = 0; i < MOST_BODIES; i++)
            test.bodies[i] = random_body(&test, arrangement);
        const int counts[] = {MOST_BODIES, 600, 0, 150};
        int contacts = 0, found = 0, hits = 0;
        for (size_t tick = 0; tick < COUNT_OF(counts); tick++) {
            test.count = counts[(tick + arrangement) % COUNT_OF(counts)];
            assert_true(sc_collide(collider, test.bodies, test.count, NULL));
            contacts += check_contacts(&test, collider);
            check_history_is_forgotten(&test, collider);
            for (int query = 0; query < 20; query++) {
                found += check_probe(&test, arrangement, collider);
                hits += check_ray(&test, arrangement, collider);
            }
            drift(&test, arrangement);
        }
        assert_true(contacts > 100 && found > 3 && hits > 10);
    }
    close_bare_engine(engine);
}

TEST(contacts_probes_and_rays_match_brute_force_in_2d) {
    check_every_form(2);
}

TEST(contacts_probes_and_rays_match_brute_force_in_3d) {
    check_every_form(3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_probes_and_rays_match_brute_force_in_2d),
        cmocka_unit_test(contacts_probes_and_rays_match_brute_force_in_3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
