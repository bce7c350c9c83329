/* The console thread, from the outside. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/console/state.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

static void wait_for_start(console_thread *console) {
    int wake_fd = console->config.controller_wake_fd;
    while (!atomic_load(&console->has_started) && !console_has_ended(console))
        if (kif_wait_readable(&wake_fd, 1, KIF_NEVER))
            kif_eventfd_clear(wake_fd);
}

console_thread *console_start(const console_config *config, sc_error *error) {
    console_thread *console = calloc(1, sizeof *console);
    if (!console) {
        fail_no_memory(error);
        return NULL;
    }
    console->config = *config;
    console->link.config = &console->config;
    console->retry_at = KIF_NEVER;

    kif_error cause;
    if (!kif_thread_start(&console->thread, "sc-console", console_run, console, &cause)) {
        fail_because(error, &cause);
        free(console);
        return NULL;
    }
    wait_for_start(console);
    if (!atomic_load(&console->has_started) && console_failure(console)) {
        fail_because(error, &console->failure);
        console_destroy(console);
        return NULL;
    }
    return console;
}

void console_ask(console_thread *console, console_request *request) {
    atomic_store(&console->request, request);
    kif_eventfd_signal(console->config.wake_fd);
}

bool console_has_answered(const console_thread *console) {
    return atomic_load(&console->request) == NULL;
}

void console_stop(console_thread *console) {
    atomic_store(&console->must_stop, true);
    kif_eventfd_signal(console->config.wake_fd);
}

bool console_has_ended(const console_thread *console) {
    return atomic_load(&console->has_ended);
}

int64_t console_busy_time(const console_thread *console) {
    return kif_thread_time(console->thread);
}

const char *console_failure(const console_thread *console) {
    return console->failure.message[0] ? console->failure.message : NULL;
}

image_view console_last_frame(const console_thread *console) {
    return capture_image(&console->link.capture);
}

void console_join(console_thread *console) {
    console_stop(console);
    if (!console->is_joined)
        pthread_join(console->thread, NULL);
    console->is_joined = true;
}

void console_destroy(console_thread *console) {
    console_join(console);
    capture_free(&console->link.capture);
    free(console);
}
