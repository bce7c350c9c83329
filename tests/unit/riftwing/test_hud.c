/* Where the head-up display puts things, judged by its picture on black. */
#include "arena.h"

#include "game/riftwing/ui/hud.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct snapshot {
    int width, height;
    hud_layout layout;
    sc_color *pixels;
} snapshot;

static snapshot shoot(const hud *display, const world *state, int width, int height, int seats) {
    char mode[32];
    int status;
    snprintf(mode, sizeof mode, "--mode=%dx%d", width, height);
    sc_engine *engine =
        sc_open(&(sc_game){.name = "test"}, 4,
                (char *[]){"test", "--headless", "--audio=none", mode, NULL}, &status);
    assert_true(sc_set_picture(engine, &(sc_picture){.readable = true}, NULL));
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_READY);
    snapshot photo = {width, height, hud_layout_for(sc_get_screen(engine), seats),
                      calloc((size_t)width * (size_t)height, sizeof(sc_color))};
    sc_channel *view = sc_open_channel(engine, 0);
    hud_draw_common(display, state, view, photo.layout);
    sc_close_channel(view);
    sc_end_frame(engine);
    assert_true(sc_read_picture(engine, photo.pixels, 0, NULL));
    assert_int_equal(sc_close(engine), 0);
    return photo;
}

/* The edges are fractions of the picture. */
static bool is_drawn_on(const snapshot *photo, float left, float top, float right, float bottom) {
    for (int y = (int)(top * (float)photo->height); y < (int)(bottom * (float)photo->height); y++)
        for (int x = (int)(left * (float)photo->width); x < (int)(right * (float)photo->width); x++)
            if (photo->pixels[y * photo->width + x] & 0xffffff)
                return true;
    return false;
}

/* It arrives in the sights, or above them. */
TEST(the_warning_does_not_hide_the_boss) {
    static const int sizes[][2] = {{320, 240}, {640, 360}, {360, 640}};
    arena *match = arena_open((match_setup){0}, 1);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        for (int seats = 1; seats <= MAX_PILOTS; seats++) {
            snapshot photo = shoot(&(hud){.warning_ticks = SECONDS(1)}, &match->state, sizes[i][0],
                                   sizes[i][1], seats);
            float rows = (float)photo.layout.rows;
            assert_true(is_drawn_on(&photo, 0, 0, 1, 1));
            for (int row = 0; row < photo.layout.rows; row++)
                assert_false(is_drawn_on(&photo, 0, ((float)row + 0.15f) / rows, 1,
                                         ((float)row + 0.55f) / rows));
            free(photo.pixels);
        }
    }
    arena_close(match);
}

/* The gauges and the radar end a few units above the line. */
TEST(a_split_screen_has_its_banners_in_the_middle_and_off_the_gauges) {
    static const int sizes[][2] = {{320, 240}, {640, 360}, {360, 640}};
    static const hud displays[] = {{.warning_ticks = SECONDS(1)},
                                   {.banner = {"WAVE CLEAR", SC_WHITE, SECONDS(1)}}};
    arena *match = arena_open((match_setup){0}, 1);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        for (const hud *display = displays; display < displays + COUNT_OF(displays); display++) {
            snapshot photo = shoot(display, &match->state, sizes[i][0], sizes[i][1], MAX_PILOTS);
            float gauges = 0.5f - 6 * photo.layout.unit / (float)photo.height;
            assert_false(is_drawn_on(&photo, 0, 0, 1, gauges));
            assert_true(is_drawn_on(&photo, 0, 0.5f, 1, 0.55f));
            free(photo.pixels);
        }
    }
    arena_close(match);
}

TEST(a_tiny_picture_has_room_for_the_score_and_the_banner) {
    arena *match = arena_open((match_setup){0}, 1);
    match->state.wave = 1;
    snapshot photo =
        shoot(&(hud){.banner = {"WAVE CLEAR", SC_WHITE, SECONDS(1)}}, &match->state, 128, 64, 1);
    assert_true(is_drawn_on(&photo, 0.6f, 0, 1, 0.3f) && is_drawn_on(&photo, 0, 0.4f, 1, 0.9f));
    assert_false(is_drawn_on(&photo, 0, 0, 0.6f, 0.3f));
    assert_false(is_drawn_on(&photo, 0, 0.9f, 1, 1));
    free(photo.pixels);
    arena_close(match);
}

TEST(only_a_duel_that_can_be_won_says_how) {
    for (uint8_t endless = 0; endless < 2; endless++) {
        arena *match = arena_open((match_setup){.mode = MODE_DUEL, .endless = endless}, 2);
        hud display = {0};
        hud_observe(&display, &match->state, MATCH_SUBJECT, EVENT_WAVE_BEGAN);
        assert_string_equal(display.banner.text, "DUEL");
        assert_string_equal(display.caption.text, endless ? "" : "FIRST TO 5");
        arena_close(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_warning_does_not_hide_the_boss),
        cmocka_unit_test(a_split_screen_has_its_banners_in_the_middle_and_off_the_gauges),
        cmocka_unit_test(a_tiny_picture_has_room_for_the_score_and_the_banner),
        cmocka_unit_test(only_a_duel_that_can_be_won_says_how),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
