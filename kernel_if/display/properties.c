#include "kernel_if/display/properties.h"

#include <string.h>

enum { OPAQUE = 0xffff };

const kif_setting kif_connector_defaults[] = {
    {"link-status", DRM_MODE_LINK_STATUS_GOOD}, {"HDR_OUTPUT_METADATA", 0}, {"Colorspace", 0}, {0}};
const kif_setting kif_crtc_defaults[] = {
    {"GAMMA_LUT", 0}, {"DEGAMMA_LUT", 0}, {"CTM", 0}, {"VRR_ENABLED", 0}, {0}};
const kif_setting kif_plane_defaults[] = {{"rotation", DRM_MODE_ROTATE_0}, {"alpha", OPAQUE}, {0}};

static bool append(kif_properties *properties, int fd, uint32_t id, uint64_t value) {
    drmModePropertyRes *description = drmModeGetProperty(fd, id);
    if (!description)
        return false;
    kif_property *item = &properties->items[properties->count++];
    *item = (kif_property){.id = id, .value = value};
    memcpy(item->name, description->name, sizeof item->name - 1);
    drmModeFreeProperty(description);
    return true;
}

bool kif_properties_read(kif_properties *properties, int fd, uint32_t object) {
    properties->object = object;
    properties->count = 0;
    drmModeObjectProperties *list = drmModeObjectGetProperties(fd, object, DRM_MODE_OBJECT_ANY);
    bool good = list != NULL;
    for (uint32_t i = 0; good && i < list->count_props && i < KIF_MAX_PROPERTIES; i++)
        good = append(properties, fd, list->props[i], list->prop_values[i]);
    drmModeFreeObjectProperties(list);
    if (!good)
        properties->count = 0;
    return good;
}

kif_property kif_properties_find(const kif_properties *properties, const char *name) {
    for (int i = 0; i < properties->count; i++)
        if (strcmp(properties->items[i].name, name) == 0)
            return properties->items[i];
    return (kif_property){0};
}
