/* Flashes, palettes, repeats and slices, each against a texture that was made to look like it. */
#include "engine/render/record/texture.h"
#include "tests/unit/render/checks.h"
#include "tests/unit/support/one_thread.h"

enum { WIDTH = 272, HEIGHT = 144, SIDE = 16, TRIALS = 400 };

static uint32_t kept[WIDTH * HEIGHT];

/* Over a backdrop, so that every blend shows. */
static sc_channel *begin(offscreen *screen) {
    sc_channel *view = offscreen_begin(screen);
    sc_clear(view, SC_RGB(90, 120, 60));
    return view;
}

static void show_and_keep(offscreen *screen) {
    offscreen_show(screen);
    memcpy(kept, screen->pixels, sizeof kept);
}

/* Returns how many pixels are not the backdrop's. */
static int show_and_compare(offscreen *screen, int tolerance) {
    offscreen_show(screen);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_pixel_near(screen, i % WIDTH, i / WIDTH, kept[i], tolerance);
    return WIDTH * HEIGHT - offscreen_count(screen, SC_RGB(90, 120, 60));
}

static void fill_randomly(random_source *random, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_bits(random);
}

static sc_texture indexed_texture(offscreen *screen, sc_texture_kind kind, const uint8_t *indices,
                                  const sc_color *palette) {
    sc_texture_desc desc = {SIDE, SIDE, kind, SC_PIXELS_PALETTE8, indices, .palette = palette};
    return sc_create_texture(&screen->engine, &desc, NULL);
}

static sc_sprite_desc any_sprite(random_source *random, sc_texture texture) {
    sc_sprite_desc desc = {.texture = texture};
    desc.source.x = random_int(random, 0, 4);
    desc.source.y = random_int(random, 0, 4);
    desc.x = random_int(random, 440, 600) / 4.f;
    desc.y = random_int(random, 220, 300) / 4.f;
    desc.scale = random_one_in(random, 3) ? 1 : random_float(random, 0.5f, 5);
    desc.rotation = random_one_in(random, 2)   ? 0
                    : random_one_in(random, 2) ? random_int(random, 1, 3) * SC_PI / 2
                                               : random_float(random, 0, 7);
    desc.flip_x = random_one_in(random, 3);
    desc.flip_y = random_one_in(random, 3);
    desc.tint = random_one_in(random, 3) ? 0xd0c0a0f0 : SC_WHITE;
    desc.filter = random_int(random, 0, SC_FILTER_SMOOTH_EDGES);
    desc.blend = random_int(random, SC_BLEND_OPAQUE, SC_BLEND_ERASE);
    return desc;
}

TEST(a_palette_gives_the_very_pixels_of_a_texture_in_those_colours) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {1};
    long shown = 0;
    for (int i = 0; i < TRIALS; i++) {
        uint8_t indices[SIDE * SIDE];
        sc_color own[256], swap[300], merged[256];
        fill_randomly(&random, indices, sizeof indices);
        fill_randomly(&random, own, sizeof own);
        fill_randomly(&random, swap, sizeof swap);
        int count = random_int(&random, 1, 300);
        for (int j = 0; j < 256; j++) {
            own[j] |= i % 2 ? SC_BLACK : 0;
            merged[j] = j < count ? swap[j] : own[j];
        }
        sc_sprite_desc desc =
            any_sprite(&random, indexed_texture(screen, SC_TEXTURE_STREAMING, indices, merged));
        sc_draw_sprite(begin(screen), &desc);
        show_and_keep(screen);
        desc.texture = indexed_texture(screen, SC_TEXTURE_FIXED, indices, own);
        desc.palette = offscreen_texture(screen, count, 1, swap);
        sc_draw_sprite(begin(screen), &desc);
        shown += show_and_compare(screen, 0);
    }
    assert_true(shown > 300L * TRIALS);
    offscreen_destroy(screen);
}

