/* A camera stores a picture as its sensor saw it, and notes in Exif which way is up. */
#include <stdlib.h>
#include <string.h>

#include "engine/assets/image/image.h"
#include "engine/base/util.h"

enum { ORIENTATION_TAG = 0x112, ENTRY_BYTES = 12, VALUE_OFFSET = 8, UPRIGHT = 1, ORIENTATIONS = 8 };

/* A number in the TIFF block, or 0 past its end. */
static uint32_t number_at(const uint8_t *tiff, size_t size, uint64_t offset, int bytes) {
    uint32_t number = 0;
    for (int i = 0; i < bytes && offset + (unsigned)bytes <= size; i++)
        number = number << 8 | tiff[offset + (unsigned)(tiff[0] == 'M' ? i : bytes - 1 - i)];
    return number;
}

int exif_orientation(const uint8_t *segment, size_t size) {
    static const char prefix[] = "Exif\0";
    if (size < sizeof prefix || memcmp(segment, prefix, sizeof prefix) != 0)
        return 0;
    const uint8_t *tiff = segment + sizeof prefix;
    size -= sizeof prefix;
    uint64_t directory = number_at(tiff, size, 4, 4);
    for (uint32_t i = number_at(tiff, size, directory, 2); i-- > 0;) {
        uint64_t entry = directory + 2 + (uint64_t)i * ENTRY_BYTES;
        uint32_t value = number_at(tiff, size, entry + VALUE_OFFSET, 2);
        if (number_at(tiff, size, entry, 2) == ORIENTATION_TAG && value <= ORIENTATIONS)
            return (int)value;
    }
    return 0;
}

bool exif_turn_upright(decoded_image *picture, int orientation, sc_error *error) {
    static const struct {
        bool mirror_x, mirror_y, transpose;
    } steps[ORIENTATIONS + 1] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true}};
    if (orientation <= UPRIGHT)
        return true;
    int width = picture->width, height = picture->height;
    sc_color *turned = malloc((size_t)width * (size_t)height * sizeof *turned);
    if (!turned)
        return fail_no_memory(error);
    bool transpose = steps[orientation].transpose;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int new_x = steps[orientation].mirror_x ? width - 1 - x : x;
            int new_y = steps[orientation].mirror_y ? height - 1 - y : y;
            turned[transpose ? new_x * height + new_y : new_y * width + new_x] =
                picture->pixels[y * width + x];
        }
    }
    free(picture->pixels);
    picture->pixels = turned;
    picture->width = transpose ? height : width;
    picture->height = transpose ? width : height;
    return true;
}
