/* Textures. A material either repeats its texture or clamps it, and cuts out at an alpha of a half.
 * What else glTF asks for is worked into the texels and the coordinates. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/assets/model/gltf/gltf.h"

enum { NEAREST = 9728, LINEAR, REPEAT = 10497, CLAMP = 33071, MIRROR = 33648 };
enum { MAX_TILES = 16, MAX_VARIANTS = 4 * MAX_MATERIALS };

/* So many tiles of an axis, from `first`, are laid out in the texture as `wrap` would show them. */
typedef struct unfolding {
    int wrap, first, count;
} unfolding;

static const unfolding as_it_is = {REPEAT, 0, 1};

typedef struct texture_recipe {
    int source;
    bool has_mipmaps;
    float alpha_cutoff;
    unfolding axes[2];
} texture_recipe;

typedef struct texture_variant {
    texture_recipe recipe;
    int texture;
    bool is_unfolded;
} texture_variant;

/* ---- Texels ---- */

static open_result open_image(gltf *reader, int index, asset_file *file) {
    const sc_data *json = &reader->lists[GLTF_IMAGES]->children[index];
    const sc_data *uri = sc_data_find(json, "uri");
    if (uri && *uri->text) {
        open_result result = gltf_open_uri(reader, uri, file);
        if (result == OPEN_MISSING)
            gltf_warn(reader, WARNING_IMAGE, uri, "names %.200s, which %s; put it beside the model",
                      uri->text, strstr(uri->text, "://") ? "is never fetched" : "cannot be found");
        return result;
    }
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s: images[%d]", reader->file->name, index);
    byte_span span;
    uint64_t stride;
    reader->is_good = gltf_view_bytes(reader, json, &span, &stride) &&
                      asset_file_borrow(file, name, span.bytes, span.size, reader->context->error);
    return reader->is_good ? OPEN_DONE : OPEN_FAILED;
}

/* A format that cannot be read costs only the texture, but a damaged file is an error. */
static bool decode(gltf *reader, int index, model_texture *decoded) {
    const sc_data *json = &reader->lists[GLTF_IMAGES]->children[index];
    asset_file file;
    if (!gltf_check_limit(reader, json, model_texel_count(reader->model), MAX_MODEL_TEXELS - 1,
                          "pixels in all textures") ||
        open_image(reader, index, &file) != OPEN_DONE)
        return false;
    sc_error refusal;
    const file_format *format = format_identify(&file, SC_ASSET_TEXTURE, &refusal);
    if (format) {
        reader->is_good = image_decode(&file, format, &decoded->picture, reader->context->error);
        decoded->name = gltf_copy_text(reader, file.name);
    } else {
        gltf_warn(reader, WARNING_IMAGE, json, "is left out: %s", refusal.message);
    }
    asset_file_close(&file);
    return format && reader->is_good;
}

static void cut_alpha(decoded_image *picture, float cutoff) {
    size_t count = (size_t)picture->width * picture->height;
    for (sc_color *pixel = picture->pixels; pixel < picture->pixels + count; pixel++)
        *pixel = (float)(*pixel >> 24) >= cutoff * 255 ? *pixel | SC_BLACK : *pixel & ~SC_BLACK;
    picture->has_alpha = image_has_alpha(picture->pixels, count);
}

static bool has_partial_alpha(const decoded_image *picture) {
    for (size_t i = 0; picture->has_alpha && i < (size_t)picture->width * picture->height; i++)
        if (picture->pixels[i] >> 24 != 0 && picture->pixels[i] >> 24 != UINT8_MAX)
            return true;
    return false;
}

static int folded(unfolding axis, int at, int size) {
    if (axis.wrap == CLAMP)
        return clamp_int(at + axis.first * size - size / 2, 0, size - 1);
    return at < size ? at : 2 * size - 1 - at;
}

