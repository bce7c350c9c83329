/* Settles what a game asked for: defaults, limits, and the options that overrule it. */
#include "engine/base/defaults.h"
#include "engine/base/util.h"
#include "engine/core/options.h"
#include "engine/render/render.h"

enum {
    DEFAULT_TICK_RATE = 60,
    MAX_TICK_RATE = 10000,
    DEFAULT_CHANNELS = 4,
    MAX_GAME_CHANNELS = 16,
    DEFAULT_CHANNEL_BYTES = 16 << 20,
    MAX_CHANNEL_BYTES = 1 << 30,
    MAX_PIXEL_ASPECT = 16
};

void description_copy(sc_game *copy, const sc_game *game) {
    *copy = *game;
    if (has_rubbish(game)) {
        copy->log = NULL;
        copy->engine_options = NULL;
        copy->max_short_side = 0;
    }
}

static bool check_range(const char *owner, const char *field, double value, double max,
                        sc_error *error) {
    return (value >= 0 && value <= max) ||
           fail_invalid(error, "%s's %s is %.10g; set it to at most %.10g, or to 0 for the default",
                        owner, field, value, max);
}

bool description_check_picture(const char *owner, const sc_picture *picture, sc_error *error) {
    if ((picture->width == 0) != (picture->height == 0))
        return fail_invalid(error, "%s has only one of width and height; set both or neither",
                            owner);
    return check_range(owner, "width", picture->width, MAX_PICTURE_SIZE, error) &&
           check_range(owner, "height", picture->height, MAX_PICTURE_SIZE, error) &&
           check_range(owner, "max_height", picture->max_height, MAX_PICTURE_SIZE, error) &&
           check_range(owner, "max_short_side", picture->max_short_side, MAX_PICTURE_SIZE, error) &&
           check_range(owner, "scaling", picture->scaling, SC_SCALE_STRETCH, error) &&
           check_range(owner, "pixel_aspect", picture->pixel_aspect, MAX_PIXEL_ASPECT, error) &&
           check_range(owner, "scaler", picture->scaler, SC_SCALER_SHARP, error) &&
           check_range(owner, "scanlines", picture->scanlines, 1, error);
}

sc_picture description_picture(const sc_game *game, const engine_options *options) {
    return (sc_picture){game->width,
                        game->height,
                        game->max_height,
                        game->scaling,
                        game->pixel_aspect,
                        (sc_scaler)options->scaler,
                        .scanlines = (float)options->scanlines / 100,
                        .max_short_side = game->max_short_side};
}

static bool check(const sc_game *game, const engine_options *options, sc_error *error) {
    sc_picture picture = description_picture(game, options);
    return description_check_picture("sc_game", &picture, error) &&
           check_range("sc_game", "tick_rate", game->tick_rate, MAX_TICK_RATE, error) &&
           check_range("sc_game", "channels", game->channels, MAX_GAME_CHANNELS, error) &&
           check_range("sc_game", "channel_bytes", (double)game->channel_bytes, MAX_CHANNEL_BYTES,
                       error);
}

bool description_settle(sc_game *game, const engine_options *options, sc_error *error) {
    if (!check(game, options, error))
        return false;
    if (game->tick_rate == 0)
        game->tick_rate = DEFAULT_TICK_RATE;
    if (game->channels == 0)
        game->channels = DEFAULT_CHANNELS;
    if (game->channel_bytes == 0)
        game->channel_bytes = DEFAULT_CHANNEL_BYTES;

    if (options->render_size.width > 0) {
        game->width = options->render_size.width;
        game->height = options->render_size.height;
    }
    if (options->scaling != NOT_GIVEN)
        game->scaling = (sc_scaling)options->scaling;
    game->low_latency |= options->low_latency;
    return true;
}
