/* Rectangles of one colour, and of texels copied one for one. */
#include "engine/render/kernels/flat.h"

enum { UNROLLED = 4 * SIMD_LANES };

typedef enum brush_kind { BRUSH_COLOR, BRUSH_PLAIN, BRUSH_FORCED, BRUSH_TINTED } brush_kind;

/* `kind` and `blend` are constants wherever this is inlined, which makes a loop for each pair. */
typedef struct brush {
    brush_kind kind;
    sc_blend blend;
    simd_u32 color; /* or the forced alpha */
    simd_wide tint;
} brush;

SIMD_INLINE void paint_vector(uint32_t *to, const uint32_t *from, int x, const brush *with) {
    simd_u32 over = with->kind == BRUSH_COLOR ? with->color : simd_load(from + x);
    if (with->kind == BRUSH_FORCED || with->kind == BRUSH_TINTED)
        over |= with->color;
    if (with->kind == BRUSH_TINTED)
        over = pixels_tint(over, with->tint);
    pixels_paint(to + x, over, with->blend);
}

/* Strips of a fixed width, from top to bottom, leave only one loop whose end is hard to guess. */
SIMD_INLINE void paint_strip(const tile_part *part, const texel_source *source, int x, int vectors,
                             const brush *with) {
    uint32_t *to = part->rows->colors + part->x + x;
    const uint32_t *from = with->kind == BRUSH_COLOR ? to : source->texels + x;
    ptrdiff_t pitch = with->kind == BRUSH_COLOR ? 0 : source->pitch;
    for (int rows = part->height; rows > 0; rows--, to += TILE_ROW_WORDS, from += pitch) {
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++)
            paint_vector(to, from, i * SIMD_LANES, with);
    }
}

SIMD_INLINE void paint_last_columns(const tile_part *part, const texel_source *source, int x,
                                    const brush *with) {
    uint32_t *to = part->rows->colors + part->x + x;
    const uint32_t *from = with->kind == BRUSH_COLOR ? to : source->texels + x;
    ptrdiff_t pitch = with->kind == BRUSH_COLOR ? 0 : source->pitch;
    simd_i32 is_inside = simd_lanes() < part->width - x;
    for (int rows = part->height; rows > 0; rows--, to += TILE_ROW_WORDS, from += pitch) {
        simd_u32 before = simd_load(to);
        paint_vector(to, from, 0, with);
        simd_store(to, simd_select(is_inside, simd_load(to), before));
    }
}

SIMD_INLINE void paint(const tile_part *part, const texel_source *source, brush with) {
    int x = 0, width = part->width;
    /* Past the tile's edge, there is nothing to spoil. */
    if (part->x + width == TILE_WIDTH)
        width += -width & (SIMD_LANES - 1);
    bool is_common = with.kind != BRUSH_TINTED && with.blend != SC_BLEND_MULTIPLY;
    for (; is_common && x + UNROLLED <= width; x += UNROLLED)
        paint_strip(part, source, x, UNROLLED / SIMD_LANES, &with);
    for (; x + SIMD_LANES <= width; x += SIMD_LANES)
        paint_strip(part, source, x, 1, &with);
    if (x < width)
        paint_last_columns(part, source, x, &with);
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
    default:
        paint(part, source, (brush){with.kind, SC_BLEND_OPAQUE, with.color, with.tint});
    }
}

void flat_fill(const tile_part *part, uint32_t color, sc_blend blend) {
    paint_blended(part, NULL,
                  (brush){.kind = BRUSH_COLOR, .blend = blend, .color = simd_splat(color)});
}

void flat_copy(const tile_part *part, const texel_source *source, uint32_t tint, sc_blend blend) {
    simd_u32 forced = simd_splat(source->forced_alpha);
    if (tint == SC_WHITE && blend == SC_BLEND_ALPHA && !source->forced_alpha)
        paint(part, source, (brush){.kind = BRUSH_PLAIN, .blend = SC_BLEND_ALPHA});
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
    if (blit->tint == SC_WHITE && blit->header.blend == SC_BLEND_ALPHA)
        paint(&part, &source, (brush){.kind = BRUSH_PLAIN, .blend = SC_BLEND_ALPHA});
    else
        flat_copy(&part, &source, blit->tint, blit->header.blend);
}
