/* The gauges round the edge of a view, and the banners over all views. */
#include "hud.h"

#include "../art/palette.h"
#include "marks.h"
#include "radar.h"
#include "sights.h"

#include <math.h>

enum { FADE_TICKS = 15, MARGIN = 7 /* units */ };

/* Views go side by side on a wide screen, and one above another on a tall one. */
hud_layout hud_layout_for(const sc_screen *picture, int seats) {
    bool wide = 2 * picture->width > 3 * picture->height, tall = picture->height > picture->width;
    int columns = !tall && (seats > 2 || (seats == 2 && wide)) ? 2 : 1;
    float unit = fmaxf(screen_unit(picture) * (seats > 1 && !tall ? 0.8f : 1), 1);
    /* On a tiny screen, blurred letters are better than letters that lie on each other. */
    float fit = fminf((float)picture->width / 160, (float)picture->height / 120);
    return (hud_layout){unit * sc_clamp(fit, 0.65f, 1), columns, (seats + columns - 1) / columns};
}

static float opacity_of(int ticks_left) {
    return saturated((float)ticks_left / FADE_TICKS);
}

static void draw_message(sc_channel *view, const message *line, sc_vec2 at, float size) {
    if (line->ticks == 0)
        return;
    sc_text_style style =
        edged_text(size, SC_ALIGN_CENTER, sc_with_opacity(line->color, opacity_of(line->ticks)));
    sc_draw_text_plain(view, &style, at.x, at.y, line->text);
}

/* ---- A pilot's own ---- */

static void draw_hurt(sc_channel *view, float strength) {
    sc_vec2 size = sc_view_size(view);
    sc_color edge = sc_with_opacity(RED, 0.6f * strength), clear = sc_with_opacity(RED, 0);
    float depth = size.x / 8;
    sc_gradient(view, (sc_rect){0, 0, depth, size.y}, edge, clear, edge, clear);
    sc_gradient(view, (sc_rect){size.x - depth, 0, depth, size.y}, clear, edge, clear, edge);
}

/* In the view's outer corner, which leaves the middle of a split screen to what all share. */
static void draw_score(sc_channel *view, const world *state, float unit, hud_seat seat) {
    const pilot *flyer = &state->pilots[seat.pilot];
    float inwards = seat.column ? -unit : unit;
    float x = (seat.column ? sc_view_size(view).x : 0) + MARGIN * inwards;
    sc_text_style style =
        edged_text(MEDIUM_TEXT * unit, seat.column ? SC_ALIGN_RIGHT : SC_ALIGN_LEFT, SC_WHITE);
    if (state->setup.mode == MODE_DUEL) {
        sc_draw_text(view, &style, x, 13 * unit, "KILLS %d", flyer->kills);
        return;
    }
    sc_draw_text(view, &style, x, 13 * unit, "%06d", flyer->score);
    for (int i = 0; i < flyer->lives; i++) {
        sc_vec2 at = {x + (5 + 11 * (float)i) * inwards, 28 * unit};
        draw_arrow(view, at, sc_v2(0, -6 * unit), INK);
        draw_arrow(view, at, sc_v2(0, -4.2f * unit), pilot_color(seat.pilot));
    }
    if (flyer->combo > 1) {
        style.color = AMBER;
        sc_draw_text(view, &style, x, 42 * unit, "×%d", flyer->combo);
        draw_gauge(view, (sc_rect){x + 35 * inwards - 12 * unit, 41 * unit, 24 * unit, 2 * unit},
                   unit, (float)flyer->combo_time / COMBO_TICKS, AMBER);
    }
}

static void draw_gauges(sc_channel *view, const world *state, int index, float unit, float width,
                        bool labelled) {
    const pilot *flyer = &state->pilots[index];
    float hull = (float)state->ships[index].hull / (float)traits_of[SHIP_RIFTWING].hull;
    const struct {
        const char *label;
        float filled;
        sc_color color;
    } gauges[] = {{"BOOST", (float)flyer->energy / FULL_ENERGY, AMBER},
                  {"HULL", hull, hull > 0.4f ? GREEN : RED},
                  {"SHIELD", (float)flyer->shield / FULL_SHIELD, CYAN}};
    sc_text_style style = edged_text(fmaxf(9 * unit, SMALL_TEXT), SC_ALIGN_LEFT, SC_WHITE);
    float x = MARGIN * unit, y = sc_view_size(view).y - (MARGIN + 2) * unit;
    for (int i = 0; i < COUNT_OF(gauges); i++) {
        draw_gauge(view, (sc_rect){x, y - 2.5f * unit, width, 5 * unit}, unit, gauges[i].filled,
                   gauges[i].color);
        if (labelled)
            sc_draw_text_plain(view, &style, x + width + 4 * unit, y, gauges[i].label);
        y -= roundf(labelled ? style.size : 8 * unit);
    }
    float pitch = fmaxf(floorf(width / MOST_MISSILES), 2), rim = roundf(unit),
          top = roundf(y - 5 * unit);
    if (flyer->missiles > 0)
        sc_rectangle(view, (sc_rect){x - rim, top - rim, pitch * flyer->missiles + rim, 10 * unit},
                     sc_with_opacity(INK, 0.7f));
    for (int i = 0; i < flyer->missiles; i++) {
        sc_rectangle(view, (sc_rect){x + pitch * (float)i, top, pitch - rim, 8 * unit}, SC_WHITE);
        sc_rectangle(view, (sc_rect){x + pitch * (float)i, top, pitch - rim, 3 * unit}, RED);
    }
}

