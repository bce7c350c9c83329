/* What lies round the dish: scores, shares, the clock, a message and the touch buttons. */
#include <stdio.h>

#include "game.h"

enum { HURRY_SECONDS = 10, SMALLEST_TEXT = 6 /* pixels */ };

typedef struct pen {
    const game *play;
    sc_channel *view;
    float unit;
} pen;

sc_text_style shrunk_to_fit(sc_engine *engine, sc_text_style style, sc_vec2 room,
                            const char *text) {
    /* Letters are whole pixels wide, so a text does not shrink in step with its size. */
    while (style.size > SMALLEST_TEXT) {
        sc_vec2 needed = sc_measure_text_plain(engine, &style, text);
        if (needed.x <= room.x && needed.y <= room.y)
            break;
        style.size = larger(roundf(style.size) - 1, SMALLEST_TEXT);
    }
    return style;
}

void write_in(sc_engine *engine, sc_channel *view, sc_rect area, sc_text_style style,
              const char *text) {
    style = shrunk_to_fit(engine, style, sc_v2(area.width, INFINITY), text);
    style.anchor = SC_ANCHOR_MIDDLE;
    if (style.size >= 1)
        sc_draw_text_plain(view, &style, area.x + area.width * (float)style.align / 2,
                           middle_of(area).y, text);
}

/* The part of `area` that is so many units from its sides. */
static sc_rect inset(const pen *with, sc_rect area, float left, float top, float right,
                     float foot) {
    float unit = with->unit;
    return (sc_rect){area.x + left * unit, area.y + top * unit,
                     larger(area.width - (left + right) * unit, 0),
                     larger(area.height - (top + foot) * unit, 0)};
}

static void draw_pill(const pen *with, sc_rect area, sc_color color) {
    if (area.width > 0 && area.height > 0)
        sc_rounded_rectangle(with->view, area, 11 * with->unit, color);
}

static void write_number(const pen *with, sc_rect area, sc_text_style style, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    write_in(with->play->engine, with->view, area, style, text);
}

/* The player's emblem, score and breath. The second player's is the mirror image. */
static void draw_player(const pen *with, sc_rect area, int player) {
    const goo *own = &with->play->dish.goos[player];
    sc_rect badge = {player ? area.x + area.width - area.height : area.x, area.y, area.height,
                     area.height};
    draw_emblem(with->view, badge, player, own);
    if (own->blobs == 0)
        sc_circle(with->view, middle_of(badge), badge.height / 2 + 1,
                  sc_with_opacity(BENCH_COLOR, 0.7f));

    sc_rect rest = player ? inset(with, area, 8, 0, 26, 0) : inset(with, area, 26, 0, 8, 0);
    write_number(with, inset(with, rest, 0, 0, 0, 6),
                 (sc_text_style){.size = 15 * with->unit,
                                 .align = player ? SC_ALIGN_RIGHT : SC_ALIGN_LEFT,
                                 .bold = true},
                 score_of(with->play, player));
    sc_rect breath = inset(with, rest, 0, 17, 0, 1);
    draw_pill(with, breath, PLATE);
    float spent = breath.width * (own->blobs > 0 ? 1 - own->breath : 1);
    breath.x += player ? spent : 0;
    breath.width -= spent;
    draw_pill(with, breath, own->winded ? WARNING : PALE);
}

static void draw_best(const pen *with, sc_rect area) {
    const game *play = with->play;
    int score = score_of(play, 0);
    sc_text_style style = {.size = 10 * with->unit, .color = PALE, .align = SC_ALIGN_RIGHT};
    write_in(play->engine, with->view, inset(with, area, 8, 14, 3, 0), style, "Best");
    style.size = 15 * with->unit;
    style.bold = true;
    write_number(with, inset(with, area, 8, 0, 3, 7), style,
                 score > play->best_score ? score : play->best_score);
}

static void draw_shares(const pen *with, sc_rect area) {
    const world *dish = &with->play->dish;
    draw_pill(with, area, PLATE);
    sc_rect part = area;
    for (int i = 0; i < dish->goo_count; i++, part.x += part.width) {
        part.width = roundf(area.width * share_of(dish, &dish->goos[i]));
        draw_emblem(with->view, inset(with, part, 0, 0, 1, 0), i, NULL);
    }
}

/* It is also the button that pauses. */
static void draw_clock(const pen *with, sc_rect area) {
    int seconds = seconds_left(&with->play->dish);
    bool is_late = seconds <= HURRY_SECONDS, pauses = !with->play->given.demo;
    sc_color ink = is_late ? BENCH_COLOR : SC_WHITE;
    char text[24];
    snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    draw_pill(with, inset(with, area, 0, 1, 0, 1), is_late ? WARNING : PLATE);
    write_in(with->play->engine, with->view, inset(with, area, 5, 0, pauses ? 18 : 5, 0),
             (sc_text_style){.size = 14 * with->unit, ink, .align = SC_ALIGN_CENTER, .bold = true},
             text);
    for (int bar = 0; bar < 2 && pauses; bar++) {
        sc_vec2 middle =
            sc_v2(area.x + area.width - (9.5f + 4 * (float)bar) * with->unit, middle_of(area).y);
        sc_line(with->view, move_by(middle, sc_v2(0, -3), with->unit),
                move_by(middle, sc_v2(0, 3), with->unit), 2 * with->unit, is_late ? ink : PALE);
    }
}

static void draw_touch_button(const pen *with, sc_rect area, touch_button button) {
    bool is_held = with->play->hand.held[button], is_tall = area.height > area.width / 2;
    sc_color ink = is_held ? BENCH_COLOR : OWNER_COLORS[LIME];
    float unit = with->unit;
    draw_pill(with, area, is_held ? OWNER_COLORS[LIME] : PLATE);
    sc_vec2 sign = move_by(middle_of(area), is_tall ? sc_v2(0, -8) : sc_v2(-24, 0), unit);
    if (button == TOUCH_SPREAD)
        sc_arc(with->view, sign, 9 * unit, 0.8f, FULL_TURN - 1.6f, 4 * unit, ink);
    else
        sc_circle(with->view, sign, 7 * unit, ink);
    write_in(with->play->engine, with->view,
             is_tall ? inset(with, area, 2, 28, 2, 0) : inset(with, area, 30, 0, 0, 0),
             (sc_text_style){.size = 12 * unit, is_held ? ink : SC_WHITE, .align = SC_ALIGN_CENTER},
             button == TOUCH_SPREAD ? "Spread" : "Clench");
}

void draw_hud(const game *play, sc_channel *view, const layout *places) {
    const pen *with = &(pen){play, view, places->unit};
    draw_player(with, places->scores[0], 0);
    if (play->players > 1 || play->given.demo)
        draw_player(with, places->scores[1], 1);
    else
        draw_best(with, places->scores[1]);
    draw_shares(with, places->shares);
    draw_clock(with, places->clock);

    message said = message_for(play);
    write_in(play->engine, view, places->message,
             (sc_text_style){.size = 12 * places->unit,
                             .color = said.is_urgent ? WARNING : PALE,
                             .align = SC_ALIGN_CENTER},
             said.text);
    for (touch_button button = 0; button < TOUCH_BUTTONS; button++)
        if (places->buttons[button].width > 0)
            draw_touch_button(with, places->buttons[button], button);
}
