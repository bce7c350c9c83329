/* Meshes: each primitive becomes a part. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/assets/model/gltf/gltf.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN, JOINTS_PER_SET = 4 };

static const sc_data *attributes_of(vertex_run run) {
    return sc_data_find(run.primitive, "attributes");
}

static sc_vec3 vector_at(const float *numbers, size_t index) {
    return sc_v3(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]);
}

/* Exporters write NaN for the normals and coordinates of faces with no area. */
static float *read_run(gltf *reader, vertex_run run, const sc_data *reference, accessor *source) {
    source->forgives_nan = strcmp(reference->name, "POSITION") != 0;
    if (source->dense.count >= run.first + run.count)
        return accessor_read(reader, source, run.first, run.count);
    gltf_fail_as(reader, reference, SC_ERROR_DAMAGED, "has only %zu elements, and %zu are needed",
                 source->dense.count, run.first + run.count);
    return NULL;
}

float *gltf_read_attribute(gltf *reader, vertex_run run, const sc_data *attributes,
                           const char *name, int width) {
    const sc_data *reference = sc_data_find(attributes, name);
    accessor source;
    return reference && accessor_open(reader, reference, width, width, &source)
               ? read_run(reader, run, reference, &source)
               : NULL;
}

/* ---- Triangles ---- */

static void list_triangles(sc_topology topology, const float *points, model_part *part) {
    for (size_t triangle = 0; triangle < part->index_count / 3; triangle++) {
        size_t corners[3];
        mesh_triangle_at(topology, triangle, corners);
        for (int i = 0; i < 3; i++)
            part->indices[3 * triangle + i] =
                points ? (uint32_t)points[corners[i]] : (uint32_t)corners[i];
    }
}

/* Primitives may share their attributes, so each reads only as many as it reaches. */
static void narrow_run(model_part *part, vertex_run *run) {
    uint32_t low = UINT32_MAX, high = 0;
    for (size_t i = 0; i < part->index_count; i++) {
        low = part->indices[i] < low ? part->indices[i] : low;
        high = part->indices[i] > high ? part->indices[i] : high;
    }
    for (size_t i = 0; i < part->index_count; i++)
        part->indices[i] -= low;
    run->first = low;
    run->count = part->vertex_count = high - low + 1;
}

static bool is_all_zero(const accessor *source) {
    return !source->dense.bytes && source->sparse_indices.count == 0;
}

/* False if there are none that have an area. */
static bool read_triangles(gltf *reader, sc_topology topology, vertex_run *run, model_part *part) {
    const sc_data *reference = sc_data_find(run->primitive, "indices");
    accessor positions, indices;
    if (!accessor_open(reader, sc_data_find(attributes_of(*run), "POSITION"), 3, 3, &positions) ||
        (reference && !accessor_open(reader, reference, 1, 1, &indices)))
        return false;
    size_t vertex_count = positions.dense.count;
    size_t count = reference ? indices.dense.count : vertex_count;
    size_t triangles = mesh_triangles_in(topology, count);
    reader->triangles_read += triangles;
    if (triangles == 0 || !gltf_check_limit(reader, run->primitive, reader->triangles_read,
                                            MAX_MODEL_TRIANGLES, "triangles"))
        return false;

    if (is_all_zero(&positions) || (reference && is_all_zero(&indices)))
        return false;
    indices.is_normalized = false;
    float *points = reference ? accessor_read(reader, &indices, 0, count) : NULL;
    for (size_t i = 0; points && reader->is_good && i < count; i++)
        if (points[i] < 0 || points[i] >= (float)vertex_count)
            gltf_fail_as(reader, reference, SC_ERROR_DAMAGED,
                         "holds the index %.0f, but there are only %zu vertices", points[i],
                         vertex_count);
    part->indices = gltf_allocate(reader, 3 * triangles, sizeof *part->indices);
    if (part->indices) {
        part->index_count = 3 * triangles;
        list_triangles(topology, points, part);
        narrow_run(part, run);
    }
    free(points);
    return part->indices != NULL;
}

/* ---- Vertices ---- */

