/* The scripted kernel's mode setting. Legacy calls change the same state as atomic ones. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include <scanout/engine.h>

#include "tests/unit/display/fake_inside.h"

static bool is_offered(const fake_connector *connector, const drmModeModeInfo *mode) {
    if (mode->type == DRM_MODE_TYPE_USERDEF) /* a modeline */
        return true;
    for (int i = 0; connector->status != DRM_MODE_DISCONNECTED && i < connector->mode_count; i++)
        if (memcmp(&connector->modes[i], mode, sizeof *mode) == 0)
            return true;
    return false;
}

static bool is_valid_crtc(const fake_card *card, const fake_state *next, fake_object crtc,
                          bool is_modeset) {
    bool has_connector = false;
    for (int i = 0; i < FAKE_CONNECTORS; i++) {
        if (next->values[CONNECTOR_0 + i][PROP_CRTC_ID] != crtc)
            continue;
        const fake_connector *connector = &card->connectors[i];
        if (!(connector->possible_crtcs >> (crtc - CRTC_0) & 1) ||
            (is_modeset && !is_offered(connector, &next->modes[crtc - CRTC_0])))
            return false;
        has_connector = true;
    }
    bool has_mode = next->values[crtc][PROP_MODE_ID];
    return has_connector == has_mode && (has_mode || !next->values[crtc][PROP_ACTIVE]);
}

static bool is_valid_plane(fake_card *card, const fake_state *next, fake_object id, bool scales) {
    const uint64_t *plane = next->values[id];
    uint64_t crtc = plane[PROP_CRTC_ID];
    if (!crtc || !plane[PROP_FB_ID])
        return !crtc && !plane[PROP_FB_ID];
    const fake_buffer *buffer = fake_find_buffer(card, plane[PROP_FB_ID]);
    if (!is_crtc(crtc) || !next->values[crtc][PROP_MODE_ID] || id != primary_plane_of(crtc) ||
        !buffer || !buffer->fourcc ||
        plane[PROP_SRC_X] + plane[PROP_SRC_W] > (uint64_t)buffer->width << 16 ||
        plane[PROP_SRC_Y] + plane[PROP_SRC_H] > (uint64_t)buffer->height << 16)
        return false;
    const drmModeModeInfo *mode = &next->modes[crtc - CRTC_0];
    return scales ||
           (plane[PROP_CRTC_X] == 0 && plane[PROP_CRTC_W] == mode->hdisplay &&
            plane[PROP_CRTC_Y] == 0 && plane[PROP_CRTC_H] == mode->vdisplay &&
            plane[PROP_SRC_W] >> 16 == mode->hdisplay && plane[PROP_SRC_H] >> 16 == mode->vdisplay);
}

static uint64_t hash_of_shown(fake_card *card, int crtc) {
    const fake_buffer *buffer =
        fake_find_buffer(card, card->state.values[PRIMARY_PLANE_0 + crtc][PROP_FB_ID]);
    char first_row[256];
    ssize_t size = buffer ? pread(buffer->memory, first_row, sizeof first_row, 0) : 0;
    return sc_hash(first_row, size > 0 ? (size_t)size : 0, 0);
}

/* Returns the CRTC that has flipped. */
static uint32_t enter_state(fake_card *card, const fake_state *next, bool is_modeset) {
    int flipped = card->state.values[PRIMARY_PLANE_1][PROP_FB_ID] !=
                  next->values[PRIMARY_PLANE_1][PROP_FB_ID];
    if (card->watches_for_tearing && !is_modeset)
        card->torn_frames += card->hashes[flipped] != hash_of_shown(card, flipped);
    card->state = *next;
    for (int crtc = 0; card->watches_for_tearing && crtc < FAKE_CRTCS; crtc++)
        if (is_modeset || crtc == flipped)
            card->hashes[crtc] = hash_of_shown(card, crtc);
    card->flips_on[flipped] += !is_modeset;
    return (uint32_t)(CRTC_0 + flipped);
}

