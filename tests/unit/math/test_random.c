#include <scanout/random.h>

#include "tests/unit/support/testing.h"

enum { SIDES = 16, ROLLS = 100 * SIDES * SIDES };

/* Chi-squared, of 255 degrees of freedom: fair dice leave this range once in 100,000 tries. */
static void assert_even(const int counts[SIDES * SIDES]) {
    int sum = 0;
    for (int i = 0; i < SIDES * SIDES; i++)
        sum += (counts[i] - 100) * (counts[i] - 100);
    assert_in_range(sum / 100, 165, 370);
}

static int roll(sc_random *dice) {
    return sc_random_int(dice, -3, SIDES - 4) + 3;
}

TEST(one_roll_says_nothing_of_the_next) {
    sc_random dice = {0};
    int counts[SIDES * SIDES] = {0};
    for (int i = 0; i < ROLLS; i++) {
        int first = roll(&dice);
        counts[first * SIDES + (int)sc_random_float(&dice, 0, SIDES)]++;
    }
    assert_even(counts);
}

TEST(close_seeds_are_unrelated) {
    for (int shift = 0; shift <= 32; shift += 32) {
        int counts[SIDES * SIDES] = {0};
        for (uint64_t i = 0; i < ROLLS; i++) {
            sc_random one = sc_seeded_random(2 * i << shift);
            sc_random other = sc_seeded_random((2 * i + 1) << shift);
            roll(&one);
            counts[roll(&one) * SIDES + roll(&other)]++;
        }
        assert_even(counts);
    }
}

TEST(any_range_is_kept_to) {
    sc_random dice = sc_seeded_random(1);
    int negatives = 0;
    for (int i = 0; i < 1000; i++) {
        negatives += sc_random_int(&dice, INT32_MIN, INT32_MAX) < 0;
        assert_int_equal(sc_random_int(&dice, 5, 2), 5);
        assert_true(sc_random_float(&dice, 1 << 23, (1 << 23) + 1) == 1 << 23);
    }
    assert_in_range(negatives, 430, 570);
    assert_int_equal(sc_random_int(NULL, 3, 9), 3);
}

/* Users' replays and seeds rest on these. */
TEST(numbers_never_change) {
    sc_random dice = sc_seeded_random(0x123456789);
    assert_int_equal(sc_random_int(&dice, 0, 999999), 763496);
    assert_int_equal((int)sc_random_float(&dice, 0, 1 << 24), 8744541);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_roll_says_nothing_of_the_next),
        cmocka_unit_test(close_seeds_are_unrelated),
        cmocka_unit_test(any_range_is_kept_to),
        cmocka_unit_test(numbers_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
