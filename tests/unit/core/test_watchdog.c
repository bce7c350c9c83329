/* The test plays the service manager, on a socket of its own. */
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"
#include "tests/unit/core/rig.h"

static int manager;

static int listen_as_manager(void **unused) {
    (void)unused;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("notify"));
    unlink(address.sun_path);
    manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    setenv("WATCHDOG_USEC", "20000", 1);
    rig_reset();
    return bind(manager, (const struct sockaddr *)&address, sizeof address);
}

/* Empty if none comes in time. */
static const char *next_report(int64_t patience) {
    static char report[64];
    kif_wait_readable(&manager, 1, kif_now() + patience);
    ssize_t length = recv(manager, report, sizeof report - 1, 0);
    report[length < 0 ? 0 : length] = '\0';
    return report;
}

TEST(it_is_fed_while_the_game_loads_waits_or_has_given_up_the_screen) {
    sc_engine *engine = rig_open(NULL, "");
    assert_string_equal(next_report(PATIENCE), "READY=1");
    assert_string_equal(next_report(PATIENCE), "WATCHDOG=1");

    draw_plain_frame(engine, SC_WHITE);
    for (int ping = 0; ping < 20; ping++) {
        assert_int_equal(sc_wait(engine, -1, manager), SC_WOKE_DESCRIPTOR);
        assert_string_equal(next_report(0), "WATCHDOG=1");
    }
    sc_give_up_screen(engine);
    for (int ping = 0; ping < 20; ping++)
        assert_string_equal(next_report(PATIENCE), "WATCHDOG=1");
    sc_close(engine);
}

/* The linker sends the console thread's call here, to count the pings that fell due. */
static atomic_int pings_due;
void __real_watchdog_feed_if_due(watchdog *dog, bool is_excused);
void __wrap_watchdog_feed_if_due(watchdog *dog, bool is_excused);
void __wrap_watchdog_feed_if_due(watchdog *dog, bool is_excused) {
    int64_t due_at = dog->due_at;
    __real_watchdog_feed_if_due(dog, is_excused);
    pings_due += dog->due_at != due_at;
}

static void let_pings_fall_due(int count) {
    int wanted = pings_due + count;
    assert_eventually(pings_due >= wanted);
}

TEST(a_hung_game_starves_it) {
    sc_engine *engine = rig_open(NULL, "");
    begin_frame(engine);
    assert_string_equal(next_report(PATIENCE), "READY=1");
    let_pings_fall_due(2); /* one may be under way, and the next is for the frame's beginning */
    assert_string_equal(next_report(0), "WATCHDOG=1");
    while (*next_report(0)) {
    }

    let_pings_fall_due(10);
    assert_string_equal(next_report(0), "");
    begin_frame(engine);
    assert_string_equal(next_report(PATIENCE), "WATCHDOG=1");
    sc_close(engine);
    const char *report = next_report(0);
    while (strcmp(report, "WATCHDOG=1") == 0)
        report = next_report(0);
    assert_string_equal(report, "STOPPING=1");
}

TEST(a_watch_on_another_process_is_not_ours_to_feed) {
    setenv("WATCHDOG_PID", "1", 1);
    kif_service service = kif_service_open();
    assert_int_equal(service.watchdog_timeout, 0);
    kif_service_close(&service);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup(name, listen_as_manager)
    const struct CMUnitTest tests[] = {
        CASE(it_is_fed_while_the_game_loads_waits_or_has_given_up_the_screen),
        CASE(a_hung_game_starves_it),
        CASE(a_watch_on_another_process_is_not_ours_to_feed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
