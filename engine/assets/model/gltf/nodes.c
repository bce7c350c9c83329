/* The tree of nodes, and what hangs on it. */
#include <math.h>
#include <stdlib.h>

#include "engine/assets/model/gltf/gltf.h"

/* What is known of one of the file's nodes. */
typedef struct node_links {
    const sc_data *children;
    int parent, children_visited;
    bool is_shown;
} node_links;

static const sc_data *node_at(const gltf *reader, int index) {
    return &reader->lists[GLTF_NODES]->children[index];
}

/* ---- The tree ---- */

static bool link_parents(gltf *reader, node_links *links) {
    const sc_data *nodes = reader->lists[GLTF_NODES];
    for (int i = 0; i < nodes->count; i++)
        links[i] =
            (node_links){gltf_array(reader, node_at(reader, i), "children"), .parent = ABSENT};
    for (int i = 0; i < nodes->count; i++) {
        for (int k = 0; k < links[i].children->count; k++) {
            const sc_data *reference = &links[i].children->children[k];
            int child = gltf_index(reader, reference, nodes);
            if (child == ABSENT)
                return gltf_fail(reader, reference, "names no node");
            if (links[child].parent != ABSENT)
                return gltf_fail(reader, reference,
                                 "gives node %d a second parent, or closes a cycle", child);
            links[child].parent = i;
        }
    }
    return reader->is_good;
}

/* A file with no scenes shows everything. */
static bool choose_scene(gltf *reader, node_links *links) {
    const sc_data *chosen = gltf_follow(reader, reader->root, "scene", GLTF_SCENES);
    chosen = chosen ? chosen : sc_data_at(reader->lists[GLTF_SCENES], 0);
    const sc_data *nodes = reader->lists[GLTF_NODES], *roots = gltf_array(reader, chosen, "nodes");
    for (int i = 0; !chosen && i < nodes->count; i++)
        links[i].is_shown = true;
    for (int i = 0; i < roots->count; i++) {
        int root = gltf_index(reader, &roots->children[i], nodes);
        if (root != ABSENT)
            links[root].is_shown = true;
    }
    return reader->is_good;
}

static int count_targets(gltf *reader, const sc_data *shape) {
    const sc_data *first = sc_data_at(gltf_array(reader, shape, "primitives"), 0);
    return gltf_array(reader, first, "targets")->count;
}

static void add_node(gltf *reader, node_links *links, int index) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *json = node_at(reader, index);
    int parent = links[index].parent;
    links[index].is_shown |= parent != ABSENT && links[parent].is_shown;
    int targets = count_targets(reader, gltf_follow(reader, json, "mesh", GLTF_MESHES));
    reader->node_numbers[index] = skeleton->node_count;
    skeleton->nodes[skeleton->node_count++] =
        (model_node){.name = gltf_copy_text(reader, sc_data_text(json, "name", "")),
                     .parent = parent == ABSENT ? 0 : reader->node_numbers[parent],
                     .skin = ABSENT,
                     .camera = ABSENT,
                     .light = ABSENT,
                     .first_weight = skeleton->weight_count,
                     .weight_count = targets};
    if (gltf_check_limit(reader, json, (uint64_t)skeleton->weight_count + targets, MAX_GLTF_ITEMS,
                         "morph targets"))
        skeleton->weight_count += targets;
}

static void add_branch(gltf *reader, node_links *links, int root) {
    model_skeleton *skeleton = &reader->model->skeleton;
    add_node(reader, links, root);
    for (int at = root; at != ABSENT;) {
        const sc_data *child = sc_data_at(links[at].children, links[at].children_visited++);
        if (child) {
            at = (int)child->number;
            add_node(reader, links, at);
        } else {
            skeleton->nodes[reader->node_numbers[at]].branch_end = skeleton->node_count;
            at = links[at].parent;
        }
    }
}

