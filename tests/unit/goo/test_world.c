/* Goo's rules, with no screen. */
#include "game/goo/bots.h"
#include "tests/unit/support/bare_engine.h"
#include "tests/unit/support/testing.h"

enum { FEW_BLOBS = 128, ME = 0, RIVAL = 1 };

static world new_world(sc_engine *engine, int blobs, int goos, uint64_t seed, arena_kind kind) {
    world dish = {0};
    assert_true(
        start_round(&dish, engine, &(world_rules){blobs, goos, seed, kind, USUAL_SHAPE}, NULL));
    return dish;
}

static void run(world *dish, int ticks) {
    while (ticks-- > 0)
        assert_true(step_world(dish, NULL));
}

static void run_bots(world *dish, int ticks) {
    while (ticks-- > 0 && !round_is_over(dish)) {
        for (int i = 0; i < dish->goo_count; i++)
            steer_bot(dish, i, 1);
        run(dish, 1);
    }
}

static uint64_t hash_after_bots_play(sc_engine *engine, uint64_t seed) {
    world dish = new_world(engine, 1100, MAX_GOOS, seed, PILLARS);
    run_bots(&dish, 12);
    uint64_t hash = hash_world(&dish);
    free_world(&dish);
    return hash;
}

TEST(the_state_depends_on_the_seed_and_not_on_the_threads) {
    uint64_t expected = hash_after_bots_play(NULL, 1);
    assert_int_not_equal(hash_after_bots_play(NULL, 2), expected);
    for (int workers = 0; workers <= 4; workers += 4) {
        sc_engine *engine = open_bare_engine(1, workers);
        assert_int_equal(hash_after_bots_play(engine, 1), expected);
        close_bare_engine(engine);
    }
}

static float mean_reach(const world *dish) {
    float sum = 0;
    for (const blob *drop = dish->blobs; drop < dish->blobs + dish->blob_count; drop++)
        if (drop->owner == ME)
            sum += sqrtf(distance_squared(drop->position, dish->goos[ME].center));
    return sum / (float)dish->goos[ME].blobs;
}

TEST(clenching_shrinks_a_goo_until_it_is_winded_and_spreading_widens_it) {
    world dish = new_world(NULL, FEW_BLOBS, 2, 1, OPEN);
    goo *me = &dish.goos[ME];
    run(&dish, 30);
    float relaxed = mean_reach(&dish);
    me->steer.wanted = CLENCHED;
    run(&dish, 60);
    assert_true(mean_reach(&dish) < 0.9f * relaxed);
    run(&dish, 70);
    assert_int_equal(me->stance, RELAXED);
    me->steer.wanted = SPREAD;
    run(&dish, 60);
    assert_true(mean_reach(&dish) > 1.8f * relaxed);
    free_world(&dish);
}

static void note_kinds(void *user, uint32_t subject, uint32_t kinds) {
    ((uint32_t *)user)[subject] |= kinds;
}

TEST(a_bot_envelops_and_swallows_a_goo_that_lies_still) {
    world dish = new_world(NULL, FEW_BLOBS, 2, 1, OPEN);
    uint32_t heard[MAX_GOOS] = {0};
    sc_add_observer(dish.changes, SC_ANY_SUBJECT, SC_ANY_CHANGE, note_kinds, heard, NULL);
    while (!round_is_over(&dish)) {
        steer_bot(&dish, ME, 1);
        run(&dish, 1);
        assert_in_range(dish.goos[ME].blobs + dish.goos[RIVAL].blobs + dish.wild_count,
                        FEW_BLOBS - FEW_BLOBS / 32, FEW_BLOBS);
    }
    assert_int_equal(dish.goos[RIVAL].blobs, 0);
    assert_int_equal(largest_goo(&dish), ME);
    const uint32_t hunting = GOO_GRAZED | GOO_SPREAD | GOO_ATE;
    const uint32_t dying = GOO_ENVELOPED | GOO_SHRANK | GOO_DIED;
    assert_int_equal(heard[ME] & hunting, hunting);
    assert_int_equal(heard[RIVAL] & dying, dying);
    free_world(&dish);
}

TEST(the_smallest_game_stays_in_the_dish) {
    world dish = new_world(NULL, MIN_BLOBS, MAX_GOOS, 3, GATES);
    run_bots(&dish, 300);
    for (const blob *drop = dish.blobs; drop < dish.blobs + MIN_BLOBS; drop++)
        assert_true(drop->position.x > 0 && drop->position.x < dish.ground.size.x &&
                    drop->position.y > 0 && drop->position.y < dish.ground.size.y);
    free_world(&dish);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_state_depends_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(clenching_shrinks_a_goo_until_it_is_winded_and_spreading_widens_it),
        cmocka_unit_test(a_bot_envelops_and_swallows_a_goo_that_lies_still),
        cmocka_unit_test(the_smallest_game_stays_in_the_dish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
