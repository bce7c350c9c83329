/* Grid streaming, over a disk that reads a cell only when the test lets it. */
#include <stdlib.h>

#include <scanout/grid.h>

#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

enum { MISSING_ROW = 100, DAMAGED_ROW = 101, REMEMBERED = 64 };

typedef struct disk {
    bool gated;
    sem_t reading, let_go;
    atomic_int loads;
    sc_cell order[REMEMBERED];
    int resident, failures;
    char last_reason[sizeof(sc_error)];
} disk;

static sc_cell_status load(void *user, sc_cell cell, void *data, sc_error *error) {
    disk *source = user;
    source->order[atomic_fetch_add(&source->loads, 1) % REMEMBERED] = cell;
    if (source->gated) {
        sem_post(&source->reading);
        await_post(&source->let_go);
    }
    sc_cell *stored = data;
    stored->x += cell.x; /* which is right only if the slot was zeroed */
    stored->y += cell.y;
    if (cell.y == DAMAGED_ROW)
        sc_fail(error, "bad checksum");
    return cell.y == MISSING_ROW   ? SC_CELL_MISSING
           : cell.y == DAMAGED_ROW ? SC_CELL_LATE
                                   : SC_CELL_READY;
}

static void arrived(void *user, sc_cell cell, sc_cell_status status, void *data,
                    const char *reason) {
    disk *source = user;
    if (status == SC_CELL_READY) {
        assert_memory_equal(data, &cell, sizeof cell);
        source->resident++;
    } else {
        assert_null(data);
        memcpy(source->last_reason, reason, strlen(reason) + 1);
        source->failures++;
    }
}

static void evicted(void *user, sc_cell cell, void *data) {
    assert_memory_equal(data, &cell, sizeof cell);
    ((disk *)user)->resident--;
}

static sc_grid *grid_on(sc_engine *engine, disk *source, sc_grid_desc desc) {
    sem_init(&source->reading, 0, 0);
    sem_init(&source->let_go, 0, 0);
    desc.cell_bytes = sizeof(sc_cell);
    desc.load = load;
    desc.arrived = arrived;
    desc.evicted = evicted;
    desc.user = source;
    sc_grid *grid = sc_create_grid(engine, &desc, NULL);
    assert_non_null(grid);
    return grid;
}

static void look_from(sc_grid *grid, int32_t x, int32_t y) {
    sc_update_grid(grid, &(sc_cell){x, y}, 1);
}

static sc_cell_status status_of(const sc_grid *grid, int32_t x, int32_t y) {
    sc_cell_status status;
    const sc_cell cell = {x, y}, *stored = sc_get_cell(grid, cell, &status);
    assert_int_equal(stored != NULL, status == SC_CELL_READY);
    if (stored)
        assert_memory_equal(stored, &cell, sizeof cell);
    return status;
}

TEST(cells_load_nearest_first_and_wobbling_reloads_nothing) {
    disk source = {0};
    sc_grid *grid = grid_on(NULL, &source, (sc_grid_desc){.radius = 2});
    look_from(grid, 0, 0);
    assert_int_equal(source.loads, 25);
    for (int i = 0, farthest = 0; i < 25; i++) {
        int distance =
            source.order[i].x * source.order[i].x + source.order[i].y * source.order[i].y;
        assert_true(distance >= farthest);
        farthest = distance;
    }
    for (int wobble = 1; wobble < 20; wobble++)
        look_from(grid, wobble % 2, 0);
    assert_int_equal(source.loads, 30);
    assert_int_equal(status_of(grid, -2, 0), SC_CELL_READY);
    look_from(grid, 2, 0);
    assert_int_equal(status_of(grid, -2, 0), SC_CELL_OUTSIDE);
    sc_destroy_grid(grid);
    assert_int_equal(source.resident, 0);
}

TEST(the_game_is_told_once_of_a_missing_or_damaged_cell) {
    disk source = {0};
    sc_grid *grid = grid_on(NULL, &source, (sc_grid_desc){.columns = 1});
    look_from(grid, 0, MISSING_ROW - 1);
    assert_string_equal(source.last_reason, "cell 0, 100 is missing");
    look_from(grid, 0, MISSING_ROW);
    look_from(grid, 0, MISSING_ROW);
    assert_string_equal(source.last_reason, "bad checksum");
    assert_int_equal(status_of(grid, 0, MISSING_ROW), SC_CELL_MISSING);
    assert_int_equal(status_of(grid, 0, DAMAGED_ROW), SC_CELL_DAMAGED);
    assert_int_equal(status_of(grid, 1, MISSING_ROW - 1), SC_CELL_MISSING);
    assert_int_equal(source.loads, 4);
    assert_int_equal(source.failures, 2);
    sc_destroy_grid(grid);
}

static sc_cell next_read(disk *source) {
    sem_post(&source->let_go);
    assert_true(await_post(&source->reading));
    return source->order[source->loads - 1];
}

