/* Textures and fogs what the opaque triangles left in a tile, each pixel once. */
#include "engine/render/kernels/shade.h"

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

SIMD_INLINE bool is_all(const uint32_t *colors, simd_u32 number) {
    return simd_sign_bits(samplers_at(colors) == number) == SIMD_ALL_LANES;
}

SIMD_INLINE simd_u32 shade(const shader *with, simd_u32 colors, const uint32_t *offsets,
                           simd_u32 texcoords) {
    simd_wide pixels = simd_widen(colors);
    if (with->reads != READ_NOTHING)
        pixels = wide_tint(
            texture_read_at(&with->reader, offsets, texcoords, with->reads == READ_BILINEAR),
            wide_factors(colors));
    if (with->has_fog) {
        simd_u16 visibility = simd_alphas(colors);
        visibility += visibility >> 7;
        pixels = wide_mix(with->fog_color, pixels,
                          simd_interleave((simd_u32)visibility, (simd_u32)visibility));
    }
    return simd_narrow(pixels) | ALPHA_BITS;
}

/* Goes on for as long as whole vectors are of the one sampler. Finding all offsets first leaves
 * the processor no long chain from texcoords to texels to wait for. */
SIMD_INLINE uint32_t *shade_run(shader with, reading reads, bool has_fog, uint32_t number,
                                uint32_t *at, const uint32_t *end) {
    _Alignas(SIMD_BYTES) uint32_t offsets[TILE_WIDTH];
    ptrdiff_t count = 0, most = end - at;
    do {
        if (reads != READ_NOTHING)
            simd_store(offsets + count,
                       texture_offsets(&with.reader, simd_load(at + count + TILE_TEXCOORDS_AT)));
        count += SIMD_LANES;
    } while (count < most && is_all(at + count, simd_splat(number)));

    with.reads = reads;
    with.has_fog = has_fog;
    for (ptrdiff_t x = 0; x < count; x += SIMD_LANES)
        simd_store(at + x, shade(&with, simd_load(at + x), offsets + x,
                                 simd_load(at + x + TILE_TEXCOORDS_AT)));
    return at + count;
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
        result = simd_select(is_its, shade(&with, colors, offsets, texcoords), result);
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
            if (!is_all(at, simd_splat(number))) {
                resolve_mixed(stage, at);
                at += SIMD_LANES;
            } else if (number == SAMPLER_FINISHED) {
                do
                    at += SIMD_LANES;
                while (at < end && is_all(at, simd_splat(SAMPLER_FINISHED)));
            } else {
                at = resolve_run(stage, number, at, end);
            }
        }
    }
}
