/* Trackers made up dozens of signatures for MOD, and the first had none. So a module is also told
 * by tables that make sense. */
#ifndef ENGINE_ASSETS_FORMATS_MOD_H
#define ENGINE_ASSETS_FORMATS_MOD_H

#include <scanout/base.h>

enum { MOD_HEADER_BYTES = 1084 };

bool mod_makes_sense(const uint8_t *bytes, size_t size);

#endif
