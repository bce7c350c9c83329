/* Keeps the last frame for --screenshot and frame_hash. Scan-out memory is never read: the
 * renderers write a mirror beside it. The console thread owns this until it has ended. */
#ifndef ENGINE_CONSOLE_CAPTURE_H
#define ENGINE_CONSOLE_CAPTURE_H

#include "engine/files/image_file.h"
#include "kernel_if/display/surface.h"

typedef struct frame_capture {
    void *mirror;     /* NULL while the surfaces themselves are ordinary memory */
    uint32_t *pixels; /* opaque 0xAARRGGBB; NULL until a frame has been kept */
    int width, height;
} frame_capture;

/* Makes a mirror for surfaces like this one. */
bool capture_make_mirror(frame_capture *capture, const kif_surface *surface);

/* Copies the frame that was drawn last, into `surface`. */
void capture_keep(frame_capture *capture, const kif_surface *surface);

image_view capture_image(const frame_capture *capture);
void capture_free(frame_capture *capture);

#endif
