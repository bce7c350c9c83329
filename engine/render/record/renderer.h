/* The renderer's own state. */
#ifndef ENGINE_RENDER_RECORD_RENDERER_H
#define ENGINE_RENDER_RECORD_RENDERER_H

#include "engine/base/objects.h"
#include "engine/render/draw/frame.h"
#include "engine/render/fonts/glyph_cache.h"
#include "engine/render/record/buffer.h"

enum { MAX_COMPLAINTS = 128 }; /* more than there are */

extern const object_type texture_type, mesh_type, font_type;

struct renderer {
    /* These never change. */
    render_config config;
    image *white; /* one texel, for billboards with no texture */

    /* The controller's. */
    sc_channel *channels[MAX_CHANNELS + 1]; /* the overlay's is last */
    recording *recording;                   /* NULL between frames */
    resource_clock clock;
    render_counts counts;
    order_block *buffers[BUFFER_COUNT][MAX_CHANNELS + 1];
    unsigned shortages, reported_shortages;
    struct {
        const char *call, *complaint;
    } complaints[MAX_COMPLAINTS];
    int complaint_count;
    glyph_cache glyphs;
    struct billboard_rank *ranks; /* room to sort billboards in */
    size_t rank_capacity;

    /* For whoever draws. */
    frame_drawing drawing;
};

static inline int channel_count(const renderer *render) {
    return render->config.channels + 1;
}

#endif
