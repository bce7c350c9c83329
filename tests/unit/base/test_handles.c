#include "engine/base/handles.h"
#include "tests/unit/support/testing.h"

TEST(zero_and_made_up_ids_name_nothing) {
    handle_table table = {0};
    int object;
    assert_null(handles_get(&table, 0));
    uint32_t id = handles_add(&table, &object);
    assert_ptr_equal(handles_get(&table, id), &object);
    assert_null(handles_get(&table, 0));
    assert_null(handles_get(&table, id + 1));
    assert_null(handles_remove(&table, UINT32_MAX));
    handles_free(&table, NULL);
}

TEST(removed_ids_stay_stale_while_their_slots_are_reused) {
    enum { OBJECTS = 64, STEPS = 20000 };
    static uint32_t stale[STEPS];
    uint32_t live[OBJECTS] = {0};
    int stale_count = 0;
    handle_table table = {0};
    random_source random = {1};

    for (int step = 0; step < STEPS; step++) {
        uint32_t *id = &live[random_int(&random, 0, OBJECTS - 1)];
        if (*id) {
            assert_ptr_equal(handles_remove(&table, *id), id);
            stale[stale_count++] = *id;
            *id = 0;
        } else {
            *id = handles_add(&table, id);
        }
    }
    for (int i = 0; i < stale_count; i++)
        assert_null(handles_get(&table, stale[i]));
    assert_in_range(table.count, 1, 512);
    handles_free(&table, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_and_made_up_ids_name_nothing),
        cmocka_unit_test(removed_ids_stay_stale_while_their_slots_are_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