TEST(a_flash_moves_the_colours_and_keeps_the_outline) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {2};
    long shown = 0;
    for (int i = 0; i < TRIALS; i++) {
        sc_color plain[SIDE * SIDE], lit[SIDE * SIDE];
        fill_randomly(&random, plain, sizeof plain);
        sc_color flash = random_bits(&random) | (i % 2 ? SC_BLACK : 0);
        for (int j = 0; j < SIDE * SIDE; j++) {
            plain[j] |= i % 3 ? 0 : SC_BLACK;
            lit[j] = plain[j] & SC_BLACK;
            for (int shift = 0; shift < 24; shift += 8)
                lit[j] |= (sc_color)lroundf(sc_lerp(plain[j] >> shift & 255, flash >> shift & 255,
                                                    (flash >> 24) / 255.f))
                          << shift;
        }
        sc_sprite_desc desc = any_sprite(&random, offscreen_texture(screen, SIDE, SIDE, lit));
        desc.tint = SC_WHITE;
        desc.fade = i % 5 / 8.f;
        sc_draw_sprite(begin(screen), &desc);
        show_and_keep(screen);
        desc.texture = offscreen_texture(screen, SIDE, SIDE, plain);
        desc.flash = flash;
        sc_draw_sprite(begin(screen), &desc);
        shown += show_and_compare(screen, 4);
    }
    assert_true(shown > 300L * TRIALS);

    sc_draw_sprite(begin(screen),
                   &(sc_sprite_desc){offscreen_texture(screen, 2, 1, (sc_color[]){BLUE, 0}),
                                     .tint = RED, .flash = SC_WHITE});
    offscreen_show(screen);
    assert_box(screen, SC_WHITE, 0, 0, 1, 1);
    offscreen_destroy(screen);
}

/* Each column of the picture has the sheet in its own palette, and later in other indices too. */
TEST(palettes_that_are_set_between_draws_all_show_and_copy_the_sheet_once) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_engine *engine = &screen->engine;
    sc_texture sheet = indexed_texture(screen, SC_TEXTURE_STREAMING, NULL, NULL);
    sc_channel *view = begin(screen);
    for (int x = 0; x < 200; x++) {
        sc_color palette[256] = {SC_RGB(x, 1, 0), SC_RGB(x, 2, 0)};
        assert_true(sc_set_texture_palette(engine, sheet, palette, NULL));
        if (x == 100) {
            assert_int_equal(texture_find(engine->render, sheet)->spare_count, 1);
            sc_update_texture_part(engine, sheet, (sc_rect){0, 0, 1, 1}, "\1", 0, NULL);
        }
        sc_sprite(view, sheet, x, 0);
        sc_draw_sprite(view, &(sc_sprite_desc){sheet, .x = x, .y = 20});
        sc_draw_tile_map(view, &(sc_tile_map){sheet, 4, 4, (uint16_t[]){1}, 1, 1, x, .y = 40});
    }
    sc_color read[SIDE * SIDE];
    assert_true(render_read_texture(engine->render, sheet, read, 0, NULL));
    assert_int_equal(read[0], SC_RGB(199, 2, 0));
    sc_destroy_texture(engine, sheet);
    offscreen_show(screen);
    for (int x = 0; x < 200; x++)
        for (int y = 0; y <= 40; y += 20)
            assert_pixel(screen, x, y, SC_RGB(x, x < 100 ? 1 : 2, 0));
    offscreen_destroy(screen);
}

/* ---- Repeats and slices ---- */

typedef struct cut {
    int before, after, length, scroll;
} cut;

/* Which of SIDE - 4 texels belongs at `at`. */
static int texel_for(cut axis, int at, bool repeats) {
    int middle = SIDE - 4 - axis.before - axis.after, room = axis.length - axis.before - axis.after;
    if (at < axis.before)
        return at;
    if (at >= axis.length - axis.after)
        return SIDE - 4 - (axis.length - at);
    at -= axis.before;
    return axis.before +
           (repeats ? ((at + axis.scroll) % middle + middle) % middle : at * middle / room);
}

static cut any_cut(random_source *random, bool has_borders, bool repeats) {
    cut axis = {0};
    axis.before = has_borders ? random_int(random, 0, 5) : 0;
    axis.after = has_borders ? random_int(random, 0, 5) : 0;
    axis.scroll = has_borders ? 0 : random_int(random, -9000000, 9000000);
    int middle = SIDE - 4 - axis.before - axis.after;
    axis.length = axis.before + axis.after +
                  (repeats ? random_int(random, 1, 36) : middle * random_int(random, 1, 3));
    return axis;
}

static sc_texture written_out(offscreen *screen, const sc_color *sheet, cut x, cut y,
                              bool repeats) {
    static sc_color pixels[64 * 64];
    for (int i = 0; i < x.length * y.length; i++)
        pixels[i] = sheet[(2 + texel_for(y, i / x.length, repeats)) * SIDE + 2 +
                          texel_for(x, i % x.length, repeats)];
    return offscreen_texture(screen, x.length, y.length, pixels);
}

