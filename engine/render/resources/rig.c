#include "engine/render/resources/rig.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

/* What is known of one of the description's joints. */
typedef struct joint_notes {
    size_t last_bundle; /* that it pulled, counted from 1; or 0 */
    size_t last_pull;
    uint32_t number; /* among the rig's own */
    sc_vec3 low, high;
} joint_notes;

/* It goes over the mesh twice: to count, and then with `built`, to store. */
typedef struct rig_builder {
    const mesh *shape;
    const rig_desc *desc;
    joint_notes *notes;
    size_t bundle_count, pull_count, shift_count;
    int joint_count;
    mesh_rig *built;
    bundle *bundles;
    joint_pull *pulls;
    morph_shift *shifts;
} rig_builder;

static void add_pull(rig_builder *build, influence pull, int lane, sc_vec3 position) {
    joint_notes *joint = &build->notes[pull.joint];
    if (joint->last_bundle == 0)
        *joint = (joint_notes){.number = build->joint_count++, .low = position, .high = position};
    mesh_enclose(&joint->low, &joint->high, position);
    if (joint->last_bundle != build->bundle_count) {
        joint->last_bundle = build->bundle_count;
        joint->last_pull = build->pull_count++;
    }
    if (build->built) {
        build->pulls[joint->last_pull].joint = joint->number;
        build->pulls[joint->last_pull].weights[lane] += pull.weight;
    }
}

static void add_shift(rig_builder *build, int target, const uint32_t *sources, int count) {
    const morph_offset *offsets = build->desc->offsets + target * build->shape->source_count;
    morph_shift shift = {.target = target};
    bool moves = false;
    for (int lane = 0; lane < count; lane++) {
        const morph_offset *offset = &offsets[sources[lane]];
        float numbers[SHIFT_FIELDS];
        memcpy(numbers, offset, sizeof numbers);
        for (int field = 0; field < SHIFT_FIELDS; field++) {
            shift.offsets[field][lane] = numbers[field];
            moves |= numbers[field] != 0;
        }
        if (build->built)
            build->built->reaches[target] =
                max_float(build->built->reaches[target], sc_vec3_length(offset->position));
    }
    if (moves && build->built)
        build->shifts[build->shift_count] = shift;
    build->shift_count += moves;
}

static void add_bundle(rig_builder *build, const meshlet *part, int first,
                       const uint32_t *sources) {
    const rig_desc *desc = build->desc;
    int count = min_int(part->vertex_count - first, BUNDLE_VERTICES);
    size_t index = build->bundle_count++, pull = build->pull_count, shift = build->shift_count;
    for (int lane = 0; lane < count; lane++) {
        for (int i = 0; i < desc->influences_per_vertex; i++) {
            influence one =
                desc->influences[(size_t)sources[lane] * desc->influences_per_vertex + i];
            if (one.weight > 0)
                add_pull(build, one, lane, meshlet_vector(part, FIELD_X, first + lane));
        }
    }
    for (int target = 0; target < desc->target_count; target++)
        add_shift(build, target, sources, count);
    if (build->built)
        build->bundles[index] =
            (bundle){build->pulls + pull, build->shifts + shift, (int)(build->pull_count - pull),
                     (int)(build->shift_count - shift)};
}

static void add_bundles(rig_builder *build) {
    memset(build->notes, 0, build->desc->joint_count * sizeof *build->notes);
    build->bundle_count = build->pull_count = build->shift_count = build->joint_count = 0;
    const uint32_t *sources = build->shape->sources;
    for (int i = 0; i < build->shape->meshlet_count; i++) {
        const meshlet *part = &build->shape->meshlets[i];
        if (build->built)
            build->built->bundles[i] = build->bundles + build->bundle_count;
        for (int first = 0; first < part->vertex_count; first += BUNDLE_VERTICES)
            add_bundle(build, part, first, sources + first);
        sources += part->vertex_count;
    }
}

