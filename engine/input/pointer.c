/* Draws the mouse pointer. */
#include <scanout/draw.h>

#include "engine/base/util.h"
#include "engine/input/input_system.h"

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

static pointer_position present_position(const input_system *input) {
    const input_state *state = &input->state;
    if (!input->pointer_is_wanted || !state->mouse_was_used)
        return (pointer_position){0};
    return (pointer_position){true, (int)state->mouse.x, (int)state->mouse.y};
}

bool input_pointer_has_changed(const input_system *input) {
    pointer_position now = present_position(input), drawn = input->drawn_pointer;
    return now.is_shown != drawn.is_shown || now.x != drawn.x || now.y != drawn.y;
}

void input_draw_pointer(input_system *input, sc_channel *view) {
    pointer_position pointer = input->drawn_pointer = present_position(input);
    if (!pointer.is_shown)
        return;
    /* Over an interface, the channel has the display's resolution. */
    float size = max_int(1, (int)sc_view_size(view).y / ROWS_PER_SIZE);
    sc_vec2 tip = sc_picture_to_world(view, sc_v2(pointer.x, pointer.y));
    for (size_t row = 0; row < COUNT_OF(arrow); row++)
        draw_row(view, arrow[row], (sc_vec2){tip.x, tip.y + row * size}, size);
}
