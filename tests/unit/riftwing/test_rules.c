/* Flying, fighting, the enemies' minds, and how matches go. */
#include "arena.h"

#include "game/riftwing/rules/landscape.h"
#include "tests/unit/support/one_thread.h"

#include <stdlib.h>

static const pilot_input hands_off = {0};

/* ---- Flying ---- */

TEST(the_stick_turns_and_climbs_and_the_ship_levels_off) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    ship *craft = &match->state.ships[0];
    craft->position.y = METRES(220);
    int32_t heading = craft->heading;
    arena_run(match, 30, (pilot_input){.turn = STICK_TRAVEL, .climb = STICK_TRAVEL});
    assert_in_range(wrap_angle(craft->heading - heading), DEGREES(30), DEGREES(50));
    assert_in_range(craft->pitch, DEGREES(25), DEGREES(40));
    arena_run(match, SECONDS(3), hands_off);
    assert_true(magnitude(craft->pitch) < DEGREES(3));
    arena_close(match);
}

TEST(boost_is_faster_and_runs_out) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    arena_run(match, SECONDS(1), (pilot_input){.buttons = HOLD_BOOST});
    assert_true(match->state.ships[0].speed > traits_of[SHIP_RIFTWING].speed * 3 / 2);
    arena_run(match, SECONDS(2) + 30, (pilot_input){.buttons = HOLD_BOOST});
    assert_false(match->state.pilots[0].boosting);
    arena_close(match);
}

TEST(no_input_takes_a_ship_underground_or_out_of_the_world) {
    random_source random = {5};
    arena *match = arena_open((match_setup){.endless = true}, 1);
    ship *craft = &match->state.ships[0];
    craft->position.x = WORLD_REACH - METRES(100);
    for (int spell = 0; spell < 60; spell++) {
        uint32_t bits = random_bits(&random);
        pilot_input input = {(int8_t)bits, (int8_t)(bits >> 8), (uint8_t)(bits >> 16)};
        for (int tick = 0; tick < 45; tick++) {
            arena_run(match, 1, input);
            ivec3 at = craft->position;
            assert_true(!is_flying(craft) ||
                        at.y >= landscape_surface(match->state.setup.landscape, at.x, at.z) -
                                    METRES(2));
            assert_true(at.y < CEILING + METRES(80) && at.x < WORLD_REACH + METRES(900));
        }
    }
    arena_close(match);
}

/* ---- Fighting ---- */

TEST(lasers_destroy_what_is_ahead_and_score) {
    arena *match = arena_open_with(SHIP_RAIDER, 120);
    arena_run(match, SECONDS(1) + 10, (pilot_input){.buttons = HOLD_LASER});
    assert_false(is_flying(&match->state.ships[MAX_PILOTS]));
    assert_int_equal(match->state.pilots[0].score, traits_of[SHIP_RAIDER].points);
    assert_int_equal(match->state.pilots[0].combo, 2);
    uint32_t expected =
        EVENT_LOCKED | EVENT_FIRED | EVENT_HIT | EVENT_BURST | EVENT_DESTROYED | EVENT_SCORED;
    assert_int_equal(match->seen & expected, expected);
    arena_close(match);
}

TEST(a_missile_homes_on_what_lasers_would_miss) {
    arena *match = arena_open_with(SHIP_GUNSHIP, 300);
    match->state.ships[0].heading += DEGREES(18);
    int missiles = match->state.pilots[0].missiles;
    arena_run(match, 1, (pilot_input){.buttons = HOLD_MISSILE});
    arena_run(match, SECONDS(3), hands_off);
    assert_int_equal(match->state.pilots[0].missiles, missiles - 1);
    assert_true(match->state.ships[MAX_PILOTS].hull <= traits_of[SHIP_GUNSHIP].hull - 90);
    arena_close(match);
}

