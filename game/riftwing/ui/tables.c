/* Rows of figures, and the medal for a rank. */
#include "tables.h"

#include "../art/palette.h"

#include <math.h>
#include <stdio.h>

enum { LONE_FIGURES = 5 };

void draw_table_row(sc_channel *view, sc_vec2 size, float line, const float ends[MOST_COLUMNS],
                    int index, const table_row *row) {
    float height = floorf(TABLE_ROW * line), inset = roundf(0.4f * line);
    sc_rect area = {0, height * (float)index, size.x, height};
    if (row->is_lit || index % 2)
        sc_rounded_rectangle(view, area, 0.2f * line,
                             row->is_lit ? SC_RGB(36, 104, 220) : SC_RGBA(120, 130, 255, 30));
    sc_text_style style = {.size = line, .color = row->color, .anchor = SC_ANCHOR_MIDDLE};
    for (int i = 0; i < MOST_COLUMNS && ends[i] > 0; i++) {
        style.align = i == 0 ? SC_ALIGN_LEFT : SC_ALIGN_RIGHT;
        sc_draw_text_plain(view, &style, i == 0 ? inset : roundf(ends[i] * size.x) - inset,
                           area.y + roundf(height / 2), row->cells[i]);
    }
}

enum { NAME, SCORE, KILLS, LOST, TIME, ACCURACY, RANK };

static table_row figures_of(const world *state, int index) {
    const pilot *flyer = &state->pilots[index];
    int seconds = state->tallies[index].ticks_flown / TICK_RATE;
    table_row row = {{"Bot", [RANK] = {world_rank(state, index)}},
                     .color = sc_mix_colors(pilot_color(index), SC_WHITE, 0.45f)};
    size_t room = sizeof *row.cells;
    if (index < state->players)
        snprintf(row.cells[NAME], room, "P%d", index + 1);
    snprintf(row.cells[SCORE], room, "%d", flyer->score);
    snprintf(row.cells[KILLS], room, "%d", flyer->kills);
    snprintf(row.cells[LOST], room, "%d", flyer->deaths);
    snprintf(row.cells[TIME], room, "%d:%02d", seconds / 60, seconds % 60);
    snprintf(row.cells[ACCURACY], room, "%d%%", world_accuracy(state, index));
    return row;
}

static void draw_medal(sc_channel *view, sc_vec2 middle, float radius, char rank) {
    sc_color metal = rank == 'S'   ? VIOLET
                     : rank == 'A' ? AMBER
                     : rank == 'B' ? CYAN
                     : rank == 'C' ? GREEN
                                   : PALE;
    sc_color_stop glow[] = {{0, sc_mix_colors(INK, metal, 0.45f)}, {1, INK}};
    sc_set_radial_gradient(view, middle, radius, glow, COUNT_OF(glow));
    sc_circle(view, middle, radius, SC_WHITE);
    sc_reset_gradient(view);
    sc_ring(view, middle, 0.96f * radius, 0.07f * radius, metal);
    sc_text_style style = {
        .size = 1.25f * radius, metal, .align = SC_ALIGN_CENTER, SC_ANCHOR_MIDDLE, .bold = true};
    sc_draw_text(view, &style, middle.x, middle.y - 0.08f * radius, "%c", rank);
    style.size = 0.32f * radius;
    style.bold = false;
    style.color = SC_WHITE;
    sc_draw_text_plain(view, &style, middle.x, middle.y + 0.58f * radius, "Rank");
}

static void draw_lone_pilot(sc_channel *view, sc_vec2 size, float line, const world *state) {
    static const char *const names[LONE_FIGURES] = {"Score", "Kills", "Ships lost", "Time",
                                                    "Accuracy"};
    table_row figures = figures_of(state, 0);
    float radius = 0.47f * size.y;
    draw_medal(view, sc_v2(size.x - radius - 2, size.y / 2), radius, figures.cells[RANK][0]);
    size.x -= 2 * radius + line;
    for (int i = 0; i < LONE_FIGURES; i++) {
        table_row row = {.color = i == 0 ? AMBER : SC_WHITE};
        snprintf(row.cells[0], sizeof *row.cells, "%s", names[i]);
        snprintf(row.cells[1], sizeof *row.cells, "%s", figures.cells[SCORE + i]);
        draw_table_row(view, size, line, (const float[MOST_COLUMNS]){1, 1}, i, &row);
    }
}

float results_height(const world *state) {
    return TABLE_ROW * (float)(state->pilot_count == 1 ? LONE_FIGURES : state->pilot_count + 1);
}

void draw_results(sc_channel *view, sc_vec2 size, float line, const world *state) {
    static const float ends[MOST_COLUMNS] = {1, 0.285f, 0.405f, 0.52f, 0.655f, 0.87f, 1};
    static const table_row heading = {{"", "Score", "Kills", "Lost", "Time", "Accuracy", "Rank"},
                                      .color = CYAN};
    if (state->pilot_count == 1) {
        draw_lone_pilot(view, size, line, state);
        return;
    }
    draw_table_row(view, size, line, ends, 0, &heading);
    for (int i = 0; i < state->pilot_count; i++) {
        table_row row = figures_of(state, i);
        draw_table_row(view, size, line, ends, i + 1, &row);
    }
}
