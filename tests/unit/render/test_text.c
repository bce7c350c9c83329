/* Text: the built-in font, layout, and the seam for other fonts. */
#include "engine/render/fonts/font.h"
#include "engine/render/record/fonts.h"
#include "engine/render/record/renderer.h"
#include "kernel_if/base/utf8.h"
#include "tests/unit/render/checks.h"

static uint64_t hash_of_text(offscreen *screen, float size, const char *text) {
    sc_draw_text(offscreen_begin(screen), &(sc_text_style){.size = size}, 4, 4, "%s", text);
    offscreen_show(screen);
    return offscreen_hash(screen);
}

TEST(every_latin_character_has_a_shape_of_its_own) {
    enum { NO_BREAK_SPACE = 0xa0 };
    offscreen *screen = offscreen_create(40, 32);
    for (int size = 16; size <= 24; size += 8) {
        uint64_t seen[0x180] = {hash_of_text(screen, size, "漢"), hash_of_text(screen, size, " ")};
        int count = 2;
        for (uint32_t code = '!'; code <= 0x17f; code++) {
            if ((code > '~' && code <= NO_BREAK_SPACE) || code == SOFT_HYPHEN || code == u'Đ')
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
static font_metrics block_metrics(void *context, int size) {
    (void)context;
    return (font_metrics){(float)size, size, size};
}

static uint32_t find_block(void *context, uint32_t code) {
    (void)context;
    return code < 128 ? code : 0;
}

static float block_advance(void *context, glyph_request request) {
    (void)context, (void)request;
    return 10;
}

static bool render_block(void *context, glyph_request request, glyph_bitmap *made) {
    static const uint8_t row[8] = {255, 255, 255, 255, 255, 255, 255, 255};
    ++*(int *)context;
    *made = (glyph_bitmap){row, request.glyph == ' ' ? 0 : 8, request.line, .top = -request.line};
    return true;
}

static float kern_block(void *context, uint32_t previous, glyph_request request) {
    (void)context;
    return previous == 'A' && request.glyph == 'V' ? -2 : 0;
}

static void destroy_block(void *context) {
    *(int *)context = -1;
}

static sc_font block_font(offscreen *screen, int *renders) {
    font_source source = {renders,      block_metrics, find_block,           block_advance,
                          render_block, destroy_block, .kerning = kern_block};
    return font_register(&screen->engine, &source, NULL);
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
    assert_int_equal(screen->engine.render->fonts->glyphs.bytes, 0);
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
        assert_in_range(screen->engine.render->fonts->glyphs.bytes, 1, 9 << 20);
    }
    assert_int_equal(renders, 2);
    offscreen_destroy(screen);
}

TEST(decomposed_accents_look_like_composed_ones) {
    offscreen *screen = offscreen_create(200, 32);
    assert_int_equal(
        hash_of_text(screen, 24,
                     "e\u0301 i\u0308 C\u0327 a\u0328 d\u030c Z\u030c g\u0327 I\u0307 j\u0302"),
        hash_of_text(screen, 24, "é ï Ç ą ď Ž ģ İ ĵ"));
    offscreen_destroy(screen);
}

TEST(line_spacing_baselines_and_outlines_go_where_they_are_told) {
    offscreen *screen = offscreen_create(100, 100);
    int renders = 0;
    sc_text_style style = {block_font(screen, &renders),
                           10,
                           RED,
                           .anchor = SC_ANCHOR_BASELINE,
                           .line_spacing = 2.5f,
                           .outline = 3,
                           .outline_color = GREEN};
    assert_measures(&style, "a\nb\nc", 10, 60);
    sc_draw_text_plain(offscreen_begin(screen), &style, 20, 30, "a\nb");
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, RED), 2 * 8 * 10);
    for (int top = 20; top <= 45; top += 25) {
        assert_pixel(screen, 20, top, RED);
        assert_pixel(screen, 17, top + 9, GREEN);
        assert_pixel(screen, 27, top - 3, GREEN);
        assert_pixel(screen, 16, top + 5, SC_BLACK);
        assert_pixel(screen, 17, top - 3, SC_BLACK); /* its corners are round */
    }
    offscreen_destroy(screen);
}

