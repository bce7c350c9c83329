/* The moving side of a model: its nodes, skins and animations, and poses of them. Any thread. */
#ifndef ENGINE_ASSETS_MODEL_SKELETON_H
#define ENGINE_ASSETS_MODEL_SKELETON_H

#include <scanout/model.h>

#include "engine/base/names.h"
#include "engine/render/resources/rig.h"

enum { ABSENT = -1 };

/* A node is followed by all that are below it, and their morph weights lie in the same order. */
typedef struct model_node {
    char *name;
    int parent, branch_end;
    int skin, camera, light; /* or ABSENT */
    int first_weight, weight_count;
} model_node;

typedef struct model_joint {
    int node;
    sc_mat4 inverse_bind;
} model_joint;

typedef struct model_skin {
    int first_joint, joint_count;
} model_skin;

typedef struct model_camera {
    int node;
    sc_camera lens;
} model_camera;

typedef struct model_light {
    int node;
    bool is_sun;
    sc_point_light lamp; /* in its node's space */
} model_light;

typedef enum track_path { PATH_POSITION, PATH_ROTATION, PATH_SCALE, PATH_WEIGHTS } track_path;
typedef enum interpolation { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } interpolation;

/* One property of one node. A cubic key is a tangent, a value and a tangent. */
typedef struct animation_track {
    int node;
    track_path path;
    interpolation between;
    int key_count, width;
    float *times, *values;
} animation_track;

typedef struct model_animation {
    char *name;
    float seconds;
    animation_track *tracks;
    int track_count;
} model_animation;

/* One block, which starts at `transforms`. The matrices follow from the rest. */
typedef struct model_pose {
    sc_mat4 *transforms, *joint_matrices;
    sc_placement *placements;
    float *weights;
    bool has_matrices;
} model_pose;

typedef struct model_skeleton {
    model_node *nodes;
    model_skin *skins;
    model_joint *joints;
    model_animation *animations;
    char **weight_names;
    int node_count, skin_count, joint_count, animation_count, weight_count;
    model_camera *cameras;
    model_light *lights;
    int camera_count, light_count;
    size_t camera_capacity, light_capacity;
    name_index node_names, animation_names;
    model_pose rest;
} model_skeleton;

#define NO_PLACEMENT ((sc_placement){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

/* Makes node 0, with room for so many more. */
bool skeleton_begin(model_skeleton *skeleton, int further_nodes);
void skeleton_free(model_skeleton *skeleton);

/* It starts as `rest` is, once there is that. */
bool pose_create(const model_skeleton *skeleton, model_pose *pose);
void pose_free(model_pose *pose);

void pose_update_matrices(const model_skeleton *skeleton, model_pose *pose);

/* How a node's meshes are bent, and what then takes them into the model's space. */
stance pose_stance(const model_skeleton *skeleton, model_pose *pose, int node, sc_mat4 *transform);

/* ---- animation.c ---- */

typedef struct animation_moment {
    const model_animation *animation; /* NULL is the rest pose */
    float seconds;
    int branch;
    bool is_overlay;
} animation_moment;

/* `scratch` is any other pose of that skeleton. */
void pose_blend(const model_skeleton *skeleton, model_pose *pose, animation_moment towards,
                float weight, model_pose *scratch);

#endif
