#include <math.h>

#include "engine/base/util.h"
#include "tests/unit/store/store_fixture.h"

typedef struct choices {
    bool invert;
    int lives, quality;
    float volume;
    char name[16];
} choices;

static choices chosen;
static const choices defaults = {.lives = 3, .volume = 0.8F, .name = "ACE"};
static const sc_store_desc file = {.name = "settings"};
static const sc_setting table[] = {
    {"invert", "Pull back to climb", .flag = &chosen.invert},
    {"lives", NULL, .integer = &chosen.lives, .min = 1, .max = 9},
    {"quality", NULL, .integer = &chosen.quality,
     .choices = (const char *const[]){"low", "high", NULL}},
    {"volume", "From 0\nto 1", .number = &chosen.volume, .max = 1},
    {"name", NULL, .text = chosen.name, .text_size = sizeof chosen.name},
    {0},
};

static sc_store_status load_text(sc_engine *engine, const char *text, sc_error *error) {
    *engine = fresh_store();
    chosen = defaults;
    put_file(engine, "settings", text, strlen(text));
    return sc_load_settings(engine, &file, table, error);
}

static void assert_saves_as(sc_engine *engine, const char *expected) {
    assert_true(sc_save_settings(engine, &file, table, NULL));
    char text[1024];
    get_file(engine, "settings", text);
    assert_string_equal(text, expected);
}

TEST(a_new_file_explains_itself) {
    sc_engine engine = fresh_store();
    chosen = defaults;
    for (int saves = 0; saves < 2; saves++)
        assert_saves_as(&engine,
                        "# Pull back to climb\ninvert = false\nlives = 3\nquality = low\n\n"
                        "# From 0\n# to 1\nvolume = 0.8\nname = \"ACE\"\n\n# format version 1\n");
}

TEST(any_values_come_back) {
    sc_engine engine = fresh_store();
    random_source random = {1};
    for (int round = 0; round < 60; round++) {
        choices saved = {random_one_in(&random, 2), random_int(&random, 1, 9),
                         random_int(&random, 0, 1), random_float(&random, 0, 1), ""};
        static const char awkward[] = "\"\\#= x41\n\x1b\xc3\xa9\xff";
        for (int i = random_int(&random, 0, sizeof saved.name - 1) - 1; i >= 0; i--)
            saved.name[i] = awkward[random_int(&random, 0, sizeof awkward - 2)];
        chosen = saved;
        assert_true(sc_save_settings(&engine, &file, table, NULL));
        chosen = defaults;
        assert_int_equal(sc_load_settings(&engine, &file, table, NULL), SC_STORE_LOADED);
        assert_true(chosen.invert == saved.invert && chosen.lives == saved.lives &&
                    chosen.quality == saved.quality && chosen.volume == saved.volume);
        assert_string_equal(chosen.name, saved.name);
    }
}

TEST(values_out_of_range_are_saved_within_it) {
    sc_engine engine = fresh_store();
    chosen = (choices){.lives = 99, .quality = -1, .volume = NAN};
    assert_true(sc_save_settings(&engine, &file, table, NULL));
    assert_int_equal(sc_load_settings(&engine, &file, table, NULL), SC_STORE_LOADED);
    assert_true(chosen.lives == 9 && chosen.quality == 0 && chosen.volume == 0);
}

TEST(it_reads_as_people_type_it) {
    sc_engine engine;
    assert_int_equal(load_text(&engine,
                               "\xef\xbb\xbfINVERT=Yes\r\n\tlives =  \"5\" # plenty\r\n\r\n"
                               "quality = High\rvolume=.25\nname = Player #1",
                               NULL),
                     SC_STORE_LOADED);
    assert_true(chosen.invert && chosen.lives == 5 && chosen.quality == 1 &&
                chosen.volume == 0.25F);
    assert_string_equal(chosen.name, "Player #1");
}

TEST(saving_keeps_comments_order_and_unknown_lines) {
    sc_engine engine;
    stderr_capture_begin();
    sc_store_status status =
        load_text(&engine,
                  "# mine\nvolume = 1  # loud\nlifes = 4\n"
                  "# format version 1\nname = \"#\" # lives = 1\ninvert = on\n",
                  NULL);
    const char *warning = stderr_capture_end();
    assert_int_equal(status, SC_STORE_LOADED);
    assert_contains(warning, "settings:3: there is no setting called lifes");
    chosen.volume = 0.5F;
    assert_saves_as(&engine, "# mine\nvolume = 0.5  # loud\nlifes = 4\n\nname = \"#\" # lives = 1\n"
                             "invert = true\nlives = 3\nquality = low\n\n# format version 1\n");
}

