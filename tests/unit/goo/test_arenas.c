/* Seeded properties of Goo's arenas, in dishes of every shape, and of the bots that play in them.
 */
#include "game/goo/bots.h"
#include "tests/unit/support/one_thread.h"
#include "tests/unit/support/testing.h"

enum { FEW_BLOBS = 128, DUEL_BLOBS = 200, SECOND = TICKS_PER_SECOND };

static world random_world(random_source *random, arena_kind kind, int blobs, int goos) {
    world dish = {0};
    world_rules rules = {blobs, goos, random_bits(random), kind, 0};
    rules.shape = random_float(random, 0.7f, 4); /* both limits come up often */
    assert_true(start_round(&dish, NULL, &rules, NULL));
    return dish;
}

static void assert_nothing_is_in_an_obstacle(const world *dish) {
    for (int i = 0; i < dish->blob_count; i++)
        assert_true(room_at(&dish->ground, dish->blobs[i].position) > 0);
}

/* How far all the puddles are from a goo's home. */
static float distance_to_food(const world *dish, const goo *one) {
    float sum = 0;
    for (const blob *drop = dish->blobs; drop < dish->blobs + dish->blob_count; drop++)
        if (drop->owner == WILD)
            sum += sqrtf(distance_squared(drop->position, one->center));
    return sum / (float)dish->wild_count;
}

TEST(every_start_is_fair_and_clear_of_the_obstacles) {
    random_source random = {1};
    for (int trial = 0; trial < 150; trial++) {
        int blobs = random_int(&random, MIN_BLOBS, trial % 3 ? 200 : 3000);
        world dish = random_world(&random, trial % ARENAS, blobs, random_int(&random, 2, MAX_GOOS));
        const goo *first = dish.goos;
        assert_int_equal(dish.blob_count, blobs);
        assert_nothing_is_in_an_obstacle(&dish);
        for (const goo *other = first + 1; other < first + dish.goo_count; other++) {
            assert_int_equal(other->blobs, first->blobs);
            /* Up to three blobs are left over from sharing the puddles among the corners. */
            assert_float_equal(distance_to_food(&dish, other), distance_to_food(&dish, first),
                               2 * dish.ground.size.x / (float)dish.wild_count);
            if (dish.ground.count > 0)
                assert_float_equal(room_at(&dish.ground, other->center),
                                   room_at(&dish.ground, first->center), 0.01f);
        }
        free_world(&dish);
    }
}

static void step_without_tunnelling(world *dish) {
    assert_true(step_world(dish, NULL));
    assert_nothing_is_in_an_obstacle(dish);
    for (int i = 0; i < dish->blob_count; i++)
        assert_false(
            is_walled_off(&dish->ground, dish->earlier[i].position, dish->blobs[i].position));
}

TEST(liquid_that_is_hurled_at_an_obstacle_does_not_go_in) {
    random_source random = {2};
    for (arena_kind kind = PILLARS; kind < ARENAS; kind++) {
        world dish = random_world(&random, kind, FEW_BLOBS, MAX_GOOS);
        for (int tick = 0; tick < 5 * SECOND; tick++) {
            for (blob *drop = dish.blobs; drop < dish.blobs + dish.blob_count; drop++) {
                const obstacle *solid = obstacle_near(&dish.ground, drop->position);
                drop->velocity = sc_vec2_scale(clearance_of(solid, drop->position).outwards, -10);
            }
            step_without_tunnelling(&dish);
        }
        free_world(&dish);
    }
}

/* `side` is 1 or -1, and `along` from 0 to 1. */
static sc_vec2 beside(const obstacle *wall, float side, float along) {
    return move_by(move_by(wall->start, wall->along, along * wall->length),
                   sc_v2(-wall->along.y, wall->along.x), side * (wall->radius + 2.4f));
}

