/* The scripted kernel's answers to questions about a card. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "tests/unit/display/fake_inside.h"

static const char *const property_names[FAKE_PROPERTIES] = {
    [PROP_DPMS] = "DPMS",
    [PROP_LINK_STATUS] = "link-status",
    [PROP_ORIENTATION] = "panel orientation",
    [PROP_NON_DESKTOP] = "non-desktop",
    [PROP_CRTC_ID] = "CRTC_ID",
    [PROP_TYPE] = "type",
    [PROP_FB_ID] = "FB_ID",
    [PROP_SRC_X] = "SRC_X",
    [PROP_SRC_Y] = "SRC_Y",
    [PROP_SRC_W] = "SRC_W",
    [PROP_SRC_H] = "SRC_H",
    [PROP_CRTC_X] = "CRTC_X",
    [PROP_CRTC_Y] = "CRTC_Y",
    [PROP_CRTC_W] = "CRTC_W",
    [PROP_CRTC_H] = "CRTC_H",
    [PROP_ROTATION] = "rotation",
    [PROP_DAMAGE] = "FB_DAMAGE_CLIPS",
    [PROP_ACTIVE] = "ACTIVE",
    [PROP_MODE_ID] = "MODE_ID",
    [PROP_GAMMA_LUT] = "GAMMA_LUT",
    [PROP_CTM] = "CTM",
};

bool fake_has_property(const fake_file *file, uint32_t object, uint32_t property) {
    bool is_atomic_only = (property >= PROP_CRTC_ID && property <= PROP_MODE_ID) &&
                          property != PROP_TYPE && property != PROP_ROTATION;
    if ((is_atomic_only && !file->is_atomic) ||
        (property == PROP_DAMAGE && !file->card->takes_damage))
        return false;
    if (is_connector(object))
        return property >= PROP_DPMS && property <= PROP_CRTC_ID;
    if (is_plane(object))
        return property >= PROP_CRTC_ID && property <= PROP_DAMAGE;
    return is_crtc(object) && property >= PROP_ACTIVE && property < FAKE_PROPERTIES;
}

/* The kernel's habit: fill the array if it is large enough, and always tell the count. */
static void give(uint64_t address, uint32_t *room, const void *items, uint32_t count, size_t size) {
    if (count && address && *room >= count)
        memcpy(user_pointer(address), items, count * size);
    *room = count;
}

static void give_ids(uint64_t address, uint32_t *room, uint32_t first, uint32_t count) {
    uint32_t ids[FAKE_OBJECTS];
    for (uint32_t i = 0; i < count; i++)
        ids[i] = first + i;
    give(address, room, ids, count, sizeof ids[0]);
}

static int get_resources(const fake_card *card, struct drm_mode_card_res *answer) {
    uint32_t connectors = 0;
    while (connectors < FAKE_CONNECTORS && card->connectors[connectors].type)
        connectors++;
    answer->count_fbs = 0;
    give_ids(answer->connector_id_ptr, &answer->count_connectors, CONNECTOR_0, connectors);
    give_ids(answer->encoder_id_ptr, &answer->count_encoders, ENCODER_0, connectors);
    give_ids(answer->crtc_id_ptr, &answer->count_crtcs, CRTC_0, FAKE_CRTCS);
    return card->driver == DRIVER_RENDER_ONLY ? EOPNOTSUPP : 0;
}

static int get_connector(const fake_card *card, struct drm_mode_get_connector *answer) {
    if (!is_connector(answer->connector_id))
        return ENOENT;
    uint32_t index = answer->connector_id - CONNECTOR_0;
    const fake_connector *connector = &card->connectors[index];
    bool is_driven = card->state.values[answer->connector_id][PROP_CRTC_ID];
    answer->encoder_id = is_driven ? ENCODER_0 + index : 0;
    answer->connection = connector->status;
    answer->connector_type = connector->type;
    answer->connector_type_id = 0;
    for (uint32_t i = 0; i <= index; i++)
        answer->connector_type_id += card->connectors[i].type == connector->type;
    answer->count_props = 0;
    give_ids(answer->encoders_ptr, &answer->count_encoders, ENCODER_0 + index, 1);
    give(answer->modes_ptr, &answer->count_modes, connector->modes,
         connector->status == DRM_MODE_DISCONNECTED ? 0 : (uint32_t)connector->mode_count,
         sizeof connector->modes[0]);
    return 0;
}

static int get_encoder(const fake_card *card, struct drm_mode_get_encoder *answer) {
    uint32_t index = answer->encoder_id - ENCODER_0;
    if (index >= FAKE_CONNECTORS)
        return ENOENT;
    answer->crtc_id = (uint32_t)card->state.values[CONNECTOR_0 + index][PROP_CRTC_ID];
    answer->possible_crtcs = card->connectors[index].possible_crtcs;
    return 0;
}

