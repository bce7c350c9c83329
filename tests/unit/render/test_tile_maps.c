/* Tile sets, flips and turns, against the same map written out as one picture. */
#include <sys/mman.h>

#include "tests/unit/render/checks.h"
#include "tests/unit/support/one_thread.h"

enum { WIDTH = 272, HEIGHT = 144, CELL = 4, CELLS = 12, SHEET = 32, BORDER = 16 };
enum { WHOLE = CELLS * CELL + 2 * BORDER };

/* Each has two rows of two tiles. */
static const sc_tile_sheet layouts[] = {
    {.tile_width = CELL, .tile_height = CELL, .margin = 3, .spacing = 15},
    {.tile_width = 11, .tile_height = 9, .margin = 1, .spacing = 5, .offset = {-3, 2}},
    {.tile_width = 12, .tile_height = 12, .first = 70001}};

typedef struct level {
    sc_color sheets[COUNT_OF(layouts)][SHEET * SHEET];
    uint32_t cells[CELLS * CELLS];
    sc_color picture[WHOLE * WHOLE];
} level;

static void stamp(level *made, int cell, int sheet, int index) {
    const sc_tile_sheet *layout = &layouts[sheet];
    uint32_t turns = made->cells[cell];
    bool swaps = turns & SC_TILE_SWAP_XY;
    int width = swaps ? layout->tile_height : layout->tile_width;
    int height = swaps ? layout->tile_width : layout->tile_height;
    int left = BORDER + cell % CELLS * CELL + (int)layout->offset.x;
    int top = BORDER + (cell / CELLS + 1) * CELL - height + (int)layout->offset.y;
    const sc_color *source =
        &made->sheets[sheet]
                     [(layout->margin + index / 2 * (layout->tile_height + layout->spacing)) *
                          SHEET +
                      layout->margin + index % 2 * (layout->tile_width + layout->spacing)];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int u = turns & SC_TILE_FLIP_X ? width - 1 - x : x;
            int v = turns & SC_TILE_FLIP_Y ? height - 1 - y : y;
            made->picture[(top + y) * WHOLE + left + x] =
                source[swaps ? u * SHEET + v : v * SHEET + u];
        }
}

/* With one sheet, no cell is empty. */
static sc_tile_map make_level(offscreen *screen, random_source *random, level *made,
                              int sheet_count) {
    static const uint32_t firsts[] = {1, 5, 70001};
    *made = (level){0};
    sc_tile_sheet sheets[COUNT_OF(layouts)];
    for (int i = 0; i < sheet_count; i++) {
        for (int j = 0; j < SHEET * SHEET; j++)
            made->sheets[i][j] = random_bits(random) | SC_RGB(0, 0, 128);
        sheets[i] = layouts[i];
        sheets[i].texture = offscreen_texture(screen, SHEET, SHEET, made->sheets[i]);
    }
    for (int i = 0; i < CELLS * CELLS; i++) {
        made->cells[i] = random_bits(random) & ~SC_TILE_NUMBER;
        if (sheet_count > 1 && random_one_in(random, 2))
            continue;
        int sheet = random_int(random, 0, sheet_count - 1), index = random_int(random, 0, 3);
        made->cells[i] |= firsts[sheet] + index;
        stamp(made, i, sheet, index);
    }
    return (sc_tile_map){.tile_width = CELL,
                         .tile_height = CELL,
                         .columns = CELLS,
                         .rows = CELLS,
                         .wide_cells = made->cells,
                         .tile_set =
                             sc_create_tile_set(&screen->engine, sheets, sheet_count, NULL)};
}

/* The clip cuts off cells whose tiles reach into it. */
TEST(a_map_looks_like_its_picture_through_any_window) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {1};
    static level made;
    long shown = 0;
    for (int i = 0; i < 300; i++) {
        sc_tile_map map = make_level(screen, &random, &made, 3);
        map.scale = random_int(&random, 1, 3);
        map.x = random_int(&random, 300, 500) / 4.f;
        map.y = random_int(&random, 0, 160) / 4.f;
        sc_rect clip = {0, 0, 40, 30};
        clip.x = random_int(&random, 70, 150);
        clip.y = random_int(&random, 0, 70);
        uint64_t hashes[2];
        for (int pass = 0; pass < 2; pass++) {
            sc_channel *view = offscreen_begin(screen);
            sc_set_clip(view, clip);
            if (pass == 0)
                sc_draw_tile_map(view, &map);
            else
                sc_draw_sprite(
                    view, &(sc_sprite_desc){offscreen_texture(screen, WHOLE, WHOLE, made.picture),
                                            .x = map.x - BORDER * map.scale,
                                            .y = map.y - BORDER * map.scale, .scale = map.scale});
            offscreen_show(screen);
            hashes[pass] = offscreen_hash(screen);
        }
        assert_int_equal(hashes[0], hashes[1]);
        shown += WIDTH * HEIGHT - offscreen_count(screen, SC_BLACK);
    }
    assert_true(shown > 300L * 500);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 0);
    offscreen_destroy(screen);
}

