/* Feeds a service manager's watchdog while the game is alive: loading, beginning frames, asleep in
 * one of the engine's waits, or away because it gave up the screen. A hung game starves it. */
#ifndef ENGINE_CONSOLE_WATCHDOG_H
#define ENGINE_CONSOLE_WATCHDOG_H

#include <stdatomic.h>
#include <stdbool.h>

#include "kernel_if/service/service.h"

/* The controller sets these. */
typedef struct signs_of_life {
    atomic_bool has_stirred; /* since the watchdog last looked */
    atomic_bool is_resting;
} signs_of_life;

/* The console thread's. */
typedef struct watchdog {
    kif_service service;
    signs_of_life *signs;
    int64_t due_at; /* KIF_NEVER if nobody watches */
} watchdog;

/* Reports that the program is ready. */
watchdog watchdog_open(signs_of_life *signs);
void watchdog_feed_if_due(watchdog *dog, bool is_excused);
void watchdog_close(watchdog *dog);

#endif
