#include "engine/console/display.h"

#include <string.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define FLIP_TIMEOUT (100 * KIF_MILLISECOND)

static bool configure(display_link *link, int index, const placement *on_surface,
                      kif_box destination, sc_error *error) {
    pipeline_output *output = &link->outputs.items[index];
    kif_display_layout layout = {.width = on_surface->surface_width,
                                 .height = on_surface->surface_height,
                                 .destination = destination,
                                 .surface_count = pipeline_surface_count(&link->outputs, index)};
    output->target = (render_target){.placement = *on_surface};
    output->surface_on_screen = layout.surface_count - 1;
    return link->display->ops->configure(link->display, index, &layout, output->surfaces, error);
}

/* Most planes smooth what they scale, and none can be told not to. */
static bool suits_plane(const display_link *link, const placement *on_display) {
    const picture_request *picture = &link->picture;
    placement unscaled = layout_unscaled(on_display);
    kif_box shown = placement_clip(on_display, on_display->box);
    bool is_enlarged =
        unscaled.surface_width * unscaled.surface_height < shown.width * shown.height;
    bool may_be_smooth =
        picture->scaler == SC_SCALER_SMOOTH ||
        (picture->scaler == SC_SCALER_AUTO && picture->scaling != SC_SCALE_INTEGER);
    return is_enlarged && may_be_smooth && picture->scanlines == 0 && !picture->needs_renderers &&
           !link->avoids_plane;
}

/* The plane scales for free where it can; otherwise the renderers do it. */
static bool make_surfaces(display_link *link, int index, const placement *on_display,
                          sc_error *error) {
    if (suits_plane(link, on_display)) {
        placement unscaled = layout_unscaled(on_display);
        if (configure(link, index, &unscaled, placement_clip(on_display, on_display->box), error)) {
            link->plane_scales = true;
            kif_trace(link->config->log, "the display plane scales the picture");
            return true;
        }
        kif_trace(link->config->log, "scaling in software: %s", error->message);
    }
    kif_box whole = {0, 0, on_display->surface_width, on_display->surface_height};
    return configure(link, index, on_display, whole, error);
}

static screen_description describe(const kif_outputs *outputs, const placement *places) {
    screen_description told = {.output_count = outputs->count};
    for (int i = 0; i < outputs->count; i++) {
        const kif_output *output = &outputs->items[i];
        kif_box part = layout_part_shown(&places[i]);
        told.outputs[i] = (sc_output){
            .area = {(float)part.x, (float)part.y, (float)part.width, (float)part.height},
            .display_width = output->width,
            .display_height = output->height,
            .rotation = output->rotation,
            .refresh_hz = (float)output->refresh_millihertz / 1000};
        _Static_assert(sizeof told.outputs[i].name == sizeof output->name, "the name must fit");
        memcpy(told.outputs[i].name, output->name, sizeof output->name);
    }
    const sc_output *first = &told.outputs[0];
    told.screen = (sc_screen){.width = places[0].picture_width,
                              .height = places[0].picture_height,
                              .display_width = first->display_width,
                              .display_height = first->display_height,
                              .rotation = first->rotation,
                              .refresh_hz = first->refresh_hz};
    memcpy(told.screen.name, first->name, sizeof told.screen.name);
    return told;
}

/* 60 Hz is not worth more than 59.94: the first output is the one that matters most. */
static int fastest_of(const kif_outputs *outputs) {
    int best = 0;
    for (int i = 1; i < outputs->count; i++)
        if (outputs->items[i].refresh_millihertz > outputs->items[best].refresh_millihertz * 1.01)
            best = i;
    return best;
}

static void tell_input(const console_config *config, const kif_outputs *outputs,
                       const placement *places, const placement *whole) {
    input_panels panels = config->panels;
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++) {
        _Static_assert(sizeof panels.items[i].connector == KIF_OUTPUT_NAME_BYTES, "it must fit");
        memcpy(panels.items[i].connector, config->display.connectors[i], KIF_OUTPUT_NAME_BYTES);
        if (panels.items[i].connector[0])
            panels.count = i + 1;
    }
    for (int i = 0; i < outputs->count; i++) {
        int position = outputs->items[i].position;
        memcpy(panels.items[position].connector, outputs->items[i].name, KIF_OUTPUT_NAME_BYTES);
        panels.items[position].on_display = places[i];
        panels.count = max_int(panels.count, position + 1);
    }
    if (panels.count == 1)
        panels.count = 0;
    input_set_placement(config->input, whole);
    input_set_panels(config->input, &panels);
}

