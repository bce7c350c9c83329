/* Text: the built-in font, layout, and the seam for other fonts. */
#include "engine/render/fonts/font.h"
#include "engine/render/record/renderer.h"
#include "kernel_if/base/utf8.h"
#include "tests/unit/render/checks.h"

static uint64_t hash_of_text(offscreen *screen, float size, const char *text) {
    sc_draw_text(offscreen_begin(screen), &(sc_text_style){.size = size}, 4, 4, "%s", text);
    offscreen_show(screen);
    return offscreen_hash(screen);
}

TEST(every_latin_1_character_has_a_shape_of_its_own) {
    enum { NO_BREAK_SPACE = 0xa0, SOFT_HYPHEN = 0xad };
    offscreen *screen = offscreen_create(40, 32);
    for (int size = 16; size <= 24; size += 8) {
        uint64_t seen[256] = {hash_of_text(screen, size, "漢"), hash_of_text(screen, size, " ")};
        int count = 2;
        for (uint32_t code = '!'; code <= 0xff; code++) {
            if ((code > '~' && code <= NO_BREAK_SPACE) || code == SOFT_HYPHEN)
                continue;
            char text[5];
            kif_utf8_encode(code, text);
            seen[count] = hash_of_text(screen, size, text);
            for (int i = 0; i < count; i++)
                if (seen[i] == seen[count])
                    fail_msg("%s at size %d looks like another", text, size);
            count++;
        }
        assert_int_equal(hash_of_text(screen, size, "\xff"), seen[0]);
    }
    offscreen_destroy(screen);
}

TEST(digits_are_equally_wide_and_stems_are_sharp_at_every_size) {
    offscreen *screen = offscreen_create(64, 64);
    for (int size = 1; size <= 56; size += 1 + size / 12) {
        sc_text_style style = {.size = size, .bold = size % 2};
        float zero = sc_measure_text(&screen->engine, &style, "0").x;
        assert_float_equal(sc_measure_text(&screen->engine, &style, "123456789").x, 9 * zero, 0);
        hash_of_text(screen, size, "H");
        assert_true(size < 8 || offscreen_count(screen, SC_WHITE) > 0.85 * blue_area(screen));
    }
    offscreen_destroy(screen);
}

/* Each letter is a block, 8 wide with a gap of 2. "AV" is kerned, and only ASCII is there. */
static bool render_block(void *context, glyph_request request, glyph_bitmap *made) {
    static const uint8_t row[8] = {255, 255, 255, 255, 255, 255, 255, 255};
    ++*(int *)context;
    *made = (glyph_bitmap){row, request.code == ' ' ? 0 : 8, request.size, .advance = 10};
    return request.code < 128;
}

static bool measure_block(void *context, glyph_request request, float *advance) {
    (void)context;
    *advance = 10;
    return request.code < 128;
}

static float kern_block(void *context, uint32_t previous, glyph_request request) {
    (void)context;
    return previous == 'A' && request.code == 'V' ? -2 : 0;
}

static void destroy_block(void *context) {
    *(int *)context = -1;
}

static sc_font block_font(offscreen *screen, int *renders) {
    return font_register(
        &screen->engine,
        &(font_source){renders, render_block, kern_block, destroy_block, measure_block}, NULL);
}

#define assert_measures(style, text, width, height)                         \
    do {                                                                    \
        sc_vec2 size = sc_measure_text(&screen->engine, style, "%s", text); \
        assert_float_equal(size.x, width, 0);                               \
        assert_float_equal(size.y, height, 0);                              \
    } while (0)

