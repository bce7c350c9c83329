/* The title's round of screens, flying, and what is done for every screen. */
#include "screens.h"

#include "../ui/theme.h"
#include "lobby.h"
#include "menus.h"
#include "results.h"
#include "session.h"

#include <stdio.h>

enum {
    TITLE_TICKS = SECONDS(14),
    ATTRACT_TICKS = SECONDS(30),
    SCORES_TICKS = SECONDS(8),
    RESULTS_PATIENCE = SECONDS(30),
    MENU_PATIENCE = SECONDS(60),
    LONG_PATIENCE = SECONDS(600) /* where a player waits for others, or has a match to go back to */
};

/* ---- The title, the demo and the scores take turns until somebody presses a button ---- */

static void title(app *game) {
    if (controls_quit(game->engine))
        sc_quit(game->engine);
    else if (controls_confirm(game->engine))
        screens_go_to(game, SCREEN_MAIN_MENU);
    else if (game->menus.ticks >= TITLE_TICKS)
        screens_go_to(game, SCREEN_ATTRACT);
}

static void attract(app *game) {
    if (controls_any_pressed(game->engine))
        screens_go_to(game, SCREEN_MAIN_MENU);
    else if (game->menus.ticks >= ATTRACT_TICKS)
        screens_go_to(game, SCREEN_SCORES);
}

static void scores(app *game) {
    navigation *menus = &game->menus;
    scores_page(game);
    if (menus->came_from != SCREEN_ATTRACT || menus->idle_ticks < SCORES_TICKS)
        return;
    screens_restart_backdrop(game);
    screens_go_to(game, SCREEN_TITLE);
}

/* ---- A match ---- */

static void pause_match(app *game, const char *reason) {
    game->menus.pause_reason = reason;
    screens_go_to(game, SCREEN_PAUSED);
}

void screens_interrupt(app *game, const char *reason) {
    if (game->menus.next == SCREEN_FLYING && game->current.purpose == MATCH_PLAYED)
        pause_match(game, reason);
}

bool screens_quit_on_escape(app *game) {
    const command_line *asked = &game->asked;
    bool has_no_menus =
        game->lobby ? skips_menus(asked) : asked->play || game->current.purpose == MATCH_WATCHED;
    bool quits = has_no_menus && sc_key_pressed(game->engine, SC_KEY_ESCAPE);
    if (quits)
        sc_quit(game->engine);
    return quits;
}

static void flying(app *game) {
    if (screens_quit_on_escape(game))
        return;
    for (int seat = 0; seat < session_audience(game).count; seat++)
        if (sc_gamepad_unplugged(game->engine, seat))
            screens_interrupt(game, "A pad was unplugged.");
    if (controls_pause(game->engine) || controls_tapped(game->engine))
        pause_match(game, NULL);
}

/* ---- Every screen ---- */

static const struct {
    const char *name;
    void (*step)(app *game);
    int patience;       /* ticks without input before the attract mode; 0 for ever */
    float width, lines; /* of its page, and of the screen's height, in lines of text */
    const char *keys;   /* of its text field */
} screens[SCREEN_COUNT] = {
    [SCREEN_TITLE] = {"title", .step = title},
    [SCREEN_ATTRACT] = {"attract", .step = attract},
    [SCREEN_MAIN_MENU] = {"main menu", .step = main_menu, MENU_PATIENCE, 16, 19},
    [SCREEN_NEW_MATCH] = {"new match", .step = new_match_menu, MENU_PATIENCE, 20, 21},
    [SCREEN_HOST] = {"host", .step = host_menu, MENU_PATIENCE, 22, 21, ADDRESS_KEYS},
    [SCREEN_JOIN] = {"join", .step = join_menu, MENU_PATIENCE, 22, 21, ADDRESS_KEYS},
    [SCREEN_LOBBY] = {"lobby", .step = lobby_page, LONG_PATIENCE, 22, 21},
    [SCREEN_NO_MATCH] = {"no match", .step = no_match_page, MENU_PATIENCE, 20, 21},
    [SCREEN_OPTIONS] = {"options", .step = options_menu, MENU_PATIENCE, 22, 22},
    [SCREEN_CONTROLS] = {"controls", .step = controls_menu, MENU_PATIENCE, 24, 27},
    [SCREEN_SCORES] = {"scores", .step = scores, MENU_PATIENCE, 19, 22},
    [SCREEN_FLYING] = {"flying", .step = flying},
    [SCREEN_PAUSED] = {"paused", .step = pause_menu, LONG_PATIENCE, 14, 21},
    [SCREEN_RESULTS] = {"results", .step = results_page, RESULTS_PATIENCE, 24, 21},
    [SCREEN_INITIALS] = {"initials", .step = initials_page, MENU_PATIENCE, 18, 21, INITIAL_KEYS},
};

