/* The shapes of ships, structures, pick-ups and the title, in metres. */
#ifndef RIFTWING_SHAPES_H
#define RIFTWING_SHAPES_H

#include "../rules/landscape.h"
#include "../rules/world.h"
#include "modeller.h"

/* `livery` is for a pilot's ship. */
void shape_ship(modeller *shop, ship_kind kind, sc_color livery);
void shape_missile(modeller *shop);
void shape_structure(modeller *shop, landscape_kind land, structure_kind kind);
void shape_pickup(modeller *shop, pickup_kind kind);

/* Letters one unit high, centred on the origin. Their fronts are the model's lamps. */
void shape_logo(modeller *shop, const char *word);

sc_color pickup_color(pickup_kind kind);

/* Where a ship's engines shine. */
typedef struct exhaust {
    sc_vec3 nozzle; /* the right-hand one of a pair, unless x is 0 */
    float size;
    sc_color color;
} exhaust;

extern const exhaust exhaust_of[SHIP_KINDS];

#define WING_TIP sc_v3(5.7f, -0.55f, 3.3f) /* of a pilot's ship */

#endif
