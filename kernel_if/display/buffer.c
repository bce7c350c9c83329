#include "kernel_if/display/buffer.h"

#include <errno.h>
#include <sys/mman.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "kernel_if/base/device.h"
#include "kernel_if/display/names.h"

static bool allocate(kif_buffer *buffer, int fd) {
    kif_surface *surface = &buffer->surface;
    struct drm_mode_create_dumb request = {.width = (uint32_t)surface->width,
                                           .height = (uint32_t)surface->height,
                                           .bpp = 8 * (uint32_t)kif_pixel_bytes(surface->format)};
    if (drmIoctl(fd, DRM_IOCTL_MODE_CREATE_DUMB, &request) != 0)
        return false;
    buffer->handle = request.handle;
    buffer->mapped_bytes = (size_t)request.size;
    surface->pitch = request.pitch;
    return true;
}

static bool add_framebuffer(kif_buffer *buffer, int fd) {
    const kif_surface *surface = &buffer->surface;
    uint32_t handles[4] = {buffer->handle}, pitches[4] = {(uint32_t)surface->pitch};
    uint32_t offsets[4] = {0};
    return drmModeAddFB2(fd, (uint32_t)surface->width, (uint32_t)surface->height,
                         kif_format_fourcc(surface->format), handles, pitches, offsets,
                         &buffer->framebuffer, 0) == 0;
}

static bool map(kif_buffer *buffer, int fd) {
    struct drm_mode_map_dumb request = {.handle = buffer->handle};
    if (drmIoctl(fd, DRM_IOCTL_MODE_MAP_DUMB, &request) != 0)
        return false;
    kif_forks_hold();
    void *pixels = mmap(NULL, buffer->mapped_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
                        (off_t)request.offset);
    /* A child that inherited the mapping would keep the card, and its master, past our death. */
    if (pixels != MAP_FAILED)
        madvise(pixels, buffer->mapped_bytes, MADV_DONTFORK);
    kif_forks_allow();
    if (pixels == MAP_FAILED)
        return false;
    buffer->surface.pixels = pixels;
    return true;
}

int kif_buffer_create(kif_buffer *buffer, int fd, int width, int height, kif_pixel_format format) {
    *buffer = (kif_buffer){.surface = {.width = width, .height = height, .format = format}};
    if (allocate(buffer, fd) && add_framebuffer(buffer, fd) && map(buffer, fd))
        return 0;
    int cause = errno;
    kif_buffer_destroy(buffer, fd);
    return cause;
}

static void return_to_card(kif_buffer *buffer, int fd) {
    if (buffer->framebuffer)
        drmModeRmFB(fd, buffer->framebuffer);
    if (buffer->handle)
        drmIoctl(fd, DRM_IOCTL_MODE_DESTROY_DUMB, &(struct drm_mode_destroy_dumb){buffer->handle});
    buffer->framebuffer = buffer->handle = 0;
}

void kif_buffer_destroy(kif_buffer *buffer, int fd) {
    if (buffer->surface.pixels)
        munmap(buffer->surface.pixels, buffer->mapped_bytes);
    return_to_card(buffer, fd);
    *buffer = (kif_buffer){0};
}

void kif_buffers_destroy(kif_buffer_set *set, int fd) {
    for (int i = 0; i < KIF_MAX_SURFACES; i++)
        kif_buffer_destroy(&set->items[i], fd);
}

bool kif_buffers_fit(const kif_buffer_set *set, const kif_display_layout *layout,
                     unsigned formats) {
    const kif_buffer *first = &set->items[0];
    return first->framebuffer && first->surface.width == layout->width &&
           first->surface.height == layout->height && (formats >> first->surface.format & 1);
}

static int fill(kif_buffer_set *set, int fd, const kif_display_layout *layout,
                kif_pixel_format format) {
    kif_buffer *last = &set->items[layout->surface_count - 1];
    int failure = 0;
    for (kif_buffer *each = set->items; !failure && each <= last; each++)
        if (!each->framebuffer)
            failure = kif_buffer_create(each, fd, layout->width, layout->height, format);
    for (kif_buffer *each = set->items; !failure && each < set->items + KIF_MAX_SURFACES; each++) {
        if (each->was_shown_last) {
            kif_buffer shown = *each;
            *each = *last;
            *last = shown;
        }
        if (each > last)
            kif_buffer_destroy(each, fd);
    }
    return failure;
}

int kif_buffers_provide(kif_buffer_set *set, int fd, const kif_display_layout *layout,
                        unsigned formats) {
    if (kif_buffers_fit(set, layout, formats))
        return fill(set, fd, layout, set->items[0].surface.format);

    int failure = EINVAL;
    for (int format = 0; failure == EINVAL && format < KIF_PIXEL_FORMAT_COUNT; format++) {
        if (!(formats >> format & 1))
            continue;
        kif_buffers_destroy(set, fd);
        failure = fill(set, fd, layout, format);
    }
    return failure;
}

void kif_buffer_detach(kif_buffer *buffer, int fd) {
    if (buffer->handle)
        (void)mmap(buffer->surface.pixels, buffer->mapped_bytes, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
    return_to_card(buffer, fd);
}
