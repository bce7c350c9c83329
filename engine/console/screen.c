#include "engine/console/screen.h"

#include <string.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define FLIP_TIMEOUT (100 * KIF_MILLISECOND)

static bool configure(screen_link *link, const placement *on_surface, kif_box destination,
                      kif_error *error) {
    kif_display_layout layout = {.width = on_surface->surface_width,
                                 .height = on_surface->surface_height,
                                 .destination = destination,
                                 .surface_count = link->config->surface_count};
    link->screen.target.placement = *on_surface;
    return link->display->ops->configure(link->display, &layout, link->screen.surfaces, error);
}

/* The plane scales for free where it can; otherwise the renderers do it. */
static bool make_surfaces(screen_link *link, const placement *on_display, kif_error *error) {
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

static sc_screen describe(const kif_output *output, const placement *on_display) {
    sc_screen screen = {.width = on_display->picture_width,
                        .height = on_display->picture_height,
                        .display_width = output->width,
                        .display_height = output->height,
                        .rotation = on_display->rotation,
                        .refresh_hz = (float)output->refresh_millihertz / 1000};
    _Static_assert(sizeof screen.name == sizeof output->name, "the name must fit");
    memcpy(screen.name, output->name, sizeof screen.name);
    return screen;
}

static bool prepare(screen_link *link, const kif_output *output, kif_error *error) {
    const console_config *config = link->config;
    int rotation = config->rotation == ROTATION_OF_PANEL ? output->rotation : config->rotation;
    placement on_display =
        layout_on_display(&config->picture, output->width, output->height, rotation);
    if (!make_surfaces(link, &on_display, error))
        return false;
    if (config->keeps_last_frame && !output->ordinary_memory &&
        !capture_make_mirror(&link->capture, &link->screen.surfaces[0]))
        return kif_fail(error, "out of memory; run without --screenshot and --stats");

    link->screen.description = describe(output, &on_display);
    link->screen.target.mirror = link->capture.mirror;
    link->screen.target.track_damage = output->takes_damage;
    input_set_placement(config->input, &on_display);
    return true;
}

kif_display_status screen_connect(screen_link *link, kif_error *error) {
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
        display->ops->set_power(display, false, NULL);

    const sc_screen *screen = &link->screen.description;
    kif_trace(link->config->log, "connected to %s: %dx%d at %.2f Hz, drawing %dx%d turned by %d",
              screen->name, screen->display_width, screen->display_height, screen->refresh_hz,
              screen->width, screen->height, screen->rotation);
    link->is_connected = true;
    pipeline_connect(link->config->pipe, &link->screen);
    return KIF_DISPLAY_OK;
}

static void collect_flip(screen_link *link) {
    int64_t deadline = kif_now() + FLIP_TIMEOUT;
    while (link->is_flipping && kif_now() < deadline)
        if (kif_wait_readable(&link->display->fd, 1, deadline))
            screen_dispatch(link); /* a change can wait: the next connect probes anyway */
    link->is_flipping = false;
}

void screen_disconnect(screen_link *link) {
    if (!link->is_connected)
        return;
    const console_config *config = link->config;
    pipeline_drain(config->pipe, config->worker);
    collect_flip(link);
    int last_surface = pipeline_disconnect(config->pipe);
    if (config->keeps_last_frame && last_surface >= 0)
        capture_keep(&link->capture, &link->screen.surfaces[last_surface]);
    link->is_connected = false;
    kif_trace(config->log, "disconnected with %d of %d buffers empty",
              pipeline_get_counts(config->pipe).empty, BUFFER_COUNT);
}

kif_display_status screen_show_next(screen_link *link, kif_error *error) {
    drawn_frame frame;
    if (!link->is_connected || !pipeline_take_drawn_frame(link->config->pipe, &frame))
        return KIF_DISPLAY_OK;
    bool knows_damage = frame.damage_count >= 0;
    kif_display_status status =
        link->display->ops->show(link->display, frame.surface, knows_damage ? frame.damage : NULL,
                                 knows_damage ? frame.damage_count : 0, error);
    link->is_flipping = status == KIF_DISPLAY_OK;
    link->failed_shows = status == KIF_DISPLAY_FAILED ? link->failed_shows + 1 : 0;
    return status;
}

bool screen_dispatch(screen_link *link) {
    unsigned events = link->display->ops->dispatch(link->display);
    if ((events & KIF_DISPLAY_SHOWN) && link->is_flipping) {
        link->is_flipping = false;
        pipeline_frame_shown(link->config->pipe);
    }
    return events & KIF_DISPLAY_CHANGED;
}
