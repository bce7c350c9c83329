/* What the player sees and hears follows the rules' state. */
#include "arena.h"

#include "game/riftwing/audio/score.h"
#include "game/riftwing/audio/soundscape.h"
#include "game/riftwing/ui/hud.h"
#include "game/riftwing/view/survey.h"

enum {
    SKY = 1 << TRACK_SKY,
    BASS = 1 << TRACK_BASS,
    DRUMS = 1 << TRACK_DRUMS,
    LEAD = 1 << TRACK_LEAD
};

static unsigned tracks_after(soundscape *sound, int ticks, mood wanted, const world *state) {
    while (ticks--)
        soundscape_step(sound, wanted, state, (audience){0, 1});
    return sound->tracks;
}

TEST(tracks_come_and_go_with_the_action) {
    int status;
    sc_engine *engine =
        sc_open(&(sc_game){.name = "test"}, 2, (char *[]){"test", "--headless", NULL}, &status);
    soundscape sound = {.engine = engine};
    arena *match = arena_open_with(SHIP_RAIDER, 900);
    world *state = &match->state;
    assert_int_equal(tracks_after(&sound, 1, MOOD_MATCH, state), SKY | BASS);
    state->ships[MAX_PILOTS].position = state->ships[0].position;
    assert_int_equal(tracks_after(&sound, 1, MOOD_MATCH, state), SKY | BASS | DRUMS);
    for (int kill = 0; kill < 2; kill++)
        soundscape_observe(&sound, state, (audience){0, 1}, MAX_PILOTS, EVENT_DESTROYED);
    assert_int_equal(tracks_after(&sound, SECONDS(8), MOOD_MATCH, state),
                     SKY | BASS | DRUMS | LEAD);
    assert_int_equal(tracks_after(&sound, SECONDS(3), MOOD_MATCH, state), SKY | BASS | DRUMS);
    assert_int_equal(tracks_after(&sound, 1, MOOD_PAUSED, state), SKY);
    state->phase = PHASE_LULL;
    assert_int_equal(tracks_after(&sound, 1, MOOD_MATCH, state), SKY);
    arena_close(match);
    assert_int_equal(sc_close(engine), 0);
}

TEST(quick_kills_add_up_to_one_figure) {
    arena *match = arena_open((match_setup){0}, 1);
    hud display = {0};
    static const struct {
        int wait, score;
        const char *shown;
    } kills[] = {{0, 100, "+100"}, {10, 300, "+300"}, {SECONDS(2), 600, "+300"}};
    for (int i = 0; i < COUNT_OF(kills); i++) {
        for (int tick = 0; tick < kills[i].wait; tick++)
            hud_step(&display, &match->state);
        match->state.pilots[0].score = kills[i].score;
        hud_observe(&display, &match->state, 0, EVENT_SCORED);
        assert_string_equal(display.pilots[0].gain.text, kills[i].shown);
    }
    arena_close(match);
}

TEST(neighbouring_sectors_agree_with_each_other_and_with_the_rules) {
    survey west = {0}, east = {0};
    survey_sector(LANDSCAPE_CANYONS, &west, (sc_cell){-1, 3});
    survey_sector(LANDSCAPE_CANYONS, &east, (sc_cell){0, 3});
    for (int row = 0; row < SECTOR_POINTS; row++) {
        const survey_point *shared = &east.points[row * SECTOR_POINTS];
        assert_memory_equal(&west.points[row * SECTOR_POINTS + SECTOR_SQUARES], shared,
                            sizeof *shared);
        assert_int_equal(
            (int32_t)(shared->height * METRE),
            landscape_height(LANDSCAPE_CANYONS, 0, 3 * SECTOR_SIZE + row * LATTICE_STEP));
    }
}

TEST(the_boss_is_announced_once) {
    arena *calm = arena_open((match_setup){0}, 1),
          *match = arena_open_at_boss((match_setup){0}, 1, 5);
    hud display = {0};
    hud_step(&display, &calm->state);
    assert_int_equal(display.warning_ticks, 0);
    for (int tick = 1; tick < 2 * WARNING_TICKS; tick++) {
        hud_step(&display, &match->state);
        assert_int_equal(display.warning_ticks > 0, tick < WARNING_TICKS);
    }
    arena_close(calm);
    arena_close(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_come_and_go_with_the_action),
        cmocka_unit_test(the_boss_is_announced_once),
        cmocka_unit_test(quick_kills_add_up_to_one_figure),
        cmocka_unit_test(neighbouring_sectors_agree_with_each_other_and_with_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
