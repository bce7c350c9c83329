/* Faces, and the solids that are skinned with them. */
#include "modeller.h"

#include <assert.h>

enum { MOST_SIDES = 16 };

static void append_face(face_list *list, const sc_vec3 *points, int count, bool reversed,
                        float x_sign, sc_color color) {
    assert(list->point_count + count <= MOST_MODEL_POINTS);
    for (int i = 0; i < count; i++) {
        sc_vec3 point = points[reversed ? count - 1 - i : i];
        /* The texture is laid on at a slant, so that no face gets it edge on. */
        list->points[list->point_count++] =
            (sc_vertex){.position = {point.x * x_sign, point.y, point.z},
                        .u = (point.x + 0.6f * point.y) / 6,
                        .v = (point.z + 0.3f * point.y) / 9,
                        .color = color | SC_BLACK};
    }
    list->sizes[list->face_count++] = (uint8_t)count;
}

void add_face(modeller *shop, const sc_vec3 *points, int count, sc_vec3 inside, sc_color color) {
    sc_vec3 normal =
        sc_vec3_cross(sc_vec3_sub(points[1], points[0]), sc_vec3_sub(points[2], points[0]));
    if (sc_vec3_dot(normal, normal) == 0)
        return;
    bool reversed = sc_vec3_dot(normal, sc_vec3_sub(inside, points[0])) > 0;
    face_list *list = color >> 24 == LAMP_ALPHA ? &shop->lamps : &shop->body;
    append_face(list, points, count, reversed, 1, color);
    if (shop->mirrored)
        append_face(list, points, count, !reversed, -1, color);
}

/* One cut across a solid. */
typedef struct outline {
    sc_vec3 points[MOST_SIDES];
    int count;
    sc_vec3 middle;
} outline;

static void add_skin(modeller *shop, const outline *from, const outline *to, sc_vec3 inside,
                     sc_color color) {
    for (int i = 0; i < from->count; i++) {
        int next = (i + 1) % from->count;
        add_face(shop, (sc_vec3[]){from->points[i], from->points[next], to->points[next]}, 3,
                 inside, color);
        add_face(shop, (sc_vec3[]){from->points[i], to->points[next], to->points[i]}, 3, inside,
                 color);
    }
}

static sc_vec3 midway(const outline *from, const outline *to) {
    return sc_vec3_lerp(from->middle, to->middle, 0.5f);
}

static outline outline_of_rib(sc_vec3 offset, const rib *cut) {
    float waist = sc_lerp(cut->bottom, cut->top, 0.45f), wide = cut->half_width,
          narrow = wide * 0.45f;
    outline shape = {.points = {{wide, waist, 0},
                                {narrow, cut->top, 0},
                                {-narrow, cut->top, 0},
                                {-wide, waist, 0},
                                {-narrow, cut->bottom, 0},
                                {narrow, cut->bottom, 0}},
                     .count = 6};
    offset.z += cut->z;
    for (int i = 0; i < shape.count; i++)
        shape.points[i] = sc_vec3_add(shape.points[i], offset);
    shape.middle = sc_vec3_add(offset, sc_v3(0, waist, 0));
    return shape;
}

void add_hull(modeller *shop, sc_vec3 offset, const rib *ribs, int count) {
    for (int i = 0; i + 1 < count; i++) {
        outline from = outline_of_rib(offset, &ribs[i]), to = outline_of_rib(offset, &ribs[i + 1]);
        add_skin(shop, &from, &to, midway(&from, &to), ribs[i].color);
        if (i == 0)
            add_face(shop, from.points, from.count, to.middle, ribs[0].color);
        if (i + 2 == count)
            add_face(shop, to.points, to.count, from.middle, ribs[i + 1].color);
    }
}

static outline outline_of_spar(const spar *cut, sc_vec3 across) {
    sc_vec3 ridge = sc_vec3_add(cut->front, sc_v3(0, 0, cut->chord * 0.55f));
    sc_vec3 bulge = sc_vec3_scale(across, cut->thickness / 2);
    return (outline){.points = {cut->front, sc_vec3_add(ridge, bulge),
                                sc_vec3_add(cut->front, sc_v3(0, 0, cut->chord)),
                                sc_vec3_sub(ridge, bulge)},
                     .count = 4,
                     .middle = ridge};
}

void add_wing(modeller *shop, const spar *spars, int count) {
    sc_vec3 span = sc_vec3_sub(spars[count - 1].front, spars[0].front);
    sc_vec3 across = sc_vec3_normalize(sc_v3(-span.y, span.x, 0));
    for (int i = 0; i + 1 < count; i++) {
        outline from = outline_of_spar(&spars[i], across),
                to = outline_of_spar(&spars[i + 1], across);
        add_skin(shop, &from, &to, midway(&from, &to), spars[i].color);
    }
}

static outline outline_of_hoop(sc_vec3 offset, int sides, const hoop *cut) {
    outline shape = {.count = sides, .middle = sc_vec3_add(offset, sc_v3(0, cut->y, 0))};
    for (int i = 0; i < sides; i++) {
        float angle = 2 * SC_PI * ((float)i + 0.5f) / (float)sides;
        shape.points[i] = sc_vec3_add(
            shape.middle, sc_v3(cut->radius * sc_cos(angle), 0, cut->radius * sc_sin(angle)));
    }
    return shape;
}

void add_turned(modeller *shop, sc_vec3 offset, int sides, const hoop *hoops, int count) {
    for (int i = 0; i + 1 < count; i++) {
        outline from = outline_of_hoop(offset, sides, &hoops[i]);
        outline to = outline_of_hoop(offset, sides, &hoops[i + 1]);
        /* A level step has the solid above it if it widens, and below it if it narrows. */
        sc_vec3 inside = midway(&from, &to);
        inside.y += hoops[i + 1].radius > hoops[i].radius ? 0.01f : -0.01f;
        add_skin(shop, &from, &to, inside, hoops[i].color);
    }
}

static bool finish_mesh(face_list *list, sc_engine *engine, sc_mesh *mesh, sc_error *error) {
    sc_mesh_desc desc = {.vertices = list->points,
                         .vertex_count = (size_t)list->point_count,
                         .topology = SC_FACES,
                         .face_sizes = list->sizes,
                         .face_count = (size_t)list->face_count,
                         .flat = true};
    list->point_count = list->face_count = 0;
    *mesh = desc.face_count ? sc_create_mesh(engine, &desc, error) : (sc_mesh){0};
    return mesh->id || !desc.face_count;
}

bool finish_model(modeller *shop, sc_engine *engine, model *made, sc_error *error) {
    shop->mirrored = false;
    return finish_mesh(&shop->body, engine, &made->body, error) &&
           finish_mesh(&shop->lamps, engine, &made->lamps, error);
}
