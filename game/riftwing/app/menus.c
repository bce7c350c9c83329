/* What each menu offers, and what choosing it does. */
#include "menus.h"

#include "results.h"
#include "screens.h"
#include "session.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const player_numbers[MAX_PILOTS] = {"1", "2", "3", "4"};

static void lead_to(app *game, const char *label, screen next) {
    if (sc_ui_button(game->menus.ui, label))
        screens_go_to(game, next);
}

/* One of the words of the settings file, which end with NULL, shown with a capital. */
static bool choose_word(sc_ui *ui, const char *label, int *chosen, const char *const *words) {
    enum { MOST_WORDS = 8 };
    sc_label capitalised[MOST_WORDS];
    const char *names[MOST_WORDS];
    int count = 0;
    for (; count < MOST_WORDS && words[count]; count++) {
        snprintf(capitalised[count].text, sizeof capitalised->text, "%c%s",
                 toupper((unsigned char)*words[count]), words[count] + 1);
        names[count] = capitalised[count].text;
    }
    return sc_ui_choice(ui, label, chosen, names, count);
}

void main_menu(app *game) {
    sc_ui *ui = screens_begin_page(game, NULL);
    if (game->menus.ticks == 0 && game->menus.came_from <= SCREEN_ATTRACT)
        sc_ui_focus_next(ui);
    lead_to(game, "Play", SCREEN_NEW_MATCH);
    sc_ui_row(ui);
    lead_to(game, "Host a match", SCREEN_HOST);
    lead_to(game, "Join a match", SCREEN_JOIN);
    sc_ui_end(ui);
    sc_ui_row(ui);
    lead_to(game, "Options", SCREEN_OPTIONS);
    lead_to(game, "Controls", SCREEN_CONTROLS);
    sc_ui_end(ui);
    sc_ui_row(ui);
    lead_to(game, "High scores", SCREEN_SCORES);
    if (sc_ui_button(ui, "Quit"))
        sc_quit(game->engine);
    sc_ui_end(ui);
    if (sc_ui_back(ui))
        screens_go_to(game, SCREEN_TITLE);
}

/* ---- A new match ---- */

static const char *const mode_names[] = {"Waves", "Swarm", "Duel"};

static const struct {
    match_setup setup;
    const char *hint;
} modes[] = {{{.mode = MODE_WAVES}, "Hold out, alone or together."},
             {{.mode = MODE_WAVES, .swarm = LARGEST_WAVE}, "A thousand ships in every wave."},
             {{.mode = MODE_DUEL}, "Pilot against pilot, or against a bot."}};

void menus_offer_match(app *game, match_venue venue) {
    navigation *menus = &game->menus;
    sc_ui *ui = menus->ui;
    sc_ui_choice(ui, "Mode", &menus->mode_choice, mode_names, COUNT_OF(modes));
    if (venue == VENUE_HERE)
        sc_ui_choice(ui, "Players", &menus->players_choice, player_numbers, MAX_PILOTS);
    else
        sc_ui_choice(ui, "Players", &menus->guests_choice, player_numbers + 1, MAX_PILOTS - 1);
    choose_word(ui, "Difficulty", &game->chosen.difficulty, difficulty_names);
    if (choose_word(ui, "Landscape", &game->landscape, landscape_names)) {
        game->chosen.landscape = game->landscape;
        screens_restart_backdrop(game);
    }
}

match_plan menus_planned_match(const app *game, match_venue venue) {
    const navigation *menus = &game->menus;
    match_plan plan = {modes[menus->mode_choice].setup,
                       venue == VENUE_HERE ? menus->players_choice + 1 : menus->guests_choice + 2,
                       .venue = venue};
    plan.setup.difficulty = (uint8_t)game->chosen.difficulty;
    plan.setup.landscape = (uint8_t)game->landscape;
    return plan;
}

void new_match_menu(app *game) {
    sc_ui *ui = screens_begin_page(game, "Play");
    sc_ui_label_plain(ui, modes[game->menus.mode_choice].hint);
    menus_offer_match(game, VENUE_HERE);
    if (game->menus.ticks == 0)
        sc_ui_focus_next(ui);
    if (screens_offer(game, "Launch", SCREEN_MAIN_MENU))
        screens_launch(game, menus_planned_match(game, VENUE_HERE));
}

