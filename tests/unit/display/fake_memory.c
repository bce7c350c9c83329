/* The scripted kernel's buffers and blobs, and the picture on its monitors. */
#include <drm_fourcc.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/unit/display/fake_inside.h"

fake_buffer *fake_find_buffer(fake_card *card, uint64_t handle) {
    bool exists = handle >= 1 && handle <= FAKE_SLOTS && card->buffers[handle - 1].owner;
    return exists ? &card->buffers[handle - 1] : NULL;
}

fake_blob *fake_find_blob(fake_card *card, uint64_t id) {
    return id >= 1 && id <= FAKE_SLOTS && card->blobs[id - 1].size ? &card->blobs[id - 1] : NULL;
}

static int create_buffer(fake_file *file, struct drm_mode_create_dumb *request) {
    fake_card *card = file->card;
    uint32_t handle = 1;
    while (fake_find_buffer(card, handle))
        handle++;
    if (handle > FAKE_SLOTS)
        return ENOMEM;
    uint32_t alignment = card->pitch_alignment, row_bytes = request->width * request->bpp / 8;
    request->handle = handle;
    request->pitch = (row_bytes + alignment - 1) / alignment * alignment;
    request->size = (uint64_t)request->pitch * request->height;
    uint64_t needed = request->size;
    for (const fake_buffer *each = card->buffers; each < card->buffers + FAKE_SLOTS; each++)
        needed += (uint64_t)each->pitch * each->height;
    if (card->memory_bytes && needed > card->memory_bytes)
        return ENOMEM;
    int memory = memfd_create("fake-scan-out", MFD_CLOEXEC);
    card->buffers[handle - 1] =
        (fake_buffer){file, memory, request->width, request->height, request->pitch, 0};
    return ftruncate(memory, (off_t)request->size) == 0 ? 0 : errno;
}

static int add_framebuffer(fake_card *card, struct drm_mode_fb_cmd2 *request) {
    fake_buffer *buffer = fake_find_buffer(card, request->handles[0]);
    bool is_offered = false;
    for (const uint32_t *format = card->formats; *format; format++)
        is_offered |= *format == request->pixel_format && *format != card->refused_format;
    if (!buffer || !is_offered || request->width != buffer->width ||
        request->height != buffer->height || request->pitches[0] != buffer->pitch)
        return EINVAL;
    buffer->fourcc = request->pixel_format;
    request->fb_id = request->handles[0];
    return 0;
}

static int remove_framebuffer(fake_card *card, uint32_t id) {
    fake_buffer *buffer = fake_find_buffer(card, id);
    if (!buffer)
        return ENOENT;
    buffer->fourcc = 0;
    for (int plane = OVERLAY_PLANE; plane < FAKE_OBJECTS; plane++) {
        uint64_t *values = card->state.values[plane];
        if (values[PROP_FB_ID] == id)
            values[PROP_FB_ID] = values[PROP_CRTC_ID] = 0;
    }
    return 0;
}

static int destroy_buffer(fake_card *card, uint32_t handle) {
    if (remove_framebuffer(card, handle) != 0)
        return ENOENT;
    close(card->buffers[handle - 1].memory);
    card->buffers[handle - 1] = (fake_buffer){0};
    return 0;
}

void fake_free_buffers_of(fake_file *file) {
    for (uint32_t handle = 1; handle <= FAKE_SLOTS; handle++)
        if (file->card->buffers[handle - 1].owner == file)
            destroy_buffer(file->card, handle);
}

static int create_blob(fake_card *card, struct drm_mode_create_blob *request) {
    uint32_t id = 1;
    while (fake_find_blob(card, id))
        id++;
    if (id > FAKE_SLOTS || request->length == 0 || request->length > sizeof card->damage.clips)
        return EINVAL;
    card->blobs[id - 1].size = request->length;
    memcpy(card->blobs[id - 1].clips, user_pointer(request->data), request->length);
    request->blob_id = id;
    return 0;
}

static int destroy_blob(fake_card *card, uint32_t id) {
    fake_blob *blob = fake_find_blob(card, id);
    if (blob)
        blob->size = 0;
    return blob ? 0 : ENOENT;
}

int fake_allocate(fake_file *file, unsigned long request, void *argument) {
    struct drm_mode_map_dumb *map = argument;
    switch (request) {
    case DRM_IOCTL_MODE_CREATE_DUMB:
        return create_buffer(file, argument);
    case DRM_IOCTL_MODE_MAP_DUMB:
        map->offset = (uint64_t)map->handle << 32; /* as real ones are, too large for 32 bits */
        return 0;
    case DRM_IOCTL_MODE_DESTROY_DUMB:
        return destroy_buffer(file->card, *(uint32_t *)argument);
    case DRM_IOCTL_MODE_ADDFB2:
        return add_framebuffer(file->card, argument);
    case DRM_IOCTL_MODE_RMFB:
        return remove_framebuffer(file->card, *(uint32_t *)argument);
    case DRM_IOCTL_MODE_CREATEPROPBLOB:
        return create_blob(file->card, argument);
    case DRM_IOCTL_MODE_DESTROYPROPBLOB:
        return destroy_blob(file->card, *(uint32_t *)argument);
    default:
        return ENOTTY;
    }
}

static const uint64_t *plane_behind(const fake_card *card, int connector) {
    uint64_t crtc = card->state.values[CONNECTOR_0 + connector][PROP_CRTC_ID];
    bool is_lit = crtc && card->state.values[crtc][PROP_ACTIVE];
    return is_lit ? card->state.values[primary_plane_of(crtc)] : NULL;
}

const fake_buffer *fake_shown_buffer(const fake_card *card, int connector) {
    const uint64_t *plane = plane_behind(card, connector);
    return plane && plane[PROP_FB_ID] ? &card->buffers[plane[PROP_FB_ID] - 1] : NULL;
}

uint32_t fake_monitor_pixel(const fake_card *card, int connector, int x, int y) {
    const fake_buffer *buffer = fake_shown_buffer(card, connector);
    if (!buffer)
        return 0;
    const uint64_t *plane = plane_behind(card, connector);
    uint64_t across = (uint64_t)x - plane[PROP_CRTC_X], down = (uint64_t)y - plane[PROP_CRTC_Y];
    if (across >= plane[PROP_CRTC_W] || down >= plane[PROP_CRTC_H])
        return 0;
    uint64_t column = across * (plane[PROP_SRC_W] >> 16) / plane[PROP_CRTC_W];
    uint64_t row = down * (plane[PROP_SRC_H] >> 16) / plane[PROP_CRTC_H];
    size_t bytes = buffer->fourcc == DRM_FORMAT_RGB565   ? 2
                   : buffer->fourcc == DRM_FORMAT_RGB888 ? 3
                                                         : 4;
    uint32_t pixel = 0;
    off_t offset = (off_t)(row * buffer->pitch + column * bytes);
    return pread(buffer->memory, &pixel, bytes, offset) > 0 ? pixel & 0xffffff : 0;
}
