/* SVG path data. */
#include "engine/render/paths/path.h"
#include "tests/unit/render/checks.h"

static void assert_same_path(const char *short_form, const char *long_form) {
    path_builder one = {0}, other = {0};
    assert_true(path_read_svg(&one, short_form, NULL));
    assert_true(path_read_svg(&other, long_form, NULL));
    assert_int_equal(one.data.verb_count, other.data.verb_count);
    assert_memory_equal(one.data.verbs, other.data.verbs, one.data.verb_count);
    for (int i = 0; i < one.data.point_count; i++)
        if (sc_vec2_length(sc_vec2_sub(one.data.points[i], other.data.points[i])) > 1e-4f)
            fail_msg("point %d of \"%s\" is (%g, %g)", i, short_form, one.data.points[i].x,
                     one.data.points[i].y);
    path_free(&one);
    path_free(&other);
}

TEST(every_short_form_means_its_long_form) {
    assert_same_path("m1 2 3 4-1.5.5", "M1,2 L4,6 L2.5,6.5");
    assert_same_path("\xef\xbb\xbf M1e1\r\n+2E-1\t,\f.3e+1 4.", "M10 0.2 L3 4");
    assert_same_path("M1 2h3 4v5H0V1", "M1 2L4 2L8 2L8 7L0 7L0 1");
    assert_same_path("M5 5h9zl1 1zm1 1h1", "M5 5L14 5ZM5 5L6 6ZM6 6L7 6");
    assert_same_path("M0 0c1 2 3 4 5 5s1 1 2 0", "M0 0C1 2 3 4 5 5C7 6 6 6 7 5");
    assert_same_path("M0 0q3 3 6 0t6 0", "M0 0C2 2 4 2 6 0C8-2 10-2 12 0");
    assert_same_path("M0 0Q3 3 6 0S7 7 9 9", "M0 0Q3 3 6 0C6 0 7 7 9 9");
    assert_same_path("M0 0a5 5 0 0110 0", "M0 0A5,5 0 0,1 10,0");
    assert_same_path("M0 0a-1 1 0 0 1 10 0", "M0 0A5 5 0 0 1 10 0");
    assert_same_path("M0 0a0 5 0 0 1 10 0a5 5 0 1 1 0 0", "M0 0L10 0");
    assert_same_path("M0.000000000000000000000001e24 1000000000000000000000e-21", "M1 1");
}

TEST(an_arcs_flags_choose_among_four) {
    offscreen *screen = offscreen_create(200, 200);
    static const struct {
        const char *text;
        double area;
        int x, y; /* inside */
    } arcs[] = {{"M100 60A40 40 0 0 1 140 100", 400 * M_PI - 800, 125, 75},
                {"M100 60A40 40 0 0 0 140 100", 400 * M_PI - 800, 115, 85},
                {"M100 60A40 40 0 1 1 140 100", 1200 * M_PI + 800, 160, 40},
                {"M100 60A40 40 0 1 0 140 100", 1200 * M_PI + 800, 80, 120},
                {"M100 20A80 30 90 0 1 100 180", 1200 * M_PI, 125, 100}};
    for (size_t i = 0; i < COUNT_OF(arcs); i++) {
        sc_channel *view = offscreen_begin(screen);
        sc_add_path(view, sc_create_path(&screen->engine, arcs[i].text, NULL));
        sc_path kept = sc_copy_path(view, NULL);
        sc_begin_path(view);
        sc_add_path(view, kept);
        sc_fill(view, SC_FILL_NONZERO, BLUE);
        offscreen_show(screen);
        assert_float_equal(blue_area(screen), arcs[i].area, 15);
        assert_pixel(screen, arcs[i].x, arcs[i].y, BLUE);
    }
    offscreen_destroy(screen);
}

static void assert_refused(const char *text, sc_error_kind kind, const char *part) {
    path_builder path = {0};
    sc_error error;
    assert_false(path_read_svg(&path, text, &error));
    assert_contains(error.message, part);
    assert_int_equal(sc_get_error_kind(&error), kind);
    path_free(&path);
}

TEST(bad_data_is_refused_with_its_place) {
    assert_refused("L1 2", SC_ERROR_DAMAGED, "needs M");
    assert_refused("<path d=\"M1 2\"/>", SC_ERROR_DAMAGED, "the `d` of a <path>");
    assert_refused("M1 2L3", SC_ERROR_DAMAGED, "ends where a number should follow");
    assert_refused("M1 2,", SC_ERROR_DAMAGED, "ends where a number");
    assert_refused("M1 2X3", SC_ERROR_DAMAGED, "at byte 5, but has \"X3\"");
    assert_refused("M1 nan", SC_ERROR_DAMAGED, "a number at byte 4");
    assert_refused("M0 0z 1 1", SC_ERROR_DAMAGED, "a command");
    assert_refused("M0 0A1 1 0 2 0 1 1", SC_ERROR_DAMAGED, "flag");
    assert_refused("M0 0\x1b[2J", SC_ERROR_DAMAGED, "\\x1b");
    assert_refused("M0 0L1e999 0", SC_ERROR_DAMAGED, "NaN or huge");

    static char endless[4 + 2 * (SC_MAX_PATH_SEGMENTS + 1) + 1] = "M0 0";
    for (size_t i = 4; i + 1 < sizeof endless; i++)
        endless[i] = "h1"[i % 2];
    assert_refused(endless, SC_ERROR_UNSUPPORTED, "over 500000 segments");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_form_means_its_long_form),
        cmocka_unit_test(an_arcs_flags_choose_among_four),
        cmocka_unit_test(bad_data_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
