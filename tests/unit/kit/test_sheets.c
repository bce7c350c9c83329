/* Sprite sheets: what is read, how it is drawn, and which frame is due. */
#include <scanout/scanout.h>

#include <stdio.h>
#include <stdlib.h>

#include "engine/base/util.h"
#include "tests/unit/support/testing.h"

enum { SIDE = 64 };

static sc_engine *engine;
static sc_error error;
static int complaints;

static void count_complaint(const sc_log_line *line, void *user) {
    (void)user;
    complaints += strstr(line->text, "no tag \"fly\"") != NULL;
}

/* The same 3x2 picture three times: in the whole frame of 6x5, trimmed, and trimmed and turned. */
static const char *const art[] = {"......abcda", "..abc.defeb", "..def....fc", "...........",
                                  "..........."};

static int open_engine(void **cmocka_state) {
    (void)cmocka_state;
    static const char *const options[] = {"--headless", "--mode=16x16", NULL};
    engine = sc_open(&(sc_game){"sheets", .log = count_complaint, .engine_options = options}, 0,
                     NULL, NULL);
    sc_color pixels[5 * 11];
    for (int i = 0; i < 5 * 11; i++)
        pixels[i] = art[i / 11][i % 11] == '.' ? 0 : SC_RGB(art[i / 11][i % 11], 0, 0);
    return !engine ||
           !sc_save_bitmap(&(sc_bitmap){11, 5, .pixels = pixels}, scratch_path("sheet.png"), NULL);
}

static int close_engine(void **cmocka_state) {
    (void)cmocka_state;
    return sc_close(engine);
}

/* Single quotes stand for double ones. */
static sc_sheet *load(const char *json) {
    char *text = strdup(json);
    for (char *quote = text; quote && (quote = strchr(quote, '\''));)
        *quote = '"';
    sc_sheet *sheet = sc_load_sheet(engine, scratch_file("sheet.json", text, strlen(json)), &error);
    free(text);
    assert_non_null(sheet);
    return sheet;
}

#define RECT(x, y, w, h) "{'x': " #x ", 'y': " #y ", 'w': " #w ", 'h': " #h "}"
#define TRIMMED(source, more) \
    "{'frame': " source       \
    ", 'spriteSourceSize': " RECT(2, 1, 3, 2) ", 'sourceSize': {'w': 6, 'h': 5}" more "}"
#define WHOLE "{'frame': " RECT(0, 0, 6, 5) "}"

/* Whole, trimmed, turned, and with inner padding. */
#define FRAMES                                                           \
    "'frames': [" WHOLE ", " TRIMMED(RECT(6, 0, 3, 2), "") ", " TRIMMED( \
        RECT(9, 0, 3, 2), ", 'rotated': true") ", " TRIMMED(RECT(1, 0, 5, 4), "") "]"

/* With no sheet, it is a plain sprite. */
static void draw(const sc_sheet *sheet, int frame, const sc_sprite_desc *desc, sc_color *pixels) {
    sc_texture target =
        sc_create_texture(engine, &(sc_texture_desc){SIDE, SIDE, .kind = SC_TEXTURE_TARGET}, NULL);
    sc_channel *view = sc_open_target(engine, target, NULL);
    if (sheet)
        sc_draw_sheet_frame(view, sheet, frame, desc);
    else
        sc_draw_sprite(view, desc);
    sc_close_channel(view);
    assert_true(sc_read_texture(engine, target, pixels, 0, NULL));
    sc_destroy_texture(engine, target);
}

TEST(a_trimmed_turned_or_padded_frame_is_drawn_as_the_whole_one_would_be) {
    sc_sheet *sheet = load("{" FRAMES "}");
    random_source random = {1};
    for (int i = 0; i < 200; i++) {
        sc_sprite_desc desc = i % 2 ? sc_default_sprite_desc() : (sc_sprite_desc){0};
        desc.x = desc.y = SIDE / 2.f + 0.125f;
        desc.scale = random_int(&random, 1, 2);
        desc.width = i % 3 ? desc.width : 12;
        desc.pivot.x = random_int(&random, 0, 2) / 2.f;
        desc.pivot.y = random_int(&random, 0, 1);
        desc.rotation = random_int(&random, 0, 3) * SC_PI / 2;
        desc.flip_x = random_one_in(&random, 2);
        desc.flip_y = random_one_in(&random, 2);
        static sc_color shown[SIDE * SIDE], expected[SIDE * SIDE], nothing[SIDE * SIDE];
        draw(sheet, random_int(&random, 0, 3), &desc, shown);
        desc.texture = sheet->texture;
        desc.source = (sc_rect){0, 0, 6, 5};
        draw(NULL, 0, &desc, expected);
        assert_memory_not_equal(expected, nothing, sizeof expected);
        assert_memory_equal(shown, expected, sizeof expected);
    }
    sc_texture texture = sheet->texture;
    sc_destroy_sheet(sheet);
    assert_int_equal(sc_texture_width(engine, texture), 0);
}

