/* The title, the lobby, the tables of results and scores, and the entry of initials. */
#include "overlays.h"

#include "../art/palette.h"
#include "../ui/logo.h"
#include "session.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SMALL(align, color) ((text_style){TEXT_SMALL, ALIGN_##align, color})
#define MEDIUM(align, color) ((text_style){TEXT_MEDIUM, ALIGN_##align, color})
#define LARGE(align, color) ((text_style){TEXT_LARGE, ALIGN_##align, color})

static bool blink(const app *game) {
    return game->menus.machine.ticks % TICK_RATE < TICK_RATE * 2 / 3;
}

static const char *confirm_name(const app *game) {
    return sc_gamepad_connected(game->engine, SC_ANY_PLAYER) ? "START" : "ENTER";
}

/* It swoops in on the title screen only, and is in place for the menu. */
static void draw_logo(app *game, sc_channel *view) {
    enum { SWOOP_TICKS = 110, SECONDS_AN_HOUR = 3600 };
    const navigation *menus = &game->menus;
    float ticks = (float)menus->machine.ticks + sc_tick_fraction(game->engine);
    bool swooping = menus->shown == SCREEN_TITLE && menus->machine.state == SCREEN_TITLE;
    logo_draw(view, &game->assets, swooping ? ticks / SWOOP_TICKS : 1,
              (float)fmod(sc_time(game->engine), SECONDS_AN_HOUR));
}

static void draw_title(app *game, sc_channel *view) {
    page prompt = page_at(view, &game->letters, 0.5f, 0.80f),
         foot = page_at(view, &game->letters, 0.5f, 1);
    draw_logo(game, view);
    page_band(&prompt, (sc_rect){-130, -11, 260, 22}, sc_with_opacity(INK, 0.7f));
    page_text(&prompt, 0, 0, MEDIUM(CENTRE, blink(game) ? SC_WHITE : AMBER), "PRESS %s",
              confirm_name(game));
    if (game->scores.count > 0)
        page_text(&foot, 0, -12, SMALL(CENTRE, AMBER), "BEST %u BY %s",
                  game->scores.entries[0].points, game->scores.entries[0].initials);
}

static void draw_scores(const app *game, const page *middle) {
    page_panel(middle, 290, -100, 200, "HIGH SCORES");
    page_text(middle, 56, -65, SMALL(RIGHT, CYAN), "SCORE");
    page_text(middle, 126, -65, SMALL(RIGHT, CYAN), "WAVE");
    for (int i = 0; i < MOST_SCORES; i++) {
        const high_score *entry = &game->scores.entries[i];
        bool taken = i < game->scores.count;
        float y = -48 + 19 * (float)i;
        sc_color color = !taken ? SC_RGB(96, 104, 150) : i == 0 ? AMBER : SC_WHITE;
        if (i == game->menus.new_rank)
            page_band(middle, (sc_rect){-145, y - 9, 290, 18}, SC_RGBA(70, 170, 255, 220));
        page_text(middle, -126, y, MEDIUM(LEFT, color), "%d %s", i + 1,
                  taken ? entry->initials : "---");
        page_text(middle, 56, y, MEDIUM(RIGHT, color), "%u", entry->points);
        page_text(middle, 126, y, MEDIUM(RIGHT, color), "%u", entry->wave);
    }
}

static void draw_initials(const app *game, const page *middle) {
    const navigation *menus = &game->menus;
    page_panel(middle, 250, -72, 144, "NEW HIGH SCORE");
    page_text(middle, 0, -32, MEDIUM(CENTRE, SC_WHITE), "%u", menus->entry.points);
    for (int i = 0; i <= INITIALS; i++) {
        bool selected = i == menus->cursors[SCREEN_INITIALS];
        float x = -57 + 38 * (float)i;
        sc_color color = selected ? AMBER : SC_WHITE;
        page_box(middle, (sc_rect){x - 16, -4, 32, 32}, SC_RGBA(40, 110, 235, selected ? 190 : 60));
        if (i == INITIALS)
            page_text(middle, x, 12, MEDIUM(CENTRE, color), "OK");
        else
            page_text(middle, x, 12, LARGE(CENTRE, color), "%c", menus->entry.initials[i]);
        if (selected && i < INITIALS) {
            page_arrow(middle, x, -10, sc_v2(0, -4), AMBER);
            page_arrow(middle, x, 34, sc_v2(0, 4), AMBER);
        }
    }
    page_text(middle, 0, 58, SMALL(CENTRE, PALE), "TYPE OR DIAL YOUR INITIALS");
}

/* Breaks a long message between words. */
static void draw_paragraph(const page *middle, float y, const char *text) {
    enum { COLUMNS = 40, MOST_LINES = 6 };
    for (int line = 0; *text && line < MOST_LINES; line++) {
        int length = (int)strnlen(text, COLUMNS + 1);
        if (length > COLUMNS) {
            const char *space = memrchr(text, ' ', COLUMNS + 1);
            length = space ? (int)(space - text) : COLUMNS;
        }
        page_text(middle, 0, y + 11 * (float)line, SMALL(CENTRE, SC_WHITE), "%.*s", length, text);
        text += length + (text[length] == ' ');
    }
}

