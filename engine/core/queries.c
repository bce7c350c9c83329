/* The small questions that a game asks of its engine. */
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

double sc_time(const sc_engine *engine) {
    return (double)game_clock_now(&engine->controller->clock) / KIF_SECOND;
}

uint64_t sc_ticks(const sc_engine *engine) {
    return engine->controller->ticks;
}

float sc_tick_fraction(const sc_engine *engine) {
    return engine->controller->tick_fraction;
}

const sc_screen *sc_get_screen(const sc_engine *engine) {
    return &engine->controller->screen;
}

bool sc_is_headless(const sc_engine *engine) {
    return engine->headless;
}

uint64_t sc_frame_limit(const sc_engine *engine) {
    return (uint64_t)engine->controller->options.frames;
}

const char *sc_argument(const sc_engine *engine, int index) {
    const engine_options *options = &engine->controller->options;
    return index >= 0 && index < options->argument_count ? options->arguments[index] : NULL;
}

void sc_log(const sc_engine *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_say_list(engine ? &engine->log : NULL, format, arguments);
    va_end(arguments);
}

bool engine_is_away(const sc_engine *engine) {
    const struct controller *control = engine->controller;
    return control->takes_notices && !control->is_connected;
}

bool engine_is_paused(const sc_engine *engine) {
    const struct controller *control = engine->controller;
    return engine_is_away(engine) && !control->clock.runs_while_away &&
           !pipeline_is_quitting(control->pipe);
}

void engine_keep_ticking(sc_engine *engine, bool keep) {
    struct controller *control = engine->controller;
    game_clock_run_while_away(&control->clock, keep || control->game.ticks_while_away);
}