/* No node has two parents, so one that no root leads to hangs on a cycle. */
static bool add_tree(gltf *reader, node_links *links) {
    model_skeleton *skeleton = &reader->model->skeleton;
    int count = reader->lists[GLTF_NODES]->count;
    if (!gltf_check_memory(reader, skeleton_begin(skeleton, count)))
        return false;
    for (int i = 0; i < count; i++)
        if (links[i].parent == ABSENT)
            add_branch(reader, links, i);
    for (int i = 0; i < count; i++)
        if (reader->node_numbers[i] == 0)
            return gltf_fail(reader, node_at(reader, i), "is in a cycle of nodes, or below one");
    for (int i = count - 1; reader->is_good && i >= 0; i--) {
        int number = reader->node_numbers[i];
        if (*skeleton->nodes[number].name)
            gltf_check_memory(
                reader, names_set(&skeleton->node_names, skeleton->nodes[number].name, number));
    }
    return reader->is_good;
}

/* ---- Skins ---- */

static bool read_skin(gltf *reader, const sc_data *json) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *joints = gltf_array(reader, json, "joints");
    const sc_data *binds = sc_data_find(json, "inverseBindMatrices");
    accessor source;
    if (joints->count == 0)
        return gltf_fail(reader, json, "has no joints");
    if (binds && !accessor_open(reader, binds, 16, 16, &source))
        return false;
    if (binds && source.dense.count < (size_t)joints->count)
        return gltf_fail(reader, binds, "has fewer matrices than the skin has joints");
    float *matrices = binds ? accessor_read(reader, &source, 0, joints->count) : NULL;
    skeleton->skins[skeleton->skin_count++] = (model_skin){skeleton->joint_count, joints->count};
    for (int i = 0; reader->is_good && i < joints->count; i++) {
        int node = gltf_index(reader, &joints->children[i], reader->lists[GLTF_NODES]);
        model_joint *joint = &skeleton->joints[skeleton->joint_count++];
        *joint = (model_joint){node == ABSENT ? 0 : reader->node_numbers[node], sc_mat4_identity()};
        if (matrices)
            memcpy(&joint->inverse_bind, matrices + 16 * i, sizeof joint->inverse_bind);
    }
    free(matrices);
    return reader->is_good;
}

static bool read_skins(gltf *reader) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *skins = reader->lists[GLTF_SKINS];
    size_t joints = 0;
    for (int i = 0; i < skins->count; i++)
        joints += gltf_array(reader, &skins->children[i], "joints")->count;
    gltf_check_limit(reader, skins, joints, MAX_GLTF_ITEMS, "joints");
    skeleton->skins = gltf_allocate(reader, skins->count, sizeof *skeleton->skins);
    skeleton->joints = gltf_allocate(reader, joints, sizeof *skeleton->joints);
    for (int i = 0; reader->is_good && i < skins->count; i++)
        read_skin(reader, &skins->children[i]);
    return reader->is_good;
}

/* ---- The rest pose ---- */

/* A node's matrix may not shear. */
static sc_placement take_apart(const sc_mat4 *matrix) {
    const float *m = matrix->m;
    sc_vec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    sc_vec3 scale = {sc_vec3_length(x), sc_vec3_length(y), sc_vec3_length(z)};
    scale.x *= mesh_is_mirrored(matrix) ? -1 : 1;
    sc_vec3 back = scale.z > 0 ? z : sc_vec3_cross(x, y);
    sc_vec3 up = scale.y > 0 ? y : sc_vec3_cross(z, x);
    return (sc_placement){{m[12], m[13], m[14]}, sc_quat_look(sc_vec3_scale(back, -1), up), scale};
}

