/* What the image decoders share. */
#include "engine/assets/image/image.h"

#include <stdlib.h>

#include "engine/base/util.h"

bool image_check_plan(const char *name, image_plan plan, sc_error *error) {
    if (plan.width == 0 || plan.height == 0)
        return format_fail_damaged(name, "it has no width or no height", error);
    if (plan.width > SC_MAX_TEXTURE_SIZE || plan.height > SC_MAX_TEXTURE_SIZE)
        return fail_unsupported(
            error, "%s has %u x %u pixels, and the limit is %d x %d; scale it down", name,
            plan.width, plan.height, SC_MAX_TEXTURE_SIZE, SC_MAX_TEXTURE_SIZE);
    if (plan.frame_count > SC_MAX_IMAGE_FRAMES ||
        (uint64_t)plan.width * plan.height * plan.frame_count > MAX_ANIMATION_PIXELS)
        return fail_unsupported(error,
                                "%s is too long: an animation may have %d frames, and %d pixels in "
                                "all; shorten it or scale it down",
                                name, SC_MAX_IMAGE_FRAMES, MAX_ANIMATION_PIXELS);
    return true;
}

bool image_allocate(decoded_image *picture, const char *name, image_plan plan, sc_error *error) {
    if (!image_check_plan(name, plan, error))
        return false;
    size_t frames = plan.frame_count > 1 ? plan.frame_count : 1;
    size_t count = frames * plan.width * plan.height;
    size_t palette_bytes = plan.is_indexed ? IMAGE_PALETTE_SIZE * sizeof(sc_color) + count : 0;
    sc_color *pixels = calloc(1, count * sizeof *pixels + frames * sizeof(float) + palette_bytes);
    if (!pixels)
        return fail_no_memory(error);
    float *delays = (float *)(pixels + count);
    *picture = (decoded_image){pixels, (int)plan.width, (int)plan.height,
                               .frame_count = (int)frames, .delays = frames > 1 ? delays : NULL};
    if (plan.is_indexed) {
        picture->palette = (sc_color *)(delays + frames);
        picture->indices = (uint8_t *)(picture->palette + IMAGE_PALETTE_SIZE);
        for (int i = 0; i < IMAGE_PALETTE_SIZE; i++)
            picture->palette[i] = SC_BLACK;
    }
    return true;
}

void image_apply_palette(decoded_image *picture) {
    for (size_t i = 0, count = image_frame_size(picture); i < count; i++)
        picture->pixels[i] = picture->palette[picture->indices[i]];
}

void image_drop_palette(decoded_image *picture) {
    picture->indices = NULL;
    picture->palette = NULL;
    picture->palette_size = 0;
}

void image_take_rgba(decoded_image *picture, const uint8_t *bytes) {
    for (size_t i = 0, count = image_frame_size(picture); i < count; i++, bytes += 4)
        picture->pixels[i] = SC_RGBA(bytes[0], bytes[1], bytes[2], bytes[3]);
}

void image_drop_empty_alpha(decoded_image *picture) {
    size_t count = image_frame_size(picture);
    for (size_t i = 0; i < count; i++)
        if (picture->pixels[i] & SC_BLACK)
            return;
    for (size_t i = 0; i < count; i++)
        picture->pixels[i] |= SC_BLACK;
}

bool image_has_alpha(const sc_color *pixels, size_t count) {
    sc_color common_bits = SC_WHITE;
    for (size_t i = 0; i < count; i++)
        common_bits &= pixels[i];
    return common_bits >> 24 != UINT8_MAX;
}

static bool run_decoder(const asset_file *file, file_decoder decoder, bool wants_all_frames,
                        decoded_image *picture, sc_error *error) {
    switch (decoder) {
    case DECODER_PNG:
        return image_decode_png(file, picture, error);
    case DECODER_BMP:
        return image_decode_bmp(file, picture, error);
    case DECODER_TGA:
        return image_decode_tga(file, picture, error);
    case DECODER_QOI:
        return image_decode_qoi(file, picture, error);
    case DECODER_GIF:
        return image_decode_gif(file, wants_all_frames, picture, error);
    case DECODER_WEBP:
        return image_decode_webp(file, wants_all_frames, picture, error);
    default:
        return image_decode_jpeg(file, picture, error);
    }
}

bool image_decode_fully(const asset_file *file, const file_format *format, bool wants_all_frames,
                        decoded_image *picture, sc_error *error) {
    *picture = (decoded_image){0};
    if (!run_decoder(file, format->decoder, wants_all_frames, picture, error)) {
        free(picture->pixels);
        *picture = (decoded_image){0};
        return false;
    }
    picture->has_alpha =
        image_has_alpha(picture->pixels, image_frame_size(picture) * (size_t)picture->frame_count);
    return true;
}

bool image_decode(const asset_file *file, const file_format *format, decoded_image *picture,
                  sc_error *error) {
    bool is_decoded = image_decode_fully(file, format, false, picture, error);
    image_drop_palette(picture);
    return is_decoded;
}
