#include "engine/console/capture.h"

#include <stdlib.h>

bool capture_make_mirror(frame_capture *capture, const kif_surface *surface) {
    free(capture->mirror);
    capture->mirror = calloc((size_t)surface->height, surface->pitch);
    return capture->mirror != NULL;
}

static uint32_t widen_rgb565(unsigned pixel) {
    unsigned red = pixel >> 11, green = pixel >> 5 & 63, blue = pixel & 31;
    return SC_RGB(red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2);
}

/* DRM formats are little-endian. */
static void widen_row(uint32_t *row, const uint8_t *bytes, int width, kif_pixel_format format) {
    for (int x = 0; x < width; x++, bytes += kif_pixel_bytes(format))
        row[x] = format == KIF_RGB565 ? widen_rgb565((unsigned)bytes[1] << 8 | bytes[0])
                                      : SC_RGB(bytes[2], bytes[1], bytes[0]);
}

void capture_keep(frame_capture *capture, const kif_surface *surface) {
    size_t count = (size_t)surface->width * (size_t)surface->height;
    uint32_t *pixels = reallocarray(capture->pixels, count, sizeof *pixels);
    if (!pixels)
        return;
    capture->pixels = pixels;
    capture->width = surface->width;
    capture->height = surface->height;

    const uint8_t *bytes = capture->mirror ? capture->mirror : surface->pixels;
    for (int y = 0; y < surface->height; y++, pixels += surface->width, bytes += surface->pitch)
        widen_row(pixels, bytes, surface->width, surface->format);
}

image_view capture_image(const frame_capture *capture) {
    return (image_view){
        .pixels = capture->pixels, .width = capture->width, .height = capture->height};
}

void capture_free(frame_capture *capture) {
    free(capture->mirror);
    free(capture->pixels);
    *capture = (frame_capture){0};
}
