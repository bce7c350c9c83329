/* What the landscapes promise to the rules. */
#include "arena.h"

#include "game/riftwing/rules/landforms.h"
#include "tests/unit/support/one_thread.h"

#include <stdlib.h>

enum { SAMPLES = 4000 };

static ivec3 anywhere(sc_random *dice) {
    return roll_offset(dice, WORLD_REACH + METRES(2000), 0);
}

TEST(each_has_its_share_of_water_and_high_ground_and_stays_under_the_skyline) {
    static const struct {
        int wet, high; /* in per cent */
    } shares[LANDSCAPE_COUNT] = {[LANDSCAPE_CANYONS] = {25, 25}, [LANDSCAPE_GLACIER] = {55, 0}};
    for (landscape_kind land = 0; land < LANDSCAPE_COUNT; land++) {
        sc_random dice = {3};
        int wet = 0, high = 0, kinds = 0;
        for (int i = 0; i < SAMPLES; i++) {
            ivec3 place = anywhere(&dice);
            int32_t height = landscape_height(land, place.x, place.z);
            structure building =
                landscape_structure(land, place.x >> SECTOR_SHIFT, place.z >> SECTOR_SHIFT);
            wet += height < WATER_LEVEL;
            high += height > METRES(120);
            kinds |= 1 << building.kind;
            assert_true(height < SKYLINE && building.base.y + building.height < SKYLINE);
            if (building.kind != STRUCTURE_NONE)
                assert_int_equal(landscape_obstacle(land, building.base, 0).kind, building.kind);
        }
        assert_in_range(magnitude(100 * wet / SAMPLES - shares[land].wet), 0, 10);
        assert_in_range(magnitude(100 * high / SAMPLES - shares[land].high), 0, 10);
        assert_int_equal(kinds, (1 << STRUCTURE_KINDS) - 1);
    }
}

TEST(the_surface_meets_the_lattice_and_has_no_steps) {
    sc_random dice = {4};
    for (int i = 0; i < SAMPLES; i++) {
        landscape_kind land = i % LANDSCAPE_COUNT;
        ivec3 place = anywhere(&dice);
        int32_t x = place.x & -LATTICE_STEP, z = place.z & -LATTICE_STEP;
        assert_int_equal(landscape_surface(land, x, z),
                         greater(landscape_height(land, x, z), WATER_LEVEL));
        assert_true(magnitude(landscape_surface(land, x, place.z) -
                              landscape_surface(land, x - 1, place.z)) < 16);
        assert_true(magnitude(landscape_surface(land, place.x, z) -
                              landscape_surface(land, place.x, z - 1)) < 16);
    }
}

TEST(spires_are_tall_and_stay_under_the_skyline) {
    sc_random dice = {5};
    int32_t tallest = 0;
    for (int i = 0; i < SAMPLES; i++) {
        ivec3 place = anywhere(&dice), tip = glacier_spire(place.x, place.z).base;
        tallest = greater(tallest, landscape_surface(LANDSCAPE_GLACIER, tip.x, tip.z));
    }
    assert_in_range(tallest, METRES(220), SKYLINE - METRES(10));
}

TEST(a_course_at_a_spire_is_bent_past_it_and_others_are_left_alone) {
    enum { RADIUS = METRES(8) };
    sc_random dice = {6};
    for (int found = 0; found < 100;) {
        ivec3 place = anywhere(&dice);
        spire horn = glacier_spire(place.x, place.z);
        if (horn.height < METRES(150))
            continue;
        found++;
        ivec3 course = vector_from_angles(sc_random_int(&dice, 0, FULL_TURN), 0, METRES(62));
        ivec3 from = {horn.base.x - course.x, METRES(100), horn.base.z - course.z};
        ivec3 bent = landscape_detour(LANDSCAPE_GLACIER, from, RADIUS, course);
        for (int32_t part = 0; part <= UNIT; part += UNIT / 16) {
            ivec3 at = vector_add(from, vector_portion(bent, part));
            assert_true(landscape_surface(LANDSCAPE_GLACIER, at.x, at.z) < at.y);
        }
        ivec3 inside = vector_add(from, vector_portion(course, UNIT * 15 / 16));
        ivec3 out = vector_add(inside, landscape_way_out(LANDSCAPE_GLACIER, inside, RADIUS));
        assert_true(landscape_surface(LANDSCAPE_GLACIER, out.x, out.z) < out.y);

        assert_true(landscape_tallest_spire(LANDSCAPE_GLACIER, from, METRES(63)) >= horn.height);
        assert_int_equal(landscape_tallest_spire(LANDSCAPE_GLACIER, from, METRES(50)), 0);

        bent = landscape_detour(LANDSCAPE_CANYONS, from, RADIUS, course);
        assert_memory_equal(&bent, &course, sizeof course);
        from.y = SKYLINE + METRES(30);
        bent = landscape_detour(LANDSCAPE_GLACIER, from, RADIUS, course);
        assert_memory_equal(&bent, &course, sizeof course);
    }
}

TEST(every_pilot_has_three_seconds_before_the_first_obstacle) {
    for (uint32_t seed = 0; seed < 96; seed++) {
        match_setup setup = {
            .seed = seed, .landscape = seed % LANDSCAPE_COUNT, .mode = seed / 2 % MODE_COUNT};
        arena *match = arena_open(setup, MAX_PILOTS);
        arena_run(match, SECONDS(3), (pilot_input){0});
        assert_false(match->seen & EVENT_SCRAPED);
        arena_close(match);
    }
}

TEST(enemies_never_fly_through_the_glacier) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        match_setup setup = {
            .seed = seed, .swarm = seed ? 0 : 100, .endless = true, .landscape = LANDSCAPE_GLACIER};
        arena *match = arena_open(setup, 1);
        for (int look = 0; look < 300; look++) {
            arena_run_bots(match, 6);
            for (int i = MAX_PILOTS; i < match->state.ship_count; i++) {
                ivec3 at = match->state.ships[i].position;
                assert_true(!is_flying(&match->state.ships[i]) ||
                            at.y > landscape_surface(LANDSCAPE_GLACIER, at.x, at.z));
            }
        }
        arena_close(match);
    }
}

TEST(an_unknown_landscape_is_refused) {
    world *state = calloc(1, sizeof *state);
    sc_error error = {0};
    assert_false(
        world_begin(state, RULES_VERSION, &(match_setup){.landscape = LANDSCAPE_COUNT}, 1, &error));
    assert_non_null(strstr(error.message, "landscape"));
    free(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_share_of_water_and_high_ground_and_stays_under_the_skyline),
        cmocka_unit_test(the_surface_meets_the_lattice_and_has_no_steps),
        cmocka_unit_test(spires_are_tall_and_stay_under_the_skyline),
        cmocka_unit_test(a_course_at_a_spire_is_bent_past_it_and_others_are_left_alone),
        cmocka_unit_test(every_pilot_has_three_seconds_before_the_first_obstacle),
        cmocka_unit_test(enemies_never_fly_through_the_glacier),
        cmocka_unit_test(an_unknown_landscape_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
