/* The code that is compiled once for each instruction set. All builds give the same bits. */
#ifndef ENGINE_RENDER_KERNELS_KERNELS_H
#define ENGINE_RENDER_KERNELS_KERNELS_H

#include "engine/render/kernels/taps.h"
#include "engine/render/kernels/tile.h"
#include "engine/render/kernels/vertices.h"
#include "engine/render/kernels/visibility.h"
#include "engine/render/render.h"

enum { BORDER_COUNT = 4 };

/* `to` has room for whole vectors, and may be `from`. */
typedef void import_row_kernel(uint32_t *to, const void *from, int count, sc_pixel_format format,
                               const uint32_t *palette);
/* The batch has room for whole vectors. */
typedef void transform_kernel(const meshlet *part, const vertex_transform *transform,
                              vertex_batch *batch, clip_space *positions);
typedef void draw_tile_kernel(tile *canvas, bin_cursor cursor, bool starts_black);
typedef void draw_as_planned_kernel(tile *canvas, const tile_plan *plan, bool starts_black);
/* With a target, whose placement must be plain, the rows go straight there and not into the tile.
 */
typedef void scale_tile_kernel(tile *canvas, const image *picture, const scaler_taps *taps,
                               const render_target *target);
typedef void write_tile_kernel(const tile *canvas, const render_target *target);
typedef void write_border_kernel(int side, const render_target *target);

typedef struct render_kernels {
    import_row_kernel *import_row;
    pose_kernel *pose_meshlet;
    transform_kernel *transform_vertices;
    draw_tile_kernel *draw_tile;
    draw_as_planned_kernel *draw_as_planned; /* its second half, after visibility_plan */
    scale_tile_kernel *scale_tile;
    write_tile_kernel *write_tile;
    write_border_kernel *write_border;
} render_kernels;

SIMD_DECLARE(const render_kernels, render_kernel_table);

/* Each draws the scene that starts at the cursor. */
typedef struct scene_kernels {
    void (*draw)(tile *canvas, bin_cursor *cursor); /* it steps past the scene */
    void (*draw_shadow)(tile *canvas, bin_cursor cursor, const shadow_map *map);
} scene_kernels;

SIMD_DECLARE(const scene_kernels, scene_kernel_table);

#ifdef SIMD_LEVEL
import_row_kernel SIMD_NAME(render_import_row);
pose_kernel SIMD_NAME(render_pose_meshlet);
transform_kernel SIMD_NAME(render_transform_vertices);
scale_tile_kernel SIMD_NAME(render_scale_tile);
write_tile_kernel SIMD_NAME(render_write_tile);
write_border_kernel SIMD_NAME(render_write_border);
void SIMD_NAME(render_write_row)(const render_target *target, int x, int y, const uint32_t *line,
                                 int count);
#endif

#endif
