/* What hurts a pilot, that it is fair, and what the results make of it all. */
#include "arena.h"
#include "tests/unit/support/one_thread.h"

static const pilot_input hands_off = {0};

static int health(const world *state) {
    return state->pilots[0].shield + state->ships[0].hull;
}

/* ---- The ground ---- */

/* What the first touch costs a ship that dives at `pitch`, and is held to it. */
static int cost_of_touching_water(int32_t pitch, uint32_t *seen) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    ship *craft = &match->state.ships[0];
    while (landscape_height(LANDSCAPE_CANYONS, craft->position.x, craft->position.z) > -METRES(15))
        craft->position.x += METRES(10);
    craft->position.y = METRES(4);
    craft->pitch = (int16_t)pitch;
    while (!(match->seen & EVENT_SCRAPED))
        arena_run(match, 1, (pilot_input){.climb = -STICK_TRAVEL});
    arena_run(match, 4, hands_off);
    int cost = 200 - health(&match->state);
    assert_int_equal(world_warning(&match->state, 0), WARNING_GROUND);
    *seen = match->seen;
    arena_close(match);
    return cost;
}

TEST(a_graze_costs_a_little_and_a_crash_a_lot) {
    uint32_t seen;
    assert_in_range(cost_of_touching_water(-DEGREES(4), &seen), 1, 6);
    assert_false(seen & EVENT_CRASHED);
    assert_in_range(cost_of_touching_water(-DEGREES(55), &seen), 25, 70);
    assert_true(seen & EVENT_CRASHED);
}

TEST(a_cliff_costs_a_lot_but_never_a_sound_ship) {
    int crashes = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        arena *match = arena_open((match_setup){.seed = seed, .difficulty = NORMAL}, 1);
        world *state = &match->state;
        state->phase = PHASE_BATTLE;
        state->enemies = 1;
        state->pilots[0].safe_time = 0;
        state->ships[0].heading += QUARTER_TURN; /* at the canyon's wall */
        while (!(match->seen & EVENT_CRASHED) && state->tick < SECONDS(4))
            arena_run(match, 1, hands_off);
        arena_run(match, SECONDS(1), hands_off);
        if (match->seen & EVENT_CRASHED) {
            crashes++;
            assert_in_range(200 - health(state), 20, FULL_SHIELD);
        }
        arena_close(match);
    }
    assert_true(crashes >= 4);
}

TEST(a_new_ship_is_safe_and_then_has_room) {
    for (uint32_t seed = 0; seed < 48; seed++) {
        match_setup setup = {.seed = seed, .difficulty = HARD, .landscape = seed % LANDSCAPE_COUNT};
        arena *match = arena_open(setup, 1);
        world *state = &match->state;
        arena_run(match, SECONDS(5), hands_off);
        ship_destroy(&(tick_context){state, match->work}, 0);
        while (!is_flying(&state->ships[0]))
            arena_run(match, 1, hands_off);
        match->seen = 0;
        arena_run(match, SECONDS(4) - 1, hands_off);
        assert_int_equal(health(state), 200);
        assert_false(match->seen & EVENT_TARGETED);
        arena_run(match, SECONDS(2), hands_off);
        assert_false(match->seen & EVENT_SCRAPED);
        arena_close(match);
    }
}

/* ---- Gunners ---- */

static arena *under_a_gunship(void) {
    arena *match = arena_open_with(SHIP_GUNSHIP, 330);
    match->state.wave = 4;
    match->state.perils[0].steady_ticks = RANGE_FOUND_TICKS;
    while (!(match->seen & EVENT_TARGETED))
        arena_run(match, 1, hands_off);
    return match;
}

TEST(a_volley_is_announced_and_hits_only_a_pilot_who_holds_course) {
    for (int8_t turn = 0; turn <= 1; turn++) {
        arena *match = under_a_gunship();
        assert_int_equal(world_warning(&match->state, 0), WARNING_STEADY);
        arena_run(match, TICK_RATE / 2, hands_off);
        assert_false(match->seen & EVENT_FIRED);
        match->state.perils[0].volley_rest = SECONDS(9);
        arena_run(match, SECONDS(2), (pilot_input){.turn = (int8_t)(turn * STICK_TRAVEL)});
        assert_int_equal(health(&match->state) == 200, turn);
        assert_int_equal(world_warning(&match->state, 0), turn ? WARNING_NONE : WARNING_STEADY);
        arena_close(match);
    }
}

