/* Whose pad shakes, and when. The linker sends the game's calls of sc_rumble here. */
#include "game/riftwing/app/session.h"
#include "tests/unit/support/testing.h"

#include <stdlib.h>

static float strongest[SC_MAX_PLAYERS];

void note_rumble(sc_engine *engine, int player, float heavy, float light,
                 float seconds) __asm__("__wrap_sc_rumble");

void note_rumble(sc_engine *engine, int player, float heavy, float light, float seconds) {
    (void)engine;
    assert_in_range(player, 0, SC_MAX_PLAYERS - 1);
    assert_true(seconds > 0);
    if (heavy + light > strongest[player])
        strongest[player] = heavy + light;
}

/* A duel of a player, who keeps hands off, against the bot, until the player's first death. */
static void lose_a_ship(bool rumble, match_purpose purpose) {
    int status;
    app *game = calloc(1, sizeof *game);
    assert_non_null(game);
    game->engine = game->sound.engine =
        sc_open(&(sc_game){.name = "test"}, 2, (char *[]){"test", "--headless", NULL}, &status);
    game->chosen.rumble = rumble;
    assert_true(session_prepare(game, NULL));
    assert_true(
        session_begin(game, (match_plan){.setup = {.mode = MODE_DUEL, .difficulty = HARD}}, NULL));
    game->current.purpose = purpose;
    memset(strongest, 0, sizeof strongest);
    while (session_state(game)->pilots[0].deaths == 0)
        assert_int_equal(session_advance(game, false), SC_MATCH_PLAYING);
    session_release(game);
    assert_int_equal(sc_close(game->engine), 0);
    free(game);
}

TEST(a_death_shakes_the_players_pad_fully_and_the_bot_has_none) {
    lose_a_ship(true, MATCH_PLAYED);
    assert_true(strongest[0] == 2 && strongest[1] == 0);
}

TEST(nothing_shakes_when_switched_off_or_in_a_demo) {
    lose_a_ship(false, MATCH_PLAYED);
    assert_true(strongest[0] == 0);
    lose_a_ship(true, MATCH_WATCHED);
    assert_true(strongest[0] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_shakes_the_players_pad_fully_and_the_bot_has_none),
        cmocka_unit_test(nothing_shakes_when_switched_off_or_in_a_demo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
