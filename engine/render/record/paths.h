/* Makes orders of paths. */
#ifndef ENGINE_RENDER_RECORD_PATHS_H
#define ENGINE_RENDER_RECORD_PATHS_H

#include "engine/render/record/channel.h"

typedef struct path_look {
    paint_kind paint;
    uint32_t color;
    sc_blend blend;
    bool is_even_odd;
    const sc_pen *pen;
    const affine *transform; /* from the path to the picture */

    /* For paints that vary: from (u, v) to the picture, and all but the planes. */
    affine frame;
    path_paint *details;
} path_look;

/* NULL if nothing would show, or the path is bad or refused, which is counted. */
path_order *path_record(sc_channel *view, const path_builder *path, const path_look *look);

/* With the channel's transform, blend and gradient. The pen is NULL, or has no defaults left. */
void path_record_shape(sc_channel *view, const path_builder *path, sc_fill_rule rule,
                       const sc_pen *pen, sc_color color);

/* With round joins and ends. */
void path_record_line(sc_channel *view, const path_builder *path, float width, sc_color color);

/* An empty path for one call's own use. */
static inline path_builder *path_scratch(const sc_channel *view) {
    path_clear(&view->render->scratch_path);
    return &view->render->scratch_path;
}

/* As channel_append. */
path_order *path_append_order(sc_channel *view, size_t bytes, const path_data *data, pixel_box area,
                              sc_blend blend);

/* False for a size of 0, too, which is no mistake. */
bool path_box_is_usable(const sc_channel *view, sc_rect area, float radius);

#endif
