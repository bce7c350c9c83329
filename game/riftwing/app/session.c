/* The same code plays, records, replays and networks a match: the engine tells them apart. */
#include "session.h"

#include "../rules/autopilot.h"

#include <string.h>
#include <time.h>

enum { BACKDROP_SEED = 6 };

/* ---- Observers: sound, effects, the display and rumble know the rules only through these ---- */

static void tell_effects(void *user, uint32_t subject, uint32_t kinds) {
    app *game = user;
    effects_observe(&game->show, game->current.stepped, subject, kinds);
}

static void tell_sound(void *user, uint32_t subject, uint32_t kinds) {
    app *game = user;
    soundscape_observe(&game->sound, game->current.stepped, session_audience(game), subject, kinds);
}

static void tell_hud(void *user, uint32_t subject, uint32_t kinds) {
    app *game = user;
    hud_observe(&game->display, game->current.stepped, subject, kinds);
}

static void tell_pads(void *user, uint32_t subject, uint32_t kinds) {
    app *game = user;
    audience seats = session_audience(game);
    if (game->chosen.rumble && game->current.purpose == MATCH_PLAYED &&
        is_watched(seats, (int)subject))
        controls_rumble(game->engine, (int)subject - seats.first, kinds);
}

bool session_prepare(app *game, sc_error *error) {
    static const struct {
        uint32_t kinds;
        sc_change_handler *handler;
    } observers[] = {{EFFECT_EVENTS, tell_effects},
                     {(uint32_t)SOUND_EVENTS, tell_sound},
                     {HUD_EVENTS, tell_hud},
                     {RUMBLE_EVENTS, tell_pads}};
    game->work = workspace_create(game->engine, error);
    game->changes = game->work ? sc_create_changes(game->engine, error) : NULL;
    bool fine = game->changes != NULL;
    for (int i = 0; fine && i < COUNT_OF(observers); i++)
        fine = sc_add_observer(game->changes, SC_ANY_SUBJECT, observers[i].kinds,
                               observers[i].handler, game, error)
                   .id;
    return fine;
}

void session_release(app *game) {
    sc_close_match(game->current.match);
    session_close_lobby(game);
    sc_destroy_changes(game->changes);
    workspace_destroy(game->work);
}

static void replace_match(app *game, sc_match *match, match_purpose purpose, bool networked) {
    const sc_match_info *info = sc_get_match_info(match);
    sc_close_match(game->current.match);
    game->current = (session){.match = match,
                              .purpose = purpose,
                              .seats = networked ? (audience){info->first_local_player, 1}
                                                 : (audience){0, info->players},
                              .networked = networked,
                              .notices_seen = info->notices};
    game->has_recorded |= purpose != MATCH_BACKDROP;
    governor_excuse(&game->pacing);
    memset(&game->show, 0, sizeof game->show);
    memset(&game->display, 0, sizeof game->display);
}

static match_purpose purpose_of(const match_plan *plan) {
    return plan->is_watched ? MATCH_WATCHED : MATCH_PLAYED;
}

/* ---- The rules, as the engine calls them ---- */

static bool begin_rules(void *state, const sc_match_setup *given, void *user, sc_error *error) {
    app *game = user;
    match_setup setup;
    if (given->size != sizeof setup)
        return sc_fail(error, "the match's set-up has %zu bytes, not %zu", given->size,
                       sizeof setup);
    memcpy(&setup, given->bytes, sizeof setup);
    if (!world_begin(state, given->rules_version, &setup, given->players, error))
        return false;
    /* A lobby's match runs its first tick before the engine returns, so it takes over here. */
    if (game->lobby) {
        replace_match(game, game->lobby, purpose_of(&game->plan), true);
        game->lobby = NULL;
    }
    return true;
}

static double real_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void step_rules(void *state, const sc_tick *tick, void *user) {
    app *game = user;
    double began = real_seconds();
    const event_list *events = world_step(state, tick->inputs, tick->present, game->work);
    game->step_seconds += real_seconds() - began;
    game->steps++;
    if (tick->repeated)
        return;
    game->current.stepped = state;
    game->current.advanced = true;
    game->current.turned += game->current.stepped->ships[session_audience(game).first].turn_rate;
    effects_step(&game->show, state);
    for (int i = 0; i < events->count; i++)
        sc_post_change(game->changes, events->items[i].subject, events->items[i].kind);
    sc_deliver_changes(game->changes, NULL);
}

static bool rules_are_over(const void *state, void *user) {
    (void)user;
    return ((const world *)state)->phase == PHASE_OVER;
}

