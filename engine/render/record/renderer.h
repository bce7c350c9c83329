/* The renderer's own state. */
#ifndef ENGINE_RENDER_RECORD_RENDERER_H
#define ENGINE_RENDER_RECORD_RENDERER_H

#include "engine/base/objects.h"
#include "engine/render/draw/frame.h"
#include "engine/render/record/buffer.h"

enum { MAX_COMPLAINTS = 128 }; /* more than there are */

extern const object_type texture_type, mesh_type;

struct renderer {
    /* These never change. */
    render_config config;
    image *white; /* one texel, for billboards with no texture */

    /* The controller's. */
    sc_channel *channels[MAX_CHANNELS + OWN_CHANNELS];
    recording *recording;  /* NULL between frames */
    bool is_outside_frame; /* that recording is sc_open_target's */
    uint64_t last_frame;
    composition composition;
    bool keeps_pictures, wants_damage;
    sc_texture *renewed; /* targets that got a new image in this frame */
    size_t renewed_count, renewed_capacity;
    resource_clock clock;
    render_counts counts;
    order_block *buffers[BUFFER_COUNT][MAX_CHANNELS + OWN_CHANNELS];
    unsigned shortages, reported_shortages;
    struct {
        const char *call, *complaint;
    } complaints[MAX_COMPLAINTS];
    int complaint_count;
    struct font_shelf *fonts;
    path_builder scratch_path;
    struct billboard_rank *ranks; /* room to sort billboards in */
    size_t rank_capacity;

    /* For whoever draws. */
    frame_drawing drawing;
};

static inline int channel_count(const renderer *render) {
    return render->config.channels + OWN_CHANNELS;
}

#endif
