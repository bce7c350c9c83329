/* Draws the mouse pointer. */
#include <math.h>

#include <scanout/draw.h>

#include "engine/base/util.h"
#include "engine/input/system.h"
#include "engine/render/render.h"

/* The arrow grows by whole steps, one for each of these in the picture's height. */
enum { ROWS_PER_SIZE = 540 };

// clang-format off
static const char arrow[][12] = {
    "#",
    "##",
    "#.#",
    "#..#",
    "#...#",
    "#....#",
    "#.....#",
    "#......#",
    "#.......#",
    "#........#",
    "#.....#####",
    "#..#..#",
    "#.# #..#",
    "##  #..#",
    "#    #..#",
    "     #..#",
    "      ##",
};
// clang-format on

static void draw_row(sc_channel *view, const char *row, sc_vec2 corner, float size) {
    for (int start = 0, end = 0; row[start]; start = end) {
        while (row[end] == row[start])
            end++;
        if (row[start] != ' ')
            sc_rectangle(view,
                         (sc_rect){corner.x + start * size, corner.y, (end - start) * size, size},
                         row[start] == '#' ? SC_BLACK : SC_WHITE);
    }
}

void input_draw_pointer(input_system *input, sc_engine *engine) {
    const input_state *state = &input->state;
    if (!input->pointer_is_wanted || !state->mouse_was_used)
        return;
    float size = max_int(1, state->setup.on_display.picture_height / ROWS_PER_SIZE);
    sc_channel *view = render_open_overlay(engine->render);
    for (size_t row = 0; row < COUNT_OF(arrow); row++)
        draw_row(view, arrow[row],
                 (sc_vec2){floorf(state->mouse.x), floorf(state->mouse.y) + row * size}, size);
    sc_close_channel(view);
}
