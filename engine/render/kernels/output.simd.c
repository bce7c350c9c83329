/* From a finished tile to the surface: turned, scaled and converted in one pass. The surface may
 * be write-combined, so each of its bytes is written once, in order, and none is read. */
#include "engine/base/prefetch.h"
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/layout.h"
#include "engine/render/kernels/pixels.h"

enum {
    LINE_PIXELS = 512,
    LINE_ROOM = LINE_PIXELS + SIMD_ABREAST * SIMD_MAX_LANES,
    CACHE_LINE_PIXELS = CACHE_LINE_BYTES / 4,
    DITHER = 4
};

SIMD_INLINE void stream_line(void *to, const void *from, uint32_t forced_bits) {
#pragma GCC unroll 4
    for (int i = 0; i < CACHE_LINE_BYTES; i += SIMD_BYTES)
        simd_stream((char *)to + i, simd_load((const char *)from + i) | forced_bits);
}

/* Streams only whole cache lines: mixing the two kinds of store in one is very slow. */
static void stream_bytes(char *to, const char *from, size_t count) {
    size_t done = -(uintptr_t)to & (CACHE_LINE_BYTES - 1);
    if (done + CACHE_LINE_BYTES > count) {
        memcpy(to, from, count);
        return;
    }
    if (done)
        memcpy(to, from, done);
    for (; done + CACHE_LINE_BYTES <= count; done += CACHE_LINE_BYTES)
        stream_line(to + done, from + done, 0);
    if (done < count)
        memcpy(to + done, from + done, count - done);
}

SIMD_INLINE size_t offset_of(const kif_surface *surface, int x, int y) {
    return y * surface->pitch + (size_t)x * kif_pixel_bytes(surface->format);
}

static void write_bytes(const render_target *target, int x, int y, const void *bytes, int pixels) {
    size_t offset = offset_of(&target->surface, x, y);
    size_t count = (size_t)pixels * kif_pixel_bytes(target->surface.format);
    stream_bytes((char *)target->surface.pixels + offset, bytes, count);
    if (target->mirror)
        memcpy((char *)target->mirror + offset, bytes, count);
}

/* Bayer's pattern, scaled to the bits that each channel loses. */
#define THRESHOLD(rank) ((rank) / 2 * 0x010001 + (rank) / 4 * 0x0100)
#define THRESHOLDS(a, b, c, d) THRESHOLD(a), THRESHOLD(b), THRESHOLD(c), THRESHOLD(d)
#define THRESHOLD_ROW(...) \
    { THRESHOLDS(__VA_ARGS__), THRESHOLDS(__VA_ARGS__), THRESHOLDS(__VA_ARGS__) }

/* Undoing the repeated top bits first leaves no pattern on a colour that RGB565 can show. */
static void to_rgb565(uint16_t *to, const uint32_t *from, int count, int x, int y) {
    typedef uint16_t half_vector __attribute__((vector_size(SIMD_BYTES / 2)));
    static const uint32_t thresholds[DITHER][DITHER + SIMD_MAX_LANES] = {
        THRESHOLD_ROW(0, 8, 2, 10), THRESHOLD_ROW(12, 4, 14, 6), THRESHOLD_ROW(3, 11, 1, 9),
        THRESHOLD_ROW(15, 7, 13, 5)};
    const uint32_t *row = thresholds[(unsigned)y % DITHER];
    for (int i = 0; i < count; i += SIMD_LANES) {
        simd_u32 pixels = simd_load(from + i);
        pixels -= (pixels >> 5 & 0x070007) | (pixels >> 6 & 0x0300);
        pixels += simd_load(row + (unsigned)(x + i) % DITHER);
        pixels = (pixels >> 8 & 0xf800) | (pixels >> 5 & 0x07e0) | (pixels >> 3 & 0x001f);
        half_vector packed = __builtin_convertvector(pixels, half_vector);
        memcpy(to + i, &packed, sizeof packed);
    }
}

/* Each pixel's fourth byte is overwritten by the next pixel. */
static void to_rgb888(char *to, const uint32_t *from, int count) {
    for (int i = 0; i < count; i++)
        memcpy(to + 3 * i, from + i, sizeof *from);
}

/* `line` can be read in whole vectors. */
static void write_line(const render_target *target, int x, int y, const uint32_t *line, int count) {
    uint32_t converted[LINE_ROOM];
    if (target->surface.format == KIF_RGB565) {
        to_rgb565((uint16_t *)converted, line, count, x, y);
    } else if (target->surface.format == KIF_RGB888) {
        to_rgb888((char *)converted, line, count);
    } else {
        for (int i = 0; i < count; i += SIMD_LANES)
            simd_store(converted + i, simd_load(line + i) | ALPHA_BITS);
    }
    write_bytes(target, x, y, converted, count);
}

