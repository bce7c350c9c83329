/* What a match leaves behind, and the way to the next one. */
#include "results.h"

#include "../art/palette.h"
#include "../ui/tables.h"
#include "lobby.h"
#include "screens.h"
#include "session.h"

#include <stdio.h>
#include <string.h>

enum { RESULTS_GUARD = TICK_RATE / 2 }; /* so that a finger still on the trigger skips nothing */

static high_score team_score(const app *game) {
    const world *state = session_state(game);
    high_score entry = {.wave = (uint32_t)state->wave};
    if (game->current.purpose != MATCH_PLAYED || state->setup.mode != MODE_WAVES)
        return entry;
    for (int i = 0; i < state->pilot_count; i++)
        entry.points += (uint32_t)state->pilots[i].score;
    bool remembered = strspn(game->chosen.initials, INITIAL_LETTERS) == INITIALS;
    memcpy(entry.initials, remembered ? game->chosen.initials : "AAA", INITIALS);
    return entry;
}

void results_end_match(app *game) {
    navigation *menus = &game->menus;
    session_end(game);
    high_score entry = team_score(game);
    menus->new_place = scores_rank(&game->scores.present, entry.points);
    if (menus->new_place < MOST_SCORES) {
        scores_insert(&game->scores.present, entry);
        scores_save(&game->scores, game->engine);
        snprintf(menus->typed_initials, sizeof menus->typed_initials, "%s", entry.initials);
    }
    screens_go_to(game, SCREEN_RESULTS);
}

static void offer_another_go(app *game, bool is_deaf) {
    sc_ui *ui = game->menus.ui;
    sc_ui_row(ui);
    bool goes_again = sc_ui_button(ui, game->plan.is_watched ? "Watch again" : "Play again");
    bool leaves = sc_ui_button(ui, game->plan.is_watched ? "Quit" : "Main menu") || sc_ui_back(ui);
    sc_ui_end(ui);
    if (is_deaf)
        return;
    if (goes_again)
        screens_launch(game, game->plan);
    else if (leaves && game->plan.is_watched)
        sc_quit(game->engine);
    else if (leaves)
        screens_leave_match(game, SCREEN_MAIN_MENU);
}

/* ---- Results ---- */

static sc_label verdict(const app *game) {
    const world *state = session_state(game);
    int winner = world_duel_leader(state);
    sc_label title = {"A draw"};
    if (*game->current.failure.message)
        title = (sc_label){"The match broke off"};
    else if (state->setup.mode == MODE_WAVES)
        snprintf(title.text, sizeof title.text, "%s wave %d",
                 game->current.purpose == MATCH_PLAYED ? "You reached" : "Ended in",
                 greater(state->wave, 1));
    else if (state->phase < PHASE_ENDING)
        title = (sc_label){"The duel was called off"};
    else if (winner >= state->players)
        title = (sc_label){"The bot wins"};
    else if (winner != NOBODY)
        snprintf(title.text, sizeof title.text, "Player %d wins", winner + 1);
    return title;
}

static void draw_standings(sc_channel *view, sc_vec2 size, float line, void *game) {
    draw_results(view, size, line, session_state(game));
}

void results_page(app *game) {
    navigation *menus = &game->menus;
    bool is_deaf = menus->ticks < RESULTS_GUARD;
    sc_ui *ui = screens_begin_page(game, verdict(game).text);
    if (*game->current.failure.message)
        lobby_explain(ui, &game->current.failure);
    sc_ui_canvas(ui, results_height(session_state(game)), draw_standings, game);
    if (is_deaf)
        sc_ui_focus_next(ui);
    if (menus->new_place < MOST_SCORES && sc_ui_button(ui, "A high score! Enter your initials") &&
        !is_deaf)
        screens_leave_match(game, SCREEN_INITIALS);
    offer_another_go(game, is_deaf);
}

/* ---- Initials ---- */

