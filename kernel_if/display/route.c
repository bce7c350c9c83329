#include "kernel_if/display/route.h"

#include <string.h>
#include <strings.h>

#include "kernel_if/display/console_rotation.h"
#include "kernel_if/display/modes.h"
#include "kernel_if/display/names.h"
#include "kernel_if/display/properties.h"

enum { ALL_FORMATS = (1 << KIF_PIXEL_FORMAT_COUNT) - 1, MASK_BITS = 32 };

static int rotation_for(const char *orientation) {
    static const char *const by_quarter_turn[] = {"Normal", "Right Side Up", "Upside Down",
                                                  "Left Side Up"};
    for (int turns = 0; turns < 4; turns++)
        if (strcmp(orientation, by_quarter_turn[turns]) == 0)
            return 90 * turns;
    return 0;
}

static int rotation_of_panel(int fd, const kif_properties *connector) {
    kif_property orientation = kif_properties_find(connector, "panel orientation");
    drmModePropertyRes *choices = orientation.id ? drmModeGetProperty(fd, orientation.id) : NULL;
    int rotation = 0;
    for (int i = 0; choices && i < choices->count_enums; i++)
        if (choices->enums[i].value == orientation.value)
            rotation = rotation_for(choices->enums[i].name);
    drmModeFreeProperty(choices);
    return rotation;
}

/* ---- CRTCs. Masks count their positions in the card's list. ---- */

typedef struct crtc_masks {
    uint32_t possible, present;
} crtc_masks;

static crtc_masks crtcs_for(int fd, const drmModeRes *resources,
                            const drmModeConnector *connector) {
    crtc_masks masks = {0};
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoders[i]);
        for (int at = 0; encoder && at < resources->count_crtcs && at < MASK_BITS; at++) {
            masks.possible |= encoder->possible_crtcs & 1u << at;
            if (encoder->encoder_id == connector->encoder_id &&
                encoder->crtc_id == resources->crtcs[at])
                masks.present = 1u << at;
        }
        drmModeFreeEncoder(encoder);
    }
    return masks;
}

/* The CRTC that drives a connector already is tried first: keeping it often spares a blank. */
// NOLINTNEXTLINE(misc-no-recursion): one level for each output
static bool assign_crtcs(const crtc_masks *masks, int count, uint32_t taken, int *positions) {
    if (count == 0)
        return true;
    for (uint32_t left = masks->possible & ~taken; left; left &= ~(1u << *positions)) {
        *positions = ffs((int)(left & masks->present ? masks->present : left)) - 1;
        if (assign_crtcs(masks + 1, count - 1, taken | 1u << *positions, positions + 1))
            return true;
    }
    return false;
}

bool kif_share_crtcs(const kif_card *card, drmModeConnector *const *connectors, int count,
                     int *positions) {
    crtc_masks masks[KIF_MAX_OUTPUTS] = {0};
    drmModeRes *resources = drmModeGetResources(card->fd);
    for (int i = 0; resources && i < count; i++)
        masks[i] = crtcs_for(card->fd, resources, connectors[i]);
    drmModeFreeResources(resources);
    return assign_crtcs(masks, count, 0, positions);
}

static uint32_t crtc_at(int fd, int position) {
    drmModeRes *resources = drmModeGetResources(fd);
    uint32_t crtc = resources && position < resources->count_crtcs ? resources->crtcs[position] : 0;
    drmModeFreeResources(resources);
    return crtc;
}

/* ---- Planes and formats ---- */

static unsigned formats_of(const drmModePlane *plane) {
    unsigned formats = 0;
    for (uint32_t i = 0; i < plane->count_formats; i++)
        for (kif_pixel_format format = 0; format < KIF_PIXEL_FORMAT_COUNT; format++)
            if (plane->formats[i] == kif_format_fourcc(format))
                formats |= 1u << format;
    return formats;
}

static bool take_plane(kif_route *route, int fd, const drmModePlane *plane) {
    kif_properties properties;
    if (!kif_properties_read(&properties, fd, plane->plane_id) ||
        kif_properties_find(&properties, "type").value != DRM_PLANE_TYPE_PRIMARY)
        return false;
    route->plane = plane->plane_id;
    route->formats = formats_of(plane);
    route->framebuffer_property = kif_properties_find(&properties, "FB_ID").id;
    route->damage_property = kif_properties_find(&properties, "FB_DAMAGE_CLIPS").id;
    return true;
}

/* No commit moves a plane straight from one CRTC to another, so an idle one beats a busy one. */
static int merit_of_plane(const kif_route *route, const drmModePlane *plane) {
    return plane->crtc_id == route->crtc ? 3 : plane->crtc_id == 0 ? 2 : 1;
}

