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
        simd_u32 over[WIDEST_STRIP];
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++)
            over[i] = brush_at(with, from + i * SIMD_LANES);
        if (is_ragged)
            over[vectors - 1] =
                with->blend == SC_BLEND_OPAQUE
                    ? simd_select(is_inside, over[vectors - 1], simd_load(to + last))
                    : over[vectors - 1] & (simd_u32)is_inside;
        pixels_paint_row(to, over, vectors, with->blend);
    }
}

/* The commonest brushes get a loop for each width of strip. */
SIMD_INLINE void paint(const tile_part *part, const texel_source *source, brush with) {
    bool is_common =
        with.kind == BRUSH_TINTED ? with.blend == SC_BLEND_ALPHA : with.blend < SC_BLEND_MULTIPLY;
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

void flat_draw_blit(tile *canvas, const blit_order *blit, pixel_box area) {
    tile_part part = tile_part_of(canvas, area);
    texel_source source = blit->source;
    source.texels += (ptrdiff_t)(part.skipped_y + area.top - blit->header.area.top) * source.pitch +
                     (part.skipped_x + area.left - blit->header.area.left);
    if (is_plain(blit->tint, blit->header.blend)) {
        paint_plain(&part, &source);
        return;
    }
    /* Copies, or taking their addresses would keep the plain case from using registers. */
    flat_copy(&(tile_part){part.corner, part.width, part.height, 0, 0},
              &(texel_source){source.texels, source.pitch, .is_opaque = source.is_opaque},
              blit->tint, blit->header.blend);
}

/* ---- A blit, cell by cell: see visibility.h ---- */

enum {
    CELL_BYTES = CELL_WIDTH * sizeof(uint32_t),
    CELLS_ABREAST = SIMD_ABREAST > CELL_VECTORS ? SIMD_ABREAST / CELL_VECTORS : 1
};

typedef struct cell_column {
    char *to;
    const char *from;
    size_t to_pitch, from_pitch;
    simd_u32 is_inside[CELL_VECTORS];
} cell_column;

/* Short of rows, it paints one twice. That does no harm, as all are read before any is written. */
SIMD_INLINE void paint_cells(const cell_column *column, uint64_t rows, bool is_ragged,
                             const brush *with) {
    while (rows) {
        uint32_t *to[CELLS_ABREAST];
        simd_u32 painted[CELLS_ABREAST][CELL_VECTORS];
        uint64_t next = rows;
#pragma GCC unroll 2
        for (int cell = 0; cell < CELLS_ABREAST; cell++) {
            size_t y = __builtin_ctzll(next);
            rows &= rows - 1;
            next = rows ? rows : next;
            const uint32_t *from = (const uint32_t *)(column->from + y * column->from_pitch);
            to[cell] = (uint32_t *)(column->to + y * column->to_pitch);
            __asm__("" : "+r"(from), "+r"(to[cell])); /* or each vector gets a sum of its own */
#pragma GCC unroll 8
            for (ptrdiff_t i = 0; i < CELL_VECTORS; i++) {
                simd_u32 over = brush_at(with, from + i * SIMD_LANES);
                painted[cell][i] =
                    pixels_blend(simd_load(to[cell] + i * SIMD_LANES),
                                 is_ragged ? over & column->is_inside[i] : over, with->blend);
            }
        }
#pragma GCC unroll 2
        for (int cell = 0; cell < CELLS_ABREAST; cell++)
            pixels_store_row(to[cell], painted[cell], CELL_VECTORS);
    }
}

void flat_draw_cells(tile *canvas, const blit_order *blit, const shown_cells *cells) {
    pixel_box area = blit->header.area;
    int left = max_int(area.left, canvas->area.left),
        right = min_int(area.right, canvas->area.right);
    int x = left & -CELL_WIDTH;
    ptrdiff_t pitch = blit->source.pitch;
    const uint32_t *from =
        blit->source.texels + (canvas->area.top - area.top) * pitch + (x - area.left);
    cell_column column = {(char *)tile_pixel(canvas, x - canvas->area.left, 0), (const char *)from,
                          TILE_ROW_WORDS * sizeof *from, .from_pitch = pitch * sizeof *from};
    __asm__("" : "+r"(column.to_pitch)); /* or one multiplication becomes five shifts and sums */
    const brush plain = {BRUSH_PLAIN, .blend = SC_BLEND_ALPHA},
                copy = {BRUSH_PLAIN, .blend = SC_BLEND_OPAQUE};
    for (uint32_t tint = blit->tint; x < right;
         x += CELL_WIDTH, column.to += CELL_BYTES, column.from += CELL_BYTES, cells++) {
        if (tint == SC_WHITE && x >= left && x + CELL_WIDTH <= right) {
            paint_cells(&column, cells->blended, false, &plain);
            paint_cells(&column, cells->copied, false, &copy);
            continue;
        }
#pragma GCC unroll 8
        for (int i = 0; i < CELL_VECTORS; i++) {
            simd_i32 columns = simd_lanes() + (x + i * SIMD_LANES);
            column.is_inside[i] = (simd_u32)((columns >= left) & (columns < right));
        }
        if (tint == SC_WHITE)
            paint_cells(&column, cells->blended | cells->copied, true, &plain);
        else
            paint_cells(
                &column, cells->blended | cells->copied, true,
                &(brush){BRUSH_TINTED, SC_BLEND_ALPHA, .tint = wide_factors(simd_splat(tint))});
    }
}
