/* Turns an OBJ file's faces into indexed triangles, with a normal at every vertex. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/assets/model/obj.h"
#include "engine/assets/model/polygon.h"
#include "engine/base/util.h"

/* Past this many vertices at one position, a copy is cheaper than the search for a twin. */
enum { LONGEST_SEARCH = 32 };
static const int64_t CLIPPING_BUDGET = 400000000; /* about a second */

typedef struct built_vertex {
    obj_corner corner; /* whose normal is never absent */
    uint32_t part, index_in_part;
    uint32_t smoothing_group; /* if the normal is that group's mean, or 0 */
    int32_t older;            /* at the same position, or OBJ_ABSENT */
} built_vertex;

typedef struct builder {
    obj_file *obj;
    decoded_model *model;
    sc_error *error;
    built_vertex *vertices;
    size_t vertex_count, vertex_capacity;
    int32_t *newest_at; /* for each position */
    polygon_corner *polygon;
    size_t polygon_capacity;
    int64_t budget;
} builder;

/* ---- Sharing vertices ---- */

static int32_t find_group_normal(const builder *build, int32_t position, uint32_t group) {
    int32_t at = build->newest_at[position];
    for (int i = 0; at != OBJ_ABSENT && i < LONGEST_SEARCH; i++, at = build->vertices[at].older)
        if (build->vertices[at].smoothing_group == group)
            return build->vertices[at].corner.index[OBJ_NORMAL];
    return OBJ_ABSENT;
}

static bool find_or_add_vertex(builder *build, built_vertex wanted, uint32_t *index_in_part) {
    int32_t *newest = &build->newest_at[wanted.corner.index[OBJ_POSITION]];
    int32_t at = *newest;
    for (int i = 0; at != OBJ_ABSENT && i < LONGEST_SEARCH; i++, at = build->vertices[at].older) {
        const built_vertex *twin = &build->vertices[at];
        if (twin->part == wanted.part &&
            memcmp(&twin->corner, &wanted.corner, sizeof wanted.corner) == 0) {
            *index_in_part = twin->index_in_part;
            return true;
        }
    }
    if (!array_reserve(&build->vertices, &build->vertex_capacity, build->vertex_count + 1,
                       sizeof wanted))
        return fail_no_memory(build->error);
    wanted.older = *newest;
    wanted.index_in_part = (uint32_t)build->model->parts[wanted.part].vertex_count++;
    *index_in_part = wanted.index_in_part;
    *newest = (int32_t)build->vertex_count;
    build->vertices[build->vertex_count++] = wanted;
    return true;
}

static bool has_direction(const obj_file *obj, int32_t normal) {
    return normal != OBJ_ABSENT && sc_vec3_length(obj->attributes[OBJ_NORMAL].items[normal]) > 0;
}

/* A corner with no normal gets its face's, added to those of the neighbours in its group. */
static bool make_normal(builder *build, built_vertex *vertex, uint32_t group, sc_vec3 face_normal) {
    obj_vectors *normals = &build->obj->attributes[OBJ_NORMAL];
    int32_t *index = &vertex->corner.index[OBJ_NORMAL];
    vertex->smoothing_group = group;
    *index =
        group ? find_group_normal(build, vertex->corner.index[OBJ_POSITION], group) : OBJ_ABSENT;
    if (*index != OBJ_ABSENT) {
        normals->items[*index] = sc_vec3_add(normals->items[*index], face_normal);
        return true;
    }
    *index = (int32_t)normals->count;
    return obj_append(normals, face_normal, build->error);
}

static bool add_face(builder *build, const obj_face *face) {
    obj_file *obj = build->obj;
    const obj_corner *corners = obj->corners + face->first_corner;
    uint32_t count = face->corner_count;
    if (!array_reserve(&build->polygon, &build->polygon_capacity, count, sizeof *build->polygon))
        return fail_no_memory(build->error);
    polygon_corner *polygon = build->polygon;
    for (uint32_t i = 0; i < count; i++)
        polygon[i].position = obj->attributes[OBJ_POSITION].items[corners[i].index[OBJ_POSITION]];

    sc_vec3 normal = polygon_normal(polygon, count);
    for (uint32_t i = 0; i < count; i++) {
        built_vertex vertex = {.corner = corners[i], .part = face->part};
        bool has_normal = has_direction(obj, corners[i].index[OBJ_NORMAL]) ||
                          make_normal(build, &vertex, face->smoothing_group, normal);
        if (!has_normal || !find_or_add_vertex(build, vertex, &polygon[i].vertex))
            return false;
    }

    model_part *part = &build->model->parts[face->part];
    uint32_t *indices = part->indices + part->index_count;
    part->index_count += 3 * (count - 2);
    obj->reader.lines.number = face->line;
    return polygon_triangulate(polygon, count, indices, &build->budget) ||
           lines_fail_as(&obj->reader.lines, build->error, SC_ERROR_UNSUPPORTED,
                         "the concave faces are too intricate; export the model as triangles");
}

