/* Matches: a deterministic simulation that the engine runs, so that it can also record it, replay
 * it, test it and play it over the network. The game's code is the same for all five:
 *
 *     start:   match = sc_open_match(engine, &(sc_match_desc){.rules = &rules, ...}, error);
 *     update:  sc_advance_match(match, &my_input, NULL);
 *     draw:    const world *shown = sc_match_state(match);
 */
#ifndef SCANOUT_MATCH_H
#define SCANOUT_MATCH_H

#include <scanout/base.h>

#define SC_MAX_MATCH_PLAYERS 4
#define SC_MAX_INPUT_BYTES 32
#define SC_MAX_SETUP_BYTES 1024

/* ---- The rules ---- */

/* How a match begins. The bytes may come from a file or from another machine: check them. */
typedef struct sc_match_setup {
    uint32_t rules_version; /* the rules' own, or an older one that a replay asks for */
    int players;
    const void *bytes;
    size_t size;
    SC_RESERVED(4);
} sc_match_setup;

typedef struct sc_tick {
    uint32_t number; /* the first is 0 */
    uint32_t rules_version;
    int players;
    const void *inputs; /* an array with one input for each player; any bytes are possible */
    uint32_t present;   /* bit n: player n is still in the match. If not, that input is zero */
    bool repeated;      /* this tick has run before: start no sounds or effects again */
    bool confirmed;     /* no input is a guess, and this tick will not run again */
    SC_RESERVED(4);
} sc_tick;

/* A game as a function of its inputs. The state is one flat block with no pointers in it: the
 * engine owns it, copies it and hashes its bytes. Inputs and set-up travel as plain bytes too, so
 * build all three from fixed-width integers. An input of all zeros must mean "hands off". */
typedef struct sc_rules {
    const char *name;        /* at most 31 bytes; a replay or a peer must have the same */
    uint32_t version;        /* raise it whenever the same inputs give another state; default 1 */
    uint32_t oldest_version; /* the oldest whose replays still play; default: `version` */
    size_t state_size;
    size_t input_size; /* of one player for one tick */
    void *user;        /* passed to every callback */

    /* Fills in the first state, which starts as zeros. Returning false refuses the set-up. */
    bool (*begin)(void *state, const sc_match_setup *setup, void *user, sc_error *error);
    /* Runs one tick. The new state may depend on the old one and on the inputs, nothing else. */
    void (*step)(void *state, const sc_tick *tick, void *user);

    /* Optional: true once the match has ended. */
    bool (*is_over)(const void *state, void *user);
    /* Optional: how many leading bytes are in use. The rest is neither copied nor hashed, so
     * `step` must write all of what it takes into use. */
    size_t (*used_size)(const void *state, void *user);
    /* Optional, in place of sc_hash of the used bytes: keeps old replays playing when the state's
     * layout changes. */
    uint64_t (*hash)(const void *state, void *user);
    SC_RESERVED(8);
} sc_rules;

/* ---- Playing ---- */

typedef struct sc_match sc_match;

typedef struct sc_match_desc {
    const sc_rules *rules; /* copied, as is everything here */

    /* A replay brings these four with it, and a joiner gets the host's. */
    int players;       /* default 1, or 2 for a host, who waits until all have joined */
    const void *setup; /* the seed, the map, the mode: whatever `begin` needs */
    size_t setup_size;
    int input_delay; /* network play: ticks until an input counts, to 15; default 2, -1 for none */

    /* At most one of these three. With none, every player is at this machine. */
    const char *replay; /* the path of a recording */
    const char *host;   /* "[ADDRESS:]PORT" to listen on; an IPv6 address goes in brackets */
    const char *join;   /* "HOST:PORT"; looking up a name blocks sc_open_match */

    const char *record;  /* a path to record the match to */
    bool sync_test;      /* run every tick again on a restored copy, and fail if they differ */
    uint32_t tick_limit; /* finish after this many ticks; a host's limit holds for all */
    double timeout;      /* seconds of silence after which a peer counts as gone; default 5 */
    uint32_t literal;    /* set by sc_default_match_desc */
    SC_RESERVED(7);
} sc_match_desc;

/* The defaults, after which an input delay of 0 is none. `players` stays 0, for the default. */
SC_API sc_match_desc sc_default_match_desc(void);

typedef enum sc_match_status {
    SC_MATCH_WAITING, /* for the host or for more players; there is no state yet */
    SC_MATCH_PLAYING,
    SC_MATCH_FINISHED, /* by `is_over`, the tick limit or the replay's end; the state is final */
    SC_MATCH_FAILED    /* refused, cut off from the host, or out of sync; the state stays */
} sc_match_status;

typedef struct sc_match_info {
    sc_match_status status;
    int players, joined;     /* while a joiner has not reached the host, both are 0 */
    int first_local_player;  /* sc_advance_match takes the inputs of `local_players` players, */
    int local_players;       /* from this one on: all, one in network play, none in a replay */
    uint32_t present;        /* bit n: player n is still in the match */
    uint32_t tick;           /* how many ticks sc_match_state has run */
    uint32_t confirmed_tick; /* how many of them rest on no guess */
    uint32_t length;         /* of the replay or by the tick limit, in ticks; or 0 */
    bool stalled;            /* the last advance ran no tick: it was waiting for a peer */
    int port;                /* that a host listens on; useful after asking for port 0 */
    float round_trip_ms;     /* to the host, or a host's worst */

    /* The latest news for the players, such as "player 2 left". The engine also logs it. */
    const char *notice;
    uint32_t notices; /* grows by one with each */
    SC_RESERVED(16);
} sc_match_info;

/* Starts a match. A local match or a replay has its first state at once. While a network match is
 * open, sc_run keeps calling `update` when the screen is away, and the player's input is zero. */
SC_API sc_match *sc_open_match(sc_engine *engine, const sc_match_desc *desc, sc_error *error);

/* Runs the next tick, after correcting any wrong guesses about other players. Call it from every
 * `update`, whatever the status; not calling it pauses a local match or a replay. NULL `inputs`
 * means zeros. SC_MATCH_FAILED comes with `error`.
 *
 * It never blocks, except under --headless without --real-time: there it waits for the peers, and
 * --frames sets the tick limit of a network match, so that all end on the same confirmed tick. */
SC_API sc_match_status sc_advance_match(sc_match *match, const void *inputs, sc_error *error);

/* The state to show, or NULL before the match has begun. Ask again after each advance: it moves.
 * Any thread may ask between two advances. */
SC_API const void *sc_match_state(const sc_match *match);

/* The hash of the state at `confirmed_tick`, which is the same for every peer and replay. */
SC_API uint64_t sc_match_hash(const sc_match *match);

/* Lasts as long as the match, and changes only in sc_advance_match; between those, any thread
 * may ask. With no match, the status is SC_MATCH_FAILED. */
SC_API const sc_match_info *sc_get_match_info(const sc_match *match);

/* For a host's lobby: the addresses that others can `join`, such as "192.168.1.5:7777", IPv4 first.
 * NULL past the last, and for all but a host. They last as long as the match. */
SC_API const char *sc_match_address(const sc_match *match, int index);

/* Ends the recording, takes leave of the peers (two seconds at most), and puts `state_hash`,
 * `confirmed_tick` and the network's counters in the --stats file. From inside the rules, it does
 * so once they have returned. */
SC_API void sc_close_match(sc_match *match);

#endif