TEST(the_shield_goes_before_the_hull_and_comes_back) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    tick_context tick = {&match->state, match->work};
    int harm = tuning_of(&match->state)->harm[NORMAL];
    ship_damage(&tick, 0, 100, NOBODY);
    assert_int_equal(match->state.pilots[0].shield, FULL_SHIELD - harm);
    assert_int_equal(match->state.ships[0].hull, 100);
    ship_damage(&tick, 0, 100, NOBODY);
    int hull = 100 + FULL_SHIELD - 2 * harm;
    assert_int_equal(match->state.ships[0].hull, hull);
    arena_run(match, SECONDS(11), hands_off);
    assert_int_equal(match->state.pilots[0].shield, FULL_SHIELD);
    assert_int_equal(match->state.ships[0].hull, hull);
    arena_close(match);
}

static int shield_after_a_shot(uint8_t buttons) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    const ship *craft = &match->state.ships[0];
    match->state.shots[0] = (shot){.kind = SHOT_PLASMA,
                                   .position = craft->position,
                                   .life = 5,
                                   .owner = MAX_PILOTS,
                                   .damage = 20};
    arena_run(match, 2, (pilot_input){.buttons = buttons});
    int shield = match->state.pilots[0].shield;
    arena_close(match);
    return shield;
}

TEST(a_barrel_roll_dodges_shots) {
    assert_true(shield_after_a_shot(0) < FULL_SHIELD);
    assert_int_equal(shield_after_a_shot(HOLD_ROLL), FULL_SHIELD);
}

TEST(a_pickup_flies_to_a_pilot_who_passes_near) {
    arena *match = arena_open_with(SHIP_HIVE, -3000);
    pickup_drop(&match->state,
                vector_add(match->state.ships[0].position, (ivec3){0, -METRES(60), 0}));
    arena_run(match, SECONDS(1), hands_off);
    assert_int_equal(match->state.pilots[0].laser, 2);
    assert_int_equal(match->state.pickups[0].kind, PICKUP_NONE);
    arena_close(match);
}

/* ---- Enemies ---- */

TEST(enemies_take_every_posture_and_bots_clear_a_wave) {
    arena *match = arena_open((match_setup){.seed = 1, .difficulty = NORMAL}, 1);
    const world *state = &match->state;
    unsigned postures = 0;
    while (state->wave < 3 && state->tick < SECONDS(180)) {
        arena_run_bots(match, 1);
        for (int i = MAX_PILOTS; i < state->ship_count; i++)
            postures |= 1u << state->ships[i].posture;
    }
    assert_int_equal(state->wave, 3);
    assert_int_equal(postures, (1u << (FLEEING + 1)) - 1);
    arena_close(match);
}

TEST(a_swarm_has_the_size_asked_for_and_dies_with_its_hives) {
    arena *match = arena_open((match_setup){.swarm = 301}, 1);
    world *state = &match->state;
    arena_run(match, SECONDS(2), hands_off);
    assert_int_equal(state->enemies, 301);
    assert_int_equal(state->mites, 299);
    for (int i = MAX_PILOTS; i < state->ship_count; i++)
        if (state->ships[i].kind == SHIP_HIVE)
            ship_damage(&(tick_context){state, match->work}, i, 9999, 0);
    arena_run(match, SECONDS(3) + 3, hands_off);
    assert_true(match->seen & EVENT_WAVE_CLEARED);
    assert_int_equal(state->ship_count, MAX_PILOTS);
    assert_int_equal(state->mites, 0);
    arena_close(match);
}

TEST(no_wave_is_larger_than_the_largest) {
    arena *match = arena_open((match_setup){0}, MAX_PILOTS);
    world *state = &match->state;
    int most = 0;
    for (int wave = 0; wave < 60; wave++) {
        state->wave = wave;
        state->phase = PHASE_LULL;
        state->phase_ticks = SECONDS(10);
        state->enemies = 0;
        state->ship_count = MAX_PILOTS;
        director_step(&(tick_context){state, match->work});
        assert_true(state->enemies > 0);
        most = greater(most, state->enemies);
    }
    assert_int_equal(most, LARGEST_WAVE);
    arena_close(match);
}

/* ---- Matches ---- */

static void shoot_down(arena *match, int victim, int attacker) {
    while (!is_flying(&match->state.ships[victim]))
        arena_run_bots(match, 1);
    match->state.pilots[victim].safe_time = 0;
    ship_damage(&(tick_context){&match->state, match->work}, victim, 9999, attacker);
    arena_run(match, 1, hands_off);
}