TEST(measuring_counts_kerning_spacing_tabs_and_wrapping) {
    offscreen *screen = offscreen_create(1, 1);
    int renders = 0;
    sc_text_style style = {block_font(screen, &renders), .size = 12};
    assert_measures(&style, "", 0, 12);
    assert_measures(&style, "ab\r\nAVA\n", 28, 36);
    assert_measures(&style, "a\tb", 50, 12);
    style.wrap_width = 55;
    assert_measures(&style, "ab cd  efg", 50, 24);
    assert_measures(&style, "abcdefghijkl m", 50, 36);
    style.wrap_width = 1;
    assert_measures(&style, "abc", 10, 36);
    style = (sc_text_style){style.font, .spacing = 3};
    assert_measures(&style, "abc", 36, 16);
    style = (sc_text_style){.monospace = true};
    assert_measures(&style, "iW", sc_measure_text(&screen->engine, NULL, "00").x, 16);
    offscreen_destroy(screen);
    assert_int_equal(renders, -1);
}

TEST(text_is_aligned_cached_and_outlives_its_font) {
    offscreen *screen = offscreen_create(200, 100);
    int renders = 0;
    sc_text_style style = {block_font(screen, &renders), 10, RED, .align = SC_ALIGN_RIGHT,
                           .anchor = SC_ANCHOR_BOTTOM};
    sc_channel *view = offscreen_begin(screen);
    sc_draw_text(view, &style, 200, 100, "%d", 0);
    style =
        (sc_text_style){style.font, 10, GREEN, BLUE, SC_ALIGN_CENTER, .anchor = SC_ANCHOR_MIDDLE};
    sc_draw_text(view, &style, 100, 50, "0\n0");
    assert_int_equal(renders, 1);
    style = (sc_text_style){style.font, .size = 20};
    sc_draw_text(view, &style, 0, 0, "é");
    sc_destroy_font(&screen->engine, style.font);
    assert_int_equal(renders, -1);
    sc_draw_text(view, &style, 50, 0, "stale");
    offscreen_show(screen);
    assert_box(screen, RED, 190, 90, 8, 10);
    assert_box(screen, GREEN, 95, 40, 8, 20);
    assert_pixel(screen, 103, 60, BLUE);
    assert_in_range(offscreen_count(screen, SC_WHITE), 5, 60);
    assert_int_equal(offscreen_counts(screen).orders_invalid, 1);
    offscreen_destroy(screen);
}

TEST(a_zoomed_camera_draws_text_as_sharply_as_a_larger_size) {
    offscreen *screen = offscreen_create(100, 60);
    uint64_t large = hash_of_text(screen, 32, "Ag");
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera_2d(view, &(sc_camera_2d){{25, 15}, .zoom = 2});
    sc_text(view, 2, 2, SC_WHITE, "Ag");
    offscreen_show(screen);
    assert_int_equal(offscreen_hash(screen), large);
    offscreen_destroy(screen);
}

TEST(the_cache_may_overflow_in_the_middle_of_a_frame) {
    offscreen *screen = offscreen_create(20, 20);
    int renders = 0;
    sc_text_style style = {block_font(screen, &renders), 4, .color = RED};
    sc_channel *view = offscreen_begin(screen);
    sc_draw_text(view, &style, 0, 0, "a");
    for (int i = 0; i < 5000; i++) {
        int size = 1 + i / 90;
        sc_measure_text(&screen->engine, &(sc_text_style){style.font, .size = size}, "%c",
                        '!' + i % 90);
    }
    sc_draw_text(view, &style, 0, 4, "a");
    offscreen_show(screen);
    assert_box(screen, RED, 0, 0, 8, 8);
    offscreen_destroy(screen);
}

static uint64_t hash_of_wrapped(offscreen *screen, float width, const char *text) {
    sc_text_style style = {.size = 16, .wrap_width = width, .align = SC_ALIGN_RIGHT, .spacing = 1};
    sc_draw_text_plain(offscreen_begin(screen), &style, 120, 0, text);
    offscreen_show(screen);
    return offscreen_hash(screen);
}

