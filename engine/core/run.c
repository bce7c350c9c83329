/* sc_run: a fixed tick rate and a free frame rate, over the calls that any program can make. */
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

/* After a longer stall the game loses the time, instead of freezing to make it up. */
#define MOST_CATCH_UP_SECONDS 0.2

typedef struct ticker {
    double period;
    double next_at; /* on the game's clock */
} ticker;

static void tick(sc_engine *engine) {
    const sc_game *game = &engine->controller->game;
    sc_begin_tick(engine);
    if (game->update)
        game->update(engine, game->user);
}

static bool may_catch_up(sc_engine *engine) {
    struct controller *control = engine->controller;
    return !engine_is_paused(engine) && !control->has_idled &&
           !pipeline_wants_attention(control->pipe);
}

static void run_due_ticks(sc_engine *engine, ticker *ticks) {
    struct controller *control = engine->controller;
    if (engine->headless) {
        tick(engine);
        return;
    }

    double now = sc_time(engine);
    /* A game that idles wakes to one tick: at once, and with the input that woke it. */
    if (control->has_idled)
        ticks->next_at = now;
    if (ticks->next_at < now - MOST_CATCH_UP_SECONDS)
        ticks->next_at = now - MOST_CATCH_UP_SECONDS;
    control->has_idled = false;

    while (ticks->next_at <= now && !pipeline_is_quitting(control->pipe)) {
        ticks->next_at += ticks->period;
        tick(engine);
        if (!may_catch_up(engine))
            break;
    }
    double fraction = 1 - (ticks->next_at - now) / ticks->period;
    control->tick_fraction = fraction < 0 ? 0 : fraction > 1 ? 1 : (float)fraction;
}

static void pass_time_away(sc_engine *engine, ticker *ticks) {
    if (engine->controller->clock.runs_while_away) {
        run_due_ticks(engine, ticks);
        sc_sleep(engine, engine->headless ? ticks->period : ticks->next_at - sc_time(engine));
    } else {
        engine_sleep_until(engine, KIF_NEVER);
    }
}

static void play(sc_engine *engine) {
    struct controller *control = engine->controller;
    const sc_game *game = &control->game;
    /* Frames fall halfway between ticks, so at equal rates jitter gives none of them 0 or 2. */
    ticker ticks = {.period = 1.0 / engine->tick_rate};
    ticks.next_at = sc_time(engine) - ticks.period / 2;

    sc_frame_status status;
    while ((status = sc_begin_frame(engine)) != SC_FRAME_QUIT) {
        if (status == SC_FRAME_AWAY) {
            pass_time_away(engine, &ticks);
            continue;
        }
        run_due_ticks(engine, &ticks);
        /* A launcher's `update` may have given up the screen, and the frame with it. */
        if (game->draw && control->is_in_frame)
            game->draw(engine, game->user);
        sc_end_frame(engine);
    }
}

int engine_run(sc_engine *engine) {
    const sc_game *game = &engine->controller->game;
    sc_error error = {"the game could not start"};
    if (game->start && !game->start(engine, game->user, &error)) {
        engine_leave_console(engine);
        sc_quit_with_error(engine, "%s", error.message);
        return sc_close(engine);
    }
    play(engine);
    if (game->stop)
        game->stop(engine, game->user);
    return sc_close(engine);
}

int sc_run(const sc_game *game, int argc, char **argv) {
    int status;
    sc_engine *engine = sc_open(game, argc, argv, &status);
    return engine ? engine_run(engine) : status;
}
