/* The renderer's own state. */
#ifndef ENGINE_RENDER_RECORD_RENDERER_H
#define ENGINE_RENDER_RECORD_RENDERER_H

#include "engine/base/handles.h"
#include "engine/render/draw/frame.h"
#include "engine/render/fonts/glyph_cache.h"

struct renderer {
    /* These never change. */
    render_config config;
    char *order_memory;
    image *white; /* one texel, for billboards with no texture */

    /* The controller's. */
    sc_channel *channels; /* the overlay's is last */
    recording *recording; /* NULL between frames */
    resource_clock clock;
    render_counts counts;
    bool has_reported_refusal;
    handle_table textures, meshes, fonts;
    glyph_cache glyphs;
    struct billboard_rank *ranks; /* room to sort billboards in */
    size_t rank_capacity;

    /* For whoever draws. */
    frame_drawing drawing;
};

#endif
