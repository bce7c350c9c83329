/* What the model decoders share. */
#include "engine/assets/model/model.h"

#include <stdlib.h>

static int channel_byte(float channel) {
    return (int)(clamp_float(channel, 0, 1) * 255 + 0.5f);
}

sc_color model_color(sc_vec3 channels) {
    return SC_RGB(channel_byte(channels.x), channel_byte(channels.y), channel_byte(channels.z));
}

bool model_place(decoded_model *model, size_t part, int node) {
    if (!array_reserve(&model->placings, &model->placing_capacity, model->placing_count + 1,
                       sizeof *model->placings))
        return false;
    model->placings[model->placing_count++] = (model_placing){part, node};
    return true;
}

int model_add_texture(decoded_model *model, model_texture added) {
    if (!array_reserve(&model->textures, &model->texture_capacity, model->texture_count + 1,
                       sizeof added)) {
        free(added.name);
        free(added.picture.pixels);
        return NO_TEXTURE;
    }
    model->textures[model->texture_count] = added;
    return (int)model->texture_count++;
}

size_t model_texel_count(const decoded_model *model) {
    size_t texels = 0;
    for (size_t i = 0; i < model->texture_count; i++)
        texels += (size_t)model->textures[i].picture.width * model->textures[i].picture.height;
    return texels;
}

bool model_decode(const model_context *context, const asset_file *file, decoded_model *model) {
    *model = (decoded_model){0};
    bool is_read =
        format_is_gltf(file) ? gltf_decode(context, file, model) : obj_decode(context, file, model);
    if (is_read && model_measure(model, file->name, context->error))
        return true;
    model_free(model);
    return false;
}

void model_free_part(model_part *part) {
    free(part->name);
    free(part->vertices);
    free(part->normals);
    free(part->light_map_coords);
    free(part->indices);
    free(part->bones.influences);
    free(part->bones.offsets);
}

void model_free(decoded_model *model) {
    for (size_t i = 0; i < model->part_count; i++)
        model_free_part(&model->parts[i]);
    for (size_t i = 0; i < model->texture_count; i++) {
        free(model->textures[i].name);
        free(model->textures[i].picture.pixels);
    }
    free(model->parts);
    names_free(&model->part_names);
    free(model->textures);
    free(model->placings);
    skeleton_free(&model->skeleton);
    *model = (decoded_model){0};
}
