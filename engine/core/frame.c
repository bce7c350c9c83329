/* Frames and ticks, and screen_connected between them. */
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

enum { ASSUMED_REFRESH_HZ = 60 };

void engine_tell_of_screen(sc_engine *engine) {
    struct controller *control = engine->controller;
    while (!control->is_in_frame && screen_begin_telling(&control->screen, &control->told)) {
        bool is_active = control->screen.view == VIEW_HEARING_TRUE;
        if (is_active) {
            control->needs_picture = control->owes_screen_wake = true;
            control->connects++;
        }
        engine_begin_callback(engine);
        if (control->game.screen_connected)
            control->game.screen_connected(engine, is_active, &control->told.screen,
                                           control->game.user);
        engine_end_callback(engine);
        screen_end_telling(&control->screen);
    }
}

static sc_frame_status wait_for_buffers(sc_engine *engine) {
    struct controller *control = engine->controller;
    sc_frame_status status;
    do {
        engine_tell_of_screen(engine);
        engine_grant_wishes(engine);
        status = pipeline_begin_frame(control->pipe, &control->plan);
    } while (status == SC_FRAME_AWAY && screen_has_news(&control->screen));
    return status;
}

sc_frame_status sc_begin_frame(sc_engine *engine) {
    if (!may_call(engine))
        return SC_FRAME_QUIT;
    struct controller *control = engine->controller;
    engine_drop_frame(engine);
    control->signs.has_stirred = true;
    control->signs.is_resting = false;
    log_hook_deliver(control->log_hook);
    /* Frames fall halfway between ticks, so at equal rates jitter gives none of them 0 or 2. */
    if (control->screen.view == VIEW_LOADING)
        control->ticker.next_at = sc_time(engine) - 0.5 / control->game.tick_rate;
    control->ticker.begun_in_batch = 0;
    engine_grant_wishes(engine);
    screen_start_telling(&control->screen);
    if (control->next_frame_at)
        engine_sleep_until(engine, control->next_frame_at);
    control->next_frame_at = 0;

    sc_frame_status status = wait_for_buffers(engine);
    control->owes_screen_wake = false;
    control->plan_awaits_ticks = status == SC_FRAME_READY && control->plan.period > 0;
    if (status == SC_FRAME_QUIT)
        engine_leave_console(engine);
    if (status == SC_FRAME_READY) {
        control->is_in_frame = true;
        control->keeps_picture = false;
        control->frame_began_at = control->input_read_at = kif_now();
    }
    return status;
}

bool sc_keep_picture(sc_engine *engine) {
    if (!may_call(engine))
        return false;
    struct controller *control = engine->controller;
    control->keeps_picture = control->is_in_frame && !control->needs_picture && !control->overlay &&
                             !input_pointer_has_changed(engine->input);
    return control->keeps_picture;
}

void engine_drop_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (!control->is_in_frame)
        return;
    control->is_in_frame = false;
    pipeline_drop_frame(control->pipe);
    control->dropped_frames++;
}

static bool hand_over(struct controller *control, frame_part part) {
    if (!pipeline_submit_frame(control->pipe, part, control->input_read_at))
        return false;
    if (control->options.renderers == 0)
        pipeline_draw(control->pipe, 0);
    return true;
}

/* No flip will pace the next frame, so the clock must, unless the pacer knows the beat. A dark
 * display spares no target. */
static bool skip_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    float hz =
        control->told.screen.refresh_hz >= 1 ? control->told.screen.refresh_hz : ASSUMED_REFRESH_HZ;
    if (!control->clock.is_virtual && control->plan.period == 0)
        control->next_frame_at = control->frame_began_at + seconds_to_duration(1 / hz);
    if (!control->keeps_picture && render_has_drawn_into_target(engine->render))
        return hand_over(control, FRAME_TARGETS);
    return pipeline_drop_frame(control->pipe);
}

