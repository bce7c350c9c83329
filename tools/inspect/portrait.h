/* Draws a model, framed and lit. */
#ifndef TOOLS_INSPECT_PORTRAIT_H
#define TOOLS_INSPECT_PORTRAIT_H

#include <scanout/model.h>

bool write_portrait(const char *path, const sc_animation_layer *moment, const char *out,
                    sc_error *error);

#endif