static void list_modes(kif_display *display, screen_description *told) {
    if (display->ops->list_modes)
        told->mode_count = display->ops->list_modes(display, told->wishes);
    for (int i = 0; i < told->mode_count; i++) {
        const kif_mode *mode = &told->wishes[i];
        told->modes[i] = (sc_mode){mode->width, mode->height, (float)mode->millihertz / 1000,
                                   mode->flags & KIF_INTERLACE, .preferred = mode->is_preferred};
    }
}

/* Gives the picture's place on the first output, or on all that it spans. */
static placement lay_out(const display_link *link, placement *places) {
    if (link->config->spans && link->probed.count > 1)
        return layout_span(&link->picture, &link->probed, places);
    layout_mirror(&link->picture, &link->probed, places);
    return places[0];
}

static void offer(display_link *link, const placement *places, const placement *whole) {
    pipeline_outputs *outputs = &link->outputs;
    outputs->composition =
        link->plane_scales ? (composition){0} : layout_composition(&link->picture, whole);
    for (int i = 0; outputs->composition.width && i < outputs->count; i++)
        outputs->items[i].target.composed = layout_composed(&outputs->composition, &places[i]);
    tell_input(link->config, &link->probed, places, whole);

    screen_description told = describe(&link->probed, places);
    told.plane_scales = link->plane_scales;
    list_modes(link->display, &told);
    for (const sc_output *each = told.outputs; each < told.outputs + told.output_count; each++)
        kif_trace(link->config->log,
                  "connected to %s: %dx%d at %.2f Hz, drawing %dx%d turned by %d", each->name,
                  each->display_width, each->display_height, each->refresh_hz, told.screen.width,
                  told.screen.height, each->rotation);
    pipeline_connect(link->config->pipe, outputs);
    screen_offer(link->config->screen, &told);
}

static bool prepare(display_link *link, placement *places, placement *whole, sc_error *error) {
    const console_config *config = link->config;
    kif_outputs *outputs = &link->probed;
    for (kif_output *each = outputs->items; each < outputs->items + outputs->count; each++)
        if (config->rotations[each->position] != ROTATION_OF_PANEL)
            each->rotation = config->rotations[each->position];
    *whole = lay_out(link, places);

    int leader = fastest_of(outputs);
    link->outputs.count = outputs->count;
    link->outputs.leader = leader;
    link->outputs.frames_in_flight = outputs->has_little_memory ? 1 : config->frames_in_flight;
    link->outputs.refresh_hz = outputs->items[0].refresh_millihertz / 1000.;
    link->outputs.leader_hz = outputs->items[leader].refresh_millihertz / 1000.;
    link->plane_scales = link->has_changed = false;
    for (int i = 0; i < outputs->count; i++)
        if (!make_surfaces(link, i, &places[i], error))
            return false;

    pipeline_output *first = &link->outputs.items[0];
    if (config->keeps_last_frame && !outputs->items[0].ordinary_memory &&
        !capture_make_mirror(&link->capture, &first->surfaces[0]))
        return sc_fail_as(error, SC_ERROR_NO_MEMORY,
                          "out of memory; run without --screenshot and --stats");
    first->target.mirror = link->capture.mirror;
    link->outputs.items[leader].takes_damage = outputs->items[leader].takes_damage;
    return true;
}

static kif_display_status probe_and_prepare(display_link *link, placement *places, placement *whole,
                                            sc_error *error) {
    kif_display *display = link->display;
    do {
        kif_display_status status = display->ops->probe(display, &link->probed, error);
        if (status != KIF_DISPLAY_OK || prepare(link, places, whole, error))
            return status;
    } while (display->ops->economise && display->ops->economise(display));
    return KIF_DISPLAY_FAILED;
}

