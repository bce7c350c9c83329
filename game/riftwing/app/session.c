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
    sc_destroy_changes(game->changes);
    workspace_destroy(game->work);
}

/* ---- The rules, as the engine calls them ---- */

static bool begin_rules(void *state, const sc_match_setup *given, void *user, sc_error *error) {
    (void)user;
    match_setup setup;
    if (given->size != sizeof setup)
        return sc_fail(error, "the match's set-up has %zu bytes, not %zu", given->size,
                       sizeof setup);
    memcpy(&setup, given->bytes, sizeof setup);
    return world_begin(state, given->rules_version, &setup, given->players, error);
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

static bool begin(app *game, match_purpose purpose, match_setup setup, sc_match_desc desc,
                  sc_error *error) {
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
    sc_match *opened = sc_open_match(game->engine, &desc, error);
    if (!opened)
        return false;
    sc_close_match(game->current.match);
    game->current =
        (session){.match = opened, .purpose = purpose, .networked = desc.host || desc.join};
    governor_excuse(&game->pacing);
    memset(&game->show, 0, sizeof game->show);
    memset(&game->display, 0, sizeof game->display);
    return true;
}

/* --seed fixes the first match and, through it, the later ones. Without it each run is new, unless
 * it has to repeat. */
static uint32_t next_seed(app *game) {
    uint64_t seed = game->asked.seed;
    if (!seed && !sc_is_headless(game->engine) && !game->asked.still)
        seed = (uint64_t)time(NULL);
    return (uint32_t)(seed ^ seed >> 32) + game->matches_begun++;
}

bool session_begin_as_asked(app *game, sc_error *error) {
    const command_line *asked = &game->asked;
    match_setup setup = {.seed = next_seed(game),
                         .swarm = (uint32_t)asked->ships,
                         .mode = asked->duel ? MODE_DUEL : MODE_WAVES,
                         .difficulty = (uint8_t)(asked->demo ? NORMAL : game->chosen.difficulty),
                         .endless = asked->demo && !asked->host};
    sc_match_desc desc = {.players = asked->players,
                          .replay = asked->replay,
                          .host = asked->host,
                          .join = asked->join,
                          .record = asked->record,
                          .sync_test = asked->sync_test};
    return begin(game, asked->demo || asked->replay ? MATCH_WATCHED : MATCH_PLAYED, setup, desc,
                 error);
}

bool session_begin_backdrop(app *game, sc_error *error) {
    match_setup setup = {.seed = BACKDROP_SEED, .difficulty = NORMAL, .endless = true};
    return begin(game, MATCH_BACKDROP, setup, (sc_match_desc){0}, error);
}

bool session_begin_played(app *game, match_setup setup, int players, sc_error *error) {
    /* Only a run's first match is recorded: a later one would write over it. */
    sc_match_desc desc = {.players = players,
                          .record = game->matches_begun ? NULL : game->asked.record,
                          .sync_test = game->asked.sync_test};
    setup.seed = next_seed(game);
    return begin(game, MATCH_PLAYED, setup, desc, error);
}

/* ---- Playing ---- */

const world *session_state(const app *game) {
    return sc_match_state(game->current.match);
}

audience session_audience(const app *game) {
    const sc_match_info *info = sc_get_match_info(game->current.match);
    return game->current.networked ? (audience){info->first_local_player, 1}
                                   : (audience){0, info->players};
}

static pilot_input read_player(const app *game, int seat) {
    enum { MENU_THUMB_TICKS = 15 }; /* the button that closed a menu must not waste a missile */
    pilot_input input = controls_read_pilot(game->engine, seat, game->chosen.invert_pitch);
    if (game->menus.machine.ticks < MENU_THUMB_TICKS)
        input.buttons &= (uint8_t)~HOLD_MISSILE;
    return input;
}

sc_match_status session_advance(app *game, bool hands_on) {
    session *current = &game->current;
    const sc_match_info *info = sc_get_match_info(current->match);
    const world *state = session_state(game);
    pilot_input inputs[MAX_PILOTS] = {0};
    for (int seat = 0; state && seat < info->local_players; seat++) {
        if (current->purpose != MATCH_PLAYED)
            inputs[seat] = autopilot(state, info->first_local_player + seat);
        else if (hands_on)
            inputs[seat] = read_player(game, seat);
    }
    hud_step(&game->display);
    sc_match_status status = sc_advance_match(current->match, inputs, &current->failure);
    if (info->notices != current->notices_seen)
        hud_notify(&game->display, info->notice);
    current->notices_seen = info->notices;
    return status;
}
