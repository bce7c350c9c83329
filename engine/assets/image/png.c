/* PNG, through libpng. Samples are taken as they are stored: gamma and profiles are ignored. */
#include "engine/assets/image/image.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_PNG
#include <png.h>
#include <string.h>

#include "engine/base/util.h"

// clang-format off
#define LIBPNG_CALLS(X) \
    X(png_create_info_struct) X(png_create_read_struct) X(png_destroy_read_struct) X(png_error) \
    X(png_get_error_ptr) X(png_get_image_height) X(png_get_image_width) X(png_get_io_ptr) \
    X(png_get_color_type) X(png_get_PLTE) X(png_get_tRNS) X(png_set_packing) \
    X(png_longjmp) X(png_read_end) X(png_read_info) X(png_read_row) X(png_read_update_info) \
    X(png_set_add_alpha) X(png_set_bgr) X(png_set_expand) X(png_set_gray_to_rgb) \
    X(png_set_interlace_handling) X(png_set_keep_unknown_chunks) X(png_set_longjmp_fn) \
    X(png_set_read_fn) X(png_set_scale_16) X(png_set_user_limits)
// clang-format on
KIF_LIBRARY(libpng, "libpng16.so.16", "libpng16-16", LIBPNG_CALLS);

typedef struct png_source {
    const asset_file *file;
    size_t position;
    sc_error *error;
} png_source;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    png_source *source = libpng.png_get_io_ptr(png);
    if (count > source->file->size - source->position)
        libpng.png_error(png, "it is cut short");
    memcpy(bytes, source->file->bytes + source->position, count);
    source->position += count;
}

static void give_up(png_structp png, png_const_charp cause) {
    const png_source *source = libpng.png_get_error_ptr(png);
    format_fail_damaged(source->file->name, cause, source->error);
    libpng.png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp warning) {
    (void)png, (void)warning;
}

static void ask_for_indices(png_structp png, png_infop info, decoded_image *picture) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    libpng.png_get_PLTE(png, info, &colors, &picture->palette_size);
    libpng.png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < picture->palette_size; i++)
        picture->palette[i] = SC_RGBA(colors[i].red, colors[i].green, colors[i].blue,
                                      i < alpha_count ? alphas[i] : UINT8_MAX);
    libpng.png_set_packing(png);
}

static void ask_for_colors(png_structp png) {
    libpng.png_set_expand(png);
    libpng.png_set_scale_16(png);
    libpng.png_set_gray_to_rgb(png);
    libpng.png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    libpng.png_set_bgr(png);
}

static bool read_picture(png_structp png, png_infop info, const png_source *source,
                         decoded_image *picture) {
    /* Text and profiles can unpack to any size, and are not needed. Our own limit says more. */
    libpng.png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    libpng.png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    libpng.png_read_info(png, info);
    image_plan plan = {
        libpng.png_get_image_width(png, info), libpng.png_get_image_height(png, info),
        .is_indexed = libpng.png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE};
    if (!image_allocate(picture, source->file->name, plan, source->error))
        return false;
    picture->has_unread_frames = memmem(source->file->bytes, source->position, "\0\0\0\10acTL", 8);

    if (plan.is_indexed)
        ask_for_indices(png, info, picture);
    else
        ask_for_colors(png);
    int passes = libpng.png_set_interlace_handling(png);
    libpng.png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t at = 0; at < image_frame_size(picture); at += plan.width)
            libpng.png_read_row(
                png, plan.is_indexed ? picture->indices + at : (png_bytep)(picture->pixels + at),
                NULL);
    libpng.png_read_end(png, NULL);
    if (plan.is_indexed)
        image_apply_palette(picture);
    return true;
}

static bool read_or_catch(png_structp png, png_infop info, const png_source *source,
                          decoded_image *picture) {
    if (setjmp(*libpng.png_set_longjmp_fn(png, longjmp, sizeof(jmp_buf))))
        return false;
    return read_picture(png, info, source, picture);
}

bool image_decode_png(const asset_file *file, decoded_image *picture, sc_error *error) {
    if (!kif_library_open(&libpng_library, file->name, error))
        return false;
    png_source source = {.file = file, .error = error};
    png_structp png =
        libpng.png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, give_up, ignore_warning);
    png_infop info = libpng.png_create_info_struct(png);
    libpng.png_set_read_fn(png, &source, read_bytes);
    bool is_read = info ? read_or_catch(png, info, &source, picture) : fail_no_memory(error);
    libpng.png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}
#else
bool image_decode_png(const asset_file *file, decoded_image *picture, sc_error *error) {
    (void)picture;
    return kif_fail_left_out(file->name, "libpng-dev", error);
}
#endif
