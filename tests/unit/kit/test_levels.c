/* Rays and sweeps beside brute force, and walking. */
#include <math.h>
#include <scanout/scanout.h>
#include <stdlib.h>

#include "tests/unit/support/testing.h"

enum { MOST_CORNERS = 3 * 600 };

static sc_engine *engine;
static sc_vec3 corners[MOST_CORNERS];
static int corner_count;

static int open_engine(void **state) {
    (void)state;
    int status;
    const char *options[] = {"--headless", "--mode=8x8", NULL};
    engine = sc_open(&(sc_game){.engine_options = options}, 0, NULL, &status);
    return engine == NULL;
}

static int close_engine(void **state) {
    (void)state;
    return sc_close(engine);
}

/* Of the corners since the last call. */
static sc_level *make_level(void) {
    sc_level_desc desc = {.corners = corners, .triangle_count = corner_count / 3};
    return sc_create_level(engine, &desc, NULL);
}

static sc_vec3 random_point(random_source *random, float reach) {
    float x = random_float(random, -reach, reach), y = random_float(random, -reach, reach);
    return sc_v3(x, y, random_float(random, -reach, reach));
}

/* Some are long, some lie along the axes, and some have no area. */
static sc_level *scatter(random_source *random, int triangles) {
    for (corner_count = 0; corner_count < 3 * triangles; corner_count += 3) {
        sc_vec3 *made = corners + corner_count, middle = random_point(random, 10);
        float size = random_one_in(random, 20) ? 9 : 1.5f;
        for (int i = 0; i < 3; i++)
            made[i] = sc_vec3_add(middle, random_point(random, size));
        if (random_one_in(random, 5))
            made[0].y = made[1].y = made[2].y;
        if (random_one_in(random, 30))
            made[1] = made[0];
    }
    return make_level();
}

/* ---- Brute force, by other means than the engine's ---- */

static sc_vec3 normal_of(const sc_vec3 *at) {
    return sc_vec3_normalize(sc_vec3_cross(sc_vec3_sub(at[1], at[0]), sc_vec3_sub(at[2], at[0])));
}

static float distance_to_triangle(sc_vec3 point, const sc_vec3 *at) {
    sc_vec3 normal = normal_of(at);
    float least = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        sc_vec3 edge = sc_vec3_sub(at[(i + 1) % 3], at[i]), offset = sc_vec3_sub(point, at[i]);
        float share = fminf(fmaxf(sc_vec3_dot(offset, edge) / sc_vec3_dot(edge, edge), 0), 1);
        least = fminf(least, sc_vec3_length(sc_vec3_sub(offset, sc_vec3_scale(edge, share))));
        is_over &= sc_vec3_dot(sc_vec3_cross(edge, offset), normal) > 0;
    }
    return is_over ? fabsf(sc_vec3_dot(sc_vec3_sub(point, at[0]), normal)) : least;
}

/* By a search along the axis, for the triangles that could be nearer than `enough`. */
static float clearance(sc_vec3 one_end, sc_vec3 other_end, float enough) {
    float least = enough, length = sc_vec3_length(sc_vec3_sub(other_end, one_end));
    for (const sc_vec3 *at = corners; at < corners + corner_count; at += 3) {
        float low = 0, high = 1, nearest = distance_to_triangle(one_end, at);
        for (int i = 0; i < 30 && length > 0 && nearest < enough + length; i++) {
            float early = (2 * low + high) / 3, late = (low + 2 * high) / 3;
            float first = distance_to_triangle(sc_vec3_lerp(one_end, other_end, early), at);
            float second = distance_to_triangle(sc_vec3_lerp(one_end, other_end, late), at);
            *(first < second ? &high : &low) = first < second ? late : early;
            nearest = fminf(first, second);
        }
        least = fminf(least, nearest);
    }
    return least;
}

