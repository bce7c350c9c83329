/* The unusual ways to end: exit(), and signal handlers. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/scanout.h>

#include "kernel_if/base/thread.h"
#include "tests/unit/core/rig.h"

enum { OWN_STATUS = 7 };

static const char *stats;
static pthread_t controller;

static int set_up(void **unused) {
    (void)unused;
    rig_reset();
    stats = scratch_path("stats.json");
    unlink(stats);
    return 0;
}

/* Shows one frame in a process of its own, which `end` must end with OWN_STATUS. */
static void play_and(void (*end)(sc_engine *engine)) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        rig_reset();
        rig.game_timeout = 10 * KIF_MILLISECOND;
        controller = pthread_self();
        sc_engine *engine = rig_open_with_path(NULL, "--stats", stats);
        draw_plain_frame(engine, SC_WHITE);
        sc_finish_frames(engine);
        end(engine);
        _exit(EXIT_FAILURE);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), OWN_STATUS);
}

static void exit_in_mid_frame(sc_engine *engine) {
    begin_frame(engine);
    sc_clear(sc_open_channel(engine, 0), SC_BLACK);
    exit(OWN_STATUS);
}

static void *exit_from_here(void *unused) {
    (void)unused;
    exit(OWN_STATUS);
}

static atomic_bool is_exit_slow;

/* It runs after the engine's own handler, and gives the controller every chance to end first. */
static void slow_exit_handler(void) {
    if (is_exit_slow)
        kif_sleep_until(kif_now() + 300 * KIF_MILLISECOND);
}

static void exit_on_another_thread(sc_engine *engine) {
    is_exit_slow = true;
    pthread_t thread;
    pthread_create(&thread, NULL, exit_from_here, NULL);
    while (sc_begin_frame(engine) != SC_FRAME_QUIT)
        sc_end_frame(engine);
    sc_close(engine);
}

TEST(exit_on_another_thread_keeps_its_status) {
    play_and(exit_on_another_thread);
}

TEST(exit_in_mid_frame_still_writes_the_files) {
    play_and(exit_in_mid_frame);
    assert_file_contains(stats, "\"frames\": 1,");
}

/* The linker sends the pipeline's wait here. It is the real one, with a note once the lock is free.
 */
static atomic_bool waits_for_a_buffer;
void __wrap_kif_eventfd_wait(int fd, pthread_mutex_t *held, int64_t deadline);
void __wrap_kif_eventfd_wait(int fd, pthread_mutex_t *held, int64_t deadline) {
    pthread_mutex_unlock(held);
    waits_for_a_buffer = true;
    if (kif_wait_readable(&fd, 1, deadline))
        kif_eventfd_clear(fd);
    pthread_mutex_lock(held);
}

static void *interrupt_controller(void *unused) {
    while (!waits_for_a_buffer)
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
    pthread_kill(controller, SIGUSR1);
    return unused;
}

/* No flip completes, so the signal finds the controller waiting for a buffer. */
static void wait_for_buffers_until(sc_engine *engine, void (*handler)(int number)) {
    signal(SIGUSR1, handler);
    rig.flip_delay = KIF_NEVER;
    for (int frame = 0; frame < BUFFER_COUNT; frame++)
        draw_plain_frame(engine, SC_WHITE);
    waits_for_a_buffer = false;
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, interrupt_controller, NULL) == 0);
    pthread_detach(thread);
    REQUIRE(sc_begin_frame(engine) == SC_FRAME_QUIT);
}

static void quit(int number) {
    (void)number;
    sc_quit(rig.engine);
}

static void quit_by_signal(sc_engine *engine) {
    wait_for_buffers_until(engine, quit);
    _exit(OWN_STATUS + sc_close(engine));
}

TEST(a_signal_handler_may_quit) {
    play_and(quit_by_signal);
    assert_file_contains(stats, "\"frames\": 3,");
}

#ifndef __SANITIZE_THREAD__ /* it rightly objects to such a handler, but ports have them */
static void exit_at_once(int number) {
    (void)number;
    exit(OWN_STATUS);
}

static void exit_by_signal(sc_engine *engine) {
    wait_for_buffers_until(engine, exit_at_once);
}

TEST(exit_in_a_signal_handler_does_not_deadlock) {
    play_and(exit_by_signal);
    assert_file_contains(stats, "\"frames\": 3,");
}
#endif

static void *quit_engine(void *engine) {
    sc_quit(engine);
    return NULL;
}

/* ThreadSanitizer is the judge. */
TEST(a_thread_that_quits_need_not_be_joined_before_closing) {
    sc_engine *engine = rig_open(NULL, "");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, quit_engine, engine), 0);
    while (sc_begin_frame(engine) != SC_FRAME_QUIT)
        sc_end_frame(engine);
    assert_int_equal(sc_close(engine), 0);
    pthread_join(thread, NULL);
}

TEST(a_request_after_the_end_fails_with_the_reason) {
    sc_engine *engine = rig_open(NULL, "");
    sc_quit(engine);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_QUIT);
    for (int request = 0; request < 2; request++) {
        sc_error error;
        assert_false(sc_take_back_screen(engine, &error));
        assert_contains(error.message, "quitting");
    }
    sc_close(engine);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        CASE(exit_in_mid_frame_still_writes_the_files),
        CASE(exit_on_another_thread_keeps_its_status),
        CASE(a_signal_handler_may_quit),
#ifndef __SANITIZE_THREAD__
        CASE(exit_in_a_signal_handler_does_not_deadlock),
#endif
        CASE(a_thread_that_quits_need_not_be_joined_before_closing),
        CASE(a_request_after_the_end_fails_with_the_reason),
    };
    atexit(slow_exit_handler);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
