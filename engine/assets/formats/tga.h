/* TGA has no signature, so it is told by a header that makes sense. */
#ifndef ENGINE_ASSETS_FORMATS_TGA_H
#define ENGINE_ASSETS_FORMATS_TGA_H

#include <scanout/base.h>

typedef struct tga_header {
    uint32_t width, height;
    size_t pixel_bytes, pixels_at;
    bool has_runs, is_right_to_left;
} tga_header;

/* False if it is no TGA. */
bool tga_read_header(const uint8_t *bytes, size_t size, tga_header *header);

bool tga_is_whole(const uint8_t *bytes, size_t size, const tga_header *header);

#endif
