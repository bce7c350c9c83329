/* A match whose inputs come from several machines. The game's code never runs under the
 * connection's lock, so a slow tick does not hold up the packets. */
#include <stdlib.h>

#include "engine/base/defaults.h"
#include "engine/base/util.h"
#include "engine/core/core.h"
#include "engine/match/match.h"
#include "engine/match/net/connection.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/file/file.h"

enum { DEFAULT_INPUT_DELAY = 2, DEFAULT_TIMEOUT_SECONDS = 5, LONGEST_TIMEOUT_SECONDS = 3600 };

sc_match_desc sc_default_match_desc(void) {
    return (sc_match_desc){.input_delay = DEFAULT_INPUT_DELAY,
                           .timeout = DEFAULT_TIMEOUT_SECONDS,
                           .literal = LITERAL_ZEROS};
}

static bool check_desc(const sc_match_desc *desc, sc_error *error) {
    if (desc->host && desc->players == 1)
        return fail_invalid(error, "a network match has 2 to %d players, not 1",
                            SC_MAX_MATCH_PLAYERS);
    if (desc->input_delay < -1 || desc->input_delay > NET_MAX_INPUT_DELAY)
        return fail_invalid(error, "the input delay is 1 to %d ticks, or -1 for none, not %d",
                            NET_MAX_INPUT_DELAY, desc->input_delay);
    if (!(desc->timeout >= 0 && desc->timeout <= LONGEST_TIMEOUT_SECONDS))
        return fail_invalid(error, "the time-out is up to %d seconds, not %g",
                            LONGEST_TIMEOUT_SECONDS, desc->timeout);
    /* The recording starts with the match; a bad path should not wait until all have joined. */
    return !desc->record || kif_check_writable(desc->record, error);
}

/* Headless, a frame is a tick, so the last frame can wait for the last tick to be confirmed. */
static uint32_t tick_limit_for(const sc_engine *engine, uint32_t wanted) {
    if (!engine_has_virtual_time(engine) || sc_frame_limit(engine) <= sc_ticks(engine))
        return wanted;
    uint64_t frames_left = sc_frame_limit(engine) - sc_ticks(engine);
    return frames_left <= (wanted ? wanted : UINT32_MAX) ? (uint32_t)frames_left : wanted;
}

static bool open_network(sc_match *match, const sc_match_desc *desc, sc_error *error) {
    if (!check_desc(desc, error))
        return false;
    int delay = max_int(int_or_default(desc->literal, desc->input_delay, DEFAULT_INPUT_DELAY), 0);
    double timeout = desc->timeout > 0 ? desc->timeout : DEFAULT_TIMEOUT_SECONDS;
    net_config config = {
        .is_host = desc->host != NULL,
        .identity = match->identity,
        .terms = {match->start, (uint32_t)delay, tick_limit_for(match->engine, desc->tick_limit)},
        .timeout = (int64_t)(timeout * KIF_SECOND),
        .unpaced = engine_has_virtual_time(match->engine)};
    connection *net = connection_open(desc->host ? desc->host : desc->join, &config, error);
    if (!net)
        return false;

    match->source_data = net;
    match->sim.will_guess = true;
    match->info.local_players = 1;
    engine_keep_ticking(match->engine, true);
    if (config.is_host) {
        match->info.players = match->start.players;
        match->info.joined = 1;
        match->own_addresses = connection_addresses(net);
        match->info.port = connection_port(net);
        match_notify(match, "hosting %d players on UDP port %d", match->start.players,
                     match->info.port);
    }
    return true;
}

/* Begins the match once everyone is ready. */
static bool follow_lobby(sc_match *match, sc_error *error) {
    sc_match_info *info = &match->info;
    int joined_before = info->joined;
    const net_peer *peer = connection_lock(match->source_data);
    bool failed = peer->failed, running = peer->running;
    *error = peer->failure;
    info->players = peer->config.terms.start.players;
    info->joined = peer->joined;
    info->first_local_player = peer->player;
    match->start = peer->config.terms.start;
    match->sim.tick_limit = peer->config.terms.tick_limit;
    connection_unlock(match->source_data);

    if (!failed && info->joined != joined_before)
        match_notify(match, "%d of %d players are here", info->joined, info->players);
    return !failed && (!running || match_begin(match, error));
}