TEST(turned_tiles_leave_no_seam_under_any_camera) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {2};
    static level made;
    sc_tile_map map = make_level(screen, &random, &made, 1);
    for (int i = 0; i < 600; i++) {
        sc_camera_2d camera = {.zoom = i % 4 ? random_float(&random, 8, 12) : 8};
        camera.center.x = 24 + i / 1024.f;
        camera.center.y = random_float(&random, 22, 26);
        camera.rotation = i % 3 == 0 ? 0 : i % 3 == 1 ? SC_PI / 2 : random_float(&random, 0, 7);
        map.filter = random_int(&random, 0, 1);
        sc_channel *view = offscreen_begin(screen);
        sc_set_camera_2d(view, &camera);
        sc_draw_tile_map(view, &map);
        offscreen_show(screen);
        assert_int_equal(offscreen_count(screen, SC_BLACK), 0);
    }
    offscreen_destroy(screen);
}

TEST(a_quarter_turn_is_clockwise) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_texture corner = offscreen_texture(screen, 2, 2, (sc_color[]){RED, BLUE, BLUE, BLUE});
    const uint32_t cells[] = {1 | SC_TILE_TURN_90, 1 | SC_TILE_TURN_180, 1 | SC_TILE_TURN_270};
    sc_draw_tile_map(offscreen_begin(screen),
                     &(sc_tile_map){corner, 2, 2, .columns = 3, .rows = 1, .wide_cells = cells});
    offscreen_show(screen);
    assert_pixel(screen, 1, 0, RED);
    assert_pixel(screen, 3, 1, RED);
    assert_pixel(screen, 4, 1, RED);
    offscreen_destroy(screen);
}

TEST(narrow_cells_have_no_flags) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    static sc_color texels[256 * 256];
    texels[65534] = GREEN;
    sc_tile_map map = {
        offscreen_texture(screen, 256, 256, texels), 1, 1, (uint16_t[]){65535}, 1, .rows = 1};
    memset(&map.wide_cells, 0x55, sizeof map - offsetof(sc_tile_map, wide_cells));
    sc_draw_tile_map(offscreen_begin(screen), &map);
    offscreen_show(screen);
    assert_box(screen, GREEN, 0, 0, 1, 1);
    offscreen_destroy(screen);
}

/* Reading any row but those in view would fault. */
TEST(only_the_cells_in_view_are_read) {
    enum { SIDE = 4096, FIRST_ROW = 2000, ROWS_IN_VIEW = HEIGHT / 16 + 2 };
    size_t row_bytes = SIDE * sizeof(uint32_t);
    uint32_t *cells = mmap(NULL, SIDE * row_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(cells != MAP_FAILED);
    uint32_t *seen = cells + (size_t)FIRST_ROW * SIDE;
    assert_int_equal(mprotect(seen, ROWS_IN_VIEW * row_bytes, PROT_READ | PROT_WRITE), 0);
    for (int i = 0; i < ROWS_IN_VIEW * SIDE; i++)
        seen[i] = abs(i % SIDE - 3008) < 12 ? 1 | SC_TILE_TURN_90 : 99;

    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_tile_sheet sheet = {.texture =
                               offscreen_texture(screen, 2, 2, (sc_color[]){RED, RED, RED, RED})};
    sc_draw_tile_map(
        offscreen_begin(screen),
        &(sc_tile_map){.tile_width = 1,
                       .tile_height = 1,
                       .columns = SIDE,
                       .rows = SIDE,
                       .x = -3000 * 16,
                       .y = -FIRST_ROW * 16,
                       .scale = 16,
                       .wide_cells = cells,
                       .tile_set = sc_create_tile_set(&screen->engine, &sheet, 1, NULL)});
    offscreen_show(screen);
    assert_box(screen, RED, 0, 0, WIDTH, HEIGHT);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 0);
    offscreen_destroy(screen);
    munmap(cells, SIDE * row_bytes);
}

TEST(a_bad_sheet_is_named) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_texture texture = offscreen_texture(screen, 2, 1, (sc_color[]){RED, RED});
    const struct {
        sc_tile_sheet sheet;
        const char *words;
    } mistakes[] = {{{.texture = {0}}, "sheet 1's texture"},
                    {{texture, .spacing = -1}, "sheet 1 needs sizes"},
                    {{texture, .offset = {NAN, 0}}, "sheet 1 needs sizes"},
                    {{texture, .tile_width = 3}, "holds no tile of 3x1"},
                    {{texture, .first = 1}, "the numbers must rise"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        sc_error error;
        sc_tile_sheet sheets[] = {{.texture = texture}, mistakes[i].sheet};
        assert_int_equal(sc_create_tile_set(&screen->engine, sheets, 2, &error).id, 0);
        assert_contains(error.message, mistakes[i].words);
    }
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_looks_like_its_picture_through_any_window),
        cmocka_unit_test(turned_tiles_leave_no_seam_under_any_camera),
        cmocka_unit_test(a_quarter_turn_is_clockwise),
        cmocka_unit_test(narrow_cells_have_no_flags),
        cmocka_unit_test(only_the_cells_in_view_are_read),
        cmocka_unit_test(a_bad_sheet_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