static void draw_advice(sc_channel *view, const world *state, pilot_warning warning, hud_seat seat,
                        sc_vec2 at, float unit) {
    static const char *const advice[] = {[WARNING_STEADY] = "TRACKED! CHANGE COURSE!",
                                         [WARNING_GROUND] = "PULL UP!",
                                         [WARNING_LANCE_CHARGING] = "LANCE CHARGING",
                                         [WARNING_MISSILE] = "MISSILE! ROLL WITH ",
                                         [WARNING_LANCE_LOCKED] = "LANCE LOCKED! BREAK!"};
    bool blinks = warning != WARNING_LANCE_CHARGING && state->tick / 8 % 2;
    sc_text_style style = edged_text(SMALL_TEXT * unit, SC_ALIGN_CENTER, blinks ? AMBER : SC_WHITE);
    style.wrap_width = sc_view_size(view).x;
    draw_band(view, at, sc_v2(170 * unit, 13 * unit), SC_RGBA(110, 0, 10, 170));
    sc_draw_text(view, &style, at.x, at.y, "%s%s", advice[warning],
                 warning == WARNING_MISSILE ? seat.roll.text : "");
}

void hud_draw_pilot(const hud *display, const scene *stage, hud_layout layout, hud_seat seat) {
    const world *state = stage->now.state;
    const struct pilot_hud *own = &display->pilots[seat.pilot];
    sc_channel *view = stage->view;
    float unit = layout.unit;
    sc_vec2 size = sc_view_size(view), room = sc_vec2_scale(size, 1 / unit);
    sc_vec2 lower = {size.x / 2, 0.6f * size.y};
    bool is_aloft = is_flying(&state->ships[seat.pilot]) && !is_finale(state);

    if (own->hurt_ticks > 0)
        draw_hurt(view, (float)own->hurt_ticks / HURT_TICKS);
    if (is_aloft) {
        bool roomy = room.x > 300 && room.y > 180, cramped = room.x < 200 || room.y < 140;
        sights_draw(stage, unit, seat.pilot);
        draw_gauges(view, state, seat.pilot, unit, (cramped ? 36 : 60) * unit, roomy);
        float radius = (roomy ? 28 : cramped ? 17 : 24) * unit, inset = radius + MARGIN * unit;
        radar_draw(stage, sc_v2(size.x - inset, size.y - inset), radius, unit, seat.pilot);
    }
    draw_score(view, state, unit, seat);
    draw_message(view, &own->gain, sc_v2(size.x / 2 + 42 * unit, 0.46f * size.y),
                 SMALL_TEXT * unit);
    pilot_warning warning = world_warning(state, seat.pilot);
    if (warning == WARNING_NONE)
        draw_message(view, &own->toast, lower, SMALL_TEXT * unit);
    else
        draw_advice(view, state, warning, seat, lower, unit);
}

/* ---- What all share ---- */

static void draw_progress(sc_channel *view, const world *state, hud_layout layout) {
    float unit = layout.unit, width = sc_view_size(view).x;
    float x = layout.columns > 1 ? width / 2 : width - MARGIN * unit;
    sc_align align = layout.columns > 1 ? SC_ALIGN_CENTER : SC_ALIGN_RIGHT;
    sc_text_style heading = edged_text(MEDIUM_TEXT * unit, align, SC_WHITE);
    sc_text_style detail = edged_text(SMALL_TEXT * unit, align, AMBER);
    if (state->setup.mode == MODE_DUEL && !state->setup.endless) {
        int seconds = greater(DUEL_TICKS - state->tick + TICK_RATE - 1, 0) / TICK_RATE;
        sc_draw_text(view, &heading, x, 13 * unit, "%d:%02d", seconds / 60, seconds % 60);
    } else if (state->wave > 0) {
        sc_draw_text(view, &heading, x, 13 * unit, "WAVE %d", state->wave);
        if (state->enemies > 0)
            sc_draw_text(view, &detail, x, 27 * unit, "%d LEFT", state->enemies);
    }
}