const char *screens_name(const app *game) {
    return screens[game->menus.shown].name;
}

void screens_go_to(app *game, screen next) {
    game->menus.came_from = game->menus.next;
    game->menus.has_changed = true;
    game->menus.idle_ticks = 0;
    game->menus.next = next;
    settings_save(&game->chosen, game->engine);
}

void screens_cut_to(app *game, screen next) {
    screens_go_to(game, next);
    game->menus.shown = next;
}

void screens_restart_backdrop(app *game) {
    sc_error error;
    if (!session_begin_backdrop(game, &error))
        sc_quit_with_error(game->engine, "%s", error.message);
}

void screens_leave_match(app *game, screen next) {
    command_line *asked = &game->asked;
    asked->play = asked->demo = false; /* from here on, the game is as if begun at the title */
    asked->replay = asked->host = asked->join = NULL;
    session_close_lobby(game);
    screens_cut_to(game, next);
    if (game->current.purpose != MATCH_BACKDROP)
        screens_restart_backdrop(game);
}

void screens_launch(app *game, match_plan plan) {
    sc_error error;
    if (plan.venue != VENUE_HERE) {
        screens_leave_match(game, SCREEN_LOBBY);
        if (!session_begin(game, plan, &error))
            lobby_fail(game, &error);
    } else if (session_begin(game, plan, &error)) {
        screens_cut_to(game, SCREEN_FLYING);
    } else {
        sc_quit_with_error(game->engine, "%s", error.message);
    }
}

sc_ui *screens_begin_page(app *game, const char *title) {
    navigation *menus = &game->menus;
    sc_theme theme = menu_theme(sc_get_screen(game->engine), screens[menus->shown].lines);
    theme.actions = controls_menu_actions;
    theme.keys = screens[menus->shown].keys;
    theme.only_keys = theme.keys != NULL;
    if (!title)
        theme.backdrop = SC_TRANSPARENT;
    sc_set_theme(menus->ui, &theme);
    sc_begin_page(menus->ui, screens_name(game), screens[menus->shown].width);
    sc_ui_panel(menus->ui, title);
    menus->page_of = menus->shown;
    return menus->ui;
}

bool screens_offer(app *game, const char *label, screen before) {
    sc_ui *ui = game->menus.ui;
    sc_ui_row(ui);
    bool is_chosen = label && sc_ui_button(ui, label);
    if (sc_ui_button(ui, "Back") || sc_ui_back(ui))
        screens_go_to(game, before);
    sc_ui_end(ui);
    return is_chosen;
}

/* ---- Every tick ---- */

static void run_screen(app *game) {
    navigation *menus = &game->menus;
    menus->ticks = menus->has_changed ? 0 : menus->ticks + 1;
    menus->has_changed = false;
    menus->shown = menus->next;
    menus->page_of = SCREEN_COUNT;
    screens[menus->shown].step(game);
    if (menus->page_of != SCREEN_COUNT) {
        sc_ui_end(menus->ui);
        sc_end_page(menus->ui);
    }
    sc_show_pointer(game->engine, menus->page_of != SCREEN_COUNT || menus->shown == SCREEN_TITLE);
}

/* A cabinet that is left on any screen goes back to its demo, and keeps the score. */
static void give_up_waiting(app *game) {
    screen now = game->menus.next;
    bool is_over_match = game->current.purpose != MATCH_BACKDROP && now != SCREEN_RESULTS;
    int patience = is_over_match ? LONG_PATIENCE : screens[now].patience;
    if (screens[now].patience == 0 || game->menus.idle_ticks < patience)
        return;
    if (is_over_match)
        results_end_match(game);
    else if (now == SCREEN_INITIALS)
        results_sign(game);
    screens_leave_match(game, SCREEN_ATTRACT);
}