static int commit_state(fake_card *card, const fake_state *next, uint32_t flags,
                        uint64_t user_data) {
    bool is_test = flags & DRM_MODE_ATOMIC_TEST_ONLY;
    bool is_modeset = flags & DRM_MODE_ATOMIC_ALLOW_MODESET;
    bool scales = card->scaler == SCALER_WORKS || (is_test && card->scaler != SCALER_NONE);
    bool is_valid = card->driver != DRIVER_FAILS_EVERYTHING &&
                    (is_modeset || card->driver != DRIVER_CANNOT_FLIP) &&
                    !(is_test && (flags & DRM_MODE_PAGE_FLIP_EVENT));
    for (fake_object crtc = CRTC_0; crtc <= CRTC_1; crtc++)
        is_valid &= is_valid_crtc(card, next, crtc, is_modeset);
    is_valid &= !card->refused_width || next->modes[0].hdisplay != card->refused_width;
    for (fake_object plane = OVERLAY_PLANE; plane < FAKE_OBJECTS; plane++)
        is_valid &= is_valid_plane(card, next, plane, scales);
    if (!is_modeset)
        is_valid &= next->values[CRTC_0][PROP_ACTIVE] || next->values[CRTC_1][PROP_ACTIVE];
    if (!is_valid || is_test)
        return is_valid ? 0 : EINVAL;
    if (!is_modeset && card->flips_to_refuse > 0 && card->flips_to_refuse--)
        return EBUSY;

    uint32_t crtc = enter_state(card, next, is_modeset);
    ++*(is_modeset ? &card->modesets : &card->flips);
    if (!(flags & DRM_MODE_PAGE_FLIP_EVENT))
        return 0;
    card->event = (struct drm_event_vblank){
        .base = {DRM_EVENT_FLIP_COMPLETE, sizeof card->event},
        .user_data = user_data,
        .crtc_id = crtc,
        .sequence = card->has_vblank ? card->flips + card->vblank_waits : 0};
    if (card->events_to_lose > 0)
        card->events_to_lose--;
    else if (!card->holds_events)
        fake_deliver_event(card);
    return 0;
}

static int commit_atomic(fake_file *file, const struct drm_mode_atomic *request) {
    fake_card *card = file->card;
    card->atomic_commits++;
    if (card->atomic_commits_to_fail > 0) {
        card->atomic_commits_to_fail--;
        return ENOMEM;
    }
    bool is_flip = !(request->flags & DRM_MODE_ATOMIC_ALLOW_MODESET);
    if (!file->is_atomic || card->driver == DRIVER_FAILS_ATOMIC_COMMITS ||
        (is_flip && card->driver == DRIVER_FAILS_ATOMIC_FLIPS))
        return EINVAL;

    const uint32_t *objects = user_pointer(request->objs_ptr);
    const uint32_t *counts = user_pointer(request->count_props_ptr);
    const uint32_t *property = user_pointer(request->props_ptr);
    const uint64_t *value = user_pointer(request->prop_values_ptr);
    fake_state next = card->state;
    card->damage.size = 0;
    for (uint32_t i = 0; i < request->count_objs; i++) {
        for (uint32_t left = counts[i]; left > 0; left--, property++, value++) {
            if (!fake_has_property(file, objects[i], *property) || *property == PROP_DPMS)
                return EINVAL;
            next.values[objects[i]][*property] = *value;
            const fake_blob *blob = fake_find_blob(card, *value);
            if (blob && *property == PROP_MODE_ID)
                next.modes[objects[i] - CRTC_0] = blob->mode;
            if (blob && *property == PROP_DAMAGE)
                card->damage = *blob;
        }
    }
    return commit_state(card, &next, request->flags, request->user_data);
}

static void detach_from(fake_state *state, uint32_t crtc, bool planes_too) {
    for (int object = 1; object < FAKE_OBJECTS; object++) {
        uint64_t *values = state->values[object];
        if (values[PROP_CRTC_ID] == crtc && (planes_too || is_connector((uint64_t)object)))
            values[PROP_CRTC_ID] = values[PROP_FB_ID] = 0;
    }
}

