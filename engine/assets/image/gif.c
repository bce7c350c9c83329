/* GIF, through giflib. That gives patches, which are laid over each other here as a browser does.
 */
#include "engine/assets/image/image.h"

#include "kernel_if/base/library.h"

#ifdef HAVE_GIF
#include <gif_lib.h>
#include <string.h>

#include "engine/base/util.h"

// clang-format off
#define LIBGIF_CALLS(X) \
    X(DGifCloseFile) X(DGifExtensionToGCB) X(DGifGetCode) X(DGifGetCodeNext) X(DGifGetExtension) \
    X(DGifGetExtensionNext) X(DGifGetImageDesc) X(DGifGetLine) X(DGifGetRecordType) X(DGifOpen) \
    X(GifErrorString)
// clang-format on
KIF_LIBRARY(libgif, "libgif.so.7", "libgif7", LIBGIF_CALLS);

typedef struct gif_reader {
    const asset_file *file;
    size_t position;
    bool is_cut_short;
    GifFileType *gif;
    int refusal; /* why there is no `gif` */

    GraphicsControlBlock control; /* of the patch that `gif` is at */
    int plays;
} gif_reader;

/* ---- Walking from patch to patch ---- */

static int read_bytes(GifFileType *gif, GifByteType *bytes, int count) {
    gif_reader *reader = gif->UserData;
    if ((size_t)count > reader->file->size - reader->position) {
        reader->is_cut_short = true;
        return 0;
    }
    memcpy(bytes, reader->file->bytes + reader->position, (size_t)count);
    reader->position += (size_t)count;
    return count;
}

static bool open_reader(gif_reader *reader, const asset_file *file) {
    *reader = (gif_reader){.file = file, .plays = 1};
    reader->gif = libgif.DGifOpen(reader, read_bytes, &reader->refusal);
    return reader->gif;
}

static bool fail_reading(const gif_reader *reader, sc_error *error) {
    int code = reader->gif ? reader->gif->Error : reader->refusal;
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return fail_no_memory(error);
    const char *cause = reader->is_cut_short ? "it is cut short" : libgif.GifErrorString(code);
    return format_fail_damaged(reader->file->name, cause ? cause : "it holds no picture", error);
}

/* A block starts with its length. */
static bool read_extension(gif_reader *reader) {
    static const GifByteType loop_label[] = "\13NETSCAPE2.0";
    int code;
    GifByteType *block;
    if (!libgif.DGifGetExtension(reader->gif, &code, &block))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        libgif.DGifExtensionToGCB(block[0], block + 1, &reader->control);
    bool is_loop = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == loop_label[0] &&
                   memcmp(block, loop_label, sizeof loop_label - 1) == 0;
    while (block) {
        if (!libgif.DGifGetExtensionNext(reader->gif, &block))
            return false;
        if (is_loop && block && block[0] >= 3 && block[1] == 1) {
            int repeats = (int)little_endian(block + 2, 2);
            reader->plays = repeats ? repeats + 1 : 0;
        }
    }
    return true;
}

typedef enum gif_step { GIF_PATCH, GIF_END, GIF_FAILED } gif_step;

/* Real files have stray bytes between their blocks, and some lack the last one. */
static gif_step next_patch(gif_reader *reader) {
    reader->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
    while (reader->position < reader->file->size) {
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        libgif.DGifGetRecordType(reader->gif, &type);
        reader->gif->Error = 0;
        if (type == TERMINATE_RECORD_TYPE)
            break;
        if (type == IMAGE_DESC_RECORD_TYPE)
            return libgif.DGifGetImageDesc(reader->gif) ? GIF_PATCH : GIF_FAILED;
        if (type == EXTENSION_RECORD_TYPE && !read_extension(reader))
            return GIF_FAILED;
    }
    return GIF_END;
}

static bool skip_patch(gif_reader *reader) {
    GifByteType *block;
    int is_read = libgif.DGifGetCode(reader->gif, &(int){0}, &block);
    while (is_read && block)
        is_read = libgif.DGifGetCodeNext(reader->gif, &block);
    return is_read;
}

/* The canvas grows to hold the first patch. Later ones are cut off, but unpacked whole. */
static bool survey(gif_reader *reader, bool wants_all_frames, image_plan *plan, sc_error *error) {
    const GifImageDesc *patch = &reader->gif->Image;
    image_plan work = {0};
    gif_step step;
    while ((step = next_patch(reader)) == GIF_PATCH) {
        if (plan->frame_count++ == 0) {
            plan->width = work.width = max_int(reader->gif->SWidth, patch->Left + patch->Width);
            plan->height = work.height = max_int(reader->gif->SHeight, patch->Top + patch->Height);
        }
        work = (image_plan){max_int((int)work.width, patch->Width),
                            max_int((int)work.height, patch->Height),
                            .frame_count = plan->frame_count};
        if (!image_check_plan(reader->file->name, work, error))
            return false;
        if (!skip_patch(reader))
            return fail_reading(reader, error);
        if (!wants_all_frames)
            return true;
    }
    return (step == GIF_END && plan->frame_count > 0) || fail_reading(reader, error);
}

/* ---- Making frames ---- */

/* What the next patch is laid over: an earlier frame, or none, with a hole in it. */
typedef struct backdrop {
    int frame;
    GifImageDesc hole;
} backdrop;

typedef struct gif_canvas {
    decoded_image *picture;
    uint8_t clear_index;
    sc_color clear_color;
} gif_canvas;

