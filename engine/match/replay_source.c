/* A match whose inputs come from a recording. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/match/match.h"
#include "engine/match/replay/format.h"
#include "engine/match/replay/replay.h"
#include "kernel_if/file/file.h"

typedef struct playback {
    kif_file file;
    replay replay;
    char path[];
} playback;

static bool fail_diverged(const playback *play, const simulation *sim, sc_error *error) {
    static const char fix[] = "the game is not deterministic, or its rules have changed without a "
                              "new version number";
    if (sim->confirmed_tick == 0)
        return sc_fail(error, "%s diverges before its first tick: %s", play->path, fix);
    return sc_fail(error, "%s diverges at tick %" PRIu32 ": %s", play->path,
                   sim->confirmed_tick - 1, fix);
}

/* Compares the state with the recorded one, and deals with the end of the file. */
static bool check_progress(sc_match *match, sc_error *error) {
    playback *play = match->source_data;
    simulation *sim = &match->sim;
    if (!replay_hash_matches(&play->replay, simulation_confirmed_hash(sim)) ||
        (sim->finished && sim->confirmed_tick < sim->tick_limit))
        return fail_diverged(play, sim, error);
    if (sim->confirmed_tick < play->replay.length)
        return true;

    sim->finished = true;
    if (play->replay.ending == REPLAY_DAMAGED)
        return fail_damaged(error,
                            "%s is damaged after its first %" PRIu32 " ticks; get another copy",
                            play->path, play->replay.length);
    if (play->replay.ending == REPLAY_CUT_OFF)
        match_notify(match, "%s is cut off after %" PRIu32 " ticks", play->path,
                     play->replay.length);
    return true;
}

static bool open_replay(sc_match *match, const sc_match_desc *desc, sc_error *error) {
    size_t path_size = strlen(desc->replay) + 1;
    playback *play = match->source_data = calloc(1, sizeof *play + path_size);
    if (!play)
        return fail_no_memory(error);
    memcpy(play->path, desc->replay, path_size);

    simulation *sim = &match->sim;
    if (!kif_read_file(play->path, REPLAY_MAX_BYTES, &play->file, error))
        return false;
    if (!replay_open(&play->replay, play->path, play->file.bytes, play->file.size, error) ||
        !replay_fits_rules(&play->replay, play->path, &sim->rules, error))
        return false;

    match->start = play->replay.start;
    sim->version = play->replay.identity.version;
    if (!sim->tick_limit || sim->tick_limit > play->replay.length)
        sim->tick_limit = play->replay.length;
    return match_begin(match, error) && check_progress(match, error);
}

static bool advance_replay(sc_match *match, const void *inputs, sc_error *error) {
    (void)inputs;
    playback *play = match->source_data;
    match_row row;
    replay_read_row(&play->replay, match->identity.input_size, &row);
    return simulation_run(&match->sim, &row, 1, 0, error) && check_progress(match, error);
}

static void close_replay(sc_match *match) {
    playback *play = match->source_data;
    if (play)
        free(play->file.bytes);
    free(play);
}

const match_source replay_source = {open_replay, advance_replay, close_replay};
