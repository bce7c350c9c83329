/* The way from memory to one connector: a plane, a CRTC, a mode and a pixel format. */
#ifndef KIF_DISPLAY_ROUTE_H
#define KIF_DISPLAY_ROUTE_H

#include <xf86drmMode.h>

#include "kernel_if/display/card.h"

typedef struct kif_route {
    uint32_t connector, crtc;
    uint32_t plane;                                 /* 0 if the driver shows no primary plane */
    uint32_t framebuffer_property, damage_property; /* the plane's, or 0 */
    drmModeModeInfo mode;
    unsigned formats; /* a bit for each kif_pixel_format that we may use */
    bool link_is_bad;
    kif_output output;
} kif_route;

/* Fails, naming what there is, if the mode or the format in `config` is not offered. */
bool kif_route_find(kif_route *route, const kif_card *card, const drmModeConnector *connector,
                    const kif_display_config *config, sc_error *error);

bool kif_route_equals(const kif_route *first, const kif_route *second);

#endif
