/* One picture, whatever the instruction set and the number of threads. */
#include "tests/unit/render/busy_scene.h"
#include "tests/unit/support/testing.h"

enum { SEEDS = 24 };

static render_counts compare_with_reference(uint64_t (*hash_of)(busy_scene, render_counts *),
                                            uint64_t seed, bool is_wild) {
    static const int thread_counts[] = {1, 2, 5};
    render_counts expected, counts;
    uint64_t reference = hash_of((busy_scene){seed, is_wild, KIF_SIMD_NONE, 0}, &expected);
    for (kif_simd level = KIF_SIMD_NONE; level < KIF_SIMD_COUNT; level++) {
        int threads = thread_counts[(seed + level) % 3];
        if (!kif_simd_available(level) || (level == KIF_SIMD_NONE && kif_simd_best() != level))
            continue;
        if (hash_of((busy_scene){seed, is_wild, level, threads}, &counts) != reference)
            fail_msg("seed %d differs with %s on %d threads", (int)seed, kif_simd_name(level),
                     threads);
        assert_int_equal(counts.orders_invalid, expected.orders_invalid);
    }
    assert_int_equal(expected.orders_refused, 0);
    return expected;
}

TEST(busy_scenes_equal_the_reference) {
    for (uint64_t seed = 1; seed <= (uint64_t)seed_count(SEEDS); seed++)
        assert_int_equal(compare_with_reference(busy_scene_hash, seed, false).orders_invalid, 0);
}

TEST(wild_orders_are_safe_counted_and_equal_too) {
    for (uint64_t seed = 1; seed <= (uint64_t)seed_count(SEEDS); seed++)
        assert_true(compare_with_reference(busy_scene_hash, 1000000 + seed, true).orders_invalid >
                    0);
}

TEST(busy_shapes_equal_the_reference_even_when_wild) {
    for (uint64_t seed = 1; seed <= (uint64_t)seed_count(SEEDS); seed++) {
        assert_int_equal(compare_with_reference(busy_shapes_hash, seed, false).orders_invalid, 0);
        assert_true(compare_with_reference(busy_shapes_hash, seed, true).orders_invalid > 0);
    }
}

TEST(busy_lights_equal_the_reference_even_when_wild) {
    for (uint64_t seed = 1; seed <= (uint64_t)seed_count(SEEDS); seed++) {
        assert_int_equal(compare_with_reference(busy_lights_hash, seed, false).orders_invalid, 0);
        compare_with_reference(busy_lights_hash, seed, true);
    }
}

TEST(busy_poses_equal_the_reference_even_when_wild) {
    for (uint64_t seed = 1; seed <= (uint64_t)seed_count(SEEDS); seed++) {
        assert_int_equal(compare_with_reference(busy_poses_hash, seed, false).orders_invalid, 0);
        compare_with_reference(busy_poses_hash, seed, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(busy_scenes_equal_the_reference),
        cmocka_unit_test(wild_orders_are_safe_counted_and_equal_too),
        cmocka_unit_test(busy_shapes_equal_the_reference_even_when_wild),
        cmocka_unit_test(busy_lights_equal_the_reference_even_when_wild),
        cmocka_unit_test(busy_poses_equal_the_reference_even_when_wild),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
