/* Materials, as far as the renderer can show them. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/assets/model/gltf/gltf.h"

#define KEEP_ALPHA (-1.f)
#define DROP_ALPHA 0.f

/* So that clear glass can still be seen, without its reflections. */
#define CLEAREST_GLASS 0.25f

/* Says what becomes of its texture's alpha. */
static float read_opacity(gltf *reader, const sc_data *json, float *alpha, sc_material *material) {
    const char *mode = sc_data_text(json, "alphaMode", "OPAQUE");
    float cutoff = strcmp(mode, "BLEND") == 0 ? KEEP_ALPHA : DROP_ALPHA;
    if (strcmp(mode, "MASK") == 0) {
        cutoff = max_float(gltf_number(reader, json, "alphaCutoff", 0.5f), 0);
        cutoff /= max_float(*alpha, 1e-6f);
        material->alpha_test = true;
    }
    *alpha = cutoff == KEEP_ALPHA ? *alpha : 1;

    const sc_data *glass = gltf_extension(json, "KHR_materials_transmission");
    float clearness = clamp_float(gltf_number(reader, glass, "transmissionFactor", 0), 0, 1);
    bool is_glass = clearness > 0 && !sc_data_find(glass, "transmissionTexture");
    *alpha *= is_glass ? sc_lerp(1, CLEAREST_GLASS, clearness) : 1;
    material->alpha_test &= !is_glass;
    material->blend = cutoff == KEEP_ALPHA || is_glass ? SC_BLEND_ALPHA : SC_BLEND_OPAQUE;
    return cutoff;
}

/* Coordinates that the primitive lacks are all 0. */
static float *read_coordinates(gltf *reader, vertex_run run, const sc_data *info) {
    char name[sizeof "TEXCOORD_2147483647"];
    snprintf(name, sizeof name, "TEXCOORD_%d", gltf_coordinate_set(reader, info));
    const sc_data *attributes = sc_data_find(run.primitive, "attributes");
    float *pairs = gltf_read_attribute(reader, run, attributes, name, 2);
    return pairs ? pairs : gltf_allocate(reader, run.count, 2 * sizeof *pairs);
}

/* Gives the texture, and has the part's vertices and material suit it. */
static int lay_texture(gltf *reader, vertex_run run, texture_use use, model_part *part) {
    float *pairs = read_coordinates(reader, run, use.info);
    if (!pairs)
        return NO_TEXTURE;
    int texture = gltf_apply_texture(reader, use, pairs, run.count, &part->material);
    for (size_t i = 0; i < run.count; i++) {
        part->vertices[i].u = pairs[2 * i];
        part->vertices[i].v = pairs[2 * i + 1];
    }
    free(pairs);
    return texture;
}

/* A second texture must lie as the first does. */
static int match_texture(gltf *reader, vertex_run run, texture_use use, const model_part *part) {
    float *pairs = read_coordinates(reader, run, use.info);
    if (!pairs)
        return NO_TEXTURE;
    int texture = gltf_apply_texture(reader, use, pairs, run.count, &(sc_material){0});
    for (size_t i = 0; texture != NO_TEXTURE && i < run.count; i++) {
        if (part->vertices[i].u != pairs[2 * i] || part->vertices[i].v != pairs[2 * i + 1]) {
            gltf_warn(reader, WARNING_EMISSION, use.info,
                      "is left out; give it the coordinates and the sampler of the base colour");
            texture = NO_TEXTURE;
        }
    }
    free(pairs);
    return texture;
}

/* Light that is too strong for a picture keeps its hue. */
static void read_emission(gltf *reader, vertex_run run, const sc_data *json, model_part *part) {
    float light[3] = {0};
    gltf_numbers(reader, json, "emissiveFactor", light, 3);
    float strength = gltf_number(reader, gltf_extension(json, "KHR_materials_emissive_strength"),
                                 "emissiveStrength", 1);
    float strongest = max_float(light[0], max_float(light[1], light[2]));
    if (strongest <= 0 || strength <= 0)
        return;
    for (int i = 0; i < 3; i++)
        light[i] *= min_float(strength, 1 / strongest);
    texture_use use = {gltf_object(reader, json, "emissiveTexture"), DROP_ALPHA};
    if (use.info)
        part->emission_texture = part->texture == NO_TEXTURE
                                     ? lay_texture(reader, run, use, part)
                                     : match_texture(reader, run, use, part);
    if (!use.info || part->emission_texture != NO_TEXTURE)
        part->material.emission = gltf_color(light, 1);
}

void gltf_read_material(gltf *reader, vertex_run run, model_part *part) {
    const sc_data *json = gltf_follow(reader, run.primitive, "material", GLTF_MATERIALS);
    const sc_data *older = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const sc_data *surface = older ? older : gltf_object(reader, json, "pbrMetallicRoughness");
    float color[4] = {1, 1, 1, 1};
    gltf_numbers(reader, surface, older ? "diffuseFactor" : "baseColorFactor", color, 4);

    sc_material *material = &part->material;
    float cutoff = read_opacity(reader, json, &color[3], material);
    part->name = gltf_copy_text(reader, sc_data_text(json, "name", ""));
    part->color = material->color = gltf_color(color, color[3]);
    part->is_hidden = cutoff > 1;
    material->two_sided = sc_data_number(json, "doubleSided", 0) != 0;
    material->unlit = gltf_extension(json, "KHR_materials_unlit") != NULL;
    const sc_data *base =
        gltf_object(reader, surface, older ? "diffuseTexture" : "baseColorTexture");
    part->texture = lay_texture(reader, run, (texture_use){base, cutoff}, part);
    if (!material->unlit)
        read_emission(reader, run, json, part);
}

/* Artists mark whole characters as blended. Blended faces do not hide one another, so what is
 * nowhere translucent is better drawn solid. */
void gltf_settle_opacity(const gltf *reader, model_part *part) {
    const model_texture *texture =
        part->texture == NO_TEXTURE ? NULL : &reader->model->textures[part->texture];
    sc_material *material = &part->material;
    sc_color common_bits = material->color;
    for (size_t i = 0; i < part->vertex_count; i++)
        common_bits &= part->vertices[i].color;
    if (material->blend == SC_BLEND_ALPHA && common_bits >= SC_BLACK &&
        !(texture && texture->has_partial_alpha)) {
        material->blend = SC_BLEND_OPAQUE;
        material->alpha_test = true;
    }
    material->alpha_test &= texture && texture->picture.has_alpha;
}
