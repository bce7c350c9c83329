/* Loaded models: making their meshes and textures, and destroying them. */
#include <stdlib.h>

#include "engine/assets/loaded_model.h"
#include "engine/base/defaults.h"
#include "engine/render/record/meshes.h"

static void free_model(void *object) {
    loaded_model *loaded = object;
    for (size_t i = 0; i < loaded->mesh_count; i++)
        free(loaded->names[i]);
    free(loaded->names);
    free(loaded->meshes);
    free(loaded->textures);
    free(loaded->model.parts);
    skeleton_free(&loaded->skeleton);
    pose_free(&loaded->scratch);
    object_free(loaded);
}

static const object_type model_type = {.destroy = free_model};

loaded_model *models_find_id(const object_table *objects, uint32_t id) {
    return objects_get(objects, &model_type, id);
}

loaded_model *models_find(const object_table *objects, const sc_model *model) {
    return model && !has_rubbish(model) ? models_find_id(objects, model->id) : NULL;
}

/* A mesh that the game has given to a part goes with it. */
void sc_destroy_model(sc_engine *engine, sc_model *model) {
    loaded_model *loaded = may_call(engine) ? models_find(&engine->objects, model) : NULL;
    if (!loaded || model != &loaded->model)
        return;
    for (int i = 0; i < model->part_count; i++)
        sc_destroy_mesh(engine, model->parts[i].mesh);
    for (size_t i = 0; i < loaded->mesh_count; i++)
        sc_destroy_mesh(engine, loaded->meshes[i]);
    for (size_t i = 0; i < loaded->texture_count; i++)
        sc_destroy_texture(engine, loaded->textures[i]);
    object_destroy(&loaded->header);
}

/* Each is made at its first use: an opacity map has none. */
static bool use_texture(sc_engine *engine, loaded_model *loaded, const decoded_model *decoded,
                        int index, sc_texture *used, sc_error *error) {
    if (index == NO_TEXTURE)
        return true;
    const model_texture *source = &decoded->textures[index];
    if (!loaded->textures[index].id)
        loaded->textures[index] =
            assets_make_texture(engine, &source->picture, !source->has_no_mipmaps, error);
    *used = loaded->textures[index];
    return used->id != 0;
}

static bool add_mesh(sc_engine *engine, loaded_model *loaded, model_part *part, sc_error *error) {
    sc_mesh_desc desc = {.vertices = part->vertices,
                         .vertex_count = part->vertex_count,
                         .normals = part->normals,
                         .indices = part->indices,
                         .index_count = part->index_count,
                         .flat = !part->normals,
                         .light_map_coords = part->light_map_coords};
    sc_mesh made = sc_create_mesh(engine, &desc, error);
    loaded->names[loaded->mesh_count] = part->name;
    loaded->meshes[loaded->mesh_count++] = made;
    part->name = NULL;
    bool can_bend = part->bones.joint_count > 0 || part->bones.target_count > 0;
    return made.id && (!can_bend || render_rig_mesh(engine, made, &part->bones, error));
}

static bool fill_model(sc_engine *engine, loaded_model *loaded, decoded_model *decoded,
                       sc_error *error) {
    loaded->skeleton = decoded->skeleton;
    decoded->skeleton = (model_skeleton){0};
    sc_model *model = &loaded->model;
    *model = (sc_model){.parts = calloc(decoded->placing_count + 1, sizeof *model->parts),
                        .low = decoded->low,
                        .high = decoded->high,
                        .id = loaded->header.id,
                        .node_count = loaded->skeleton.node_count,
                        .animation_count = loaded->skeleton.animation_count};
    loaded->textures = calloc(decoded->texture_count + 1, sizeof *loaded->textures);
    loaded->meshes = calloc(decoded->part_count + 1, sizeof *loaded->meshes);
    loaded->names = calloc(decoded->part_count + 1, sizeof *loaded->names);
    if (!model->parts || !loaded->textures || !loaded->meshes || !loaded->names ||
        !pose_create(&loaded->skeleton, &loaded->scratch))
        return fail_no_memory(error);

    loaded->texture_count = decoded->texture_count;
    for (size_t i = 0; i < decoded->part_count; i++) {
        model_part *part = &decoded->parts[i];
        if (!add_mesh(engine, loaded, part, error) ||
            !use_texture(engine, loaded, decoded, part->texture, &part->material.texture, error) ||
            !use_texture(engine, loaded, decoded, part->emission_texture,
                         &part->material.emission_texture, error))
            return false;
    }
    for (size_t i = 0; i < decoded->placing_count; i++) {
        model_placing placing = decoded->placings[i];
        const model_part *part = &decoded->parts[placing.part];
        model->parts[model->part_count++] = (sc_model_part){.name = loaded->names[placing.part],
                                                            .mesh = loaded->meshes[placing.part],
                                                            .material = part->material,
                                                            .node = placing.node,
                                                            .hidden = part->is_hidden};
    }
    return true;
}

sc_model *models_create(sc_engine *engine, decoded_model *decoded, sc_error *error) {
    loaded_model *loaded = object_create(engine, &model_type, sizeof *loaded, error);
    if (!loaded)
        return NULL;
    if (fill_model(engine, loaded, decoded, error))
        return &loaded->model;
    sc_destroy_model(engine, &loaded->model);
    return NULL;
}
