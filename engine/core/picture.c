/* The picture and the display's mode while the game runs, their timing, and reading back. */
#include <math.h>

#include "engine/core/controller.h"

static const double NEAR_RATE = 0.02;

picture_request engine_picture_request(const struct controller *control) {
    const sc_picture *picture = &control->wishes.picture;
    return (picture_request){
        picture->width,         picture->height,
        picture->max_height,    picture->scaling,
        picture->pixel_aspect,  picture->scaler,
        picture->scanlines,     control->options.software_scaling || control->wishes.has_interface,
        picture->max_short_side};
}

int engine_first_frame_rate(const struct controller *control) {
    int refresh_hz = control->outputs.modes.modes[0].refresh_hz;
    return refresh_hz ? refresh_hz : control->game.tick_rate;
}

static void grant_latest(sc_engine *engine) {
    struct controller *control = engine->controller;
    display_wishes wishes = control->wishes; /* a copy, since a callback may wish again */
    control->wishes.is_picture_new = control->wishes.is_mode_new = false;
    if (wishes.is_mode_new)
        game_clock_set_frame_rate(&control->clock, wishes.mode.width
                                                       ? (wishes.mode.millihertz + 500) / 1000
                                                       : engine_first_frame_rate(control));
    sc_finish_frames(engine);
    console_request request = {.kind = wishes.is_mode_new ? CONSOLE_SET_MODE : CONSOLE_SET_PICTURE,
                               .picture = engine_picture_request(control),
                               .mode = wishes.mode.width ? &wishes.mode : NULL};
    engine_ask_console(engine, request, IGNORE_ERROR);
    if (control->screen.view == VIEW_LOADING)
        control->told = screen_on_offer(&control->screen);
}

/* Twice at the most: a callback may answer one change with another, but not for ever. */
void engine_grant_wishes(sc_engine *engine) {
    const struct controller *control = engine->controller;
    for (int round = 0; round < 2 && !control->is_in_frame && engine->callback_depth == 0; round++)
        if (control->wishes.is_picture_new || control->wishes.is_mode_new)
            grant_latest(engine);
}

/* ---- The picture ---- */

sc_picture sc_get_picture(const sc_engine *engine) {
    return engine_is_open(engine) ? engine->controller->wishes.picture : (sc_picture){0};
}

static bool looks_the_same(const sc_picture *one, const sc_picture *other) {
    return one->width == other->width && one->height == other->height &&
           one->max_height == other->max_height && one->scaling == other->scaling &&
           one->pixel_aspect == other->pixel_aspect && one->scaler == other->scaler &&
           one->scanlines == other->scanlines && one->max_short_side == other->max_short_side;
}

bool sc_set_picture(sc_engine *engine, const sc_picture *picture, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(picture, error) ||
        !description_check_picture("sc_picture", picture, error))
        return false;
    display_wishes *wishes = &engine->controller->wishes;
    wishes->is_picture_new |= !looks_the_same(picture, &wishes->picture);
    wishes->picture = *picture;
    render_keep_pictures(engine->render, picture->readable);
    engine_grant_wishes(engine);
    return true;
}

sc_channel *sc_open_interface(sc_engine *engine) {
    if (!may_call(engine) || !engine->controller->is_in_frame)
        return NULL;
    struct controller *control = engine->controller;
    control->wishes.has_interface = true;
    control->wishes.is_picture_new |= control->told.plane_scales;
    return render_open_interface(engine->render, engine);
}

/* ---- Modes ---- */

const sc_mode *sc_get_mode(const sc_engine *engine, int index) {
    if (!engine_is_open(engine))
        return NULL;
    const screen_description *told = &engine->controller->told;
    return index >= 0 && index < told->mode_count ? &told->modes[index] : NULL;
}

/* Its place in the list, or -1. Interlace decides only between equal rates. */
static int find_mode(const screen_description *told, const sc_mode *wanted) {
    bool has_size = wanted->width || wanted->height;
    int width = has_size ? wanted->width : told->screen.display_width;
    int height = has_size ? wanted->height : told->screen.display_height;
    double hz = wanted->refresh_hz != 0 ? wanted->refresh_hz : told->screen.refresh_hz;
    double least = wanted->refresh_hz != 0 ? NEAR_RATE * hz : INFINITY;
    int best = -1;
    for (int i = 0; i < told->mode_count; i++) {
        const sc_mode *mode = &told->modes[i];
        double distance =
            fabs(mode->refresh_hz - hz) + (mode->interlaced != wanted->interlaced) * 0.1;
        if (mode->width == width && mode->height == height && distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

bool sc_set_mode(sc_engine *engine, const sc_mode *mode, sc_error *error) {
    if (!require_controller(engine, error))
        return false;
    struct controller *control = engine->controller;
    const screen_description *told = &control->told;
    int index = mode ? find_mode(told, mode) : 0;
    if (index < 0)
        return fail_unsupported(
            error,
            "the display has no mode near %dx%d at %g Hz; sc_get_mode lists those that it has",
            mode->width ? mode->width : told->screen.display_width,
            mode->height ? mode->height : told->screen.display_height,
            mode->refresh_hz != 0 ? mode->refresh_hz : told->screen.refresh_hz);
    kif_mode wish = mode ? told->wishes[index] : (kif_mode){0}, *last = &control->wishes.mode;
    control->wishes.is_mode_new |= wish.width != last->width || wish.height != last->height ||
                                   wish.millihertz != last->millihertz || wish.flags != last->flags;
    *last = wish;
    engine_grant_wishes(engine);
    return true;
}

sc_timing sc_get_timing(const sc_engine *engine) {
    if (!may_call(engine))
        return (sc_timing){0};
    const struct controller *control = engine->controller;
    if (control->clock.is_virtual)
        return (sc_timing){control->frame_ended_at, control->clock.frame_rate,
                           .frames_shown = control->frames_submitted};
    cadence beat = pipeline_get_cadence(control->pipe);
    double age = (double)(kif_now() - beat.shown_at) / KIF_SECOND;
    return (sc_timing){beat.frames_shown ? fmax(sc_time(engine) - age, 0) : 0,
                       cadence_measured_hz(&beat), beat.frames_shown,
                       .frames_missed = beat.frames_missed};
}

/* ---- What must wait for the renderers ---- */

sc_channel *sc_open_target(sc_engine *engine, sc_texture target, sc_error *error) {
    if (!require_controller(engine, error))
        return NULL;
    if (engine->controller->is_in_frame) {
        fail_invalid(error,
                     "sc_open_target: a frame has been begun; within one, use sc_begin_target");
        return NULL;
    }
    pipeline_wait_until_drawn(engine->controller->pipe);
    return render_open_target(engine->render, engine, target, error);
}

bool sc_read_texture(sc_engine *engine, sc_texture handle, sc_color *pixels, size_t pitch,
                     sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(pixels, error))
        return false;
    if (render_is_target(engine->render, handle))
        pipeline_wait_until_drawn(engine->controller->pipe);
    return render_read_texture(engine->render, handle, pixels, pitch, error);
}

bool sc_read_picture(sc_engine *engine, sc_color *pixels, size_t pitch, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(pixels, error))
        return false;
    const sc_screen *screen = sc_get_screen(engine);
    pipeline_wait_until_drawn(engine->controller->pipe);
    return render_read_picture(engine->render, screen->width, screen->height, pixels, pitch, error);
}
