/* Messages that follow events, and the gauges round the edge of a view. */
#include "hud.h"

#include "../art/palette.h"
#include "radar.h"
#include "sights.h"

#include <stdarg.h>
#include <stdio.h>

enum { HURT_TICKS = 18, FADE_TICKS = 15, MARGIN = 8 };

/* ---- Listening ---- */

SC_PRINTF(4) static void say(message *line, int ticks, sc_color color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    line->color = color;
    line->ticks = ticks;
}

void hud_notify(hud *display, const char *notice) {
    say(&display->notice, SECONDS(4), AMBER, "%s", notice);
}

static void observe_match(hud *display, const world *state, uint32_t kinds) {
    bool duel = state->setup.mode == MODE_DUEL;
    display->caption.ticks = 0;
    if (kinds & EVENT_MATCH_ENDED) {
        say(&display->banner, SECONDS(3), duel ? AMBER : RED, duel ? "DUEL OVER" : "GAME OVER");
    } else if (kinds & EVENT_WAVE_CLEARED) {
        say(&display->banner, SECONDS(3), GREEN, "WAVE CLEAR");
        say(&display->caption, SECONDS(3), SC_WHITE, "BONUS %d", WAVE_BONUS * state->wave);
    } else if (duel) {
        say(&display->banner, SECONDS(2), AMBER, "DUEL");
        say(&display->caption, SECONDS(2), SC_WHITE, "FIRST TO %d", DUEL_KILLS);
    } else {
        say(&display->banner, SECONDS(2), AMBER, "WAVE %d", state->wave);
        if (state->mites)
            say(&display->caption, SECONDS(3), SC_WHITE, "SWARM! DESTROY THE HIVES");
    }
}

static void observe_pilot(struct pilot_hud *own, const pilot *flyer, uint32_t kinds) {
    static const char *const prizes[PICKUP_KINDS] = {[PICKUP_REPAIR] = "REPAIRED",
                                                     [PICKUP_MISSILES] = "MORE MISSILES",
                                                     [PICKUP_LASER] = "LASER UP"};
    if ((kinds & EVENT_HIT) && flyer->shield == 0)
        own->hurt_ticks = HURT_TICKS;
    if (kinds & EVENT_COLLECTED)
        say(&own->toast, SECONDS(2), pickup_color(flyer->last_pickup), "%s",
            prizes[flyer->last_pickup]);
    if (kinds & EVENT_DESTROYED)
        say(&own->toast, SECONDS(3), RED, "SHIP LOST");
    if (kinds & EVENT_SCORED) { /* points in quick succession add up to one figure */
        own->points_gained =
            (own->gain.ticks ? own->points_gained : 0) + flyer->score - own->score_seen;
        say(&own->gain, TICK_RATE, AMBER, "+%d", own->points_gained);
        own->score_seen = flyer->score;
    }
}

void hud_observe(hud *display, const world *state, uint32_t subject, uint32_t kinds) {
    if (subject < MAX_PILOTS) {
        observe_pilot(&display->pilots[subject], &state->pilots[subject], kinds);
    } else if (subject == MATCH_SUBJECT) {
        observe_match(display, state, kinds);
        for (int i = 0; i < MAX_PILOTS; i++)
            display->pilots[i].score_seen = state->pilots[i].score;
    }
}

static void count_down(int *ticks) {
    *ticks -= *ticks > 0;
}

void hud_step(hud *display) {
    for (int i = 0; i < MAX_PILOTS; i++) {
        count_down(&display->pilots[i].toast.ticks);
        count_down(&display->pilots[i].gain.ticks);
        count_down(&display->pilots[i].hurt_ticks);
    }
    count_down(&display->banner.ticks);
    count_down(&display->caption.ticks);
    count_down(&display->notice.ticks);
}

/* ---- Drawing ---- */

static void draw_message(const message *line, const page *canvas, float y, text_size size) {
    sc_color color = sc_with_opacity(line->color, (float)line->ticks / FADE_TICKS);
    if (line->ticks > 0)
        page_text(canvas, 0, y, (text_style){size, ALIGN_CENTRE, color}, "%s", line->text);
}

static void draw_hurt(sc_channel *view, float strength) {
    sc_vec2 size = sc_view_size(view);
    sc_color edge = sc_with_opacity(RED, 0.6f * strength), clear = sc_with_opacity(RED, 0);
    float depth = size.x / 8;
    sc_gradient(view, (sc_rect){0, 0, depth, size.y}, edge, clear, edge, clear);
    sc_gradient(view, (sc_rect){size.x - depth, 0, depth, size.y}, clear, edge, clear, edge);
}

static void draw_score(const page *corner, const world *state, int index) {
    const pilot *flyer = &state->pilots[index];
    text_style style = {TEXT_MEDIUM, ALIGN_LEFT, SC_WHITE};
    if (state->setup.mode == MODE_DUEL) {
        page_text(corner, MARGIN, 13, style, "KILLS %d", flyer->kills);
        return;
    }
    page_text(corner, MARGIN, 13, style, "%06d", flyer->score);
    for (int i = 0; i < flyer->lives; i++)
        page_arrow(corner, MARGIN + 4 + 9 * (float)i, 27, sc_v2(0, -4.5f), pilot_color(index));
    if (flyer->combo > 1) {
        page_text(corner, MARGIN, 42, (text_style){TEXT_MEDIUM, ALIGN_LEFT, AMBER}, "X%d",
                  flyer->combo);
        page_bar(corner, (sc_rect){MARGIN + 25, 41, 26, 2}, (float)flyer->combo_time / COMBO_TICKS,
                 AMBER);
    }
}

