#include "engine/match/match.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/match/replay/format.h"
#include "kernel_if/net/udp.h"

#define MAX_STATE_BYTES ((size_t)1 << 30)

/* ---- For the sources ---- */

bool match_begin(sc_match *match, sc_error *error) {
    if (!simulation_begin(&match->sim, &match->start, error))
        return false;
    match->announced_present = match->sim.present;
    match->info.players = match->info.joined = match->start.players;
    if (!match->record_path)
        return true;
    match->sim.recorder = recorder_open(match->record_path, REPLAY_MAX_BYTES, &match->identity,
                                        &match->start, &match->engine->log, error);
    return match->sim.recorder != NULL;
}

void match_notify(sc_match *match, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(match->notice, format, arguments);
    va_end(arguments);
    match->info.notices++;
    kif_say(&match->engine->log, "%s", match->notice);
}

/* ---- Local play ---- */

static bool open_local(sc_match *match, const sc_match_desc *desc, sc_error *error) {
    (void)desc;
    match->info.local_players = match->start.players;
    return match_begin(match, error);
}

static bool advance_local(sc_match *match, const void *inputs, sc_error *error) {
    match_row row = {.present = all_players(match->start.players)};
    memcpy(row.inputs, inputs, (size_t)match->start.players * match->identity.input_size);
    return simulation_run(&match->sim, &row, 1, 0, error);
}

static const match_source local_source = {open_local, advance_local, NULL};

/* ---- Opening and closing ---- */

static bool check_rules(const sc_rules *rules, sc_error *error) {
    if (!rules || !rules->step)
        return fail_invalid(error, "a match needs `rules` with a `step` function");
    if (!rules->name || !*rules->name || strlen(rules->name) >= MATCH_NAME_BYTES)
        return fail_invalid(error, "the rules need a `name` of 1 to %d bytes",
                            MATCH_NAME_BYTES - 1);
    if (rules->state_size == 0 || rules->state_size > MAX_STATE_BYTES)
        return fail_invalid(error, "the rules need a `state_size` from 1 byte to 1 GiB");
    if (rules->input_size == 0 || rules->input_size > SC_MAX_INPUT_BYTES)
        return fail_invalid(error, "the rules need an `input_size` from 1 to %d",
                            SC_MAX_INPUT_BYTES);
    if (rules->oldest_version > 1 && rules->oldest_version > rules->version)
        return fail_invalid(error,
                            "the rules' `oldest_version` is above their `version`; lower it");
    return true;
}

static bool check_desc(const sc_match_desc *desc, sc_error *error) {
    if (!check_rules(desc->rules, error))
        return false;
    if (desc->players < 0 || desc->players > SC_MAX_MATCH_PLAYERS)
        return fail_invalid(error, "a match has 1 to %d players, not %d", SC_MAX_MATCH_PLAYERS,
                            desc->players);
    if (desc->setup_size > SC_MAX_SETUP_BYTES || (desc->setup_size && !desc->setup))
        return fail_invalid(error,
                            "a match's `setup` must point to its `setup_size` bytes, %d at most",
                            SC_MAX_SETUP_BYTES);
    if (!!desc->replay + !!desc->host + !!desc->join > 1)
        return fail_invalid(error, "a match can be replayed, hosted or joined; choose one of them");
    if (desc->replay && desc->record)
        return fail_invalid(error, "a replay cannot be recorded; copy the file instead");
    return true;
}

static void describe(sc_match *match, const sc_match_desc *desc) {
    sc_rules rules = *desc->rules;
    memcpy(match->identity.name, rules.name, strlen(rules.name));
    rules.name = match->identity.name;
    rules.version = rules.version ? rules.version : 1;
    rules.oldest_version = rules.oldest_version ? rules.oldest_version : rules.version;
    match->identity.version = rules.version;
    match->identity.input_size = (uint32_t)rules.input_size;
    match->identity.tick_rate = (uint32_t)sc_get_game(match->engine)->tick_rate;

    match->sim = (simulation){.rules = rules,
                              .version = rules.version,
                              .tick_limit = desc->tick_limit,
                              .sync_test = desc->sync_test};
    match->start.players = desc->players ? desc->players : desc->host ? 2 : 1;
    match->start.setup_size = desc->setup_size;
    if (desc->setup)
        memcpy(match->start.setup, desc->setup, desc->setup_size);
    match->info.notice = match->notice;
    match->source = desc->replay               ? &replay_source
                    : desc->host || desc->join ? &network_source
                                               : &local_source;
}

