#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/base/util.h"
#include "tests/unit/store/store_fixture.h"

static const sc_store_desc scores = {.name = "scores", .version = 2};
static const sc_store_desc notes = {
    .name = "notes", .version = 2, .text = true, .folder = SC_STORE_CONFIG};

TEST(what_is_saved_comes_back_exactly) {
    static const char *const texts[] = {
        "", "\n", "no newline", "two\r\nlines\r", "h\xc3\xa9\n\n", "# format version 9\n"};
    sc_engine engine = fresh_store();
    assert_int_equal(load(&engine, &scores).status, SC_STORE_MISSING);
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        const sc_store_desc *file = i % 2 ? &scores : &notes;
        assert_true(sc_save_stored(&engine, file, texts[i / 2], strlen(texts[i / 2]), NULL));
        loaded result = load(&engine, file);
        assert_int_equal(result.status, SC_STORE_LOADED);
        assert_int_equal(result.version, 2);
        assert_string_equal(result.bytes, texts[i / 2]);
    }
    assert_int_equal(count_files(&engine), 2);
}

TEST(files_of_layout_1_still_load) {
    static const char sample[] = "SCSTORE\x1a\1\0\0\0\1\0\0\0a\0b"
                                 "\xcb\x27\xda\x68\x37\x2d\x48\x5e";
    sc_engine engine = fresh_store();
    put_file(&engine, "scores", sample, sizeof sample - 1);
    loaded result = load(&engine, &scores);
    assert_int_equal(result.version, 1);
    assert_int_equal(result.size, 3);
    assert_memory_equal(result.bytes, "a\0b", 3);

    static const char text_sample[] = "hello\n\n# format version 1\n";
    put_file(&engine, "notes", text_sample, sizeof text_sample - 1);
    result = load(&engine, &notes);
    assert_int_equal(result.version, 1);
    assert_string_equal(result.bytes, "hello\n");
}

static void assert_kept_aside(const sc_store_desc *file, const char *aside, const void *bytes,
                              size_t size) {
    sc_engine engine = fresh_store();
    put_file(&engine, file->name, bytes, size);
    loaded result = load(&engine, file);
    assert_int_equal(result.status, SC_STORE_DAMAGED);
    assert_contains(result.error.message, aside);
    char kept[1024];
    assert_int_equal(get_file(&engine, aside, kept), size);
    assert_memory_equal(kept, bytes, size);
    assert_int_equal(load(&engine, file).status, SC_STORE_MISSING);
}

TEST(every_cut_and_every_flipped_byte_is_noticed) {
    sc_engine engine = fresh_store();
    assert_true(sc_save_stored(&engine, &scores, "123", 3, NULL));
    char good[1024];
    size_t size = get_file(&engine, "scores", good);
    for (size_t i = 0; i < size; i++) {
        assert_kept_aside(&scores, "scores.damaged", good, i);
        good[i] ^= 4;
        assert_kept_aside(&scores, "scores.damaged", good, size);
        good[i] ^= 4;
    }
}

TEST(text_that_is_not_or_that_the_game_refuses_is_kept_aside) {
    char too_long[300];
    memset(too_long, 'x', sizeof too_long);
    assert_kept_aside(&notes, "notes.damaged", too_long, sizeof too_long);
    assert_kept_aside(&notes, "notes.damaged", "", 0);
    assert_kept_aside(&notes, "notes.damaged", "line\n\0\0\0", 8);
    assert_kept_aside(&notes, "notes.damaged", "\x89PNG\r\n\x1a\n", 8);
}

TEST(saving_keeps_a_damaged_file_that_was_never_loaded) {
    sc_engine engine = fresh_store();
    put_file(&engine, "scores", "junk", 4);
    stderr_capture_begin();
    assert_true(sc_save_stored(&engine, &scores, "1", 1, NULL));
    const char *warning = stderr_capture_end();
    assert_contains(warning, "scores.damaged");
    assert_int_equal(count_files(&engine), 2);
}

TEST(a_newer_file_is_neither_used_nor_changed) {
    for (int kinds = 0; kinds < 4; kinds++) {
        sc_engine engine = fresh_store();
        sc_store_desc newer = {.name = "file", .version = 3, .text = kinds & 1};
        sc_store_desc older = {.name = "file", .version = 2, .text = kinds & 2};
        assert_true(sc_save_stored(&engine, &newer, "future", 6, NULL));
        loaded result = load(&engine, &older);
        assert_int_equal(result.status, SC_STORE_TOO_NEW);
        assert_int_equal(result.size, 0);
        assert_contains(result.error.message, "version 3");
        assert_false(sc_save_stored(&engine, &older, "past", 4, &result.error));
        assert_string_equal(load(&engine, &newer).bytes, "future");
    }
}