static void draw_gauges(const page *corner, const world *state, int index, float width,
                        bool labelled) {
    const pilot *flyer = &state->pilots[index];
    float hull = (float)state->ships[index].hull / (float)traits_of[SHIP_RIFTWING].hull;
    const struct {
        const char *label;
        float filled;
        sc_color color;
    } gauges[] = {{"SHIELD", (float)flyer->shield / FULL_SHIELD, CYAN},
                  {"HULL", hull, hull > 0.4f ? GREEN : RED},
                  {"BOOST", (float)flyer->energy / FULL_ENERGY, AMBER}};
    for (int i = 0; i < COUNT_OF(gauges); i++) {
        float y = -MARGIN - 23 + 9 * (float)i;
        page_bar(corner, (sc_rect){MARGIN, y, width, 5}, gauges[i].filled, gauges[i].color);
        if (labelled)
            page_text(corner, MARGIN + width + 5, y + 2.2f,
                      (text_style){TEXT_SMALL, ALIGN_LEFT, PALE}, "%s", gauges[i].label);
    }
    for (int i = 0; i < flyer->missiles; i++) {
        float x = MARGIN + 5.2f * (float)i;
        page_box(corner, (sc_rect){x - 1, -MARGIN - 38, 5, 11}, sc_with_opacity(INK, 0.6f));
        page_box(corner, (sc_rect){x, -MARGIN - 34, 3, 6}, SC_WHITE);
        page_box(corner, (sc_rect){x, -MARGIN - 37, 3, 3}, RED);
    }
}

void hud_draw_pilot(const hud *display, const scene *stage, font *letters, int index) {
    const world *state = stage->now.state;
    const struct pilot_hud *own = &display->pilots[index];
    sc_channel *view = stage->view;
    sc_vec2 room = sc_vec2_scale(sc_view_size(view), 1 / letters->unit);
    page top_left = page_at(view, letters, 0, 0), bottom_left = page_at(view, letters, 0, 1);
    page bottom_right = page_at(view, letters, 1, 1), upper = page_at(view, letters, 0.5f, 0.33f);
    page lower = page_at(view, letters, 0.5f, 0.59f);

    if (own->hurt_ticks > 0)
        draw_hurt(view, (float)own->hurt_ticks / HURT_TICKS);
    if (is_flying(&state->ships[index])) {
        sights_draw(stage, &top_left, index);
        bool roomy = room.x > 300 && room.y > 200, narrow = room.x < 200;
        draw_gauges(&bottom_left, state, index, narrow ? 34 : 60, roomy);
        float radius = roomy ? 30 : narrow ? 17 : 24;
        page dial =
            page_from(&bottom_right, page_pixel(&bottom_right, -MARGIN - radius, -MARGIN - radius));
        radar_draw(&dial, radius, stage->now, index);
    }
    draw_score(&top_left, state, index);
    draw_message(&own->gain, &upper, 0, TEXT_SMALL);
    if (is_flying(&state->ships[index]) && world_missile_threat(state, index))
        page_text(&lower, 0, 0,
                  (text_style){TEXT_SMALL, ALIGN_CENTRE, state->tick / 8 % 2 ? RED : SC_WHITE},
                  "MISSILE! ROLL!");
    else
        draw_message(&own->toast, &lower, 0, TEXT_SMALL);
}

void hud_draw_common(const hud *display, const world *state, sc_channel *view, font *letters) {
    page corner = page_at(view, letters, 1, 0), upper = page_at(view, letters, 0.5f, 0.22f);
    page bottom = page_at(view, letters, 0.5f, 1);
    text_style heading = {TEXT_MEDIUM, ALIGN_RIGHT, SC_WHITE},
               detail = {TEXT_SMALL, ALIGN_RIGHT, AMBER};
    if (state->setup.mode == MODE_DUEL && !state->setup.endless) {
        int seconds = greater(DUEL_TICKS - state->tick + TICK_RATE - 1, 0) / TICK_RATE;
        page_text(&corner, -MARGIN, 13, heading, "%d:%02d", seconds / 60, seconds % 60);
    } else if (state->wave > 0) {
        page_text(&corner, -MARGIN, 13, heading, "WAVE %d", state->wave);
        if (state->enemies > 0)
            page_text(&corner, -MARGIN, 27, detail, "%d LEFT", state->enemies);
    }
    if (display->banner.ticks > 0)
        page_band(
            &upper, (sc_rect){-150, -17, 300, 34},
            sc_with_opacity(INK, 0.6f * saturated((float)display->banner.ticks / FADE_TICKS)));
    draw_message(&display->banner, &upper, 0, TEXT_LARGE);
    draw_message(&display->caption, &upper, 25, TEXT_SMALL);
    draw_message(&display->notice, &bottom, -56, TEXT_SMALL);
}
