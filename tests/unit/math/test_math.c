#include <scanout/math.h>

#include <math.h>

#include "tests/unit/support/testing.h"

#define assert_same_place(a, b) assert_true(sc_vec3_length(sc_vec3_sub(a, b)) < 1e-3f)

static sc_vec3 random_vector(random_source *random) {
    sc_vec3 vector;
    vector.x = random_float(random, -3, 3);
    vector.y = random_float(random, -3, 3);
    vector.z = random_float(random, -3, 3);
    return vector;
}

static sc_quat random_rotation(random_source *random) {
    sc_vec3 angles = random_vector(random);
    return sc_quat_euler(angles.x, angles.y, angles.z);
}

TEST(trigonometry_agrees_with_the_c_library) {
    random_source random = {1};
    for (int trial = 0; trial < 5000; trial++) {
        float angle = random_float(&random, -1000, 1000), x = random_float(&random, -1000, 1000);
        assert_true(fabsf(sc_sin(angle) - sinf(angle)) < 2e-7f);
        assert_true(fabsf(sc_cos(angle) - cosf(angle)) < 2e-7f);
        assert_true(fabsf(sc_atan2(angle, x) - atan2f(angle, x)) < 5e-7f);
    }
    assert_true(sc_sin(0) == 0 && sc_cos(0) == 1 && sc_atan2(0, 0) == 0);
    assert_true(isnan(sc_sin(INFINITY)) && isfinite(sc_cos(3e38f)));
}

TEST(rotations_turn_the_ways_that_the_header_says) {
    sc_vec3 ahead = {0, 0, -1};
    assert_same_place(sc_quat_rotate(sc_quat_euler(SC_PI / 2, 0, 0), ahead), sc_v3(-1, 0, 0));
    assert_same_place(sc_quat_rotate(sc_quat_euler(1, SC_PI / 2, 2), ahead), sc_v3(0, 1, 0));
    assert_same_place(sc_quat_rotate((sc_quat){0}, ahead), ahead);
    sc_quat third = sc_quat_slerp((sc_quat){0}, sc_quat_euler(-SC_PI * 1.5f, 0, 0), 1 / 3.f);
    assert_same_place(sc_quat_rotate(third, ahead), sc_v3(-0.5f, 0, -sqrtf(0.75f)));
    assert_same_place(sc_quat_rotate(sc_quat_look(sc_v3(0, 5, 0), sc_v3(0, 1, 0)), ahead),
                      sc_v3(0, 1, 0));
}

TEST(quaternions_and_matrices_compose_and_invert_alike) {
    random_source random = {2};
    for (int trial = 0; trial < 500; trial++) {
        sc_quat first = random_rotation(&random), second = random_rotation(&random);
        sc_vec3 point = random_vector(&random), offset = random_vector(&random);
        sc_vec3 turned = sc_quat_rotate(second, sc_quat_rotate(first, point));
        assert_same_place(sc_quat_rotate(sc_quat_multiply(second, first), point), turned);
        assert_same_place(sc_quat_rotate(sc_quat_inverse(first), sc_quat_rotate(first, point)),
                          point);

        sc_quat looked = sc_quat_look(sc_quat_rotate(first, sc_v3(0, 0, -2)),
                                      sc_quat_rotate(first, sc_v3(0, 1, 1)));
        assert_same_place(sc_quat_rotate(looked, point), sc_quat_rotate(first, point));

        sc_mat4 both = sc_mat4_multiply(sc_mat4_place(offset, second, 2), sc_mat4_rotation(first));
        sc_vec3 moved = sc_mat4_point(&both, point);
        assert_same_place(moved, sc_vec3_add(sc_vec3_scale(turned, 2), offset));
        sc_mat4 undone = sc_mat4_inverse(both);
        assert_same_place(sc_mat4_point(&undone, moved), point);
    }
}

TEST(degenerate_input_gives_something_usable) {
    assert_same_place(sc_vec3_normalize(sc_v3(0, 0, 0)), sc_v3(0, 0, 0));
    assert_same_place(sc_vec3_normalize(sc_v3(0, 3e38f, 0)), sc_v3(0, 1, 0));
    sc_mat4 inverse = sc_mat4_inverse(sc_mat4_scaling(sc_v3(1, 0, 1)));
    assert_same_place(sc_mat4_point(&inverse, sc_v3(1, 2, 3)), sc_v3(1, 2, 3));
    assert_int_equal(sc_mix_colors(0x00ff0010, 0xff000020, 0.5f), 0x80800018);
    assert_int_equal(sc_mix_colors(1, 2, NAN), 1);
    assert_int_equal(sc_with_opacity(SC_BLACK, 0), SC_TRANSPARENT);
    assert_int_equal(sc_mix_colors(SC_BLACK, 0, 1), SC_TRANSPARENT);
    assert_int_equal(sc_with_opacity(0x80123456, 0.5f), 0x40123456);
}

TEST(rectangles_overlap_if_they_share_a_point) {
    random_source random = {4};
    for (int trial = 0; trial < 500; trial++) {
        float numbers[8];
        for (int i = 0; i < 8; i++)
            numbers[i] = random_int(&random, 1, 4);
        sc_rect both[2];
        memcpy(both, numbers, sizeof both);
        int shared = 0, in_first = 0;
        for (int y = 0; y < 9; y++)
            for (int x = 0; x < 9; x++) {
                in_first += sc_rect_contains(both[0], sc_v2(x, y));
                shared += sc_rect_contains(both[0], sc_v2(x, y)) &&
                          sc_rect_contains(both[1], sc_v2(x, y));
            }
        assert_int_equal(in_first, both[0].width * both[0].height);
        assert_int_equal(sc_rects_overlap(both[0], both[1]), shared > 0);
    }
    assert_true(sc_clamp(NAN, 1, 2) == 1 && sc_clamp(9, 1, 2) == 2 && sc_clamp(1.5f, 1, 2) == 1.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(rotations_turn_the_ways_that_the_header_says),
        cmocka_unit_test(quaternions_and_matrices_compose_and_invert_alike),
        cmocka_unit_test(rectangles_overlap_if_they_share_a_point),
        cmocka_unit_test(degenerate_input_gives_something_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