TEST(slices_change_with_the_frame_and_a_flip_is_about_their_pivot) {
    sc_sheet *sheet = load(
        "{" FRAMES ", 'meta': {'slices': ["
        "{'name': 'fist', 'keys': [{'frame': 1, 'bounds': " RECT(1, 0, 5, 4) ", 'center': " RECT(
            1, 2, 1, 1) "},"
                        "                          {'frame': 3, 'bounds': " RECT(
                            0, 0, 0, 0) "}]},"
                                        "{'name': 'feet', 'keys': [{'frame': 0, 'bounds': " RECT(
                                            1, 1, 3, 3) ", 'pivot': {'x': 1, 'y': 2}}]}]}}");
    assert_null(sc_find_sheet_slice(sheet, "fist", 0));
    assert_null(sc_find_sheet_slice(sheet, "fist", 3));
    const sc_sheet_slice *fist = sc_find_sheet_slice(sheet, "fist", 2);
    assert_non_null(fist);
    assert_memory_equal(&fist->borders, ((int[]){1, 2, 3, 1}), 4 * sizeof(int));

    static sc_color shown[SIDE * SIDE];
    draw(sheet, 1, &(sc_sprite_desc){.x = 10, .y = 10}, shown);
    assert_int_equal(shown[9 * SIDE + 10], SC_RGB('d', 0, 0));
    draw(sheet, 1, &(sc_sprite_desc){.x = 10, .y = 10, .flip_x = true}, shown);
    assert_int_equal(shown[9 * SIDE + 9], SC_RGB('d', 0, 0));
    sc_destroy_sheet(sheet);
}

/* ---- Playing ---- */

static sc_sheet *grid_with(const sc_sheet_tag *tags, int count) {
    sc_sheet_grid grid = {sc_create_texture(engine, &(sc_texture_desc){16, .height = 10}, NULL),
                          4,
                          3,
                          1,
                          1,
                          .tags = tags,
                          .tag_count = count};
    sc_sheet *sheet = sc_create_sheet(engine, &grid, NULL);
    assert_non_null(sheet);
    return sheet;
}

