/* Building flat-shaded models out of hulls, wings and turned shapes. Ships point along -z. */
#ifndef RIFTWING_MODELLER_H
#define RIFTWING_MODELLER_H

#include <scanout/scanout.h>

/* Either mesh may be missing. */
typedef struct model {
    sc_mesh body;
    sc_mesh lamps; /* drawn without light, so that they shine */
} model;

enum { MOST_MODEL_POINTS = 4096 };

typedef struct face_list {
    sc_vertex points[MOST_MODEL_POINTS];
    uint8_t sizes[MOST_MODEL_POINTS / 3];
    int point_count, face_count;
} face_list;

typedef struct modeller {
    face_list body, lamps;
    bool mirrored; /* what follows is added on both sides */
} modeller;

/* A colour with this for its alpha marks a part as a lamp. */
#define LAMP_ALPHA 0xfeu
#define LAMP(color) (((color)&0xffffffu) | LAMP_ALPHA << 24)

/* Its front is the side away from `inside`. */
void add_face(modeller *shop, const sc_vec3 *points, int count, sc_vec3 inside, sc_color color);

/* A six-sided cut across a hull. The colour is for the stretch up to the next rib. */
typedef struct rib {
    float z, half_width, top, bottom;
    sc_color color;
} rib;

/* From nose to tail. The last rib's colour closes the tail. */
void add_hull(modeller *shop, sc_vec3 offset, const rib *ribs, int count);

/* A cut across a wing or a fin: where its leading edge is, and how far back it reaches. */
typedef struct spar {
    sc_vec3 front;
    float chord, thickness;
    sc_color color;
} spar;

/* From root to tip. */
void add_wing(modeller *shop, const spar *spars, int count);

typedef struct hoop {
    float y, radius;
    sc_color color;
} hoop;

/* A shape turned about the upright, from the bottom up. */
void add_turned(modeller *shop, sc_vec3 offset, int sides, const hoop *hoops, int count);

/* Makes the meshes, and empties the modeller for the next. */
bool finish_model(modeller *shop, sc_engine *engine, model *made, sc_error *error);

#endif