TEST(a_ray_hits_the_nearest_of_all_triangles) {
    random_source random = {1};
    sc_level *level = scatter(&random, 600);
    int hits = 0;
    for (int round = 0; round < 1000; round++) {
        sc_ray3 ray = {random_point(&random, 12), random_point(&random, 3)};
        if (round % 4 == 0)
            ray.direction = sc_v3(0, -2, 0);
        float reach = round % 2 ? 9 : SC_AUTO, nearest = reach;
        sc_vec3 way = sc_vec3_normalize(ray.direction);
        int which = -1;
        for (const sc_vec3 *at = corners; at < corners + corner_count; at += 3) {
            sc_vec3 normal = normal_of(at);
            float distance =
                sc_vec3_dot(sc_vec3_sub(at[0], ray.origin), normal) / sc_vec3_dot(way, normal);
            if (distance >= 0 && distance < nearest &&
                distance_to_triangle(sc_vec3_add(ray.origin, sc_vec3_scale(way, distance)), at) <
                    1e-5f) {
                nearest = distance;
                which = (int)(at - corners) / 3;
            }
        }
        sc_level_hit hit;
        assert_int_equal(sc_cast_level_ray(level, ray, reach, &hit), which >= 0);
        if (which < 0)
            continue;
        hits++;
        assert_true(hit.triangle == which && hit.part == -1);
        assert_float_equal(hit.distance, nearest, 1e-3);
        assert_true(sc_vec3_dot(hit.normal, way) < 0);
        assert_true(distance_to_triangle(hit.point, corners + 3 * (ptrdiff_t)which) < 1e-4f);
    }
    assert_in_range(hits, 200, 800);
}

TEST(a_sweep_is_clear_all_the_way_and_touches_where_it_stops) {
    random_source random = {2};
    sc_level *level = scatter(&random, 120);
    int hits = 0;
    for (int round = 0; round < 300; round++) {
        sc_vec3 start = random_point(&random, 10), motion = random_point(&random, 8);
        sc_vec3 axis = round % 3 ? random_point(&random, 1) : sc_v3(0, 0, 0);
        float radius = random_float(&random, 0.1f, 1), length = sc_vec3_length(motion);
        if (clearance(start, sc_vec3_add(start, axis), 2) < radius)
            continue;
        sc_level_hit hit = {.distance = length};
        bool is_hit = round % 3 ? sc_sweep_capsule(level, start, sc_vec3_add(start, axis), radius,
                                                   motion, &hit)
                                : sc_sweep_sphere(level, start, radius, motion, &hit);
        sc_vec3 at = start;
        for (float gone = 0; gone < hit.distance;) {
            float room = clearance(at, sc_vec3_add(at, axis), radius + 1) - radius;
            assert_true(room > -1e-3f);
            gone = fminf(gone + fmaxf(room, 0.02f), hit.distance);
            at = sc_vec3_add(start, sc_vec3_scale(motion, gone / length));
        }
        if (!is_hit)
            continue;
        hits++;
        assert_float_equal(clearance(at, sc_vec3_add(at, axis), 2), radius, 1e-3);
        assert_true(distance_to_triangle(hit.point, corners + 3 * (ptrdiff_t)hit.triangle) < 1e-4f);
        sc_vec3 on_axis = sc_vec3_add(hit.point, sc_vec3_scale(hit.normal, radius));
        assert_true(distance_to_triangle(on_axis, (sc_vec3[]){at, at, sc_vec3_add(at, axis)}) <
                    1e-3f);
    }
    assert_in_range(hits, 50, 250);
}

/* ---- Walking ---- */

static void add_quad(sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d) {
    memcpy(corners + corner_count, (sc_vec3[]){a, b, c, a, c, d}, 6 * sizeof(sc_vec3));
    corner_count += 6;
}

/* A profile in x and y, which runs far along z. */
static sc_level *extrude(const sc_vec2 *points, int count) {
    corner_count = 0;
    for (int i = 1; i < count; i++) {
        sc_vec2 a = points[i - 1], b = points[i];
        add_quad(sc_v3(a.x, a.y, -50), sc_v3(a.x, a.y, 50), sc_v3(b.x, b.y, 50),
                 sc_v3(b.x, b.y, -50));
    }
    return make_level();
}

#define PROFILE(...) \
    extrude((sc_vec2[]){__VA_ARGS__}, sizeof((sc_vec2[]){__VA_ARGS__}) / sizeof(sc_vec2))

