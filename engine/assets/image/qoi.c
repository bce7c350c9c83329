/* QOI, through its reference decoder, which is packaged as a header alone. */
#include "engine/assets/image/image.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_QOI
/* A game may well have a copy of its own. */
#define qoi_decode image_qoi_decode
#define qoi_encode image_qoi_encode
#define QOI_IMPLEMENTATION
#define QOI_NO_STDIO
#include <qoi.h>

enum { WIDTH_AT = 4 };

/* The decoder would repeat the last pixel of a file that is cut short. */
static bool is_whole(const asset_file *file, int64_t pixels_left) {
    size_t at = QOI_HEADER_SIZE, end = file->size - sizeof qoi_padding;
    while (pixels_left > 0 && at < end) {
        int code = file->bytes[at++], kind = code >= QOI_OP_RGB ? code : code & QOI_MASK_2;
        at += kind == QOI_OP_RGBA ? 4 : kind == QOI_OP_RGB ? 3 : kind == QOI_OP_LUMA;
        pixels_left -= kind == QOI_OP_RUN ? code - QOI_OP_RUN + 1 : 1;
    }
    return pixels_left <= 0 && at <= end;
}

bool image_decode_qoi(const asset_file *file, decoded_image *picture, sc_error *error) {
    if (file->size < QOI_HEADER_SIZE + sizeof qoi_padding)
        return format_fail_damaged(file->name, "it is cut short", error);
    int at = WIDTH_AT;
    image_plan plan = {.width = qoi_read_32(file->bytes, &at)};
    plan.height = qoi_read_32(file->bytes, &at);
    if (!image_check_plan(file->name, plan, error))
        return false;
    if (!is_whole(file, (int64_t)plan.width * plan.height))
        return format_fail_damaged(file->name, "it is cut short", error);
    if (!image_allocate(picture, file->name, plan, error))
        return false;
    uint8_t *bytes = qoi_decode(file->bytes, (int)file->size, &(qoi_desc){0}, 4);
    if (!bytes)
        return format_fail_damaged(file->name, "its header is wrong", error);
    image_take_rgba(picture, bytes);
    free(bytes);
    return true;
}
#else
bool image_decode_qoi(const asset_file *file, decoded_image *picture, sc_error *error) {
    (void)picture;
    return kif_fail_left_out(file->name, "libqoi-dev", error);
}
#endif
