/* Integer vectors. */
#include "game/riftwing/rules/fixed.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_survive_a_trip_through_a_vector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
