#include "kernel_if/file/file.h"
#include "tests/unit/support/testing.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text) {
    kif_file file;
    assert_true(kif_read_file(path, 1 << 20, &file, NULL));
    assert_int_equal(file.size, strlen(text));
    assert_string_equal(file.bytes, text);
    free(file.bytes);
}

static void assert_unreadable(const char *path, size_t limit, int cause, const char *words) {
    kif_file file;
    sc_error error;
    assert_false(kif_read_file(path, limit, &file, &error));
    assert_null(file.bytes);
    assert_int_equal(file.cause, cause);
    assert_contains(error.message, path);
    assert_contains(error.message, words);
}

static const char *pipe_holding(const char *text) {
    static char path[32];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_true(kif_append(ends[1], "pipe", text, strlen(text), NULL));
    assert_true(kif_close_file(ends[1], "pipe", NULL));
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    return path;
}

TEST(files_and_pipes_are_read_up_to_the_limit) {
    static char long_text[20000];
    memset(long_text, 'x', sizeof long_text - 1);
    assert_holds(pipe_holding(long_text), long_text);
    assert_holds(scratch_file("empty", "", 0), "");
    assert_holds("/dev/null", "");

    kif_file file;
    const char *path = scratch_file("five", "12345", 5);
    assert_true(kif_read_file(path, 5, &file, NULL));
    free(file.bytes);
    assert_unreadable(path, 4, EFBIG, "limit of 4 bytes");
    assert_unreadable(pipe_holding(long_text), 8192, EFBIG, "limit of 8 KiB");
}

TEST(what_is_no_file_is_refused_at_once) {
    assert_unreadable(scratch_path("missing"), 100, ENOENT, "check the path");
    assert_unreadable(scratch_path(""), 100, EISDIR, "not a folder");
    assert_unreadable("/dev/zero", 100, ENODEV, "device");
    assert_int_equal(mkfifo(scratch_path("fifo"), 0600), 0);
    assert_unreadable(scratch_path("fifo"), 100, ENODATA, "pipe");
}

TEST(replacing_keeps_the_link_and_the_permissions) {
    const char *target = scratch_file("target", "old", 3), *link = scratch_path("link");
    assert_int_equal(chmod(target, 0640), 0);
    assert_int_equal(symlink("target", link), 0);
    assert_true(kif_write_file(link, "newer", 5, NULL));
    assert_holds(target, "newer");

    struct stat status;
    assert_int_equal(stat(target, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0640);
}

TEST(failed_writes_name_the_cause) {
    sc_error error;
    assert_false(kif_write_file(scratch_path("no/folder"), "x", 1, &error));
    assert_contains(error.message, "no/folder: No such file");
    assert_false(kif_write_file(scratch_path(""), "x", 1, &error));
    assert_contains(error.message, "not a folder");
    assert_false(kif_write_file("/dev/full", "x", 1, &error));
    assert_contains(error.message, "free some space");

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    assert_false(kif_append(ends[1], "pipe", "x", 1, &error));
    assert_contains(error.message, "Broken pipe");
}

TEST(a_path_can_be_checked_without_creating_it) {
    sc_error error;
    assert_true(kif_check_writable(scratch_path("later"), NULL));
    assert_int_not_equal(access(scratch_path("later"), F_OK), 0);
    assert_true(kif_check_writable("/dev/null", NULL));
    assert_false(kif_check_writable(scratch_path("no/folder"), &error));
    assert_contains(error.message, "no/folder: No such file");
    assert_false(kif_check_writable(scratch_path(""), &error));
    assert_contains(error.message, "not a folder");
}

TEST(folders_are_made_as_deep_as_needed) {
    assert_true(kif_make_folders(scratch_path("a//b/c/"), NULL));
    assert_true(kif_make_folders(scratch_path("a/b"), NULL));
    assert_true(kif_write_file(scratch_path("a/b/c/file"), "x", 1, NULL));
    sc_error error;
    assert_false(kif_make_folders(scratch_path("a/b/c/file/d"), &error));
    assert_contains(error.message, "Not a directory");
}

TEST(moving_aside_never_replaces_an_earlier_copy) {
    char aside[PATH_MAX];
    assert_true(kif_move_aside(scratch_file("data", "first", 5), ".bad", aside, NULL));
    assert_true(kif_move_aside(scratch_file("data", "second", 6), ".bad", aside, NULL));
    assert_string_equal(aside, scratch_path("data.bad-2"));
    assert_holds(scratch_path("data.bad"), "first");
    assert_holds(aside, "second");
    assert_false(kif_move_aside(scratch_path("data"), ".bad", aside, NULL));

    for (int i = 0; i < 2; i++) { /* the same contents are kept once */
        assert_true(kif_copy_aside(scratch_file("data", "third", 5), ".bad", aside, NULL));
        assert_string_equal(aside, scratch_path("data.bad-3"));
    }
    assert_holds(aside, "third");
    assert_holds(scratch_path("data"), "third");
}

TEST(a_link_to_a_file_that_is_not_there_yet_stays_a_link) {
    assert_true(kif_make_folders(scratch_path("card"), NULL));
    assert_int_equal(symlink(scratch_path("card/saved"), scratch_path("card/hop")), 0);
    assert_int_equal(symlink("card/hop", scratch_path("early")), 0);
    assert_true(kif_write_file(scratch_path("early"), "first", 5, NULL));
    assert_holds(scratch_path("card/saved"), "first");

    sc_error error;
    assert_int_equal(symlink("unmounted/saved", scratch_path("broken")), 0);
    assert_false(kif_check_writable(scratch_path("broken"), &error));
    assert_false(kif_write_file(scratch_path("broken"), "x", 1, &error));
}

TEST(a_file_that_is_reached_through_proc_is_replaced_like_any_other) {
    char path[1024];
    snprintf(path, sizeof path, "/proc/self/root%s", scratch_file("roundabout", "old", 3));
    assert_true(kif_write_file(path, "new", 3, NULL));
    assert_holds(path, "new");
}

TEST(leftovers_go_unless_their_writer_may_still_be_at_work) {
    const char *in_use = scratch_file(".kept.unfinished-0", "", 0);
    const char *abandoned = scratch_file(".kept.unfinished-1", "", 0);
    int writer = open(in_use, O_WRONLY);
    assert_int_equal(flock(writer, LOCK_EX), 0);
    assert_int_equal(symlink("kept", scratch_path("to-kept")), 0);
    assert_true(kif_write_file(scratch_path("to-kept"), "new", 3, NULL));
    close(writer);
    assert_int_not_equal(access(abandoned, F_OK), 0);
    assert_int_equal(access(in_use, F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_and_pipes_are_read_up_to_the_limit),
        cmocka_unit_test(what_is_no_file_is_refused_at_once),
        cmocka_unit_test(replacing_keeps_the_link_and_the_permissions),
        cmocka_unit_test(failed_writes_name_the_cause),
        cmocka_unit_test(a_path_can_be_checked_without_creating_it),
        cmocka_unit_test(folders_are_made_as_deep_as_needed),
        cmocka_unit_test(moving_aside_never_replaces_an_earlier_copy),
        cmocka_unit_test(a_link_to_a_file_that_is_not_there_yet_stays_a_link),
        cmocka_unit_test(a_file_that_is_reached_through_proc_is_replaced_like_any_other),
        cmocka_unit_test(leftovers_go_unless_their_writer_may_still_be_at_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
