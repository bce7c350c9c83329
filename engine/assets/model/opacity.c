/* From what an MTL file says to a material, with its opacity map worked into its texture. */
#include <stdlib.h>

#include "engine/assets/model/obj.h"

static sc_color texel_under(const decoded_image *picture, const decoded_image *larger, int x,
                            int y) {
    return picture->pixels[y * picture->height / larger->height * picture->width +
                           x * picture->width / larger->width];
}

/* A map with no alpha of its own is grey. */
static bool combine(const decoded_image *colors, const decoded_image *map, decoded_image *both) {
    *both = (decoded_image){.width = max_int(colors->width, map->width),
                            .height = max_int(colors->height, map->height)};
    size_t count = (size_t)both->width * both->height;
    sc_color *next = both->pixels = malloc(count * sizeof *both->pixels);
    for (int y = 0; next && y < both->height; y++) {
        for (int x = 0; x < both->width; x++) {
            sc_color opacity = texel_under(map, both, x, y) << (map->has_alpha ? 0 : 16);
            *next++ = (texel_under(colors, both, x, y) & ~SC_BLACK) | (opacity & SC_BLACK);
        }
    }
    both->has_alpha = next && image_has_alpha(both->pixels, count);
    return next != NULL;
}

/* A leaf is solid but for its rim, and is better cut out. */
static bool is_mostly_translucent(const decoded_image *picture) {
    size_t seen = 0, translucent = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        sc_color alpha = picture->pixels[i] >> 24;
        seen += alpha >= 8;
        translucent += alpha >= 8 && alpha < 248;
    }
    return 3 * translucent > seen;
}

static int combined_texture(decoded_model *model, const model_part *part) {
    sc_color white = SC_WHITE;
    const model_texture *map = &model->textures[part->opacity_map];
    const model_texture plain = {map->name, .picture = {&white, .width = 1, .height = 1}};
    const model_texture *colors =
        part->texture == NO_TEXTURE ? &plain : &model->textures[part->texture];
    model_texture both = {.name = strdup(colors->name)};
    if (both.name && combine(&colors->picture, &map->picture, &both.picture))
        return model_add_texture(model, both);
    free(both.name);
    return NO_TEXTURE;
}

/* Gives the texture that has the part's colours and opacity, and says how it is to be drawn. */
static bool apply_opacity_map(decoded_model *model, model_part *part, const char *name,
                              sc_error *error) {
    for (const model_part *earlier = model->parts; earlier < part; earlier++) {
        if (earlier->opacity_map == part->opacity_map && earlier->color_map == part->color_map) {
            part->texture = earlier->texture;
            part->is_translucent = earlier->is_translucent;
            return true;
        }
    }
    if (part->opacity_map != part->color_map) {
        if (model_texel_count(model) >= MAX_MODEL_TEXELS)
            return fail_unsupported(
                error, "%s: the textures pass the limit of %d pixels in all; scale them down", name,
                MAX_MODEL_TEXELS);
        part->texture = combined_texture(model, part);
        if (part->texture == NO_TEXTURE)
            return fail_no_memory(error);
    }
    part->is_translucent = is_mostly_translucent(&model->textures[part->texture].picture);
    return true;
}

/* Exporters write a colour beside a texture, often grey or black, and mean the texture alone. */
static sc_material make_material(const decoded_model *model, const model_part *part) {
    bool is_opaque = part->color >> 24 == UINT8_MAX && !part->is_translucent;
    sc_material material = {.color = part->color,
                            .filter = SC_FILTER_BILINEAR,
                            .blend = is_opaque ? SC_BLEND_OPAQUE : SC_BLEND_ALPHA,
                            .clamp = part->clamp};
    if (part->color_map != NO_TEXTURE)
        material.color |= ~SC_BLACK;
    if (part->texture != NO_TEXTURE)
        material.alpha_test = is_opaque && model->textures[part->texture].picture.has_alpha;
    if (material.color == 0)
        material.color = SC_RGBA(255, 255, 255, 0); /* 0 would mean the default */
    return material;
}

bool obj_finish_materials(decoded_model *model, const char *name, sc_error *error) {
    for (model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        part->texture = part->color_map;
        part->emission_texture = NO_TEXTURE;
        if (part->opacity_map != NO_TEXTURE && !apply_opacity_map(model, part, name, error))
            return false;
        part->material = make_material(model, part);
    }
    return true;
}
