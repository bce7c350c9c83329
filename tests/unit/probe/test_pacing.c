/* The self-test's judgement of page flips. */
#include <math.h>

#include "kernel_if/base/clock.h"
#include "tests/unit/support/testing.h"
#include "tools/probe/selftest/pacing.h"

static random_source jitter = {3};

/* Every `miss_every`th flip takes two refreshes, and each is seen up to a fifth of one late. */
static pacing judge(double real_hz, double nominal_hz, int miss_every, int stall_refreshes) {
    static int64_t times[MAX_FLIPS];
    int count = 0;
    for (int refresh = 0; refresh < 5.5 * real_hz; refresh++) {
        refresh += miss_every && count % miss_every == miss_every - 1;
        refresh += count == 100 ? stall_refreshes : 0;
        double late = random_int(&jitter, 0, 200) / 1000.0;
        times[count++] = (int64_t)((refresh + late) * KIF_SECOND / real_hz);
    }
    return pacing_judge(times, count, nominal_hz);
}

TEST(a_steady_display_misses_nothing_at_any_rate_whatever_its_mode_says) {
    for (int round = 0; round < 200; round++) {
        double nominal = random_int(&jitter, 24, 240);
        double real = nominal * random_int(&jitter, 90, 110) / 100;
        pacing flips = judge(real, nominal, 0, 0);
        assert_true(fabs(flips.refresh_hz - real) < 0.005 * real);
        assert_int_equal(flips.missed, 0);
        assert_false(flips.is_never_steady);
    }
}

TEST(regular_misses_are_counted_and_never_steady) {
    for (int every = 1; every <= 20; every++) {
        pacing flips = judge(60, 60, every, 0);
        assert_true(flips.is_never_steady);
        assert_in_range(flips.missed, 330 / (every + 1) - 3, 330 / (every + 1) + 3);
    }
}

TEST(one_stall_is_counted_but_forgiven) {
    pacing flips = judge(60, 60, 0, 30);
    assert_in_range(flips.missed, 29, 31);
    assert_false(flips.is_never_steady);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_display_misses_nothing_at_any_rate_whatever_its_mode_says),
        cmocka_unit_test(regular_misses_are_counted_and_never_steady),
        cmocka_unit_test(one_stall_is_counted_but_forgiven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
