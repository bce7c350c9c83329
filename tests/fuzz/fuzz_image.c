/* Telling a file's format, and decoding it if it is an image. */
#include <stdlib.h>

#include "engine/assets/image/image.h"
#include "tests/fuzz/fuzz.h"

/* A large picture is slow, and finds nothing that a small one does not. */
enum { MOST_BYTES = 1 << 20 };

void *__real_calloc(size_t count, size_t size); // NOLINT(*-reserved-identifier)
void *__wrap_calloc(size_t count, size_t size); // NOLINT(*-reserved-identifier)

void *__wrap_calloc(size_t count, size_t size) { // NOLINT(*-reserved-identifier)
    return count * size > MOST_BYTES ? NULL : __real_calloc(count, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    asset_file file = {"fuzz", data, size, .origin = FILE_BORROWED};
    sc_error error = {""};
    const file_format *format = format_identify(&file, SC_ASSET_IMAGE, &error);
    decoded_image picture;
    if (!format || !image_decode_fully(&file, format, size % 4 != 0, &picture, &error)) {
        REQUIRE(error.message[0]);
        return 0;
    }
    REQUIRE(picture.frame_count >= 1 && !picture.delays == (picture.frame_count == 1));
    for (int i = 0; picture.delays && i < picture.frame_count; i++)
        REQUIRE(picture.delays[i] > 0);
    for (size_t i = 0; picture.indices && i < image_frame_size(&picture) * picture.frame_count; i++)
        REQUIRE(picture.palette[picture.indices[i]] == picture.pixels[i]);
    free(picture.pixels);
    return 0;
}
