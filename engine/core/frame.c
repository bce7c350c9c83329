/* The frame calls, and screen_connected between them. */
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"

enum { ASSUMED_REFRESH_HZ = 60 };

void engine_deliver_notices(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (!control->takes_notices || control->is_in_frame)
        return;
    control->takes_notices = false;
    screen_notice notice;
    while (pipeline_next_notice(control->pipe, &notice)) {
        control->is_connected = notice.active;
        if (notice.active) {
            control->screen = notice.description;
            control->needs_picture = control->screen_is_news = true;
            control->connects++;
        }
        if (control->game.screen_connected)
            control->game.screen_connected(engine, notice.active, &control->screen,
                                           control->game.user);
        pipeline_confirm_notice(control->pipe, &notice);
    }
    control->takes_notices = true;
}

static sc_frame_status wait_for_buffers(sc_engine *engine) {
    struct controller *control = engine->controller;
    sc_frame_status status;
    do {
        engine_deliver_notices(engine);
        status = pipeline_begin_frame(control->pipe);
    } while (status == SC_FRAME_AWAY && control->takes_notices &&
             pipeline_wants_attention(control->pipe));
    return status;
}

sc_frame_status sc_begin_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    engine_drop_frame(engine);
    control->signs.has_stirred = true;
    control->signs.is_resting = false;
    if (!control->is_connected && control->connects == 0)
        control->takes_notices = true;
    if (control->next_frame_at)
        engine_sleep_until(engine, control->next_frame_at);
    control->next_frame_at = 0;

    sc_frame_status status = wait_for_buffers(engine);
    control->screen_is_news = false;
    if (status == SC_FRAME_QUIT)
        engine_leave_console(engine);
    if (status == SC_FRAME_READY) {
        control->is_in_frame = true;
        control->keeps_picture = false;
        control->frame_began_at = control->input_read_at = kif_now();
    }
    return status;
}

void sc_begin_tick(sc_engine *engine) {
    struct controller *control = engine->controller;
    control->input_read_at = kif_now();
    if (input_begin_tick(engine->input, control->ticks++ + control->ticks_slept, sc_time(engine)))
        sc_quit(engine);
}

bool sc_keep_picture(sc_engine *engine) {
    struct controller *control = engine->controller;
    control->keeps_picture = control->is_in_frame && !control->needs_picture && !control->overlay &&
                             !input_pointer_has_changed(engine->input);
    return control->keeps_picture;
}

void engine_drop_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (control->is_in_frame)
        pipeline_drop_frame(control->pipe);
    control->is_in_frame = false;
}

/* No flip will pace the next frame, so the clock must. */
static bool skip_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    float hz = control->screen.refresh_hz >= 1 ? control->screen.refresh_hz : ASSUMED_REFRESH_HZ;
    if (!engine->headless)
        control->next_frame_at = control->frame_began_at + seconds_to_duration(1 / hz);
    return pipeline_drop_frame(control->pipe);
}

static bool submit_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (control->overlay)
        overlay_draw(control->overlay, engine);
    input_draw_pointer(engine->input, render_open_overlay(engine->render));
    if (!pipeline_submit_frame(control->pipe, control->input_read_at))
        return false;
    if (control->options.renderers == 0)
        pipeline_draw(control->pipe, 0);
    control->needs_picture = false;
    return true;
}

void sc_end_frame(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (!control->is_in_frame)
        return;
    control->is_in_frame = false;
    bool is_skipped = control->keeps_picture || control->is_powered_off;
    if (!(is_skipped ? skip_frame(engine) : submit_frame(engine)))
        return;

    game_clock_pass_frame(&control->clock);
    sound_advance(engine->sound, game_clock_now(&control->clock));
    if (++control->frames == sc_frame_limit(engine))
        sc_quit(engine);
}

void sc_finish_frames(sc_engine *engine) {
    pipeline_finish_frames(engine->controller->pipe);
}
