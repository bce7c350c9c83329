/* The pictures in the menus. Each is a canvas, and measures in lines of text. */
#include <stdio.h>

#include "game.h"

void draw_title_line(sc_channel *view, sc_vec2 size, float line, void *user) {
    const game *play = user;
    char best[32] = "", text[96];
    if (play->best_score > 0)
        snprintf(best, sizeof best, "  ·  Best %d", play->best_score);
    int kind = given_or(play->given.arena, play->chosen.arena);
    snprintf(text, sizeof text, "%s  ·  %s%s",
             DIFFICULTY_NAMES[given_or(play->given.difficulty, play->chosen.difficulty)],
             kind == ARENAS_IN_TURN ? "All arenas" : ARENA_NAMES[kind], best);
    sc_rect area = {0, 0, size.x, size.y};
    sc_rounded_rectangle(view, area, size.y, sc_with_opacity(BENCH_COLOR, 0.85f));
    write_in(play->engine, view, area,
             (sc_text_style){.size = 0.9f * line, PALE, .align = SC_ALIGN_CENTER}, text);
}

/* ---- How to play ---- */

static sc_rect square_round(sc_vec2 center, float radius) {
    return (sc_rect){center.x - radius, center.y - radius, 2 * radius, 2 * radius};
}

static void draw_move(sc_channel *view, sc_vec2 center, float line, stance pose) {
    if (pose == RELAXED) {
        sc_circle(view, move_by(center, sc_v2(1.15f, -0.55f), line), 0.3f * line,
                  OWNER_COLORS[WILD]);
        sc_circle(view, move_by(center, sc_v2(1.1f, 0.6f), line), 0.22f * line, OWNER_COLORS[WILD]);
        draw_emblem(view, square_round(move_by(center, sc_v2(-0.4f, 0), line), 1.05f * line), LIME,
                    &(goo){.drive = {1, 0}});
    } else if (pose == SPREAD) {
        sc_arc(view, center, 1.22f * line, 0.75f, FULL_TURN - 1.5f, 0.5f * line,
               OWNER_COLORS[LIME]);
        draw_emblem(view, square_round(center, 0.75f * line), CHERRY, &(goo){.covered = 1});
    } else {
        for (int i = -1; i <= 1; i++)
            sc_line(view, move_by(center, sc_v2(i ? -1.1f : -1.4f, 0.45f * (float)i), line),
                    move_by(center, sc_v2(-0.65f, 0.45f * (float)i), line), 0.12f * line, PALE);
        draw_emblem(view, square_round(move_by(center, sc_v2(0.5f, 0), line), 0.85f * line), LIME,
                    &(goo){.stance = CLENCHED});
    }
}

/* Gives the height that it took. */
static float write_wrapped(sc_engine *engine, sc_channel *view, sc_rect area, sc_text_style style,
                           const char *text) {
    style.wrap_width = area.width;
    style = shrunk_to_fit(engine, style, sc_v2(area.width, area.height), text);
    sc_draw_text_plain(view, &style, area.x, area.y, text);
    return sc_measure_text_plain(engine, &style, text).y;
}

void draw_moves(sc_channel *view, sc_vec2 size, float line, void *user) {
    static const struct {
        stance pose;
        const char *effect;
    } MOVES[] = {
        {RELAXED, "Drink the puddles to grow. The last goo left wins, or else the largest."},
        {SPREAD, "Open into a ring, and steer it round a rival. Let go to swallow it."},
        {CLENCHED, "Dash, break out of a ring or bite one, while your breath lasts."}};
    const game *play = user;
    float height = size.y / 3, left = 3.8f * line, width = larger(size.x - left, 1);
    for (int i = 0; i < COUNT_OF(MOVES); i++) {
        float top = height * (float)i;
        draw_move(view, sc_v2(1.6f * line, top + 1.6f * line), line, MOVES[i].pose);
        float taken = 0.15f * line +
                      write_wrapped(play->engine, view, (sc_rect){left, top, width, 0.42f * height},
                                    (sc_text_style){.size = 1.08f * line, OWNER_COLORS[LIME]},
                                    heading_for(play, MOVES[i].pose).text);
        write_wrapped(play->engine, view, (sc_rect){left, top + taken, width, height - taken},
                      (sc_text_style){.size = 0.9f * line, PALE}, MOVES[i].effect);
    }
}

