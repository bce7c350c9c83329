/* WebP, through libwebp, whose reader of animations takes a still picture for one of one frame. */
#include "engine/assets/image/image.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_WEBP
#include <string.h>
#include <webp/demux.h>

// clang-format off
#define LIBWEBP_CALLS(X) \
    X(WebPAnimDecoderDelete) X(WebPAnimDecoderGetNext) X(WebPAnimDecoderNewInternal) \
    X(WebPDemuxDelete) X(WebPDemuxGetI) X(WebPDemuxInternal)
// clang-format on
KIF_LIBRARY(libwebp, "libwebpdemux.so.2", "libwebpdemux2", LIBWEBP_CALLS);

/* The decoder would allocate its canvas before we could refuse the size. */
static bool allocate(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                     sc_error *error) {
    WebPDemuxer *chunks = libwebp.WebPDemuxInternal(&(WebPData){file->bytes, file->size}, false,
                                                    NULL, WEBP_DEMUX_ABI_VERSION);
    if (!chunks)
        return format_fail_damaged(file->name, "it is cut short, or its chunks are wrong", error);
    image_plan plan = {
        libwebp.WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH),
        libwebp.WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT),
        .frame_count = wants_all_frames ? libwebp.WebPDemuxGetI(chunks, WEBP_FF_FRAME_COUNT) : 1};
    bool is_allocated = image_allocate(picture, file->name, plan, error);
    picture->plays = picture->delays ? (int)libwebp.WebPDemuxGetI(chunks, WEBP_FF_LOOP_COUNT) : 0;
    libwebp.WebPDemuxDelete(chunks);
    return is_allocated;
}

static bool read_frames(WebPAnimDecoder *decoder, decoded_image *picture) {
    size_t size = image_frame_size(picture);
    for (int frame = 0, start = 0, end; frame < picture->frame_count; frame++, start = end) {
        uint8_t *canvas;
        if (!libwebp.WebPAnimDecoderGetNext(decoder, &canvas, &end))
            return false;
        memcpy(picture->pixels + frame * size, canvas, size * sizeof(sc_color));
        if (picture->delays)
            picture->delays[frame] = image_delay((int)((unsigned)end - (unsigned)start));
    }
    return true;
}

bool image_decode_webp(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                       sc_error *error) {
    if (!kif_library_open(&libwebp_library, file->name, error) ||
        !allocate(file, wants_all_frames, picture, error))
        return false;
    WebPAnimDecoder *decoder = libwebp.WebPAnimDecoderNewInternal(
        &(WebPData){file->bytes, file->size}, &(WebPAnimDecoderOptions){.color_mode = MODE_BGRA},
        WEBP_DEMUX_ABI_VERSION);
    bool is_read = decoder && read_frames(decoder, picture);
    libwebp.WebPAnimDecoderDelete(decoder);
    return is_read || format_fail_damaged(file->name, "its pixels cannot be read", error);
}
#else
bool image_decode_webp(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                       sc_error *error) {
    (void)wants_all_frames, (void)picture;
    return kif_fail_left_out(file->name, "libwebp-dev", error);
}
#endif
