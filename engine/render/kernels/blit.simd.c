/* Rectangles of one colour, and of texels copied one for one. */
#include "engine/render/kernels/flat.h"

enum { WIDEST_STRIP = 4 }; /* in vectors */

typedef enum brush_kind { BRUSH_COLOR, BRUSH_PLAIN, BRUSH_FORCED, BRUSH_TINTED } brush_kind;

/* `kind` and `blend` are constants wherever this is inlined, which makes a loop for each pair. */
typedef struct brush {
    brush_kind kind;
    sc_blend blend;
    simd_u32 color; /* or the forced alpha */
    simd_wide tint;
} brush;

SIMD_INLINE simd_u32 brush_at(const brush *with, const uint32_t *from) {
    simd_u32 over = with->kind == BRUSH_COLOR ? with->color : simd_load(from);
    if (with->kind == BRUSH_FORCED || with->kind == BRUSH_TINTED)
        over |= with->color;
    return with->kind == BRUSH_TINTED ? pixels_tint(over, with->tint) : over;
}

/* A strip of a fixed width, from top to bottom, has only one loop whose end is hard to guess.
 * Its last vector may reach past the part. */
SIMD_INLINE void paint_strip(const tile_part *part, const texel_source *source, int x, int vectors,
                             bool is_ragged, const brush *with) {
    uint32_t *to = part->corner + x;
    const uint32_t *from = with->kind == BRUSH_COLOR ? to : source->texels + x;
    ptrdiff_t pitch = with->kind == BRUSH_COLOR ? 0 : source->pitch;
    int last = (vectors - 1) * SIMD_LANES;
    simd_i32 is_inside = simd_lanes() < part->width - x - last;
    for (int rows = part->height; rows > 0; rows--, to += TILE_ROW_WORDS, from += pitch) {
#pragma GCC unroll 3
        for (int i = 0; i < last; i += SIMD_LANES)
            pixels_paint(to + i, brush_at(with, from + i), with->blend);
        simd_u32 over = brush_at(with, from + last);
        if (is_ragged)
            over = with->blend == SC_BLEND_OPAQUE
                       ? simd_select(is_inside, over, simd_load(to + last))
                       : over & (simd_u32)is_inside;
        pixels_paint(to + last, over, with->blend);
    }
}

/* The commonest brushes get a loop for each width of strip. */
SIMD_INLINE void paint(const tile_part *part, const texel_source *source, brush with) {
    bool is_common = with.kind != BRUSH_TINTED && with.blend < SC_BLEND_MULTIPLY;
    int vectors = is_common ? WIDEST_STRIP : 1, x = 0;
    for (; x + vectors * SIMD_LANES <= part->width; x += vectors * SIMD_LANES)
        paint_strip(part, source, x, vectors, false, &with);
    int left = part->width - x;
    if (left <= 0)
        return;
    if (!is_common || left <= SIMD_LANES)
        paint_strip(part, source, x, 1, true, &with);
    else if (left <= 2 * SIMD_LANES)
        paint_strip(part, source, x, 2, true, &with);
    else if (left <= 3 * SIMD_LANES)
        paint_strip(part, source, x, 3, true, &with);
    else
        paint_strip(part, source, x, WIDEST_STRIP, true, &with);
}

SIMD_INLINE void paint_blended(const tile_part *part, const texel_source *source, brush with) {
    switch (with.blend) {
    case SC_BLEND_ALPHA:
        paint(part, source, (brush){with.kind, SC_BLEND_ALPHA, with.color, with.tint});
        break;
    case SC_BLEND_ADD:
        paint(part, source, (brush){with.kind, SC_BLEND_ADD, with.color, with.tint});
        break;
    case SC_BLEND_MULTIPLY:
        paint(part, source, (brush){with.kind, SC_BLEND_MULTIPLY, with.color, with.tint});
        break;
    case SC_BLEND_ERASE:
        paint(part, source, (brush){with.kind, SC_BLEND_ERASE, with.color, with.tint});
        break;
    default:
        paint(part, source, (brush){with.kind, SC_BLEND_OPAQUE, with.color, with.tint});
    }
}

void flat_fill(const tile_part *part, uint32_t color, sc_blend blend) {
    paint_blended(part, NULL,
                  (brush){.kind = BRUSH_COLOR, .blend = blend, .color = simd_splat(color)});
}

SIMD_INLINE void paint_plain(const tile_part *part, const texel_source *source) {
    paint(part, source, (brush){.kind = BRUSH_PLAIN, .blend = SC_BLEND_ALPHA});
}

static bool is_plain(uint32_t tint, sc_blend blend) {
    return tint == SC_WHITE && blend == SC_BLEND_ALPHA;
}

void flat_copy(const tile_part *part, const texel_source *source, uint32_t tint, sc_blend blend) {
    simd_u32 forced = simd_splat(forced_alpha_of(source));
    if (is_plain(tint, blend))
        paint_plain(part, source);
    else if (tint == SC_WHITE && blend == SC_BLEND_OPAQUE)
        paint(part, source,
              (brush){.kind = BRUSH_FORCED, .blend = SC_BLEND_OPAQUE, .color = forced});
    else if (tint == SC_WHITE && blend == SC_BLEND_ADD)
        paint(part, source, (brush){.kind = BRUSH_PLAIN, .blend = SC_BLEND_ADD});
    else
        paint_blended(part, source,
                      (brush){BRUSH_TINTED, blend, forced, wide_factors(simd_splat(tint))});
}

void flat_draw_blit(tile *canvas, const blit_order *blit) {
    tile_part part = tile_part_of(canvas, blit->header.area);
    texel_source source = blit->source;
    source.texels += (ptrdiff_t)part.skipped_y * source.pitch + part.skipped_x;
    if (is_plain(blit->tint, blit->header.blend)) {
        paint_plain(&part, &source);
        return;
    }
    /* Copies, or taking their addresses would keep the plain case from using registers. */
    flat_copy(&(tile_part){part.corner, part.width, part.height, 0, 0},
              &(texel_source){source.texels, source.pitch, .is_opaque = source.is_opaque},
              blit->tint, blit->header.blend);
}
