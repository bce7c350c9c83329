/* How a scene is drawn in a tile.
 *
 * Opaque triangles read no texture. Where they are nearest they leave three words for each pixel:
 *
 *     depth      the inverse depth as a float, with a sampler's number in place of the low byte
 *     texcoord   where the pixel is in that sampler's texture: see resources/image.h
 *     color      the light, and in the top byte how much shows through the fog
 *
 * One pass then resolves each pixel once, however many triangles covered it and however small
 * they were. Cut-out and blended things come last, and are painted as they are met.
 *
 * That is the fast path. A triangle on the general path leaves its style's number in the depth, and
 * its own identity in place of a colour. All else is found from that: see fragments.h. */
#ifndef ENGINE_RENDER_KERNELS_SCENE_TILE_H
#define ENGINE_RENDER_KERNELS_SCENE_TILE_H

#include "engine/render/kernels/flat.h"
#include "engine/render/kernels/vertices.h"
#include "engine/render/orders/viewpoint.h"

#define scene_add_triangles SIMD_NAME(scene_add_triangles)
#define scene_paint_triangle SIMD_NAME(scene_paint_triangle)
#define scene_draw_large_triangles SIMD_NAME(scene_draw_large_triangles)
#define scene_draw_sky SIMD_NAME(scene_draw_sky)
#define scene_shade SIMD_NAME(scene_shade)
#define scene_resolve SIMD_NAME(scene_resolve)
#define scene_paint_billboard SIMD_NAME(scene_paint_billboard)

enum {
    SAMPLER_BITS = 0xff,
    SAMPLER_FINISHED = 0, /* the colour needs nothing more */
    SAMPLER_FOG_ONLY = 1,
    FIRST_TEXTURED_SAMPLER = 2,

    ABREAST = SIMD_ABREAST > 1 ? 2 : 1, /* two vectors of a scene fill NEON's registers */

    BLOCK_SIZE = 8,
    BLOCK_COLUMNS = TILE_WIDTH / BLOCK_SIZE,
    BLOCK_ROWS = SIMD_MAX_LANES, /* room for a column of blocks in whole vectors */
    MAX_LARGE_TRIANGLES = 40,
    CACHED_TRIANGLES = 256,
    ATTRIBUTE_FOURS = 4
};
_Static_assert(TILE_HEIGHT <= BLOCK_ROWS * BLOCK_SIZE, "a byte holds a column of blocks");

/* A texture, and how it is filtered; or a style on the general path. */
typedef struct sampler {
    const image *texture;
    bool is_bilinear;
    const face_style *style;
} sampler;

/* What a triangle leaves in its pixels beside its values. */
typedef struct pixel_marks {
    uint32_t depth_key; /* see scene_depth_key */
    uint32_t identity;
} pixel_marks;

/* Four values that change evenly, given at the first pixel of a triangle's bounds. */
typedef struct quad_plane {
    simd_quad origin, across, down;
} quad_plane;

/* Not negative inside the triangle. Given at the same pixel. */
typedef struct edge_function {
    int32_t origin, across, down;
} edge_function;

/* Rows of a triangle's bounds, for each of some columns that are a block wide. */
typedef struct row_ranges {
    int32_t first[BLOCK_COLUMNS], end[BLOCK_COLUMNS];
} row_ranges;

/* Where a vector is half a column, the rows that each half touches are found too. They only save
 * work: values start on the whole column's first row, to be rounded alike on every instruction set.
 */
enum { HAS_HALF_COLUMNS = 2 * SIMD_LANES == BLOCK_SIZE };

/* A triangle that is drawn block by block, in true perspective. */
typedef struct large_triangle {
    quad_plane coords; /* inverse depth, and u and v times inverse depth */
    quad_plane color;  /* times inverse depth */
    edge_function edges[3];
    int left, top, right, bottom; /* in the tile; the last two are just outside */
    float least_inverse_depth, most_inverse_depth;
    int step_bits;  /* perspective is exact on every 2^step_bits rows, and even in between */
    int32_t detail; /* see level_for */
    const face_style *style;
    pixel_marks marks;
    bool may_cover;
    row_ranges touched, covered; /* from the column of blocks that `left` is in */
    row_ranges halves[1 + HAS_HALF_COLUMNS];
} large_triangle;

/* A general triangle's attributes, each times the weight: see fragments.h. */
typedef struct attribute_planes {
    quad_plane fours[ATTRIBUTE_FOURS];
    int left, top; /* where they are given */
} attribute_planes;

typedef struct scene_tile {
    tile *canvas;
    const scene *scene;
    pixel_box area; /* the scene's part, in the tile */
    bool is_orthographic;
    float far_inverse_depth;
    uint32_t far_depth;

    bool needs_resolving;
    int sampler_count;
    uint32_t first_general; /* the numbers of general styles go down from the top */
    sampler samplers[SAMPLER_BITS + 1];

    /* Large opaque triangles wait here. Each block notes the inverse depth of the nearest one that
     * covers it wholly, so that what is behind that is never drawn. */
    float occluders[BLOCK_COLUMNS][BLOCK_ROWS];
    int large_count;
    large_triangle large[MAX_LARGE_TRIANGLES];

    /* The general path's. */
    const bin_entry *first_entry;      /* from which identities count */
    bool has_cache;                    /* the next has been emptied */
    uint32_t cached[CACHED_TRIANGLES]; /* the identities of those in `cache` */
    const light_set *culled_lights;    /* the last set that was culled to the tile */
    uint32_t lights_in_tile;           /* a bit for each */
    attribute_planes cache[CACHED_TRIANGLES];
} scene_tile;

/* Takes the opaque triangles from `entry` on that share its style. Returns the first other one. */
const bin_entry *scene_add_triangles(scene_tile *stage, const bin_entry *entry,
                                     const bin_entry *end, uint32_t sampler_number);
void scene_draw_large_triangles(scene_tile *stage);
void scene_draw_sky(scene_tile *stage, const sky_order *sky);
void scene_shade(scene_tile *stage);
void scene_resolve(scene_tile *stage);
void scene_paint_triangle(scene_tile *stage, const bin_entry *entry);
void scene_paint_billboard(scene_tile *stage, const billboard_order *billboard);

SIMD_INLINE uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A depth word is (inverse depth | SAMPLER_BITS) ^ key. An orthographic camera's are negative, and
 * turning all their bits puts them in order too. */
SIMD_INLINE uint32_t scene_depth_key(const scene_tile *stage, uint32_t sampler_number) {
    return (stage->is_orthographic ? UINT32_MAX : SAMPLER_BITS) ^ sampler_number;
}

SIMD_INLINE uint32_t scene_depth_at(const scene_tile *stage, float inverse_depth) {
    return (bits_of(inverse_depth) | SAMPLER_BITS) ^ scene_depth_key(stage, SAMPLER_FINISHED);
}

SIMD_INLINE uint32_t scene_identity_of(const scene_tile *stage, const bin_entry *entry) {
    return (uint32_t)(((const char *)entry - (const char *)stage->first_entry) / 4);
}

SIMD_INLINE const bin_entry *scene_entry_of(const scene_tile *stage, uint32_t identity) {
    return (const bin_entry *)((const char *)stage->first_entry + (ptrdiff_t)(int32_t)identity * 4);
}

SIMD_INLINE bool style_has_fog(const face_style *style) {
    return style->is_fogged && style->scene->fog.slope != 0;
}

#endif
