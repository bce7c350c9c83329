/* Collision: worked examples and limits. test_sweep.c holds it against brute force. */
#include <stdlib.h>

#include <scanout/collision.h>

#include "tests/unit/support/testing.h"

enum { UNIT = SC_NORMAL_LENGTH, FAR = SC_MAX_COORDINATE };

static sc_body ball(int x, int y, int z, int radius) {
    return (sc_body){.center = {x, y, z}, .radius = radius};
}

static sc_body box(int x, int y, int z, int half_size) {
    return (sc_body){.center = {x, y, z}, .half_size = {half_size, half_size, half_size}};
}

static void expect_point(sc_point actual, sc_point expected, int tolerance) {
    assert_in_range(abs(actual.x - expected.x), 0, tolerance);
    assert_in_range(abs(actual.y - expected.y), 0, tolerance);
    assert_in_range(abs(actual.z - expected.z), 0, tolerance);
}

/* A depth of 0 means no contact. */
static void expect_contact(int dimensions, sc_body a, sc_body b, int depth, sc_point normal) {
    sc_collider *collider = sc_create_collider(NULL, dimensions, NULL);
    assert_true(sc_collide(collider, (sc_body[]){a, b}, 2, NULL));
    sc_contacts all = sc_all_contacts(collider), seen_from_b = sc_contacts_of(collider, 1);
    assert_int_equal(all.count, depth > 0);
    assert_int_equal(seen_from_b.count, depth > 0);
    if (depth > 0) {
        assert_int_equal(all.items[0].depth, depth);
        assert_int_equal(seen_from_b.items[0].depth, depth);
        expect_point(all.items[0].normal, normal, 0);
        expect_point(seen_from_b.items[0].normal, (sc_point){-normal.x, -normal.y, -normal.z}, 0);
    }
    sc_destroy_collider(collider);
}

TEST(contacts_have_exact_depths_and_normals) {
    const sc_point none = {0}, three_four = {UNIT * 3 / 5, -UNIT * 4 / 5, 0};
    expect_contact(2, ball(0, 0, 0, 30), ball(30, -40, 999, 30), 10, three_four);
    expect_contact(3, ball(0, 0, 0, 30), ball(30, -40, 999, 30), 0, none);
    expect_contact(3, ball(0, 0, 0, 25), ball(30, -40, 0, 25), 0, none);
    expect_contact(3, ball(5, 5, 5, 10), ball(5, 5, 5, 20), 30, (sc_point){UNIT, 0, 0});
    expect_contact(3, box(0, 0, 0, 10), box(3, 5, -17, 10), 3, (sc_point){0, 0, -UNIT});
    expect_contact(2, box(0, 0, 0, 10), box(3, 5, -17, 10), 15, (sc_point){0, UNIT, 0});
    expect_contact(3, box(0, 0, 0, 10), box(20, 0, 0, 10), 0, none);
    expect_contact(2, box(0, 0, 0, 100), ball(130, -140, 0, 51), 1, three_four);
    expect_contact(2, box(0, 0, 0, 100), ball(140, -140, 0, 51), 0, none);
    expect_contact(3, box(0, 0, 0, 100), ball(10, 90, 0, 5), 15, (sc_point){0, UNIT, 0});
    expect_contact(3, box(0, 0, 0, 100), ball(0, 0, 0, 0), 0, none);
    expect_contact(3, ball(-FAR, FAR, FAR, SC_MAX_BODY_SIZE), ball(FAR, FAR, FAR, 9), 0, none);
}

TEST(either_body_can_ignore_the_other) {
    sc_body ship = ball(0, 0, 0, 10), shot = ball(1, 0, 0, 10);
    ship.groups = 1;
    shot.groups = shot.ignores = 2;
    expect_contact(3, ship, shot, 19, (sc_point){UNIT, 0, 0});
    expect_contact(3, shot, shot, 0, (sc_point){0});
    shot.ignores = 1;
    expect_contact(3, ship, shot, 0, (sc_point){0});
}

static void expect_hit(const sc_collider *collider, sc_ray ray, sc_ray_hit expected) {
    sc_ray_hit hit;
    assert_true(sc_cast_ray(collider, &ray, &hit));
    assert_int_equal(hit.body, expected.body);
    assert_int_equal(hit.distance, expected.distance);
    expect_point(hit.point, expected.point, 1);
    expect_point(hit.normal, expected.normal, 1);
}

TEST(a_ray_stops_at_the_first_body_that_it_does_not_ignore) {
    sc_body bodies[] = {box(5000, 0, 0, 1000), ball(2000, 300, 0, 500), ball(0, 0, 0, 100)};
    bodies[1].groups = 4;
    sc_collider *collider = sc_create_collider(NULL, 3, NULL);
    assert_true(sc_collide(collider, bodies, 3, NULL));

    sc_ray ray = {.to = {FAR, 0, 0}};
    expect_hit(collider, ray, (sc_ray_hit){.body = 2});
    ray.leaves_start = true;
    expect_hit(collider, ray,
               (sc_ray_hit){.body = 1,
                            .distance = 1600,
                            .point = {1600, 0, 0},
                            .normal = {-UNIT * 4 / 5, -UNIT * 3 / 5, 0}});
    ray.ignores = 4;
    expect_hit(
        collider, ray,
        (sc_ray_hit){.body = 0, .distance = 4000, .point = {4000, 0, 0}, .normal = {-UNIT, 0, 0}});
    ray.to.x = 3999;
    assert_false(sc_cast_ray(collider, &ray, NULL));
    ray.to.x = FAR + 1;
    assert_false(sc_cast_ray(collider, &ray, NULL));

    expect_hit(collider, (sc_ray){.from = {5000, 3000, 5000}, .to = {5000, -3000, -3000}},
               (sc_ray_hit){
                   .body = 0, .distance = 5000, .point = {5000, 0, 1000}, .normal = {0, 0, UNIT}});
    expect_hit(collider, (sc_ray){.from = {5000, 1, 1}, .to = {5000, 1, 1}},
               (sc_ray_hit){.point = {5000, 1, 1}});
    assert_true(
        sc_cast_ray(collider, &(sc_ray){.from = {-FAR, -FAR, -FAR}, .to = {FAR, FAR, FAR}}, NULL));
    sc_destroy_collider(collider);
}