TEST(files_go_into_the_xdg_folders) {
    sc_engine engine = {.name = "game"};
    setenv("HOME", scratch_path("home"), true);
    setenv("XDG_CONFIG_HOME", "relative/so/ignored", true);
    unsetenv("XDG_DATA_HOME");
    assert_true(sc_save_stored(&engine, &scores, "", 0, NULL) &&
                sc_save_stored(&engine, &notes, "", 0, NULL));
    assert_int_equal(access(scratch_path("home/.local/share/game/scores"), F_OK), 0);
    assert_int_equal(access(scratch_path("home/.config/game/notes"), F_OK), 0);

    setenv("XDG_CONFIG_HOME", scratch_path("config"), true);
    setenv("XDG_DATA_HOME", scratch_path("data"), true);
    assert_true(sc_save_stored(&engine, &scores, "", 0, NULL) &&
                sc_save_stored(&engine, &notes, "", 0, NULL));
    assert_int_equal(access(scratch_path("data/game/scores"), F_OK), 0);
    assert_int_equal(access(scratch_path("config/game/notes"), F_OK), 0);

    engine.headless = true;
    assert_int_equal(load(&engine, &scores).status, SC_STORE_MISSING);
    assert_true(sc_save_stored(&engine, &(sc_store_desc){.name = "other"}, "", 0, NULL));
    assert_int_not_equal(access(scratch_path("data/game/other"), F_OK), 0);
}

TEST(having_nowhere_to_store_is_explained) {
    sc_engine engine = {.name = "game"};
    unsetenv("HOME");
    unsetenv("XDG_DATA_HOME");
    loaded result = load(&engine, &scores);
    assert_int_equal(result.status, SC_STORE_UNAVAILABLE);
    assert_contains(result.error.message, "set HOME, or give --data-dir");
    assert_false(sc_save_stored(&engine, &scores, "", 0, &result.error));

    engine.data_dir = scratch_file("a-file", "", 0);
    assert_false(sc_save_stored(&engine, &scores, "", 0, &result.error));
    assert_contains(result.error.message, "Not a directory");
}

TEST(wrong_use_is_refused) {
    static const char *const names[] = {NULL, "", "..", "../outside", "a/b"};
    sc_engine engine = fresh_store();
    sc_error error;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_false(sc_save_stored(&engine, &(sc_store_desc){.name = names[i]}, "", 0, &error));
    assert_false(sc_save_stored(&engine, &notes, "a\0b", 3, &error));
    assert_contains(error.message, "control characters");
    assert_false(sc_save_stored(&engine, &scores, "", SC_MAX_STORED_BYTES + 1, &error));
    assert_contains(error.message, "limit");
    assert_int_equal(count_files(&engine), 0);
}

static void fail_to_load_for_a_moment(sc_engine *engine, const sc_store_desc *file) {
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, before.rlim_max});
    sc_store_status status = load(engine, file).status;
    setrlimit(RLIMIT_NOFILE, &before);
    assert_int_equal(status, SC_STORE_UNAVAILABLE);
}

TEST(what_the_game_could_not_load_is_not_lost_by_its_next_save) {
    sc_engine engine = fresh_store();
    bool flag = false;
    const sc_setting table[] = {{"flag", .flag = &flag}, {0}};
    assert_true(sc_save_stored(&engine, &scores, "years of play", 13, NULL));
    put_file(&engine, "notes", "flag = true", 11);
    fail_to_load_for_a_moment(&engine, &scores);
    fail_to_load_for_a_moment(&engine, &scores);
    fail_to_load_for_a_moment(&engine, &notes);

    stderr_capture_begin();
    bool saved = true;
    for (int saves = 0; saves < 2; saves++)
        saved &= sc_save_stored(&engine, &scores, "today", 5, NULL) &&
                 sc_save_settings(&engine, &notes, table, NULL);
    const char *warning = stderr_capture_end();
    assert_true(saved);
    assert_contains(warning, "kept as");
    assert_int_equal(count_files(&engine), 4);
    assert_string_equal(load(&engine, &scores).bytes, "today");
    const sc_store_desc kept = {.name = "scores.unread", .version = 2};
    assert_string_equal(load(&engine, &kept).bytes, "years of play");

    fail_to_load_for_a_moment(&engine, &scores);
    assert_int_equal(load(&engine, &scores).status, SC_STORE_LOADED);
    assert_true(sc_save_stored(&engine, &scores, "tomorrow", 8, NULL));
    assert_int_equal(count_files(&engine), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_saved_comes_back_exactly),
        cmocka_unit_test(files_of_layout_1_still_load),
        cmocka_unit_test(every_cut_and_every_flipped_byte_is_noticed),
        cmocka_unit_test(text_that_is_not_or_that_the_game_refuses_is_kept_aside),
        cmocka_unit_test(saving_keeps_a_damaged_file_that_was_never_loaded),
        cmocka_unit_test(a_newer_file_is_neither_used_nor_changed),
        cmocka_unit_test(files_go_into_the_xdg_folders),
        cmocka_unit_test(having_nowhere_to_store_is_explained),
        cmocka_unit_test(wrong_use_is_refused),
        cmocka_unit_test(what_the_game_could_not_load_is_not_lost_by_its_next_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
