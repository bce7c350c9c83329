/* Decodes PNG and JPEG. Any thread. */
#ifndef ENGINE_ASSETS_IMAGE_IMAGE_H
#define ENGINE_ASSETS_IMAGE_IMAGE_H

#include "engine/assets/formats/formats.h"

/* As an sc_bitmap. */
typedef struct decoded_image {
    sc_color *pixels; /* free() them; the other arrays are in the same block */
    int width, height;
    bool has_alpha; /* some pixel is not opaque */
    int frame_count, plays, palette_size;
    float *delays;
    uint8_t *indices;
    sc_color *palette;
} decoded_image;

/* After a failure there is nothing to free. */
bool image_decode(const asset_file *file, const file_format *format, decoded_image *picture,
                  sc_error *error);

bool image_has_alpha(const sc_color *pixels, size_t count);

/* ---- For the decoders, which leave the pixels to be freed even if they fail ---- */

/* Refuses a size past the limit. */
bool image_allocate(decoded_image *picture, const char *name, uint32_t width, uint32_t height,
                    sc_error *error);
bool image_decode_png(const asset_file *file, decoded_image *picture, sc_error *error);
bool image_decode_jpeg(const asset_file *file, decoded_image *picture, sc_error *error);

/* The orientation in an APP1 segment, from 1 to 8; or 0 if it has none. */
int exif_orientation(const uint8_t *segment, size_t size);
/* Turns and mirrors a picture of that orientation upright. */
bool exif_turn_upright(decoded_image *picture, int orientation, sc_error *error);

#endif
