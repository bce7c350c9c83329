/* Loading at once, and turning what was decoded into textures, sounds, fonts and models. */
#include <stdlib.h>

#include "engine/assets/assets.h"
#include "engine/base/util.h"

sc_texture assets_make_texture(sc_engine *engine, const decoded_image *picture, bool mipmaps,
                               sc_error *error) {
    sc_texture_desc desc = {.width = picture->width,
                            .height = picture->height,
                            .format = picture->has_alpha ? SC_PIXELS_ARGB8888 : SC_PIXELS_XRGB8888,
                            .pixels = picture->pixels,
                            .mipmaps = mipmaps};
    if (picture->indices) { /* so that a sprite can have another palette */
        desc.format = SC_PIXELS_PALETTE8;
        desc.pixels = picture->indices;
        desc.palette = picture->palette;
    }
    return sc_create_texture(engine, &desc, error);
}

bool assets_adopt(sc_engine *engine, decoded_asset *decoded, bool mipmaps, sc_asset *asset,
                  sc_error *error) {
    *asset = (sc_asset){0};
    switch (decoded->kind) {
    case SC_ASSET_TEXTURE:
        asset->texture = assets_make_texture(engine, &decoded->picture, mipmaps, error);
        break;
    case SC_ASSET_IMAGE:
        asset->image = images_register(engine, &decoded->picture, error);
        break;
    case SC_ASSET_SOUND:
    case SC_ASSET_MUSIC:
        asset->sound = clip_register(engine, decoded->clip, error);
        decoded->clip = NULL;
        break;
    case SC_ASSET_FONT:
        asset->font = font_register(engine, &decoded->font.source, error);
        decoded->font.source.context = NULL;
        break;
    case SC_ASSET_MODEL:
        asset->model = models_create(engine, &decoded->model, error);
        break;
    default:
        asset->bytes = decoded->file.owned;
        asset->size = decoded->file.size;
        decoded->file.owned = NULL;
        break;
    }
    if (asset->texture.id || asset->image.id || asset->sound.id || asset->font.id || asset->model ||
        asset->bytes)
        asset->kind = decoded->kind;
    asset_free(decoded);
    return asset->kind != SC_ASSET_ANY;
}

bool sc_load_asset(sc_engine *engine, const sc_asset_desc *desc, sc_asset *asset, sc_error *error) {
    if (asset)
        *asset = (sc_asset){0};
    if (!require_controller(engine, error))
        return false;
    if (!asset)
        return fail_invalid(error, "sc_load_asset needs an sc_asset to fill");
    decoded_asset decoded;
    return asset_check_desc(desc, error) &&
           asset_decode(engine->search, &engine->log, desc, &decoded, error) &&
           assets_adopt(engine, &decoded, desc->mipmaps, asset, error);
}

static sc_asset load_named(sc_engine *engine, const char *call, const char *name,
                           sc_asset_kind kind, sc_error *error) {
    sc_asset asset = {0};
    if (guard_controller(engine, call, error))
        sc_load_asset(engine, &(sc_asset_desc){.name = name, .kind = kind}, &asset, error);
    return asset;
}

sc_texture sc_load_texture(sc_engine *engine, const char *name, sc_error *error) {
    return load_named(engine, __func__, name, SC_ASSET_TEXTURE, error).texture;
}

sc_image sc_load_image(sc_engine *engine, const char *name, sc_error *error) {
    return load_named(engine, __func__, name, SC_ASSET_IMAGE, error).image;
}

sc_sound sc_load_sound(sc_engine *engine, const char *name, sc_error *error) {
    return load_named(engine, __func__, name, SC_ASSET_SOUND, error).sound;
}

sc_sound sc_load_music(sc_engine *engine, const char *name, sc_error *error) {
    return load_named(engine, __func__, name, SC_ASSET_MUSIC, error).sound;
}

sc_font sc_load_font(sc_engine *engine, const char *name, sc_error *error) {
    return load_named(engine, __func__, name, SC_ASSET_FONT, error).font;
}

sc_model *sc_load_model(sc_engine *engine, const char *name, sc_error *error) {
    return load_named(engine, __func__, name, SC_ASSET_MODEL, error).model;
}

bool sc_add_embedded_file(sc_engine *engine, const char *name, const void *bytes, size_t size,
                          sc_error *error) {
    return require_controller(engine, error) &&
           search_embed(engine->search, name, bytes, size, error);
}

char *sc_find_file_beside(sc_engine *engine, const char *name, const char *reference,
                          sc_error *error) {
    if (!require_engine(engine, error) || !require_argument(name, error) ||
        !require_argument(reference, error))
        return NULL;
    return search_name_beside(engine->search, name, reference, error);
}