static bool unfold(gltf *reader, decoded_image *picture, const unfolding axes[2]) {
    int width = picture->width * axes[0].count, height = picture->height * axes[1].count;
    if ((axes[0].count == 1 && axes[1].count == 1) || max_int(width, height) > SC_MAX_TEXTURE_SIZE)
        return false;
    sc_color *pixels = gltf_allocate(reader, (size_t)width * height, sizeof *pixels);
    if (!pixels)
        return false;
    for (int y = 0; y < height; y++) {
        const sc_color *row =
            picture->pixels + folded(axes[1], y, picture->height) * picture->width;
        for (int x = 0; x < width; x++)
            pixels[y * width + x] = row[folded(axes[0], x, picture->width)];
    }
    free(picture->pixels);
    *picture = (decoded_image){pixels, width, height, .has_alpha = picture->has_alpha};
    return true;
}

static texture_variant make_variant(gltf *reader, texture_recipe recipe) {
    decoded_model *model = reader->model;
    texture_variant made = {recipe, NO_TEXTURE, false};
    model_texture decoded = {.has_no_mipmaps = !recipe.has_mipmaps};
    if (decode(reader, recipe.source, &decoded)) {
        if (decoded.picture.has_alpha && recipe.alpha_cutoff >= 0)
            cut_alpha(&decoded.picture, recipe.alpha_cutoff);
        decoded.has_partial_alpha = has_partial_alpha(&decoded.picture);
        made.is_unfolded = unfold(reader, &decoded.picture, recipe.axes);
        made.texture = model_add_texture(model, decoded);
        gltf_check_memory(reader, made.texture != NO_TEXTURE);
    } else {
        free(decoded.picture.pixels);
    }
    return made;
}

static texture_variant find_variant(gltf *reader, texture_recipe recipe) {
    for (size_t i = 0; i < reader->variant_count; i++) {
        const texture_recipe *known = &reader->variants[i].recipe;
        if (known->source == recipe.source && known->has_mipmaps == recipe.has_mipmaps &&
            known->alpha_cutoff == recipe.alpha_cutoff &&
            memcmp(known->axes, recipe.axes, sizeof recipe.axes) == 0)
            return reader->variants[i];
    }
    size_t count = reader->variant_count + 1;
    if (!gltf_check_limit(reader, NULL, count, MAX_VARIANTS, "textures") ||
        !gltf_check_memory(reader, array_reserve(&reader->variants, &reader->variant_capacity,
                                                 count, sizeof *reader->variants)))
        return (texture_variant){.texture = NO_TEXTURE};
    return reader->variants[reader->variant_count++] = make_variant(reader, recipe);
}

/* ---- Coordinates ---- */

static void transform_coordinates(gltf *reader, const sc_data *change, float *pairs, size_t count) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(reader, change, "offset", offset, 2);
    gltf_numbers(reader, change, "scale", scale, 2);
    float angle = gltf_number(reader, change, "rotation", 0);
    float sine = sc_sin(angle), cosine = sc_cos(angle);
    for (float *pair = pairs; pair < pairs + 2 * count; pair += 2) {
        float u = pair[0] * scale[0], v = pair[1] * scale[1];
        pair[0] = cosine * u + sine * v + offset[0];
        pair[1] = cosine * v - sine * u + offset[1];
    }
}

/* The tiles that an axis's coordinates reach. */
static unfolding measure(int wrap, const float *numbers, size_t count) {
    const float slack = 0.001f;
    float low = 0, high = 1;
    for (size_t i = 0; i < count; i++) {
        low = min_float(low, numbers[2 * i] + slack);
        high = max_float(high, numbers[2 * i] - slack);
    }
    int first = (int)floorf(max_float(low, -MAX_TILES));
    return (unfolding){wrap, first, (int)ceilf(min_float(high, MAX_TILES)) - first};
}