static void choose_plane(kif_route *route, const kif_routes *others, int fd, int crtc_position) {
    route->formats = ALL_FORMATS; /* with no plane to ask, trying is the only way to know */
    int best = 0;
    drmModePlaneRes *planes = drmModeGetPlaneResources(fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(fd, planes->planes[i]);
        if (plane && (plane->possible_crtcs >> crtc_position & 1) &&
            !kif_routes_use(others, plane->plane_id) && merit_of_plane(route, plane) > best &&
            take_plane(route, fd, plane))
            best = merit_of_plane(route, plane);
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

static bool choose_format(kif_route *route, const kif_route_terms *terms, sc_error *error) {
    if (!route->formats)
        return fail_unsupported(error, "%s takes none of the formats %s", route->output.name,
                                kif_format_names(ALL_FORMATS).text);
    if (terms->format_given && !(route->formats >> terms->format & 1))
        return fail_unsupported(error, "%s does not take %s; --pixel-format takes %s",
                                route->output.name, kif_pixel_format_name(terms->format),
                                kif_format_names(route->formats).text);
    if (terms->format_given)
        route->formats = 1u << terms->format;
    else if (terms->thrift.sixteen_bits && (route->formats >> KIF_RGB565 & 1))
        route->formats &= ~(1u << KIF_XRGB8888);
    route->output.format = (kif_pixel_format)(ffs((int)route->formats) - 1);
    return true;
}

/* ---- Whole routes ---- */

bool kif_routes_add(kif_routes *routes, const kif_card *card, const drmModeConnector *connector,
                    const kif_route_terms *terms, sc_error *error) {
    drmModeModeInfo mode;
    if (!kif_choose_mode(&mode, connector, &terms->mode, terms->thrift.most_pixels, error))
        return false;
    kif_properties properties;
    kif_properties_read(&properties, card->fd, connector->connector_id);
    kif_route *route = &routes->items[routes->count];
    *route = (kif_route){
        .connector = connector->connector_id,
        .crtc = crtc_at(card->fd, terms->crtc_position),
        .crtc_position = terms->crtc_position,
        .mode = mode,
        .has_given_mode = terms->mode.width != 0,
        .link_is_bad =
            kif_properties_find(&properties, "link-status").value == DRM_MODE_LINK_STATUS_BAD,
        .output = {.width = mode.hdisplay,
                   .height = mode.vdisplay,
                   .refresh_millihertz = kif_mode_millihertz(&mode),
                   .pixel_aspect = kif_mode_pixel_aspect(connector, &mode, terms->mode.clock_khz),
                   .rotation = rotation_of_panel(card->fd, &properties)},
    };
    kif_connector_name(connector, route->output.name);
    if (!route->output.rotation)
        route->output.rotation = kif_console_rotation(route->output.name);
    if (!route->crtc)
        return fail_missing(error, "%s has gone", card->path);

    choose_plane(route, routes, card->fd, terms->crtc_position);
    route->output.takes_damage = card->atomic && card->gains_from_damage && route->damage_property;
    if (!choose_format(route, terms, error))
        return false;
    routes->count++;
    return true;
}

bool kif_routes_equal(const kif_routes *first, const kif_routes *second) {
    bool equal = first->count == second->count;
    for (int i = 0; equal && i < first->count; i++) {
        const kif_route *one = &first->items[i], *other = &second->items[i];
        equal = one->connector == other->connector &&
                one->output.rotation == other->output.rotation &&
                memcmp(&one->mode, &other->mode, sizeof one->mode) == 0;
    }
    return equal;
}

bool kif_routes_use(const kif_routes *routes, uint32_t object) {
    for (const kif_route *route = routes->items; route < routes->items + routes->count; route++)
        if (object == route->connector || object == route->crtc || object == route->plane)
            return true;
    return false;
}

bool kif_thrift_increase(kif_thrift *thrift, const kif_routes *routes) {
    if (!thrift->fewer_surfaces || !thrift->sixteen_bits) {
        thrift->sixteen_bits |= thrift->fewer_surfaces;
        thrift->fewer_surfaces = !thrift->fewer_surfaces;
        return true;
    }
    /* A mode that is over the limit already is its monitor's smallest. */
    int largest = 0;
    for (const kif_route *route = routes->items; route < routes->items + routes->count; route++) {
        int pixels = route->output.width * route->output.height;
        if (!route->has_given_mode && pixels > largest &&
            (!thrift->most_pixels || pixels <= thrift->most_pixels))
            largest = pixels;
    }
    *thrift = (kif_thrift){.most_pixels = largest > 1 ? largest - 1 : 0};
    return largest > 1;
}
