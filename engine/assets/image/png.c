/* PNG, through libpng. Samples are taken as they are stored: gamma and profiles are ignored. */
#include "engine/assets/image/image.h"

#ifdef HAVE_PNG
#include <png.h>
#include <string.h>

#include "engine/base/util.h"

typedef struct png_source {
    const asset_file *file;
    size_t position;
    sc_error *error;
} png_source;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    png_source *source = png_get_io_ptr(png);
    if (count > source->file->size - source->position)
        png_error(png, "it is cut short");
    memcpy(bytes, source->file->bytes + source->position, count);
    source->position += count;
}

static void give_up(png_structp png, png_const_charp cause) {
    const png_source *source = png_get_error_ptr(png);
    format_fail_damaged(source->file->name, cause, source->error);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp warning) {
    (void)png, (void)warning;
}

static bool read_picture(png_structp png, png_infop info, const png_source *source,
                         decoded_image *picture) {
    /* Text and profiles can unpack to any size, and are not needed. Our own limit says more. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    if (!image_allocate(picture, source->file->name, png_get_image_width(png, info),
                        png_get_image_height(png, info), source->error))
        return false;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_set_bgr(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, (png_bytep)(picture->pixels + (size_t)y * picture->width), NULL);
    png_read_end(png, NULL);
    return true;
}

static bool read_or_catch(png_structp png, png_infop info, const png_source *source,
                          decoded_image *picture) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_picture(png, info, source, picture);
}

bool image_decode_png(const asset_file *file, decoded_image *picture, sc_error *error) {
    png_source source = {.file = file, .error = error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool is_read = info ? read_or_catch(png, info, &source, picture) : fail_no_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}
#endif
