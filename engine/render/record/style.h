/* What every 3D call starts with. */
#ifndef ENGINE_RENDER_RECORD_STYLE_H
#define ENGINE_RENDER_RECORD_STYLE_H

#include "engine/render/record/channel.h"

typedef struct style_choice {
    const sc_material *material; /* or NULL */
    sc_blend default_blend;
    bool can_be_lit;
} style_choice;

/* Records the scene and the style, unless they are the last ones. NULL, after any counting, if
 * nothing can be drawn. */
const face_style *scene_style(sc_channel *view, style_choice choice);

/* As channel_append. */
void *scene_append(sc_channel *view, const face_style *style, order_kind kind, size_t bytes,
                   int weight, pixel_box area);

#endif
