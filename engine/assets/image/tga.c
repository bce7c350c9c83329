/* TGA, through stb_image. That takes a file that is cut short for a whole one, so this checks. */
#include "engine/assets/image/image.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_STB
#include <stb_image.h>

#include "engine/assets/formats/tga.h"

#define LIBSTB_CALLS(X) X(stbi_image_free) X(stbi_load_from_memory)
KIF_LIBRARY(libstb, "libstb.so.0", "libstb0", LIBSTB_CALLS);

enum { EXIF_MIRRORED = 2 };

bool image_decode_tga(const asset_file *file, decoded_image *picture, sc_error *error) {
    tga_header header;
    if (!tga_read_header(file->bytes, file->size, &header) ||
        !tga_is_whole(file->bytes, file->size, &header))
        return format_fail_damaged(file->name, "it is cut short", error);
    if (!kif_library_open(&libstb_library, file->name, error) ||
        !image_allocate(picture, file->name, (image_plan){header.width, .height = header.height},
                        error))
        return false;
    int width, height;
    uint8_t *bytes = libstb.stbi_load_from_memory(file->bytes, (int)file->size, &width, &height,
                                                  &(int){0}, STBI_rgb_alpha);
    bool is_read = bytes && width == picture->width && height == picture->height;
    if (is_read)
        image_take_rgba(picture, bytes);
    libstb.stbi_image_free(bytes);
    if (!is_read)
        return fail_unsupported(
            error,
            "%s is a kind of TGA that Scanout does not read; save it with 24 or 32 bits, or as PNG",
            file->name);
    image_drop_empty_alpha(picture);
    return !header.is_right_to_left || exif_turn_upright(picture, EXIF_MIRRORED, error);
}
#else
bool image_decode_tga(const asset_file *file, decoded_image *picture, sc_error *error) {
    (void)picture;
    return kif_fail_left_out(file->name, "libstb-dev", error);
}
#endif
