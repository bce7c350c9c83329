/* What is worth knowing about each kind of asset. */
#include "tools/inspect/describe.h"

#include <stdlib.h>

#include "engine/base/util.h"

static void describe_image(const decoded_image *picture, json_writer *json) {
    json_integer(json, "width", picture->width);
    json_integer(json, "height", picture->height);
    json_bool(json, "alpha", picture->has_alpha);
    if (picture->palette)
        json_integer(json, "palette", picture->palette_size);
    if (!picture->delays)
        return;
    double seconds = 0;
    for (int i = 0; i < picture->frame_count; i++)
        seconds += picture->delays[i];
    json_integer(json, "frames", picture->frame_count);
    json_number(json, "seconds", seconds);
    json_integer(json, "plays", picture->plays);
}

static void describe_sound(const sound_clip *clip, json_writer *json) {
    const sound_source *source = &clip->source;
    int peak = 0;
    for (size_t i = 0; i < (size_t)source->frames * (size_t)source->channels; i++)
        peak = max_int(peak, abs(source->samples[i]));
    json_integer(json, "rate", source->rate);
    json_integer(json, "channels", source->channels);
    json_integer(json, "frames", source->frames);
    json_number(json, "seconds", clip->seconds);
    json_number(json, "peak", peak / -(double)INT16_MIN);
}

static void describe_font(const decoded_font *font, json_writer *json) {
    json_text(json, "family", font->family);
    json_integer(json, "glyphs", font->glyph_count);
    json_bool(json, "kerning",
              font->source.kerning ||
                  (font->source.shaper && shaper_has_kerning(font->source.shaper)));
}

static void describe_point(const char *key, sc_vec3 point, json_writer *json) {
    json_begin_array(json, key);
    json_number(json, NULL, point.x);
    json_number(json, NULL, point.y);
    json_number(json, NULL, point.z);
    json_end_array(json);
}

static void describe_part(const decoded_model *model, model_placing placing, json_writer *json) {
    const model_part *part = &model->parts[placing.part];
    char color[sizeof "#rrggbbaa"];
    snprintf(color, sizeof color, "#%08x", part->color << 8 | part->color >> 24);
    json_begin_object(json, NULL);
    json_text(json, "material", part->name);
    json_integer(json, "triangles", (int64_t)part->index_count / 3);
    json_integer(json, "vertices", (int64_t)part->vertex_count);
    json_text(json, "color", color);
    json_text(json, "texture",
              part->texture == NO_TEXTURE ? NULL : model->textures[part->texture].name);
    if (placing.node > 0)
        json_text(json, "node", model->skeleton.nodes[placing.node].name);
    json_end_object(json);
}

static void describe_skeleton(const model_skeleton *skeleton, json_writer *json) {
    json_begin_array(json, "animations");
    for (int i = 0; i < skeleton->animation_count; i++)
        json_text(json, NULL, skeleton->animations[i].name);
    json_end_array(json);
    json_begin_array(json, "nodes");
    for (int i = 1; i < skeleton->node_count; i++)
        json_text(json, NULL, skeleton->nodes[i].name);
    json_end_array(json);
    json_integer(json, "joints", skeleton->joint_count);
    json_integer(json, "morph_targets", skeleton->weight_count);
    json_integer(json, "cameras", skeleton->camera_count);
    json_integer(json, "lights", skeleton->light_count);
}

static void describe_model(const decoded_model *model, json_writer *json) {
    json_integer(json, "triangles", (int64_t)model->triangle_count);
    describe_point("low", model->low, json);
    describe_point("high", model->high, json);
    json_begin_array(json, "parts");
    for (size_t i = 0; i < model->placing_count; i++)
        describe_part(model, model->placings[i], json);
    json_end_array(json);
    describe_skeleton(&model->skeleton, json);
}

void describe_asset(const decoded_asset *decoded, json_writer *json) {
    json_begin_object(json, NULL);
    json_text(json, "kind", asset_kind_name(decoded->kind));
    json_text(json, "format", decoded->format);
    if (decoded->kind == SC_ASSET_IMAGE)
        describe_image(&decoded->picture, json);
    else if (decoded->kind == SC_ASSET_SOUND)
        describe_sound(decoded->clip, json);
    else if (decoded->kind == SC_ASSET_FONT)
        describe_font(&decoded->font, json);
    else
        describe_model(&decoded->model, json);
    json_end_object(json);
}