void results_sign(app *game) {
    const char *typed = game->menus.typed_initials;
    char *initials = game->scores.present.entries[game->menus.new_place].initials;
    if (!*typed)
        return;
    snprintf(initials, INITIALS + 1, "%.3s", typed);
    for (size_t i = strlen(initials); i < INITIALS; i++)
        initials[i] = '.';
    scores_save(&game->scores, game->engine);
    memcpy(game->chosen.initials, initials, sizeof game->chosen.initials);
}

static void draw_new_score(sc_channel *view, sc_vec2 size, float line, void *user) {
    const app *game = user;
    sc_text_style style = {
        .size = 2.4f * line, AMBER, .align = SC_ALIGN_CENTER, SC_ANCHOR_MIDDLE, .bold = true};
    sc_draw_text(view, &style, size.x / 2, size.y / 2, "%u",
                 game->scores.present.entries[game->menus.new_place].points);
}

void initials_page(app *game) {
    navigation *menus = &game->menus;
    char *typed = menus->typed_initials, title[32];
    snprintf(title, sizeof title, "High score number %d", menus->new_place + 1);
    sc_ui *ui = screens_begin_page(game, title);
    sc_ui_canvas(ui, 3, draw_new_score, game);
    if (menus->ticks == 0)
        sc_ui_focus_next(ui);
    sc_ui_text_field(ui, "Initials", typed, sizeof menus->typed_initials);
    /* A fourth letter begins anew, so the last player's need not be deleted. */
    while (strlen(typed) > INITIALS)
        memmove(typed, typed + INITIALS, strlen(typed + INITIALS) + 1);
    if (sc_ui_button(ui, "Done") || sc_ui_back(ui) || sc_ui_last_event(ui) == SC_UI_ENTERED) {
        results_sign(game);
        screens_go_to(game, SCREEN_SCORES);
    }
}

/* ---- High scores ---- */

static void draw_scores(sc_channel *view, sc_vec2 size, float line, void *user) {
    static const float ends[MOST_COLUMNS] = {1, 0.76f, 1};
    const app *game = user;
    const navigation *menus = &game->menus;
    const score_table *table = menus->table_choice ? &game->scores.first : &game->scores.present;
    draw_table_row(view, size, line, ends, 0,
                   &(table_row){{"Pilot", "Score", "Wave"}, .color = CYAN});
    for (int i = 0; i < MOST_SCORES; i++) {
        const high_score *entry = &table->entries[i];
        bool is_taken = i < table->count;
        table_row row = {.color = !is_taken ? SC_RGB(130, 138, 186)
                                  : i == 0  ? AMBER
                                            : SC_WHITE,
                         .is_lit = menus->is_after_match && i == menus->new_place};
        snprintf(row.cells[0], sizeof *row.cells, "%d   %s", i + 1,
                 is_taken ? entry->initials : "");
        snprintf(row.cells[1], sizeof *row.cells, is_taken ? "%u" : "-", entry->points);
        snprintf(row.cells[2], sizeof *row.cells, is_taken ? "%u" : "-", entry->wave);
        draw_table_row(view, size, line, ends, i + 1, &row);
    }
}

void scores_page(app *game) {
    navigation *menus = &game->menus;
    menus->is_after_match = menus->came_from == SCREEN_INITIALS;
    if (menus->ticks == 0)
        menus->table_choice = game->scores.present.count == 0 && game->scores.first.count > 0;
    sc_ui *ui =
        screens_begin_page(game, menus->table_choice ? "High scores, old rules" : "High scores");
    sc_ui_canvas(ui, TABLE_ROW * (MOST_SCORES + 1), draw_scores, game);
    if (menus->ticks == 0)
        sc_ui_focus_next(ui);
    if (menus->is_after_match) {
        offer_another_go(game, false);
        return;
    }
    if (menus->came_from == SCREEN_ATTRACT) {
        if (controls_any_pressed(game->engine))
            screens_go_to(game, SCREEN_MAIN_MENU);
        return;
    }
    const char *other_table = menus->table_choice ? "See new scores" : "See old scores";
    if (screens_offer(game, game->scores.first.count ? other_table : NULL, SCREEN_MAIN_MENU))
        menus->table_choice = !menus->table_choice;
}
