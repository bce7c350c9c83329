#include <stdlib.h>

#include "engine/base/engine.h"
#include "tests/unit/support/testing.h"

static void count_end(void *counter) {
    ++*(int *)counter;
}

static const object_type counted = {.destroy = count_end}, other = {.destroy = count_end};
static const object_type early = {.destroy = count_end, .needs_engine = true};

TEST(zero_made_up_ids_and_those_of_another_type_name_nothing) {
    object_table table = {0};
    int object = 0;
    assert_null(objects_get(&table, &counted, 0));
    uint32_t id = objects_add(&table, &counted, &object, NULL);
    assert_ptr_equal(objects_get(&table, &counted, id), &object);
    assert_null(objects_get(&table, &counted, 0));
    assert_null(objects_get(&table, &counted, id + 1));
    assert_null(objects_get(&table, &other, id));
    assert_null(objects_remove(&table, &other, id));
    assert_null(objects_remove(&table, &counted, UINT32_MAX));
    objects_free(&table);
}

TEST(what_is_left_is_destroyed_once_and_what_needs_the_engine_first) {
    object_table table = {0};
    int late_ends = 0, early_ends = 0, removed_ends = 0;
    objects_add(&table, &counted, &late_ends, NULL);
    objects_add(&table, &early, &early_ends, NULL);
    objects_remove(&table, &counted, objects_add(&table, &counted, &removed_ends, NULL));
    objects_end_early(&table);
    assert_true(early_ends == 1 && late_ends == 0);
    objects_free(&table);
    assert_true(early_ends == 1 && late_ends == 1 && removed_ends == 0);
}

TEST(a_full_table_says_so_and_takes_more_once_one_has_gone) {
    object_table table = {0};
    int ends = 0;
    uint32_t last = 0;
    for (int i = 0; i < MAX_OBJECTS; i++)
        last = objects_add(&table, &counted, &ends, NULL);
    sc_error error;
    assert_int_equal(objects_add(&table, &counted, &ends, &error), 0);
    assert_contains(error.message, "1048576 objects already");
    assert_int_equal(ends, 1);
    assert_non_null(objects_remove(&table, &counted, last));
    assert_int_not_equal(objects_add(&table, &counted, &ends, NULL), 0);
    objects_free(&table);
}

static int pages_held(const object_table *table) {
    int pages = 0;
    for (int page = 0; page < OBJECT_PAGES; page++)
        pages += table->pages[page] != NULL;
    return pages;
}

/* A year is too long to run, so this measures how fast the slots are spent. */
TEST(no_id_comes_round_within_a_year_of_a_creation_a_frame) {
    enum { CREATIONS = 1200000 };
    object_table table = {0};
    int ends = 0;
    uint32_t first = objects_add(&table, &counted, &ends, NULL), id = first;
    for (int i = 0; i < CREATIONS; i++) {
        objects_remove(&table, &counted, id);
        id = objects_add(&table, &counted, &ends, NULL);
        if (objects_get(&table, &counted, first))
            fail_msg("the first id is alive again after %d creations", i);
    }
    double creations_in_a_year = 60.0 * 3600 * 24 * 366;
    assert_in_range(table.next_recruit * creations_in_a_year / CREATIONS, 1, MAX_OBJECTS);
    assert_int_equal(pages_held(&table), 1);
    objects_free(&table);
}

TEST(after_the_last_slot_the_first_come_back_but_for_those_in_use) {
    object_table table = {0};
    int kept = 0, ends = 0;
    uint32_t kept_id = objects_add(&table, &counted, &kept, NULL);
    table.next_recruit = MAX_OBJECTS - 1;
    for (int i = 0; i < 3 * USES_OF_A_SLOT; i++) {
        uint32_t id = objects_add(&table, &counted, &ends, NULL);
        assert_ptr_equal(objects_remove(&table, &counted, id), &ends);
    }
    assert_ptr_equal(objects_get(&table, &counted, kept_id), &kept);
    assert_int_equal(table.next_recruit, 3);
    assert_int_equal(pages_held(&table), 1);
    objects_free(&table);
}

TEST(objects_that_are_named_by_a_pointer_spend_no_ids_and_rest_before_they_are_used_again) {
    static const object_type type = {.destroy = object_free};
    static sc_engine engine;
    object_header *first = object_create(&engine, &type, 100, NULL), *object = first;
    int uses = 0;
    do {
        object_destroy(object);
        assert_false(object_is(first, &type));
        object = object_create(&engine, &type, 100, NULL);
    } while (++uses < 1000 && object != first);
    assert_in_range(uses, 256, 999);
    assert_true(object && object->id == 0);
    objects_free(&engine.objects);
}

enum { OBJECTS = 64, STEPS = 20000, THREADS = 3 };

typedef struct churn {
    object_table *table;
    random_source random;
    int live[OBJECTS], mistakes, stale_count;
    uint32_t stale[STEPS];
} churn;

static void *add_and_remove(void *argument) {
    churn *work = argument;
    uint32_t ids[OBJECTS] = {0};
    for (int step = 0; step < STEPS; step++) {
        int i = random_int(&work->random, 0, OBJECTS - 1);
        if (!ids[i]) {
            ids[i] = objects_add(work->table, &counted, &work->live[i], NULL);
            continue;
        }
        work->mistakes += objects_get(work->table, &counted, ids[i]) != &work->live[i];
        work->mistakes += objects_remove(work->table, &counted, ids[i]) != &work->live[i];
        work->stale[work->stale_count++] = ids[i];
        ids[i] = 0;
    }
    for (int i = 0; i < work->stale_count; i++)
        work->mistakes += objects_get(work->table, &counted, work->stale[i]) != NULL;
    return NULL;
}

TEST(removed_ids_stay_stale_while_other_threads_use_their_slots_again) {
    static object_table table;
    static churn work[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        work[i].table = &table;
        work[i].random = (random_source){1 + i};
        assert_int_equal(pthread_create(&threads[i], NULL, add_and_remove, &work[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(work[i].mistakes, 0);
    }
    assert_in_range(table.in_service, 1, THREADS * OBJECTS);
    objects_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_made_up_ids_and_those_of_another_type_name_nothing),
        cmocka_unit_test(what_is_left_is_destroyed_once_and_what_needs_the_engine_first),
        cmocka_unit_test(a_full_table_says_so_and_takes_more_once_one_has_gone),
        cmocka_unit_test(no_id_comes_round_within_a_year_of_a_creation_a_frame),
        cmocka_unit_test(after_the_last_slot_the_first_come_back_but_for_those_in_use),
        cmocka_unit_test(
            objects_that_are_named_by_a_pointer_spend_no_ids_and_rest_before_they_are_used_again),
        cmocka_unit_test(removed_ids_stay_stale_while_other_threads_use_their_slots_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