static void expect_refusal(sc_collider *collider, const sc_body *bodies, int count,
                           const char *reason) {
    sc_error error;
    sc_body pair[] = {ball(0, 0, 0, 5), ball(1, 0, 0, 5)};
    assert_true(sc_collide(collider, pair, 2, NULL));
    assert_int_equal(sc_all_contacts(collider).count, 1);
    assert_false(sc_collide(collider, bodies, count, &error));
    assert_contains(error.message, reason);
    assert_int_equal(sc_all_contacts(collider).count, 0);
    assert_int_equal(sc_contacts_of(collider, 0).count, 0);
    assert_int_equal(sc_find_bodies(collider, &pair[0], NULL, 0), 0);
    assert_false(sc_cast_ray(collider, &(sc_ray){0}, NULL));
}

TEST(input_past_the_limits_is_refused_and_leaves_the_collider_empty) {
    sc_error error;
    assert_null(sc_create_collider(NULL, 4, &error));
    assert_contains(error.message, "2 or 3");

    sc_collider *collider = sc_create_collider(NULL, 3, NULL);
    expect_refusal(collider, (sc_body[]){ball(0, 0, 0, 1), ball(0, 0, FAR + 1, 1)}, 2, "body 1 ");
    expect_refusal(collider, (sc_body[]){ball(0, 0, 0, -1)}, 1, "body 0 ");
    expect_refusal(collider, (sc_body[]){box(0, 0, 0, SC_MAX_BODY_SIZE + 1)}, 1, "body 0 ");
    expect_refusal(collider, NULL, 1, "pass an array");
    expect_refusal(collider, &(sc_body){0}, -1, "-1 bodies");
    expect_refusal(collider, &(sc_body){0}, SC_MAX_BODIES + 1, "pass an array");
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* too slow under those */
    static sc_body heap[100000];
    for (int i = 0; i < 100000; i++)
        heap[i] = ball(0, 0, 0, 1);
    expect_refusal(collider, heap, 100000, "spread them out");
#endif
    sc_destroy_collider(collider);
}

TEST(a_probe_lists_the_lowest_indices_of_a_large_crowd) {
    enum { COUNT = 3000 };
    static sc_body row[COUNT];
    static int32_t found[COUNT + 1];
    for (int i = 0; i < COUNT; i++)
        row[i] = ball(i * 7 % COUNT * -10, 0, 0, 1);
    sc_collider *collider = sc_create_collider(NULL, 2, NULL);
    assert_true(sc_collide(collider, row, COUNT, NULL));

    const sc_body blast = box(0, 0, 0, 10 * COUNT);
    const int capacities[] = {-1, 0, 1, 2, 100, COUNT - 1, COUNT, COUNT + 1};
    for (size_t test = 0; test < sizeof capacities / sizeof capacities[0]; test++) {
        memset(found, -1, sizeof found);
        assert_int_equal(sc_find_bodies(collider, &blast, found, capacities[test]), COUNT);
        for (int i = 0; i <= COUNT; i++)
            assert_int_equal(found[i], i < capacities[test] && i < COUNT ? i : -1);
    }
    sc_destroy_collider(collider);
}

TEST(the_largest_bodies_and_rays_do_not_overflow) {
    enum { LARGEST = SC_MAX_BODY_SIZE };
    expect_contact(3, ball(FAR, FAR, FAR, LARGEST), ball(FAR, FAR, FAR, LARGEST), 2 * LARGEST,
                   (sc_point){UNIT, 0, 0});
    expect_contact(3, box(-FAR, -FAR, -FAR, LARGEST),
                   ball(-FAR, 2 * LARGEST - FAR - 1, -FAR, LARGEST), 1, (sc_point){0, UNIT, 0});
    expect_contact(3, box(-FAR, -FAR, -FAR, LARGEST), box(FAR, FAR, FAR, LARGEST), 0,
                   (sc_point){0});

    /* The world's diagonal is 3,719,550,787 long. */
    const sc_ray diagonal = {.from = {-FAR, -FAR, -FAR}, .to = {FAR, FAR, FAR}};
    const sc_body targets[] = {ball(FAR, FAR, FAR, LARGEST), box(FAR, FAR, FAR, LARGEST)};
    const uint32_t distances[] = {3719550787u - LARGEST, 3719550787u / 8 * 7};
    sc_collider *collider = sc_create_collider(NULL, 3, NULL);
    for (int i = 0; i < 2; i++) {
        sc_ray_hit hit;
        assert_true(sc_collide(collider, &targets[i], 1, NULL));
        assert_true(sc_cast_ray(collider, &diagonal, &hit));
        assert_in_range(hit.distance, distances[i] - 8, distances[i] + 8);
    }
    sc_destroy_collider(collider);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_have_exact_depths_and_normals),
        cmocka_unit_test(either_body_can_ignore_the_other),
        cmocka_unit_test(a_ray_stops_at_the_first_body_that_it_does_not_ignore),
        cmocka_unit_test(input_past_the_limits_is_refused_and_leaves_the_collider_empty),
        cmocka_unit_test(a_probe_lists_the_lowest_indices_of_a_large_crowd),
        cmocka_unit_test(the_largest_bodies_and_rays_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