static bool read_positions(gltf *reader, vertex_run run, model_part *part) {
    gltf_spend(reader, run.primitive, (uint64_t)run.count * sizeof(sc_vertex) / sizeof(float));
    float *numbers = gltf_read_attribute(reader, run, attributes_of(run), "POSITION", 3);
    part->vertices = gltf_allocate(reader, run.count, sizeof *part->vertices);
    for (size_t i = 0; numbers && part->vertices && i < run.count; i++)
        part->vertices[i] = (sc_vertex){.position = vector_at(numbers, i), .color = SC_WHITE};
    free(numbers);
    return reader->is_good;
}

/* A normal that has no direction gets a face's. */
static void read_normals(gltf *reader, vertex_run run, model_part *part) {
    part->normals = (sc_vec3 *)gltf_read_attribute(reader, run, attributes_of(run), "NORMAL", 3);
    for (size_t i = 0; part->normals && i < part->index_count; i++) {
        sc_vec3 *normal = &part->normals[part->indices[i]];
        const uint32_t *corners = &part->indices[i - i % 3];
        if (sc_vec3_dot(*normal, *normal) == 0)
            *normal = sc_vec3_normalize(mesh_normal_of(part->vertices[corners[0]].position,
                                                       part->vertices[corners[1]].position,
                                                       part->vertices[corners[2]].position));
    }
}

static void read_colors(gltf *reader, vertex_run run, model_part *part) {
    const sc_data *reference = sc_data_find(attributes_of(run), "COLOR_0");
    accessor source;
    if (!reference || !accessor_open(reader, reference, 3, 4, &source))
        return;
    source.is_normalized = true;
    bool has_alpha = source.width == 4 && part->material.blend == SC_BLEND_ALPHA;
    float *numbers = read_run(reader, run, reference, &source);
    for (size_t i = 0; numbers && i < run.count; i++) {
        const float *channels = numbers + i * source.width;
        part->vertices[i].color = gltf_color(channels, has_alpha ? channels[3] : 1);
    }
    free(numbers);
}

/* ---- Joints and morph targets ---- */

static const char *set_name(char name[static 24], const char *stem, int set) {
    snprintf(name, 24, "%s_%d", stem, set);
    return name;
}

static void read_joint_set(gltf *reader, vertex_run run, int set, rig_desc *bones) {
    char name[24];
    const sc_data *attributes = attributes_of(run);
    gltf_require(reader, attributes, set_name(name, "WEIGHTS", set));
    float *weights = gltf_read_attribute(reader, run, attributes, name, JOINTS_PER_SET);
    float *joints =
        gltf_read_attribute(reader, run, attributes, set_name(name, "JOINTS", set), JOINTS_PER_SET);
    for (size_t i = 0; joints && weights && i < run.count * JOINTS_PER_SET; i++) {
        size_t slot = i / JOINTS_PER_SET * bones->influences_per_vertex + set * JOINTS_PER_SET +
                      i % JOINTS_PER_SET;
        bones->influences[slot] = (influence){(uint32_t)clamp_float(joints[i], 0, MAX_GLTF_ITEMS),
                                              max_float(weights[i], 0)};
    }
    free(joints);
    free(weights);
}

/* A vertex with no weight at all follows the first joint of its skin. */
static void normalize_weights(influence *influences, rig_desc *bones) {
    float sum = 0;
    for (int i = 0; i < bones->influences_per_vertex; i++)
        sum += influences[i].weight;
    if (sum == 0)
        influences[0] = (influence){0, sum = 1};
    for (int i = 0; i < bones->influences_per_vertex; i++) {
        influences[i].weight /= sum;
        if (influences[i].weight > 0)
            bones->joint_count = max_int(bones->joint_count, (int)influences[i].joint + 1);
    }
}

static void read_joints(gltf *reader, vertex_run run, rig_desc *bones) {
    char name[24];
    int sets = 0;
    while (sets <= MAX_JOINT_SETS &&
           sc_data_find(attributes_of(run), set_name(name, "JOINTS", sets)))
        sets++;
    int width = sets * JOINTS_PER_SET;
    if (sets == 0 || !gltf_check_limit(reader, run.primitive, width,
                                       MAX_JOINT_SETS * JOINTS_PER_SET, "joints for a vertex"))
        return;
    bones->influences_per_vertex = width;
    gltf_spend(reader, run.primitive, (uint64_t)run.count * width);
    bones->influences = gltf_allocate(reader, run.count, width * sizeof(influence));
    if (!bones->influences)
        return;
    for (int set = 0; set < sets; set++)
        read_joint_set(reader, run, set, bones);
    for (size_t i = 0; reader->is_good && i < run.count; i++)
        normalize_weights(bones->influences + i * width, bones);
}