kif_display_status display_connect(display_link *link, sc_error *error) {
    kif_display *display = link->display;
    placement places[KIF_MAX_OUTPUTS], whole;
    kif_display_status status = display->ops->acquire(display, error);
    if (status != KIF_DISPLAY_OK)
        return status;
    status = probe_and_prepare(link, places, &whole, error);
    if (status != KIF_DISPLAY_OK)
        return status;
    if (link->is_powered_off)
        display->ops->set_power(display, false, IGNORE_ERROR);
    /* The game may be loading, idle or hung, and draw nothing for a long time. */
    if (display->ops->restore_picture)
        display->ops->restore_picture(display);
    offer(link, places, &whole);
    return KIF_DISPLAY_OK;
}

bool display_reuse(display_link *link) {
    link->avoids_plane |= link->has_shown;
    placement places[KIF_MAX_OUTPUTS], whole = lay_out(link, places);
    bool will_do = !link->has_changed && !link->plane_scales &&
                   link->probed.count == 1; /* followers start afresh */
    for (int i = 0; i < link->probed.count; i++) {
        will_do &= !suits_plane(link, &places[i]);
        link->outputs.items[i].target.placement = places[i];
    }
    if (will_do)
        offer(link, places, &whole);
    return will_do;
}

static void collect_flips(display_link *link) {
    int64_t deadline = kif_now() + FLIP_TIMEOUT;
    while (link->flipping && kif_now() < deadline)
        if (kif_wait_readable(&link->display->fd, 1, deadline))
            link->has_changed |= display_dispatch(link); /* it can wait for the next connect */
    link->flipping = 0;
}

void display_disconnect(display_link *link) {
    const console_config *config = link->config;
    if (!screen_has_display(config->screen))
        return;
    bool game_has_it = screen_move(config->screen, SCREEN_DRAINING) == SCREEN_ACTIVE;
    bool is_responsive =
        pipeline_drain(config->pipe, config->worker, kif_now() + config->game_timeout);
    collect_flips(link);
    int last_surface = pipeline_disconnect(config->pipe);
    screen_move(config->screen, SCREEN_PROBING);
    if (game_has_it && is_responsive)
        screen_wait_until_heard(config->screen, kif_now() + config->game_timeout);

    if (config->keeps_last_frame && last_surface >= 0)
        capture_keep(&link->capture, &link->outputs.items[0].surfaces[last_surface]);
    kif_trace(config->log, "disconnected with %d of %d buffers empty",
              pipeline_get_counts(config->pipe).empty, BUFFER_COUNT);
}

static kif_display_status show_next_on(display_link *link, int output, sc_error *error) {
    drawn_frame frame;
    if (!pipeline_take_drawn_frame(link->config->pipe, output, &frame))
        return KIF_DISPLAY_OK;
    bool knows_damage = frame.damage_count >= 0;
    kif_display_status status = link->display->ops->show(
        link->display, output, frame.surface, knows_damage ? frame.damage : NULL,
        knows_damage ? frame.damage_count : 0, error);
    if (status == KIF_DISPLAY_OK)
        link->flipping |= KIF_DISPLAY_SHOWN << output;
    link->has_shown |= status == KIF_DISPLAY_OK;
    if (status == KIF_DISPLAY_OK)
        link->outputs.items[output].surface_on_screen = frame.surface;
    link->failed_shows = status == KIF_DISPLAY_FAILED ? link->failed_shows + 1 : 0;
    return status;
}

kif_display_status display_show_next(display_link *link, sc_error *error) {
    const pipeline_outputs *outputs = &link->outputs;
    kif_display_status status = KIF_DISPLAY_OK;
    int count = screen_has_display(link->config->screen) ? outputs->count : 0;
    for (int i = 0; status == KIF_DISPLAY_OK && i < count; i++)
        status = show_next_on(link, (outputs->leader + i) % count, error);
    return status;
}

bool display_dispatch(display_link *link) {
    unsigned events = link->display->ops->dispatch(link->display);
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++)
        if (events & link->flipping & KIF_DISPLAY_SHOWN << i)
            pipeline_frame_shown(link->config->pipe, i, link->display->has_vblank[i]);
    link->flipping &= ~events;
    return events & KIF_DISPLAY_CHANGED;
}

bool display_set_power(display_link *link, bool on, sc_error *error) {
    if (screen_has_display(link->config->screen) &&
        !link->display->ops->set_power(link->display, on, error))
        return false;
    link->is_powered_off = !on;
    return true;
}
