/* The small questions that a game asks of its engine. */
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

const char *sc_version(void) {
    return SC_VERSION;
}

double sc_time(const sc_engine *engine) {
    return engine_is_open(engine) ? (double)game_clock_now(&engine->controller->clock) / KIF_SECOND
                                  : 0;
}

uint64_t sc_ticks(const sc_engine *engine) {
    return engine_is_open(engine) ? engine->controller->ticks : 0;
}

float sc_tick_fraction(const sc_engine *engine) {
    return engine_is_open(engine) ? engine->controller->ticker.fraction : 1;
}

const sc_screen *sc_get_screen(const sc_engine *engine) {
    static const sc_screen none;
    return engine_is_open(engine) ? &engine->controller->told.screen : &none;
}

const sc_output *sc_get_output(const sc_engine *engine, int index) {
    if (!engine_is_open(engine))
        return NULL;
    const screen_description *told = &engine->controller->told;
    return index >= 0 && index < told->output_count ? &told->outputs[index] : NULL;
}

const sc_game *sc_get_game(const sc_engine *engine) {
    return engine_is_open(engine) ? &engine->controller->game : NULL;
}

bool sc_is_in_frame(const sc_engine *engine) {
    return engine_is_open(engine) && engine->controller->is_in_frame;
}

uint64_t sc_dropped_frames(const sc_engine *engine) {
    return engine_is_open(engine) ? engine->controller->dropped_frames : 0;
}

bool sc_is_headless(const sc_engine *engine) {
    return engine_is_open(engine) && engine->headless;
}

uint64_t sc_frame_limit(const sc_engine *engine) {
    return engine_is_open(engine) ? (uint64_t)engine->controller->options.frames : 0;
}

const char *sc_argument(const sc_engine *engine, int index) {
    if (!engine_is_open(engine))
        return NULL;
    const engine_options *options = &engine->controller->options;
    return index >= 0 && index < options->argument_count ? options->arguments[index] : NULL;
}

void sc_log(const sc_engine *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_log_list(engine_log(engine), SC_LOG_INFO, format, arguments);
    va_end(arguments);
}

void sc_log_plain(const sc_engine *engine, const char *text) {
    sc_log(engine, "%s", text ? text : "");
}

bool engine_is_away(const sc_engine *engine) {
    return engine->controller->screen.view == VIEW_AWAY;
}

bool engine_is_paused(const sc_engine *engine) {
    const struct controller *control = engine->controller;
    return engine_is_away(engine) && control->clock.reasons_to_run == 0 &&
           !control->screen.is_quitting;
}

void engine_keep_ticking(sc_engine *engine, bool keep) {
    game_clock_run_while_away(&engine->controller->clock, keep);
}
