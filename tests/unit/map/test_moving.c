/* Moving a box through solid tiles. */
#include <math.h>

#include "tests/unit/map/atlas.h"

#define SHAPED(id, object) "<tile id='" #id "'><objectgroup>" object "</objectgroup></tile>"
#define MARKED(id, name, value)                                                          \
    "<tile id='" #id "'><properties><property name='" name "' type='bool' value='" value \
    "'/></properties></tile>"
#define RAMP SHAPED(1, "<object><polygon points='0,8 8,0 8,8'/></object>")

static sc_map_move move(float x, float y, float across, float down) {
    return sc_move_through_map(map, 0, (sc_rect){x, y, 4, 4}, sc_v2(across, down));
}

TEST(no_speed_carries_a_box_through_a_wall) {
    load("<map" GRID(3, 2) ">" SHEET("") CELLS("0,0,1, 1,1,1") "</map>");
    sc_map_move moved = move(1, 4, 1e6f, 1e6f);
    assert_true(moved.box.x == 12 && moved.box.y == 4);
    assert_true(moved.hit_right && moved.hit_bottom && !moved.hit_left && !moved.hit_top);
    assert_true(moved.wall.column == 2 && moved.wall.row == 0 && moved.floor.column == 1);
    moved = move(40, 30, -30, -1e6f);
    assert_true(moved.box.x == 10 && moved.box.y == 16 && moved.hit_top && !moved.hit_left);
    assert_true(move(18, 2, 0, -9).box.y == -7); /* out of the tile that it began in */
    assert_true(move(1, 4, NAN, 1).box.x == 1);
}

TEST(a_layer_that_was_not_found_is_named_once) {
    load("<map" GRID(3, 1) ">" SHEET("") CELLS("1,1,1") "</map>");
    int layer = sc_find_map_layer(map, "misspelt");
    assert_true(sc_move_through_map(map, layer, (sc_rect){-9, 0, 4, 4}, sc_v2(20, 0)).box.x == 11);
    assert_contains(logged, "-1 is not a tile layer");
    logged[0] = '\0';
    sc_move_through_map(map, layer, (sc_rect){0}, sc_v2(1, 0));
    assert_string_equal(logged, "");
}

TEST(properties_say_what_is_solid) {
    load("<map" GRID(3, 1) ">" SHEET(MARKED(1, "solid", "false") MARKED(2, "one_way", "true"))
             CELLS("1,2,3") "</map>");
    assert_true(move(2, -9, 0, 30).hit_bottom && !move(10, -9, 0, 30).hit_bottom);
    assert_true(move(18, -9, 0, 30).box.y == -4 && move(18, 1, 0, 30).box.y == 31);
    assert_true(move(18, 20, 0, -30).box.y == -10 && move(40, 2, -60, 0).box.x == 8);
    load("<map" GRID(2, 1) ">" SHEET(MARKED(1, "solid", "true")) CELLS("1,2") "</map>");
    assert_true(!move(2, -9, 0, 30).hit_bottom && move(10, -9, 0, 30).hit_bottom);
}

TEST(collision_shapes_are_flipped_with_their_tiles) {
    load("<map" GRID(3, 1) ">" SHEET(SHAPED(0, "<object y='5' width='8' height='3'/>"))
             CELLS("1,1073741825,536870913") "</map>");
    assert_true(move(2, -9, 0, 30).box.y == 1 && move(10, 20, 0, -30).box.y == 3);
    assert_true(move(16, 4, 9, 0).box.x == 17);
}

TEST(a_box_walks_up_a_slope_at_any_speed_and_rests_on_it) {
    load("<map" GRID(6, 4) ">" SHEET(RAMP)
             CELLS("0,0,0,0,0,1, 0,0,2,1,1,1, 0,2,1,1,1,1, 1,1,1,1,1,1") "</map>");
    for (int step = 0; step < 30; step++) {
        float speed = 0.1f + step * step / 10.f;
        sc_map_move moved = move(0, 20, 0, 1);
        for (int tick = 0; tick < 400 && !moved.hit_right; tick++) {
            moved = move(moved.box.x, moved.box.y, speed, 0.5f);
            assert_true(moved.hit_bottom);
        }
        assert_true(moved.box.x == 36 && moved.box.y == 4);
    }
    sc_rect resting = move(10, 0, 0, 30).box, later = resting;
    for (int tick = 0; tick < 1000; tick++)
        later = move(later.x, later.y, 0, 0.3f).box;
    assert_true(fabsf(resting.y - 14) < 0.01f && later.x == 10 && later.y == resting.y);
}

