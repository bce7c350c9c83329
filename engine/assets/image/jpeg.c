/* JPEG, through libjpeg-turbo. */
#include "engine/assets/image/image.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_JPEG
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#if JPEG_LIB_VERSION >= 80
#define LIBJPEG_FILE "libjpeg.so.8"
#define LIBJPEG_PACKAGE "libjpeg-turbo8"
#else
#define LIBJPEG_FILE "libjpeg.so.62"
#define LIBJPEG_PACKAGE "libjpeg62-turbo"
#endif

// clang-format off
#define LIBJPEG_CALLS(X) \
    X(jpeg_CreateDecompress) X(jpeg_destroy_decompress) X(jpeg_mem_src) X(jpeg_read_header) \
    X(jpeg_read_scanlines) X(jpeg_save_markers) X(jpeg_start_decompress) X(jpeg_std_error)
// clang-format on
KIF_LIBRARY(libjpeg, LIBJPEG_FILE, LIBJPEG_PACKAGE, LIBJPEG_CALLS);

/* Real files have about ten, and each costs a pass over the whole picture. */
enum { MAX_SCANS = 100, EXIF_MARKER = JPEG_APP0 + 1 };

typedef struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handlers;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    const asset_file *file;
    sc_error *error;
} jpeg_reader;

static void give_up(j_common_ptr jpeg) {
    jpeg_reader *reader = (jpeg_reader *)jpeg;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    format_fail_damaged(reader->file->name, cause, reader->error);
    longjmp(reader->on_failure, 1);
}

/* libjpeg only warns of lost data, and paints it grey. */
static void judge_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                       code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !is_harmless)
        give_up(jpeg);
}

static void limit_scans(j_common_ptr jpeg) {
    jpeg_reader *reader = (jpeg_reader *)jpeg;
    if (reader->jpeg.input_scan_number <= MAX_SCANS)
        return;
    fail_unsupported(reader->error, "%s has more than %d scans; save it as a baseline JPEG",
                     reader->file->name, MAX_SCANS);
    longjmp(reader->on_failure, 1);
}

/* Adobe's files, which are nearly all, hold each ink inverted. */
static void inks_to_colors(sc_color *row, int width, bool is_inverted) {
    for (int x = 0; x < width; x++) {
        uint32_t light = is_inverted ? row[x] : ~row[x], key = light >> 24;
        row[x] = SC_RGB((light & 255) * key / 255, (light >> 8 & 255) * key / 255,
                        (light >> 16 & 255) * key / 255);
    }
}

static bool read_picture(jpeg_reader *reader, decoded_image *picture) {
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    libjpeg.jpeg_CreateDecompress(jpeg, JPEG_LIB_VERSION, sizeof *jpeg);
    jpeg->progress = &reader->progress;
    libjpeg.jpeg_mem_src(jpeg, reader->file->bytes, reader->file->size);
    libjpeg.jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    libjpeg.jpeg_read_header(jpeg, TRUE);
    if (!image_allocate(picture, reader->file->name,
                        (image_plan){jpeg->image_width, .height = jpeg->image_height},
                        reader->error))
        return false;
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !orientation;
         marker = marker->next)
        orientation = exif_orientation(marker->data, marker->data_length);

    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    if (!has_inks)
        jpeg->out_color_space = JCS_EXT_BGRA;
    libjpeg.jpeg_start_decompress(jpeg);
    for (int y = 0; y < picture->height; y++) {
        sc_color *row = picture->pixels + (size_t)y * picture->width;
        libjpeg.jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (has_inks)
            inks_to_colors(row, picture->width, jpeg->saw_Adobe_marker);
    }
    return exif_turn_upright(picture, orientation, reader->error);
}

static bool read_or_catch(jpeg_reader *reader, decoded_image *picture) {
    if (setjmp(reader->on_failure))
        return false;
    return read_picture(reader, picture);
}

bool image_decode_jpeg(const asset_file *file, decoded_image *picture, sc_error *error) {
    if (!kif_library_open(&libjpeg_library, file->name, error))
        return false;
    jpeg_reader reader = {.progress.progress_monitor = limit_scans, .file = file, .error = error};
    reader.jpeg.err = libjpeg.jpeg_std_error(&reader.handlers);
    reader.handlers.error_exit = give_up;
    reader.handlers.emit_message = judge_message;
    bool is_read = read_or_catch(&reader, picture);
    libjpeg.jpeg_destroy_decompress(&reader.jpeg);
    return is_read;
}
#else
bool image_decode_jpeg(const asset_file *file, decoded_image *picture, sc_error *error) {
    (void)picture;
    return kif_fail_left_out(file->name, "libjpeg-dev", error);
}
#endif