/* ---- A small map of each arena ---- */

void draw_arenas(sc_channel *view, sc_vec2 size, float line, void *user) {
    const game *play = user;
    int chosen = given_or(play->given.arena, play->chosen.arena);
    float gap = 0.3f * line, step = (size.x + gap) / ARENAS;
    for (arena_kind kind = 0; kind < ARENAS && step > gap; kind++) {
        arena ground;
        sc_rect area = {step * (float)kind, 0, step - gap, size.y};
        build_arena(&ground, kind, area.width * area.height, area.width / area.height);
        bool is_lit = chosen == ARENAS_IN_TURN || chosen == (int)kind;
        sc_color solid = is_lit ? PALE : SC_RGB(62, 74, 102);
        sc_rounded_rectangle(view, area, 0.35f * line, is_lit ? SC_RGB(40, 55, 80) : PLATE);
        sc_push(view);
        sc_clip_rectangle(view, area, 0);
        sc_translate(view, sc_v2(area.x, area.y));
        for (const obstacle *at = ground.obstacles; at < ground.obstacles + ground.count; at++)
            sc_line(view, at->start, move_by(at->start, at->along, at->length),
                    2 * at->radius + 0.06f * line, solid);
        sc_pop(view);
        sc_outline(view, area, 0.35f * line, 0.09f * line, solid);
    }
}

/* ---- Results ---- */

static void draw_standing(const game *play, sc_channel *view, sc_rect row, float line, int who) {
    const goo *one = &play->dish.goos[who];
    float share = share_of(&play->dish, one);
    char text[16] = "gone";
    if (one->blobs > 0)
        snprintf(text, sizeof text, "%d%%", (int)(100 * share + 0.5f));
    sc_text_style style = {.size = line, .color = one->blobs > 0 ? SC_WHITE : PALE};
    write_in(play->engine, view, row, style, GOO_NAMES[who]);
    style.align = SC_ALIGN_RIGHT;
    write_in(play->engine, view, row, style, text);

    sc_rect bar = {3.6f * line, row.y, larger(row.width - 6.6f * line, row.height), row.height};
    sc_rounded_rectangle(view, bar, bar.height, PLATE);
    bar.width = sc_lerp(bar.height, bar.width, share);
    draw_emblem(view, bar, who, one->blobs > 0 ? NULL : &(goo){.stance = CLENCHED});
}

static int rank_of(const world *dish, int who) {
    int rank = 0;
    for (int i = 0; i < dish->goo_count; i++)
        rank += dish->goos[i].blobs > dish->goos[who].blobs ||
                (dish->goos[i].blobs == dish->goos[who].blobs && i < who);
    return rank;
}

void draw_standings(sc_channel *view, sc_vec2 size, float line, void *user) {
    const game *play = user;
    for (int who = 0; who < play->dish.goo_count; who++)
        draw_standing(play, view,
                      (sc_rect){0, roundf(1.5f * line * (float)rank_of(&play->dish, who)), size.x,
                                roundf(1.2f * line)},
                      line, who);

    char text[96];
    bool is_record = play->best_score > play->score_to_beat;
    if (play->players > 1)
        snprintf(text, sizeof text, "Lime %d  ·  Cherry %d", score_of(play, 0), score_of(play, 1));
    else if (is_record)
        snprintf(text, sizeof text, "New best score: %d", score_of(play, 0));
    else
        snprintf(text, sizeof text, "Score %d  ·  Best %d", score_of(play, 0), play->best_score);
    write_in(play->engine, view, (sc_rect){0, size.y - 3 * line, size.x, 1.6f * line},
             (sc_text_style){.size = 1.2f * line,
                             is_record ? OWNER_COLORS[HONEY] : SC_WHITE,
                             .align = SC_ALIGN_CENTER,
                             .bold = true},
             text);

    int seconds = (PATIENCE_TICKS - play->idle_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    if (play->screen.state == ROUND_WON)
        snprintf(text, sizeof text, "Round %d starts in %d", play->round + 2, seconds);
    else
        snprintf(text, sizeof text, "Back to the title in %d", seconds);
    write_in(play->engine, view, (sc_rect){0, size.y - 1.4f * line, size.x, 1.2f * line},
             (sc_text_style){.size = 0.9f * line, PALE, .align = SC_ALIGN_CENTER}, text);
}
