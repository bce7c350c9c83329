/* Assets, as the rest of the engine sees them. The controller makes these calls. */
#ifndef ENGINE_ASSETS_ASSETS_H
#define ENGINE_ASSETS_ASSETS_H

#include <scanout/base.h>

typedef struct asset_system asset_system;

/* The game's name and --data-dir, which may be NULL, say where files are looked for. */
asset_system *assets_create(const char *game, const char *data_dir, sc_error *error);

/* Call after the loader has stopped. */
void assets_destroy(asset_system *assets);

#endif