/* With nobody there to read the results, the program ends instead. */
static void finish_match(app *game, sc_match_status status) {
    const command_line *asked = &game->asked;
    bool is_watched_match = game->current.purpose == MATCH_WATCHED;
    bool headless = sc_is_headless(game->engine);
    bool has_menus = game->current.networked && !asked->host && !asked->join;
    if (status == SC_MATCH_FAILED && ((headless && !has_menus) || is_watched_match))
        sc_quit_with_error(game->engine, "%s", game->current.failure.message);
    else if (status == SC_MATCH_FAILED)
        sc_log(game->engine, "%s", game->current.failure.message);
    else if (headless && (is_watched_match || asked->host || asked->join))
        sc_quit(game->engine);
    results_end_match(game);
}

static void run_match(app *game) {
    session *current = &game->current;
    current->advanced = false;
    if (game->lobby && lobby_advance(game))
        return;
    screen now = game->menus.next;
    bool cannot_pause = current->networked || current->purpose == MATCH_BACKDROP;
    if (game->asked.still || now == SCREEN_RESULTS || (now != SCREEN_FLYING && !cannot_pause))
        return;
    sc_match_status status = session_advance(game, now == SCREEN_FLYING);
    if (status == SC_MATCH_FINISHED || status == SC_MATCH_FAILED)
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
    sc_ui_event event =
        menus->page_of == SCREEN_COUNT ? SC_UI_NOTHING : sc_ui_last_event(menus->ui);
    if (event != SC_UI_NOTHING)
        soundscape_play(&game->sound, event == SC_UI_MOVED ? NOISE_MENU_MOVE : NOISE_MENU_CHOOSE);
}

void screens_update(app *game) {
    navigation *menus = &game->menus;
    menus->idle_ticks =
        controls_in_use(game->engine) ? 0 : lesser(menus->idle_ticks + 1, LONG_PATIENCE);
    give_up_waiting(game);
    run_screen(game);
    run_sound(game);
    run_match(game);
}

static match_plan plan_as_asked(const app *game) {
    const command_line *asked = &game->asked;
    match_plan plan = {
        .setup = {.swarm = (uint32_t)asked->ships,
                  .mode = asked->duel ? MODE_DUEL : MODE_WAVES,
                  .difficulty = (uint8_t)(asked->demo ? NORMAL : game->chosen.difficulty),
                  .endless = asked->demo && !asked->host,
                  .landscape = (uint8_t)(asked->demo ? asked->landscape : game->landscape)},
        .players = asked->players,
        .venue = asked->host   ? VENUE_HOSTED
                 : asked->join ? VENUE_JOINED
                               : VENUE_HERE,
        .is_watched = asked->demo || asked->replay,
        .replay = asked->replay};
    if (plan.venue != VENUE_HERE)
        snprintf(plan.address.text, sizeof plan.address.text, "%s",
                 asked->host ? asked->host : asked->join);
    return plan;
}

bool screens_start(app *game, sc_error *error) {
    const command_line *asked = &game->asked;
    navigation *menus = &game->menus;
    menus->ui = sc_create_ui(game->engine, error);
    if (!menus->ui)
        return false;
    menus->page_of = SCREEN_COUNT;
    menus->players_choice = greater(asked->players - 1, 0);
    menus->guests_choice = greater(asked->players - 2, 0);
    menus->typed_host = game->chosen.recent_hosts[0];
    bool is_networked = asked->host || asked->join;
    if ((!skips_menus(asked) || is_networked) && !session_begin_backdrop(game, error))
        return false;
    if (!skips_menus(asked))
        return true;
    screens_cut_to(game, is_networked ? SCREEN_LOBBY : SCREEN_FLYING);
    if (!session_begin(game, plan_as_asked(game), error))
        return false;
    for (int tick = 0; tick < asked->skip && session_advance(game, false) == SC_MATCH_PLAYING;)
        tick++;
    /* A frozen match never advances again, so nothing later would report this. */
    if (asked->still && sc_get_match_info(game->current.match)->status == SC_MATCH_FAILED)
        return sc_fail(error, "%s", game->current.failure.message);
    return true;
}
