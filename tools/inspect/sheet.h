/* Describes a sprite sheet as JSON. */
#ifndef TOOLS_INSPECT_SHEET_H
#define TOOLS_INSPECT_SHEET_H

#include "engine/files/search.h"

bool is_sheet_file(const asset_file *file);
bool inspect_sheet(const asset_file *file, sc_error *error);

#endif
