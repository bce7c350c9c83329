/* Describes a Tiled map as JSON, and draws the whole of it. */
#ifndef TOOLS_INSPECT_MAP_H
#define TOOLS_INSPECT_MAP_H

#include "engine/files/search.h"

/* True for any of Tiled's files, so that those that are no map can be called what they are. */
bool is_tiled_file(const asset_file *file);

/* `out` may be NULL. */
bool inspect_map(const asset_file *file, const char *out, sc_error *error);

#endif
