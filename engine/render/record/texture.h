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
    void *staged; /* the last palette picture, or what is written to a locked 16-bit one */
    uint32_t *palette;

    /* A target that is drawn in order moves to a new image once a call has shown the old one. */
    bool is_in_order;
    uint64_t shown_in;   /* the frame in which a call last showed `current` */
    image *before_frame; /* comes back if this frame is lost */
} texture_state;

/* The image to draw in the frame being recorded; NULL for a stale handle. */
static inline image *texture_use(renderer *render, sc_texture handle) {
    texture_state *found = objects_get(render->config.objects, &texture_type, handle.id);
    if (!found)
        return NULL;
    found->shown_in = render->clock.frame;
    resource_use(&render->clock, &found->current->lifetime);
    return found->current;
}

/* Checks a pitch, and gives 0 its meaning. */
bool texture_settle_pitch(size_t *pitch, sc_pixel_format format, int width, sc_error *error);

/* An image of the texture's size that no frame is waiting to show; and the way back for one. */
image *texture_take_spare(const renderer *render, texture_state *owner, sc_error *error);
void texture_keep_spare(renderer *render, texture_state *owner, image *replaced);

/* ---- targets.c ---- */

/* Before a target is drawn into. If it gets a new image, gives the one that must be copied there.
 */
const image *texture_renew_if_shown(renderer *render, sc_texture handle);

/* Draws what sc_open_target has recorded, if anything. */
void render_draw_open_target(renderer *render);

#endif
