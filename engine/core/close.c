/* Ending a run: quitting, the files it leaves, and freeing. */
#include <stdlib.h>
#include <unistd.h>

#include "engine/assets/assets.h"
#include "engine/core/controller.h"
#include "engine/files/loader.h"
#include "engine/match/match.h"

void sc_quit(sc_engine *engine) {
    pipeline_quit(engine->controller->pipe);
}

void sc_quit_with_error(sc_engine *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_say_list(&engine->log, format, arguments);
    va_end(arguments);
    atomic_store(&engine->controller->has_failed, true);
    sc_quit(engine);
}

void engine_leave_console(sc_engine *engine) {
    struct controller *control = engine->controller;
    kif_session_answer_quit();
    sc_quit(engine);
    engine_drop_frame(engine);
    pipeline_finish_last_frames(control->pipe);
    console_stop(control->console);
    engine_wait_for_console(engine, console_has_ended);
    console_join(control->console);
}

static bool write_screenshot(const struct controller *control, sc_error *error) {
    image_view frame = console_last_frame(control->console);
    if (!frame.pixels)
        return sc_fail(error, "no frame was drawn, so \"%s\" was not written",
                       control->options.screenshot);
    return image_file_write(control->options.screenshot, &frame, error);
}

int engine_finish(sc_engine *engine) {
    struct controller *control = engine->controller;
    engine_leave_console(engine);
    matches_close_all(engine);

    sc_error error;
    if (console_failure(control->console))
        sc_quit_with_error(engine, "%s", console_failure(control->console));
    if (!sound_finish(engine->sound, &error))
        sc_quit_with_error(engine, "%s", error.message);
    if (control->options.screenshot && !write_screenshot(control, &error))
        sc_quit_with_error(engine, "%s", error.message);
    if (control->options.stats && !stats_write(engine, control->options.stats, &error))
        sc_quit_with_error(engine, "%s", error.message);
    return atomic_load(&control->has_failed) ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Takes a half-made engine too. Threads end before what they use is freed. */
void engine_free(sc_engine *engine) {
    struct controller *control = engine->controller;
    if (control->console)
        console_destroy(control->console);
    if (engine->loader)
        loader_destroy(engine->loader);
    if (engine->pool && !pool_destroy(engine->pool)) {
        kif_say(&engine->log, "a job has not returned, so the engine's memory stays in use");
        return;
    }
    assets_destroy(engine->assets);
    if (engine->sound)
        sound_destroy(engine->sound);
    if (engine->input)
        input_destroy(engine->input);
    if (control->back_end.window)
        control->back_end.module->destroy(control->back_end.window);
    if (control->pipe)
        pipeline_destroy(control->pipe);
    if (engine->render)
        render_destroy(engine->render);
    if (control->wake_fd >= 0)
        close(control->wake_fd);
    if (control->console_wake_fd >= 0)
        close(control->console_wake_fd);
    overlay_destroy(control->overlay);
    stats_free(&control->stats);
    free(control->options.arguments);
    free(control);
    free(engine);
}

int sc_close(sc_engine *engine) {
    if (!engine)
        return EXIT_FAILURE;
    /* The last callback comes first, since it may call exit(). */
    engine_leave_console(engine);
    exit_list_remove(engine);
    int status = engine_finish(engine);
    engine_free(engine);
    return status;
}
