/* Morphs and skins the vertices of a meshlet. */
#include "engine/render/kernels/kernels.h"
#include "engine/simd/simd.h"

enum { AXES = 3, COLUMNS = 4 };

static const vertex_field moved_fields[SHIFT_FIELDS] = {
    FIELD_X, FIELD_Y, FIELD_Z, FIELD_NORMAL_X, FIELD_NORMAL_Y, FIELD_NORMAL_Z};

SIMD_INLINE void morph(simd_f32 values[SHIFT_FIELDS], const bundle *moves, int lane,
                       const float *weights) {
    for (int i = 0; i < moves->shift_count; i++) {
        const morph_shift *shift = &moves->shifts[i];
        if (weights[shift->target] == 0)
            continue;
        simd_f32 weight = simd_splat_f32(weights[shift->target]);
#pragma GCC unroll 6
        for (int field = 0; field < SHIFT_FIELDS; field++)
            values[field] =
                simd_mul_add(simd_load_f32(shift->offsets[field] + lane), weight, values[field]);
    }
}

/* Each vertex gets the weighted sum of its joints' matrices. */
SIMD_INLINE void skin(simd_f32 values[SHIFT_FIELDS], const bundle *moves, int lane,
                      const sc_mat4 *matrices) {
    simd_f32 sum[COLUMNS][AXES] = {0};
    for (int i = 0; i < moves->pull_count; i++) {
        const float *matrix = matrices[moves->pulls[i].joint].m;
        simd_f32 weights = simd_load_f32(moves->pulls[i].weights + lane);
#pragma GCC unroll 4
        for (int column = 0; column < COLUMNS; column++)
#pragma GCC unroll 3
            for (int axis = 0; axis < AXES; axis++)
                sum[column][axis] =
                    simd_add(simd_scale(weights, matrix[4 * column + axis]), sum[column][axis]);
    }
#pragma GCC unroll 2
    for (int first = 0; first < SHIFT_FIELDS; first += AXES) {
        simd_f32 x = values[first], y = values[first + 1], z = values[first + 2];
#pragma GCC unroll 3
        for (int axis = 0; axis < AXES; axis++) {
            simd_f32 turned = simd_mul_add(
                x, sum[0][axis], simd_mul_add(y, sum[1][axis], simd_mul(z, sum[2][axis])));
            values[first + axis] = first == 0 ? simd_add(turned, sum[3][axis]) : turned;
        }
    }
}

const meshlet *SIMD_NAME(render_pose_meshlet)(const meshlet *part, const posing *posed,
                                              posed_meshlet *room) {
    const bundle *bundles = posed->shape->rig->bundles[part - posed->shape->meshlets];
    meshlet *moved = &room->part;
    *moved = *part;
    moved->fields = room->fields;
    moved->vertex_count += -part->vertex_count & (BUNDLE_VERTICES - 1);
    moved->bounds = posed->bounds;
    for (vertex_field field = FIELD_U; field <= FIELD_COLOR; field++)
        memcpy(meshlet_field(moved, field), meshlet_field(part, field),
               moved->vertex_count * sizeof(uint32_t));
    memcpy(meshlet_corners(moved), meshlet_corners(part), 3 * part->triangle_count);

    for (int first = 0, count = moved->vertex_count; first < count; first += SIMD_LANES) {
        const bundle *moves = &bundles[first / BUNDLE_VERTICES];
        simd_i32 is_real = simd_lanes() + first < part->vertex_count;
        simd_f32 values[SHIFT_FIELDS];
#pragma GCC unroll 6
        for (int i = 0; i < SHIFT_FIELDS; i++)
            values[i] = (simd_f32)(simd_load(meshlet_field(part, moved_fields[i]) + first) &
                                   (simd_u32)is_real);
        morph(values, moves, first % BUNDLE_VERTICES, posed->weights);
        if (posed->is_skinned)
            skin(values, moves, first % BUNDLE_VERTICES, posed->matrices);
#pragma GCC unroll 6
        for (int i = 0; i < SHIFT_FIELDS; i++)
            simd_store(room->fields + moved_fields[i] * count + first, (simd_u32)values[i]);
    }
    return moved;
}
