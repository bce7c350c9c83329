/* The boss: its stages, its lance and its end. */
#include "arena.h"
#include "tests/unit/support/one_thread.h"

enum { FIRST_TURRET = BOSS_SHIP + 1, FIRST_REACTOR = BOSS_SHIP + 5 };

static const pilot_input hands_off = {0};
static const match_setup endless = {.difficulty = NORMAL, .endless = true};

static void hit(arena *match, int index, int damage) {
    ship_damage(&(tick_context){&match->state, match->work}, index, damage, 0);
}

static int full_hull(match_setup setup, int players, int wave) {
    int hull;
    arena *match = arena_open_at_boss(setup, players, wave);
    const ship *boss = world_boss(&match->state, &hull);
    assert_int_equal(boss->hull, hull);
    arena_close(match);
    return hull;
}

TEST(it_comes_every_fifth_wave_and_grows_with_the_team_and_the_difficulty) {
    for (int players = 1; players < MAX_PILOTS; players++)
        assert_true(full_hull(endless, players, 5) < full_hull(endless, players + 1, 5));
    for (int wave = 5; wave < 25; wave += 5)
        assert_true(full_hull(endless, 1, wave) < full_hull(endless, 1, wave + 5));
    assert_true(full_hull((match_setup){.difficulty = EASY}, 1, 5) < full_hull(endless, 1, 5));
    match_setup hard = {.difficulty = HARD};
    assert_true(full_hull(hard, MAX_PILOTS, 1000) > full_hull(endless, MAX_PILOTS, 25));
}

TEST(its_parts_go_in_order_and_it_sinks_with_its_escorts) {
    arena *match = arena_open_at_boss(endless, 1, 5);
    world *state = &match->state;
    const ship *boss = world_boss(state, NULL);
    int hull = boss->hull;
    arena_run_bots(match, SECONDS(3));
    hit(match, FIRST_REACTOR, 9999);
    hit(match, BOSS_SHIP, 9999);
    assert_int_equal(boss->hull, hull);
    for (int part = FIRST_TURRET; part <= BOSS_SHIP + BOSS_PARTS; part++) {
        assert_int_equal(state->boss.stage, part < FIRST_REACTOR ? BOSS_TURRETS : BOSS_REACTORS);
        hull = boss->hull - state->ships[part].hull;
        hit(match, part, 9999);
        assert_int_equal(boss->hull, hull);
        arena_run(match, 1, hands_off);
    }
    assert_int_equal(state->boss.stage, BOSS_CORE);
    assert_true(state->enemies > 1);

    hit(match, BOSS_SHIP, 9999);
    assert_true(is_finale(state));
    int shield = state->pilots[0].shield;
    state->pilots[0].safe_time = 0;
    ship_damage(&(tick_context){state, match->work}, 0, 50, NOBODY);
    assert_int_equal(state->pilots[0].shield, shield);
    arena_run(match, BOSS_SINKING_TICKS, hands_off);
    assert_null(world_boss(state, NULL));
    arena_run(match, BOSS_WRECKED_TICKS, hands_off);
    assert_true(match->seen & EVENT_WAVE_CLEARED);
    assert_false(is_finale(state));
    arena_close(match);
}

/* The pilot flies `before` until the lance has been locked for half a second, and then `after`. */
static bool lance_burns(uint32_t seed, pilot_input before, pilot_input after) {
    arena *match = arena_open_at_boss((match_setup){.seed = seed, .difficulty = NORMAL}, 1, 5);
    world *state = &match->state;
    arena_run(match, SECONDS(4), hands_off);
    state->ships[0].position.y = CEILING - METRES(10);
    state->ships[0].pitch = state->ships[0].pitch_rate = 0;
    state->ships[0].heading += QUARTER_TURN;
    state->perils[0].volley_rest = SECONDS(60);
    state->boss.lance_ticks = SECONDS(60);
    arena_run(match, LANCE_CHARGING_TICKS, before);
    assert_int_equal(world_warning(state, 0), WARNING_LANCE_CHARGING);
    arena_run(match, TICK_RATE / 2, before);
    assert_int_equal(world_warning(state, 0), WARNING_LANCE_LOCKED);
    state->pilots[0].shield = FULL_SHIELD;
    while (state->boss.lance != LANCE_IDLE)
        arena_run(match, 1, after);
    bool burnt = state->pilots[0].shield < FULL_SHIELD / 2;
    arena_close(match);
    return burnt;
}

TEST(the_lance_burns_a_pilot_who_keeps_on_and_misses_one_who_breaks) {
    static const pilot_input left = {.turn = -STICK_TRAVEL}, right = {.turn = STICK_TRAVEL},
                             dive = {.climb = -STICK_TRAVEL};
    int burnt = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        assert_true(lance_burns(seed, hands_off, hands_off));
        assert_true(lance_burns(seed, right, right));
        burnt += lance_burns(seed, hands_off, left) + lance_burns(seed, hands_off, right) +
                 lance_burns(seed, hands_off, dive) + lance_burns(seed, right, left);
    }
    assert_in_range(burnt, 0, 4); /* of 24: a break along the beam is no escape */
}

/* As in a rollback, only the used bytes are carried over, into a slot that holds junk. */
TEST(bots_bring_it_down_and_a_copy_plays_on_the_same) {
    match_setup setup = {.seed = 2, .endless = true, .landscape = LANDSCAPE_GLACIER};
    arena *first = arena_open_at_boss(setup, 3, 5), *second = arena_open(setup, 3);
    while (first->state.wave == 5 && first->state.tick < SECONDS(150)) {
        memset(&second->state, 0x5a, sizeof second->state);
        memcpy(&second->state, &first->state, world_used_size(&first->state));
        arena_run_bots(first, 40);
        arena_run_bots(second, 40);
        assert_int_equal(arena_hash(first), arena_hash(second));
    }
    assert_int_equal(first->state.wave, 6);
    arena_close(first);
    arena_close(second);
}

/* The slots past the last ship are not part of the state: after a rollback they hold anything. */
TEST(a_bot_dodges_the_shot_of_a_gunner_whose_slot_is_gone) {
    arena *match = arena_open_with(SHIP_RAIDER, 200);
    world *state = &match->state;
    const ship *own = &state->ships[0];
    state->shots[0] = (shot){own->position, own->velocity, .life = 1,
                             .owner = (int16_t)state->ship_count, .kind = SHOT_PLASMA};
    bot_skill nimble = bot_skills[BOT_ACE];
    nimble.dodges = 100;
    for (int junk = SHIP_NONE; junk < SHIP_KINDS; junk++) {
        state->ships[state->ship_count].kind = (uint8_t)junk;
        assert_true(bot_fly(state, 0, &nimble).buttons & HOLD_ROLL);
    }
    arena_close(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_comes_every_fifth_wave_and_grows_with_the_team_and_the_difficulty),
        cmocka_unit_test(its_parts_go_in_order_and_it_sinks_with_its_escorts),
        cmocka_unit_test(the_lance_burns_a_pilot_who_keeps_on_and_misses_one_who_breaks),
        cmocka_unit_test(bots_bring_it_down_and_a_copy_plays_on_the_same),
        cmocka_unit_test(a_bot_dodges_the_shot_of_a_gunner_whose_slot_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
