/* Posting from threads that are not the pool's, and callbacks that pull the rug. */
#include <pthread.h>

#include <scanout/changes.h>
#include <scanout/grid.h>

#include "engine/base/objects.h"
#include "tests/unit/support/testing.h"

enum { POSTERS = 3, POSTS = 50000 };

static sc_changes *changes;
static atomic_uint next_poster;

static void *post_many(void *unused) {
    uint32_t first = next_poster++ * POSTS;
    for (uint32_t i = 0; i < POSTS; i++)
        sc_post_change(changes, first + i, 1);
    return unused;
}

static void hear(void *heard, uint32_t subject, uint32_t kinds) {
    (void)subject, (void)kinds;
    ++*(int *)heard;
}

TEST(changes_from_any_threads_all_arrive_even_during_deliveries) {
    int heard = 0;
    changes = sc_create_changes(NULL, NULL);
    sc_add_observer(changes, SC_ANY_SUBJECT, 1, hear, &heard, NULL);
    pthread_t posters[POSTERS];
    for (int i = 0; i < POSTERS; i++)
        assert_int_equal(pthread_create(&posters[i], NULL, post_many, NULL), 0);
    for (int i = 0; i < POSTERS; i++) {
        assert_true(sc_deliver_changes(changes, NULL));
        pthread_join(posters[i], NULL);
    }
    assert_true(sc_deliver_changes(changes, NULL));
    assert_int_equal(heard, POSTERS * POSTS);
    sc_destroy_changes(changes);
}

static sc_grid *grid;
static int arrivals, evictions;

static sc_cell_status load(void *user, sc_cell cell, void *data, sc_error *error) {
    (void)user, (void)cell, (void)data, (void)error;
    return SC_CELL_READY;
}

static void arrive(void *user, sc_cell cell, sc_cell_status status, void *data,
                   const char *reason) {
    (void)user, (void)status, (void)data, (void)reason;
    arrivals++;
    sc_update_grid(grid, &(sc_cell){cell.x + 100, 0}, 1);
    sc_destroy_grid(grid);
}

static void evict(void *user, sc_cell cell, void *data) {
    (void)user, (void)cell, (void)data;
    evictions++;
    sc_destroy_grid(grid);
}

TEST(a_grid_that_its_callback_destroys_ends_after_the_update) {
    sc_grid_desc desc = {.cell_bytes = 1, .load = load, .arrived = arrive, .evicted = evict};
    grid = sc_create_grid(NULL, &desc, NULL);
    sc_update_grid(grid, &(sc_cell){0}, 1);
    assert_int_equal(arrivals, 9);
    assert_int_equal(evictions, 9);
    assert_true(object_is(grid, &ended_object_type));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_from_any_threads_all_arrive_even_during_deliveries),
        cmocka_unit_test(a_grid_that_its_callback_destroys_ends_after_the_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
