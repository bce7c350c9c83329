/* Settles what a game asked for: defaults, limits, and the options that overrule it. */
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

/* The first release never read its reserved words, so a program that leaves rubbish in them worked,
 * and must go on working. Rubbish in those that are still reserved gives it away. */
void description_copy(sc_game *copy, const sc_game *game) {
    *copy = *game;
    for (size_t i = 0; i < COUNT_OF(game->reserved); i++) {
        if (game->reserved[i] != 0) {
            copy->log = NULL;
            copy->engine_options = NULL;
        }
    }
}

static bool check_range(const char *field, double value, double max, sc_error *error) {
    return (value >= 0 && value <= max) ||
           fail_invalid(error,
                        "sc_game's %s is %.10g; set it to at most %.10g, or to 0 for the default",
                        field, value, max);
}

static bool check(const sc_game *game, sc_error *error) {
    if ((game->width == 0) != (game->height == 0))
        return fail_invalid(error, "sc_game has only one of width and height; set both or neither");
    return check_range("width", game->width, MAX_PICTURE_SIZE, error) &&
           check_range("height", game->height, MAX_PICTURE_SIZE, error) &&
           check_range("max_height", game->max_height, MAX_PICTURE_SIZE, error) &&
           check_range("scaling", game->scaling, SC_SCALE_STRETCH, error) &&
           check_range("pixel_aspect", game->pixel_aspect, MAX_PIXEL_ASPECT, error) &&
           check_range("tick_rate", game->tick_rate, MAX_TICK_RATE, error) &&
           check_range("channels", game->channels, MAX_GAME_CHANNELS, error) &&
           check_range("channel_bytes", (double)game->channel_bytes, MAX_CHANNEL_BYTES, error);
}

bool description_settle(sc_game *game, const engine_options *options, sc_error *error) {
    if (!check(game, error))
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
