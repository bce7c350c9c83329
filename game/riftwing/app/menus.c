/* What each menu offers, and what choosing it does. */
#include "menus.h"

#include "screens.h"
#include "session.h"

#include <stdio.h>
#include <string.h>

static const char *const player_numbers[MAX_PILOTS + 1] = {"1", "2", "3", "4"};

static bool goes_back(menu *list) {
    bool chosen = menu_button(list, "BACK");
    menu_end(list);
    return chosen || list->keys.back;
}

static void offer_settings(app *game, menu *list) {
    if (menu_button(list, "OPTIONS"))
        sc_call_state(&game->menus.machine, SCREEN_OPTIONS);
    if (menu_button(list, "CONTROLS"))
        sc_call_state(&game->menus.machine, SCREEN_CONTROLS);
}

void main_menu(sc_machine *machine, void *user) {
    app *game = user;
    menu *list = screens_begin_menu(game, NULL);
    if (menu_button(list, "PLAY"))
        sc_go_to_state(machine, SCREEN_NEW_MATCH);
    offer_settings(game, list);
    if (menu_button(list, "HIGH SCORES"))
        sc_go_to_state(machine, SCREEN_SCORES);
    if (menu_button(list, "QUIT"))
        sc_quit(game->engine);
    menu_end(list);
    if (list->keys.back)
        sc_go_to_state(machine, SCREEN_TITLE);
}

void new_match_menu(sc_machine *machine, void *user) {
    static const char *const names[] = {"WAVES", "SWARM", "DUEL", NULL};
    static const struct {
        match_setup setup;
        const char *hint;
    } modes[] = {{{.mode = MODE_WAVES}, "HOLD THE CANYONS, ALONE OR TOGETHER"},
                 {{.mode = MODE_WAVES, .swarm = LARGEST_WAVE}, "A THOUSAND SHIPS IN EVERY WAVE"},
                 {{.mode = MODE_DUEL}, "PILOT AGAINST PILOT, OR AGAINST A BOT"}};
    app *game = user;
    navigation *menus = &game->menus;
    menu *list = screens_begin_menu(game, "PLAY");
    bool launch = menu_button(list, "LAUNCH");
    menu_choice(list, "MODE", &menus->mode_choice, names);
    menu_choice(list, "PLAYERS", &menus->players_choice, player_numbers);
    if (menu_choice(list, "DIFFICULTY", &game->chosen.difficulty, difficulty_names))
        settings_save(&game->chosen, game->engine);
    list->hint = modes[menus->mode_choice].hint;
    if (goes_back(list)) {
        sc_go_to_state(machine, SCREEN_MAIN_MENU);
    } else if (launch) {
        sc_error error;
        match_setup setup = modes[menus->mode_choice].setup;
        setup.difficulty = (uint8_t)game->chosen.difficulty;
        if (session_begin_played(game, setup, menus->players_choice + 1, &error))
            sc_go_to_state(machine, SCREEN_FLYING);
        else
            sc_quit_with_error(game->engine, "%s", error.message);
    }
}

void options_menu(sc_machine *machine, void *user) {
    app *game = user;
    settings *chosen = &game->chosen;
    menu *list = screens_begin_menu(game, "OPTIONS");
    menu_slider(list, "MUSIC", &chosen->music_volume, FULL_VOLUME);
    menu_slider(list, "EFFECTS", &chosen->effect_volume, FULL_VOLUME);
    menu_switch(list, "INVERT PITCH", &chosen->invert_pitch);
    menu_switch(list, "RUMBLE", &chosen->rumble);
    menu_switch(list, "CAMERA SHAKE", &chosen->camera_shake);
    menu_switch(list, "SMOOTH TEXTURES", &chosen->smooth_textures);
    if (list->moved)
        settings_apply_volumes(chosen, game->engine);
    if (goes_back(list)) {
        settings_save(chosen, game->engine);
        sc_return_from_state(machine);
    }
}

/* ---- Controls ---- */

enum { LISTENING_TICKS = SECONDS(5), FIRST_ACTION_ROW = 1 };

