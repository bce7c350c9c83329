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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_cut_leaves_the_old_file_or_the_new),
        cmocka_unit_test(a_full_read_only_or_broken_disk_loses_nothing),
        cmocka_unit_test(a_damaged_file_that_cannot_be_moved_is_not_saved_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