static bool submit_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (control->overlay)
        overlay_draw(control->overlay, engine);
    input_draw_pointer(engine->input, render_open_overlay(engine->render));
    if (!hand_over(control, FRAME_WHOLE))
        return false;
    control->needs_picture = false;
    return true;
}

void sc_end_frame(sc_engine *engine) {
    if (!may_call(engine) || !engine->controller->is_in_frame)
        return;
    struct controller *control = engine->controller;
    control->is_in_frame = false;
    bool is_skipped = control->keeps_picture || console_is_powered_off(control->console);
    if (!(is_skipped ? skip_frame(engine) : submit_frame(engine))) {
        control->dropped_frames++;
        return;
    }

    game_clock_pass_frame(&control->clock);
    if (!is_skipped && control->clock.is_virtual) {
        control->frame_ended_at = sc_time(engine);
        control->frames_submitted++;
    }
    sound_advance(engine->sound, game_clock_now(&control->clock));
    if (++control->frames == sc_frame_limit(engine))
        sc_quit(engine);
}

void engine_end_frame_undrawn(sc_engine *engine) {
    engine->controller->is_in_frame = false;
    hand_over(engine->controller, FRAME_UNDRAWN);
}

void sc_finish_frames(sc_engine *engine) {
    if (may_call(engine))
        pipeline_finish_frames(engine->controller->pipe, KIF_NEVER);
}

/* ---- Ticks ---- */

void sc_begin_tick(sc_engine *engine) {
    if (!may_call(engine))
        return;
    struct controller *control = engine->controller;
    control->input_read_at = kif_now();
    if (input_begin_tick(engine->input, control->ticks++ + control->ticks_slept, sc_time(engine)))
        sc_quit(engine);
}

/* A frame starts early or late in its refresh as costs change, so its ticks go by the refresh. */
static void begin_batch(sc_engine *engine, double tick) {
    struct controller *control = engine->controller;
    const frame_plan *plan = &control->plan;
    double now = sc_time(engine), refresh = 0;
    if (control->plan_awaits_ticks) {
        now -= (double)(kif_now() - (plan->vblank_at - plan->period)) / KIF_SECOND;
        refresh = (double)plan->period / KIF_SECOND;
    }
    control->plan_awaits_ticks = false;
    ticker_begin_batch(&control->ticker, now, tick, refresh);
}

static bool take_due_tick(sc_engine *engine) {
    struct controller *control = engine->controller;
    ticker *ticks = &control->ticker;
    double tick = 1.0 / control->game.tick_rate;
    if (ticks->begun_in_batch == 0)
        begin_batch(engine, tick);
    bool must_yield = ticks->has_idled || screen_has_news(&control->screen);
    return ticker_take(ticks, tick,
                       !control->screen.is_quitting && (ticks->begun_in_batch == 0 || !must_yield));
}

static bool has_a_tick_a_frame(const struct controller *control) {
    return control->clock.is_virtual && control->clock.frame_rate == control->game.tick_rate;
}

bool sc_next_tick(sc_engine *engine) {
    if (!may_call(engine))
        return false;
    struct controller *control = engine->controller;
    ticker *ticks = &control->ticker;
    bool is_due = false;
    if (!engine_is_away(engine) || control->clock.reasons_to_run > 0)
        is_due = has_a_tick_a_frame(control) ? ticks->begun_in_batch == 0 : take_due_tick(engine);
    ticks->begun_in_batch = is_due ? ticks->begun_in_batch + 1 : 0;
    if (is_due)
        sc_begin_tick(engine);
    return is_due;
}

void sc_wait_for_tick(sc_engine *engine) {
    if (!may_call(engine))
        return;
    const struct controller *control = engine->controller;
    if (control->clock.is_virtual || engine_is_paused(engine))
        sc_sleep(engine, 1.0 / control->game.tick_rate);
    else
        sc_sleep(engine, control->ticker.next_at - sc_time(engine));
}
