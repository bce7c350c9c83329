#include "engine/render/resources/mesh_data.h"

#include <stdlib.h>

/* Numbers the vertices that some triangle uses, and counts them. */
static size_t renumber(const mesh *shape, uint32_t *numbers) {
    const uint32_t *source = shape->sources;
    for (int i = 0; i < shape->meshlet_count; i++)
        for (int slot = 0; slot < shape->meshlets[i].vertex_count; slot++)
            numbers[*source++] = 1;
    uint32_t count = 0;
    for (size_t i = 0; i < shape->source_count; i++)
        if (numbers[i])
            numbers[i] = count++;
    return count;
}

static sc_mesh_data *allocate(const mesh *shape, size_t vertex_count) {
    size_t index_count = 0, normal_count = shape->is_flat ? 0 : vertex_count;
    size_t coord_count = shape->meshlets->light_map_u ? vertex_count : 0;
    for (int i = 0; i < shape->meshlet_count; i++)
        index_count += 3 * (size_t)shape->meshlets[i].triangle_count;
    sc_mesh_data *data =
        malloc(sizeof *data + vertex_count * sizeof(sc_vertex) + normal_count * sizeof(sc_vec3) +
               coord_count * sizeof(sc_vec2) + index_count * sizeof(uint32_t));
    if (!data)
        return NULL;
    sc_vertex *vertices = (sc_vertex *)(data + 1);
    sc_vec3 *normals = (sc_vec3 *)(vertices + vertex_count);
    sc_vec2 *coords = (sc_vec2 *)(normals + normal_count);
    *data = (sc_mesh_data){.vertices = vertices,
                           .vertex_count = vertex_count,
                           .normals = shape->is_flat ? NULL : normals,
                           .indices = (uint32_t *)(coords + coord_count),
                           .light_map_coords = coord_count ? coords : NULL};
    return data;
}

static void read_meshlet(sc_mesh_data *data, const meshlet *part, int vertex_count,
                         const uint32_t *sources, const uint32_t *numbers) {
    for (int slot = 0; slot < vertex_count; slot++) {
        uint32_t number = numbers[sources[slot]];
        data->vertices[number] = (sc_vertex){
            meshlet_vector(part, FIELD_X, slot), meshlet_number(part, FIELD_U, slot),
            meshlet_number(part, FIELD_V, slot), meshlet_field(part, FIELD_COLOR)[slot]};
        if (data->normals)
            data->normals[number] = meshlet_vector(part, FIELD_NORMAL_X, slot);
        if (data->light_map_coords)
            data->light_map_coords[number] =
                sc_v2(part->light_map_u[slot], part->light_map_v[slot]);
    }
    for (int i = 0; i < 3 * part->triangle_count; i++)
        data->indices[data->index_count++] = numbers[sources[meshlet_corners(part)[i]]];
}

sc_mesh_data *mesh_data_read(const mesh *shape, const posing *posed, pose_kernel *pose_meshlet) {
    uint32_t *numbers = calloc(shape->source_count, sizeof *numbers);
    sc_mesh_data *data = numbers ? allocate(shape, renumber(shape, numbers)) : NULL;
    const uint32_t *sources = shape->sources;
    for (int i = 0; data && i < shape->meshlet_count; i++) {
        const meshlet *part = &shape->meshlets[i];
        posed_meshlet room;
        read_meshlet(data, posed ? pose_meshlet(part, posed, &room) : part, part->vertex_count,
                     sources, numbers);
        sources += part->vertex_count;
    }
    free(numbers);
    return data;
}

void mesh_data_transform(sc_mesh_data *data, const sc_mat4 *transform) {
    const float *m = transform->m;
    sc_vec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    sc_vec3 yz = sc_vec3_cross(y, z), zx = sc_vec3_cross(z, x), xy = sc_vec3_cross(x, y);
    sc_mat4 cofactors = {{yz.x, yz.y, yz.z, 0, zx.x, zx.y, zx.z, 0, xy.x, xy.y, xy.z}};
    bool is_mirrored = mesh_is_mirrored(transform);
    for (size_t i = 0; i < data->vertex_count; i++) {
        data->vertices[i].position = sc_mat4_point(transform, data->vertices[i].position);
        if (data->normals)
            data->normals[i] = sc_vec3_normalize(sc_vec3_scale(
                sc_mat4_direction(&cofactors, data->normals[i]), is_mirrored ? -1 : 1));
    }
    for (size_t i = 0; is_mirrored && i < data->index_count; i += 3) {
        uint32_t second = data->indices[i + 1];
        data->indices[i + 1] = data->indices[i + 2];
        data->indices[i + 2] = second;
    }
}