static void draw_standings(const page *middle, const world *state, float top) {
    page_text(middle, 20, top, SMALL(RIGHT, CYAN), "SCORE");
    page_text(middle, 78, top, SMALL(RIGHT, CYAN), "KILLS");
    page_text(middle, 130, top, SMALL(RIGHT, CYAN), "LOST");
    for (int i = 0; i < state->pilot_count; i++) {
        const pilot *flyer = &state->pilots[i];
        float y = top + 17 + 19 * (float)i;
        page_text(middle, -130, y, MEDIUM(LEFT, pilot_color(i)), i < state->players ? "P%d" : "BOT",
                  i + 1);
        page_text(middle, 20, y, MEDIUM(RIGHT, SC_WHITE), "%d", flyer->score);
        page_text(middle, 78, y, MEDIUM(RIGHT, SC_WHITE), "%d", flyer->kills);
        page_text(middle, 130, y, MEDIUM(RIGHT, SC_WHITE), "%d", flyer->deaths);
    }
}

static void draw_results(const app *game, const page *middle) {
    const world *state = session_state(game);
    bool failed = sc_get_match_info(game->current.match)->status == SC_MATCH_FAILED || !state;
    int winner = failed ? NOBODY : world_duel_leader(state);
    char title[40];
    if (failed)
        snprintf(title, sizeof title, "THE MATCH BROKE OFF");
    else if (state->setup.mode == MODE_WAVES)
        snprintf(title, sizeof title, "YOU REACHED WAVE %d", greater(state->wave, 1));
    else if (winner == NOBODY)
        snprintf(title, sizeof title, "A DRAW");
    else
        snprintf(title, sizeof title, winner < state->players ? "PLAYER %d WINS" : "THE BOT WINS",
                 winner + 1);

    float height = 70 + 19 * (float)(failed ? 3 : state->pilot_count), top = -height / 2;
    page_panel(middle, 296, top, height, title);
    const char *reason = game->current.failure.message;
    if (failed)
        draw_paragraph(middle, top + 38, *reason ? reason : "IT WAS ENDED BEFORE IT BEGAN");
    else
        draw_standings(middle, state, top + 37);
    page_text(middle, 0, top + height - 11, SMALL(CENTRE, blink(game) ? PALE : AMBER), "PRESS %s",
              confirm_name(game));
}

static void draw_lobby(app *game, const page *middle) {
    const sc_match_info *info = sc_get_match_info(game->current.match);
    page_panel(middle, 250, -10, 80, info->players ? "WAITING FOR PILOTS" : "CALLING THE HOST");
    for (int i = 0; i < info->players; i++)
        page_arrow(middle, 26 * ((float)i - (float)(info->players - 1) / 2), 36, sc_v2(0, -10),
                   i < info->joined ? pilot_color(i) : SC_RGB(70, 74, 116));
    if (game->asked.host) {
        page_text(middle, 0, 58, SMALL(CENTRE, PALE), "%d OF %d, ON PORT %d", info->joined,
                  info->players, info->port);
    } else if (info->players) {
        page_text(middle, 0, 58, SMALL(CENTRE, PALE), "%.34s", game->asked.join);
    } else {
        page_text(middle, 0, 36, SMALL(CENTRE, blink(game) ? SC_WHITE : AMBER), "%.34s",
                  game->asked.join);
        page_text(middle, 0, 58, SMALL(CENTRE, PALE), "ESCAPE QUITS");
    }
}

/* For the first seconds of a match: the first player's main controls. */
static void draw_reminder(app *game, sc_channel *view) {
    static const action shown[] = {ACTION_LASER, ACTION_MISSILE, ACTION_BOOST, ACTION_BRAKE,
                                   ACTION_ROLL};
    page corner = page_at(view, &game->letters, 0, 0.4f);
    bool on_pad = sc_gamepad_connected(game->engine, 0);
    for (int i = 0; i < COUNT_OF(shown); i++) {
        page_text(&corner, 8, 11 * (float)i, SMALL(LEFT, PALE), "%s",
                  controls_action_name(shown[i]));
        page_text(&corner, 62, 11 * (float)i, SMALL(LEFT, AMBER), "%s",
                  controls_label(game->engine, 0, shown[i], on_pad).text);
    }
}

static void draw_empty_sky(app *game, sc_channel *view) {
    sc_set_camera(view, &(sc_camera){.target = {0, 0.6f, -1}});
    art_prepare_landscape(&game->assets, game->engine, LANDSCAPE_CANYONS);
    const scenery *dusk = &game->assets.landscapes[LANDSCAPE_CANYONS];
    sc_draw_sky(view,
                &(sc_sky){.texture = dusk->textures[SCENERY_SKY], .filter = SC_FILTER_BILINEAR});
}

void overlays_draw(app *game, sc_channel *view) {
    const world *state = session_state(game);
    const navigation *menus = &game->menus;
    bool under_logo = menus->shown == SCREEN_MAIN_MENU;
    page middle = page_at(view, &game->letters, 0.5f, under_logo ? 0.67f : 0.5f);
    page head = page_at(view, &game->letters, 0.5f, 0);
    if (!state)
        draw_empty_sky(game, view);
    if (under_logo || (!state && menus->shown == SCREEN_FLYING))
        draw_logo(game, view);

    if (menus->list.count > 0)
        menu_draw(&menus->list, &middle);
    else if (menus->shown == SCREEN_TITLE)
        draw_title(game, view);
    else if (menus->shown == SCREEN_SCORES)
        draw_scores(game, &middle);
    else if (menus->shown == SCREEN_INITIALS)
        draw_initials(game, &middle);
    else if (menus->shown == SCREEN_RESULTS)
        draw_results(game, &middle);
    else if (menus->shown == SCREEN_ATTRACT)
        page_text(&head, 0, 12, SMALL(CENTRE, blink(game) ? SC_WHITE : AMBER), "DEMO - PRESS %s",
                  confirm_name(game));
    else if (!state)
        draw_lobby(game, &middle);
    else if (game->current.purpose == MATCH_PLAYED && session_audience(game).count == 1 &&
             state->tick < SECONDS(8))
        draw_reminder(game, view);
}
