/* Textures and fogs what the opaque triangles left in a tile, each pixel once. */
#include "engine/render/kernels/shade.h"

enum { STRIDE = ABREAST * SIMD_LANES };

typedef enum reading { READ_NOTHING, READ_NEAREST, READ_BILINEAR } reading;

typedef struct shader {
    reading reads;
    bool has_fog;
    texture_reader reader;
    simd_wide fog_color;
} shader;

SIMD_INLINE simd_u32 samplers_at(const uint32_t *colors) {
    return simd_load(colors + TILE_DEPTHS_AT) & SAMPLER_BITS;
}

SIMD_INLINE bool is_all(const uint32_t *colors, uint32_t number) {
    return simd_low_bytes_are(colors + TILE_DEPTHS_AT, 1, number);
}

SIMD_INLINE simd_u32 shade(const shader *with, simd_u32 colors, const uint32_t *offsets,
                           simd_u32 texcoords) {
    simd_wide pixels = simd_widen(colors);
    if (with->reads != READ_NOTHING) {
        simd_wide lit = wide_mul(
            texture_read_at(&with->reader, offsets, texcoords, with->reads == READ_BILINEAR),
            wide_factors(colors));
        if (!with->has_fog)
            return simd_narrow_high(lit) | ALPHA_BITS;
        pixels = wide_high_bytes(lit);
    }
    if (!with->has_fog)
        return colors | ALPHA_BITS;
    simd_u16 visibility = (simd_u16)colors >> 8;
    visibility += visibility >> 7;
    return shade_through(with->fog_color, pixels, simd_spread_high((simd_u32)visibility)) |
           ALPHA_BITS;
}

SIMD_INLINE void find_offsets(const shader *with, const uint32_t *at,
                              simd_spilled offsets[ABREAST]) {
    if (with->reads == READ_NOTHING)
        return;
#pragma GCC unroll 2
    for (ptrdiff_t i = 0; i < ABREAST; i++)
        simd_spill(&offsets[i], texture_offsets(&with->reader, simd_load(at + i * SIMD_LANES +
                                                                         TILE_TEXCOORDS_AT)));
}

SIMD_INLINE simd_u32 shade_at(const shader *with, const uint32_t *at, const simd_spilled *offsets) {
    return shade(with, simd_load(at), offsets->lanes, simd_load(at + TILE_TEXCOORDS_AT));
}

SIMD_INLINE bool is_stride_all(const uint32_t *at, const uint32_t *end, uint32_t number) {
    const uint32_t *last = at + STRIDE - SIMD_LANES;
    bool are_alike = simd_low_bytes_are(at + TILE_DEPTHS_AT, ABREAST, number);
    return are_alike & (last < end);
}

/* For a core that runs in order. Offsets are found a step ahead, among the other work. */
SIMD_INLINE uint32_t *shade_abreast(shader with, uint32_t number, uint32_t *at,
                                    const uint32_t *end) {
    simd_spilled offsets[ABREAST];
    find_offsets(&with, at, offsets);
    for (bool goes_on = is_stride_all(at, end, number); goes_on; at += STRIDE) {
        goes_on = is_stride_all(at + STRIDE, end, number);
        simd_u32 shaded[ABREAST];
#pragma GCC unroll 2
        for (ptrdiff_t i = 0; i < ABREAST; i++)
            shaded[i] = shade_at(&with, at + i * SIMD_LANES, &offsets[i]);
        find_offsets(&with, at + STRIDE, offsets);
#pragma GCC unroll 2
        for (ptrdiff_t i = 0; i < ABREAST; i++)
            simd_store(at + i * SIMD_LANES, shaded[i]);
    }
    if (at < end && is_all(at, number)) {
        simd_store(at, shade_at(&with, at, offsets));
        at += SIMD_LANES;
    }
    return at;
}

