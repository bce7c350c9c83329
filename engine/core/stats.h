/* The --stats file: the engine's figures, and those that the game adds. */
#ifndef ENGINE_CORE_STATS_H
#define ENGINE_CORE_STATS_H

#include <scanout/base.h>

#include "engine/base/names.h"
#include "engine/files/image_file.h"

typedef struct game_stat {
    char *key;
    char *text; /* NULL for a number */
    double number;
} game_stat;

typedef struct game_stats {
    game_stat *items;
    size_t count, capacity;
    name_index keys;
} game_stats;

uint64_t stats_frame_hash(image_view frame);

/* After the console thread and the mixer have ended. */
bool stats_write(sc_engine *engine, const char *path, sc_error *error);
void stats_free(game_stats *stats);

#endif
