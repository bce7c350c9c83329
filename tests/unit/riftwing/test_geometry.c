/* Integer vectors, and the landscape's promises. */
#include "game/riftwing/rules/landscape.h"
#include "tests/unit/support/testing.h"

TEST(angles_survive_a_trip_through_a_vector) {
    random_source random = {1};
    for (int i = 0; i < 2000; i++) {
        int32_t heading = random_int(&random, -HALF_TURN, HALF_TURN - 1);
        int32_t pitch = random_int(&random, -DEGREES(80), DEGREES(80));
        ivec3 course = vector_from_angles(heading, pitch, METRES(500));
        assert_true(magnitude(wrap_angle(vector_heading(course) - heading)) < DEGREES(1) / 6);
        assert_true(magnitude(vector_pitch(course) - pitch) < DEGREES(1) / 6);
        assert_true(magnitude(vector_length(course) - METRES(500)) < METRE / 2);
    }
    assert_int_equal(vector_length(vector_resize((ivec3){0}, METRE)), 0);
}

TEST(the_planet_has_water_and_high_ground_and_stays_under_the_skyline) {
    sc_random dice = {3};
    int wet = 0, high = 0, kinds = 0;
    for (int i = 0; i < 4000; i++) {
        ivec3 place = roll_offset(&dice, WORLD_REACH + METRES(2000), 0);
        int32_t height = landscape_height(LANDSCAPE_CANYONS, place.x, place.z);
        structure building = landscape_structure(LANDSCAPE_CANYONS, place.x >> SECTOR_SHIFT,
                                                 place.z >> SECTOR_SHIFT);
        wet += height < WATER_LEVEL;
        high += height > METRES(120);
        kinds |= 1 << building.kind;
        assert_true(height < SKYLINE && building.base.y + building.height < SKYLINE);
        if (building.kind != STRUCTURE_NONE)
            assert_int_equal(landscape_obstacle(LANDSCAPE_CANYONS, building.base, 0).kind,
                             building.kind);
    }
    assert_in_range(wet, 400, 2000);
    assert_in_range(high, 400, 2000);
    assert_int_equal(kinds, (1 << STRUCTURE_KINDS) - 1);
}

TEST(the_surface_meets_the_lattice_and_has_no_steps) {
    sc_random dice = {4};
    for (int i = 0; i < 2000; i++) {
        ivec3 place = roll_offset(&dice, WORLD_REACH, 0);
        int32_t x = place.x & -LATTICE_STEP, z = place.z & -LATTICE_STEP;
        assert_int_equal(landscape_surface(LANDSCAPE_CANYONS, x, z),
                         greater(landscape_height(LANDSCAPE_CANYONS, x, z), WATER_LEVEL));
        assert_true(magnitude(landscape_surface(LANDSCAPE_CANYONS, x, place.z) -
                              landscape_surface(LANDSCAPE_CANYONS, x - 1, place.z)) < 16);
        assert_true(magnitude(landscape_surface(LANDSCAPE_CANYONS, place.x, z) -
                              landscape_surface(LANDSCAPE_CANYONS, place.x, z - 1)) < 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_survive_a_trip_through_a_vector),
        cmocka_unit_test(the_planet_has_water_and_high_ground_and_stays_under_the_skyline),
        cmocka_unit_test(the_surface_meets_the_lattice_and_has_no_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
