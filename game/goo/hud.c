/* The interface: scores, the clock, menus, hints and the touch buttons. */
#include "game.h"

enum { INTRODUCTION_TICKS = 4 * TICKS_PER_SECOND, HURRY_SECONDS = 10, LABEL_HEIGHT = 13 };
enum { SMALL = 11, MEDIUM = 15, LARGE = 30 }; /* sizes of text, in the layout's units */

#define PALE SC_RGB(190, 205, 225)
#define WARNING SC_RGB(255, 110, 90)
#define TROUGH SC_RGBA(5, 8, 18, 190)

static const char *const GOO_NAMES[MAX_GOOS] = {"Lime", "Cherry", "Honey", "Ink"};

typedef struct pen {
    sc_engine *engine;
    sc_channel *view;
    const layout *places;
    float unit;
    sc_vec2 middle;
} pen;

static sc_text_style style_of(const pen *with, float size, sc_color color) {
    return (sc_text_style){.size = size * with->unit,
                           .color = color,
                           .shadow = sc_with_opacity(TROUGH, (float)(color >> 24) / 255),
                           .align = SC_ALIGN_CENTER,
                           .anchor = SC_ANCHOR_MIDDLE,
                           .bold = size > SMALL};
}

/* Centred on the `line` that is so many units below the middle of the picture. */
#define WRITE(with, line, size, color, ...)                                                      \
    sc_draw_text((with)->view, (sc_text_style[]){style_of(with, size, color)}, (with)->middle.x, \
                 (with)->middle.y + (line) * (with)->unit, __VA_ARGS__)

static void draw_bar(const pen *with, sc_vec2 left, float length, float thickness, sc_color color) {
    sc_line(with->view, left, sc_v2(left.x + length, left.y), thickness * with->unit, color);
}

/* ---- While playing ---- */

static void draw_shares(const world *dish, const pen *with) {
    float length = 130 * with->unit, gap = 2.5f * with->unit;
    sc_vec2 left = sc_v2(with->middle.x - length / 2, 7 * with->unit);
    draw_bar(with, left, length, 7, TROUGH);
    for (int i = 0; i < dish->goo_count; i++) {
        float part = length * share_of(dish, &dish->goos[i]);
        if (part > 0)
            draw_bar(with, sc_v2(left.x + gap / 2, left.y), larger(part - 2 * gap, 0), 4,
                     OWNER_COLORS[i]);
        left.x += part;
    }
}

static void draw_status(const game *play, const pen *with) {
    draw_shares(&play->dish, with);
    int seconds = seconds_left(&play->dish);
    sc_text_style style = style_of(with, SMALL, seconds <= HURRY_SECONDS ? WARNING : PALE);
    sc_draw_text(with->view, &style, with->middle.x, 18 * with->unit, "Round %d of %d     %d:%02d",
                 play->round + 1, ROUNDS, seconds / 60, seconds % 60);

    float margin = 6 * with->unit, right = with->places->picture.x - margin;
    for (int player = 0; player < play->players; player++) {
        style = style_of(with, MEDIUM, OWNER_COLORS[player]);
        style.align = player ? SC_ALIGN_RIGHT : SC_ALIGN_LEFT;
        sc_draw_text(with->view, &style, player ? right : margin, 10 * with->unit, "%d",
                     score_of(play, player));
    }
}

/* On a dark plate, since it lies over bright liquid, and wholly inside the picture. */
static void draw_label(const pen *with, sc_vec2 center, const char *text) {
    sc_text_style style = style_of(with, SMALL, SC_WHITE);
    float length = sc_measure_text(with->engine, &style, "%s", text).x;
    float half = length / 2 + LABEL_HEIGHT * with->unit / 2;
    center.x = sc_clamp(center.x, half, with->places->picture.x - half);
    center.y = larger(center.y, LABEL_HEIGHT * with->unit / 2);
    draw_bar(with, sc_v2(center.x - length / 2, center.y), length, LABEL_HEIGHT, TROUGH);
    sc_draw_text(with->view, &style, center.x, center.y, "%s", text);
}

/* Over a player's goo: who it is, or that it is in danger. Under it: its breath. */
static void draw_tags(const game *play, const pen *with, int player) {
    const goo *own = &play->dish.goos[player];
    sc_vec2 face = place_in_picture(play, with->places, own->face);
    sc_vec2 brow = sc_v2(face.x, face.y - 16 * with->unit);
    if (own->covered > ENVELOPED)
        draw_label(with, brow, "Clench and run!");
    else if (play->dish.tick < INTRODUCTION_TICKS)
        draw_label(with, brow, play->players == 1 ? "You" : GOO_NAMES[player]);
    if (own->breath < 1) {
        float length = 18 * with->unit;
        sc_vec2 left = sc_v2(face.x - length / 2, face.y + 11 * with->unit);
        draw_bar(with, left, length, 3.5f, TROUGH);
        draw_bar(with, left, length * own->breath, 1.8f, own->winded ? WARNING : SC_WHITE);
    }
}

static void draw_touch_buttons(const touch_controls *touch, const pen *with) {
    static const char *const LABELS[TOUCH_BUTTONS] = {"Clench", "Spread", "II"};
    sc_text_style style = style_of(with, SMALL, PALE);
    for (touch_button button = 0; button < TOUCH_BUTTONS; button++) {
        sc_vec2 center = touch_button_center(with->places->picture, button);
        float radius = touch_button_radius(with->places->picture, button);
        sc_circle(with->view, center, radius,
                  sc_with_opacity(PALE, touch->held[button] ? 0.4f : 0.12f));
        sc_draw_text(with->view, &style, center.x, center.y, "%s", LABELS[button]);
    }
}

