/* The box round a model at rest. */
#include <math.h>
#include <stdlib.h>

#include "engine/assets/model/model.h"

static sc_vec3 posed_position(const model_part *part, size_t vertex, const stance *how) {
    const rig_desc *bones = &part->bones;
    sc_vec3 position = part->vertices[vertex].position, skinned = {0};
    for (int i = 0; i < min_int(bones->target_count, how->target_count); i++)
        position = sc_vec3_add(
            position, sc_vec3_scale(bones->offsets[i * part->vertex_count + vertex].position,
                                    how->weights[i]));
    if (!how->matrices || bones->joint_count == 0)
        return position;
    const influence *pulls = bones->influences + vertex * bones->influences_per_vertex;
    for (int i = 0; i < bones->influences_per_vertex; i++)
        if (pulls[i].weight > 0)
            skinned = sc_vec3_add(
                skinned, sc_vec3_scale(sc_mat4_point(&how->matrices[pulls[i].joint], position),
                                       pulls[i].weight));
    return skinned;
}

/* A part may have vertices that none of its triangles uses. */
static bool enclose_part(decoded_model *model, model_placing placing) {
    const model_part *part = &model->parts[placing.part];
    bool *is_seen = calloc(part->vertex_count, sizeof *is_seen);
    if (!is_seen)
        return false;
    sc_mat4 transform;
    stance how = pose_stance(&model->skeleton, &model->skeleton.rest, placing.node, &transform);
    for (const uint32_t *index = part->indices; index < part->indices + part->index_count;
         index++) {
        if (!is_seen[*index])
            mesh_enclose(&model->low, &model->high,
                         sc_mat4_point(&transform, posed_position(part, *index, &how)));
        is_seen[*index] = true;
    }
    free(is_seen);
    return true;
}

bool model_measure(decoded_model *model, const char *name, sc_error *error) {
    uint64_t work = 0;
    for (size_t i = 0; i < model->placing_count; i++) {
        const model_part *part = &model->parts[model->placings[i].part];
        work += part->index_count + (uint64_t)part->vertex_count * (1 + part->bones.target_count);
    }
    if (work > MAX_PLACED_POINTS)
        return fail_unsupported(error,
                                "%s places more than the limit of %d vertices and indices; "
                                "simplify or split the model",
                                name, MAX_PLACED_POINTS);
    float far = model->placing_count ? INFINITY : 0;
    model->low = sc_v3(far, far, far);
    model->high = sc_vec3_sub(sc_v3(0, 0, 0), model->low);
    model->triangle_count = 0;
    for (size_t i = 0; i < model->placing_count; i++) {
        if (!enclose_part(model, model->placings[i]))
            return fail_no_memory(error);
        model->triangle_count += model->parts[model->placings[i].part].index_count / 3;
    }
    return isfinite(sc_vec3_length(sc_vec3_sub(model->high, model->low))) ||
           format_fail_damaged(name, "its nodes take a vertex to infinity", error);
}