static bool play_turn(sc_match *match, const void *input, sc_error *error) {
    connection *net = match->source_data;
    net_turn turn;
    net_take_turn(connection_lock(net), input, kif_now(), &turn);
    connection_unlock(net);
    match->info.stalled = !turn.ticked;
    if (turn.confirmed + turn.guessed > 0 &&
        !simulation_run(&match->sim, turn.rows, turn.confirmed, turn.guessed, error))
        return false;

    net_peer *peer = connection_lock(net);
    net_compare_checkpoint(peer, match->sim.checkpoint, kif_now());
    match->info.round_trip_ms = net_round_trip_ms(peer);
    for (int player = 0; player < match->start.players; player++)
        match->timed_out |= (uint32_t)(peer->streams[player].parting == PARTING_TIMED_OUT)
                            << player;
    bool failed = peer->failed;
    *error = peer->failure;
    connection_unlock(net);
    return !failed;
}

static bool conclude(sc_match *match, sc_error *error) {
    net_peer *peer = connection_lock(match->source_data);
    match->awaits_verdict = !net_conclude(peer, kif_now());
    bool desynced = peer->desynced;
    *error = peer->failure;
    connection_unlock(match->source_data);
    return !desynced;
}

static bool try_to_advance(sc_match *match, const void *input, sc_error *error) {
    const simulation *sim = &match->sim;
    bool sound = sim->confirmed || follow_lobby(match, error);
    if (sound && sim->confirmed && !sim->finished)
        sound = play_turn(match, input, error);
    if (sound && sim->finished)
        sound = conclude(match, error);
    if (!sound) {
        net_leave(connection_lock(match->source_data), kif_now());
        connection_unlock(match->source_data);
    }
    return sound;
}

/* A headless advance is over when it has run its tick; or, at the last, has had it confirmed. */
static bool is_waiting_for_peers(const sc_match *match) {
    const simulation *sim = &match->sim;
    if (sim->finished)
        return match->awaits_verdict;
    return !sim->confirmed || match->info.stalled || sim->tick == sim->tick_limit;
}

static bool advance_network(sc_match *match, const void *input, sc_error *error) {
    static const uint8_t hands_off[SC_MAX_INPUT_BYTES];
    sc_engine *engine = match->engine;
    if (!engine_has_virtual_time(engine))
        return try_to_advance(match, engine_is_away(engine) ? hands_off : input, error);

    int news = connection_news_wake_fd(match->source_data);
    do {
        kif_eventfd_clear(news);
        if (!try_to_advance(match, input, error))
            return false;
    } while (is_waiting_for_peers(match) && engine_wait_for(engine, news, KIF_NEVER));
    return true;
}

static void write_stats(const sc_match *match, const net_counters *counters) {
    const struct {
        const char *key;
        uint64_t value;
    } stats[] = {
        {"net_sent", counters->sent},           {"net_received", counters->received},
        {"net_malformed", counters->malformed}, {"net_stale", counters->stale},
        {"net_foreign", counters->foreign},     {"net_stalls", counters->stalls},
        {"net_pauses", counters->pauses},       {"net_rollbacks", match->sim.rollbacks},
    };
    for (size_t i = 0; i < COUNT_OF(stats); i++)
        sc_stat_number(match->engine, stats[i].key, (double)stats[i].value);
}

static void close_network(sc_match *match) {
    if (!match->source_data)
        return;
    net_counters counters;
    connection_close(match->source_data, &counters);
    write_stats(match, &counters);
    engine_keep_ticking(match->engine, false);
}

const match_source network_source = {open_network, advance_network, close_network};
