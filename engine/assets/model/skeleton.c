#include "engine/assets/model/skeleton.h"

#include <stdlib.h>
#include <string.h>

bool skeleton_begin(model_skeleton *skeleton, int further_nodes) {
    skeleton->nodes = calloc(further_nodes + 1, sizeof *skeleton->nodes);
    if (!skeleton->nodes)
        return false;
    skeleton->nodes[skeleton->node_count++] = (model_node){.name = strdup(""),
                                                           .parent = ABSENT,
                                                           .branch_end = further_nodes + 1,
                                                           .skin = ABSENT,
                                                           .camera = ABSENT,
                                                           .light = ABSENT};
    return skeleton->nodes->name != NULL;
}

static void free_animation(model_animation *animation) {
    for (int i = 0; i < animation->track_count; i++) {
        free(animation->tracks[i].times);
        free(animation->tracks[i].values);
    }
    free(animation->tracks);
    free(animation->name);
}

void skeleton_free(model_skeleton *skeleton) {
    for (int i = 0; i < skeleton->node_count; i++)
        free(skeleton->nodes[i].name);
    for (int i = 0; i < skeleton->animation_count; i++)
        free_animation(&skeleton->animations[i]);
    for (int i = 0; skeleton->weight_names && i < skeleton->weight_count; i++)
        free(skeleton->weight_names[i]);
    free(skeleton->nodes);
    free(skeleton->skins);
    free(skeleton->joints);
    free(skeleton->cameras);
    free(skeleton->lights);
    free(skeleton->animations);
    free(skeleton->weight_names);
    names_free(&skeleton->node_names);
    names_free(&skeleton->animation_names);
    pose_free(&skeleton->rest);
    *skeleton = (model_skeleton){0};
}

bool pose_create(const model_skeleton *skeleton, model_pose *pose) {
    size_t nodes = skeleton->node_count, joints = skeleton->joint_count;
    size_t bytes = (nodes + joints) * sizeof(sc_mat4) + nodes * sizeof(sc_placement) +
                   skeleton->weight_count * sizeof(float);
    model_pose made = {.transforms = calloc(1, bytes)};
    if (!made.transforms)
        return false;
    made.joint_matrices = made.transforms + nodes;
    made.placements = (sc_placement *)(made.joint_matrices + joints);
    made.weights = (float *)(made.placements + nodes);
    if (skeleton->rest.transforms)
        memcpy(made.transforms, skeleton->rest.transforms, bytes);
    else
        made.placements[0] = NO_PLACEMENT;
    *pose = made;
    return true;
}

void pose_free(model_pose *pose) {
    free(pose->transforms);
    *pose = (model_pose){0};
}

static sc_mat4 matrix_of(const sc_placement *place) {
    sc_mat4 matrix = sc_mat4_place(place->position, place->rotation, 1);
    for (int row = 0; row < 3; row++) {
        matrix.m[row] *= place->scale.x;
        matrix.m[4 + row] *= place->scale.y;
        matrix.m[8 + row] *= place->scale.z;
    }
    return matrix;
}

/* The renderer tells fronts from backs by a mesh's transform. So the mirror of a mirrored skin is
 * taken out of its joints' matrices, and put there. */
static bool is_mirrored(const model_skeleton *skeleton, const model_pose *pose,
                        const model_skin *skin) {
    const model_joint *first = &skeleton->joints[skin->first_joint];
    return mesh_is_mirrored(&pose->transforms[first->node]) !=
           mesh_is_mirrored(&first->inverse_bind);
}

static sc_mat4 mirror(void) {
    return sc_mat4_scaling(sc_v3(-1, 1, 1));
}

static void update_skin(const model_skeleton *skeleton, model_pose *pose, const model_skin *skin) {
    bool needs_mirror = is_mirrored(skeleton, pose, skin);
    for (int i = skin->first_joint; i < skin->first_joint + skin->joint_count; i++) {
        const model_joint *joint = &skeleton->joints[i];
        sc_mat4 matrix = sc_mat4_multiply(pose->transforms[joint->node], joint->inverse_bind);
        pose->joint_matrices[i] = needs_mirror ? sc_mat4_multiply(mirror(), matrix) : matrix;
    }
}

void pose_update_matrices(const model_skeleton *skeleton, model_pose *pose) {
    if (pose->has_matrices)
        return;
    pose->transforms[0] = matrix_of(&pose->placements[0]);
    for (int i = 1; i < skeleton->node_count; i++)
        pose->transforms[i] = sc_mat4_multiply(pose->transforms[skeleton->nodes[i].parent],
                                               matrix_of(&pose->placements[i]));
    for (int i = 0; i < skeleton->skin_count; i++)
        update_skin(skeleton, pose, &skeleton->skins[i]);
    pose->has_matrices = true;
}

stance pose_stance(const model_skeleton *skeleton, model_pose *pose, int node, sc_mat4 *transform) {
    pose_update_matrices(skeleton, pose);
    const model_node *carrier = &skeleton->nodes[node];
    stance how = {.weights = pose->weights + carrier->first_weight,
                  .target_count = carrier->weight_count};
    *transform = pose->transforms[node];
    if (carrier->skin != ABSENT) {
        const model_skin *skin = &skeleton->skins[carrier->skin];
        how.matrices = pose->joint_matrices + skin->first_joint;
        how.joint_count = skin->joint_count;
        *transform = is_mirrored(skeleton, pose, skin) ? mirror() : sc_mat4_identity();
    }
    return how;
}