/* Leaves only the first goos in the dish, with their blobs in turn on either side of a wall. */
static void set_astride(world *dish, int goos, int blobs_in_turn, random_source *random) {
    const obstacle *wall = &dish->ground.obstacles[random_int(random, 0, dish->ground.count - 1)];
    dish->goo_count = goos;
    dish->blob_count = goos * dish->goos[0].blobs;
    int placed[2] = {0};
    for (int i = 0; i < dish->blob_count; i++) {
        int side = i / blobs_in_turn % 2;
        sc_vec2 heap = beside(wall, side ? 1 : -1, 0.6f);
        dish->blobs[i].position = move_by(heap, sunflower(placed[side]++), 0.55f);
        dish->goos[dish->blobs[i].owner].center = heap;
    }
}

TEST(a_goo_that_a_wall_has_cut_in_two_joins_up_again) {
    random_source random = {3};
    for (int trial = 0; trial < 6; trial++) {
        world dish = random_world(&random, trial % 2 ? GATES : CROSSROADS, 2 * FEW_BLOBS, MAX_GOOS);
        set_astride(&dish, 1, 1, &random);
        for (int tick = 0; tick < 8 * SECOND; tick++)
            step_without_tunnelling(&dish);
        for (int i = 0; i < dish.blob_count; i++)
            assert_false(is_walled_off(&dish.ground, dish.blobs[i].position, dish.goos[0].center));
        free_world(&dish);
    }
}

TEST(a_bot_goes_round_a_wall_to_its_prey) {
    random_source random = {6};
    for (int trial = 0; trial < 8; trial++) {
        world dish = random_world(&random, trial % 2 ? GATES : CROSSROADS, 2 * FEW_BLOBS, MAX_GOOS);
        set_astride(&dish, 2, dish.goos[0].blobs, &random);
        do {
            steer_bot(&dish, 0, 1);
            step_without_tunnelling(&dish);
            assert_in_range(dish.tick, 1, 6 * SECOND);
        } while (is_walled_off(&dish.ground, dish.goos[0].center, dish.goos[1].center));
        free_world(&dish);
    }
}

TEST(a_bot_finds_its_way_to_the_puddles_and_to_the_far_corner) {
    random_source random = {4};
    for (int trial = 0; trial < 2 * ARENAS; trial++) {
        world dish = random_world(&random, trial % ARENAS, DUEL_BLOBS, 2);
        bool has_arrived = false;
        while (!has_arrived || dish.wild_count > DUEL_BLOBS / 20) {
            steer_bot(&dish, 0, skill_at(NORMAL, 1));
            assert_true(step_world(&dish, NULL));
            assert_in_range(dish.tick, 1, 30 * SECOND);
            has_arrived |= dish.goos[1].covered > 0.15f;
        }
        free_world(&dish);
    }
}

/* Of duels in every arena and from either corner, judged after twenty seconds. */
static int wins_of(difficulty level, difficulty other) {
    random_source random = {5 + (uint64_t)level};
    int wins = 0;
    for (int duel = 0; duel < 2 * ARENAS; duel++) {
        world dish = random_world(&random, duel / 2, DUEL_BLOBS, 2);
        int seat = duel % 2;
        while (!round_is_over(&dish) && dish.tick < 20 * SECOND) {
            steer_bot(&dish, seat, skill_at(level, 0.5f));
            steer_bot(&dish, 1 - seat, skill_at(other, 0.5f));
            assert_true(step_world(&dish, NULL));
        }
        wins += largest_goo(&dish) == seat;
        free_world(&dish);
    }
    return wins;
}

TEST(each_difficulty_beats_the_one_below) {
    assert_in_range(wins_of(NORMAL, EASY), 8, 10);
    assert_in_range(wins_of(HARD, NORMAL), 8, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_is_fair_and_clear_of_the_obstacles),
        cmocka_unit_test(liquid_that_is_hurled_at_an_obstacle_does_not_go_in),
        cmocka_unit_test(a_goo_that_a_wall_has_cut_in_two_joins_up_again),
        cmocka_unit_test(a_bot_goes_round_a_wall_to_its_prey),
        cmocka_unit_test(a_bot_finds_its_way_to_the_puddles_and_to_the_far_corner),
        cmocka_unit_test(each_difficulty_beats_the_one_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