TEST(repeats_and_slices_look_like_the_picture_written_out) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {3};
    sc_color sheet[SIDE * SIDE];
    fill_randomly(&random, sheet, sizeof sheet);
    sc_texture texture = offscreen_texture(screen, SIDE, SIDE, sheet);
    long shown = 0;
    for (int i = 0; i < TRIALS; i++) {
        bool has_borders = i % 3, repeats = i % 3 < 2;
        cut x = any_cut(&random, has_borders, repeats), y = any_cut(&random, has_borders, repeats);
        sc_sprite_desc desc = any_sprite(&random, written_out(screen, sheet, x, y, repeats));
        desc.source = (sc_rect){0};
        desc.filter = SC_FILTER_NEAREST;
        desc.scale = random_int(&random, 1, 3);
        desc.rotation = random_int(&random, 0, 3) * SC_PI / 2;
        if (desc.rotation !=
            0) { /* upside down, a plain sprite repeats a texel that is on its edge */
            desc.x += 0.125f;
            desc.y += 0.125f;
        }
        desc.flash = i % 4 ? 0 : 0x80ff8000;
        sc_draw_sprite(begin(screen), &desc);
        show_and_keep(screen);
        desc.texture = texture;
        desc.source = (sc_rect){2, 2, SIDE - 4, SIDE - 4};
        desc.width = x.length;
        desc.height = y.length;
        if (has_borders)
            sc_draw_nine_slice(
                begin(screen), &desc,
                &(sc_nine_slice){x.before, y.before, x.after, y.after, .repeats = repeats});
        else
            sc_draw_repeated(begin(screen), &desc, sc_v2(x.scroll, y.scroll));
        shown += show_and_compare(screen, 0);
    }
    assert_true(shown > 300L * TRIALS);
    offscreen_destroy(screen);
}

/* Away from the outline, where the written-out picture has no neighbour to mix with. */
TEST(a_filter_mixes_across_repeats_at_any_angle) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {4};
    sc_color sheet[SIDE * SIDE];
    fill_randomly(&random, sheet, sizeof sheet);
    sc_texture texture = offscreen_texture(screen, SIDE, SIDE, sheet);
    cut axis = {.length = 60, .scroll = 5};
    for (int i = 0; i < TRIALS / 4; i++) {
        sc_sprite_desc desc = any_sprite(&random, written_out(screen, sheet, axis, axis, true));
        desc.source = (sc_rect){0};
        desc.filter = random_int(&random, SC_FILTER_BILINEAR, SC_FILTER_SMOOTH_EDGES);
        desc.scale = random_float(&random, 7, 9);
        desc.pivot = sc_v2(0.5f, 0.5f);
        if (desc.flip_x || desc.flip_y) /* or the plain one would be mirrored in whole pixels */
            desc.rotation = random_float(&random, 0.1f, 1.5f);
        sc_draw_sprite(begin(screen), &desc);
        show_and_keep(screen);
        desc.texture = texture;
        desc.source = (sc_rect){2, 2, SIDE - 4, SIDE - 4};
        desc.width = desc.height = 60;
        sc_draw_repeated(begin(screen), &desc, sc_v2(5, 5));
        assert_true(show_and_compare(screen, 8) > WIDTH * HEIGHT / 2);
    }
    offscreen_destroy(screen);
}

TEST(borders_shrink_alike_when_there_is_no_room_and_never_bleed) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_color frame[9 * 9];
    for (int i = 0; i < 9 * 9; i++)
        frame[i] = i % 9 < 4 && i / 9 < 4 ? RED : i == 4 * 9 + 4 ? GREEN : BLUE;
    sc_sprite_desc desc = {offscreen_texture(screen, 9, 9, frame), .width = 4, .height = 50};
    const sc_nine_slice borders = {4, 4, 4, .bottom = 4};
    sc_draw_nine_slice(begin(screen), &desc, &borders);
    offscreen_show(screen);
    assert_box(screen, RED, 0, 0, 2, 2);
    assert_int_equal(offscreen_count(screen, BLUE), 4 * 50 - 2 * 2);

    desc.width = 200;
    desc.filter = SC_FILTER_BILINEAR;
    sc_draw_nine_slice(begin(screen), &desc, &borders);
    offscreen_show(screen);
    assert_box(screen, GREEN, 4, 4, 192, 42);
    offscreen_destroy(screen);
}