TEST(a_stuck_disk_stalls_nothing_and_the_queue_follows_the_viewpoint) {
    sc_engine *engine = open_bare_engine(0, 0);
    engine->headless = true;
    disk source = {.gated = true};
    sc_grid *grid = grid_on(engine, &source, (sc_grid_desc){.never_wait = true});
    look_from(grid, 0, 0);
    assert_true(await_post(&source.reading));
    assert_int_equal(status_of(grid, 0, 0), SC_CELL_LATE);

    for (int x = 1; x <= 50; x++)
        look_from(grid, x, 0);
    assert_int_equal(source.loads, 1);
    assert_int_equal(next_read(&source).x, 50);
    next_read(&source);
    look_from(grid, 50, 0);
    assert_int_equal(status_of(grid, 50, 0), SC_CELL_READY);
    assert_int_equal(status_of(grid, 0, 0), SC_CELL_OUTSIDE);
    assert_int_equal(source.resident, 1);

    for (int i = 0; i < REMEMBERED; i++)
        sem_post(&source.let_go);
    sc_destroy_grid(grid);
    assert_int_equal(source.resident, 0);
    close_bare_engine(engine);
}

TEST(a_headless_engine_has_every_near_cell_of_every_viewpoint_in_bounded_memory) {
    sc_engine *engine = open_bare_engine(0, 0);
    engine->headless = true;
    disk source = {0};
    sc_grid *grid = grid_on(engine, &source, (sc_grid_desc){.margin = 2, .viewpoints = 3});
    random_source random = {7};
    sc_cell eyes[3] = {{0}};
    for (int step = 0; step < 300; step++) {
        sc_cell *moving = &eyes[random_int(&random, 0, 2)];
        moving->x += random_int(&random, -1, 1) * (random_one_in(&random, 20) ? 9 : 1);
        moving->y += random_int(&random, -1, 1);
        int count = random_int(&random, 2, 3);
        sc_update_grid(grid, eyes, count);
        for (int near = 0; near < 9 * count; near++)
            assert_int_equal(status_of(grid, eyes[near / 9].x + near % 3 - 1,
                                       eyes[near / 9].y + near / 3 % 3 - 1),
                             SC_CELL_READY);
        assert_in_range(source.resident, 9, 3 * 7 * 7);
    }
    look_from(grid, INT32_MAX, INT32_MIN);
    assert_int_equal(source.resident, 4);
    close_bare_engine(engine);
}

static void expect_refusal(sc_grid_desc desc, const char *reason) {
    sc_error error;
    assert_null(sc_create_grid(NULL, &desc, &error));
    assert_contains(error.message, reason);
}

TEST(a_bad_description_is_refused) {
    expect_refusal((sc_grid_desc){.cell_bytes = 1}, "`load`");
    expect_refusal((sc_grid_desc){.load = load}, "`cell_bytes`");
    expect_refusal((sc_grid_desc){.load = load, .cell_bytes = 1, .radius = 33}, "larger cells");
    expect_refusal((sc_grid_desc){.load = load, .cell_bytes = 1, .margin = -1}, "from 0 to 32");
    expect_refusal((sc_grid_desc){.load = load, .cell_bytes = 1, .viewpoints = 17}, "most is 16");
    expect_refusal((sc_grid_desc){.load = load, .cell_bytes = 1, .rows = -1}, "negative");
    expect_refusal((sc_grid_desc){.load = load, .cell_bytes = SIZE_MAX}, "out of memory");
}

static sc_cell_status count_load(void *loads, sc_cell cell, void *data, sc_error *error) {
    (void)cell, (void)data, (void)error;
    ++*(int *)loads;
    return SC_CELL_READY;
}

TEST(after_the_constructor_a_radius_and_a_margin_of_0_hold_one_cell) {
    int loads = 0;
    sc_grid_desc desc = sc_default_grid_desc();
    desc.cell_bytes = 1;
    desc.load = count_load;
    desc.user = &loads;
    desc.radius = desc.margin = 0;
    sc_grid *single = sc_create_grid(NULL, &desc, NULL);
    for (int x = 0; x < 5; x++) {
        sc_update_grid(single, &(sc_cell){x, 0}, 1);
        assert_non_null(sc_get_cell(single, (sc_cell){x, 0}, NULL));
        assert_null(sc_get_cell(single, (sc_cell){x - 1, 0}, NULL));
    }
    assert_int_equal(loads, 5);
    sc_destroy_grid(single);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_load_nearest_first_and_wobbling_reloads_nothing),
        cmocka_unit_test(the_game_is_told_once_of_a_missing_or_damaged_cell),
        cmocka_unit_test(a_stuck_disk_stalls_nothing_and_the_queue_follows_the_viewpoint),
        cmocka_unit_test(
            a_headless_engine_has_every_near_cell_of_every_viewpoint_in_bounded_memory),
        cmocka_unit_test(a_bad_description_is_refused),
        cmocka_unit_test(after_the_constructor_a_radius_and_a_margin_of_0_hold_one_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