TEST(an_ellipsis_stands_for_what_does_not_fit) {
    static const struct {
        int max_lines;
        const char *text, *shown;
    } cuts[] = {{1, "Insert coin to play", "Insert coin t…"},
                {2, "one\ntwo  \nthree", "one\ntwo…"},
                {2, "one\ntwo\n", "one\ntwo"},
                {2, "Insert coin to play the new game now", "Insert coin to\nplay the new…"}};
    offscreen *screen = offscreen_create(128, 64);
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        sc_text_style style = {
            .max_lines = cuts[i].max_lines,
            .wrap_width = sc_measure_text_plain(&screen->engine, NULL, cuts[i].shown).x + 0.5f};
        sc_draw_text_plain(offscreen_begin(screen), &style, 4, 4, cuts[i].text);
        offscreen_show(screen);
        uint64_t cut = offscreen_hash(screen);
        assert_int_equal(cut, hash_of_text(screen, 16, cuts[i].shown));
    }
    offscreen_destroy(screen);
}

TEST(the_built_in_font_takes_fallbacks_and_skips_a_destroyed_one) {
    offscreen *screen = offscreen_create(8, 8);
    int renders = 0;
    sc_font blocks = block_font(screen, &renders), built_in = {0};
    sc_error error;
    sc_vec2 box = sc_measure_text_plain(&screen->engine, NULL, "\1");
    assert_true(sc_set_fallback_fonts(&screen->engine, built_in, &blocks, 1, &error));
    assert_measures(NULL, "\1\1", 20, 16);
    assert_false(
        sc_set_fallback_fonts(&screen->engine, built_in, &blocks, SC_MAX_FALLBACKS + 1, &error));
    sc_destroy_font(&screen->engine, blocks);
    assert_measures(NULL, "\1\1", 2 * box.x, 16);
    assert_false(sc_set_fallback_fonts(&screen->engine, built_in, &blocks, 1, &error));
    assert_string_equal(error.message, "fallback font 0 is destroyed, or was never made");
    offscreen_destroy(screen);
}

