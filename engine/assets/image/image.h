/* Decodes images. Any thread. */
#ifndef ENGINE_ASSETS_IMAGE_IMAGE_H
#define ENGINE_ASSETS_IMAGE_IMAGE_H

#include "engine/assets/formats/formats.h"

enum {
    IMAGE_PALETTE_SIZE = 256,
    MAX_ANIMATION_PIXELS = 1 << 27 /* in all the frames */
};

/* As an sc_bitmap. */
typedef struct decoded_image {
    sc_color *pixels; /* free() them; the other arrays are in the same block */
    int width, height;
    bool has_alpha; /* some pixel is not opaque */
    int frame_count, plays, palette_size;
    float *delays;
    uint8_t *indices;
    sc_color *palette;
    bool has_unread_frames; /* it is an animated PNG */
} decoded_image;

/* The first frame's pixels, and no palette. After a failure there is nothing to free. */
bool image_decode(const asset_file *file, const file_format *format, decoded_image *picture,
                  sc_error *error);
/* The same with the palette, if there is one. */
bool image_decode_fully(const asset_file *file, const file_format *format, bool wants_all_frames,
                        decoded_image *picture, sc_error *error);

bool image_has_alpha(const sc_color *pixels, size_t count);

/* ---- For the decoders, which leave the pixels to be freed even if they fail ---- */

typedef struct image_plan {
    uint32_t width, height;
    uint32_t frame_count; /* default 1 */
    bool is_indexed;      /* then the palette starts black */
} image_plan;

/* Both refuse what is past the limits. */
bool image_check_plan(const char *name, image_plan plan, sc_error *error);
bool image_allocate(decoded_image *picture, const char *name, image_plan plan, sc_error *error);

static inline size_t image_frame_size(const decoded_image *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

/* Each fills a still picture's pixels: from its indices, and from bytes of red, green, blue, alpha.
 */
void image_apply_palette(decoded_image *picture);
void image_take_rgba(decoded_image *picture, const uint8_t *bytes);

void image_drop_palette(decoded_image *picture);

/* Many programs write zeros where they have no alpha. */
void image_drop_empty_alpha(decoded_image *picture);

/* Files that ask for almost no delay are made for browsers, which take a tenth of a second. */
static inline float image_delay(int milliseconds) {
    return milliseconds <= 10 ? 0.1f : (float)milliseconds / 1000;
}

bool image_decode_png(const asset_file *file, decoded_image *picture, sc_error *error);
bool image_decode_jpeg(const asset_file *file, decoded_image *picture, sc_error *error);
bool image_decode_bmp(const asset_file *file, decoded_image *picture, sc_error *error);
bool image_decode_tga(const asset_file *file, decoded_image *picture, sc_error *error);
bool image_decode_qoi(const asset_file *file, decoded_image *picture, sc_error *error);
bool image_decode_gif(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                      sc_error *error);
bool image_decode_webp(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                       sc_error *error);

/* The orientation in an APP1 segment, from 1 to 8; or 0 if it has none. */
int exif_orientation(const uint8_t *segment, size_t size);
/* Turns and mirrors a still picture of that orientation, with no palette, upright. */
bool exif_turn_upright(decoded_image *picture, int orientation, sc_error *error);

#endif