/* From the origin, once it has landed. Gives the ticks that it was in the air. */
static int walk_for(const sc_level *level, sc_walker *walker, sc_vec3 velocity, int ticks) {
    *walker = sc_default_walker();
    walker->position.y = 0.5f;
    sc_walk(level, walker, 1);
    assert_true(walker->is_on_ground);
    walker->velocity = velocity;
    int airborne = 0;
    for (int i = 0; i < ticks; i++) {
        sc_walk(level, walker, 1 / 60.f);
        airborne += !walker->is_on_ground;
    }
    return airborne;
}

#define assert_at(walker, at_x, at_y, tolerance)                  \
    do {                                                          \
        assert_float_equal((walker).position.x, at_x, tolerance); \
        assert_float_equal((walker).position.y, at_y, tolerance); \
    } while (0)

TEST(a_walker_keeps_its_feet_on_stairs_and_ramps_both_ways) {
    sc_walker walker;
    sc_level *stairs = PROFILE({-9, 0}, {1, 0}, {1, 0.3f}, {1.4f, 0.3f}, {1.4f, 0.6f}, {3, 0.6f},
                               {3, 0.3f}, {3.4f, 0.3f}, {3.4f, 0}, {5, 0}, {7, 2}, {9, 0}, {20, 0});
    assert_int_equal(walk_for(stairs, &walker, sc_v3(2, 0, 0), 60), 0);
    assert_at(walker, 2, 0.6f, 0.02);
    assert_int_equal(walk_for(stairs, &walker, sc_v3(4, 0, 0), 180), 0);
    assert_at(walker, 12, 0, 0.02);
    walk_for(stairs, &walker, sc_v3(2, 0, 0), 180);
    sc_vec3 on_the_ramp = walker.position;
    walker.velocity.x = 0;
    sc_walk(stairs, &walker, 1);
    assert_at(walker, on_the_ramp.x, on_the_ramp.y, 1e-3);
}

TEST(a_walker_slides_along_walls_and_climbs_nothing_too_high_or_steep) {
    sc_walker walker;
    walk_for(PROFILE({-9, 0}, {1, 0}, {1, 0.45f}, {9, 0.45f}), &walker, sc_v3(3, 0, 2), 120);
    assert_at(walker, 0.7f, 0, 0.02);
    assert_float_equal(walker.position.z, 4, 0.02);
    assert_int_equal(walk_for(PROFILE({-9, 0}, {1, 0}, {3, 4}), &walker, sc_v3(3, 0, 0), 120), 0);
    assert_true(walker.position.x < 1 && walker.position.y < 0.02f);
    walk_for(PROFILE({-9, 0}, {9, 0}, {0, 3}), &walker, sc_v3(3, 0, 0), 240);
    assert_at(walker, 3.55f, 0, 0.1);
    walk_for(PROFILE({-9, 0}, {5, 0}, {5, 9}), &walker, sc_v3(9000, 0, 0), 2);
    assert_at(walker, 4.7f, 0, 0.02);
}

TEST(a_walker_jumps_falls_and_bumps_its_head) {
    sc_walker walker;
    sc_level *ledge = PROFILE({-9, 0}, {1, 0}, {1, 1}, {3, 1}, {3, -4}, {20, -4});
    assert_in_range(walk_for(ledge, &walker, sc_v3(2, 8, 0), 60), 30, 42);
    assert_float_equal(walker.position.y, 1, 0.02);
    assert_true(walk_for(ledge, &walker, sc_v3(2, 8, 0), 200) > 70);
    assert_true(walker.is_on_ground && fabsf(walker.position.y + 4) < 0.02f);
    sc_level *low = PROFILE({-9, 0}, {9, 0}, {9, 2.4f}, {-9, 2.4f});
    assert_in_range(walk_for(low, &walker, sc_v3(0, 8, 0), 60), 15, 22);
    walk_for(PROFILE({-2, 4}, {0, -1}, {2, 4}), &walker, sc_v3(0, 0, 0), 9);
    assert_true(walker.is_on_ground);
}

