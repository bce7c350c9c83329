#include "layout.h"

#include "quads.h"

/* In the layout's units. */
enum {
    MARGIN = 3,
    STATUS_HEIGHT = 22,
    SHARES_HEIGHT = 14,
    MESSAGE_HEIGHT = 15,
    SCORE_WIDTH = 84,
    CLOCK_WIDTH = 58,
    BUTTON_SIDE = 50,
    WIDTH_FOR_ONE_ROW = 440,
    TITLE_MENU_HEIGHT = 128
};

/* Each takes a slice, of whole pixels, from one side of `rest`. */
static sc_rect cut_top(sc_rect *rest, float height) {
    sc_rect slice = {rest->x, rest->y, rest->width, smaller(roundf(height), rest->height)};
    rest->y += slice.height;
    rest->height -= slice.height;
    return slice;
}

static sc_rect cut_bottom(sc_rect *rest, float height) {
    height = smaller(roundf(height), rest->height);
    rest->height -= height;
    return (sc_rect){rest->x, rest->y + rest->height, rest->width, height};
}

static sc_rect cut_left(sc_rect *rest, float width) {
    sc_rect slice = {rest->x, rest->y, smaller(roundf(width), rest->width), rest->height};
    rest->x += slice.width;
    rest->width -= slice.width;
    return slice;
}

static sc_rect cut_right(sc_rect *rest, float width) {
    width = smaller(roundf(width), rest->width);
    rest->width -= width;
    return (sc_rect){rest->x + rest->width, rest->y, width, rest->height};
}

/* Small screens need text that is larger for their size. */
static float unit_for(sc_vec2 picture) {
    float side = smaller(picture.x, picture.y);
    return larger(side / 300, smaller(side / 240, 1));
}

static void place_status(layout *places, sc_rect *rest) {
    float unit = places->unit;
    bool is_one_row = places->picture.x >= WIDTH_FOR_ONE_ROW * unit;
    sc_rect row = cut_top(rest, STATUS_HEIGHT * unit);
    places->scores[0] = cut_left(&row, SCORE_WIDTH * unit);
    places->scores[1] = cut_right(&row, SCORE_WIDTH * unit);
    if (is_one_row) {
        places->clock = cut_right(&row, CLOCK_WIDTH * unit);
        cut_right(&row, 2 * MARGIN * unit);
        cut_top(&row, (STATUS_HEIGHT - SHARES_HEIGHT - 2) * unit / 2);
        places->shares = cut_top(&row, (SHARES_HEIGHT + 2) * unit);
    } else {
        cut_left(&row, larger(row.width - CLOCK_WIDTH * unit, 0) / 2);
        places->clock = cut_left(&row, CLOCK_WIDTH * unit);
        cut_top(rest, 2 * unit);
        places->shares = cut_top(rest, SHARES_HEIGHT * unit);
    }
    cut_top(rest, MARGIN * unit);
}

/* Under the left thumb, which leaves the right hand to steer; or along the foot of a tall screen.
 */
static void place_buttons(layout *places, sc_rect *rest) {
    float side = BUTTON_SIDE * places->unit, gap = MARGIN * places->unit;
    if (places->picture.y > places->picture.x) {
        cut_bottom(rest, gap);
        sc_rect row = cut_bottom(rest, 0.8f * side);
        places->buttons[TOUCH_SPREAD] = cut_left(&row, (row.width - gap) / 2);
        cut_left(&row, gap);
        places->buttons[TOUCH_CLENCH] = row;
    } else {
        sc_rect column = cut_left(rest, side);
        cut_left(rest, gap);
        cut_bottom(&column, MESSAGE_HEIGHT * places->unit);
        places->buttons[TOUCH_CLENCH] = cut_top(&column, (column.height - gap) / 2);
        cut_top(&column, gap);
        places->buttons[TOUCH_SPREAD] = column;
    }
}

static void place_dish(layout *places, sc_vec2 size) {
    sc_rect room = places->room;
    places->is_upright = room.height > room.width;
    if (size.x == 0)
        return;
    size = swapped_if(places->is_upright, size);
    float scale = smaller(room.width / size.x, room.height / size.y);
    /* The painter works on whole quads. */
    float width = larger(floorf((size.x * scale + 0.5f) / QUAD), 1) * QUAD;
    places->scale = width / size.x;
    float height = larger(smaller(roundf(size.y * places->scale), room.height), 1);
    places->dish = (sc_rect){room.x + floorf((room.width - width) / 2),
                             room.y + floorf((room.height - height) / 2), width, height};
}

static void place_title(layout *places) {
    sc_rect rest = {0, 0, places->picture.x, places->picture.y};
    if (rest.width > 2.4f * rest.height) {
        places->title_menu = cut_right(&rest, 0.38f * rest.width);
        cut_left(&rest, 0.36f * rest.height);
    } else {
        cut_bottom(&rest, 0.25f * larger(rest.height - rest.width, 0));
        cut_top(&rest, 0.3f * larger(rest.height - rest.width, 0));
        places->title_menu =
            cut_bottom(&rest, larger(TITLE_MENU_HEIGHT * places->unit, 0.5f * rest.height));
    }
    places->logo = rest;
}

layout lay_out(sc_vec2 picture, bool has_buttons, sc_vec2 dish_size) {
    picture = sc_v2(larger(picture.x, 1), larger(picture.y, 1));
    layout places = {.picture = picture, .unit = unit_for(picture)};
    sc_rect rest = {0, 0, picture.x, picture.y};
    cut_top(&rest, MARGIN * places.unit);
    cut_left(&rest, MARGIN * places.unit);
    cut_right(&rest, MARGIN * places.unit);
    place_status(&places, &rest);
    if (has_buttons)
        place_buttons(&places, &rest);
    places.message =
        cut_bottom(&rest, (picture.y > picture.x ? 1.5f : 1) * MESSAGE_HEIGHT * places.unit);
    cut_right(&rest, rest.width - floorf(rest.width / QUAD) * QUAD);
    places.room = rest;
    place_dish(&places, dish_size);
    place_title(&places);
    return places;
}

float shape_of_room(const layout *places) {
    sc_vec2 size = swapped_if(places->is_upright, sc_v2(places->room.width, places->room.height));
    return size.x / larger(size.y, 1);
}

sc_vec2 place_in_picture(const layout *places, sc_vec2 position) {
    return move_by(sc_v2(places->dish.x, places->dish.y), swapped_if(places->is_upright, position),
                   places->scale);
}
