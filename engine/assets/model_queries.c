/* Questions about a model's animations, nodes, cameras and lights. */
#include "engine/assets/loaded_model.h"

static loaded_model *find_model(const sc_engine *engine, const char *call, const sc_model *model) {
    return guard_call(engine, call) ? models_find(&engine->objects, model) : NULL;
}

/* With its matrices, or NULL. */
static const model_pose *find_pose(const sc_engine *engine, loaded_model *loaded, sc_pose handle) {
    model_pose *pose = loaded ? poses_find(&engine->objects, loaded, handle) : NULL;
    if (pose)
        pose_update_matrices(&loaded->skeleton, pose);
    return pose;
}

sc_animation sc_get_animation(const sc_engine *engine, const sc_model *model, int index) {
    const loaded_model *loaded = find_model(engine, __func__, model);
    if (!loaded || index < 0 || index >= loaded->skeleton.animation_count)
        return (sc_animation){0};
    const model_animation *animation = &loaded->skeleton.animations[index];
    return (sc_animation){.name = animation->name, .seconds = animation->seconds};
}

int sc_find_node(const sc_engine *engine, const sc_model *model, const char *name) {
    const loaded_model *loaded = find_model(engine, __func__, model);
    size_t node = loaded && name ? names_find(&loaded->skeleton.node_names, name, false) : NO_ITEM;
    return node == NO_ITEM ? ABSENT : (int)node;
}

sc_node sc_get_node(const sc_engine *engine, const sc_model *model, sc_pose pose, int node) {
    loaded_model *loaded = find_model(engine, __func__, model);
    const model_pose *posed = find_pose(engine, loaded, pose);
    if (!posed || node < 0 || node >= loaded->skeleton.node_count)
        return (sc_node){.parent = ABSENT,
                         .placement = NO_PLACEMENT,
                         .transform = sc_mat4_identity(),
                         .camera = ABSENT,
                         .light = ABSENT};
    const model_node *found = &loaded->skeleton.nodes[node];
    const char *const *names = (const char *const *)loaded->skeleton.weight_names;
    return (sc_node){.name = found->name,
                     .morph_names = found->weight_count ? names + found->first_weight : NULL,
                     .morph_count = found->weight_count,
                     .parent = found->parent,
                     .placement = posed->placements[node],
                     .transform = posed->transforms[node],
                     .camera = found->camera,
                     .light = found->light};
}

static sc_vec3 axis_of(const sc_mat4 *transform, sc_vec3 axis) {
    return sc_vec3_normalize(sc_mat4_direction(transform, axis));
}

bool sc_get_model_camera(const sc_engine *engine, const sc_model *model, sc_pose pose, int index,
                         sc_camera *camera) {
    loaded_model *loaded = find_model(engine, __func__, model);
    const model_pose *posed = find_pose(engine, loaded, pose);
    if (!posed || !camera || index < 0 || index >= loaded->skeleton.camera_count)
        return false;
    const model_camera *found = &loaded->skeleton.cameras[index];
    const sc_mat4 *transform = &posed->transforms[found->node];
    *camera = found->lens;
    camera->position = sc_mat4_point(transform, sc_v3(0, 0, 0));
    camera->target = sc_vec3_add(camera->position, axis_of(transform, sc_v3(0, 0, -1)));
    camera->up = axis_of(transform, sc_v3(0, 1, 0));
    return true;
}

bool sc_get_model_light(const sc_engine *engine, const sc_model *model, sc_pose pose, int index,
                        sc_model_light *light) {
    loaded_model *loaded = find_model(engine, __func__, model);
    const model_pose *posed = find_pose(engine, loaded, pose);
    if (!posed || !light || index < 0 || index >= loaded->skeleton.light_count)
        return false;
    const model_light *found = &loaded->skeleton.lights[index];
    const sc_mat4 *transform = &posed->transforms[found->node];
    *light = (sc_model_light){.lamp = found->lamp, .is_sun = found->is_sun};
    light->lamp.position = sc_mat4_point(transform, sc_v3(0, 0, 0));
    light->lamp.direction = axis_of(transform, found->lamp.direction);
    return true;
}
