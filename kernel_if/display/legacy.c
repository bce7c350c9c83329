/* The calls from before atomic commits. Clearing up after other programs is best effort here:
 * old drivers lack many of these calls, and the picture matters more. */
#include <errno.h>
#include <stdlib.h>

#include "kernel_if/display/commit.h"
#include "kernel_if/display/properties.h"

static void apply(int fd, uint32_t object, const kif_setting *settings) {
    kif_properties properties;
    kif_properties_read(&properties, fd, object);
    for (; settings->name; settings++) {
        kif_property property = kif_properties_find(&properties, settings->name);
        if (property.id && property.value != settings->value)
            drmModeObjectSetProperty(fd, object, DRM_MODE_OBJECT_ANY, property.id, settings->value);
    }
}

static void switch_off_the_rest(int fd, const kif_routes *ours) {
    drmModeRes *resources = drmModeGetResources(fd);
    for (int i = 0; resources && i < resources->count_crtcs; i++) {
        drmModeSetCursor(fd, resources->crtcs[i], 0, 0, 0);
        if (!kif_routes_use(ours, resources->crtcs[i]))
            drmModeSetCrtc(fd, resources->crtcs[i], 0, 0, 0, NULL, 0, NULL);
    }
    drmModeFreeResources(resources);

    drmModePlaneRes *planes = drmModeGetPlaneResources(fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++)
        if (!kif_routes_use(ours, planes->planes[i]))
            drmModeSetPlane(fd, planes->planes[i], 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    drmModeFreePlaneResources(planes);
}

static void set_linear_gamma(int fd, uint32_t crtc_id) {
    drmModeCrtc *crtc = drmModeGetCrtc(fd, crtc_id);
    uint32_t size = crtc && crtc->gamma_size > 1 ? (uint32_t)crtc->gamma_size : 0;
    drmModeFreeCrtc(crtc);
    uint16_t *ramp = size ? calloc(size, sizeof *ramp) : NULL;
    if (!ramp)
        return;
    for (uint32_t i = 0; i < size; i++)
        ramp[i] = (uint16_t)((uint64_t)i * UINT16_MAX / (size - 1));
    drmModeCrtcSetGamma(fd, crtc_id, size, ramp, ramp, ramp);
    free(ramp);
}

static int set_output(const kif_commit *commit, int output) {
    int fd = commit->card->fd;
    kif_route route = commit->routes->items[output]; /* libdrm takes no const */
    apply(fd, route.connector, kif_connector_defaults);
    apply(fd, route.crtc, kif_crtc_defaults);
    apply(fd, route.plane, kif_plane_defaults);
    if (drmModeSetCrtc(fd, route.crtc, commit->framebuffers[output], 0, 0, &route.connector, 1,
                       &route.mode))
        return errno;
    set_linear_gamma(fd, route.crtc);
    const kif_setting power[] = {{"DPMS", commit->dark ? DRM_MODE_DPMS_OFF : DRM_MODE_DPMS_ON},
                                 {0}};
    apply(fd, route.connector, power);
    return 0;
}

int kif_legacy_modeset(const kif_commit *commit) {
    kif_routes ours = kif_commit_routes(commit);
    switch_off_the_rest(commit->card->fd, &ours);
    int failure = 0;
    for (int i = 0; !failure && i < commit->routes->count; i++)
        failure = commit->framebuffers[i] ? set_output(commit, i) : 0;
    return failure;
}