TEST(a_bad_line_is_named_and_the_good_ones_last) {
    static const char *const cases[][2] = {
        {"lives = 5\nvolume = 0,5",
         "settings:2: volume must be a number from 0 to 1, with a point"},
        {"volume = nan\nlives = 5", "settings:1: volume must be"},
        {"lives = 5\nlives = 10", "a whole number from 1 to 9"},
        {"lives = 5\ninvert =", "true or false"},
        {"lives = 5\nquality = 1", "one of low, high"},
        {"lives = 5\nname = 0123456789abcdef", "at most 15 bytes"},
        {"lives = 5\nname = \"open", "quotation mark"},
        {"lives = 5\nname = Andr\xe9", "UTF-8"},
        {"lives = 5\nvolume: 1", "expected `name = value`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sc_engine engine;
        sc_error error;
        assert_int_equal(load_text(&engine, cases[i][0], &error), SC_STORE_DAMAGED);
        assert_contains(error.message, cases[i][1]);
        char kept[1024];
        get_file(&engine, "settings.damaged", kept);
        assert_string_equal(kept, cases[i][0]);

        chosen = (choices){0};
        assert_int_equal(sc_load_settings(&engine, &file, table, NULL), SC_STORE_LOADED);
        assert_true(chosen.lives == 5 && chosen.volume == defaults.volume);
        assert_string_equal(chosen.name, defaults.name);
    }
}

TEST(newer_settings_are_left_alone) {
    sc_engine engine;
    sc_error error;
    assert_int_equal(load_text(&engine, "lives = 7\n# format version 2\n", &error),
                     SC_STORE_TOO_NEW);
    assert_int_equal(chosen.lives, defaults.lives);
    assert_false(sc_save_settings(&engine, &file, table, &error));
    assert_contains(error.message, "newer version");
}

TEST(a_wrong_table_is_refused) {
    const sc_setting wrong[][3] = {
        {{"two words", .flag = &chosen.invert}},
        {{.name = "none"}},
        {{"two", .flag = &chosen.invert, .integer = &chosen.lives}},
        {{"no_max", .integer = &chosen.lives, .min = 1}},
        {{"unsized", .text = chosen.name}},
        {{"twice", .flag = &chosen.invert}, {"TWICE", .integer = &chosen.lives}},
    };
    sc_engine engine = fresh_store();
    sc_error error;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(sc_save_settings(&engine, &file, wrong[i], &error));
        assert_int_equal(sc_load_settings(&engine, &file, wrong[i], &error), SC_STORE_UNAVAILABLE);
    }
}

TEST(a_slip_of_the_pen_costs_no_other_line) {
    sc_engine engine;
    sc_error error;
    assert_int_equal(
        load_text(&engine, "# mine\nlives = 55 # many\ninvert: on\nother = 1\n", &error),
        SC_STORE_DAMAGED);
    char text[1024];
    get_file(&engine, "settings", text);
    assert_contains(text, "# mine\nlives = 3 # many\n# invert: on\nother = 1\n");
}

TEST(any_word_will_do_for_a_choice) {
    static const char *const words[] = {"C", "C#", "\"D\"", " ", NULL};
    int key;
    const sc_setting keys[] = {{"key", .integer = &key, .choices = words}, {0}};
    sc_engine engine = fresh_store();
    for (int i = 0; words[i]; i++) {
        key = i;
        assert_true(sc_save_settings(&engine, &file, keys, NULL));
        key = -1;
        assert_int_equal(sc_load_settings(&engine, &file, keys, NULL), SC_STORE_LOADED);
        assert_int_equal(key, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_explains_itself),
        cmocka_unit_test(any_values_come_back),
        cmocka_unit_test(values_out_of_range_are_saved_within_it),
        cmocka_unit_test(it_reads_as_people_type_it),
        cmocka_unit_test(saving_keeps_comments_order_and_unknown_lines),
        cmocka_unit_test(a_bad_line_is_named_and_the_good_ones_last),
        cmocka_unit_test(newer_settings_are_left_alone),
        cmocka_unit_test(a_wrong_table_is_refused),
        cmocka_unit_test(a_slip_of_the_pen_costs_no_other_line),
        cmocka_unit_test(any_word_will_do_for_a_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
