/* What tmxrasterizer 1.8 cannot show: time, the camera, newer features, and the cost of a view. */
#include <stdlib.h>

#include "engine/kit/map/contents.h"
#include "tests/unit/map/atlas.h"

static const char *const orientations[] = {"'orthogonal'", "'isometric'", "'staggered'",
                                           "'hexagonal' hexsidelength='4' staggeraxis='x'"};

static int cells_visited;

const map_tile *__real_map_find_tile(const map_contents *contents, uint32_t gid);
const map_tile *__wrap_map_find_tile(const map_contents *contents, uint32_t gid);
const map_tile *__wrap_map_find_tile(const map_contents *contents, uint32_t gid) {
    cells_visited++;
    return __real_map_find_tile(contents, gid);
}

static void load_full(const char *orientation, int side, const char *tiles) {
    size_t count = (size_t)side * (size_t)side;
    char *gids = calloc(count + 1, 2);
    for (size_t i = 0; i < count; i++) {
        gids[2 * i] = (char)('1' + i % 3 % 2);
        gids[2 * i + 1] = ',';
    }
    load("<map orientation=%s width='%d' height='%d' tilewidth='8' tileheight='8'>%s" CELLS(
             "%s") "</map>",
         orientation, side, side, tiles, gids);
    free(gids);
}

static int cost_of_view(const char *orientation, int side) {
    load_full(orientation, side, SHEET(""));
    sc_channel *view = begin_view(sc_map_cell_center(map, 0, (sc_map_cell){side / 2, side / 2}));
    cells_visited = 0;
    sc_draw_map(view, map, 0);
    end_view(view);
    assert_true(pixel_at(0, 0) && pixel_at(VIEW_SIDE - 1, VIEW_SIDE - 1));
    return cells_visited;
}

TEST(a_view_of_a_huge_map_costs_what_a_small_ones_does) {
    for (int i = 0; i < 4; i++) {
        int small = cost_of_view(orientations[i], 64);
        assert_in_range(small, 64, 256);
        assert_int_equal(cost_of_view(orientations[i], i == 0 ? 4096 : 512), small);
    }
}

TEST(a_small_view_shows_what_a_larger_one_has_there) {
    static sc_color whole[VIEW_SIDE][VIEW_SIDE];
    random_source random = {3};
    for (int i = 0; i < 4 * 20; i++) {
        if (i % 20 == 0)
            load_full(
                orientations[i / 20], 12,
                "<tileset firstgid='1' tilewidth='16' tileheight='8'><tileoffset x='7' y='-9'/>"
                "<image source='sheet.png'/></tileset>");
        sc_map_cell cell = {random_int(&random, 0, 11), random_int(&random, 0, 11)};
        sc_set_map_gid(map, 0, cell,
                       2 | (random_bits(&random) & ~SC_TILE_NUMBER & ~SC_TILE_HEX_120 &
                            (i < 60 ? ~0u : ~SC_TILE_SWAP_XY)),
                       NULL);
        draw_from_corner(0);
        for (int p = 0; p < VIEW_SIDE * VIEW_SIDE; p++)
            whole[p / VIEW_SIDE][p % VIEW_SIDE] = pixel_at(p % VIEW_SIDE, p / VIEW_SIDE);

        int x = random_int(&random, 0, 56), y = random_int(&random, 0, 56);
        sc_channel *view = begin_view(sc_v2(0, 0));
        sc_set_viewport(view, (sc_rect){x, y, 8, 8});
        sc_set_camera_2d(view, &(sc_camera_2d){.center = {x + 4, y + 4}});
        sc_draw_map(view, map, 0);
        end_view(view);
        for (int p = 0; p < 64; p++)
            assert_int_equal(pixel_at(x + p % 8, y + p / 8), whole[y + p / 8][x + p % 8]);
    }
}

TEST(turned_tiles_leave_no_seam_under_any_camera) {
    load_full(orientations[0], 64, SHEET(""));
    random_source random = {8};
    for (int i = 0; i < 64 * 64; i++)
        sc_set_map_gid(map, 0, (sc_map_cell){i % 64, i / 64},
                       1 | (random_bits(&random) & ~SC_TILE_NUMBER), NULL);
    for (int i = 0; i < 200; i++) {
        sc_channel *view = begin_view(sc_v2(0, 0));
        sc_camera_2d camera = {
            {250 + random_int(&random, 0, 16) / 4.f, 250 + random_int(&random, 0, 16) / 4.f},
            i % 2 ? random_float(&random, 0.3f, 4) : random_int(&random, 1, 6) / 2.f,
            .rotation = i % 5 == 0 ? random_float(&random, -3, 3) : 0};
        sc_set_camera_2d(view, &camera);
        sc_draw_map(view, map, 0);
        end_view(view);
        for (int p = 0; p < VIEW_SIDE * VIEW_SIDE; p++)
            assert_int_equal(pixel_at(p % VIEW_SIDE, p / VIEW_SIDE) >> 24, 255);
    }
}

