/* How joints and morph targets move a mesh. A meshlet's vertices are taken in bundles, and each
 * bundle lists the few joints and targets that reach it, with a number for each of its vertices. So
 * the kernel gathers nothing, and a vertex may hang on any number of joints. */
#ifndef ENGINE_RENDER_RESOURCES_RIG_H
#define ENGINE_RENDER_RESOURCES_RIG_H

#include "engine/render/resources/mesh.h"
#include "engine/simd/dispatch.h"

enum { BUNDLE_VERTICES = SIMD_MAX_LANES, SHIFT_FIELDS = 6 };

typedef struct influence {
    uint32_t joint;
    float weight;
} influence;

typedef struct morph_offset {
    sc_vec3 position, normal;
} morph_offset;

/* For the vertices that a mesh was made from. Either half may be empty. */
typedef struct rig_desc {
    influence *influences; /* vertex by vertex; the weights of each add up to 1 */
    int influences_per_vertex, joint_count;
    morph_offset *offsets; /* target by target */
    int target_count;
} rig_desc;

typedef struct joint_pull {
    uint32_t joint; /* among the rig's own */
    float weights[BUNDLE_VERTICES];
} joint_pull;

typedef struct morph_shift {
    uint32_t target;
    float offsets[SHIFT_FIELDS][BUNDLE_VERTICES]; /* as in a morph_offset */
} morph_shift;

typedef struct bundle {
    const joint_pull *pulls;
    const morph_shift *shifts;
    int pull_count, shift_count;
} bundle;

/* A joint that pulls some vertex. */
typedef struct rig_joint {
    uint32_t source; /* its number in the description */
    sphere bounds;   /* round those vertices */
} rig_joint;

typedef struct mesh_rig {
    resource lifetime;
    const bundle **bundles; /* the first of each meshlet */
    rig_joint *joints;
    float *reaches; /* the farthest that each target moves a vertex */
    int joint_count, target_count;
    int source_joint_count;
} mesh_rig;

/* One block from malloc, or NULL. */
mesh_rig *rig_build(const mesh *shape, const rig_desc *desc);

/* ---- Posing ---- */

/* As a rig_desc numbers them. Without matrices, the joints stay as they were bound. */
typedef struct stance {
    const sc_mat4 *matrices;
    const float *weights;
    int joint_count, target_count;
} stance;

/* As much of a stance as one mesh needs. */
typedef struct posing {
    const mesh *shape;
    sphere bounds;
    bool is_skinned;
    const float *weights; /* for each target */
    sc_mat4 matrices[];   /* for each of the rig's joints */
} posing;

/* Of a mesh that has a rig. */
sphere rig_bounds(const mesh *shape, const stance *how);
size_t posing_bytes(const mesh *shape);
void posing_fill(posing *posed, const mesh *shape, const stance *how, sphere bounds);

typedef struct posed_meshlet {
    meshlet part; /* its vertices fill whole bundles */
    _Alignas(SIMD_MAX_BYTES)
        uint32_t fields[MESHLET_VERTICES * FIELD_COUNT + MESHLET_TRIANGLES * 3 / sizeof(uint32_t)];
} posed_meshlet;

/* Fills `room` with one of the mesh's meshlets as it stands, and returns that. */
typedef const meshlet *pose_kernel(const meshlet *part, const posing *posed, posed_meshlet *room);

#endif
