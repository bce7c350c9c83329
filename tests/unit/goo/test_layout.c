/* Goo's layout, on seeded screens. */
#include "game/goo/layout.h"
#include "tests/unit/support/testing.h"

static float area_of(sc_rect part) {
    return part.width * part.height;
}

static float overlap_of(sc_rect a, sc_rect b) {
    return larger(smaller(a.x + a.width, b.x + b.width) - larger(a.x, b.x), 0) *
           larger(smaller(a.y + a.height, b.y + b.height) - larger(a.y, b.y), 0);
}

static layout layout_for_new_round(sc_vec2 picture, bool has_buttons) {
    layout empty = lay_out(picture, has_buttons, sc_v2(0, 0));
    arena ground;
    build_arena(&ground, OPEN, 10000, shape_of_room(&empty));
    return lay_out(picture, has_buttons, ground.size);
}

TEST(every_part_has_room_of_its_own_whatever_screen_the_round_began_on) {
    random_source random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        sc_rect whole = {.width = (float)random_int(&random, 240, 2600)};
        whole.height = (float)random_int(&random, 240, 2600);
        sc_vec2 size = sc_v2(80 * random_float(&random, SQUAREST_SHAPE, LONGEST_SHAPE), 80);
        bool has_buttons = trial % 2;
        layout places = lay_out(sc_v2(whole.width, whole.height), has_buttons, size);
        const sc_rect parts[] = {places.dish,       places.scores[0], places.scores[1],
                                 places.clock,      places.shares,    places.message,
                                 places.buttons[0], places.buttons[1]};
        for (int i = 0; i < COUNT_OF(parts) - (has_buttons ? 0 : TOUCH_BUTTONS); i++) {
            assert_true(parts[i].width >= 40 && parts[i].height >= 14);
            assert_true(overlap_of(parts[i], whole) == area_of(parts[i]));
            for (int other = 0; other < i; other++)
                assert_true(overlap_of(parts[i], parts[other]) == 0);
        }
        sc_vec2 corner = place_in_picture(&places, size);
        assert_float_equal(corner.x, places.dish.x + places.dish.width, 0.01f);
        assert_float_equal(corner.y, places.dish.y + places.dish.height, 2);
    }
}

TEST(the_dish_fills_the_screen) {
    static const sc_vec2 SCREENS[] = {{320, 240},   {240, 320}, {640, 480}, {1920, 1080},
                                      {1080, 1920}, {480, 800}, {1280, 400}};
    for (int i = 0; i < 2 * COUNT_OF(SCREENS); i++) {
        sc_vec2 picture = SCREENS[i / 2];
        bool has_buttons = i % 2;
        layout places = layout_for_new_round(picture, has_buttons);
        assert_true(area_of(places.dish) > 0.98f * area_of(places.room));
        assert_true(area_of(places.dish) > (has_buttons ? 0.6f : 0.72f) * picture.x * picture.y);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_has_room_of_its_own_whatever_screen_the_round_began_on),
        cmocka_unit_test(the_dish_fills_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