TEST(the_third_loss_ends_the_match) {
    arena *match = arena_open((match_setup){0}, 1);
    for (int i = 0; i < 3; i++) {
        assert_false(match->seen & EVENT_MATCH_ENDED);
        shoot_down(match, 0, NOBODY);
    }
    arena_run(match, SECONDS(3), hands_off);
    assert_int_equal(match->state.phase, PHASE_OVER);
    arena_close(match);
}

TEST(a_duel_goes_to_the_first_with_five_kills) {
    arena *match = arena_open((match_setup){.mode = MODE_DUEL}, 1);
    assert_int_equal(match->state.pilot_count, 2);
    assert_int_equal(world_duel_leader(&match->state), NOBODY);
    for (int i = 0; i < DUEL_KILLS; i++) {
        assert_false(match->seen & EVENT_MATCH_ENDED);
        shoot_down(match, 0, 1);
    }
    assert_true(match->seen & EVENT_MATCH_ENDED);
    assert_int_equal(world_duel_leader(&match->state), 1);
    arena_close(match);
}

TEST(a_duel_is_won_when_the_rival_leaves) {
    arena *match = arena_open((match_setup){.mode = MODE_DUEL}, 2);
    match->state.pilots[0].kills = 3;
    match->present = 2;
    arena_run(match, 1, hands_off);
    assert_true(match->seen & EVENT_MATCH_ENDED);
    assert_int_equal(world_duel_leader(&match->state), 1);
    arena_close(match);
}

TEST(a_set_up_out_of_range_is_refused) {
    static const match_setup bad[] = {
        {.mode = MODE_COUNT}, {.difficulty = DIFFICULTY_COUNT}, {.swarm = MAX_ENEMIES + 1}};
    world *state = calloc(1, sizeof *state);
    sc_error error;
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(world_begin(state, RULES_VERSION, &bad[i], 1, &error));
    assert_false(world_begin(state, RULES_VERSION + 1, &(match_setup){0}, 1, &error));
    assert_false(world_begin(state, RULES_VERSION, &(match_setup){0}, MAX_PILOTS + 1, &error));
    assert_contains(error.message, "does not have");
    free(state);
}

/* This is what a rollback does: only the used bytes are carried over, into a slot that holds junk.
 */
TEST(a_copy_of_the_used_bytes_plays_on_the_same) {
    match_setup setup = {.seed = 9, .swarm = 40, .difficulty = HARD};
    arena *first = arena_open(setup, 2), *second = arena_open(setup, 2);
    for (int round = 0; round < 12; round++) {
        memset(&second->state, 0x5a, sizeof second->state);
        memcpy(&second->state, &first->state, world_used_size(&first->state));
        arena_run_bots(first, 100);
        arena_run_bots(second, 100);
        assert_int_equal(arena_hash(first), arena_hash(second));
    }
    assert_true(first->seen & EVENT_DESTROYED);
    arena_close(first);
    arena_close(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stick_turns_and_climbs_and_the_ship_levels_off),
        cmocka_unit_test(boost_is_faster_and_runs_out),
        cmocka_unit_test(no_input_takes_a_ship_underground_or_out_of_the_world),
        cmocka_unit_test(lasers_destroy_what_is_ahead_and_score),
        cmocka_unit_test(a_missile_homes_on_what_lasers_would_miss),
        cmocka_unit_test(the_shield_goes_before_the_hull_and_comes_back),
        cmocka_unit_test(a_barrel_roll_dodges_shots),
        cmocka_unit_test(a_pickup_flies_to_a_pilot_who_passes_near),
        cmocka_unit_test(enemies_take_every_posture_and_bots_clear_a_wave),
        cmocka_unit_test(a_swarm_has_the_size_asked_for_and_dies_with_its_hives),
        cmocka_unit_test(no_wave_is_larger_than_the_largest),
        cmocka_unit_test(the_third_loss_ends_the_match),
        cmocka_unit_test(a_duel_goes_to_the_first_with_five_kills),
        cmocka_unit_test(a_duel_is_won_when_the_rival_leaves),
        cmocka_unit_test(a_set_up_out_of_range_is_refused),
        cmocka_unit_test(a_copy_of_the_used_bytes_plays_on_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
