/* What a texture handle names. The controller's. */
#ifndef ENGINE_RENDER_RECORD_TEXTURE_H
#define ENGINE_RENDER_RECORD_TEXTURE_H

#include <scanout/texture.h>

#include "engine/render/record/renderer.h"

typedef struct texture_state {
    image *current;
    sc_texture_kind kind;
    sc_pixel_format format;

    /* A streaming texture writes each picture into an image that no frame is waiting to show. */
    resource *spares;
    int spare_count;
    image *locked;
    void *staged; /* the last palette picture, or what is written to a locked RGB565 one */
    uint32_t *palette;
} texture_state;

/* The image to draw in the frame being recorded; NULL for a stale handle. */
static inline image *texture_use(renderer *render, sc_texture handle) {
    const texture_state *found = objects_get(render->config.objects, &texture_type, handle.id);
    if (!found)
        return NULL;
    resource_use(&render->clock, &found->current->lifetime);
    return found->current;
}

#endif
