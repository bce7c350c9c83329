/* What a public call checks before it trusts its arguments. An honest mistake gives an error that
 * names the call, or does nothing; it never crashes. */
#ifndef ENGINE_BASE_GUARDS_H
#define ENGINE_BASE_GUARDS_H

#include "engine/base/engine.h"

/* ---- For calls that take no sc_error. NULL follows a failure that has been reported already, so
 * it passes in silence, as what has ended does. See also object_is. ---- */

static inline bool engine_is_open(const sc_engine *engine) {
    return engine && !object_is(engine, &ended_object_type);
}

static inline bool engine_is_mine(const sc_engine *engine) {
    return !engine->has_controller_thread ||
           pthread_equal(engine->controller_thread, pthread_self());
}

/* The log hook is called from the middle of other calls, so it counts as another thread. */
static inline bool engine_takes_my_calls(const sc_engine *engine) {
    return engine_is_mine(engine) && !engine->is_in_log_hook;
}

/* Logs the first such call of an engine, and returns false. */
bool guard_refuse_thread(const sc_engine *engine, const char *call);

static inline bool guard_call(const sc_engine *engine, const char *call) {
    return engine_is_open(engine) &&
           (engine_takes_my_calls(engine) || guard_refuse_thread(engine, call));
}

/* The engine is open, and this is the thread that opened it. */
#define may_call(engine) guard_call(engine, __func__)

/* ---- For calls that take one. Each fills it, and gives false. ---- */

bool guard_engine(const sc_engine *engine, const char *call, sc_error *error);
bool guard_controller(const sc_engine *engine, const char *call, sc_error *error);
bool guard_refuse_object(const void *object, const char *name, const char *call, sc_error *error);

/* The first is for a call that any thread may make. */
#define require_engine(engine, error) guard_engine(engine, __func__, error)
#define require_controller(engine, error) guard_controller(engine, __func__, error)
#define require_object(object, type, error) \
    (object_is(object, type) || (guard_refuse_object(object, #object, __func__, error), false))
#define require_argument(pointer, error) \
    ((pointer) || (guard_refuse_object(NULL, #pointer, __func__, error), false))

/* ---- Around game code that the engine calls, so that sc_close can refuse to free what is in use
 * further up the stack. They take NULL, and do nothing on other threads. ---- */

void engine_begin_callback(sc_engine *engine);
void engine_end_callback(sc_engine *engine);

#endif
