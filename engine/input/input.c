/* Makes and ends the input system. */
#include "engine/input/input_system.h"

#include <stdlib.h>

#include "engine/base/util.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/display/timer.h"

static bool load_script(input_system *input, const input_config *config, sc_error *error) {
    line_reader reader;
    if (!config->script)
        return true;
    if (!lines_open_file(&reader, config->script, MAX_SCRIPT_BYTES, error))
        return false;
    bool is_read = script_read(&input->script, &reader, config->log, error);
    lines_close(&reader);
    input->script_keymap = kif_keymap_create();
    return is_read && (input->script_keymap || fail_no_memory(error));
}

static bool open_source(input_system *input, const input_config *config, sc_error *error) {
    input->mailbox.wake_fd = kif_eventfd_open(error);
    if (input->mailbox.wake_fd < 0)
        return false;
    input->intake.chords.timer = kif_timer_open();
    if (input->intake.chords.timer < 0)
        return sc_fail(error, "cannot make a timer; raise the limit with `ulimit -n`");
    kif_input_config source = {config->log, &input->intake.sink, config->back_end->context};
    input->intake.source = config->back_end->open_input(&source, error);
    return input->intake.source != NULL;
}

static bool make_queues(input_system *input, sc_error *error) {
    return (input_queue_init(&input->mailbox.queue) && input_queue_init(&input->taken)) ||
           fail_no_memory(error);
}

input_system *input_create(const input_config *config, sc_error *error) {
    input_system *input = calloc(1, sizeof *input);
    if (!input) {
        fail_no_memory(error);
        return NULL;
    }
    input->mailbox.wake_fd = input->intake.chords.timer = -1;
    input->mailbox.quit_chord = 1u << SC_BUTTON_START | 1u << SC_BUTTON_SELECT;
    pthread_mutex_init(&input->mailbox.lock, NULL);
    intake_init(&input->intake, &input->mailbox, config->log);
    state_init(&input->state);
    if (calibration_parse(config->touch_calibration, &input->intake.calibration, error) &&
        mappings_read_users(&input->mailbox.mappings, config->mappings, config->log, error) &&
        load_script(input, config, error) && make_queues(input, error) &&
        open_source(input, config, error))
        return input;
    input_destroy(input);
    return NULL;
}

void input_destroy(input_system *input) {
    if (!input)
        return;
    intake_free(&input->intake);
    kif_close(input->mailbox.wake_fd);
    kif_close(input->intake.chords.timer);
    pthread_mutex_destroy(&input->mailbox.lock);
    mappings_free(&input->mailbox.mappings);
    input_queue_free(&input->mailbox.queue);
    input_queue_free(&input->taken);
    state_free(&input->state);
    actions_free(&input->actions);
    script_free(&input->script);
    free(input->script_keymap);
    free(input);
}

void input_fds(const input_system *input, int fds[INPUT_FD_COUNT]) {
    fds[0] = input->intake.source->fd;
    fds[1] = input->mailbox.wake_fd;
    fds[2] = input->intake.chords.timer;
}