static void read_target(gltf *reader, vertex_run run, const sc_data *json, morph_offset *offsets) {
    float *positions = gltf_read_attribute(reader, run, json, "POSITION", 3);
    float *normals = gltf_read_attribute(reader, run, json, "NORMAL", 3);
    for (size_t i = 0; positions && i < run.count; i++)
        offsets[i].position = vector_at(positions, i);
    for (size_t i = 0; normals && i < run.count; i++)
        offsets[i].normal = vector_at(normals, i);
    free(positions);
    free(normals);
    if (sc_data_find(json, "TEXCOORD_0") || sc_data_find(json, "COLOR_0"))
        gltf_warn(reader, WARNING_MORPH, json, "changes colours or coordinates, which stay put");
}

static void read_targets(gltf *reader, vertex_run run, rig_desc *bones) {
    const sc_data *targets = gltf_array(reader, run.primitive, "targets");
    uint64_t count = (uint64_t)targets->count * run.count;
    if (count == 0 || !gltf_spend(reader, targets, count * SHIFT_FIELDS))
        return;
    bones->offsets = gltf_allocate(reader, (size_t)count, sizeof *bones->offsets);
    bones->target_count = targets->count;
    for (int i = 0; bones->offsets && i < targets->count; i++)
        read_target(reader, run, &targets->children[i], bones->offsets + i * run.count);
}

/* ---- Primitives ---- */

/* False if it has no triangles. */
static bool read_primitive(gltf *reader, const sc_data *json, model_part *part) {
    uint64_t mode = sc_data_find(json, "mode") ? gltf_size(reader, json, "mode") : MODE_TRIANGLES;
    if (mode > MODE_FAN)
        return gltf_fail(reader, json, "has a mode that glTF does not know");
    if (mode < MODE_TRIANGLES) {
        gltf_warn(reader, WARNING_LINES, json, "is points or lines; all such are skipped");
        return false;
    }
    sc_topology topology = mode == MODE_FAN     ? SC_FACES
                           : mode == MODE_STRIP ? SC_TRIANGLE_STRIP
                                                : SC_TRIANGLES;
    vertex_run run = {.primitive = json};
    if (!sc_data_find(gltf_require(reader, json, "attributes"), "POSITION") ||
        !read_triangles(reader, topology, &run, part) || !read_positions(reader, run, part))
        return false;
    gltf_read_material(reader, run, part);
    read_normals(reader, run, part);
    read_colors(reader, run, part);
    if (reader->is_good)
        gltf_settle_opacity(reader, part);
    part->light_map_coords =
        (sc_vec2 *)gltf_read_attribute(reader, run, attributes_of(run), "TEXCOORD_1", 2);
    read_joints(reader, run, &part->bones);
    read_targets(reader, run, &part->bones);
    return reader->is_good;
}

const gltf_mesh *gltf_read_mesh(gltf *reader, int index) {
    decoded_model *model = reader->model;
    gltf_mesh *shape = &reader->meshes[index];
    if (shape->is_read)
        return shape;
    *shape = (gltf_mesh){.is_read = true, .first_part = model->part_count};
    const sc_data *list =
        gltf_array(reader, &reader->lists[GLTF_MESHES]->children[index], "primitives");
    gltf_check_limit(reader, list, model->part_count + list->count, MAX_GLTF_ITEMS, "parts");
    for (int i = 0; reader->is_good && i < list->count; i++) {
        model_part part = {.texture = NO_TEXTURE, .emission_texture = NO_TEXTURE};
        if (read_primitive(reader, &list->children[i], &part) &&
            gltf_check_memory(reader, array_reserve(&model->parts, &model->part_capacity,
                                                    model->part_count + 1, sizeof part))) {
            model->parts[model->part_count++] = part;
            shape->part_count++;
            shape->joint_count = max_int(shape->joint_count, part.bones.joint_count);
        } else {
            model_free_part(&part);
        }
    }
    return shape;
}
