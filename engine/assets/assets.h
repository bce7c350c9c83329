/* What the files behind the public asset calls share. The controller makes these calls. */
#ifndef ENGINE_ASSETS_ASSETS_H
#define ENGINE_ASSETS_ASSETS_H

#include "engine/assets/decode.h"
#include "engine/base/guards.h"

/* Makes the engine's objects from a decoded asset, and frees that, whatever happens. */
bool assets_adopt(sc_engine *engine, decoded_asset *decoded, bool mipmaps, sc_asset *asset,
                  sc_error *error);
sc_texture assets_make_texture(sc_engine *engine, const decoded_image *picture, bool mipmaps,
                               sc_error *error);
/* Takes the pixels over, and leaves `picture` empty. */
sc_image images_register(sc_engine *engine, decoded_image *picture, sc_error *error);
sc_model *models_create(sc_engine *engine, decoded_model *decoded, sc_error *error);

#endif
