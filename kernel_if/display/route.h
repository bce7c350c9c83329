/* The way from memory to one connector: a plane, a CRTC, a mode and a pixel format. */
#ifndef KIF_DISPLAY_ROUTE_H
#define KIF_DISPLAY_ROUTE_H

#include <xf86drmMode.h>

#include "kernel_if/display/card.h"

typedef struct kif_route {
    uint32_t connector, crtc;
    int crtc_position;                              /* in the card's list */
    uint32_t plane;                                 /* 0 if the driver shows no primary plane */
    uint32_t framebuffer_property, damage_property; /* the plane's, or 0 */
    drmModeModeInfo mode;
    unsigned formats; /* a bit for each kif_pixel_format that we may use */
    bool link_is_bad, has_given_mode;
    kif_output output;
} kif_route;

typedef struct kif_routes {
    int count;
    kif_route items[KIF_MAX_OUTPUTS];
} kif_routes;

/* What is given up for lack of scan-out memory. Zero is nothing. */
typedef struct kif_thrift {
    bool fewer_surfaces, sixteen_bits;
    int most_pixels; /* in a mode */
} kif_thrift;

typedef struct kif_route_terms {
    kif_mode mode;
    bool format_given;
    kif_pixel_format format;
    kif_thrift thrift;
    int crtc_position; /* from kif_share_crtcs */
} kif_route_terms;

/* Finds a CRTC for each connector, as its position in the card's list. False if there are too few
 * that fit. */
bool kif_share_crtcs(const kif_card *card, drmModeConnector *const *connectors, int count,
                     int *positions);

/* Fails, naming what there is, if the mode or the format is not offered. */
bool kif_routes_add(kif_routes *routes, const kif_card *card, const drmModeConnector *connector,
                    const kif_route_terms *terms, sc_error *error);

bool kif_routes_equal(const kif_routes *first, const kif_routes *second);

/* True if this connector, CRTC or plane is on one of them. */
bool kif_routes_use(const kif_routes *routes, uint32_t object);

/* Gives up one thing more: a surface, then depth, then size. False if nothing is left. */
bool kif_thrift_increase(kif_thrift *thrift, const kif_routes *routes);

#endif
