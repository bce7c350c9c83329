/* A match: a simulation, and one of three sources of its inputs. */
#ifndef ENGINE_MATCH_MATCH_H
#define ENGINE_MATCH_MATCH_H

#include "engine/base/objects.h"
#include "engine/match/simulation.h"

/* Where the inputs come from: this machine, a replay or the network. */
typedef struct match_source {
    bool (*open)(sc_match *match, const sc_match_desc *desc, sc_error *error);
    /* Returning false fails the match. */
    bool (*advance)(sc_match *match, const void *inputs, sc_error *error);
    /* May be NULL. Called after a failed `open` too. */
    void (*close)(sc_match *match);
} match_source;

extern const match_source replay_source, network_source;

struct sc_match {
    object_header header;
    sc_engine *engine;
    const match_source *source;
    void *source_data;

    match_identity identity;
    match_start start; /* a source may replace the description's before match_begin */
    simulation sim;
    char *record_path;

    sc_match_info info;
    char notice[KIF_MESSAGE_BYTES];
    const struct kif_address_names *own_addresses; /* a host's, or NULL */
    uint32_t announced_present;
    uint32_t timed_out;  /* a bit for each player of whom the source knows that */
    bool awaits_verdict; /* the last tick has run, but the source has yet to check it */
    sc_error failure;

    int depth; /* of calls that run the game's rules */
    bool is_hashing, is_doomed;
};

/* Makes the first state and starts any recording. */
bool match_begin(sc_match *match, sc_error *error);

void match_notify(sc_match *match, const char *format, ...) SC_PRINTF(2);

#endif
