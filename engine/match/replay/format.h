/* The layout of a replay file; docs/replays.md spells it out. */
#ifndef ENGINE_MATCH_REPLAY_FORMAT_H
#define ENGINE_MATCH_REPLAY_FORMAT_H

#include "engine/match/terms/terms.h"

#define REPLAY_MAGIC "SCREPLAY"

enum {
    REPLAY_MAGIC_BYTES = sizeof REPLAY_MAGIC - 1,
    REPLAY_FORMAT = 1,
    REPLAY_BLOCK_TICKS = 60, /* between two full hashes */
    REPLAY_MAX_BYTES = 256 << 20,
};

typedef enum replay_record {
    REPLAY_TICK = 'T',
    REPLAY_HASH = 'H',
    REPLAY_END = 'E',
} replay_record;

/* Each tick carries this much of the hash before it, so that a divergence has an exact tick. */
static inline uint16_t replay_short_hash(uint64_t hash) {
    return (uint16_t)hash;
}

#endif
