/* The head-up display: each pilot's own, and what all share. */
#ifndef RIFTWING_HUD_H
#define RIFTWING_HUD_H

#include "../view/scene.h"

enum { HURT_TICKS = 18, WARNING_TICKS = SECONDS(3) };

/* Words that show for a while. */
typedef struct message {
    char text[80];
    sc_color color;
    int ticks;
} message;

typedef struct hud {
    struct pilot_hud {
        message toast, gain;
        int32_t score_seen, points_gained;
        int hurt_ticks;
    } pilots[MAX_PILOTS];
    message banner, caption, notice;
    bool has_boss;
    int warning_ticks;
} hud;

enum {
    HUD_EVENTS = EVENT_HIT | EVENT_DESTROYED | EVENT_CRASHED | EVENT_BOSS_STAGE | EVENT_COLLECTED |
                 EVENT_SCORED | EVENT_WAVE_BEGAN | EVENT_WAVE_CLEARED | EVENT_MATCH_ENDED
};

void hud_observe(hud *display, const world *state, uint32_t subject, uint32_t kinds);
void hud_notify(hud *display, const char *notice);
void hud_step(hud *display, const world *state);

/* How the screen is shared. */
typedef struct hud_layout {
    float unit;
    int columns, rows;
} hud_layout;

hud_layout hud_layout_for(const sc_screen *picture, int seats);

/* Whose display it is, and where. */
typedef struct hud_seat {
    int pilot, column;
    sc_label roll; /* the control that shakes off a missile */
} hud_seat;

/* Over the scene, whose camera must still be set. */
void hud_draw_pilot(const hud *display, const scene *stage, hud_layout layout, hud_seat seat);
void hud_draw_common(const hud *display, const world *state, sc_channel *view, hud_layout layout);

#endif
