/* The state that is shown while guessing must be the one that those inputs give. */
#include "engine/match/simulation.h"
#include "tests/unit/support/testing.h"
#include "tests/unit/support/toy_game.h"

enum { TICKS = 300, PLAYERS = 2 };

static simulation begin_toy(toy_game *game) {
    simulation sim = {.rules = toy_rules(game), .will_guess = true};
    assert_true(simulation_begin(&sim, &(match_start){.players = PLAYERS}, NULL));
    return sim;
}

static void assert_shows_the_result_of(const simulation *sim, const match_row *rows, int count) {
    toy_game game = {0};
    simulation plain = begin_toy(&game);
    assert_true(simulation_run(&plain, rows, count, 0, NULL));
    assert_int_equal(sim->tick, count);
    assert_memory_equal(simulation_shown_state(sim), plain.confirmed,
                        plain.rules.used_size(plain.confirmed, &game));
    simulation_free(&plain);
}

TEST(any_change_of_mind_about_unconfirmed_inputs_is_taken_in) {
    static match_row rows[TICKS];
    random_source random = {3};
    toy_game game = {0};
    simulation sim = begin_toy(&game);
    for (int tick = 0, confirmed = 0; tick < TICKS;) {
        tick += !random_one_in(&random, 5);
        if (tick > confirmed && random_one_in(&random, 2)) {
            match_row *revised = &rows[random_int(&random, confirmed, tick - 1)];
            if (random_one_in(&random, 2))
                revised->present ^= 1;
            else
                revised->inputs[PLAYERS * TOY_INPUT_BYTES - 1]++;
        }
        int open = tick - confirmed;
        int settled = open > MATCH_MAX_GUESSES || random_one_in(&random, 12)
                          ? random_int(&random, open > 0, open)
                          : 0;
        assert_true(simulation_run(&sim, rows + confirmed, settled, open - settled, NULL));
        confirmed += settled;
        assert_shows_the_result_of(&sim, rows, tick);
        assert_int_equal(game.first_runs, tick);
        assert_int_equal(game.confirmations, confirmed);
    }
    simulation_free(&sim);
}

TEST(right_guesses_are_run_again_only_to_confirm_them) {
    static const match_row rows[MATCH_MAX_GUESSES + 1];
    toy_game game = {0};
    simulation sim = begin_toy(&game);
    assert_true(simulation_run(&sim, rows, 0, 8, NULL));
    for (int tick = 0; tick < TICKS; tick++)
        assert_true(simulation_run(&sim, rows, 1, 8, NULL));
    assert_int_equal(game.repeats, TICKS);
    assert_int_equal(sim.rollbacks, 0);
    simulation_free(&sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_change_of_mind_about_unconfirmed_inputs_is_taken_in),
        cmocka_unit_test(right_guesses_are_run_again_only_to_confirm_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
