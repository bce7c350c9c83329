/* Fixed-point maths against libm. */
#include <scanout/engine.h>
#include <scanout/fixed.h>

#include <math.h>

#include "tests/unit/support/testing.h"

#define RADIANS (2 * M_PI / SC_FIXED_TURN)

static int32_t of_any_size(random_source *random) {
    int32_t bits = (int32_t)random_bits(random);
    return bits >> random_int(random, 0, 31);
}

TEST(sines_are_close_and_exact_at_quarter_turns) {
    for (int64_t angle = INT32_MIN; angle <= INT32_MAX; angle += SC_FIXED_TURN + 1) {
        assert_true(fabs(sc_fixed_sin(angle) - SC_FIXED_ONE * sin(angle * RADIANS)) <= 4);
        assert_true(fabs(sc_fixed_cos(angle) - SC_FIXED_ONE * cos(angle * RADIANS)) <= 4);
    }
    assert_int_equal(sc_fixed_sin(SC_FIXED_TURN / 4), SC_FIXED_ONE);
    assert_int_equal(sc_fixed_cos(SC_FIXED_TURN / 2), -SC_FIXED_ONE);
    assert_int_equal(sc_fixed_sin(SC_FIXED_TURN / 2), 0);
}

TEST(angles_are_within_a_tenth_of_a_degree) {
    random_source random = {1};
    for (int trial = 0; trial < 20000; trial++) {
        int32_t x = trial % 100 ? of_any_size(&random) : INT32_MIN, y = of_any_size(&random);
        assert_true(fabs(sc_fixed_atan2(y, x) * RADIANS - atan2(y, x)) < M_PI / 1800);
    }
    assert_int_equal(sc_fixed_atan2(0, 0), 0);
}

TEST(roots_round_down_and_products_towards_zero) {
    random_source random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        uint64_t root = (uint32_t)of_any_size(&random) | 1;
        assert_int_equal(sc_fixed_sqrt(root * root), root);
        assert_int_equal(sc_fixed_sqrt(root * root - 1), root - 1);
    }
    assert_int_equal(sc_fixed_sqrt(UINT64_MAX), UINT32_MAX);
    assert_int_equal(sc_fixed_multiply(INT32_MAX, SC_FIXED_ONE / 2), INT32_MAX / 2);
    assert_int_equal(sc_fixed_multiply(-7, SC_FIXED_ONE / 2), -3);
}

/* Users' replays rest on these bits. */
TEST(results_never_change) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < SC_FIXED_TURN; i++) {
        int32_t results[] = {sc_fixed_sin(i), sc_fixed_cos(i), sc_fixed_atan2(i - 30000, 999)};
        hash = sc_hash(results, sizeof results, hash);
    }
    assert_int_equal(hash, 0xf34407a38b97726a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_are_close_and_exact_at_quarter_turns),
        cmocka_unit_test(angles_are_within_a_tenth_of_a_degree),
        cmocka_unit_test(roots_round_down_and_products_towards_zero),
        cmocka_unit_test(results_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
