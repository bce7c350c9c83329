/* From a game's pixel formats to premultiplied ARGB. */
#include "engine/render/kernels/kernels.h"
#include "engine/render/kernels/pixels.h"

SIMD_INLINE simd_u32 premultiply(simd_u32 pixels) {
    simd_wide product = wide_mul(simd_widen(pixels | ALPHA_BITS), simd_spread_low(pixels >> 24));
    product = wide_add(product, wide_splat(128));
    return simd_narrow(wide_high_bytes(wide_add(product, wide_high_bytes(product))));
}

/* Each channel's top bits are repeated below it, so that white stays white. */
SIMD_INLINE simd_u32 expand_565(simd_u32 bits) {
    simd_u32 red_blue = (bits & 0xf800) << 8 | (bits & 0x001f) << 3, green = (bits & 0x07e0) << 5;
    return ALPHA_BITS | red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x0300);
}

SIMD_INLINE simd_u32 expand_1555(simd_u32 bits) {
    simd_u32 tops = (bits & 0x7c00) << 9 | (bits & 0x03e0) << 6 | (bits & 0x001f) << 3;
    return ALPHA_BITS | tops | (tops >> 5 & 0x070707);
}

SIMD_INLINE simd_u32 convert(const void *from, sc_pixel_format format) {
    if (format == SC_PIXELS_ARGB8888)
        return premultiply(simd_load(from));
    typedef uint16_t half_vector __attribute__((vector_size(SIMD_BYTES / 2)));
    half_vector packed;
    memcpy(&packed, from, sizeof packed);
    simd_u32 bits = __builtin_convertvector(packed, simd_u32);
    return format == SC_PIXELS_RGB565 ? expand_565(bits) : expand_1555(bits);
}

SIMD_INLINE void convert_row(uint32_t *to, const char *from, int count, sc_pixel_format format) {
    size_t pixel_bytes = format == SC_PIXELS_ARGB8888 ? 4 : 2;
    int x = 0;
    for (; x + SIMD_LANES <= count; x += SIMD_LANES)
        simd_store(to + x, convert(from + x * pixel_bytes, format));
    if (x < count) {
        char last[SIMD_BYTES] = {0};
        memcpy(last, from + x * pixel_bytes, (count - x) * pixel_bytes);
        simd_store(to + x, convert(last, format));
    }
}

void SIMD_NAME(render_import_row)(uint32_t *to, const void *from, int count, sc_pixel_format format,
                                  const uint32_t *palette) {
    switch (format) {
    case SC_PIXELS_ARGB8888:
        convert_row(to, from, count, SC_PIXELS_ARGB8888);
        break;
    case SC_PIXELS_RGB565:
        convert_row(to, from, count, SC_PIXELS_RGB565);
        break;
    case SC_PIXELS_XRGB1555:
        convert_row(to, from, count, SC_PIXELS_XRGB1555);
        break;
    case SC_PIXELS_XRGB8888:
        memmove(to, from, count * sizeof *to);
        break;
    case SC_PIXELS_PALETTE8:
        for (int x = 0; x < count; x++)
            to[x] = palette[((const uint8_t *)from)[x]];
    }
}