static bool is_in_solid(sc_rect box, float margin) {
    for (int i = 0; i < 25; i++) {
        int column = i % 5, row = i / 5;
        sc_vec2 point = {sc_lerp(box.x + margin, box.x + box.width - margin, column / 4.f),
                         sc_lerp(box.y + margin, box.y + box.height - margin, row / 4.f)};
        const sc_map_tile *tile = sc_map_tile_at(map, 0, point);
        sc_map_cell cell = sc_map_cell_at(map, 0, point);
        sc_vec2 inside = sc_vec2_sub(point, sc_map_cell_center(map, 0, cell));
        inside.x *= sc_map_gid(map, 0, cell) & SC_TILE_FLIP_X ? -1 : 1;
        inside.y *= sc_map_gid(map, 0, cell) & SC_TILE_FLIP_Y ? -1 : 1;
        if (tile && (tile->id == 0 || inside.x + inside.y > 0))
            return true;
    }
    return false;
}

static void wander(const char *orientation, bool has_ramps, int origin, random_source *random) {
    load("<map infinite='1' orientation=%s tilewidth='8' tileheight='8'>" SHEET(
             RAMP) "<layer offsetx='0.3' offsety='-5'/></map>",
         orientation);
    for (int i = 0; i < 40 * 40; i++) {
        sc_map_cell cell = {origin + i % 40 - 20, origin + i / 40 - 20};
        bool is_rim = i % 40 < 2 || i % 40 > 37 || i / 40 < 2 || i / 40 > 37;
        uint32_t ramp = 2 | (random_bits(random) & (SC_TILE_FLIP_X | SC_TILE_FLIP_Y));
        if (is_rim || random_one_in(random, 9))
            sc_set_map_gid(map, 0, cell, has_ramps && !is_rim && i % 3 ? ramp : 1, NULL);
    }
    sc_vec2 start = sc_map_cell_center(map, 0, (sc_map_cell){origin, origin});
    sc_rect box = {start.x, start.y, random_float(random, 1, 7), random_float(random, 1, 7)};
    while (is_in_solid((sc_rect){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, 0))
        box.x += 1;
    int hits = 0;
    for (int tick = 0; tick < 1500; tick++) {
        float speed = tick % 10 ? 3 : 90;
        sc_vec2 motion = {random_float(random, -speed, speed), random_float(random, -speed, speed)};
        sc_map_move moved = sc_move_through_map(map, 0, box, motion);
        assert_true(moved.hit_left || moved.hit_right ||
                    fabsf(moved.box.x - box.x - motion.x) < 0.1f);
        assert_false(is_in_solid(box = moved.box, origin ? 0.1f : 0.01f));
        hits += moved.hit_bottom;
    }
    assert_in_range(hits, 20, 1000);
}

TEST(a_wandering_box_never_enters_a_tile_in_any_orientation) {
    static const char *const orientations[] = {"'orthogonal'",
                                               "'orthogonal'",
                                               "'isometric'",
                                               "'staggered'",
                                               "'hexagonal' hexsidelength='4'",
                                               "'hexagonal' hexsidelength='4' staggeraxis='x'"};
    random_source random = {21};
    for (int i = 0; i < 36; i++)
        wander(orientations[i % 6], i % 6 == 0, i < 18 ? 0 : 4000, &random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_speed_carries_a_box_through_a_wall),
        cmocka_unit_test(a_layer_that_was_not_found_is_named_once),
        cmocka_unit_test(properties_say_what_is_solid),
        cmocka_unit_test(collision_shapes_are_flipped_with_their_tiles),
        cmocka_unit_test(a_box_walks_up_a_slope_at_any_speed_and_rests_on_it),
        cmocka_unit_test(a_wandering_box_never_enters_a_tile_in_any_orientation),
    };
    return cmocka_run_group_tests(tests, open_atlas, close_atlas);
}
