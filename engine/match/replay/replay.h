/* Reads a replay from memory. */
#ifndef ENGINE_MATCH_REPLAY_REPLAY_H
#define ENGINE_MATCH_REPLAY_REPLAY_H

#include "engine/match/terms/terms.h"

typedef enum replay_ending { REPLAY_COMPLETE, REPLAY_CUT_OFF, REPLAY_DAMAGED } replay_ending;

typedef struct replay {
    match_identity identity;
    match_start start;
    uint32_t length; /* the ticks that can be played */
    replay_ending ending;
    uint32_t present;    /* as of the last row read */
    wire_reader records; /* the playable ones, from the next on */
} replay;

/* Checks the whole file. `bytes` must outlast the replay; `name` is for messages. */
bool replay_open(replay *in, const char *name, const void *bytes, size_t size, sc_error *error);

/* Fails unless these rules, whose defaults are filled in, can play it. */
bool replay_fits_rules(const replay *in, const char *name, const sc_rules *rules, sc_error *error);

/* Call these in turn, starting and ending with the first, for `length` rows. A row's inputs are
 * padded with zeros to `input_size`. */
bool replay_hash_matches(replay *in, uint64_t hash);
void replay_read_row(replay *in, size_t input_size, match_row *row);

#endif