/* Says whether the texture is clamped. Otherwise it repeats, as unfolded. */
static bool plan_wrapping(gltf *reader, const sc_data *sampler, const float *pairs, size_t count,
                          unfolding axes[2]) {
    static const char *const keys[] = {"wrapS", "wrapT"};
    bool may_clamp = true, may_repeat = true;
    for (int i = 0; i < 2; i++) {
        uint64_t wrap = gltf_size(reader, sampler, keys[i]);
        axes[i] = measure(wrap == CLAMP || wrap == MIRROR ? (int)wrap : REPEAT, pairs + i, count);
        may_clamp &= axes[i].wrap == CLAMP || axes[i].count == 1;
        may_repeat &= axes[i].wrap == REPEAT;
    }
    for (unfolding *axis = axes; axis < axes + 2; axis++) {
        if (may_clamp || axis->wrap == REPEAT)
            *axis = as_it_is;
        else if (axis->wrap == MIRROR || axis->count == 1)
            *axis = (unfolding){MIRROR, 0, 2};
        else /* the spare tile keeps the two ends apart */
            axis->count++;
    }
    return may_clamp && !may_repeat;
}

/* A clamped axis starts half of its spare tile in. */
static void fit_coordinates(const unfolding axes[2], const decoded_image *unfolded, float *pairs,
                            size_t count) {
    int sizes[2] = {unfolded->width / axes[0].count, unfolded->height / axes[1].count};
    for (size_t i = 0; i < 2 * count; i++) {
        unfolding axis = axes[i % 2];
        int margin = sizes[i % 2] / 2;
        float at = pairs[i] - (float)axis.first;
        if (axis.wrap == CLAMP)
            at = clamp_float(at, 0, (float)axis.count - 1) + (float)margin / (float)sizes[i % 2];
        pairs[i] = at / (float)axis.count;
    }
}

int gltf_coordinate_set(gltf *reader, const sc_data *info) {
    const sc_data *change = gltf_extension(info, "KHR_texture_transform");
    uint64_t set = gltf_size(reader, sc_data_find(change, "texCoord") ? change : info, "texCoord");
    return set < MAX_GLTF_ITEMS ? (int)set : MAX_GLTF_ITEMS;
}

int gltf_apply_texture(gltf *reader, texture_use use, float *pairs, size_t count,
                       sc_material *sampling) {
    const sc_data *json = gltf_follow(reader, use.info, "index", GLTF_TEXTURES);
    const sc_data *sampler = gltf_follow(reader, json, "sampler", GLTF_SAMPLERS);
    const sc_data *source = sc_data_find(json, "source");
    source = source ? source : sc_data_find(gltf_extension(json, "EXT_texture_webp"), "source");
    uint64_t shrinking = gltf_size(reader, sampler, "minFilter");
    texture_recipe recipe = {.source = gltf_index(reader, source, reader->lists[GLTF_IMAGES]),
                             .has_mipmaps = shrinking != NEAREST && shrinking != LINEAR,
                             .alpha_cutoff = use.alpha_cutoff};
    if (recipe.source == ABSENT)
        return NO_TEXTURE;

    const sc_data *change = gltf_extension(use.info, "KHR_texture_transform");
    if (change)
        transform_coordinates(reader, change, pairs, count);
    sampling->clamp = plan_wrapping(reader, sampler, pairs, count, recipe.axes);
    sampling->filter =
        gltf_size(reader, sampler, "magFilter") == NEAREST ? SC_FILTER_NEAREST : SC_FILTER_BILINEAR;
    texture_variant variant = find_variant(reader, recipe);
    if (variant.texture == NO_TEXTURE)
        return NO_TEXTURE;
    if (variant.is_unfolded)
        fit_coordinates(recipe.axes, &reader->model->textures[variant.texture].picture, pairs,
                        count);
    else if (recipe.axes[0].count * recipe.axes[1].count > 1)
        gltf_warn(reader, WARNING_WRAPPING, json,
                  "is too large to be mirrored, or clamped one way, and repeats; scale it down");
    return variant.texture;
}
