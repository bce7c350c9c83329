/* Sharing out the picture. Every part has room of its own, and the dish takes the rest. */
#ifndef GOO_LAYOUT_H
#define GOO_LAYOUT_H

#include "world.h"

typedef enum touch_button { TOUCH_CLENCH, TOUCH_SPREAD, TOUCH_BUTTONS } touch_button;

typedef struct layout {
    sc_vec2 picture;
    float unit; /* in which the interface is measured: a pixel at 320x240 */

    sc_rect scores[MAX_PLAYERS], clock, shares, message;
    sc_rect buttons[TOUCH_BUTTONS]; /* empty until a finger has been seen */
    sc_rect room;                   /* for the dish */

    /* In a room that is higher than wide, the dish's x runs down the picture, and its y across. */
    bool is_upright;
    sc_rect dish; /* whole pixels */
    float scale;  /* pixels for each of the dish's units */

    sc_rect logo, title_menu;
} layout;

/* `dish_size` need not suit the room: the screen may have changed since the round began. It
 * is zero before the first round. */
layout lay_out(sc_vec2 picture, bool has_buttons, sc_vec2 dish_size);

/* That of a dish that would fill the room. */
float shape_of_room(const layout *places);

sc_vec2 place_in_picture(const layout *places, sc_vec2 position);

static inline sc_vec2 middle_of(sc_rect area) {
    return sc_v2(area.x + area.width / 2, area.y + area.height / 2);
}

static inline bool contains(sc_rect area, sc_vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

#endif
