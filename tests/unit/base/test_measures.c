/* sc_hash and the histogram, which the stats rest on. */
#include <stdlib.h>

#include <scanout/engine.h>

#include "engine/base/histogram.h"
#include "tests/unit/support/testing.h"

/* Replays store hashes, so these values may never change. */
TEST(the_hash_is_the_released_one) {
    static const char text[] = "Every channel buffer is drained before the screen is released.";
    assert_int_equal(sc_hash(NULL, 0, 0), UINT64_C(0x9922eb4fcabe0c65));
    assert_int_equal(sc_hash(text, sizeof text - 1, 7), UINT64_C(0xc2d1ca1937cef6aa));
}

TEST(any_changed_bit_length_or_seed_changes_the_hash) {
    random_source random = {3};
    for (int round = 0; round < 5000; round++) {
        uint8_t bytes[100] = {0};
        int size = random_int(&random, 1, sizeof bytes - 1);
        for (int i = 0; i < size && round % 2; i++)
            bytes[i] = (uint8_t)random_bits(&random);
        uint64_t hash = sc_hash(bytes, size, 0);
        assert_int_not_equal(hash, sc_hash(bytes, size + 1, 0));
        assert_int_not_equal(hash, sc_hash(bytes, size, 1));
        bytes[random_int(&random, 0, size - 1)] ^= 1 << random_int(&random, 0, 7);
        assert_int_not_equal(hash, sc_hash(bytes, size, 0));
    }
}

static int compare(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

TEST(quantiles_are_within_four_percent_of_the_sorted_values) {
    enum { COUNT = 1000 };
    random_source random = {5};
    for (int longest = 10000; longest < 1000000000; longest *= 10) {
        histogram durations = {0};
        int values[COUNT];
        for (int i = 0; i < COUNT; i++)
            histogram_add(&durations, values[i] = random_int(&random, 0, longest));
        qsort(values, COUNT, sizeof *values, compare);
        for (int rank = 125; rank <= COUNT; rank += 125) {
            int64_t miss = histogram_quantile(&durations, rank / 1000.0) - values[rank - 1];
            assert_in_range(llabs(miss), 0, values[rank - 1] / 25 + 1000);
        }
        assert_int_equal(durations.longest, values[COUNT - 1]);
    }
    assert_int_equal(histogram_quantile(&(histogram){0}, 0.5), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_the_released_one),
        cmocka_unit_test(any_changed_bit_length_or_seed_changes_the_hash),
        cmocka_unit_test(quantiles_are_within_four_percent_of_the_sorted_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
