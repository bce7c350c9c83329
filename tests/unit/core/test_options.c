#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/core/display_options.h"
#include "tests/unit/support/testing.h"

static engine_options options;
static sc_error error;

static struct {
    bool demo;
    int players;
    uint64_t seed;
    double speed;
    const char *level;
} own;

static const sc_option own_options[] = {
    {"demo", .flag = &own.demo},
    {"players", "N", .integer = &own.players, .min = 1, .max = 2},
    {"seed", "N", .unsigned_integer = &own.seed},
    {"speed", "X", .number = &own.speed, .min = 0.5, .max = 4},
    {"level", "NAME", .text = &own.level},
    {0},
};
static const sc_game game = {.name = "test", .options = own_options};

static bool read_words(const sc_game *reader, char **argv) {
    int argc = 0;
    while (argv[argc])
        argc++;
    free(options.arguments);
    return options_read(reader, argc, argv, &options, &error);
}

#define READ(reader, ...) read_words(reader, (char *[]){"test", __VA_ARGS__, NULL})

TEST(values_come_after_a_space_or_an_equals_sign) {
    assert_true(READ(&game, "--mode", "1366X768@59.94", "--renderers=5", "--rotate", "270",
                     "--scaling=INTEGER", "--headless", "--overlay=no", "--simd", "none"));
    output_options outputs;
    assert_true(output_options_read(&outputs, &options, &error));
    assert_memory_equal(outputs.modes.modes,
                        &((kif_mode){.width = 1366, .height = 768, .refresh_hz = 60}),
                        sizeof(kif_mode));
    assert_int_equal(options.renderers, 5);
    assert_int_equal(outputs.rotations.degrees[0], 270);
    assert_int_equal(options.scaling, SC_SCALE_INTEGER);
    assert_true(options.headless && !options.overlay);
}

TEST(a_games_own_options_of_every_type) {
    assert_true(READ(&game, "--demo", "--players", "2", "--seed", "18446744073709551615", "--speed",
                     "1.5", "--level=a b"));
    assert_true(own.demo && own.players == 2 && own.seed == UINT64_MAX && own.speed == 1.5);
    assert_string_equal(own.level, "a b");
}

TEST(a_games_option_wins_over_the_engines) {
    const char *mode = NULL;
    const sc_option shadowing[] = {{"mode", .text = &mode}, {0}};
    assert_true(READ(&(sc_game){.options = shadowing}, "--mode", "duel"));
    assert_string_equal(mode, "duel");
}

