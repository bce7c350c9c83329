/* Settles what a game asked for: defaults, limits, and the options that overrule it. */
#ifndef ENGINE_CORE_DESCRIPTION_H
#define ENGINE_CORE_DESCRIPTION_H

#include "engine/core/options.h"

bool description_settle(sc_game *game, const engine_options *options, sc_error *error);

#endif