/* ---- Writing the parts ---- */

/* Scanners write colours from 0 to 255, and modellers from 0 to 1. */
static float color_scale(const obj_vectors *colors) {
    for (size_t i = 0; i < colors->count; i++)
        if (fmaxf(colors->items[i].x, fmaxf(colors->items[i].y, colors->items[i].z)) >= 2)
            return 1 / 255.f;
    return 1;
}

static sc_vertex make_vertex(const obj_file *obj, const model_part *part, obj_corner corner,
                             float scale) {
    size_t position = (size_t)corner.index[OBJ_POSITION];
    sc_vertex vertex = {.position = obj->attributes[OBJ_POSITION].items[position],
                        .color = SC_WHITE};
    if (position < obj->colors.count && obj->colors.items[position].x >= 0)
        vertex.color = model_color(sc_vec3_scale(obj->colors.items[position], scale));
    if (corner.index[OBJ_UV] != OBJ_ABSENT) {
        sc_vec3 uv = obj->attributes[OBJ_UV].items[corner.index[OBJ_UV]];
        vertex.u = uv.x * part->texture_scale.x + part->texture_offset.x;
        vertex.v = 1 - (uv.y * part->texture_scale.y + part->texture_offset.y); /* OBJ's runs up */
    }
    return vertex;
}

static sc_vec3 unit_normal(sc_vec3 normal) {
    double length = hypot(hypot((double)normal.x, normal.y), normal.z);
    if (length == 0 || !isfinite(length))
        return sc_v3(0, 1, 0);
    return sc_v3((float)(normal.x / length), (float)(normal.y / length),
                 (float)(normal.z / length));
}

static bool write_vertices(builder *build) {
    decoded_model *model = build->model;
    for (model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        part->vertices = calloc(part->vertex_count, sizeof *part->vertices);
        part->normals = calloc(part->vertex_count, sizeof *part->normals);
        if (!part->vertices || !part->normals)
            return fail_no_memory(build->error);
    }
    const obj_file *obj = build->obj;
    float scale = color_scale(&obj->colors);
    for (size_t i = 0; i < build->vertex_count; i++) {
        const built_vertex *built = &build->vertices[i];
        model_part *part = &model->parts[built->part];
        part->vertices[built->index_in_part] = make_vertex(obj, part, built->corner, scale);
        part->normals[built->index_in_part] =
            unit_normal(obj->attributes[OBJ_NORMAL].items[built->corner.index[OBJ_NORMAL]]);
    }
    return true;
}

static bool allocate(builder *build) {
    const obj_file *obj = build->obj;
    decoded_model *model = build->model;
    for (size_t i = 0; i < obj->face_count; i++)
        model->parts[obj->faces[i].part].index_count += 3 * (obj->faces[i].corner_count - 2);
    for (model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        part->indices = calloc(part->index_count, sizeof *part->indices);
        part->index_count = 0;
        if (!part->indices)
            return false;
    }
    size_t positions = obj->attributes[OBJ_POSITION].count;
    build->newest_at = calloc(positions, sizeof *build->newest_at);
    for (size_t i = 0; build->newest_at && i < positions; i++)
        build->newest_at[i] = OBJ_ABSENT;
    return build->newest_at != NULL;
}

bool obj_build(obj_file *obj, decoded_model *model, sc_error *error) {
    builder build = {.obj = obj, .model = model, .error = error, .budget = CLIPPING_BUDGET};
    if (!allocate(&build))
        return fail_no_memory(error);
    bool is_built = true;
    for (size_t i = 0; is_built && i < obj->face_count; i++)
        is_built = add_face(&build, &obj->faces[i]);
    is_built = is_built && write_vertices(&build);
    free(build.vertices);
    free(build.newest_at);
    free(build.polygon);
    return is_built;
}