static int set_crtc(fake_card *card, const struct drm_mode_crtc *request) {
    uint32_t crtc = request->crtc_id;
    fake_state next = card->state;
    detach_from(&next, crtc, !request->mode_valid);
    next.values[crtc][PROP_ACTIVE] = next.values[crtc][PROP_MODE_ID] = request->mode_valid;
    if (!request->mode_valid) {
        card->state = next;
        return 0;
    }
    memcpy(&next.modes[crtc - CRTC_0], &request->mode, sizeof next.modes[0]);
    uint64_t *connector = next.values[*(uint32_t *)user_pointer(request->set_connectors_ptr)];
    connector[PROP_CRTC_ID] = crtc;
    connector[PROP_DPMS] = DRM_MODE_DPMS_ON;
    uint64_t *plane = next.values[primary_plane_of(crtc)];
    plane[PROP_FB_ID] = request->fb_id;
    plane[PROP_CRTC_ID] = crtc;
    plane[PROP_SRC_X] = plane[PROP_SRC_Y] = plane[PROP_CRTC_X] = plane[PROP_CRTC_Y] = 0;
    plane[PROP_CRTC_W] = request->mode.hdisplay;
    plane[PROP_CRTC_H] = request->mode.vdisplay;
    plane[PROP_SRC_W] = plane[PROP_CRTC_W] << 16;
    plane[PROP_SRC_H] = plane[PROP_CRTC_H] << 16;
    return commit_state(card, &next, DRM_MODE_ATOMIC_ALLOW_MODESET, 0);
}

static int page_flip(fake_card *card, const struct drm_mode_crtc_page_flip *request) {
    fake_state next = card->state;
    uint64_t *plane = next.values[primary_plane_of(request->crtc_id)];
    if (!plane[PROP_FB_ID])
        return EBUSY;
    plane[PROP_FB_ID] = request->fb_id;
    return commit_state(card, &next, request->flags, request->user_data);
}

static int set_property(fake_file *file, const struct drm_mode_obj_set_property *request) {
    if (!fake_has_property(file, request->obj_id, request->prop_id))
        return EINVAL;
    fake_state *state = &file->card->state;
    uint64_t *values = state->values[request->obj_id];
    values[request->prop_id] = request->value;
    if (request->prop_id == PROP_DPMS)
        state->values[values[PROP_CRTC_ID]][PROP_ACTIVE] = request->value == DRM_MODE_DPMS_ON;
    return 0;
}

static int hide_plane(fake_card *card, uint32_t plane) {
    card->state.values[plane][PROP_FB_ID] = card->state.values[plane][PROP_CRTC_ID] = 0;
    return 0;
}

static int wait_for_vblank(fake_card *card, const struct drm_wait_vblank_request *request) {
    unsigned crtc = (request->type & _DRM_VBLANK_HIGH_CRTC_MASK) >> _DRM_VBLANK_HIGH_CRTC_SHIFT;
    if (!card->has_vblank || !(request->type & _DRM_VBLANK_EVENT) || crtc >= FAKE_CRTCS ||
        !card->state.values[CRTC_0 + crtc][PROP_ACTIVE])
        return EINVAL;
    card->event = (struct drm_event_vblank){.base = {DRM_EVENT_VBLANK, sizeof card->event},
                                            .user_data = request->signal,
                                            .crtc_id = CRTC_0 + crtc,
                                            .sequence = card->flips + ++card->vblank_waits};
    fake_deliver_event(card);
    return 0;
}

int fake_commit(fake_file *file, unsigned long request, void *argument) {
    fake_card *card = file->card;
    if (card->master != file)
        return EACCES;
    switch (request) {
    case DRM_IOCTL_MODE_ATOMIC:
        return commit_atomic(file, argument);
    case DRM_IOCTL_MODE_SETCRTC:
        return set_crtc(card, argument);
    case DRM_IOCTL_MODE_PAGE_FLIP:
        return page_flip(card, argument);
    case DRM_IOCTL_WAIT_VBLANK:
        return wait_for_vblank(card, argument);
    case DRM_IOCTL_MODE_OBJ_SETPROPERTY:
        return set_property(file, argument);
    case DRM_IOCTL_MODE_CURSOR:
        return hide_plane(card, CURSOR_PLANE);
    case DRM_IOCTL_MODE_SETPLANE:
        return hide_plane(card, ((struct drm_mode_set_plane *)argument)->plane_id);
    case DRM_IOCTL_MODE_SETGAMMA:
        memcpy(card->gamma, user_pointer(((struct drm_mode_crtc_lut *)argument)->green),
               sizeof card->gamma);
        return 0;
    default:
        return ENOTTY;
    }
}
