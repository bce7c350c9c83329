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

/* Returns the CRTC's position in the card's list, which is what the masks count, or -1. The one
 * that drives the connector already is best: keeping it often spares the monitor a blank. */
static int choose_crtc(kif_route *route, int fd, const drmModeConnector *connector) {
    uint32_t possible = 0, present = 0;
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoders[i]);
        if (encoder)
            possible |= encoder->possible_crtcs;
        if (encoder && encoder->encoder_id == connector->encoder_id)
            present = encoder->crtc_id;
        drmModeFreeEncoder(encoder);
    }

    int chosen = -1;
    drmModeRes *resources = drmModeGetResources(fd);
    for (int i = 0; resources && i < resources->count_crtcs && i < MASK_BITS; i++) {
        if ((possible >> i & 1) && (chosen < 0 || resources->crtcs[i] == present)) {
            chosen = i;
            route->crtc = resources->crtcs[i];
        }
    }
    drmModeFreeResources(resources);
    return chosen;
}

static unsigned formats_of(const drmModePlane *plane) {
    unsigned formats = 0;
    for (uint32_t i = 0; i < plane->count_formats; i++)
        for (kif_pixel_format format = 0; format < KIF_PIXEL_FORMAT_COUNT; format++)
            if (plane->formats[i] == kif_format_fourcc(format))
                formats |= 1u << format;
    return formats;
}

static void consider_plane(kif_route *route, int fd, const drmModePlane *plane) {
    kif_properties properties;
    if ((route->plane && plane->crtc_id != route->crtc) ||
        !kif_properties_read(&properties, fd, plane->plane_id) ||
        kif_properties_find(&properties, "type").value != DRM_PLANE_TYPE_PRIMARY)
        return;
    route->plane = plane->plane_id;
    route->formats = formats_of(plane);
    route->framebuffer_property = kif_properties_find(&properties, "FB_ID").id;
    route->damage_property = kif_properties_find(&properties, "FB_DAMAGE_CLIPS").id;
}

static void choose_plane(kif_route *route, int fd, int crtc_position) {
    route->formats = ALL_FORMATS; /* with no plane to ask, trying is the only way to know */
    drmModePlaneRes *planes = drmModeGetPlaneResources(fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(fd, planes->planes[i]);
        if (plane && (plane->possible_crtcs >> crtc_position & 1))
            consider_plane(route, fd, plane);
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

static bool choose_format(kif_route *route, const kif_display_config *config, sc_error *error) {
    if (!route->formats)
        return fail_unsupported(error, "%s takes none of the formats %s", route->output.name,
                                kif_format_names(ALL_FORMATS).text);
    if (config->format_given && !(route->formats >> config->format & 1))
        return fail_unsupported(error, "%s does not take %s; --pixel-format takes %s",
                                route->output.name, kif_pixel_format_name(config->format),
                                kif_format_names(route->formats).text);
    if (config->format_given)
        route->formats = 1u << config->format;
    route->output.format = (kif_pixel_format)(ffs((int)route->formats) - 1);
    return true;
}

bool kif_route_find(kif_route *route, const kif_card *card, const drmModeConnector *connector,
                    const kif_display_config *config, sc_error *error) {
    const drmModeModeInfo *mode = kif_choose_mode(connector, config, error);
    if (!mode)
        return false;
    kif_properties properties;
    kif_properties_read(&properties, card->fd, connector->connector_id);
    *route = (kif_route){
        .connector = connector->connector_id,
        .mode = *mode,
        .link_is_bad =
            kif_properties_find(&properties, "link-status").value == DRM_MODE_LINK_STATUS_BAD,
        .output = {.width = mode->hdisplay,
                   .height = mode->vdisplay,
                   .refresh_millihertz = kif_mode_millihertz(mode),
                   .pixel_aspect = kif_mode_pixel_aspect(connector, mode),
                   .rotation = rotation_of_panel(card->fd, &properties)},
    };
    kif_connector_name(connector, route->output.name);
    if (!route->output.rotation)
        route->output.rotation = kif_console_rotation(route->output.name);

    int crtc_position = choose_crtc(route, card->fd, connector);
    if (crtc_position < 0)
        return fail_unsupported(error, "%s has no way to drive %s; choose another with --connector",
                                card->path, route->output.name);
    choose_plane(route, card->fd, crtc_position);
    route->output.takes_damage = card->atomic && card->gains_from_damage && route->damage_property;
    return choose_format(route, config, error);
}

bool kif_route_equals(const kif_route *first, const kif_route *second) {
    return first->connector == second->connector &&
           first->output.rotation == second->output.rotation &&
           memcmp(&first->mode, &second->mode, sizeof first->mode) == 0;
}
