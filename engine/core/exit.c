/* Lets a program call exit() at any point. exit() passes no argument, which forces a global. */
#include <stdlib.h>

#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define EXIT_TIMEOUT (5 * KIF_SECOND)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sc_engine *open_engines;
static atomic_int owner; /* a forked child has none of our threads, and must leave all alone */

/* Takes no lock and does not wait for ever: exit() may come from a signal handler that interrupted
 * the engine. The guardian is then left to restore the console. */
static bool give_console_back(console_thread *console) {
    console_stop(console);
    int64_t deadline = kif_now() + EXIT_TIMEOUT;
    while (!console_has_ended(console) && kif_now() < deadline)
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
    return console_has_ended(console);
}

static void finish_at_exit(sc_engine *engine) {
    struct controller *control = engine->controller;
    log_hook_bypass(control->log_hook);
    if (!engine_is_mine(engine)) {
        control->must_await_exit = !kif_is_main_thread();
        give_console_back(control->console); /* and no more, since the controller still runs */
        return;
    }
    control->game.screen_connected = NULL; /* what it would use may be gone by now */
    control->screen.controller_is_gone = true;
    if (give_console_back(control->console))
        engine_finish(engine);
    else
        kif_say(&engine->log, "exit() could not stop the engine, so no file was written; from a "
                              "signal handler, call sc_quit instead");
}

static void finish_open_engines(void) {
    if (kif_process_id() != owner)
        return;
    pthread_mutex_lock(&lock);
    for (sc_engine *engine = open_engines; engine; engine = engine->controller->next_open)
        finish_at_exit(engine);
    pthread_mutex_unlock(&lock);
}

/* Not for ever: one of the program's exit handlers may be waiting for this thread. */
void exit_await(sc_engine *engine) {
    if (!atomic_exchange(&engine->controller->must_await_exit, false))
        return;
    for (int64_t deadline = kif_now() + 2 * EXIT_TIMEOUT; kif_now() < deadline;)
        kif_sleep_until(deadline);
    engine->controller->has_failed = true;
}

void exit_list_add(sc_engine *engine) {
    pthread_mutex_lock(&lock);
    if (!owner)
        atexit(finish_open_engines);
    if (owner != kif_process_id())
        open_engines = NULL;
    owner = kif_process_id();
    engine->controller->next_open = open_engines;
    open_engines = engine;
    pthread_mutex_unlock(&lock);
}

void exit_list_remove(sc_engine *engine) {
    pthread_mutex_lock(&lock);
    sc_engine **link = &open_engines;
    while (*link && *link != engine)
        link = &(*link)->controller->next_open;
    if (*link)
        *link = engine->controller->next_open;
    pthread_mutex_unlock(&lock);
}
