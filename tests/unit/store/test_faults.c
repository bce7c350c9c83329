/* A save on a disk that fails or loses power at each of its steps in turn. tools/mk/test.mk sends
 * the library's calls here. The disk is the worst that Linux allows: a rename may last at once or
 * not until its folder is synced, and bytes last only once their file is. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/util.h"
#include "tests/unit/store/store_fixture.h"

enum { BYTES_PER_WRITE = 10, POWER_CUT = -1, EXIT_POWER_CUT = 42 };

static struct disk {
    int steps_left; /* until the fault; 0 for none */
    int fault;      /* an errno, or POWER_CUT */
    bool stays_faulty;
    int allocations_left; /* until one fails; 0 for none */
    int written_file;
    off_t synced_size;
    bool rename_is_unsynced;
} disk;

static const sc_store_desc scores = {.name = "scores"};

ssize_t __real_write(int fd, const void *bytes, size_t size);
ssize_t __wrap_write(int fd, const void *bytes, size_t size);
int __wrap_fsync(int fd);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);

static void cut_power(void) {
    bool lost = !disk.written_file || ftruncate(disk.written_file, disk.synced_size) == 0;
    _exit(lost ? EXIT_POWER_CUT : EXIT_FAILURE);
}

static bool step_fails(void) {
    if (disk.steps_left == 0 || --disk.steps_left > 0)
        return false;
    if (disk.fault == POWER_CUT)
        cut_power();
    disk.steps_left = disk.stays_faulty;
    errno = disk.fault;
    return true;
}

ssize_t __wrap_write(int fd, const void *bytes, size_t size) {
    if (disk.fault == POWER_CUT && !disk.written_file)
        disk.written_file = dup(fd);
    return step_fails() ? -1
                        : __real_write(fd, bytes, size < BYTES_PER_WRITE ? size : BYTES_PER_WRITE);
}

int __wrap_fsync(int fd) {
    struct stat status;
    if (step_fails() || fstat(fd, &status) != 0)
        return -1;
    if (S_ISDIR(status.st_mode))
        disk.rename_is_unsynced = false;
    else
        disk.synced_size = status.st_size;
    return 0;
}

int __wrap_rename(const char *from, const char *to) {
    if (step_fails())
        return -1;
    disk.rename_is_unsynced = true;
    return __real_rename(from, to);
}

#define MAY_FAIL(type, name, parameters, arguments)                                             \
    type __real_##name parameters;                                                              \
    type __wrap_##name parameters;                                                              \
    type __wrap_##name parameters {                                                             \
        return disk.allocations_left && --disk.allocations_left == 0 ? NULL                     \
                                                                     : __real_##name arguments; \
    }
MAY_FAIL(void *, malloc, (size_t size), (size))
MAY_FAIL(void *, calloc, (size_t count, size_t size), (count, size))
MAY_FAIL(void *, realloc, (void *old, size_t size), (old, size))
MAY_FAIL(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size))
MAY_FAIL(char *, strdup, (const char *text), (text))
MAY_FAIL(char *, strndup, (const char *text, size_t size), (text, size))

static sc_engine store_with_old_scores(void) {
    disk = (struct disk){0};
    sc_engine engine = fresh_store();
    assert_true(sc_save_stored(&engine, &scores, "old", 3, NULL));
    return engine;
}

