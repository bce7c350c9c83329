/* Lets a program call exit() at any point. exit() passes no argument, which forces a global. */
#include <stdlib.h>
#include <unistd.h>

#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sc_engine *open_engines;
static _Atomic pid_t owner; /* a forked child has none of our threads, and must leave all alone */

/* The controller may still be running, so this does no more than a quit signal would. */
static void give_console_back(console_thread *console) {
    console_stop(console);
    int64_t deadline = kif_now() + 2 * KIF_SECOND;
    while (!console_has_ended(console) && kif_now() < deadline)
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
}

static void finish_open_engines(void) {
    if (getpid() != owner)
        return;
    pthread_mutex_lock(&lock);
    for (sc_engine *engine = open_engines; engine; engine = engine->controller->next_open) {
        struct controller *control = engine->controller;
        if (pthread_equal(control->thread, pthread_self())) {
            /* What the game's callback would use may be gone by now. */
            control->game.screen_connected = NULL;
            engine_finish(engine);
        } else {
            give_console_back(control->console);
        }
    }
    pthread_mutex_unlock(&lock);
}

void exit_list_add(sc_engine *engine) {
    pthread_mutex_lock(&lock);
    if (!owner)
        atexit(finish_open_engines);
    if (owner != getpid())
        open_engines = NULL;
    owner = getpid();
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
