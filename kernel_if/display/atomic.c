/* Modesets by atomic commit. */
#include <errno.h>

#include "kernel_if/display/commit.h"
#include "kernel_if/display/properties.h"

/* Collects one commit. The first failure sticks, so only the end needs a check. */
typedef struct request {
    int fd;
    drmModeAtomicReq *changes;
    uint32_t blobs[KIF_MAX_OUTPUTS];
    int blob_count;
    int failure;
} request;

static request begin_request(const kif_commit *commit) {
    drmModeAtomicReq *changes = drmModeAtomicAlloc();
    return (request){.fd = commit->card->fd, .changes = changes, .failure = changes ? 0 : ENOMEM};
}

static void check(request *self, bool succeeded) {
    if (!succeeded && !self->failure)
        self->failure = errno ? errno : EIO;
}

static int submit(request *self, uint32_t flags) {
    if (!self->failure)
        check(self, drmModeAtomicCommit(self->fd, self->changes, flags, NULL) == 0);
    for (int i = 0; i < self->blob_count; i++)
        if (self->blobs[i])
            drmModeDestroyPropertyBlob(self->fd, self->blobs[i]);
    drmModeAtomicFree(self->changes);
    return self->failure;
}

static uint32_t make_blob(request *self, const void *bytes, size_t size) {
    uint32_t *blob = &self->blobs[self->blob_count++];
    check(self, drmModeCreatePropertyBlob(self->fd, bytes, size, blob) == 0);
    return *blob;
}

static void add(request *self, uint32_t object, uint32_t property, uint64_t value) {
    if (property)
        check(self, drmModeAtomicAddProperty(self->changes, object, property, value) >= 0);
}

/* Properties that the object lacks are left out. */
static void add_settings(request *self, uint32_t object, const kif_setting *settings) {
    kif_properties properties;
    check(self, kif_properties_read(&properties, self->fd, object));
    for (; settings->name; settings++)
        add(self, object, kif_properties_find(&properties, settings->name).id, settings->value);
}

static void switch_off_other_outputs(request *self, const kif_routes *ours) {
    static const kif_setting unplugged[] = {{"CRTC_ID", 0}, {0}};
    static const kif_setting stopped[] = {{"ACTIVE", 0}, {"MODE_ID", 0}, {0}};
    drmModeRes *resources = drmModeGetResources(self->fd);
    check(self, resources);
    for (int i = 0; resources && i < resources->count_connectors; i++)
        if (!kif_routes_use(ours, resources->connectors[i]))
            add_settings(self, resources->connectors[i], unplugged);
    for (int i = 0; resources && i < resources->count_crtcs; i++)
        if (!kif_routes_use(ours, resources->crtcs[i]))
            add_settings(self, resources->crtcs[i], stopped);
    drmModeFreeResources(resources);
}

static void switch_off_other_planes(request *self, const kif_routes *ours) {
    static const kif_setting hidden[] = {{"FB_ID", 0}, {"CRTC_ID", 0}, {0}};
    drmModePlaneRes *planes = drmModeGetPlaneResources(self->fd);
    check(self, planes);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(self->fd, planes->planes[i]);
        check(self, plane);
        if (plane && plane->crtc_id && !kif_routes_use(ours, plane->plane_id))
            add_settings(self, plane->plane_id, hidden);
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

static uint64_t fixed_16_16(int pixels) {
    return (uint64_t)pixels << 16;
}

static void describe_our_output(request *self, const kif_commit *commit, int output) {
    const kif_route *route = &commit->routes->items[output];
    const kif_display_layout *layout = &commit->layouts[output];
    const kif_setting connector[] = {{"CRTC_ID", route->crtc}, {0}};
    const kif_setting crtc[] = {{"MODE_ID", make_blob(self, &route->mode, sizeof route->mode)},
                                {"ACTIVE", !commit->dark},
                                {0}};
    const kif_setting plane[] = {{"FB_ID", commit->framebuffers[output]},
                                 {"CRTC_ID", route->crtc},
                                 {"SRC_X", 0},
                                 {"SRC_Y", 0},
                                 {"SRC_W", fixed_16_16(layout->width)},
                                 {"SRC_H", fixed_16_16(layout->height)},
                                 {"CRTC_X", (uint64_t)layout->destination.x},
                                 {"CRTC_Y", (uint64_t)layout->destination.y},
                                 {"CRTC_W", (uint64_t)layout->destination.width},
                                 {"CRTC_H", (uint64_t)layout->destination.height},
                                 {0}};
    add_settings(self, route->connector, kif_connector_defaults);
    add_settings(self, route->connector, connector);
    add_settings(self, route->crtc, kif_crtc_defaults);
    add_settings(self, route->crtc, crtc);
    add_settings(self, route->plane, kif_plane_defaults);
    add_settings(self, route->plane, plane);
}

static int modeset(const kif_commit *commit, uint32_t flags) {
    request self = begin_request(commit);
    kif_routes ours = kif_commit_routes(commit);
    switch_off_other_outputs(&self, &ours);
    switch_off_other_planes(&self, &ours);
    for (int i = 0; i < commit->routes->count; i++)
        if (commit->framebuffers[i])
            describe_our_output(&self, commit, i);
    return submit(&self, flags | DRM_MODE_ATOMIC_ALLOW_MODESET);
}

int kif_atomic_modeset(const kif_commit *commit) {
    return modeset(commit, 0);
}

int kif_atomic_test(const kif_commit *commit) {
    return modeset(commit, DRM_MODE_ATOMIC_TEST_ONLY);
}
