/* The real back end where no node will open: in a scratch folder, with a pipe for the terminal. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel_if/input/listing.h"
#include "tests/unit/input/rig.h"

static struct {
    kif_session base;
    int terminal[2];
    int opens;
    bool gives_keys;
} session;

static int refuse_device(kif_session *self, const char *path, int flags) {
    (void)self, (void)path, (void)flags;
    session.opens++;
    errno = EACCES;
    return -1;
}

static int get_terminal(kif_session *self) {
    (void)self;
    return session.terminal[0];
}

static bool set_terminal_keys(kif_session *self, bool on) {
    (void)self, (void)on;
    return session.gives_keys;
}

static kif_input *open_folder(const kif_input_config *config, sc_error *error) {
    return kif_evdev_input_open(scratch_path(config->context), config->sink, NULL, error);
}

static bool connect_to(char *folder, bool terminal_gives_keys, sc_error *error) {
    static const kif_session_ops ops = {.open_device = refuse_device,
                                        .terminal = get_terminal,
                                        .set_terminal_keys = set_terminal_keys};
    session.base.ops = &ops;
    session.gives_keys = terminal_gives_keys;
    session.opens = 0;
    assert_int_equal(pipe2(session.terminal, O_NONBLOCK | O_CLOEXEC), 0);

    rig_tear_down(NULL);
    engine->input = input_create(
        &(input_config){.back_end = &(kif_back_end){.open_input = open_folder, .context = folder}},
        NULL);
    return input_connect(engine->input, &session.base, error);
}

static void make_nodes(const char *folder, const char *first, const char *second) {
    assert_int_equal(mkdir(scratch_path(folder), 0700), 0);
    scratch_file(first, "", 0);
    scratch_file(second, "", 0);
}

static void type_bytes(const char *bytes, size_t count) {
    assert_int_equal(write(session.terminal[1], bytes, count), count);
}

TEST(nodes_are_listed_in_the_order_of_their_numbers) {
    make_nodes("list", "list/event10", "list/event9");
    scratch_file("list/mice", "", 0);
    kif_input_node *nodes;
    assert_int_equal(kif_list_input_nodes(scratch_path("list"), &nodes), 2);
    assert_contains(nodes[0].path, "event9");
    kif_describe_input_node(&nodes[0]);
    assert_true(nodes[0].cause != 0 && nodes[0].kinds == 0);
    free(nodes);
}

TEST(a_game_that_nothing_could_control_does_not_start) {
    make_nodes("trap", "trap/event0", "trap/event1");
    sc_error error;
    assert_false(connect_to("trap", false, &error));
    assert_contains(error.message, "nothing could control the game: cannot read ");
    assert_contains(error.message, "Permission denied; run `sudo usermod -aG input $USER`");
}

TEST(with_no_devices_it_starts_and_notices_the_first) {
    assert_true(connect_to("late", false, NULL));
    struct pollfd news = {engine->input->intake.source->fd, POLLIN, 0};
    make_nodes("late", "late/event0", "late/js0");
    assert_int_equal(poll(&news, 1, 0), 1);
    tick();
    assert_int_not_equal(session.opens, 0);

    session.opens = 0;
    assert_int_equal(chmod(scratch_path("late/event0"), 0666), 0);
    tick();
    assert_int_not_equal(session.opens, 0);
    input_disconnect(engine->input);
    scratch_file("late/event1", "", 0);
    assert_int_equal(poll(&news, 1, 0), 0);
}

TEST(a_refusal_is_reported_once) {
    make_nodes("once", "once/event0", "once/js0");
    stderr_capture_begin();
    assert_true(connect_to("once", true, NULL));
    assert_contains(stderr_capture_end(), "event0");
    stderr_capture_begin();
    input_disconnect(engine->input);
    assert_true(input_connect(engine->input, &session.base, NULL));
    assert_string_equal(stderr_capture_end(), "");
}

TEST(keys_come_through_the_terminal_until_it_hangs_up) {
    assert_true(connect_to("none", true, NULL));
    type_bytes("\x1e\x1e\x9e\x67\x00\x82", 6); /* A twice, A up, Up, and most of a long code */
    assert_events("+a 'a' *a 'a' -a +up");
    type_bytes("\xe0\x00\x82\x90\x00\xff\xff", 7); /* its end, a mouse button, and no key at all */
    assert_events("+ok");
    close(session.terminal[1]);
    assert_events("-up -ok");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(nodes_are_listed_in_the_order_of_their_numbers),
        RIG_TEST(a_game_that_nothing_could_control_does_not_start),
        RIG_TEST(with_no_devices_it_starts_and_notices_the_first),
        RIG_TEST(a_refusal_is_reported_once),
        RIG_TEST(keys_come_through_the_terminal_until_it_hangs_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
