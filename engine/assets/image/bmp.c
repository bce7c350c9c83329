/* BMP. It is read here because stb_image, which reads TGA, has no run-length encoding, does not
 * give the palette, and misplaces the masks of the header that GIMP and Photoshop write. */
#include "engine/assets/image/image.h"
#include "engine/base/util.h"

enum { FILE_HEADER_BYTES = 14, OLD_HEADER_BYTES = 12, USUAL_HEADER_BYTES = 40 };
enum { PLAIN, RUNS_OF_8, RUNS_OF_4, MASKS, MASKS_WITH_ALPHA = 6 };
enum { END_OF_ROW, END_OF_PICTURE, JUMP }; /* after a run of no length */

/* Where things lie in the file. */
enum {
    PIXELS_AT = 10,
    HEADER_SIZE_AT = 14,
    WIDTH_AT = 18,
    ENCODING_AT = 30,
    COLOR_COUNT_AT = 46,
    MASKS_AT = 54
};

typedef struct bmp_header {
    uint32_t size, width, height, bits, encoding, pixels_at;
    bool is_top_down;
} bmp_header;

static const char CUT_SHORT[] = "it is cut short";

/* 0 past the end. */
static uint32_t number_at(const asset_file *file, size_t at, int bytes) {
    return at + (size_t)bytes <= file->size ? little_endian(file->bytes + at, bytes) : 0;
}

static bmp_header read_header(const asset_file *file) {
    bmp_header header = {.size = number_at(file, HEADER_SIZE_AT, 4),
                         .pixels_at = number_at(file, PIXELS_AT, 4)};
    int side_bytes = header.size == OLD_HEADER_BYTES ? 2 : 4;
    header.width = number_at(file, WIDTH_AT, side_bytes);
    header.height = number_at(file, WIDTH_AT + side_bytes, side_bytes);
    header.bits = number_at(file, WIDTH_AT + 2 * side_bytes + 2, 2);
    if (FILE_HEADER_BYTES + (uint64_t)header.size > ENCODING_AT)
        header.encoding = number_at(file, ENCODING_AT, 4);
    header.is_top_down = header.height > INT32_MAX;
    if (header.is_top_down)
        header.height = -header.height;
    return header;
}

static bool is_supported(const bmp_header *header) {
    uint32_t bits = header->bits;
    switch (header->encoding) {
    case PLAIN:
        return bits == 1 || bits == 2 || bits == 4 || (bits % 8 == 0 && bits >= 8 && bits <= 32);
    case RUNS_OF_8:
    case RUNS_OF_4:
        return bits == (header->encoding == RUNS_OF_8 ? 8u : 4u);
    case MASKS:
    case MASKS_WITH_ALPHA:
        return bits == 16 || bits == 32;
    default:
        return false;
    }
}

static size_t row_bytes(const bmp_header *header) {
    return ((size_t)header->width * header->bits + 31) / 32 * 4;
}

/* Of the row that is `row`th in the file. */
static size_t row_start(const bmp_header *header, uint32_t row) {
    return (size_t)(header->is_top_down ? row : header->height - 1 - row) * header->width;
}

/* ---- With a palette ---- */

static void read_palette(const asset_file *file, const bmp_header *header, decoded_image *picture) {
    size_t at = FILE_HEADER_BYTES + header->size, step = header->size == OLD_HEADER_BYTES ? 3 : 4;
    uint32_t count = header->size >= USUAL_HEADER_BYTES ? number_at(file, COLOR_COUNT_AT, 4) : 0;
    if (count == 0 || count > 1u << header->bits)
        count = 1u << header->bits;
    for (; picture->palette_size < (int)count && at + step <= header->pixels_at; at += step)
        picture->palette[picture->palette_size++] = SC_BLACK | number_at(file, at, 3);
}