static bool allocate(rig_builder *build) {
    size_t meshlets = build->shape->meshlet_count, targets = build->desc->target_count;
    uint64_t bytes = sizeof(mesh_rig) + meshlets * sizeof(bundle *) +
                     (uint64_t)build->bundle_count * sizeof(bundle) +
                     (uint64_t)build->pull_count * sizeof(joint_pull) +
                     (uint64_t)build->shift_count * sizeof(morph_shift) +
                     build->joint_count * sizeof(rig_joint) + targets * sizeof(float);
    mesh_rig *built = build->built = bytes < SIZE_MAX ? calloc(1, bytes) : NULL;
    if (!built)
        return false;
    built->bundles = (const bundle **)(built + 1);
    build->bundles = (bundle *)(built->bundles + meshlets);
    build->pulls = (joint_pull *)(build->bundles + build->bundle_count);
    build->shifts = (morph_shift *)(build->pulls + build->pull_count);
    built->joints = (rig_joint *)(build->shifts + build->shift_count);
    built->reaches = (float *)(built->joints + build->joint_count);
    built->joint_count = build->joint_count;
    built->target_count = build->desc->target_count;
    built->source_joint_count = build->desc->joint_count;
    return true;
}

static sphere sphere_round(sc_vec3 low, sc_vec3 high) {
    return (sphere){sc_vec3_lerp(low, high, 0.5f), sc_vec3_length(sc_vec3_sub(high, low)) / 2};
}

mesh_rig *rig_build(const mesh *shape, const rig_desc *desc) {
    rig_builder build = {shape, desc, .notes = calloc(desc->joint_count + 1, sizeof(joint_notes))};
    if (!build.notes)
        return NULL;
    add_bundles(&build);
    if (allocate(&build)) {
        add_bundles(&build);
        for (int i = 0; i < desc->joint_count; i++) {
            const joint_notes *joint = &build.notes[i];
            if (joint->last_bundle)
                build.built->joints[joint->number] =
                    (rig_joint){i, sphere_round(joint->low, joint->high)};
        }
    }
    free(build.notes);
    return build.built;
}

/* ---- Posing ---- */

static bool is_skinned(const mesh_rig *bones, const stance *how) {
    return bones->joint_count > 0 && how->joint_count >= bones->source_joint_count;
}

static float weight_of(const stance *how, int target) {
    return target < how->target_count ? how->weights[target] : 0;
}

/* A vertex lies between the places to which its joints would take it. */
sphere rig_bounds(const mesh *shape, const stance *how) {
    const mesh_rig *bones = shape->rig;
    float reach = 0;
    for (int target = 0; target < bones->target_count; target++)
        reach += fabsf(weight_of(how, target)) * bones->reaches[target];
    if (!is_skinned(bones, how))
        return (sphere){shape->bounds.center, shape->bounds.radius + reach};

    sc_vec3 low = {INFINITY, INFINITY, INFINITY}, high = sc_vec3_scale(low, -1);
    for (const rig_joint *joint = bones->joints; joint < bones->joints + bones->joint_count;
         joint++) {
        const sc_mat4 *matrix = &how->matrices[joint->source];
        sc_vec3 center = sc_mat4_point(matrix, joint->bounds.center);
        float radius = (joint->bounds.radius + reach) * mesh_largest_scale(matrix);
        mesh_enclose(&low, &high, sc_vec3_sub(center, sc_v3(radius, radius, radius)));
        mesh_enclose(&low, &high, sc_vec3_add(center, sc_v3(radius, radius, radius)));
    }
    return sphere_round(low, high);
}

size_t posing_bytes(const mesh *shape) {
    return sizeof(posing) + shape->rig->joint_count * sizeof(sc_mat4) +
           shape->rig->target_count * sizeof(float);
}

void posing_fill(posing *posed, const mesh *shape, const stance *how, sphere bounds) {
    const mesh_rig *bones = shape->rig;
    float *weights = (float *)(posed->matrices + bones->joint_count);
    *posed = (posing){shape, bounds, is_skinned(bones, how), weights};
    for (int i = 0; posed->is_skinned && i < bones->joint_count; i++)
        posed->matrices[i] = how->matrices[bones->joints[i].source];
    for (int target = 0; target < bones->target_count; target++)
        weights[target] = weight_of(how, target);
}
