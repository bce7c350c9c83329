/* The logo, the prompts and the menu's page. */
#include "overlays.h"

#include "../art/palette.h"
#include "../ui/logo.h"
#include "../ui/marks.h"
#include "session.h"

#include <math.h>
#include <stdio.h>

/* It swoops in on the title screen only, and is in place for the menu. */
static void draw_logo(app *game, sc_channel *view) {
    enum { SWOOP_TICKS = 110, SECONDS_AN_HOUR = 3600 };
    const navigation *menus = &game->menus;
    float ticks = (float)menus->ticks + sc_tick_fraction(game->engine);
    logo_draw(view, &game->assets, menus->shown == SCREEN_TITLE ? ticks / SWOOP_TICKS : 1,
              (float)fmod(sc_time(game->engine), SECONDS_AN_HOUR));
}

/* On a dark band, since the ground behind it may be anything. */
static void draw_prompt(app *game, sc_channel *view, float y, float size, sc_color color,
                        const char *text) {
    sc_text_style style = edged_text(size, SC_ALIGN_CENTER, color);
    sc_vec2 middle = {sc_view_size(view).x / 2, roundf(y)};
    float width = sc_measure_text_plain(game->engine, &style, text).x;
    draw_band(view, middle, sc_v2(1.7f * width, 1.5f * size), sc_with_opacity(INK, 0.72f));
    sc_draw_text_plain(view, &style, middle.x, middle.y, text);
}

static void draw_invitation(app *game, sc_channel *view, float y, float size) {
    bool blinks = game->menus.ticks % TICK_RATE < TICK_RATE * 2 / 3;
    char text[48];
    snprintf(text, sizeof text, "Press %s",
             sc_action_label(game->engine, SC_ANY_PLAYER, ACTION_CONFIRM).text);
    draw_prompt(game, view, y, size, blinks ? SC_WHITE : AMBER, text);
}

static void draw_title(app *game, sc_channel *view, float unit) {
    const score_table *table = &game->scores.present;
    float height = sc_view_size(view).y;
    draw_logo(game, view);
    draw_invitation(game, view, 0.8f * height, MEDIUM_TEXT * unit);
    if (table->count == 0)
        return;
    char text[48];
    snprintf(text, sizeof text, "Best %u by %s", table->entries->points, table->entries->initials);
    draw_prompt(game, view, height - 16 * unit, SMALL_TEXT * unit, AMBER, text);
}

void overlays_draw_reminder(app *game, sc_channel *view, float unit, int seat) {
    enum { SHOWN_TICKS = SECONDS(8), FADE_TICKS = 20, ROWS = FLIGHT_ACTIONS - ACTION_LASER };
    float opacity = saturated((float)(SHOWN_TICKS - session_state(game)->tick) / FADE_TICKS);
    sc_vec2 size = sc_view_size(view);
    if (opacity == 0 || game->current.purpose != MATCH_PLAYED || size.y < 180 * unit)
        return;
    sc_text_style style = {.size = fmaxf(9 * unit, SMALL_TEXT), .anchor = SC_ANCHOR_MIDDLE};
    float pitch = roundf(1.15f * style.size), inset = 4 * unit, names = 3.6f * style.size;
    sc_label labels[ROWS];
    float widest = 0;
    for (int i = 0; i < ROWS; i++) {
        labels[i] = sc_action_label(game->engine, seat, ACTION_LASER + i);
        widest = fmaxf(widest, sc_measure_text_plain(game->engine, &style, labels[i].text).x);
    }
    sc_rect plate = {7 * unit, roundf(0.56f * size.y - pitch * ROWS / 2) - inset,
                     names + widest + 2 * inset, pitch * ROWS + inset};
    if (widest == 0)
        return;
    sc_rounded_rectangle(view, plate, 2 * unit, sc_with_opacity(INK, 0.75f * opacity));
    for (int i = 0; i < ROWS; i++) {
        float y = plate.y + inset / 2 + pitch * ((float)i + 0.5f);
        style.color = sc_with_opacity(SC_WHITE, opacity);
        sc_draw_text_plain(view, &style, plate.x + inset, y,
                           controls_action_title(ACTION_LASER + i));
        style.color = sc_with_opacity(AMBER, opacity);
        sc_draw_text_plain(view, &style, plate.x + inset + names, y, labels[i].text);
    }
}

void overlays_draw(app *game, sc_channel *view) {
    const navigation *menus = &game->menus;
    float unit = screen_unit(sc_get_screen(game->engine));
    sc_vec2 size = sc_view_size(view);
    if (menus->shown == SCREEN_TITLE) {
        draw_title(game, view, unit);
    } else if (menus->shown == SCREEN_ATTRACT) {
        draw_invitation(game, view, size.y - 62 * unit, MEDIUM_TEXT * unit);
    } else if (menus->shown == SCREEN_MAIN_MENU) {
        draw_logo(game, view);
        float top = roundf(0.38f * size.y);
        sc_set_viewport(view, (sc_rect){0, top, size.x, size.y - top});
    }
    if (menus->page_of == menus->shown)
        sc_draw_ui(view, menus->ui);
}
