/* Dumb buffers: scan-out memory that the processor writes. */
#ifndef KIF_DISPLAY_BUFFER_H
#define KIF_DISPLAY_BUFFER_H

#include <stdint.h>

#include "kernel_if/display/display.h"

/* Zero is no buffer. */
typedef struct kif_buffer {
    kif_surface surface;
    size_t mapped_bytes;
    uint32_t handle, framebuffer;
    bool was_shown_last;
} kif_buffer;

/* Returns 0 or an errno. */
int kif_buffer_create(kif_buffer *buffer, int fd, int width, int height, kif_pixel_format format);
void kif_buffer_destroy(kif_buffer *buffer, int fd);

/* Those that one output shows in turn. */
typedef struct kif_buffer_set {
    uint32_t connector; /* the last to show them */
    kif_buffer items[KIF_MAX_SURFACES];
} kif_buffer_set;

/* True if those at hand have the layout's size, and one of these formats: a bit for each. */
bool kif_buffers_fit(const kif_buffer_set *set, const kif_display_layout *layout, unsigned formats);

/* Makes the buffers for `layout`, keeping those that fit. Each format is tried: some drivers list
 * one and then refuse it. Surfaces are drawn in turn from the first, so the picture that was shown
 * last is put in the last, to stay up meanwhile. Returns 0 or an errno. */
int kif_buffers_provide(kif_buffer_set *set, int fd, const kif_display_layout *layout,
                        unsigned formats);
void kif_buffers_destroy(kif_buffer_set *set, int fd);

/* Lets go of the card, and leaves ordinary memory at the same address for whoever still draws.
 * A mapping would keep a removed card alive, and it would come back under another name. */
void kif_buffer_detach(kif_buffer *buffer, int fd);

#endif
