/* The properties of a connector, a CRTC or a plane, by name. */
#ifndef KIF_DISPLAY_PROPERTIES_H
#define KIF_DISPLAY_PROPERTIES_H

#include <stdbool.h>
#include <stdint.h>
#include <xf86drmMode.h>

enum { KIF_MAX_PROPERTIES = 64 }; /* the kernel's own limit */

typedef struct kif_property {
    char name[DRM_PROP_NAME_LEN];
    uint32_t id; /* 0 if the object has no such property */
    uint64_t value;
} kif_property;

typedef struct kif_properties {
    uint32_t object;
    int count;
    kif_property items[KIF_MAX_PROPERTIES];
} kif_properties;

/* On failure errno is set and the list is empty. */
bool kif_properties_read(kif_properties *properties, int fd, uint32_t object);

/* A missing property is all zero. */
kif_property kif_properties_find(const kif_properties *properties, const char *name);

/* A value to give to a property. A list of them ends with one that has no name. */
typedef struct kif_setting {
    const char *name;
    uint64_t value;
} kif_setting;

/* What undoes whatever the last program did to our output: the kernel keeps all of it. */
extern const kif_setting kif_connector_defaults[], kif_crtc_defaults[], kif_plane_defaults[];

#endif
