/* What a texture handle names. The controller's. */
#ifndef ENGINE_RENDER_RECORD_TEXTURE_H
#define ENGINE_RENDER_RECORD_TEXTURE_H

#include <scanout/texture.h>

#include "engine/render/record/renderer.h"

enum { PALETTE_SIZE = 256 };

typedef struct color_table {
    resource lifetime;
    uint32_t colors[PALETTE_SIZE];
} color_table;

typedef struct index_plane {
    resource lifetime;
    uint8_t indices[];
} index_plane;

typedef struct texture_state {
    image *current;
    sc_texture_kind kind;
    sc_pixel_format format;

    /* A streaming texture writes each picture into an image that no frame is waiting to show. */
    resource *spares;
    int spare_count;
    image *locked;
    void *staged; /* what is written to a locked one whose texels are narrower than an image's */

    /* For SC_PIXELS_PALETTE8. A new palette reaches `current` only when that is needed. */
    color_table *palette;
    index_plane *indexed;
    bool has_old_colors;
    uint64_t recolored_in; /* the frame in which it last did */

    /* A target that is drawn in order moves to a new image once a call has shown the old one. */
    bool is_in_order;
    uint64_t shown_in;   /* the frame in which a call last showed `current` */
    image *before_frame; /* comes back if this frame is lost */
} texture_state;

static inline int texture_width(const texture_state *owner) {
    return owner->current->levels[0].width;
}

static inline int texture_height(const texture_state *owner) {
    return owner->current->levels[0].height;
}

/* NULL for a stale handle. */
static inline texture_state *texture_find(const renderer *render, sc_texture handle) {
    return objects_get(render->config.objects, &texture_type, handle.id);
}

/* A streaming one, to change. */
texture_state *texture_find_unlocked(const renderer *render, sc_texture handle, sc_error *error);

/* Brings `current` up to date with the palette. False if memory is short. */
__attribute__((cold)) bool texture_recolor(renderer *render, texture_state *owner);

/* The image to draw in the frame being recorded. */
static inline image *texture_use(renderer *render, texture_state *found) {
    if (found->has_old_colors && !texture_recolor(render, found))
        render->shortages |= SHORT_OF_MEMORY;
    found->shown_in = render->clock.frame;
    resource_use(&render->clock, &found->current->lifetime);
    return found->current;
}

/* Checks a pitch, and gives 0 its meaning. */
bool texture_settle_pitch(size_t *pitch, sc_pixel_format format, int width, sc_error *error);

/* An image of the texture's size that no frame is waiting to show; and the way back for one. */
image *texture_take_spare(const renderer *render, texture_state *owner, sc_error *error);
void texture_keep_spare(renderer *render, texture_state *owner, image *replaced);

/* ---- palettes.c. The first two give false if memory is short. ---- */

bool palette_create(texture_state *owner, const sc_color *colors);
bool palette_keep_indices(renderer *render, texture_state *owner, pixel_box part,
                          const uint8_t *indices, size_t pitch);

/* For the frame being recorded, and from the texture's corner. `swap` may be NULL. */
palette_lookup palette_use(renderer *render, texture_state *owner, const image *swap);

/* ---- targets.c ---- */

/* Before a target is drawn into. If it gets a new image, gives the one that must be copied there.
 */
const image *texture_renew_if_shown(renderer *render, sc_texture handle);

/* Draws what sc_open_target has recorded, if anything. */
void render_draw_open_target(renderer *render);

#endif
