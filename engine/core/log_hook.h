/* Takes the log to sc_game's `log`. That is game code, so only the controller runs it: lines from
 * other threads wait in a queue, and none of those threads ever waits for the game. */
#ifndef ENGINE_CORE_LOG_HOOK_H
#define ENGINE_CORE_LOG_HOOK_H

#include "engine/base/engine.h"

typedef struct log_hook log_hook;

/* Points the engine's log at the hook, and this thread's unclaimed errors too. */
log_hook *log_hook_install(sc_engine *engine, sc_error *error);

/* Any thread: what is queued, and all that follows, goes to standard error. It takes NULL. */
void log_hook_bypass(log_hook *hook);

/* The controller. Both take NULL. */
void log_hook_deliver(log_hook *hook);
void log_hook_destroy(log_hook *hook);

#endif