static int read_colors(const gif_reader *reader, sc_color colors[IMAGE_PALETTE_SIZE]) {
    const GifFileType *gif = reader->gif;
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    int count = map ? min_int(map->ColorCount, IMAGE_PALETTE_SIZE) : 0;
    for (int i = 0; i < IMAGE_PALETTE_SIZE; i++)
        colors[i] = i < count
                        ? SC_RGB(map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue)
                        : SC_BLACK;
    return count;
}

/* The first patch gives the palette. If it has no clear colour, a spare place gets one. */
static gif_canvas begin_canvas(const gif_reader *reader, decoded_image *picture) {
    picture->palette_size = read_colors(reader, picture->palette);
    int clear = reader->control.TransparentColor;
    if (clear == NO_TRANSPARENT_COLOR)
        clear = picture->palette_size;
    if (clear == IMAGE_PALETTE_SIZE)
        return (gif_canvas){.picture = picture};
    picture->palette[clear] &= ~SC_BLACK;
    return (gif_canvas){picture, (uint8_t)clear, picture->palette[clear]};
}

static void lay_backdrop(const gif_canvas *canvas, int frame, const backdrop *under) {
    decoded_image *picture = canvas->picture;
    size_t size = image_frame_size(picture);
    sc_color *pixels = picture->pixels + frame * size;
    uint8_t *indices = picture->indices + frame * size;
    if (frame > 0) {
        memcpy(pixels, picture->pixels + under->frame * size, size * sizeof *pixels);
        memcpy(indices, picture->indices + under->frame * size, size);
    }
    const GifImageDesc *hole = &under->hole;
    for (int y = hole->Top; y < min_int(hole->Top + hole->Height, picture->height); y++)
        for (int x = hole->Left; x < min_int(hole->Left + hole->Width, picture->width); x++) {
            pixels[y * picture->width + x] = canvas->clear_color;
            indices[y * picture->width + x] = canvas->clear_index;
        }
}

static bool lay_patch(gif_reader *reader, decoded_image *picture, int frame) {
    static const struct { int first, step; } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const GifImageDesc *patch = &reader->gif->Image;
    if (patch->Width == 0 || patch->Height == 0)
        return skip_patch(reader);
    sc_color colors[IMAGE_PALETTE_SIZE];
    read_colors(reader, colors);
    GifPixelType line[SC_MAX_TEXTURE_SIZE];
    int shown = min_int(patch->Width, picture->width - patch->Left);
    for (size_t pass = 0; pass < (patch->Interlace ? COUNT_OF(passes) : 1); pass++)
        for (int y = passes[pass].first; y < patch->Height;
             y += patch->Interlace ? passes[pass].step : 1) {
            if (!libgif.DGifGetLine(reader->gif, line, patch->Width))
                return false;
            size_t at = frame * image_frame_size(picture) +
                        (size_t)(patch->Top + y) * picture->width + patch->Left;
            for (int x = 0; x < shown && patch->Top + y < picture->height; x++) {
                if (line[x] != reader->control.TransparentColor) {
                    picture->pixels[at + x] = colors[line[x]];
                    picture->indices[at + x] = line[x];
                }
            }
        }
    return true;
}

static bool read_frames(gif_reader *reader, decoded_image *picture) {
    gif_canvas canvas = {0};
    backdrop under = {.hole = {.Width = picture->width, .Height = picture->height}};
    for (int frame = 0; frame < picture->frame_count; frame++) {
        if (next_patch(reader) != GIF_PATCH)
            return false;
        if (frame == 0)
            canvas = begin_canvas(reader, picture);
        lay_backdrop(&canvas, frame, &under);
        if (!lay_patch(reader, picture, frame))
            return false;
        if (picture->delays)
            picture->delays[frame] = image_delay(10 * reader->control.DelayTime);
        int disposal = reader->control.DisposalMode;
        if (disposal != DISPOSE_PREVIOUS)
            under = (backdrop){frame, disposal == DISPOSE_BACKGROUND ? reader->gif->Image
                                                                     : (GifImageDesc){0}};
    }
    return true;
}

/* Later patches may bring palettes, and clear colours, of their own. */
static void drop_untrue_palette(decoded_image *picture) {
    size_t count = image_frame_size(picture) * picture->frame_count, agreeing = 0;
    while (agreeing < count &&
           picture->palette[picture->indices[agreeing]] == picture->pixels[agreeing])
        agreeing++;
    if (agreeing < count)
        image_drop_palette(picture);
}

bool image_decode_gif(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                      sc_error *error) {
    if (!kif_library_open(&libgif_library, file->name, error))
        return false;
    gif_reader reader;
    if (!open_reader(&reader, file))
        return fail_reading(&reader, error);
    image_plan plan = {.is_indexed = true};
    bool is_read = survey(&reader, wants_all_frames, &plan, error);
    libgif.DGifCloseFile(reader.gif, NULL);
    if (!is_read || !image_allocate(picture, file->name, plan, error))
        return false;
    picture->plays = picture->delays ? reader.plays : 0;

    if (!open_reader(&reader, file))
        return fail_reading(&reader, error);
    is_read = read_frames(&reader, picture) || fail_reading(&reader, error);
    libgif.DGifCloseFile(reader.gif, NULL);
    drop_untrue_palette(picture);
    return is_read;
}
#else
bool image_decode_gif(const asset_file *file, bool wants_all_frames, decoded_image *picture,
                      sc_error *error) {
    (void)wants_all_frames, (void)picture;
    return kif_fail_left_out(file->name, "libgif-dev", error);
}
#endif
