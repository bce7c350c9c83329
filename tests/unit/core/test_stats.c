/* What the game's own stats keys cost, counted in the bytes that are compared. */
#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"

static _Thread_local uint64_t bytes_compared;

int __real_strcmp(const char *one, const char *other);
int __wrap_strcmp(const char *one, const char *other);
int __wrap_strcmp(const char *one, const char *other) {
    bytes_compared += strlen(one);
    return __real_strcmp(one, other);
}

void *__real_memmem(const void *text, size_t size, const void *part, size_t part_size);
void *__wrap_memmem(const void *text, size_t size, const void *part, size_t part_size);
void *__wrap_memmem(const void *text, size_t size, const void *part, size_t part_size) {
    bytes_compared += size;
    return __real_memmem(text, size, part, part_size);
}

static uint64_t cost_of_keys(int count) {
    rig_reset();
    const char *path = scratch_path("stats.json");
    sc_engine *engine = rig_open_with_path(NULL, "--stats", path);
    bytes_compared = 0;
    char key[32];
    for (int i = 0; i < 2 * count; i++) {
        snprintf(key, sizeof key, "key%06d", i % count);
        sc_stat_number(engine, key, i);
    }
    assert_int_equal(sc_close(engine), 0);
    uint64_t cost = bytes_compared;
    char first[64];
    snprintf(first, sizeof first, "\"key000000\": %d,\n  \"key000001\": %d,", count, count + 1);
    assert_file_contains(path, first);
    return cost;
}

TEST(ten_times_the_keys_cost_at_most_twelve_times) {
    uint64_t few = cost_of_keys(1000);
    assert_in_range(cost_of_keys(10000), 5 * few, 12 * few);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_keys_cost_at_most_twelve_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
