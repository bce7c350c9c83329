/* The log outlasts a standard error that is full, closed or slow. Each writer is a child. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel_if/base/report.h"
#include "tests/unit/support/testing.h"

enum { FITS_THE_QUEUE = 200, OVERFLOWS = 2000 };

typedef struct writer {
    pid_t process;
    FILE *output;
    int progress; /* readable once it has logged every line */
} writer;

static writer start_writer(int lines, int flags, bool has_reader) {
    int output[2], progress[2];
    assert_int_equal(pipe(output) | pipe(progress), 0);
    fcntl(output[1], F_SETPIPE_SZ, 4096);
    fcntl(output[1], F_SETFL, flags);
    if (!has_reader)
        close(output[0]);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE / KIF_SECOND);
        signal(SIGPIPE, SIG_DFL);
        dup2(output[1], STDERR_FILENO);
        for (int i = 0; i < lines; i++)
            kif_say(NULL, "%d %0200d", i, 0);
        bool is_untouched = (fcntl(STDERR_FILENO, F_GETFL) & O_NONBLOCK) == flags &&
                            signal(SIGPIPE, SIG_DFL) == SIG_DFL;
        exit(write(progress[1], "", 1) == 1 && is_untouched ? 0 : 1);
    }
    close(output[1]);
    close(progress[1]);
    return (writer){child, has_reader ? fdopen(output[0], "r") : NULL, progress[0]};
}

static void wait_until_logged(const writer *child) {
    char byte;
    assert_int_equal(read(child->progress, &byte, 1), 1);
}

static void assert_ends_well(const writer *child) {
    int status;
    assert_int_equal(waitpid(child->process, &status, 0), child->process);
    assert_int_equal(status, 0);
    close(child->progress);
    if (child->output)
        fclose(child->output);
}

/* Every line must come in its place or be counted there. Returns how many were dropped. */
static long read_all(const writer *child, int lines) {
    long next = 0, dropped = 0;
    for (char line[512]; fgets(line, sizeof line, child->output);) {
        long number = strtol(line + strlen("scanout: "), NULL, 10);
        if (strstr(line, "lines of the log were dropped")) {
            dropped += number;
            next += number;
        } else {
            assert_int_equal(number, next++);
        }
    }
    assert_int_equal(next, lines);
    assert_ends_well(child);
    return dropped;
}

TEST(a_reader_that_comes_late_gets_every_line_in_order) {
    for (int flags = 0; flags <= O_NONBLOCK; flags += O_NONBLOCK) {
        writer child = start_writer(FITS_THE_QUEUE, flags, true);
        wait_until_logged(&child);
        assert_int_equal(read_all(&child, FITS_THE_QUEUE), 0);
    }
}

TEST(lines_beyond_the_queue_are_counted) {
    writer child = start_writer(OVERFLOWS, 0, true);
    wait_until_logged(&child);
    assert_in_range(read_all(&child, OVERFLOWS), 1, OVERFLOWS - FITS_THE_QUEUE);
}

TEST(exit_does_not_hang_on_a_pipe_that_nobody_reads) {
    writer child = start_writer(FITS_THE_QUEUE, 0, true);
    assert_ends_well(&child);
}

TEST(a_closed_pipe_does_not_kill) {
    writer child = start_writer(3, 0, false);
    assert_ends_well(&child);
}

TEST(a_programs_name_stays_text) {
    stderr_capture_begin();
    kif_say(&(kif_log){.program = "two\n\x1b[2J"}, "hello");
    assert_string_equal(stderr_capture_end(), "two\\x0a\\x1b[2J: hello\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_programs_name_stays_text),
        cmocka_unit_test(a_reader_that_comes_late_gets_every_line_in_order),
        cmocka_unit_test(lines_beyond_the_queue_are_counted),
        cmocka_unit_test(exit_does_not_hang_on_a_pipe_that_nobody_reads),
        cmocka_unit_test(a_closed_pipe_does_not_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
