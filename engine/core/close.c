/* Ending a run: quitting, the files it leaves, and freeing. */
#include <stdlib.h>

#include "engine/core/controller.h"
#include "engine/files/loader.h"
#include "engine/files/search.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

void sc_quit(sc_engine *engine) {
    if (!engine_is_open(engine))
        return;
    struct controller *control = engine->controller;
    control->quit_calls++;
    control->screen.is_quitting = true;
    kif_eventfd_signal(control->wake_fd);
    control->quit_calls--;
}

static void quit_as_failed(sc_engine *engine) {
    if (engine_is_open(engine))
        engine->controller->has_failed = true;
    sc_quit(engine);
}

void sc_quit_with_error(sc_engine *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_log_list(engine_log(engine), SC_LOG_ERROR, format, arguments);
    va_end(arguments);
    quit_as_failed(engine);
}

void sc_quit_with_error_plain(sc_engine *engine, sc_error_kind kind, const char *text) {
    kif_log_error(engine_log(engine), kind, "%s", text ? text : "");
    quit_as_failed(engine);
}

static void report_failure(sc_engine *engine, const sc_error *error) {
    sc_quit_with_error_plain(engine, sc_get_error_kind(error), error->message);
}

void engine_leave_console(sc_engine *engine) {
    struct controller *control = engine->controller;
    kif_session_answer_quit();
    sc_quit(engine);
    engine_drop_frame(engine);
    /* Not for ever: the renderers may be stuck in jobs. */
    pipeline_finish_frames(control->pipe, kif_now() + control->game_timeout);
    console_stop(control->console);
    engine_wait_for_console(engine, console_has_ended, true);
    console_join(control->console);
    exit_await(engine);
}

static bool write_screenshot(const struct controller *control, sc_error *error) {
    image_view frame = console_last_frame(control->console);
    if (!frame.pixels)
        return sc_fail(error, "no frame was drawn, so \"%s\" was not written",
                       control->options.screenshot);
    return image_file_write(control->options.screenshot, &frame, error);
}

/* Such as a save. The engine is still whole, and the console is the user's again. */
static void finish_jobs(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (!pool_finish_work(engine->pool, kif_now() + control->jobs_timeout))
        sc_quit_with_error(engine,
                           "jobs were not done %g s after the game's end, and their work is lost; "
                           "wait for them before sc_close",
                           (double)control->jobs_timeout / KIF_SECOND);
}

static int exit_status(const sc_engine *engine) {
    return engine->controller->has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int engine_finish(sc_engine *engine) {
    struct controller *control = engine->controller;
    engine_leave_console(engine);
    finish_jobs(engine);
    objects_end_early(&engine->objects);

    sc_error error;
    if (console_failure(control->console))
        report_failure(engine, console_failure(control->console));
    if (!sound_finish(engine->sound, &error))
        report_failure(engine, &error);
    if (control->options.screenshot && !write_screenshot(control, &error))
        report_failure(engine, &error);
    if (control->options.stats && !stats_write(engine, control->options.stats, &error))
        report_failure(engine, &error);
    return exit_status(engine);
}

/* Takes a half-made engine too. Threads end before what they use is freed. */
void engine_free(sc_engine *engine) {
    struct controller *control = engine->controller;
    console_destroy(control->console);
    log_hook_deliver(control->log_hook);
    log_hook_bypass(control->log_hook);
    loader_destroy(engine->loader);
    if (!pool_destroy(engine->pool)) {
        kif_say(&engine->log, "a job has not returned, so the engine's memory stays in use");
        engine->header.type = &ended_object_type;
        return;
    }
    sound_destroy(engine->sound);
    objects_free(&engine->objects);
    search_destroy(engine->search);
    input_destroy(engine->input);
    if (control->back_end.close)
        control->back_end.close(control->back_end.context);
    pipeline_destroy(control->pipe);
    render_destroy(engine->render);
    log_hook_destroy(control->log_hook);

    while (control->quit_calls > 0)
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
    screen_machine_free(&control->screen);
    kif_close(control->wake_fd);
    kif_close(control->console_wake_fd);
    overlay_destroy(control->overlay);
    stats_free(&control->stats);
    options_free(&control->options);
    free(control->name);
    free(control);
    object_free(engine);
}

int sc_close(sc_engine *engine) {
    if (!engine)
        return EXIT_FAILURE;
    if (!engine_is_open(engine))
        return (int)engine->header.id;
    if (!engine_takes_my_calls(engine) || engine->callback_depth > 0) {
        kif_say(&engine->log, "sc_close: the engine is in use, by a callback that is running or by "
                              "another thread, so it quits instead; call sc_quit here");
        int status = exit_status(engine);
        sc_quit(engine); /* last, since the controller may then free it */
        return status;
    }
    /* The last callback comes first, since it may call exit(). */
    engine_leave_console(engine);
    exit_list_remove(engine);
    int status = engine_finish(engine);
    engine->header.id = (uint32_t)status; /* it is in no table, and the header outlives it */
    engine_free(engine);
    return status;
}
