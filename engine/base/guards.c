#include "engine/base/guards.h"

#define WRONG_THREAD \
    "%s: only the thread that opened the engine may make this call, and not in its `log`"

bool guard_refuse_thread(const sc_engine *engine, const char *call) {
    if (!atomic_exchange(&((sc_engine *)engine)->has_refused_a_thread, true))
        kif_log_error(&engine->log, SC_ERROR_INVALID,
                      WRONG_THREAD "; it did nothing (said once, for all such calls)", call);
    return false;
}

bool guard_refuse_object(const void *object, const char *name, const char *call, sc_error *error) {
    if (!object)
        return fail_invalid(error, "%s: `%s` is NULL; check the call that should have made it",
                            call, name);
    return fail_invalid(error, "%s: `%s` has been closed or destroyed; make a new one", call, name);
}

bool guard_engine(const sc_engine *engine, const char *call, sc_error *error) {
    return engine_is_open(engine) || guard_refuse_object(engine, "engine", call, error);
}

bool guard_controller(const sc_engine *engine, const char *call, sc_error *error) {
    return guard_engine(engine, call, error) &&
           (engine_takes_my_calls(engine) || fail_invalid(error, WRONG_THREAD, call));
}

void engine_begin_callback(sc_engine *engine) {
    if (engine && engine->has_controller_thread && engine_is_mine(engine))
        engine->callback_depth++;
}

void engine_end_callback(sc_engine *engine) {
    if (engine && engine->has_controller_thread && engine_is_mine(engine))
        engine->callback_depth--;
}
