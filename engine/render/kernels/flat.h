/* The 2D kernels. They draw whole vectors, but change nothing past a row's end. */
#ifndef ENGINE_RENDER_KERNELS_FLAT_H
#define ENGINE_RENDER_KERNELS_FLAT_H

#include "engine/render/kernels/pixels.h"
#include "engine/render/kernels/visibility.h"

#define flat_fill SIMD_NAME(flat_fill)
#define flat_copy SIMD_NAME(flat_copy)
#define flat_draw_blit SIMD_NAME(flat_draw_blit)
#define flat_draw_cells SIMD_NAME(flat_draw_cells)
#define flat_draw_sprite SIMD_NAME(flat_draw_sprite)
#define flat_draw_mirrored SIMD_NAME(flat_draw_mirrored)
#define flat_draw_gradient SIMD_NAME(flat_draw_gradient)
#define flat_draw_stroke SIMD_NAME(flat_draw_stroke)
#define flat_draw_polygon SIMD_NAME(flat_draw_polygon)
#define flat_draw_path SIMD_NAME(flat_draw_path)
#define flat_draw_triangle SIMD_NAME(flat_draw_triangle)

enum { CELL_VECTORS = CELL_WIDTH / SIMD_LANES };

/* The part of an order's area that is in a tile. */
typedef struct tile_part {
    uint32_t *corner;
    int width, height;
    int skipped_x, skipped_y; /* of the order's area */
} tile_part;

SIMD_INLINE tile_part tile_part_of(tile *canvas, pixel_box area) {
    int left = max_int(area.left, canvas->area.left), top = max_int(area.top, canvas->area.top);
    return (tile_part){tile_pixel(canvas, left - canvas->area.left, top - canvas->area.top),
                       min_int(area.right, canvas->area.right) - left,
                       min_int(area.bottom, canvas->area.bottom) - top, left - area.left,
                       top - area.top};
}

/* Columns `first` up to `end` of one of a part's rows. */
SIMD_INLINE tile_part tile_span_of(const tile_part *part, int y, int first, int end) {
    return (tile_part){part->corner + y * TILE_ROW_WORDS + first, end - first, .height = 1};
}

/* The same plane, given at the part's first pixel. */
SIMD_INLINE flat_plane plane_in_part(flat_plane plane, const tile_part *part) {
    plane.origin += plane.across * (float)part->skipped_x + plane.down * (float)part->skipped_y;
    return plane;
}

/* The columns and the row are counted from the corner of the order's area. */
SIMD_INLINE simd_f32 plane_along_row(flat_plane plane, simd_f32 columns, int row) {
    return simd_linear(columns, plane.across, plane.origin + plane.down * (float)row);
}

void flat_fill(const tile_part *part, uint32_t color, sc_blend blend);
/* Reads up to a vector past each row of `source`. */
void flat_copy(const tile_part *part, const texel_source *source, uint32_t tint, sc_blend blend);

/* `area` is within the order's. */
void flat_draw_blit(tile *canvas, const blit_order *blit, pixel_box area);
void flat_draw_cells(tile *canvas, const blit_order *blit, const shown_cells *cells);
void flat_draw_sprite(tile *canvas, const sprite_order *placed);
void flat_draw_mirrored(tile *canvas, const mirrored_order *mirrored);
void flat_draw_gradient(tile *canvas, const gradient_order *gradient);
void flat_draw_stroke(tile *canvas, const stroke_order *stroke);
void flat_draw_polygon(tile *canvas, const polygon_order *polygon);
void flat_draw_path(tile *canvas, const path_tile *part);
void flat_draw_triangle(tile *canvas, const triangle_order *triangle);

#endif
