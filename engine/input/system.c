/* Makes the input system, and brings it up to date for each tick. */
#include "engine/input/input_system.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "engine/base/util.h"
#include "engine/input/typing.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/input/listing.h"

/* ---- Making and ending ---- */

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

static bool watch(const input_system *input, int fd) {
    return fd < 0 ||
           epoll_ctl(input->fd, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN}) == 0;
}

static kif_input *open_back_end(const input_config *config, kif_input_sink *sink,
                                kif_error *error) {
    if (config->open_source)
        return config->open_source(config->context, sink, error);
    return config->headless ? kif_headless_input_open(error)
                            : kif_evdev_input_open(KIF_INPUT_FOLDER, sink, config->log, error);
}

static bool open_source(input_system *input, const input_config *config, sc_error *error) {
    input_intake *intake = &input->intake;
    kif_error cause;
    input->mailbox.wake_fd = kif_eventfd_open(&cause);
    if (input->mailbox.wake_fd < 0)
        return fail_because(error, &cause);
    intake->source = open_back_end(config, &intake->sink, &cause);
    if (!intake->source)
        return fail_because(error, &cause);

    input->fd = epoll_create1(EPOLL_CLOEXEC);
    if (input->fd < 0 || !watch(input, input->mailbox.wake_fd) || !watch(input, intake->source->fd))
        return sc_fail(error, "cannot wait for input: %s; raise `ulimit -n`", strerror(errno));
    return true;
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
    input->fd = input->mailbox.wake_fd = -1;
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
    if (input->fd >= 0)
        close(input->fd);
    if (input->mailbox.wake_fd >= 0)
        close(input->mailbox.wake_fd);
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

int input_fd(const input_system *input) {
    return input->fd;
}

/* ---- A tick ---- */

/* Actions follow each message, so that they too see a tap that is shorter than the tick. */
static void apply(input_system *input, input_message message, double seconds, double age) {
    input->last_event_time = fmax(input->last_event_time, seconds - fmax(age, 0));
    message.event.time = input->last_event_time;
    state_apply(&input->state, &message);
    if (message.event.type == SC_EVENT_MOUSE_MOVE || message.event.type == SC_EVENT_TOUCH_MOVE)
        return;
    do
        actions_follow(&input->actions, &input->state, seconds, message.is_found);
    while (state_release_wheel(&input->state));
}

static void take_mail(input_system *input, double seconds) {
    input_mailbox *mailbox = &input->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    input_queue full = mailbox->queue;
    mailbox->queue = (input_queue){.messages = input->taken.messages};
    input->taken = full;
    if (mailbox->setup_is_new)
        state_set_up(&input->state, &mailbox->setup);
    mailbox->setup_is_new = false;
    pthread_mutex_unlock(&mailbox->lock);

    int64_t now = kif_now();
    for (int i = 0; i < full.count; i++)
        apply(input, full.messages[i], seconds, (double)(now - full.messages[i].time) / KIF_SECOND);
}

/* A script's keys type as they do on a US keyboard, wherever it runs. */
static void play_key(input_system *input, const sc_event *event, double seconds) {
    bool is_down = input->state.keys[event->key] & SWITCH_DOWN;
    kif_press press = event->type == SC_EVENT_KEY_UP     ? KIF_UP
                      : event->type == SC_EVENT_KEY_DOWN ? KIF_DOWN
                                                         : KIF_REPEAT;
    if (press == (is_down ? KIF_DOWN : KIF_REPEAT))
        return;
    sc_event events[MAX_KEY_EVENTS];
    int count = typing_key_events(input->script_keymap, event->key, press, events);
    for (int i = 0; i < count; i++)
        apply(input, (input_message){.event = events[i]}, seconds, 0);
}

static bool asks_to_quit(const input_system *input, const sc_event *event) {
    if (event->type != SC_EVENT_BUTTON_DOWN)
        return event->type == SC_EVENT_NONE;
    uint32_t held = 0;
    for (int button = 0; button < SC_BUTTON_COUNT; button++)
        held |= (uint32_t)(input->state.pads[event->player].buttons[button] & SWITCH_DOWN)
                << button;
    /* Only this thread writes the chord, so it needs no lock to read it. */
    return completes_chord(input->mailbox.quit_chord, held, event->button);
}

static bool play_script(input_system *input, uint64_t tick, double seconds) {
    bool quits = false;
    for (const input_message *message; (message = script_next(&input->script, tick));) {
        if (message->event.key != SC_KEY_NONE)
            play_key(input, &message->event, seconds);
        else if (message->event.type != SC_EVENT_NONE)
            apply(input, *message, seconds, 0);
        quits |= asks_to_quit(input, &message->event);
    }
    return quits;
}

bool input_begin_tick(input_system *input, uint64_t tick, double seconds) {
    state_begin_tick(&input->state);
    actions_begin_tick(&input->actions, seconds);
    take_mail(input, seconds);
    return play_script(input, tick, seconds);
}

uint64_t input_next_busy_tick(input_system *input, uint64_t tick) {
    pthread_mutex_lock(&input->mailbox.lock);
    bool has_mail = input->mailbox.queue.count > 0;
    pthread_mutex_unlock(&input->mailbox.lock);
    uint64_t scripted = script_next_tick(&input->script);
    return has_mail || scripted < tick ? tick : scripted;
}
