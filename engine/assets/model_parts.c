/* Drawing and reading the parts of a model, where a pose puts them. */
#include <stdlib.h>

#include "engine/assets/loaded_model.h"
#include "engine/render/record/channel.h"
#include "engine/render/record/meshes.h"
#include "engine/render/resources/mesh_data.h"

/* A model that the game has filled in has neither of the last two. */
typedef struct posed_model {
    const sc_model *model;
    loaded_model *loaded;
    model_pose *pose;
} posed_model;

typedef struct placed_part {
    sc_mat4 transform;
    stance how;
} placed_part;

typedef struct part_rank {
    float distance;
    int index;
} part_rank;

static bool find_posed(const object_table *objects, const sc_model *model, sc_pose pose,
                       posed_model *found) {
    *found = (posed_model){.model = model, .loaded = models_find(objects, model)};
    found->pose = found->loaded ? poses_find(objects, found->loaded, pose) : NULL;
    return found->pose || !pose.id;
}

static placed_part place_part(const posed_model *posed, int index, const sc_mat4 *transform) {
    const sc_model_part *part = &posed->model->parts[index];
    placed_part placed = {.transform = transform ? *transform : sc_mat4_identity()};
    if (posed->pose && !has_rubbish(part) && part->node >= 0 &&
        part->node < posed->loaded->skeleton.node_count) {
        sc_mat4 within;
        placed.how = pose_stance(&posed->loaded->skeleton, posed->pose, part->node, &within);
        placed.transform = sc_mat4_multiply(placed.transform, within);
    }
    return placed;
}

static bool is_shown(const sc_model_part *part) {
    return has_rubbish(part) || !part->hidden;
}

static bool is_see_through(const sc_model_part *part) {
    return !part->material.alpha_test &&
           channel_blend_or(part->material.blend, SC_BLEND_OPAQUE) != SC_BLEND_OPAQUE;
}

static int farthest_first(const void *one, const void *other) {
    const part_rank *a = one, *b = other;
    return a->distance != b->distance ? (a->distance < b->distance ? 1 : -1) : a->index - b->index;
}

static void draw_part(sc_channel *view, const posed_model *posed, int index,
                      const sc_mat4 *transform) {
    const sc_model_part *part = &posed->model->parts[index];
    placed_part placed = place_part(posed, index, transform);
    render_draw_mesh(view, view->call, part->mesh, &part->material, &placed.transform, &placed.how);
}

/* Short of memory to sort them in, see-through parts keep their order. */
static void draw_parts(sc_channel *view, const posed_model *posed, const sc_mat4 *transform) {
    part_rank *ranks = NULL;
    size_t count = 0, capacity = 0;
    for (int i = 0; i < posed->model->part_count; i++) {
        const sc_model_part *part = &posed->model->parts[i];
        if (!is_shown(part))
            continue;
        if (is_see_through(part) && array_reserve(&ranks, &capacity, count + 1, sizeof *ranks)) {
            placed_part placed = place_part(posed, i, transform);
            float distance = render_mesh_distance(view, part->mesh, &placed.transform, &placed.how);
            ranks[count++] = (part_rank){isnan(distance) ? 0 : distance, i};
        } else {
            draw_part(view, posed, i, transform);
        }
    }
    if (count > 1)
        qsort(ranks, count, sizeof *ranks, farthest_first);
    for (size_t i = 0; i < count; i++)
        draw_part(view, posed, ranks[i].index, transform);
    free(ranks);
}

static void draw_model(sc_channel *view, const char *call, const sc_model *model, sc_pose pose,
                       const sc_mat4 *transform) {
    posed_model posed;
    if (model && model->parts && channel_begin(view, call) &&
        channel_check(view, find_posed(view->render->config.objects, model, pose, &posed),
                      FOREIGN_POSE))
        draw_parts(view, &posed, transform);
}

void sc_draw_model(sc_channel *view, const sc_model *model, const sc_mat4 *transform) {
    draw_model(view, __func__, model, (sc_pose){0}, transform);
}

void sc_draw_posed_model(sc_channel *view, const sc_model *model, sc_pose pose,
                         const sc_mat4 *transform) {
    draw_model(view, __func__, model, pose, transform);
}

sc_mesh_data *sc_read_model_part(sc_engine *engine, const sc_model *model, sc_pose pose, int part,
                                 sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(model, error))
        return NULL;
    posed_model posed;
    if (!model->parts || part < 0 || part >= model->part_count) {
        fail_invalid(error, "the model has no part %d", part);
        return NULL;
    }
    if (!find_posed(&engine->objects, model, pose, &posed)) {
        fail_invalid(error, FOREIGN_POSE);
        return NULL;
    }
    placed_part placed = place_part(&posed, part, NULL);
    sc_mesh_data *data = render_read_mesh(engine, model->parts[part].mesh, &placed.how, error);
    if (data)
        mesh_data_transform(data, &placed.transform);
    return data;
}