static void draw_playing(const game *play, const pen *with) {
    if (play->given.demo)
        return;
    for (int player = 0; player < play->players; player++)
        if (play->dish.goos[player].blobs > 0)
            draw_tags(play, with, player);
    if (play->touch.in_use)
        draw_touch_buttons(&play->touch, with);

    float opacity = (float)(INTRODUCTION_TICKS - play->dish.tick) / (TICKS_PER_SECOND / 2.f);
    if (opacity > 0) {
        WRITE(with, -4, LARGE, sc_with_opacity(SC_WHITE, opacity), "Round %d", play->round + 1);
        draw_bar(with, move_by(with->middle, sc_v2(-105, 105), with->unit), 210 * with->unit, 26,
                 sc_with_opacity(TROUGH, opacity));
        WRITE(with, 105, SMALL, sc_with_opacity(SC_WHITE, opacity),
              "Drink the puddles to grow.\nSpread around a rival, then let go to swallow it.");
    }
}

/* ---- Menus ---- */

sc_rect menu_item_area(const layout *places, int item) {
    float unit = places->unit;
    return (sc_rect){places->picture.x / 2 - 60 * unit,
                     places->picture.y / 2 + (14 + 20 * (float)item) * unit, 120 * unit, 20 * unit};
}

static void draw_menu(const game *play, const pen *with) {
    menu shown = menu_of(play);
    for (int item = 0; item < shown.count; item++) {
        sc_rect area = menu_item_area(with->places, item);
        sc_vec2 left = sc_v2(area.x + area.height / 2, area.y + area.height / 2);
        bool chosen = item == play->choice;
        sc_text_style style = style_of(with, MEDIUM, chosen ? SC_RGB(10, 30, 10) : PALE);
        if (chosen) {
            draw_bar(with, left, area.width - area.height, 18, OWNER_COLORS[0]);
            draw_bar(with, sc_v2(left.x, left.y - 6.5f * with->unit), area.height, 1.5f,
                     SC_RGBA(255, 255, 255, 200));
            style.shadow = 0;
        }
        sc_draw_text(with->view, &style, with->middle.x, left.y, "%s", shown.items[item]);
    }
}

static const char *controls_for(const game *play, int players) {
    if (players > 1)
        return "Lime: WASD, Space spreads, left Shift clenches\n"
               "Cherry: arrows, Enter spreads, right Shift clenches";
    if (play->touch.in_use)
        return "Hold a finger where the goo should go\n"
               "The buttons on the left spread and clench";
    return "Arrows or WASD steer, Space spreads, Shift clenches\n"
           "On a pad: the stick, and the bottom and right buttons";
}

static void draw_controls(const game *play, const pen *with, int players) {
    WRITE(with, 105, SMALL, PALE, "%s", controls_for(play, players));
}

static void draw_verdict(const game *play, const pen *with) {
    int winner = largest_goo(&play->dish);
    screen shown = play->screen.state;
    /* The winner fills the dish, and its name is in its own colour. */
    draw_bar(with, move_by(with->middle, sc_v2(-115, -28), with->unit), 230 * with->unit, 68,
             TROUGH);
    if (shown == GAME_LOST)
        WRITE(with, -38, LARGE, WARNING, "%s",
              seconds_left(&play->dish) ? "Swallowed!" : "Outgrown!");
    else if (shown == GAME_WON)
        WRITE(with, -38, LARGE, OWNER_COLORS[winner], "The dish is yours!");
    else if (play->players == 1 && !play->given.demo)
        WRITE(with, -38, LARGE, OWNER_COLORS[winner], "You win!");
    else
        WRITE(with, -38, LARGE, OWNER_COLORS[winner], "%s wins", GOO_NAMES[winner]);

    if (play->given.demo)
        return;
    if (play->players == 1)
        WRITE(with, -11, MEDIUM, SC_WHITE, "Score %d    Best %d", score_of(play, 0),
              play->best_score);
    else
        WRITE(with, -11, MEDIUM, SC_WHITE, "%s %d    %s %d", GOO_NAMES[0], score_of(play, 0),
              GOO_NAMES[1], score_of(play, 1));
}

void draw_interface(const game *play, sc_channel *view, const layout *places) {
    const pen *with =
        &(pen){play->engine, view, places, places->unit, sc_vec2_scale(places->picture, 0.5f)};
    screen shown = play->screen.state;
    if (shown != TITLE && shown != PLAYING)
        sc_rectangle(view, places->dish, SC_RGBA(5, 8, 18, 165));
    if (shown != TITLE)
        draw_status(play, with);

    if (shown == PLAYING) {
        draw_playing(play, with);
    } else if (shown == TITLE) {
        draw_controls(play, with, play->choice == 1 ? 2 : 1);
        if (play->best_score > 0)
            WRITE(with, 82, SMALL, OWNER_COLORS[2], "Best score %d", play->best_score);
    } else if (shown == PAUSED) {
        WRITE(with, -24, LARGE, SC_WHITE, "Paused");
        draw_controls(play, with, play->players);
    } else {
        draw_verdict(play, with);
    }
    draw_menu(play, with);
}