TEST(a_tiny_pattern_over_a_vast_area_is_one_order) {
    offscreen *screen = offscreen_create_with(WIDTH, HEIGHT, KIF_SIMD_NONE, 4096);
    sc_sprite_desc desc = {offscreen_texture(screen, 2, 1, (sc_color[]){RED, GREEN}), .x = -1000001,
                           .width = 4000000, .height = 4000000};
    sc_draw_repeated(begin(screen), &desc, sc_v2(0, 0));
    offscreen_show(screen);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_pixel(screen, i % WIDTH, i / WIDTH, i % 2 ? RED : GREEN);
    offscreen_destroy(screen);
}

TEST(mistakes_draw_nothing_and_rubbish_is_ignored) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_texture red = offscreen_texture(screen, 2, 1, (sc_color[]){RED, RED});
    stderr_capture_begin();
    sc_channel *view = begin(screen);
    sc_draw_sprite(view, &(sc_sprite_desc){red, .palette = red});
    sc_draw_nine_slice(view, &(sc_sprite_desc){red, .y = 1},
                       &(sc_nine_slice){.left = 1, .right = 1});
    sc_draw_repeated(view, &(sc_sprite_desc){red, .y = 2}, sc_v2(NAN, 0));
    sc_draw_sprite(view,
                   &(sc_sprite_desc){red, .y = 3, .flash = BLUE, .palette = {77}, .reserved = {1}});
    offscreen_show(screen);
    const char *said = stderr_capture_end();
    assert_contains(said, "sc_draw_sprite: `palette` needs a texture of SC_PIXELS_PALETTE8");
    assert_contains(said, "sc_draw_nine_slice: the borders");
    assert_int_equal(offscreen_counts(screen).orders_invalid, 3);
    assert_box(screen, RED, 0, 3, 2, 1);
    offscreen_destroy(screen);
}

static uint64_t hash_of_all_effects(kif_simd simd) {
    offscreen *screen = offscreen_create_with(WIDTH, HEIGHT, simd, 1 << 20);
    random_source random = {5};
    uint8_t indices[SIDE * SIDE];
    sc_color colors[512];
    fill_randomly(&random, indices, sizeof indices);
    fill_randomly(&random, colors, sizeof colors);
    sc_texture sheet = indexed_texture(screen, SC_TEXTURE_FIXED, indices, colors);
    sc_texture swap = offscreen_texture(screen, 200, 1, colors + 256);
    uint64_t hash = 0;
    for (int i = 0; i < TRIALS; i++) {
        sc_sprite_desc desc = any_sprite(&random, sheet);
        desc.flash = i % 5 ? random_bits(&random) : 0;
        desc.palette = i % 2 ? swap : (sc_texture){0};
        desc.width = random_float(&random, 1, 60);
        sc_channel *view = begin(screen);
        if (i % 3 == 0)
            sc_draw_sprite(view, &desc);
        else if (i % 3 == 1)
            sc_draw_repeated(view, &desc, sc_v2(i / 7.f, -i / 3.f));
        else
            sc_draw_nine_slice(view, &desc, &(sc_nine_slice){3, 2, 4, 1, .repeats = i % 7 < 3});
        offscreen_show(screen);
        hash = hash * 31 + offscreen_hash(screen);
    }
    offscreen_destroy(screen);
    return hash;
}

TEST(every_instruction_set_draws_the_same_effects) {
    uint64_t plain = hash_of_all_effects(KIF_SIMD_NONE);
    for (kif_simd simd = KIF_SIMD_NONE + 1; simd < KIF_SIMD_COUNT; simd++)
        if (kif_simd_available(simd))
            assert_int_equal(hash_of_all_effects(simd), plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palette_gives_the_very_pixels_of_a_texture_in_those_colours),
        cmocka_unit_test(a_flash_moves_the_colours_and_keeps_the_outline),
        cmocka_unit_test(palettes_that_are_set_between_draws_all_show_and_copy_the_sheet_once),
        cmocka_unit_test(repeats_and_slices_look_like_the_picture_written_out),
        cmocka_unit_test(a_filter_mixes_across_repeats_at_any_angle),
        cmocka_unit_test(borders_shrink_alike_when_there_is_no_room_and_never_bleed),
        cmocka_unit_test(a_tiny_pattern_over_a_vast_area_is_one_order),
        cmocka_unit_test(mistakes_draw_nothing_and_rubbish_is_ignored),
        cmocka_unit_test(every_instruction_set_draws_the_same_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