static sc_placement read_placement(gltf *reader, const sc_data *json) {
    float t[3] = {0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    bool has_parts = gltf_numbers(reader, json, "translation", t, 3);
    has_parts |= gltf_numbers(reader, json, "rotation", r, 4);
    has_parts |= gltf_numbers(reader, json, "scale", s, 3);
    sc_mat4 matrix = sc_mat4_identity();
    if (!has_parts && gltf_numbers(reader, json, "matrix", matrix.m, 16))
        return take_apart(&matrix);
    return (sc_placement){{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}};
}

static void read_morphs(gltf *reader, const sc_data *json, const model_node *node) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *shape = gltf_follow(reader, json, "mesh", GLTF_MESHES);
    const sc_data *names = sc_data_find(sc_data_find(shape, "extras"), "targetNames");
    float *weights = skeleton->rest.weights + node->first_weight;
    if (!gltf_numbers(reader, json, "weights", weights, node->weight_count))
        gltf_numbers(reader, shape, "weights", weights, node->weight_count);
    for (int i = 0; i < node->weight_count; i++)
        skeleton->weight_names[node->first_weight + i] =
            gltf_copy_text(reader, sc_data_at(names, i) ? sc_data_at(names, i)->text : "");
}

/* ---- What a node carries ---- */

static void place_mesh(gltf *reader, const sc_data *json, int number, int mesh_index) {
    decoded_model *model = reader->model;
    const gltf_mesh *shape = gltf_read_mesh(reader, mesh_index);
    int skin = gltf_index(reader, sc_data_find(json, "skin"), reader->lists[GLTF_SKINS]);
    if (skin != ABSENT && shape->joint_count > 0) {
        int joint_count = model->skeleton.skins[skin].joint_count;
        if (shape->joint_count > joint_count)
            gltf_fail_as(reader, json, SC_ERROR_DAMAGED,
                         "has a mesh that needs joint %d, and a skin of only %d",
                         shape->joint_count - 1, joint_count);
        model->skeleton.nodes[number].skin = skin;
    }
    gltf_check_limit(reader, json, model->placing_count + shape->part_count, MAX_GLTF_ITEMS,
                     "parts");
    for (size_t i = 0; reader->is_good && i < shape->part_count; i++)
        gltf_check_memory(reader, model_place(model, shape->first_part + i, number));
}

static void read_node(gltf *reader, int index, bool is_shown) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *json = node_at(reader, index);
    int number = reader->node_numbers[index];
    skeleton->rest.placements[number] = read_placement(reader, json);
    read_morphs(reader, json, &skeleton->nodes[number]);
    int mesh_index = gltf_index(reader, sc_data_find(json, "mesh"), reader->lists[GLTF_MESHES]);
    if (is_shown && mesh_index != ABSENT)
        place_mesh(reader, json, number, mesh_index);
    if (is_shown)
        gltf_read_fittings(reader, json, number);
}

/* A file with no nodes is a library of meshes, and shows them all. */
static bool read_contents(gltf *reader, const node_links *links) {
    model_skeleton *skeleton = &reader->model->skeleton;
    int count = reader->lists[GLTF_NODES]->count;
    skeleton->weight_names = gltf_allocate(reader, skeleton->weight_count, sizeof(char *));
    gltf_check_memory(reader, pose_create(skeleton, &skeleton->rest));
    for (int i = 0; reader->is_good && i < count; i++)
        read_node(reader, i, links[i].is_shown);
    for (int i = 0; reader->is_good && count == 0 && i < reader->lists[GLTF_MESHES]->count; i++)
        place_mesh(reader, NULL, 0, i);
    return reader->is_good;
}

bool gltf_read_nodes(gltf *reader) {
    int count = reader->lists[GLTF_NODES]->count;
    reader->node_numbers = gltf_allocate(reader, count, sizeof *reader->node_numbers);
    node_links *links = gltf_allocate(reader, count, sizeof *links);
    bool is_read = links && link_parents(reader, links) && choose_scene(reader, links) &&
                   add_tree(reader, links) && read_skins(reader) && read_contents(reader, links);
    free(links);
    return is_read;
}