static uint8_t index_at(const uint8_t *packed, uint32_t x, uint32_t bits) {
    return packed[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

static void read_indices(const uint8_t *rows, const bmp_header *header, uint8_t *indices) {
    for (uint32_t y = 0; y < header->height; y++, rows += row_bytes(header))
        for (uint32_t x = 0; x < header->width; x++)
            indices[row_start(header, y) + x] = index_at(rows, x, header->bits);
}

/* Pixels that are jumped over keep the first colour. False if the data ends too soon. */
static bool read_runs(const uint8_t *next, size_t size, const bmp_header *header,
                      uint8_t *indices) {
    const uint8_t *end = next + size;
    uint32_t x = 0, y = 0, bits = header->bits;
    while (y < header->height - 1 || (y < header->height && x < header->width)) {
        if (end - next < 2)
            return false;
        uint32_t repeats = *next++, code = *next++;
        const uint8_t *values = repeats ? next - 1 : next;
        uint32_t count = repeats ? repeats : code > JUMP ? code : 0;
        size_t extra = repeats ? 0 : code == JUMP ? 2 : (count * bits + 15) / 16 * 2;
        if ((size_t)(end - next) < extra)
            return false;
        next += extra;
        for (uint32_t i = 0; i < count && x < header->width; i++)
            indices[row_start(header, y) + x++] =
                index_at(values, repeats ? i % (8 / bits) : i, bits);
        if (count > 0)
            continue;
        if (code == END_OF_PICTURE)
            break;
        x = code == JUMP ? min_int((int)x + values[0], (int)header->width) : 0;
        y += code == JUMP ? values[1] : 1;
    }
    return true;
}

/* ---- With none ---- */

static uint32_t channel_of(uint32_t pixel, uint32_t mask) {
    if (mask == 0)
        return 0;
    int shift = __builtin_ctz(mask);
    uint64_t most = mask >> shift, value = (pixel & mask) >> shift;
    return (uint32_t)(most == UINT8_MAX ? value : (value * UINT8_MAX + most / 2) / most);
}

static void read_colors(const asset_file *file, const bmp_header *header, decoded_image *picture) {
    uint32_t masks[4] = {0xff0000, 0xff00, 0xff, 0xff000000}; /* red, green, blue, alpha */
    bool has_alpha_mask = header->encoding == MASKS_WITH_ALPHA ||
                          FILE_HEADER_BYTES + header->size >= MASKS_AT + sizeof masks;
    for (int i = 0; i < 4; i++) {
        if (header->encoding != PLAIN)
            masks[i] = i < 3 || has_alpha_mask ? number_at(file, MASKS_AT + 4 * (size_t)i, 4) : 0;
        else if (header->bits == 16)
            masks[i] = i < 3 ? 0x7c00 >> 5 * i : 0;
    }
    int pixel_bytes = (int)header->bits / 8;
    for (uint32_t y = 0; y < header->height; y++) {
        const uint8_t *next = file->bytes + header->pixels_at + y * row_bytes(header);
        sc_color *row = picture->pixels + row_start(header, y);
        for (uint32_t x = 0; x < header->width; x++, next += pixel_bytes) {
            uint32_t pixel = little_endian(next, pixel_bytes);
            row[x] = SC_RGBA(channel_of(pixel, masks[0]), channel_of(pixel, masks[1]),
                             channel_of(pixel, masks[2]), channel_of(pixel, masks[3]));
        }
    }
    image_drop_empty_alpha(picture);
}

bool image_decode_bmp(const asset_file *file, decoded_image *picture, sc_error *error) {
    bmp_header header = read_header(file);
    if (header.size < OLD_HEADER_BYTES || header.pixels_at > file->size ||
        header.pixels_at < FILE_HEADER_BYTES + (uint64_t)header.size)
        return format_fail_damaged(file->name, "it is cut short, or its header is wrong", error);
    if (!is_supported(&header))
        return fail_unsupported(
            error,
            "%s is a BMP of %u bits with compression %u, which Scanout does not "
            "read; save it with 24 bits and none, or as PNG",
            file->name, header.bits, header.encoding);
    image_plan plan = {header.width, header.height, .is_indexed = header.bits <= 8};
    if (!image_check_plan(file->name, plan, error))
        return false;
    const uint8_t *data = file->bytes + header.pixels_at;
    size_t size = file->size - header.pixels_at;
    bool has_runs = header.encoding == RUNS_OF_8 || header.encoding == RUNS_OF_4;
    /* The last row need not be padded. */
    if (!has_runs &&
        size < (header.height - 1) * row_bytes(&header) + (header.width * header.bits + 7) / 8)
        return format_fail_damaged(file->name, CUT_SHORT, error);
    if (!image_allocate(picture, file->name, plan, error))
        return false;

    if (!plan.is_indexed) {
        read_colors(file, &header, picture);
        return true;
    }
    if (!has_runs)
        read_indices(data, &header, picture->indices);
    else if (!read_runs(data, size, &header, picture->indices))
        return format_fail_damaged(file->name, CUT_SHORT, error);
    read_palette(file, &header, picture);
    image_apply_palette(picture);
    return true;
}