/* What pauses the game cannot also fly it, and gives up instead. */
static void listen_for_control(app *game) {
    navigation *menus = &game->menus;
    sc_control pressed = sc_pressed_control(game->engine, menus->seat_choice);
    menus->listening_ticks--;
    if (sc_key_pressed(game->engine, SC_KEY_ESCAPE) || menus->keys.pause) {
        menus->listening_ticks = 0;
    } else if (pressed.kind != SC_CONTROL_NONE) {
        controls_rebind(game->engine, menus->seat_choice,
                        menus->cursors[SCREEN_CONTROLS] - FIRST_ACTION_ROW, pressed);
        controls_save(game->engine);
        menus->listening_ticks = 0;
    }
    menus->keys = (menu_keys){0};
}

static void offer_action(app *game, menu *list, action which) {
    navigation *menus = &game->menus;
    char value[sizeof list->rows[0].value] = "PRESS A KEY OR A BUTTON";
    if (menus->listening_ticks == 0 || *list->cursor != FIRST_ACTION_ROW + (int)which)
        snprintf(value, sizeof value, "%-13.13s %-18.18s",
                 controls_label(game->engine, menus->seat_choice, which, false).text,
                 controls_label(game->engine, menus->seat_choice, which, true).text);
    if (menu_entry(list, controls_action_name(which), value))
        menus->listening_ticks = LISTENING_TICKS;
}

void controls_menu(sc_machine *machine, void *user) {
    app *game = user;
    navigation *menus = &game->menus;
    if (menus->listening_ticks > 0)
        listen_for_control(game);
    menu *list = screens_begin_menu(game, "CONTROLS");
    menu_choice(list, "PLAYER", &menus->seat_choice, player_numbers);
    for (action which = 0; which < FLIGHT_ACTIONS; which++)
        offer_action(game, list, which);
    if (menu_button(list, "RESTORE DEFAULTS")) {
        sc_reset_bindings(game->engine, menus->seat_choice);
        controls_save(game->engine);
    }
    list->hint =
        menus->listening_ticks ? "ESCAPE OR START CANCELS" : "CHOOSE AN ACTION TO CHANGE IT";
    if (goes_back(list))
        sc_return_from_state(machine);
}

/* ---- In and after a match ---- */

void pause_menu(sc_machine *machine, void *user) {
    app *game = user;
    menu *list = screens_begin_menu(game, game->current.networked ? "MENU" : "PAUSED");
    list->hint = game->current.networked ? "THE MATCH GOES ON" : game->menus.pause_reason;
    bool resume = menu_button(list, "RESUME");
    offer_settings(game, list);
    if (menu_button(list, "END MATCH"))
        sc_go_to_state(machine, SCREEN_RESULTS);
    menu_end(list);
    if (screens_quit_on_escape(game))
        return;
    if (resume || list->keys.back || (list->keys.pause && !list->chosen))
        sc_go_to_state(machine, SCREEN_FLYING);
}

/* Letters are typed, or dialled with up and down. The cursor's last stop is "OK". */
void initials_menu(sc_machine *machine, void *user) {
    static const char letters[] = INITIAL_LETTERS;
    enum { LETTER_COUNT = sizeof letters - 1 };
    app *game = user;
    navigation *menus = &game->menus;
    int *cursor = &menus->cursors[SCREEN_INITIALS];
    char *initials = menus->entry.initials;
    bool done = menus->keys.confirm && *cursor == INITIALS;

    for (const char *typed = sc_typed_text(game->engine); *typed && *cursor < INITIALS; typed++)
        if (strchr(letters, glyph_for(*typed)))
            initials[(*cursor)++] = glyph_for(*typed);
    if (*cursor < INITIALS) {
        int present = (int)(strchr(letters, initials[*cursor]) - letters);
        initials[*cursor] = letters[(present - menus->keys.down + LETTER_COUNT) % LETTER_COUNT];
    }
    bool erase = menus->keys.back || sc_key_repeated(game->engine, SC_KEY_BACKSPACE);
    *cursor = clamp(*cursor + menus->keys.across + menus->keys.confirm - erase, 0, INITIALS);
    menus->list.moved = menus->idle_ticks == 0;
    menus->list.chosen = done;
    if (!done)
        return;
    menus->new_rank = scores_rank(&game->scores, menus->entry.points);
    scores_insert(&game->scores, menus->entry);
    scores_save(&game->scores, game->engine);
    memcpy(game->chosen.initials, initials, sizeof game->chosen.initials);
    settings_save(&game->chosen, game->engine);
    sc_go_to_state(machine, SCREEN_SCORES);
}