/* A letter is the last frame, once it has ended. */
TEST(each_direction_shows_its_frames_for_as_many_plays) {
    const struct {
        sc_sheet_tag tag;
        const char *frames;
    } cases[] = {{{"a", 1, 3, SC_PLAY_FORWARD, .plays = 0}, "12312312312"},
                 {{"a", 1, 3, SC_PLAY_FORWARD, .plays = 2}, "123123DDD"},
                 {{"a", 1, 3, SC_PLAY_REVERSE, .plays = 1}, "321BB"},
                 {{"a", 1, 3, SC_PLAY_PING_PONG, .plays = 0}, "1232123212"},
                 {{"a", 1, 3, SC_PLAY_PING_PONG, .plays = 1}, "123DD"},
                 {{"a", 1, 3, SC_PLAY_PING_PONG, .plays = 2}, "12321BB"},
                 {{"a", 0, 3, SC_PLAY_PING_PONG_REVERSE, .plays = 3}, "3210123210AA"},
                 {{"a", 2, 2, SC_PLAY_PING_PONG, .plays = 2}, "22CC"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sc_sheet *sheet = grid_with(&cases[i].tag, 1);
        for (int frame = 0; frame < sheet->frame_count; frame++)
            sheet->frames[frame].seconds = (float)(frame + 1) / 10;
        sc_sheet_player player = {0};
        for (const char *next = cases[i].frames; *next; next++) {
            int frame = *next - (*next >= 'A' ? 'A' : '0');
            for (int tick = 0; tick < 5 * (frame + 1); tick++) {
                assert_true(sc_play_sheet(sheet, &player, "a", 1.f / 50));
                assert_int_equal(player.frame, frame);
                assert_int_equal(player.has_ended, *next >= 'A');
            }
        }
        sc_destroy_sheet(sheet);
    }
}

TEST(another_tag_starts_at_its_beginning_and_an_unknown_one_changes_nothing) {
    sc_sheet *sheet =
        grid_with((sc_sheet_tag[]){{"walk", 0, .last = 2}, {"jump", 3, .last = 5}}, 2);
    assert_int_equal(sheet->frame_count, 6);
    assert_memory_equal(&sheet->frames[4].source, (&(sc_rect){6, 5, 4, 3}), sizeof(sc_rect));
    sc_sheet_player player = {0};
    assert_true(sc_play_sheet(sheet, &player, NULL, 600.45));
    assert_int_equal(player.frame, 4);
    assert_true(sc_play_sheet(sheet, &player, "jump", 0.15));
    assert_int_equal(player.frame, 3);
    assert_false(sc_play_sheet(sheet, &player, "fly", 0.15));
    assert_false(sc_play_sheet(sheet, &player, "fly", 0.15));
    assert_int_equal(complaints, 1);
    assert_true(sc_play_sheet(sheet, &player, "jump", 0.15));
    assert_int_equal(player.frame, 4);
    sc_texture texture = sheet->texture;
    sc_destroy_sheet(sheet);
    assert_int_equal(sc_texture_width(engine, texture), 16);

    sc_sheet_grid grid = {texture, 4, 3, .tags = &(sc_sheet_tag){"far", .last = 12},
                          .tag_count = 1};
    assert_null(sc_create_sheet(engine, &grid, &error));
    assert_contains(error.message, "from 0 to 11");
    assert_false(sc_play_sheet(sheet, &player, NULL, 1));
}

TEST(a_grid_may_lie_in_a_part_of_an_atlas) {
    sc_sheet_grid grid = {sc_create_texture(engine, &(sc_texture_desc){40, .height = 30}, NULL), 4,
                          3, .area = {20, 7, 9, 6}};
    const sc_sheet *sheet = sc_create_sheet(engine, &grid, NULL);
    assert_int_equal(sheet->frame_count, 4);
    assert_memory_equal(&sheet->frames[3].source, (&(sc_rect){24, 10, 4, 3}), sizeof(sc_rect));
    grid.area.x = 32;
    assert_null(sc_create_sheet(engine, &grid, &error));
    assert_contains(error.message, "inside its texture of 40x30");
}

/* Red for 0.2 seconds, and green for 0.3, twice. Its frames are so tall that they lie side by side.
 */
TEST(an_animated_image_is_a_sheet) {
    static const char gif[] =
        "GIF89a\2\0\0\x18\x80\0\0\xff\0\0\0\xff\0!\xff\13NETSCAPE2.0\3\1\1\0\0"
        "!\xf9\4\0\24\0\0\0,\1\0\0\0\1\0\1\0\0\2\2\x44\1\0"
        "!\xf9\4\0\36\0\0\0,\1\0\0\0\1\0\1\0\0\2\2\x4c\1\0;";
    sc_sheet *sheet = sc_load_sheet(engine, scratch_file("a.gif", gif, sizeof gif - 1), NULL);
    sc_sheet_player player = {0};
    for (int tick = 0; tick < 12; tick++) {
        sc_play_sheet(sheet, &player, NULL, tick ? 0.1 : 0);
        static sc_color shown[SIDE * SIDE];
        draw(sheet, player.frame, &(sc_sprite_desc){0}, shown);
        assert_int_equal(shown[0], 0);
        assert_int_equal(shown[1],
                         tick % 5 < 2 && tick < 10 ? SC_RGB(255, 0, 0) : SC_RGB(0, 255, 0));
        assert_int_equal(player.has_ended, tick >= 10);
    }
    sc_destroy_sheet(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trimmed_turned_or_padded_frame_is_drawn_as_the_whole_one_would_be),
        cmocka_unit_test(slices_change_with_the_frame_and_a_flip_is_about_their_pivot),
        cmocka_unit_test(each_direction_shows_its_frames_for_as_many_plays),
        cmocka_unit_test(another_tag_starts_at_its_beginning_and_an_unknown_one_changes_nothing),
        cmocka_unit_test(a_grid_may_lie_in_a_part_of_an_atlas),
        cmocka_unit_test(an_animated_image_is_a_sheet),
    };
    return cmocka_run_group_tests(tests, open_engine, close_engine);
}