TEST(a_caret_follows_the_lines_and_steps_over_whole_characters) {
    offscreen *screen = offscreen_create(8, 8);
    sc_engine *engine = &screen->engine;
    int renders = 0;
    sc_text_style style = {block_font(screen, &renders), 12, .wrap_width = 45,
                           .align = SC_ALIGN_RIGHT};
    const char *text = "ab cdefg\r\n";
    static const int places[][3] = {{0, -20, 0}, {2, 0, 0},   {3, -40, 12}, {7, -10, 24},
                                    {8, 0, 24},  {10, 0, 36}, {99, 0, 36},  {-1, -20, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        sc_rect caret = sc_text_caret(engine, &style, text, places[i][0]);
        assert_true(caret.x == places[i][1] && caret.y == places[i][2] && caret.height == 12);
    }
    assert_int_equal(sc_text_offset_at(engine, &style, text, sc_v2(-26, 23)), 4);
    assert_int_equal(sc_text_step(engine, &style, text, 8, 1), 10);
    const char *clusters = "e\u0301🇫🇮🇸🇪👩\u200d🚀👍🏽";
    static const int offsets[] = {0, 3, 11, 19, 30, 38, 38};
    for (int i = 0; i < (int)COUNT_OF(offsets); i++)
        assert_int_equal(sc_text_step(engine, NULL, clusters, 0, i), offsets[i]);
    assert_int_equal(sc_text_step(engine, NULL, clusters, 30, -2), 11);
    offscreen_destroy(screen);
}

TEST(any_text_stays_within_its_width_and_every_caret_can_be_clicked) {
    static const char *const pieces[] = {"a",      "W",       "word", "i",  " b",   "\u00ad",
                                         "\u200b", "e\u0301", "x\n",  "漢", "\xff", "-"};
    offscreen *screen = offscreen_create(8, 8);
    sc_engine *engine = &screen->engine;
    random_source random = {1600};
    for (int trial = 0; trial < 200; trial++) {
        char text[200] = "a", *end = text + 1;
        for (int count = random_int(&random, 0, 40); count > 0; count--)
            end = stpcpy(end, pieces[random_int(&random, 0, COUNT_OF(pieces) - 1)]);
        sc_text_style style = {.wrap_width = random_int(&random, 20, 120),
                               .align = trial % 3,
                               .anchor = trial % 4,
                               .spacing = trial % 2};
        assert_true(sc_measure_text_plain(engine, &style, text).x <= style.wrap_width);
        for (int offset = 0; text[offset]; offset = sc_text_step(engine, &style, text, offset, 1)) {
            sc_rect caret = sc_text_caret(engine, &style, text, offset);
            assert_int_equal(sc_text_offset_at(engine, &style, text, sc_v2(caret.x, caret.y + 1)),
                             offset);
        }
        style.max_lines = 2;
        sc_vec2 cut = sc_measure_text_plain(engine, &style, text);
        assert_true(cut.x <= style.wrap_width && cut.y <= 32);
    }
    offscreen_destroy(screen);
}

TEST(unchanged_text_is_laid_out_once_and_the_layouts_are_bounded) {
    offscreen *screen = offscreen_create(8, 8);
    const layout_cache *layouts = &screen->engine.render->fonts->layouts;
    for (int frame = 0; frame < 300; frame++) {
        for (int label = 0; label < 100; label++)
            sc_measure_text(&screen->engine, NULL, "Label %d", label);
        sc_measure_text(&screen->engine, NULL, "%1000d", frame);
        assert_in_range(layouts->bytes, 1, 3 << 20);
    }
    assert_int_equal(layouts->misses, 100 + 300);
    offscreen_destroy(screen);
}

TEST(the_libraries_bear_every_code_point) {
    enum { CHUNK = 4096, ALEF = 0x5d0, LAST_PLANE_IN_USE = 0x40000 };
    unicode_libraries libraries = {0};
    static uint32_t codes[CHUNK + 1] = {ALEF};
    static char notes[CHUNK + 1];
    for (uint32_t first = 0; first < LAST_PLANE_IN_USE; first += CHUNK) {
        for (int i = 0; i < CHUNK; i++)
            codes[i + 1] = first + i;
        unicode_find_breaks(&libraries, codes, CHUNK + 1, notes);
        if (first == 0x5000)
            assert_int_equal(notes[1], libraries.breaks == LIBRARY_OPEN);
        int level = unicode_find_levels(&libraries, codes, CHUNK + 1, (int8_t *)notes);
        assert_int_equal(level, libraries.bidi == LIBRARY_OPEN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_latin_character_has_a_shape_of_its_own),
        cmocka_unit_test(digits_are_equally_wide_and_stems_are_sharp_at_every_size),
        cmocka_unit_test(measuring_counts_kerning_spacing_tabs_and_wrapping),
        cmocka_unit_test(text_is_aligned_cached_and_outlives_its_font),
        cmocka_unit_test(a_zoomed_camera_draws_text_as_sharply_as_a_larger_size),
        cmocka_unit_test(the_cache_may_overflow_in_the_middle_of_a_frame),
        cmocka_unit_test(invisible_characters_leave_no_trace_wherever_they_are),
        cmocka_unit_test(lines_break_at_tabs_zero_width_spaces_and_soft_hyphens),
        cmocka_unit_test(measuring_draws_nothing_and_agrees_with_drawing),
        cmocka_unit_test(the_cache_is_bounded_and_keeps_what_was_used_last),
        cmocka_unit_test(decomposed_accents_look_like_composed_ones),
        cmocka_unit_test(line_spacing_baselines_and_outlines_go_where_they_are_told),
        cmocka_unit_test(an_ellipsis_stands_for_what_does_not_fit),
        cmocka_unit_test(the_built_in_font_takes_fallbacks_and_skips_a_destroyed_one),
        cmocka_unit_test(a_caret_follows_the_lines_and_steps_over_whole_characters),
        cmocka_unit_test(any_text_stays_within_its_width_and_every_caret_can_be_clicked),
        cmocka_unit_test(unchanged_text_is_laid_out_once_and_the_layouts_are_bounded),
        cmocka_unit_test(the_libraries_bear_every_code_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