/* ---- Settings ---- */

static screen menu_before_settings(const app *game) {
    return game->current.purpose == MATCH_BACKDROP ? SCREEN_MAIN_MENU : SCREEN_PAUSED;
}

static void offer_volume(app *game, const char *label, int *volume) {
    float level = (float)*volume;
    if (!sc_ui_slider(game->menus.ui, label, &level, 0, FULL_VOLUME, 1))
        return;
    *volume = (int)lroundf(level);
    settings_apply_volumes(&game->chosen, game->engine);
}

static void offer_quality(app *game) {
    const char *words[QUALITY_COUNT + 1];
    char automatic[24];
    memcpy(words, quality_names, sizeof words);
    snprintf(automatic, sizeof automatic, "auto (%s)", quality_names[game->pacing.level]);
    if (game->quality == QUALITY_AUTO)
        words[QUALITY_AUTO] = automatic;
    if (choose_word(game->menus.ui, "Quality", &game->quality, words))
        game->chosen.quality = game->quality;
}

void options_menu(app *game) {
    settings *chosen = &game->chosen;
    sc_ui *ui = screens_begin_page(game, "Options");
    if (game->menus.ticks == 0)
        sc_ui_focus_next(ui);
    offer_volume(game, "Music", &chosen->music_volume);
    offer_volume(game, "Effects", &chosen->effect_volume);
    offer_quality(game);
    sc_ui_toggle(ui, "Smooth textures", &chosen->smooth_textures);
    sc_ui_toggle(ui, "Camera shake", &chosen->camera_shake);
    sc_ui_toggle(ui, "Invert pitch", &chosen->invert_pitch);
    sc_ui_toggle(ui, "Rumble", &chosen->rumble);
    screens_offer(game, NULL, menu_before_settings(game));
}

/* What pauses the game cannot also fly it, so it leaves the controls as they were. */
static void offer_bindings(app *game) {
    sc_engine *engine = game->engine;
    const char *present = controls_pause(engine) ? sc_bindings_to_text(engine) : NULL;
    char *before = present ? strdup(present) : NULL;
    bool has_changed = false;
    for (action which = 0; which < FLIGHT_ACTIONS; which++)
        has_changed |= sc_ui_binding(game->menus.ui, controls_action_title(which),
                                     game->menus.seat_choice, (int)which);
    if (has_changed && before)
        sc_bindings_from_text(engine, "the controls", before, strlen(before), NULL);
    else if (has_changed)
        controls_save(engine);
    free(before);
}

void controls_menu(app *game) {
    navigation *menus = &game->menus;
    sc_ui *ui = screens_begin_page(game, "Controls");
    if (menus->ticks == 0)
        sc_ui_focus_next(ui);
    sc_ui_choice(ui, "Player", &menus->seat_choice, player_numbers, MAX_PILOTS);
    offer_bindings(game);
    if (screens_offer(game, "Restore defaults", menu_before_settings(game))) {
        sc_reset_bindings(game->engine, menus->seat_choice);
        controls_save(game->engine);
    }
}

/* ---- In a match ---- */

void pause_menu(app *game) {
    navigation *menus = &game->menus;
    bool is_networked = game->current.networked;
    sc_ui *ui = screens_begin_page(game, is_networked ? "Menu" : "Paused");
    if (menus->pause_reason)
        sc_ui_label_plain(ui, menus->pause_reason);
    if (is_networked)
        sc_ui_label_plain(ui, "The match goes on.");
    if (menus->ticks == 0 && menus->came_from == SCREEN_FLYING)
        sc_ui_focus_next(ui);
    lead_to(game, "Resume", SCREEN_FLYING);
    lead_to(game, "Options", SCREEN_OPTIONS);
    lead_to(game, "Controls", SCREEN_CONTROLS);
    if (sc_ui_button(ui, is_networked ? "Leave the match" : "End the match"))
        results_end_match(game);
    if (!screens_quit_on_escape(game) && !menus->has_changed &&
        (sc_ui_back(ui) || controls_pause(game->engine)))
        screens_go_to(game, SCREEN_FLYING);
}