/* It fills up while the warning shows. */
static void draw_boss_bar(const hud *display, sc_channel *view, float unit, float health) {
    float middle = sc_view_size(view).x / 2,
          width = sc_clamp(2 * middle - 176 * unit, 20 * unit, 220 * unit);
    float arrival = 2 * (1 - (float)display->warning_ticks / WARNING_TICKS);
    sc_text_style style = edged_text(SMALL_TEXT * unit, SC_ALIGN_CENTER, SC_WHITE);
    if (2 * middle > 220 * unit) /* or it would lie on the score */
        sc_draw_text_plain(view, &style, middle, 10 * unit, BOSS_NAME);
    draw_gauge(view, (sc_rect){middle - width / 2, 18 * unit, width, 6 * unit}, unit,
               fminf(health, arrival), RED);
}

typedef struct banner {
    message heading, caption;
    sc_color ground;
    float letters; /* the heading's size */
} banner;

static float height_of(const banner *sign, float unit) {
    return 1.1f * sign->letters + (sign->caption.ticks ? 13 * unit : 0);
}

static void draw_banner(sc_channel *view, const banner *sign, float top, float unit) {
    float x = sc_view_size(view).x / 2, letters = sign->letters, height = height_of(sign, unit);
    if (sign->heading.ticks > 0)
        draw_band(view, sc_v2(x, top + height / 2), sc_v2(10 * letters, height),
                  sc_with_opacity(sign->ground, 0.62f * opacity_of(sign->heading.ticks)));
    draw_message(view, &sign->heading, sc_v2(x, top + 0.55f * letters), letters);
    draw_message(view, &sign->caption, sc_v2(x, top + letters + 7 * unit), SMALL_TEXT * unit);
}

/* Of the lines between rows of views, the one nearest the middle. */
static float middle_line(float height, hud_layout layout) {
    int rows_above = layout.rows / 2;
    return height * (float)rows_above / (float)layout.rows;
}

/* Above the sights; or, smaller, under the line between rows of views. */
static void draw_news(const hud *display, sc_channel *view, hud_layout layout) {
    sc_vec2 size = sc_view_size(view);
    float unit = layout.unit;
    bool is_split = layout.rows > 1, is_small = is_split || size.x < 220 * unit;
    banner sign = {display->banner, display->caption, INK,
                   (is_small ? 0.7f : 1) * LARGE_TEXT * unit};
    draw_banner(view, &sign,
                is_split ? middle_line(size.y, layout) : fmaxf(0.16f * size.y, 50 * unit), unit);
}

/* The boss arrives in the sights or above them. So this goes below the ship, clear of the gauges,
 * or as far under the line between rows of views as leaves the boss in sight. */
static void draw_boss_warning(int ticks, sc_channel *view, hud_layout layout) {
    float unit = layout.unit, height = sc_view_size(view).y;
    bool is_split = layout.rows > 1, has_caption = !is_split && height > 280 * unit;
    banner sign = {{"WARNING", ticks / 15 % 2 ? SC_WHITE : AMBER, ticks},
                   {BOSS_NAME " APPROACHING", SC_WHITE, has_caption ? ticks : 0},
                   SC_RGB(170, 8, 16),
                   0.7f * LARGE_TEXT * unit};
    float gauges = height - (layout.columns > 1 ? 66 : 38) * unit;
    float overhang = fmaxf(height_of(&sign, unit) - 0.15f * height / (float)layout.rows, 0);
    float top = is_split ? middle_line(height, layout) - overhang
                         : fmaxf(gauges - height_of(&sign, unit), 0.58f * height);
    draw_banner(view, &sign, top, unit);
}

void hud_draw_common(const hud *display, const world *state, sc_channel *view, hud_layout layout) {
    sc_vec2 size = sc_view_size(view);
    float unit = layout.unit;
    int full_hull;
    const ship *boss = display->has_boss ? world_boss(state, &full_hull) : NULL;
    if (boss)
        draw_boss_bar(display, view, unit, (float)boss->hull / (float)full_hull);
    if (!boss || layout.columns == 1)
        draw_progress(view, state, layout);
    if (display->warning_ticks > 0)
        draw_boss_warning(display->warning_ticks, view, layout);
    else
        draw_news(display, view, layout);
    if (display->notice.ticks > 0) {
        sc_vec2 at = {size.x / 2, size.y - 74 * unit};
        draw_band(view, at, sc_v2(400 * unit, 16 * unit),
                  sc_with_opacity(INK, 0.7f * opacity_of(display->notice.ticks)));
        draw_message(view, &display->notice, at, SMALL_TEXT * unit);
    }
}