TEST(tiles_are_animated_by_their_durations) {
    load("<map" GRID(2, 1) ">" SHEET("<tile id='0'><animation><frame tileid='1' duration='100'/>"
                                     "<frame tileid='2' duration='300'/></animation></tile>"
                                     "<tile id='1'><animation><frame tileid='0' duration='100'/>"
                                     "<frame tileid='3' duration='0'/></animation></tile>")
             CELLS("1,2") "</map>");
    static const struct {
        double seconds;
        sc_color looping, stopping;
    } moments[] = {
        {0.05, GREEN, RED}, {0.39, BLUE, SC_WHITE}, {4000.41, GREEN, SC_WHITE}, {-0.1, BLUE, RED}};
    for (int i = 0; i < 4; i++) {
        draw_from_corner(moments[i].seconds);
        assert_int_equal(pixel_at(4, 4), moments[i].looping);
        assert_int_equal(pixel_at(12, 4), moments[i].stopping);
    }
}

TEST(parallax_multiplies_through_groups_and_a_group_is_drawn_alone) {
    load("<map parallaxoriginx='32' parallaxoriginy='32'" GRID(1, 1) ">" SHEET(
        "") "<group parallaxx='0.5'><imagelayer parallaxx='0.5' parallaxy='0' offsetx='20' "
            "offsety='8' "
            "repeatx='1'><image source='sheet.png'/></imagelayer></group>"
            "<objectgroup><object gid='3' x='1100' y='40'/></objectgroup></map>");
    sc_channel *view = begin_view(sc_v2(32 + 1064, 50));
    sc_draw_map_layer(view, map, 0, 0);
    end_view(view);
    int left = 20 - 1064 / 4 + 8 * 32;
    assert_true(pixel_at(left, 8) == SC_BLACK && pixel_at(left + 1, 8) == RED);
    assert_true(pixel_at(left - 1, 15) == SC_WHITE && pixel_at(left, 7) == 0 &&
                pixel_at(40, 18) == 0);

    view = begin_view(sc_v2(32 + 1064, 50));
    sc_draw_map_object(view, map, map->layers[2].objects, 0);
    end_view(view);
    assert_true(pixel_at(40, 18) == BLUE && pixel_at(left, 8) == 0);
}

TEST(a_tile_may_be_part_of_an_image_and_be_fitted_to_the_grid) {
    static const char text[] =
        "<map width='1' height='1' tilewidth='32' tileheight='32'><tileset firstgid='1' %s>"
        "<tile id='5' x='8' y='0' width='16' height='8'><image source='sheet.png'/></tile>"
        "</tileset>" CELLS("6") "</map>";
    load(text, "");
    draw_from_corner(0);
    assert_true(pixel_at(4, 28) == GREEN && pixel_at(12, 28) == BLUE && !pixel_at(20, 28) &&
                !pixel_at(4, 20));
    load(text, "tilerendersize='grid'");
    draw_from_corner(0);
    assert_true(pixel_at(12, 1) == GREEN && pixel_at(31, 31) == BLUE);
    load(text, "tilerendersize='grid' fillmode='preserve-aspect-fit'");
    draw_from_corner(0);
    assert_true(!pixel_at(12, 7) && pixel_at(12, 8) == GREEN && pixel_at(31, 23) == BLUE &&
                !pixel_at(31, 24));
}

TEST(a_layer_may_add_and_its_image_may_be_inside_the_map) {
    load("<map" GRID(1, 1) ">" SHEET("") CELLS(
        "1") "<imagelayer mode='add'><image format='png'>"
             "<data "
             "encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVR4nGNk+M/"
             "AwMDAxMDAwMDAAAAMHgEDBINhkwAAAABJRU5ErkJggg==</data></image></imagelayer></map>");
    draw_from_corner(0);
    assert_int_equal(pixel_at(1, 1), SC_RGB(255, 255, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_of_a_huge_map_costs_what_a_small_ones_does),
        cmocka_unit_test(a_small_view_shows_what_a_larger_one_has_there),
        cmocka_unit_test(turned_tiles_leave_no_seam_under_any_camera),
        cmocka_unit_test(tiles_are_animated_by_their_durations),
        cmocka_unit_test(parallax_multiplies_through_groups_and_a_group_is_drawn_alone),
        cmocka_unit_test(a_tile_may_be_part_of_an_image_and_be_fitted_to_the_grid),
        cmocka_unit_test(a_layer_may_add_and_its_image_may_be_inside_the_map),
    };
    return cmocka_run_group_tests(tests, open_atlas, close_atlas);
}