TEST(a_walker_never_gets_into_a_level_of_random_hills_and_clutter) {
    random_source random = {3};
    for (int round = 0; round < 4; round++) {
        scatter(&random, 150);
        for (int wall = 0; wall < 2; wall++) {
            float side = wall ? 11 : -11;
            add_quad(sc_v3(side, -12, -12), sc_v3(side, -12, 12), sc_v3(side, 99, 12),
                     sc_v3(side, 99, -12));
            add_quad(sc_v3(-12, -12, side), sc_v3(12, -12, side), sc_v3(12, 99, side),
                     sc_v3(-12, 99, side));
        }
        add_quad(sc_v3(-12, -6, -12), sc_v3(-12, 0, 12), sc_v3(12, -9, 12), sc_v3(12, -3, -12));
        sc_level *level = make_level();
        sc_walker walker = sc_default_walker();
        walker.position.y = 25;
        for (int tick = 0; tick < 1500; tick++) {
            sc_vec3 wish = random_point(&random, 9);
            if (tick % 30 == 0)
                walker.velocity =
                    sc_v3(wish.x, walker.is_on_ground ? wish.y : walker.velocity.y, wish.z);
            sc_walk(level, &walker, 1 / 60.f);
            assert_true(clearance(sc_vec3_add(walker.position, sc_v3(0, 0.3f, 0)),
                                  sc_vec3_add(walker.position, sc_v3(0, 1.5f, 0)), 0.4f) > 0.295f);
        }
        assert_true(walker.position.y > -9 && walker.position.y < 15);
    }
}

TEST(a_model_gives_its_parts_and_bad_input_is_named) {
    static const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 2 0\nv 1 2 0\nv 0 2 1\n"
                              "usemtl a\nf 1 2 3\nusemtl b\nf 4 5 6\n";
    sc_add_embedded_file(engine, "two.obj", obj, strlen(obj), NULL);
    sc_model *model = sc_load_model(engine, "two.obj", NULL);
    sc_ray3 down = {{0.2f, 5, 0.2f}, {0, -1, 0}};
    sc_level_hit hit;
    sc_level *level = NULL;
    for (int hidden = 0; hidden < 2; hidden++) {
        model->parts[1].hidden = hidden;
        level = sc_create_level(engine, &(sc_level_desc){.model = model}, NULL);
        assert_true(sc_cast_level_ray(level, down, SC_AUTO, &hit));
        assert_true(hit.piece == -1 && hit.part == !hidden && hit.distance == (hidden ? 5 : 3));
    }
    assert_false(sc_cast_level_ray(level, (sc_ray3){{NAN, 0, 0}, {0, -1, 0}}, SC_AUTO, NULL));
    sc_destroy_level(level);
    assert_false(sc_cast_level_ray(level, down, SC_AUTO, NULL));

    sc_level_piece pieces[] = {
        {model, .transform = sc_mat4_place(sc_v3(10, 1, 0), (sc_quat){0}, 3)}, {.model = model}};
    level = sc_create_level(engine, &(sc_level_desc){.pieces = pieces, 2}, NULL);
    assert_true(sc_cast_level_ray(level, down, SC_AUTO, &hit) && hit.piece == 1);
    down.origin.x = 12;
    assert_true(sc_cast_level_ray(level, down, SC_AUTO, &hit));
    assert_true(hit.piece == 0 && hit.part == 0 && hit.distance == 4);

    sc_error error;
    pieces[1].model = NULL;
    assert_null(sc_create_level(engine, &(sc_level_desc){.pieces = pieces, 2}, &error));
    assert_contains(error.message, "piece 1 has no model");
    corners[0].x = NAN;
    assert_null(sc_create_level(engine, &(sc_level_desc){.corners = corners, 1}, &error));
    assert_contains(error.message, "triangle 0 is NaN");
    assert_null(sc_create_level(engine, &(sc_level_desc){.corners = corners, INT32_MAX}, &error));
    assert_int_equal(sc_get_error_kind(&error), SC_ERROR_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_hits_the_nearest_of_all_triangles),
        cmocka_unit_test(a_sweep_is_clear_all_the_way_and_touches_where_it_stops),
        cmocka_unit_test(a_walker_keeps_its_feet_on_stairs_and_ramps_both_ways),
        cmocka_unit_test(a_walker_slides_along_walls_and_climbs_nothing_too_high_or_steep),
        cmocka_unit_test(a_walker_jumps_falls_and_bumps_its_head),
        cmocka_unit_test(a_walker_never_gets_into_a_level_of_random_hills_and_clutter),
        cmocka_unit_test(a_model_gives_its_parts_and_bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, open_engine, close_engine);
}
