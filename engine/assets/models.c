/* Loaded models: their meshes and textures, and drawing them. */
#include <scanout/model.h>

#include <stdlib.h>

#include "engine/assets/assets.h"
#include "engine/base/util.h"
#include "engine/render/record/meshes.h"

/* The game may change a part's material, so what must be destroyed is listed apart. */
typedef struct loaded_model {
    object_header header;
    sc_model model; /* it has no parts once it has ended, so drawing it does nothing */
    sc_texture *textures;
    size_t texture_count;
} loaded_model;

static void free_model(void *object) {
    loaded_model *loaded = object;
    for (int i = 0; i < loaded->model.part_count; i++)
        free((char *)loaded->model.parts[i].name);
    free(loaded->model.parts);
    free(loaded->textures);
    object_free(loaded);
}

static const object_type model_type = {.destroy = free_model};

/* A game may copy an sc_model or fill in its own, and neither has a header in front of it. */
static uint32_t mark_of(const sc_model *model) {
    return (uint32_t)(uintptr_t)model | 1;
}

void sc_destroy_model(sc_engine *engine, sc_model *model) {
    if (!may_call(engine) || !model || model->reserved[0] != mark_of(model))
        return;
    loaded_model *loaded = (loaded_model *)((char *)model - offsetof(loaded_model, model));
    if (loaded->header.table != &engine->objects)
        return;
    for (int i = 0; i < model->part_count; i++)
        sc_destroy_mesh(engine, model->parts[i].mesh);
    for (size_t i = 0; i < loaded->texture_count; i++)
        sc_destroy_texture(engine, loaded->textures[i]);
    object_destroy(&loaded->header);
}

/* Exporters write a colour beside a texture, often grey or black, and mean the texture alone. */
static sc_material make_material(const loaded_model *loaded, const decoded_model *decoded,
                                 const model_part *part) {
    sc_material material = {
        .color = part->color, .filter = SC_FILTER_BILINEAR, .clamp = part->clamp};
    bool is_opaque = part->color >> 24 == UINT8_MAX;
    material.blend = is_opaque ? SC_BLEND_OPAQUE : SC_BLEND_ALPHA;
    if (part->texture != NO_TEXTURE) {
        material.texture = loaded->textures[part->texture];
        material.color |= ~SC_BLACK;
        material.alpha_test = is_opaque && decoded->textures[part->texture].picture.has_alpha;
    }
    if (material.color == 0)
        material.color = SC_RGBA(255, 255, 255, 0); /* 0 would mean the default */
    return material;
}

static bool fill_model(sc_engine *engine, loaded_model *loaded, decoded_model *decoded,
                       sc_error *error) {
    sc_model *model = &loaded->model;
    *model = (sc_model){.low = decoded->low, .high = decoded->high, .reserved = {mark_of(model)}};
    model->parts = calloc(decoded->part_count, sizeof *model->parts);
    loaded->textures = calloc(decoded->texture_count + 1, sizeof *loaded->textures);
    if (!model->parts || !loaded->textures)
        return fail_no_memory(error);

    for (size_t i = 0; i < decoded->texture_count; i++) {
        sc_texture texture =
            assets_make_texture(engine, &decoded->textures[i].picture, true, error);
        if (!texture.id)
            return false;
        loaded->textures[loaded->texture_count++] = texture;
    }
    for (model_part *part = decoded->parts; part < decoded->parts + decoded->part_count; part++) {
        sc_mesh_desc desc = {.vertices = part->vertices,
                             .vertex_count = part->vertex_count,
                             .normals = part->normals,
                             .indices = part->indices,
                             .index_count = part->index_count};
        sc_mesh made = sc_create_mesh(engine, &desc, error);
        if (!made.id)
            return false;
        model->parts[model->part_count++] = (sc_model_part){
            .name = part->name, .mesh = made, .material = make_material(loaded, decoded, part)};
        part->name = NULL;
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

void sc_draw_model(sc_channel *view, const sc_model *model, const sc_mat4 *transform) {
    for (int i = 0; model && model->parts && i < model->part_count; i++)
        render_draw_mesh(view, __func__, model->parts[i].mesh, &model->parts[i].material, transform,
                         NULL);
}

sc_mesh_data *sc_read_model_part(sc_engine *engine, const sc_model *model, sc_pose pose, int part,
                                 sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(model, error))
        return NULL;
    if (pose.id)
        fail_invalid(error, "the pose is destroyed, or is another model's");
    else if (!model->parts || part < 0 || part >= model->part_count)
        fail_invalid(error, "the model has no part %d", part);
    else
        return sc_read_mesh(engine, model->parts[part].mesh, error);
    return NULL;
}