static size_t rules_used_size(const void *state, void *user) {
    (void)user;
    return world_used_size(state);
}

static uint64_t rules_hash(const void *state, void *user) {
    (void)user;
    return world_hash(state);
}

/* ---- Beginning ---- */

static sc_match *open_match(app *game, match_setup setup, sc_match_desc desc, sc_error *error) {
    sc_rules rules = {.name = "riftwing",
                      .version = RULES_VERSION,
                      .oldest_version = OLDEST_RULES_VERSION,
                      .state_size = sizeof(world),
                      .input_size = sizeof(pilot_input),
                      .user = game,
                      .begin = begin_rules,
                      .step = step_rules,
                      .is_over = rules_are_over,
                      .used_size = rules_used_size,
                      .hash = rules_hash};
    desc.rules = &rules;
    desc.setup = &setup;
    desc.setup_size = sizeof setup;
    return sc_open_match(game->engine, &desc, error);
}

/* --seed fixes the first match and, through it, the later ones. Without it each run is new, unless
 * it has to repeat. */
static uint32_t next_seed(app *game) {
    uint64_t seed = game->asked.seed;
    if (!seed && !sc_is_headless(game->engine) && !game->asked.still)
        seed = (uint64_t)time(NULL);
    return (uint32_t)(seed ^ seed >> 32) + game->matches_begun++;
}

bool session_begin(app *game, match_plan plan, sc_error *error) {
    game->plan = plan;
    plan.setup.seed = next_seed(game);
    /* Only a run's first match is recorded: a later one would write over it. */
    sc_match_desc desc = {.players = plan.players,
                          .replay = plan.replay,
                          .host = plan.venue == VENUE_HOSTED ? plan.address.text : NULL,
                          .join = plan.venue == VENUE_JOINED ? plan.address.text : NULL,
                          .record = game->has_recorded ? NULL : game->asked.record,
                          .sync_test = game->asked.sync_test};
    sc_match *opened = open_match(game, plan.setup, desc, error);
    if (plan.venue != VENUE_HERE)
        game->lobby = opened;
    else if (opened)
        replace_match(game, opened, purpose_of(&plan), false);
    return opened != NULL;
}

bool session_begin_backdrop(app *game, sc_error *error) {
    match_setup setup = {.seed = BACKDROP_SEED,
                         .difficulty = NORMAL,
                         .endless = true,
                         .landscape = (uint8_t)game->landscape};
    sc_match *opened = open_match(game, setup, (sc_match_desc){0}, error);
    if (opened)
        replace_match(game, opened, MATCH_BACKDROP, false);
    return opened != NULL;
}

sc_match_status session_advance_lobby(app *game, sc_error *error) {
    return sc_advance_match(game->lobby, NULL, error);
}

void session_close_lobby(app *game) {
    sc_close_match(game->lobby);
    game->lobby = NULL;
}

/* ---- Playing ---- */

void session_end(app *game) {
    const world *state = session_state(game);
    memmove(&game->last_state, state, world_used_size(state));
    sc_close_match(game->current.match);
    game->current.match = NULL;
    game->current.advanced = false;
}

const world *session_state(const app *game) {
    const world *state = sc_match_state(game->current.match);
    return state ? state : &game->last_state;
}

audience session_audience(const app *game) {
    return game->current.seats;
}

static pilot_input read_player(const app *game, int seat) {
    enum { MENU_THUMB_TICKS = 15 }; /* the button that closed a menu must not waste a missile */
    pilot_input input = controls_read_pilot(game->engine, seat, game->chosen.invert_pitch);
    if (game->menus.has_changed || game->menus.ticks < MENU_THUMB_TICKS)
        input.buttons &= (uint8_t)~HOLD_MISSILE;
    return input;
}

sc_match_status session_advance(app *game, bool hands_on) {
    session *current = &game->current;
    const sc_match_info *info = sc_get_match_info(current->match);
    const world *state = session_state(game);
    pilot_input inputs[MAX_PILOTS] = {0};
    for (int seat = 0; seat < info->local_players; seat++) {
        if (current->purpose != MATCH_PLAYED)
            inputs[seat] = autopilot(state, info->first_local_player + seat);
        else if (hands_on)
            inputs[seat] = read_player(game, seat);
    }
    hud_step(&game->display, state);
    sc_match_status status = sc_advance_match(current->match, inputs, &current->failure);
    if (info->notices != current->notices_seen)
        hud_notify(&game->display, info->notice);
    current->notices_seen = info->notices;
    return status;
}
