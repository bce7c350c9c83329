#include "engine/console/display.h"

#include <string.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define FLIP_TIMEOUT (100 * KIF_MILLISECOND)

static bool configure(display_link *link, const placement *on_surface, kif_box destination,
                      sc_error *error) {
    kif_display_layout layout = {.width = on_surface->surface_width,
                                 .height = on_surface->surface_height,
                                 .destination = destination,
                                 .surface_count = link->config->surface_count};
    link->output.target.placement = *on_surface;
    return link->display->ops->configure(link->display, &layout, link->output.surfaces, error);
}

/* The plane scales for free where it can; otherwise the renderers do it. */
static bool make_surfaces(display_link *link, const placement *on_display, sc_error *error) {
    placement unscaled = layout_unscaled(on_display);
    bool is_enlarged = unscaled.surface_width * unscaled.surface_height <
                       on_display->box.width * on_display->box.height;
    if (is_enlarged && !link->config->software_scaling) {
        if (configure(link, &unscaled, on_display->box, error)) {
            kif_trace(link->config->log, "the display plane scales the picture");
            return true;
        }
        kif_trace(link->config->log, "scaling in software: %s", error->message);
    }
    kif_box whole = {0, 0, on_display->surface_width, on_display->surface_height};
    return configure(link, on_display, whole, error);
}

static sc_screen describe(const kif_output *output, const placement *picture) {
    sc_screen screen = {.width = picture->picture_width,
                        .height = picture->picture_height,
                        .display_width = output->width,
                        .display_height = output->height,
                        .rotation = picture->rotation,
                        .refresh_hz = (float)output->refresh_millihertz / 1000};
    _Static_assert(sizeof screen.name == sizeof output->name, "the name must fit");
    memcpy(screen.name, output->name, sizeof screen.name);
    return screen;
}

static bool prepare(display_link *link, const kif_output *output, sc_error *error) {
    const console_config *config = link->config;
    kif_output turned = *output;
    if (config->rotation != ROTATION_OF_PANEL)
        turned.rotation = config->rotation;
    placement on_display = layout_on_display(&config->picture, &turned);
    if (!make_surfaces(link, &on_display, error))
        return false;
    if (config->keeps_last_frame && !output->ordinary_memory &&
        !capture_make_mirror(&link->capture, &link->output.surfaces[0]))
        return sc_fail_as(error, SC_ERROR_NO_MEMORY,
                          "out of memory; run without --screenshot and --stats");

    link->output.target.mirror = link->capture.mirror;
    link->output.target.track_damage = output->takes_damage;
    input_set_placement(config->input, &on_display);
    return true;
}

kif_display_status display_connect(display_link *link, sc_error *error) {
    kif_display *display = link->display;
    kif_output output;
    kif_display_status status = display->ops->acquire(display, error);
    if (status != KIF_DISPLAY_OK)
        return status;
    status = display->ops->probe(display, &output, error);
    if (status != KIF_DISPLAY_OK)
        return status;
    if (!prepare(link, &output, error))
        return KIF_DISPLAY_FAILED;
    if (link->is_powered_off)
        display->ops->set_power(display, false, IGNORE_ERROR);
    /* The game may be loading, idle or hung, and draw nothing for a long time. */
    if (display->ops->restore_picture)
        display->ops->restore_picture(display);

    sc_screen screen = describe(&output, &link->output.target.placement);
    kif_trace(link->config->log, "connected to %s: %dx%d at %.2f Hz, drawing %dx%d turned by %d",
              screen.name, screen.display_width, screen.display_height, screen.refresh_hz,
              screen.width, screen.height, screen.rotation);
    pipeline_connect(link->config->pipe, &link->output);
    screen_offer(link->config->screen, &screen);
    return KIF_DISPLAY_OK;
}

static void collect_flip(display_link *link) {
    int64_t deadline = kif_now() + FLIP_TIMEOUT;
    while (link->is_flipping && kif_now() < deadline)
        if (kif_wait_readable(&link->display->fd, 1, deadline))
            display_dispatch(link); /* a change can wait: the next connect probes anyway */
    link->is_flipping = false;
}

void display_disconnect(display_link *link) {
    const console_config *config = link->config;
    if (!screen_has_display(config->screen))
        return;
    bool game_has_it = screen_move(config->screen, SCREEN_DRAINING) == SCREEN_ACTIVE;
    bool is_responsive =
        pipeline_drain(config->pipe, config->worker, kif_now() + config->game_timeout);
    collect_flip(link);
    int last_surface = pipeline_disconnect(config->pipe);
    screen_move(config->screen, SCREEN_PROBING);
    if (game_has_it && is_responsive)
        screen_wait_until_heard(config->screen, kif_now() + config->game_timeout);

    if (config->keeps_last_frame && last_surface >= 0)
        capture_keep(&link->capture, &link->output.surfaces[last_surface]);
    kif_trace(config->log, "disconnected with %d of %d buffers empty",
              pipeline_get_counts(config->pipe).empty, BUFFER_COUNT);
}

kif_display_status display_show_next(display_link *link, sc_error *error) {
    drawn_frame frame;
    if (!pipeline_take_drawn_frame(link->config->pipe, &frame))
        return KIF_DISPLAY_OK;
    bool knows_damage = frame.damage_count >= 0;
    kif_display_status status =
        link->display->ops->show(link->display, frame.surface, knows_damage ? frame.damage : NULL,
                                 knows_damage ? frame.damage_count : 0, error);
    link->is_flipping = status == KIF_DISPLAY_OK;
    link->failed_shows = status == KIF_DISPLAY_FAILED ? link->failed_shows + 1 : 0;
    return status;
}

bool display_dispatch(display_link *link) {
    unsigned events = link->display->ops->dispatch(link->display);
    if ((events & KIF_DISPLAY_SHOWN) && link->is_flipping) {
        link->is_flipping = false;
        pipeline_frame_shown(link->config->pipe);
    }
    return events & KIF_DISPLAY_CHANGED;
}

bool display_set_power(display_link *link, bool on, sc_error *error) {
    if (screen_has_display(link->config->screen) &&
        !link->display->ops->set_power(link->display, on, error))
        return false;
    link->is_powered_off = !on;
    return true;
}
