/* The title's round of screens, flying, and the end of a match. */
#include "screens.h"

#include "menus.h"
#include "session.h"

#include <string.h>

enum {
    TITLE_TICKS = SECONDS(14),
    ATTRACT_TICKS = SECONDS(30),
    SCORES_TICKS = SECONDS(8),
    MENU_PATIENCE = SECONDS(60),
    RESULTS_GUARD = TICK_RATE / 2 /* so that a finger still on the trigger does not skip them */
};

void screens_go_to(app *game, screen next) {
    sc_go_to_state(&game->menus.machine, next);
}

void screens_return_to_title(app *game, screen next) {
    sc_error error;
    game->asked.play = false; /* from here on, Escape does what it does in the menus */
    if (!session_begin_backdrop(game, &error))
        sc_quit_with_error(game->engine, "%s", error.message);
    game->menus.shown = next; /* or this frame would show the backdrop's results */
    screens_go_to(game, next);
}

menu *screens_begin_menu(app *game, const char *title) {
    navigation *menus = &game->menus;
    menu_begin(&menus->list, title, &menus->cursors[menus->shown], menus->keys);
    return &menus->list;
}

/* ---- Title, demo and scores take turns until somebody presses a button ---- */

static void title(sc_machine *machine, void *user) {
    app *game = user;
    if (game->menus.keys.back)
        sc_quit(game->engine);
    else if (game->menus.keys.confirm)
        screens_go_to(game, SCREEN_MAIN_MENU);
    else if (machine->ticks >= TITLE_TICKS)
        screens_go_to(game, SCREEN_ATTRACT);
}

static void attract(sc_machine *machine, void *user) {
    app *game = user;
    if (game->menus.idle_ticks == 0)
        screens_go_to(game, SCREEN_MAIN_MENU);
    else if (machine->ticks >= ATTRACT_TICKS)
        screens_go_to(game, SCREEN_SCORES);
}

static void scores(sc_machine *machine, void *user) {
    app *game = user;
    bool unattended = game->menus.idle_ticks > ATTRACT_TICKS;
    if (game->menus.keys.confirm || game->menus.keys.back)
        screens_go_to(game, SCREEN_MAIN_MENU);
    else if (unattended && machine->ticks >= SCORES_TICKS)
        screens_return_to_title(game, SCREEN_TITLE);
    if (machine->state != SCREEN_SCORES)
        game->menus.new_rank = MOST_SCORES;
}

/* ---- A match ---- */

static void pause_match(app *game, const char *reason) {
    game->menus.pause_reason = reason;
    game->menus.cursors[SCREEN_PAUSED] = 0;
    screens_go_to(game, SCREEN_PAUSED);
}

void screens_interrupt(app *game, const char *reason) {
    if (game->menus.machine.state == SCREEN_FLYING && game->current.purpose == MATCH_PLAYED)
        pause_match(game, reason);
}

bool screens_quit_on_escape(app *game) {
    bool has_menus_behind =
        !game->asked.play && game->current.purpose != MATCH_WATCHED && session_state(game);
    bool quits = !has_menus_behind && sc_key_pressed(game->engine, SC_KEY_ESCAPE);
    if (quits)
        sc_quit(game->engine);
    return quits;
}

static void flying(sc_machine *machine, void *user) {
    app *game = user;
    (void)machine;
    if (screens_quit_on_escape(game))
        return;
    for (int seat = 0; seat < session_audience(game).count; seat++)
        if (sc_gamepad_unplugged(game->engine, seat))
            screens_interrupt(game, "A PAD WAS UNPLUGGED");
    if (sc_key_pressed(game->engine, SC_KEY_ESCAPE) || game->menus.keys.pause)
        pause_match(game, NULL);
}

static high_score team_score(const app *game) {
    const world *state = session_state(game);
    high_score entry = {0};
    if (!state || state->setup.mode != MODE_WAVES)
        return entry;
    entry.wave = (uint32_t)state->wave;
    for (int i = 0; i < state->pilot_count; i++)
        entry.points += (uint32_t)state->pilots[i].score;
    bool remembered = strspn(game->chosen.initials, INITIAL_LETTERS) == INITIALS;
    memcpy(entry.initials, remembered ? game->chosen.initials : "AAA", INITIALS);
    return entry;
}

static void results(sc_machine *machine, void *user) {
    app *game = user;
    navigation *menus = &game->menus;
    if (machine->ticks < RESULTS_GUARD || !(menus->keys.confirm || menus->keys.back))
        return;
    menus->entry = team_score(game);
    menus->cursors[SCREEN_INITIALS] = 0;
    if (game->current.purpose == MATCH_WATCHED)
        sc_quit(game->engine);
    else if (scores_rank(&game->scores, menus->entry.points) < MOST_SCORES)
        screens_return_to_title(game, SCREEN_INITIALS);
    else
        screens_return_to_title(game, SCREEN_MAIN_MENU);
}

