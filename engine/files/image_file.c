#include "engine/files/image_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/base/util.h"
#include "kernel_if/base/library.h"
#include "kernel_if/file/file.h"

#ifdef HAVE_PNG
#include <png.h>

#define LIBPNG_CALLS(X) X(png_image_write_to_stdio)
KIF_LIBRARY(libpng, "libpng16.so.16", "libpng16-16", LIBPNG_CALLS);
#endif

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool image_file_check_name(const char *path, sc_error *error) {
    if (has_ending(path, ".ppm"))
        return true;
    if (!has_ending(path, ".png"))
        return fail_invalid(error, "cannot tell the format of \"%s\"; end the name in .png or .ppm",
                            path);
    sc_error cause;
#ifdef HAVE_PNG
    if (kif_library_open(&libpng_library, path, &cause))
        return true;
#else
    kif_fail_left_out(path, "libpng-dev", &cause);
#endif
    return fail_like(error, &cause, "%s, or end the name in .ppm", cause.message);
}

/* Red, green, blue and, with four channels, alpha. */
static uint8_t *split_channels(const image_view *image, int channels) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *bytes = calloc(count, (size_t)channels);
    static const int shifts[] = {16, 8, 0, 24};
    for (size_t i = 0; bytes && i < count; i++)
        for (int channel = 0; channel < channels; channel++)
            bytes[i * channels + channel] = (uint8_t)(image->pixels[i] >> shifts[channel]);
    return bytes;
}

static bool write_ppm(FILE *file, const image_view *image) {
    uint8_t *bytes = split_channels(image, 3);
    size_t count = (size_t)image->width * (size_t)image->height;
    bool written = bytes && fprintf(file, "P6\n%d %d\n255\n", image->width, image->height) > 0 &&
                   fwrite(bytes, 3, count, file) == count;
    free(bytes);
    return written;
}

static bool write_png(FILE *file, const image_view *image) {
#ifdef HAVE_PNG
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = image->has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
    uint8_t *bytes = split_channels(image, image->has_alpha ? 4 : 3);
    bool written = bytes && libpng.png_image_write_to_stdio(&png, file, 0, bytes, 0, NULL);
    free(bytes);
    return written;
#else
    (void)file, (void)image;
    return false;
#endif
}

bool image_file_write(const char *path, const image_view *image, sc_error *error) {
    if (!image_file_check_name(path, error))
        return false;
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    bool encoded =
        memory && (has_ending(path, ".ppm") ? write_ppm(memory, image) : write_png(memory, image));
    if (memory && fclose(memory) != 0)
        encoded = false;

    bool written = !encoded ? fail_no_memory(error) : kif_write_file(path, bytes, size, error);
    free(bytes);
    return written;
}
