/* What the image decoders share. */
#include "engine/assets/image/image.h"

#include <stdlib.h>

#include "engine/base/util.h"

bool image_allocate(decoded_image *picture, const char *name, uint32_t width, uint32_t height,
                    sc_error *error) {
    if (width > SC_MAX_TEXTURE_SIZE || height > SC_MAX_TEXTURE_SIZE)
        return fail_unsupported(error,
                                "%s has %u x %u pixels, and the limit is %d x %d; scale it down",
                                name, width, height, SC_MAX_TEXTURE_SIZE, SC_MAX_TEXTURE_SIZE);
    picture->width = (int)width;
    picture->height = (int)height;
    picture->frame_count = 1;
    picture->pixels = calloc((size_t)width * height, sizeof *picture->pixels);
    return picture->pixels || fail_no_memory(error);
}

bool image_has_alpha(const sc_color *pixels, size_t count) {
    sc_color common_bits = SC_WHITE;
    for (size_t i = 0; i < count; i++)
        common_bits &= pixels[i];
    return common_bits >> 24 != UINT8_MAX;
}

bool image_decode(const asset_file *file, const file_format *format, decoded_image *picture,
                  sc_error *error) {
    *picture = (decoded_image){0};
    bool is_decoded = format->decoder == DECODER_PNG ? image_decode_png(file, picture, error)
                                                     : image_decode_jpeg(file, picture, error);
    if (!is_decoded) {
        free(picture->pixels);
        *picture = (decoded_image){0};
        return false;
    }
    picture->has_alpha =
        image_has_alpha(picture->pixels, (size_t)picture->width * (size_t)picture->height);
    return true;
}