TEST(invisible_characters_leave_no_trace_wherever_they_are) {
    static const char *const invisibles[] = {"\u00ad", "\u200b", "\u200d", "\u200e",
                                             "\u2060", "\ufe0f", "\ufeff", "\U000e0101"};
    static const char plain[] = "AV to\tgo\nnext";
    offscreen *screen = offscreen_create(128, 64);
    uint64_t wanted = hash_of_wrapped(screen, 0, plain);
    random_source random = {16};
    for (int trial = 0; trial < 40; trial++) {
        char text[8 * sizeof plain], *end = text;
        for (size_t i = 0; i < sizeof plain; i++) {
            if (random_one_in(&random, 3))
                end = stpcpy(end, invisibles[random_int(&random, 0, COUNT_OF(invisibles) - 1)]);
            *end++ = plain[i];
        }
        assert_int_equal(hash_of_wrapped(screen, 0, text), wanted);
    }
    offscreen_destroy(screen);
}

TEST(lines_break_at_tabs_zero_width_spaces_and_soft_hyphens) {
    static const char *const pairs[][2] = {
        {"one\ttwo\t three", "one\ttwo\nthree"},
        {"unbroken\u200bwording", "unbroken\nwording"},
        {"un\u00adbro\u00adken\u00adwording", "unbroken-\nwording"},
        {"a \u00adword\u2060joinedup", "a\nwordjoinedup"}};
    offscreen *screen = offscreen_create(128, 64);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        float width =
            sc_measure_text_plain(&screen->engine, &(sc_text_style){.spacing = 1}, pairs[i][1]).x;
        assert_int_equal(hash_of_wrapped(screen, width + 1, pairs[i][0]),
                         hash_of_wrapped(screen, 0, pairs[i][1]));
    }
    offscreen_destroy(screen);
}

TEST(measuring_draws_nothing_and_agrees_with_drawing) {
    offscreen *screen = offscreen_create(8, 8);
    const char *text = "GAME OVER - Insert coin, é漢";
    for (int size = 400; size > 0; size--)
        sc_measure_text_plain(&screen->engine, &(sc_text_style){.size = size}, text);
    assert_int_equal(screen->engine.render->glyphs.bytes, 0);
    for (int size = 1; size < 40; size += 3) {
        sc_text_style style = {.size = size, .bold = size % 2};
        float before = sc_measure_text_plain(&screen->engine, &style, text).x;
        sc_draw_text_plain(offscreen_begin(screen), &style, 0, 0, text);
        offscreen_show(screen);
        assert_true(sc_measure_text_plain(&screen->engine, &style, text).x == before);
    }
    offscreen_destroy(screen);
}

TEST(the_cache_is_bounded_and_keeps_what_was_used_last) {
    offscreen *screen = offscreen_create(8, 8);
    int renders = 0;
    sc_text_style label = {.font = block_font(screen, &renders)};
    for (int frame = 0; frame < 90; frame++) {
        sc_channel *view = offscreen_begin(screen);
        sc_draw_text_plain(view, &(sc_text_style){.size = 400 - frame}, 0, 0, "TIL");
        if (frame % 3 == 0)
            sc_draw_text_plain(view, &label, 0, 0, "ab");
        for (int size = 1; size <= 40; size++)
            sc_measure_text(&screen->engine, &(sc_text_style){.size = size}, "%c", '!' + frame);
        offscreen_show(screen);
        assert_in_range(screen->engine.render->glyphs.bytes, 1, 9 << 20);
    }
    assert_int_equal(renders, 2);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_latin_1_character_has_a_shape_of_its_own),
        cmocka_unit_test(digits_are_equally_wide_and_stems_are_sharp_at_every_size),
        cmocka_unit_test(measuring_counts_kerning_spacing_tabs_and_wrapping),
        cmocka_unit_test(text_is_aligned_cached_and_outlives_its_font),
        cmocka_unit_test(a_zoomed_camera_draws_text_as_sharply_as_a_larger_size),
        cmocka_unit_test(the_cache_may_overflow_in_the_middle_of_a_frame),
        cmocka_unit_test(invisible_characters_leave_no_trace_wherever_they_are),
        cmocka_unit_test(lines_break_at_tabs_zero_width_spaces_and_soft_hyphens),
        cmocka_unit_test(measuring_draws_nothing_and_agrees_with_drawing),
        cmocka_unit_test(the_cache_is_bounded_and_keeps_what_was_used_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