static void update_info(sc_match *match) {
    const simulation *sim = &match->sim;
    sc_match_info *info = &match->info;
    if (!sim->confirmed)
        return;
    if (info->status != SC_MATCH_FAILED)
        info->status =
            sim->finished && !match->awaits_verdict ? SC_MATCH_FINISHED : SC_MATCH_PLAYING;
    info->present = sim->present;
    info->tick = sim->tick;
    info->confirmed_tick = sim->confirmed_tick;
    info->length = sim->tick_limit;

    uint32_t gone = match->announced_present & ~sim->present;
    match->announced_present = sim->present;
    for (int player = 0; player < sim->players; player++)
        if (gone >> player & 1)
            match_notify(match, "player %d %s", player + 1,
                         match->timed_out >> player & 1 ? "stopped answering and was dropped"
                                                        : "left");
}

/* Between these two the game's rules may run, and may close neither the match nor the engine. */
static void enter(sc_match *match) {
    match->depth++;
    engine_begin_callback(match->engine);
}

static void leave(sc_match *match) {
    engine_end_callback(match->engine);
    if (--match->depth == 0 && match->is_doomed)
        object_destroy(&match->header);
}

/* Ends what `enter` began. */
static void free_match(sc_match *match) {
    recorder_close(match->sim.recorder, simulation_confirmed_hash(&match->sim));
    if (match->source->close)
        match->source->close(match);
    simulation_free(&match->sim);
    free(match->record_path);
    engine_end_callback(match->engine);
    object_free(match);
}

static void end_match(void *object) {
    sc_match *match = object;
    enter(match);
    if (match->sim.confirmed) {
        sc_stat_hash(match->engine, "state_hash", simulation_confirmed_hash(&match->sim));
        sc_stat_number(match->engine, "confirmed_tick", match->sim.confirmed_tick);
    }
    free_match(match);
}

static const object_type match_type = {.destroy = end_match, .needs_engine = true};

static bool open_source(sc_match *match, const sc_match_desc *desc, sc_error *error) {
    match->record_path = desc->record ? strdup(desc->record) : NULL;
    if (desc->record && !match->record_path)
        return fail_no_memory(error);
    return match->source->open(match, desc, error);
}

sc_match *sc_open_match(sc_engine *engine, const sc_match_desc *desc, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(desc, error) ||
        !check_desc(desc, error))
        return NULL;
    sc_match *match = object_create(engine, &match_type, sizeof *match, error);
    if (!match)
        return NULL;
    match->engine = engine;
    describe(match, desc);
    enter(match);
    if (!open_source(match, desc, error)) {
        object_forget(&match->header);
        free_match(match);
        return NULL;
    }
    update_info(match);
    leave(match);
    return match;
}

void sc_close_match(sc_match *match) {
    if (!object_is(match, &match_type) || !may_call(match->engine))
        return;
    match->is_doomed = true;
    if (match->depth == 0)
        object_destroy(&match->header);
}

/* ---- Playing ---- */

sc_match_status sc_advance_match(sc_match *match, const void *inputs, sc_error *error) {
    static const match_row hands_off;
    if (!require_object(match, &match_type, error) || !require_controller(match->engine, error))
        return SC_MATCH_FAILED;
    if (match->depth > 0) {
        fail_invalid(error, "the rules called sc_advance_match; call it from `update` only");
        return SC_MATCH_FAILED;
    }
    enter(match);
    sc_match_info *info = &match->info;
    bool had_failed = info->status == SC_MATCH_FAILED;
    if (info->status == SC_MATCH_WAITING || info->status == SC_MATCH_PLAYING) {
        if (!match->source->advance(match, inputs ? inputs : hands_off.inputs, &match->failure))
            info->status = SC_MATCH_FAILED;
        update_info(match);
    }
    /* A game that passes NULL has the message printed once, not at every tick. */
    if (info->status == SC_MATCH_FAILED && (error || !had_failed))
        fail_because(error, &match->failure);
    sc_match_status status = info->status;
    leave(match);
    return status;
}

const void *sc_match_state(const sc_match *match) {
    return object_is(match, &match_type) ? simulation_shown_state(&match->sim) : NULL;
}

uint64_t sc_match_hash(const sc_match *match) {
    if (!object_is(match, &match_type) || !may_call(match->engine) || match->is_hashing)
        return 0;
    sc_match *used = (sc_match *)match;
    enter(used);
    used->is_hashing = true;
    uint64_t hash = simulation_confirmed_hash(&match->sim);
    used->is_hashing = false;
    leave(used);
    return hash;
}

const char *sc_match_address(const sc_match *match, int index) {
    const kif_address_names *own = object_is(match, &match_type) ? match->own_addresses : NULL;
    return own && index >= 0 && index < own->count ? own->items[index] : NULL;
}

const sc_match_info *sc_get_match_info(const sc_match *match) {
    static const sc_match_info none = {.status = SC_MATCH_FAILED, .notice = ""};
    return object_is(match, &match_type) ? &match->info : &none;
}