/* Returns true if the save was over before the power went. */
static bool save_until_power_cut(sc_engine *engine, int steps) {
    pid_t child = fork();
    if (child == 0) {
        disk = (struct disk){.steps_left = steps, .fault = POWER_CUT};
        bool saved = sc_save_stored(engine, &scores, "new", 3, NULL);
        struct stat written;
        bool lasts = fstat(disk.written_file, &written) == 0 &&
                     written.st_size == disk.synced_size && !disk.rename_is_unsynced;
        _exit(saved && lasts ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) != EXIT_FAILURE);
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

TEST(a_power_cut_leaves_the_old_file_or_the_new) {
    int cuts_leaving_old = 0, cuts_leaving_new = 0;
    for (int steps = 1;; steps++) {
        sc_engine engine = store_with_old_scores();
        bool finished = save_until_power_cut(&engine, steps);
        loaded result = load(&engine, &scores);
        assert_int_equal(result.status, SC_STORE_LOADED);
        bool is_new = strcmp(result.bytes, "new") == 0;
        if (finished) {
            assert_true(is_new);
            break;
        }
        cuts_leaving_new += is_new;
        cuts_leaving_old += !is_new;
        assert_true(sc_save_stored(&engine, &scores, "next", 4, NULL));
        assert_int_equal(count_files(&engine), 1); /* what the cut left is gone */
    }
    assert_true(cuts_leaving_old >= 4 && cuts_leaving_new >= 1);
}

TEST(a_full_read_only_or_broken_disk_loses_nothing) {
    static const struct {
        int cause;
        const char *advice;
    } faults[] = {
        {ENOSPC, "free some space"}, {EROFS, "can be written to"}, {EIO, "check the disk"}};
    enum { STEPS_UNTIL_RENAMED = 5 }; /* three writes, the sync and the rename */
    for (size_t i = 0; i < COUNT_OF(faults) * STEPS_UNTIL_RENAMED; i++) {
        sc_engine engine = store_with_old_scores();
        disk = (struct disk){.steps_left = 1 + (int)(i % STEPS_UNTIL_RENAMED),
                             .fault = faults[i / STEPS_UNTIL_RENAMED].cause};
        sc_error error;
        assert_false(sc_save_stored(&engine, &scores, "new", 3, &error));
        assert_contains(error.message, faults[i / STEPS_UNTIL_RENAMED].advice);
        assert_string_equal(load(&engine, &scores).bytes, "old");
        assert_int_equal(count_files(&engine), 1);
    }
}

TEST(a_damaged_file_that_cannot_be_moved_is_not_saved_over) {
    sc_engine engine = store_with_old_scores();
    put_file(&engine, "scores", "junk", 4);
    disk = (struct disk){.steps_left = 1, .fault = EROFS};
    sc_error error;
    assert_false(sc_save_stored(&engine, &scores, "new", 3, &error));
    assert_contains(error.message, "is damaged");
    char kept[1024];
    get_file(&engine, "scores", kept);
    assert_string_equal(kept, "junk");
}

TEST(a_save_with_any_step_failed_is_not_acknowledged) {
    for (int has_folder = 0; has_folder < 2; has_folder++) {
        for (int steps = 1;; steps++) {
            sc_engine engine = has_folder ? store_with_old_scores() : fresh_store();
            disk = (struct disk){.steps_left = steps, .fault = EIO};
            bool saved = sc_save_stored(&engine, &scores, "new", 3, &(sc_error){""});
            bool has_failed = disk.steps_left == 0;
            disk = (struct disk){0};
            assert_int_equal(saved, !has_failed);
            if (saved)
                break;
        }
    }
}

static int credits;
static float volume;
static const sc_store_desc settings = {.name = "settings"};
static const sc_setting table[] = {
    {"volume", .number = &volume}, {"credits", .integer = &credits}, {0}};

/* A game's run, which has the fault from its start. Returns false if that never struck. */
static bool keeps_the_good_line(const char *text, struct disk faulty) {
    disk = (struct disk){0};
    sc_engine engine = fresh_store();
    put_file(&engine, "settings", text, strlen(text));
    sc_error error;
    disk = faulty;
    credits = 0;
    if (sc_load_settings(&engine, &settings, table, &error) != SC_STORE_UNAVAILABLE) {
        assert_int_equal(credits, 2);
        sc_save_settings(&engine, &settings, table, &error);
    }
    bool has_struck = disk.allocations_left == 0 && disk.steps_left <= 1;

    disk = (struct disk){0};
    credits = 0;
    sc_load_settings(&engine, &settings, table, &error);
    assert_int_equal(credits, 2);
    return has_struck;
}

TEST(a_bad_line_and_a_full_disk_lose_no_setting) {
    int steps = 1;
    while (keeps_the_good_line(
        "volume = loud\ncredits = 2\n",
        (struct disk){.steps_left = steps, .fault = ENOSPC, .stays_faulty = true}))
        steps++;
    assert_true(steps > 10);
}

TEST(a_failed_allocation_loses_no_setting) {
    const char *texts[] = {"volume = loud\ncredits = 2\n", "credits = 2\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int count = 1;
        while (keeps_the_good_line(texts[i], (struct disk){.allocations_left = count}))
            count++;
        assert_true(count > 5);
    }
}

static bool lack_memory(const void *bytes, size_t size, uint32_t version, void *user,
                        sc_error *error) {
    (void)bytes, (void)size, (void)version, (void)user;
    return fail_no_memory(error);
}

/* On standard error, a line would be one of the disk's steps. */
static void drop_line(void *context, const sc_log_line *line) {
    (void)context, (void)line;
}

TEST(a_file_that_the_game_had_no_memory_for_stays_until_its_successor_is_there) {
    static const sc_store_desc kept = {.name = "scores.unread"};
    int steps = 0;
    for (bool saved = false; !saved;) {
        sc_engine engine = store_with_old_scores();
        engine.log.write = drop_line;
        sc_error error;
        assert_int_equal(sc_load_stored(&engine, &scores, lack_memory, NULL, &error),
                         SC_STORE_UNAVAILABLE);
        disk = (struct disk){.steps_left = ++steps, .fault = ENOSPC};
        saved = sc_save_stored(&engine, &scores, "new", 3, &error);
        assert_int_equal(saved, disk.steps_left > 0);
        disk = (struct disk){0};
        loaded now = load(&engine, &scores);
        if (saved || strcmp(now.bytes, "old") != 0) {
            assert_string_equal(now.bytes, "new");
            assert_string_equal(load(&engine, &kept).bytes, "old");
        }
    }
    assert_true(steps > 12); /* the copy, and then the writing */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_cut_leaves_the_old_file_or_the_new),
        cmocka_unit_test(a_full_read_only_or_broken_disk_loses_nothing),
        cmocka_unit_test(a_damaged_file_that_cannot_be_moved_is_not_saved_over),
        cmocka_unit_test(a_save_with_any_step_failed_is_not_acknowledged),
        cmocka_unit_test(a_bad_line_and_a_full_disk_lose_no_setting),
        cmocka_unit_test(a_failed_allocation_loses_no_setting),
        cmocka_unit_test(a_file_that_the_game_had_no_memory_for_stays_until_its_successor_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
