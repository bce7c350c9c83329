/* Draws SVG path data, one path to a cell. Each line of the file is
 *
 *     SCALE RULE WIDTH JOIN CAP DASH GAP DATA
 *
 * where a width of 0 fills, and a dash of 0 is a solid line. */
#include <scanout/scanout.h>

#include <stdio.h>
#include <stdlib.h>

enum { CELL = 96, COLUMNS = 10, NUMBERS = 7 };

static void draw_line_of_file(sc_engine *engine, sc_channel *view, char *text) {
    float numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = strtof(text, &text);
    sc_error error;
    sc_path path = sc_create_path(engine, text, &error);
    if (!path.id)
        sc_quit_with_error(engine, "%s", error.message);
    sc_clip_rectangle(view, (sc_rect){0, 0, CELL, CELL}, 0);
    sc_scale(view, sc_v2(numbers[0], numbers[0]));
    sc_begin_path(view);
    sc_add_path(view, path);
    sc_pen pen = {numbers[2], (sc_join)numbers[3], (sc_cap)numbers[4],
                  .dashes = {numbers[5], numbers[6]}, numbers[5] > 0 ? 2 : 0};
    if (pen.width > 0)
        sc_stroke(view, &pen, SC_WHITE);
    else
        sc_fill(view, (sc_fill_rule)numbers[1], SC_WHITE);
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    FILE *file = fopen(sc_argument(engine, 0), "r");
    char *line = NULL;
    size_t capacity = 0;
    for (int cell = 0; file && getline(&line, &capacity, file) > 0; cell++) {
        int column = cell % COLUMNS, row = cell / COLUMNS;
        sc_push(view);
        sc_translate(view, sc_v2(column * CELL, row * CELL));
        draw_line_of_file(engine, view, line);
        sc_pop(view);
    }
    free(line);
    if (file)
        fclose(file);
}

int main(int argc, char **argv) {
    return sc_run(&(sc_game){.name = "path_sheet", .arguments = "FILE", .draw = draw}, argc, argv);
}
