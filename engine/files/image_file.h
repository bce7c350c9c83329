/* Writes a picture as PNG or PPM, by the ending of the file's name. */
#ifndef ENGINE_FILES_IMAGE_FILE_H
#define ENGINE_FILES_IMAGE_FILE_H

#include <scanout/base.h>

typedef struct image_view {
    const uint32_t *pixels; /* 0xAARRGGBB with straight alpha, row after row with no gaps */
    int width, height;
    bool has_alpha; /* PPM drops it */
} image_view;

/* Fails if the ending names no format that this build writes. */
bool image_file_check_name(const char *path, sc_error *error);
bool image_file_write(const char *path, const image_view *image, sc_error *error);

#endif