TEST(a_bad_value_names_the_option_the_value_and_the_fix) {
    static char *const cases[][3] = {
        {"--frames", "0", "from 1 to"},
        {"--frames", "1e3", "whole number"},
        {"--frames", " 3", "whole number"},
        {"--frames", "99999999999999999999", "from 1 to"},
        {"--renderers", "17", "or auto"},
        {"--renderers", "-1", "0 to 16"},
        {"--mode", "640", "1280x720"},
        {"--mode", "0x480", "1280x720"},
        {"--mode", "9000x100", "8192"},
        {"--mode", "640x480@", "1280x720@60"},
        {"--mode", "6.5 320 334 365 416 240 242 245", "eight whole numbers"},
        {"--mode", "6.5 320 334 330 416 240 242 245 261", "horizontal size"},
        {"--mode", "6.5 320 334 365 416 0 242 245 261", "vertical size"},
        {"--mode", "6.5 320 334 365 416 240 242 245 70000", "65535"},
        {"--mode", "6514 320 334 365 416 240 242 245 261", "clock is in MHz"},
        {"--mode", "fast mode", "pixel clock"},
        {"--mode", "6.5 320 334 365 416 240 242 245 261 hsync", "-hsync"},
        {"--mode", "6.5 320 334 365 416 240 242 245 261 +vsync -vsync", "one polarity"},
        {"--connector", "A,B,a", "once"},
        {"--connector", "A,,B", "HDMI-A-1,DSI-1"},
        {"--connector", "A,B,C,D,E", "at most 4"},
        {"--displays", "both", "mirror, span"},
        {"--render-size", "8x8@60", "640x360"},
        {"--rotate", "45", "0, 90, 180, 270"},
        {"--simd", "mmx", "avx2"},
        {"--card", "", "PATH"},
        {"--players", "3", "from 1 to 2"},
        {"--seed", "-1", "from 0 to"},
        {"--speed", "nan", "number"},
        {"--speed", "5", "from 0.5 to 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(READ(&game, cases[i][0], cases[i][1]));
        for (int part = 0; part < 3; part++)
            assert_contains(error.message, cases[i][part]);
    }
    assert_false(READ(&game, "--stats", "--headless"));
    assert_string_equal(error.message, "--stats needs a value: --stats FILE");
}

TEST(a_mistyped_option_gets_a_suggestion) {
    assert_false(READ(&game, "--rendrers=2"));
    assert_string_equal(error.message,
                        "unknown option \"--rendrers=2\"; did you mean --renderers?");
    assert_false(READ(&game, "-player"));
    assert_contains(error.message, "did you mean --players?");
    assert_false(READ(&game, "\033[2Jwhatever"));
    assert_string_equal(error.message,
                        "unexpected argument \"\\x1b[2Jwhatever\"; --help lists the options");
}

TEST(a_game_can_take_what_the_engine_does_not_know) {
    assert_true(READ(&(sc_game){.arguments = "ROM"}, "a.rom", "--frames", "2", "--turbo", "--",
                     "--frames"));
    assert_int_equal(options.frames, 2);
    assert_int_equal(options.argument_count, 3);
    assert_string_equal(options.arguments[0], "a.rom");
    assert_string_equal(options.arguments[1], "--turbo");
    assert_string_equal(options.arguments[2], "--frames");
}

TEST(the_environment_counts_and_the_command_line_wins) {
    setenv("SCANOUT_RENDER_SIZE", "320x200", 1);
    setenv("SCANOUT_FRAMES", "5", 1);
    setenv("SCANOUT_HEADLESS", "", 1);
    assert_true(READ(&game, "--frames", "6"));
    assert_true(options.render_size.width == 320 && options.frames == 6 && !options.headless);

    setenv("SCANOUT_FRAMES", "many", 1);
    assert_false(READ(&game, "--demo"));
    assert_contains(error.message, "SCANOUT_FRAMES cannot be \"many\"");
    unsetenv("SCANOUT_RENDER_SIZE");
    unsetenv("SCANOUT_FRAMES");
}

TEST(any_value_is_refused_by_name_or_within_its_limits) {
    static const char letters[] = "0123456789xX@.-+ a\n\xff";
    random_source random = {9};
    for (int round = 0; round < 300; round++) {
        for (const option_spec *spec = engine_option_table; spec->name; spec++) {
            char word[64];
            int length = snprintf(word, sizeof word, "--%s=", spec->name);
            for (int left = random_int(&random, 0, 6); left > 0; left--)
                word[length++] = letters[random_int(&random, 0, sizeof letters - 2)];
            word[length] = '\0';
            if (READ(&game, word)) {
                assert_in_range(options.renderers, 0, 16);
                mode_list modes;
                assert_true(mode_list_parse(options.mode, &modes, &error));
                assert_in_range(modes.modes[0].height, 0, 8192);
                assert_in_range(options.vt, 0, 63);
            } else {
                assert_contains(error.message, spec->name);
                assert_null(strpbrk(error.message, "\n\xff"));
            }
        }
    }
}

TEST(a_modeline_is_read_as_x11_xrandr_and_switchres_write_it) {
    const char *const forms[] = {
        "12.588 320 336 384 400 200 204 205 225 DoubleScan -HSync +VSync",
        ("Modeline \"320x200, 31.5 kHz\" 12.588\t320 336 384 400  200 204 205 225 +vsync "
         "-hsync doublescan # mode 13h"),
        "320x200_70.00 12.588 320 336 384 400 200 204 205 225 doublescan -hsync +vsync,auto"};
    const kif_mode expected = {320,
                               200,
                               70,
                               12588,
                               {336, 384, 400},
                               {204, 205, 225},
                               .flags = KIF_DOUBLE_SCAN | KIF_HSYNC_NEGATIVE | KIF_VSYNC_POSITIVE};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        mode_list list;
        assert_true(mode_list_parse(forms[i], &list, &error));
        assert_memory_equal(&list.modes[0], &expected, sizeof expected);
        assert_int_equal(list.modes[1].width, i == 2 ? 0 : 320);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_after_a_space_or_an_equals_sign),
        cmocka_unit_test(a_games_own_options_of_every_type),
        cmocka_unit_test(a_games_option_wins_over_the_engines),
        cmocka_unit_test(a_bad_value_names_the_option_the_value_and_the_fix),
        cmocka_unit_test(a_mistyped_option_gets_a_suggestion),
        cmocka_unit_test(a_game_can_take_what_the_engine_does_not_know),
        cmocka_unit_test(the_environment_counts_and_the_command_line_wins),
        cmocka_unit_test(any_value_is_refused_by_name_or_within_its_limits),
        cmocka_unit_test(a_modeline_is_read_as_x11_xrandr_and_switchres_write_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