TEST(hunters_come_for_a_pilot_who_flies_away) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    arena_run(match, SECONDS(11), hands_off);
    assert_int_equal(match->state.ship_count, MAX_PILOTS + 1);
    arena_run(match, SECONDS(2), hands_off);
    assert_int_equal(match->state.ships[MAX_PILOTS + 1].kind, SHIP_RAIDER);
    arena_close(match);
}

/* ---- Results ---- */

TEST(a_bolt_that_goes_through_two_mites_is_one_hit) {
    arena *match = arena_open_with(SHIP_MITE, 60);
    world *state = &match->state;
    state->ships[state->ship_count++] = state->ships[MAX_PILOTS];
    arena_run(match, 1, (pilot_input){.buttons = HOLD_LASER});
    arena_run(match, 30, hands_off);
    assert_int_equal(state->pilots[0].score, 2 * traits_of[SHIP_MITE].points);
    assert_int_equal(world_accuracy(state, 0), 100);
    arena_run(match, 1, (pilot_input){.buttons = HOLD_MISSILE});
    assert_int_equal(world_accuracy(state, 0), 50);
    assert_int_equal(state->tallies[0].ticks_flown, 32);
    arena_close(match);
}

TEST(the_rank_rises_with_the_waves_and_needs_kills) {
    arena *match = arena_open((match_setup){.difficulty = NORMAL}, 1);
    world *state = &match->state;
    char ranks[12] = {0};
    state->tallies[0] = (tally){.shots_fired = 100, .shots_hit = 60};
    state->pilots[0].kills = 50;
    state->enemies = 1;
    for (state->wave = 1; state->wave <= 11; state->wave++)
        ranks[state->wave - 1] = world_rank(state, 0);
    assert_string_equal(ranks, "DDCCBBBAAAS");
    state->pilots[0].kills = 0;
    assert_int_equal(world_rank(state, 0), 'D');
    arena_close(match);
}

/* ---- Version 1 ---- */

/* The hashes are from the rules of release 0.1.0, which gave the set-up's last byte no meaning. */
TEST(version_1_plays_as_it_was_released) {
    static const struct {
        match_setup setup;
        int players;
        uint64_t hash;
    } released[] = {
        {{1, 0, MODE_DUEL, EASY, false, 0}, 1, 0x945fcb75b9da0a04},
        {{2, 0, MODE_DUEL, NORMAL, false, 0}, 1, 0xa02b547b4eafe46f},
        {{3, 0, MODE_DUEL, HARD, false, 1}, 1, 0xcdfb1a3d57095487},
        {{4, 0, MODE_WAVES, HARD, false, 200}, 4, 0x3a331bc0706075b4},
        {{5, 60, MODE_WAVES, EASY, true, 0}, 2, 0x5e08da8afc7d6407},
    };
    for (int i = 0; i < COUNT_OF(released); i++) {
        arena *match = arena_open((match_setup){0}, released[i].players);
        world *state = memset(&match->state, 0, sizeof match->state);
        assert_true(world_begin(state, 1, &released[i].setup, released[i].players, NULL));
        for (uint32_t spell = 0; spell < 60; spell++) {
            uint32_t bits = sc_scramble(spell, 0);
            arena_run(match, 40,
                      (pilot_input){(int8_t)bits, (int8_t)(bits >> 8), (uint8_t)(bits >> 16)});
        }
        assert_int_equal(arena_hash(match), released[i].hash);
        arena_close(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graze_costs_a_little_and_a_crash_a_lot),
        cmocka_unit_test(a_cliff_costs_a_lot_but_never_a_sound_ship),
        cmocka_unit_test(a_new_ship_is_safe_and_then_has_room),
        cmocka_unit_test(a_volley_is_announced_and_hits_only_a_pilot_who_holds_course),
        cmocka_unit_test(hunters_come_for_a_pilot_who_flies_away),
        cmocka_unit_test(a_bolt_that_goes_through_two_mites_is_one_hit),
        cmocka_unit_test(the_rank_rises_with_the_waves_and_needs_kills),
        cmocka_unit_test(version_1_plays_as_it_was_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