static const sc_state screens[SCREEN_COUNT] = {
    [SCREEN_TITLE] = {"title", NULL, title},
    [SCREEN_ATTRACT] = {"attract", NULL, attract},
    [SCREEN_MAIN_MENU] = {"main menu", NULL, main_menu},
    [SCREEN_NEW_MATCH] = {"new match", NULL, new_match_menu},
    [SCREEN_OPTIONS] = {"options", NULL, options_menu},
    [SCREEN_CONTROLS] = {"controls", NULL, controls_menu},
    [SCREEN_SCORES] = {"scores", NULL, scores},
    [SCREEN_FLYING] = {"flying", NULL, flying},
    [SCREEN_PAUSED] = {"paused", NULL, pause_menu},
    [SCREEN_RESULTS] = {"results", NULL, results},
    [SCREEN_INITIALS] = {"initials", NULL, initials_menu},
};

const char *screens_name(const app *game) {
    return screens[game->menus.shown].name;
}

/* ---- Every tick ---- */

/* With nobody there to read the results, the program ends instead. */
static void finish_match(app *game, sc_match_status status) {
    bool headless = sc_is_headless(game->engine);
    if (status == SC_MATCH_FAILED && (headless || game->current.purpose == MATCH_WATCHED))
        sc_quit_with_error(game->engine, "%s", game->current.failure.message);
    else if (headless && (game->current.purpose == MATCH_WATCHED || game->current.networked))
        sc_quit(game->engine);
    screens_go_to(game, SCREEN_RESULTS);
}

static void run_match(app *game) {
    screen now = game->menus.machine.state;
    bool cannot_pause = game->current.networked || game->current.purpose == MATCH_BACKDROP;
    game->current.advanced = false;
    if (game->asked.still || (now != SCREEN_FLYING && !cannot_pause))
        return;
    sc_match_status status = session_advance(game, now == SCREEN_FLYING);
    if (now != SCREEN_RESULTS && (status == SC_MATCH_FINISHED || status == SC_MATCH_FAILED))
        finish_match(game, status);
}

static void run_sound(app *game) {
    const navigation *menus = &game->menus;
    mood wanted = game->current.purpose == MATCH_BACKDROP ? MOOD_MENU : MOOD_PAUSED;
    if (menus->shown == SCREEN_TITLE || menus->shown == SCREEN_SCORES)
        wanted = MOOD_TITLE;
    else if (menus->shown == SCREEN_FLYING || menus->shown == SCREEN_ATTRACT)
        wanted = MOOD_MATCH;
    soundscape_step(&game->sound, wanted, session_state(game), session_audience(game));
    if (menus->list.chosen)
        soundscape_play(&game->sound, NOISE_MENU_CHOOSE);
    else if (menus->list.moved)
        soundscape_play(&game->sound, NOISE_MENU_MOVE);
}

void screens_update(app *game) {
    navigation *menus = &game->menus;
    bool touched = sc_pressed_control(game->engine, SC_ANY_PLAYER).kind != SC_CONTROL_NONE;
    menus->idle_ticks = touched ? 0 : lesser(menus->idle_ticks + 1, MENU_PATIENCE);
    menus->keys = controls_read_menu(game->engine);
    if (menus->machine.state == SCREEN_MAIN_MENU && menus->idle_ticks == MENU_PATIENCE)
        screens_go_to(game, SCREEN_TITLE);
    menus->shown = menus->machine.state;
    menus->list = (menu){0};
    sc_step_machine(&menus->machine, screens, SCREEN_COUNT, game);
    run_sound(game);
    run_match(game);
}

bool screens_start(app *game, sc_error *error) {
    const command_line *asked = &game->asked;
    game->menus.new_rank = MOST_SCORES;
    game->menus.players_choice = greater(asked->players - 1, 0);
    if (!asked->play && !asked->demo && !asked->replay && !asked->host && !asked->join)
        return session_begin_backdrop(game, error);
    game->menus.shown = SCREEN_FLYING;
    screens_go_to(game, SCREEN_FLYING);
    if (!session_begin_as_asked(game, error))
        return false;
    for (int tick = 0; tick < asked->skip && session_advance(game, false) == SC_MATCH_PLAYING;)
        tick++;
    /* A frozen match never advances again, so nothing later would report this. */
    if (asked->still && sc_get_match_info(game->current.match)->status == SC_MATCH_FAILED)
        return sc_fail(error, "%s", game->current.failure.message);
    return true;
}