SIMD_INLINE void store_opaque(uint32_t *to, const uint32_t *line, ptrdiff_t x, ptrdiff_t end) {
    for (; x + SIMD_LANES <= end; x += SIMD_LANES)
        simd_store(to + x, simd_load(line + x) | ALPHA_BITS);
    for (; x < end; x++)
        to[x] = line[x] | ALPHA_BITS;
}

static void write_unaligned(uint32_t *to, const uint32_t *line, int count) {
    ptrdiff_t done = min_int((int)(-(uintptr_t)to % CACHE_LINE_BYTES / sizeof *to), count);
    store_opaque(to, line, 0, done);
    for (; done + CACHE_LINE_PIXELS <= count; done += CACHE_LINE_PIXELS)
        stream_line(to + done, line + done, ALPHA_BITS);
    store_opaque(to, line, done, count);
}

/* The usual cases need no converted copy. */
SIMD_INLINE void write_row(const render_target *target, int x, int y, const uint32_t *line,
                           int count) {
    char *to = (char *)target->surface.pixels + offset_of(&target->surface, x, y);
    size_t bytes = count * sizeof *line;
    bool is_direct = target->surface.format == KIF_XRGB8888 && !target->mirror;
    if (is_direct && ((uintptr_t)to | bytes) % CACHE_LINE_BYTES == 0) {
        for (const char *end = to + bytes; to < end;
             to += CACHE_LINE_BYTES, line += CACHE_LINE_PIXELS)
            stream_line(to, line, ALPHA_BITS);
    } else if (is_direct && (uintptr_t)to % sizeof *line == 0) {
        write_unaligned((uint32_t *)to, line, count);
    } else {
        write_line(target, x, y, line, count);
    }
}

void SIMD_NAME(render_write_row)(const render_target *target, int x, int y, const uint32_t *line,
                                 int count) {
    write_row(target, x, y, line, count);
}

/* How far into the tile's memory the pixel's column or row is. */
static uint32_t offset_in_tile(const tile *canvas, const layout_axis *axis, int position) {
    int source = layout_source(axis, position);
    return axis->is_picture_x ? source - canvas->area.left
                              : (source - canvas->area.top) * TILE_ROW_WORDS;
}

static void write_scaled(const tile *canvas, const render_target *target, kif_box box) {
    layout_axis across = layout_across(&target->placement), down = layout_down(&target->placement);
    uint32_t columns[LINE_ROOM], line[LINE_ROOM];
    for (int i = 0; i < box.width + SIMD_ABREAST * SIMD_LANES; i++)
        columns[i] = i < box.width ? offset_in_tile(canvas, &across, box.x + i) : 0;

    uint32_t gathered = UINT32_MAX;
    for (int y = box.y; y < box.y + box.height; y++) {
        uint32_t row = offset_in_tile(canvas, &down, y);
        const uint32_t *pixels = canvas->words + row;
        for (int x = 0; row != gathered && x < box.width; x += SIMD_ABREAST * SIMD_LANES) {
            simd_u32 group[SIMD_ABREAST];
#pragma GCC unroll 4
            for (ptrdiff_t i = 0; i < SIMD_ABREAST; i++)
                group[i] = simd_gather_at(pixels, columns + x + i * SIMD_LANES);
            pixels_store_row(line + x, group, SIMD_ABREAST);
        }
        gathered = row;
        write_row(target, box.x, y, line, box.width);
    }
}

void SIMD_NAME(render_write_tile)(const tile *canvas, const render_target *target) {
    const placement *fit = &target->placement;
    kif_box box = layout_box(fit, canvas->area);
    if (fit->rotation == 0 && fit->box.width == fit->picture_width &&
        fit->box.height == fit->picture_height) {
        int left = box.x - fit->box.x - canvas->area.left;
        int top = box.y - fit->box.y - canvas->area.top;
        for (int y = 0; y < box.height; y++)
            write_row(target, box.x, box.y + y, tile_pixel(canvas, left, top + y), box.width);
    } else {
        for (int x = 0; x < box.width; x += LINE_PIXELS)
            write_scaled(
                canvas, target,
                (kif_box){box.x + x, box.y, min_int(box.width - x, LINE_PIXELS), box.height});
    }
    simd_end_streaming();
}

void SIMD_NAME(render_write_border)(int side, const render_target *target) {
    kif_box inner = placement_clip(&target->placement, target->placement.box);
    int width = target->surface.width, height = target->surface.height;
    int right = inner.x + inner.width, bottom = inner.y + inner.height;
    kif_box box = (kif_box[BORDER_COUNT]){{0, 0, width, inner.y},
                                          {0, bottom, width, height - bottom},
                                          {0, inner.y, inner.x, inner.height},
                                          {right, inner.y, width - right, inner.height}}[side];
    uint32_t black[LINE_PIXELS];
    for (int i = 0; i < LINE_PIXELS; i++)
        black[i] = target->surface.format == KIF_XRGB8888 ? SC_BLACK : 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = 0; x < box.width; x += LINE_PIXELS)
            write_bytes(target, box.x + x, y, black, min_int(box.width - x, LINE_PIXELS));
    simd_end_streaming();
}
