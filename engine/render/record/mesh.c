/* Meshes: checking a description, and turning it into triangles. */
#include <math.h>
#include <stdlib.h>

#include "engine/base/defaults.h"
#include "engine/base/guards.h"
#include "engine/render/record/meshes.h"
#include "engine/render/record/renderer.h"
#include "engine/render/resources/mesh_data.h"
#include "engine/render/resources/meshlets.h"

enum { MAX_MESH_POINTS = 1 << 24 };

size_t mesh_triangles_in(sc_topology topology, size_t point_count) {
    if (topology == SC_TRIANGLES)
        return point_count / 3;
    return point_count < 3 ? 0 : point_count - 2;
}

/* A quad strip is a triangle strip with an even number of points. */
void mesh_triangle_at(sc_topology topology, size_t index, size_t points[3]) {
    size_t first = topology == SC_TRIANGLES ? 3 * index : index;
    bool is_reversed = index % 2 && (topology == SC_TRIANGLE_STRIP || topology == SC_QUAD_STRIP);
    points[0] = topology == SC_FACES ? 0 : first;
    points[1] = first + 1 + is_reversed;
    points[2] = first + 2 - is_reversed;
}

sc_vec3 mesh_normal_of(sc_vec3 first, sc_vec3 second, sc_vec3 third) {
    return sc_vec3_cross(sc_vec3_sub(second, first), sc_vec3_sub(third, first));
}

static bool is_finite(sc_vec3 vector) {
    return isfinite(vector.x + vector.y + vector.z);
}

bool mesh_vertex_is_finite(const sc_vertex *vertex) {
    return is_finite(vertex->position) && isfinite(vertex->u + vertex->v);
}

static size_t point_count(const sc_mesh_desc *desc) {
    return desc->indices ? desc->index_count : desc->vertex_count;
}

static const sc_vec2 *light_map_coords_of(const sc_mesh_desc *desc) {
    return has_rubbish(desc) ? NULL : desc->light_map_coords;
}

/* ---- Checking ---- */

static bool check_faces(const sc_mesh_desc *desc, sc_error *error) {
    if (!desc->face_sizes || desc->face_count > point_count(desc))
        return fail_invalid(error, "SC_FACES needs `face_sizes`, with one size for each face");
    size_t total = 0;
    for (size_t face = 0; face < desc->face_count; face++) {
        int size = desc->face_sizes[face];
        if (size < 3 || size > SC_MAX_FACE_POINTS)
            return fail_invalid(error, "face %zu of the mesh has %d points; a face has 3 to %d",
                                face, size, SC_MAX_FACE_POINTS);
        total += size;
    }
    return total == point_count(desc) ||
           fail_invalid(error, "the mesh's faces need %zu points, but it has %zu", total,
                        point_count(desc));
}

static bool check_topology(const sc_mesh_desc *desc, sc_error *error) {
    size_t count = point_count(desc);
    if (count < 3)
        return fail_invalid(error, "a mesh needs at least 3 points, and this has %zu", count);
    switch (desc->topology) {
    case SC_TRIANGLES:
        return count % 3 == 0 ||
               fail_invalid(error, "%zu points do not make whole triangles", count);
    case SC_TRIANGLE_STRIP:
        return true;
    case SC_QUAD_STRIP:
        return count % 2 == 0 ||
               fail_invalid(error, "a quad strip needs pairs, not %zu points", count);
    case SC_FACES:
        return check_faces(desc, error);
    }
    return fail_invalid(error, "the mesh's topology is unknown; see scanout/scene.h");
}

