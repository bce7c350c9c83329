/* Pixels as a display takes them. */
#ifndef KIF_DISPLAY_SURFACE_H
#define KIF_DISPLAY_SURFACE_H

#include <stddef.h>

enum { KIF_MAX_OUTPUTS = 4 }; /* that are driven at once */

/* Best first. */
typedef enum kif_pixel_format { KIF_XRGB8888, KIF_RGB565, KIF_RGB888 } kif_pixel_format;
#define KIF_PIXEL_FORMAT_COUNT (KIF_RGB888 + 1)

const char *kif_pixel_format_name(kif_pixel_format format); /* "xrgb8888" */

typedef struct kif_box {
    int x, y, width, height;
} kif_box;

/* On boards this memory is write-combined: write each pixel once, and never read it. */
typedef struct kif_surface {
    void *pixels;
    int width, height;
    size_t pitch; /* bytes from one row to the next, with no promise of alignment */
    kif_pixel_format format;
} kif_surface;

static inline int kif_pixel_bytes(kif_pixel_format format) {
    return format == KIF_RGB565 ? 2 : format == KIF_RGB888 ? 3 : 4;
}

#endif
