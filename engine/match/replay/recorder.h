/* Writes a replay tick by tick, so that a crash loses none of it. */
#ifndef ENGINE_MATCH_REPLAY_RECORDER_H
#define ENGINE_MATCH_REPLAY_RECORDER_H

#include "engine/match/terms/terms.h"
#include "kernel_if/base/report.h"

typedef struct recorder recorder;

/* A failure after this one is a warning in `log`, and the end of the recording. So is reaching
 * `limit` bytes. */
recorder *recorder_open(const char *path, size_t limit, const match_identity *identity,
                        const match_start *start, const kif_log *log, sc_error *error);

void recorder_add(recorder *out, const match_row *row, uint64_t hash_before);

/* NULL is harmless. */
void recorder_close(recorder *out, uint64_t final_hash);

#endif
