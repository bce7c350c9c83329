/* Makes orders of sprites that have a flash, a palette or slices. */
#ifndef ENGINE_RENDER_RECORD_SPRITE_EFFECTS_H
#define ENGINE_RENDER_RECORD_SPRITE_EFFECTS_H

#include "engine/render/record/sprites.h"

/* `lookup` is from sprite_texture_in. */
sprite_effects effects_of(sc_color flash, const palette_lookup *lookup, pixel_box source);

/* Indices have no mipmaps. Here and below, `effects` may be NULL. */
static inline int effects_level(const sprite_effects *effects, const sprite_look *look,
                                const sprite_corners *corners) {
    return effects && effects->lookup.indices ? 0 : sprite_level_for(look, corners);
}

/* These give a sprite that is not mirrored yet; or NULL, if nothing would show or it is refused. */
mirrored_order *effects_append(sc_channel *view, const sprite_look *look, const sprite *placed,
                               pixel_box area, const sprite_effects *effects);
mirrored_order *effects_record(sc_channel *view, const sprite_look *look,
                               const sprite_corners *corners, int level,
                               const sprite_effects *effects);

/* A copy that lasts as the orders do; or NULL, after a refusal. */
const sprite_effects *effects_note(sc_channel *view, const sprite_effects *effects);

typedef struct sliced_box {
    sprite_corners corners; /* before the flips */
    sc_vec2 size;           /* in texels */
    bool flip_x, flip_y;
} sliced_box;

/* Adds the slices, and gives their mipmap level. False if nothing would show; bad ones are counted.
 */
bool effects_slice(const sc_channel *view, sprite_effects *effects, const sprite_look *look,
                   const sliced_box *box, const slicing *cuts, int *level);

#endif