static bool check_desc(const sc_mesh_desc *desc, sc_error *error) {
    if (!desc || !desc->vertices)
        return fail_invalid(error, "a mesh needs a description with vertices");
    if (desc->vertex_count > MAX_MESH_POINTS || point_count(desc) > MAX_MESH_POINTS)
        return fail_invalid(error, "a mesh can have up to %d vertices and indices; split this one",
                            MAX_MESH_POINTS);
    if (!check_topology(desc, error))
        return false;
    for (size_t i = 0; desc->indices && i < desc->index_count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            return fail_invalid(error,
                                "index %zu of the mesh is %u, but there are only %zu vertices", i,
                                desc->indices[i], desc->vertex_count);
    const sc_vec2 *coords = light_map_coords_of(desc);
    for (size_t i = 0; i < desc->vertex_count; i++)
        if (!mesh_vertex_is_finite(&desc->vertices[i]) ||
            (coords && !isfinite(coords[i].x + coords[i].y)) ||
            (desc->normals && !is_finite(desc->normals[i])))
            return fail_invalid(error, "vertex %zu of the mesh holds NaN or an infinity", i);
    return true;
}

/* ---- Triangles and normals ---- */

static uint32_t *list_run(uint32_t *corners, const sc_mesh_desc *desc, size_t first, size_t count) {
    for (size_t triangle = 0; triangle < mesh_triangles_in(desc->topology, count); triangle++) {
        size_t points[3];
        mesh_triangle_at(desc->topology, triangle, points);
        for (int i = 0; i < 3; i++)
            *corners++ = desc->indices ? desc->indices[first + points[i]] : first + points[i];
    }
    return corners;
}

static size_t list_triangles(uint32_t *corners, const sc_mesh_desc *desc) {
    if (desc->topology != SC_FACES)
        return (list_run(corners, desc, 0, point_count(desc)) - corners) / 3;
    uint32_t *next = corners;
    for (size_t face = 0, first = 0; face < desc->face_count; first += desc->face_sizes[face++])
        next = list_run(next, desc, first, desc->face_sizes[face]);
    return (next - corners) / 3;
}

static void sum_normals(sc_vec3 *normals, const triangle_list *list) {
    for (size_t triangle = 0; triangle < list->triangle_count; triangle++) {
        sc_vec3 normal = meshlets_face_normal(list, triangle);
        for (int i = 0; i < 3; i++) {
            sc_vec3 *sum = &normals[list->corners[3 * triangle + i]];
            *sum = sc_vec3_add(*sum, normal);
        }
    }
}

static mesh *build(const sc_mesh_desc *desc) {
    bool needs_normals = !desc->flat && !desc->normals;
    sc_vec3 *normals = needs_normals ? calloc(desc->vertex_count, sizeof *normals) : NULL;
    size_t most_triangles = mesh_triangles_in(desc->topology, point_count(desc));
    uint32_t *corners = most_triangles ? calloc(most_triangles, 3 * sizeof *corners) : NULL;
    mesh *built = NULL;
    if (corners && (normals || !needs_normals)) {
        triangle_list list = {
            desc->vertices, desc->flat ? NULL : desc->normals, desc->vertex_count,
            corners,        list_triangles(corners, desc),     light_map_coords_of(desc)};
        if (needs_normals) {
            sum_normals(normals, &list);
            list.normals = normals;
        }
        built = meshlets_build(&list);
    }
    free(corners);
    free(normals);
    return built;
}

static void free_mesh(void *object) {
    free(((mesh *)object)->rig);
    free(object);
}

const object_type mesh_type = {.destroy = free_mesh};

sc_mesh sc_create_mesh(sc_engine *engine, const sc_mesh_desc *desc, sc_error *error) {
    if (!require_controller(engine, error) || !check_desc(desc, error))
        return (sc_mesh){0};
    return (sc_mesh){objects_add(&engine->objects, &mesh_type, build(desc), error)};
}

static mesh *find_mesh(sc_engine *engine, sc_mesh handle, sc_error *error) {
    mesh *found = objects_get(&engine->objects, &mesh_type, handle.id);
    if (!found)
        fail_invalid(error, "the mesh is destroyed, or was never made");
    return found;
}

bool sc_update_mesh(sc_engine *engine, sc_mesh handle, const sc_mesh_desc *desc, sc_error *error) {
    mesh *old = require_controller(engine, error) ? find_mesh(engine, handle, error) : NULL;
    if (!old || !check_desc(desc, error))
        return false;
    if (old->rig)
        return fail_unsupported(error, "a mesh with joints or morph targets cannot be updated; "
                                       "create another, and give that to the model's part");
    mesh *built = build(desc);
    if (!built)
        return fail_no_memory(error);
    objects_replace(&engine->objects, handle.id, built);
    resource_discard(&engine->render->clock, &old->lifetime);
    return true;
}

bool render_rig_mesh(sc_engine *engine, sc_mesh handle, const rig_desc *desc, sc_error *error) {
    mesh *shape = objects_get(&engine->objects, &mesh_type, handle.id);
    shape->rig = rig_build(shape, desc);
    return shape->rig || fail_no_memory(error);
}

sc_mesh_data *render_read_mesh(sc_engine *engine, sc_mesh handle, const stance *how,
                               sc_error *error) {
    const mesh *shape = find_mesh(engine, handle, error);
    if (!shape)
        return NULL;
    bool is_posed = how && shape->rig;
    posing *posed = is_posed ? malloc(posing_bytes(shape)) : NULL;
    if (posed)
        posing_fill(posed, shape, how, shape->bounds);
    pose_kernel *kernel = engine->render->drawing.kernels->pose_meshlet;
    sc_mesh_data *data = posed || !is_posed ? mesh_data_read(shape, posed, kernel) : NULL;
    free(posed);
    if (!data)
        fail_no_memory(error);
    return data;
}

sc_mesh_data *sc_read_mesh(sc_engine *engine, sc_mesh handle, sc_error *error) {
    return require_controller(engine, error) ? render_read_mesh(engine, handle, NULL, error) : NULL;
}

void sc_destroy_mesh(sc_engine *engine, sc_mesh handle) {
    if (!may_call(engine))
        return;
    mesh *unwanted = objects_remove(&engine->objects, &mesh_type, handle.id);
    if (!unwanted)
        return;
    if (unwanted->rig) {
        unwanted->rig->lifetime = unwanted->lifetime;
        resource_discard(&engine->render->clock, &unwanted->rig->lifetime);
    }
    resource_discard(&engine->render->clock, &unwanted->lifetime);
}
