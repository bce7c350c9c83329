/* What a kiosk or a launcher asks of the console thread. */
#include "engine/base/util.h"
#include "engine/core/controller.h"

bool engine_ask_console(sc_engine *engine, console_request request, sc_error *error) {
    struct controller *control = engine->controller;
    /* A callback that ran while we waited could ask something in turn, so it waits for later.
     * Those that drain are the exception: a drain waits for the callback. */
    bool may_tell = request.kind == CONSOLE_LEND || request.kind == CONSOLE_SET_PICTURE ||
                    request.kind == CONSOLE_SET_MODE;
    if (console_has_answered(control->console) || console_has_ended(control->console)) {
        sc_fail(&request.error, "the game is quitting, and has given the console back");
        console_ask(control->console, &request);
        engine_wait_for_console(engine, console_has_answered, may_tell);
    } else {
        fail_invalid(&request.error, "the screen is being given up; take it back first");
    }
    return request.granted || fail_because(error, &request.error);
}

bool sc_set_display_power(sc_engine *engine, bool on, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    struct controller *control = engine->controller;
    if (on != console_is_powered_off(control->console))
        return true;
    sc_finish_frames(engine);
    if (!engine_ask_console(
            engine, (console_request){.kind = on ? CONSOLE_POWER_ON : CONSOLE_POWER_OFF}, error))
        return false;
    control->needs_picture |= on;
    control->owes_screen_wake |= on;
    return true;
}

bool sc_set_backlight(sc_engine *engine, float level, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    if (!(level >= 0 && level <= 1))
        return fail_invalid(error, "the backlight cannot be set to %g: give a level from 0 to 1",
                            level);
    return engine_ask_console(
        engine, (console_request){.kind = CONSOLE_SET_BACKLIGHT, .level = level}, error);
}

void sc_give_up_screen(sc_engine *engine) {
    if (!may_call(engine))
        return;
    engine_drop_frame(engine);
    engine_ask_console(engine, (console_request){.kind = CONSOLE_LEND}, IGNORE_ERROR);
}

bool sc_take_back_screen(sc_engine *engine, sc_error *error) {
    return require_controller(engine, error) &&
           engine_ask_console(engine, (console_request){.kind = CONSOLE_TAKE_BACK}, error);
}