/* For a core that looks ahead by itself, which is faster if all offsets are found first. */
SIMD_INLINE uint32_t *shade_singly(shader with, uint32_t number, uint32_t *at,
                                   const uint32_t *end) {
    _Alignas(SIMD_BYTES) uint32_t offsets[TILE_WIDTH];
    ptrdiff_t count = 0, most = end - at;
    do {
        if (with.reads != READ_NOTHING)
            simd_store(offsets + count,
                       texture_offsets(&with.reader, simd_load(at + count + TILE_TEXCOORDS_AT)));
        count += SIMD_LANES;
    } while (count < most && is_all(at + count, number));

    for (ptrdiff_t x = 0; x < count; x += SIMD_LANES)
        simd_store(at + x, shade(&with, simd_load(at + x), offsets + x,
                                 simd_load(at + x + TILE_TEXCOORDS_AT)));
    return at + count;
}

/* Goes on for as long as whole vectors are of the one sampler. Either way, the processor has no
 * long chain from texcoords to texels to wait for. */
SIMD_INLINE uint32_t *shade_run(shader with, reading reads, bool has_fog, uint32_t number,
                                uint32_t *at, const uint32_t *end) {
    with.reads = reads;
    with.has_fog = has_fog;
    return ABREAST > 1 ? shade_abreast(with, number, at, end) : shade_singly(with, number, at, end);
}

SIMD_INLINE shader shader_for(const scene_tile *stage, uint32_t number) {
    const sampler *shown = &stage->samplers[number];
    const fog_ramp *fog = &stage->scene->fog;
    shader made = {.has_fog = fog->slope != 0, .fog_color = simd_widen(simd_splat(fog->color))};
    if (shown->texture) {
        made.reads = shown->is_bilinear ? READ_BILINEAR : READ_NEAREST;
        made.reader = texture_reader_for(shown->texture);
    }
    return made;
}

static uint32_t *resolve_run(const scene_tile *stage, uint32_t number, uint32_t *at,
                             const uint32_t *end) {
    shader with = shader_for(stage, number);
    if (with.reads == READ_BILINEAR)
        return with.has_fog ? shade_run(with, READ_BILINEAR, true, number, at, end)
                            : shade_run(with, READ_BILINEAR, false, number, at, end);
    if (with.reads == READ_NEAREST)
        return with.has_fog ? shade_run(with, READ_NEAREST, true, number, at, end)
                            : shade_run(with, READ_NEAREST, false, number, at, end);
    return shade_run(with, READ_NOTHING, true, number, at, end);
}

static void resolve_mixed(const scene_tile *stage, uint32_t *at) {
    simd_u32 numbers = samplers_at(at), colors = simd_load(at), result = colors;
    unsigned waiting = SIMD_ALL_LANES & ~simd_sign_bits(numbers == SAMPLER_FINISHED);
    while (waiting) {
        uint32_t number = at[TILE_DEPTHS_AT + __builtin_ctz(waiting)] & SAMPLER_BITS;
        simd_i32 is_its = numbers == number;
        shader with = shader_for(stage, number);
        /* The other lanes' texcoords may be outside this sampler's texture. */
        simd_u32 texcoords = simd_load(at + TILE_TEXCOORDS_AT) & (simd_u32)is_its;
        simd_spilled room;
        const uint32_t *offsets = simd_spill(&room, texture_offsets(&with.reader, texcoords));
        /* The dearest case gets code of its own, with no branch to wait at. */
        simd_u32 shaded = with.reads == READ_BILINEAR && with.has_fog
                              ? shade(&(shader){READ_BILINEAR, true, with.reader, with.fog_color},
                                      colors, offsets, texcoords)
                              : shade(&with, colors, offsets, texcoords);
        result = simd_select(is_its, shaded, result);
        waiting &= ~simd_sign_bits(is_its);
    }
    simd_store(at, result);
}

void scene_resolve(scene_tile *stage) {
    pixel_box area = stage->area;
    for (int y = area.top; y < area.bottom; y++) {
        uint32_t *row = tile_pixel(stage->canvas, 0, y);
        uint32_t *at = row + (area.left & -SIMD_LANES), *end = row + area.right;
        while (at < end) {
            uint32_t number = at[TILE_DEPTHS_AT] & SAMPLER_BITS;
            if (!is_all(at, number)) {
                resolve_mixed(stage, at);
                at += SIMD_LANES;
            } else if (number == SAMPLER_FINISHED) {
                at += SIMD_LANES;
                while (is_stride_all(at, end, SAMPLER_FINISHED))
                    at += STRIDE;
            } else {
                at = resolve_run(stage, number, at, end);
            }
        }
    }
}