static int get_plane(const fake_card *card, struct drm_mode_get_plane *answer) {
    uint32_t plane = answer->plane_id, format_count = 0;
    if (!is_plane(plane))
        return ENOENT;
    while (card->formats[format_count])
        format_count++;
    answer->crtc_id = (uint32_t)card->state.values[plane][PROP_CRTC_ID];
    answer->possible_crtcs = plane == PRIMARY_PLANE_0 ? 1 : plane == PRIMARY_PLANE_1 ? 2 : 3;
    give(answer->format_type_ptr, &answer->count_format_types, card->formats, format_count,
         sizeof card->formats[0]);
    return 0;
}

static int get_properties(const fake_file *file, struct drm_mode_obj_get_properties *answer) {
    uint32_t ids[FAKE_PROPERTIES], count = 0, room = answer->count_props;
    uint64_t values[FAKE_PROPERTIES];
    for (uint32_t property = 1; property < FAKE_PROPERTIES; property++) {
        if (fake_has_property(file, answer->obj_id, property)) {
            ids[count] = property;
            values[count++] = file->card->state.values[answer->obj_id][property];
        }
    }
    give(answer->props_ptr, &room, ids, count, sizeof ids[0]);
    give(answer->prop_values_ptr, &answer->count_props, values, count, sizeof values[0]);
    return count ? 0 : ENOENT;
}

static int get_property(struct drm_mode_get_property *answer) {
    static const struct drm_mode_property_enum orientations[] = {{UPRIGHT, "Normal"},
                                                                 {UPSIDE_DOWN, "Upside Down"},
                                                                 {LEFT_SIDE_UP, "Left Side Up"},
                                                                 {RIGHT_SIDE_UP, "Right Side Up"}};
    if (answer->prop_id == 0 || answer->prop_id >= FAKE_PROPERTIES)
        return ENOENT;
    bool is_enum = answer->prop_id == PROP_ORIENTATION;
    snprintf(answer->name, sizeof answer->name, "%s", property_names[answer->prop_id]);
    answer->flags = is_enum ? DRM_MODE_PROP_ENUM : DRM_MODE_PROP_RANGE;
    answer->count_values = 0;
    give(answer->enum_blob_ptr, &answer->count_enum_blobs, orientations, is_enum ? 4 : 0,
         sizeof orientations[0]);
    return 0;
}

static int set_client_cap(fake_file *file, const struct drm_set_client_cap *wish) {
    if (wish->capability == DRM_CLIENT_CAP_ATOMIC && file->card->driver == DRIVER_LEGACY)
        return EOPNOTSUPP;
    file->is_atomic |= wish->capability == DRM_CLIENT_CAP_ATOMIC;
    return 0;
}

static int get_version(const fake_card *card, struct drm_version *answer) {
    char *const texts[] = {answer->name, answer->date, answer->desc};
    answer->name_len = answer->date_len = answer->desc_len = strlen(card->name);
    for (size_t i = 0; i < sizeof texts / sizeof texts[0] && texts[i]; i++)
        memcpy(texts[i], card->name, answer->name_len);
    return 0;
}

int fake_query(fake_file *file, unsigned long request, void *argument) {
    struct drm_mode_get_plane_res *planes = argument;
    struct drm_get_cap *cap = argument;
    switch (request) {
    case DRM_IOCTL_GET_CAP:
        cap->value = cap->capability == DRM_CAP_DUMB_BUFFER;
        return 0;
    case DRM_IOCTL_VERSION:
        return get_version(file->card, argument);
    case DRM_IOCTL_SET_CLIENT_CAP:
        return set_client_cap(file, argument);
    case DRM_IOCTL_MODE_GETRESOURCES:
        return get_resources(file->card, argument);
    case DRM_IOCTL_MODE_GETCONNECTOR:
        return get_connector(file->card, argument);
    case DRM_IOCTL_MODE_GETENCODER:
        return get_encoder(file->card, argument);
    case DRM_IOCTL_MODE_GETCRTC:
        ((struct drm_mode_crtc *)argument)->gamma_size = FAKE_GAMMA_SIZE;
        return 0;
    case DRM_IOCTL_MODE_GETPLANERESOURCES:
        give_ids(planes->plane_id_ptr, &planes->count_planes, OVERLAY_PLANE,
                 FAKE_OBJECTS - OVERLAY_PLANE);
        return 0;
    case DRM_IOCTL_MODE_GETPLANE:
        return get_plane(file->card, argument);
    case DRM_IOCTL_MODE_OBJ_GETPROPERTIES:
        return get_properties(file, argument);
    case DRM_IOCTL_MODE_GETPROPERTY:
        return get_property(argument);
    default:
        return ENOTTY;
    }
}
