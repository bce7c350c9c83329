/* Local play and the sync test. */
#include "engine/base/util.h"
#include "tests/unit/match/match_fixture.h"

TEST(a_match_runs_each_tick_once_until_it_is_over) {
    toy_game game = {0};
    sc_rules rules = toy_rules(&game);
    uint32_t last_tick = 5;
    sc_engine *engine = open_engine();
    sc_match *match = sc_open_match(
        engine,
        &(sc_match_desc){
            .rules = &rules, .players = 3, .setup = &last_tick, .setup_size = sizeof last_tick},
        NULL);
    assert_int_equal(((const toy_state *)sc_match_state(match))->last_tick, 5);
    assert_int_equal(sc_get_match_info(match)->local_players, 3);

    for (int tick = 1; tick <= 7; tick++)
        assert_int_equal(sc_advance_match(match, NULL, NULL),
                         tick < 5 ? SC_MATCH_PLAYING : SC_MATCH_FINISHED);
    assert_true(game.first_runs == 5 && game.confirmations == 5 && game.repeats == 0);
    assert_int_equal(((const toy_state *)sc_match_state(match))->ticks_present[2], 5);
    assert_int_equal(sc_close(engine), 0); /* which closes the match */
}

static uint64_t hash_of_ticks(const void *state, void *user) {
    (void)user;
    return ((const toy_state *)state)->ticks;
}

TEST(the_tick_limit_and_the_rules_own_hash_count) {
    toy_game game = {0};
    sc_rules rules = toy_rules(&game);
    rules.hash = hash_of_ticks;
    outcome result = play((sc_match_desc){.rules = &rules, .tick_limit = 12}, 100);
    assert_int_equal(result.status, SC_MATCH_FINISHED);
    assert_int_equal(result.hash, 12);
}

TEST(a_deterministic_game_passes_the_sync_test_unchanged) {
    toy_game game = {0};
    sc_rules rules = toy_rules(&game);
    outcome tested = play((sc_match_desc){.rules = &rules, .sync_test = true}, 200);
    assert_int_equal(tested.status, SC_MATCH_PLAYING);
    assert_true(game.first_runs == 200 && game.repeats == 200 && game.confirmations == 200);
    assert_int_equal(tested.hash, play((sc_match_desc){.rules = &rules}, 200).hash);
}

static void step_with_outside_counter(void *state, const sc_tick *tick, void *user) {
    if (tick->number == 7)
        ((toy_state *)state)->ticks = ++((toy_game *)user)->repeats;
}

static void step_with_pointer(void *state, const sc_tick *tick, void *user) {
    (void)user;
    if (tick->number == 7)
        ((toy_state *)state)->mix = (uintptr_t)state;
}

static void step_with_unset_bytes(void *state, const sc_tick *tick, void *user) {
    (void)user;
    ((toy_state *)state)->trail_length += tick->number == 7;
}

TEST(the_sync_test_names_the_tick_and_the_byte) {
    static const struct {
        void (*step)(void *, const sc_tick *, void *);
        const char *words;
    } faults[] = {{step_with_outside_counter, "tick 7 gave two different states, first at byte 8 "},
                  {step_with_pointer, "tick 7 gave two different states"},
                  {step_with_unset_bytes, "tick 7 gave two different states, first at byte 36 "}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        toy_game game = {0};
        sc_rules rules = toy_rules(&game);
        rules.step = faults[i].step;
        outcome result = play((sc_match_desc){.rules = &rules, .sync_test = true}, 20);
        assert_int_equal(result.status, SC_MATCH_FAILED);
        assert_contains(result.error.message, faults[i].words);
    }
}

static void assert_refused(sc_match_desc desc, const char *words) {
    outcome result = play(desc, 1);
    assert_int_equal(result.status, SC_MATCH_WAITING);
    assert_contains(result.error.message, words);
}

TEST(a_wrong_description_is_refused) {
    toy_game game = {0};
    sc_rules rules = toy_rules(&game);
    const char *here = "127.0.0.1:0";
    assert_refused((sc_match_desc){0}, "`rules`");
    assert_refused((sc_match_desc){.rules = &rules, .players = 5}, "1 to 4 players");
    assert_refused((sc_match_desc){.rules = &rules, .setup_size = 4}, "`setup`");
    assert_refused((sc_match_desc){.rules = &rules, .setup = "x", .setup_size = 1},
                   "the toy's set-up");
    assert_refused((sc_match_desc){.rules = &rules, .host = here, .join = here}, "choose one");
    assert_refused((sc_match_desc){.rules = &rules, .replay = "a", .record = "a"}, "copy the file");
    assert_refused((sc_match_desc){.rules = &rules, .record = scratch_path("no/file")},
                   "cannot write");
    assert_refused(
        (sc_match_desc){.rules = &rules, .host = here, .record = scratch_path("no/file")},
        "cannot write");
    assert_refused((sc_match_desc){.rules = &rules, .host = here, .players = 1}, "2 to 4 players");
    assert_refused((sc_match_desc){.rules = &rules, .host = here, .input_delay = 16},
                   "input delay");
    assert_refused((sc_match_desc){.rules = &rules, .host = here, .timeout = -1}, "time-out");
    assert_refused((sc_match_desc){.rules = &rules, .join = "7777"}, "HOST:PORT");
    rules.oldest_version = 2;
    assert_refused((sc_match_desc){.rules = &rules}, "`oldest_version`");
    rules.input_size = SC_MAX_INPUT_BYTES + 1;
    assert_refused((sc_match_desc){.rules = &rules}, "`input_size`");
    rules.state_size = 0;
    assert_refused((sc_match_desc){.rules = &rules}, "`state_size`");
    rules.name = "a name of thirty-two bytes......";
    assert_refused((sc_match_desc){.rules = &rules}, "`name`");
}

static sc_match *reentered;

static void reenter(void *state, const sc_tick *tick, void *error) {
    (void)state, (void)tick;
    assert_int_equal(sc_advance_match(reentered, NULL, error), SC_MATCH_FAILED);
    sc_close_match(reentered);
    assert_non_null(sc_match_state(reentered));
}

TEST(a_step_cannot_advance_its_match_and_closes_it_only_on_its_return) {
    sc_engine *engine = open_engine();
    sc_error error;
    sc_rules rules = {
        .name = "r", .state_size = 1, .input_size = 1, .step = reenter, .user = &error};
    reentered = sc_open_match(engine, &(sc_match_desc){.rules = &rules}, NULL);
    assert_int_equal(sc_advance_match(reentered, NULL, NULL), SC_MATCH_PLAYING);
    assert_contains(error.message, "the rules called sc_advance_match");
    assert_null(sc_match_state(reentered));
    assert_int_equal(sc_get_match_info(reentered)->status, SC_MATCH_FAILED);
    sc_close(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_runs_each_tick_once_until_it_is_over),
        cmocka_unit_test(the_tick_limit_and_the_rules_own_hash_count),
        cmocka_unit_test(a_deterministic_game_passes_the_sync_test_unchanged),
        cmocka_unit_test(the_sync_test_names_the_tick_and_the_byte),
        cmocka_unit_test(a_wrong_description_is_refused),
        cmocka_unit_test(a_step_cannot_advance_its_match_and_closes_it_only_on_its_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
