/* What the files behind the public asset calls share. All of it is the controller's. */
#ifndef ENGINE_ASSETS_SYSTEM_H
#define ENGINE_ASSETS_SYSTEM_H

#include "engine/assets/assets.h"
#include "engine/assets/decode.h"
#include "engine/base/engine.h"
#include "engine/base/handles.h"

typedef struct pending_load pending_load;

struct asset_system {
    asset_search search; /* the loader reads this */
    handle_table loads, models;
    pending_load *abandoned; /* cancelled while they ran */
};

/* Makes the engine's objects from a decoded asset, and frees that, whatever happens. */
bool assets_adopt(sc_engine *engine, decoded_asset *decoded, bool mipmaps, sc_asset *asset,
                  sc_error *error);
sc_texture assets_make_texture(sc_engine *engine, const decoded_image *picture, bool mipmaps,
                               sc_error *error);
sc_model *models_create(sc_engine *engine, decoded_model *decoded, sc_error *error);

/* At the end. Meshes and textures are left to the renderer. */
void models_free_all(asset_system *assets);
void loads_free_all(asset_system *assets);

#endif
