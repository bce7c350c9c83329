/* Results and high scores, drawn on a menu's canvas of that `size`. `line` is the size of text. */
#ifndef RIFTWING_TABLES_H
#define RIFTWING_TABLES_H

#include "../rules/world.h"

#include <scanout/scanout.h>

#define TABLE_ROW 1.3f /* in lines */

enum { MOST_COLUMNS = 7 };

typedef struct table_row {
    char cells[MOST_COLUMNS][16];
    sc_color color;
    bool is_lit;
} table_row;

/* `ends` are the right ends of the columns, as parts of the width; the first column is set from the
 * left instead. A 0 ends them. */
void draw_table_row(sc_channel *view, sc_vec2 size, float line, const float ends[MOST_COLUMNS],
                    int index, const table_row *row);

/* A lone pilot gets a medal and a list, and several a table. The height is in lines. */
float results_height(const world *state);
void draw_results(sc_channel *view, sc_vec2 size, float line, const world *state);

#endif
