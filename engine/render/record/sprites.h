/* Lays texels, or a gradient, over a parallelogram of the picture. */
#ifndef ENGINE_RENDER_RECORD_SPRITES_H
#define ENGINE_RENDER_RECORD_SPRITES_H

#include "engine/render/record/channel.h"

/* In pixels. It keeps one whose centre is between two texels from picking either by chance. */
#define SAMPLE_BIAS (1.0 / 128)
#define SMALLEST_AREA 1e-4

/* Where three corners of the source go, in the picture. */
typedef struct sprite_corners {
    sc_vec2 top_left, top_right, bottom_left;
} sprite_corners;

typedef struct sprite_look {
    const image *texture;
    pixel_box source;
    uint32_t tint;
    sc_blend blend;
    bool is_bilinear;
} sprite_look;

/* How a source is cut up to fill a box. */
typedef struct slicing {
    sc_nine_slice borders;
    sc_vec2 scroll; /* only with no borders */
} slicing;

static inline bool sprite_is_upright(const sprite_corners *corners) {
    return corners->top_left.y == corners->top_right.y &&
           corners->top_left.x == corners->bottom_left.x;
}

static inline sc_blend sprite_cheapest_blend(const sprite_look *look) {
    bool hides = look->texture->is_opaque && look->tint >= ALPHA_BITS;
    return look->blend == SC_BLEND_ALPHA && hides ? SC_BLEND_OPAQUE : look->blend;
}

/* Of a rectangle of the 2D world. Rectangles that share an edge get the very same numbers. */
static inline sprite_corners sprite_corners_of(const sc_channel *view, float left, float top,
                                               float right, float bottom) {
    return (sprite_corners){channel_to_picture(view, sc_v2(left, top)),
                            channel_to_picture(view, sc_v2(right, top)),
                            channel_to_picture(view, sc_v2(left, bottom))};
}

/* The texture to draw from. A stale one, and the present target, are counted and give NULL. */
const image *sprite_texture(sc_channel *view, sc_texture handle);

/* The same, in a palette that may be none. If it gives the lookup `indices`, the texels are of no
 * use. */
const image *sprite_texture_in(sc_channel *view, sc_texture handle, sc_texture palette,
                               palette_lookup *lookup);

/* Turns a source rectangle, whose default sizes reach to the edge, into texels. False if it holds
 * none; a bad one is counted. */
bool sprite_source(const sc_channel *view, const image *texture, sc_rect source, uint32_t literal,
                   pixel_box *texels);

/* The smallest level that still has a texel for each pixel, and in which nothing from outside the
 * source is mixed in. */
int sprite_level_for(const sprite_look *look, const sprite_corners *corners);

/* Fills in all but where it lies. */
void sprite_choose_level(const sprite_look *look, int level, sprite *placed);

/* These give false if nothing would show. The first needs the shape's width and height. */
bool sprite_place_shape(const sc_channel *view, const sprite_corners *corners, parallelogram *shape,
                        pixel_box *area);
bool sprite_place(const sc_channel *view, const sprite_look *look, const sprite_corners *corners,
                  sprite *placed, pixel_box *area);

/* One texel for each pixel, from (left, top). */
void sprite_record_blit(sc_channel *view, const sprite_look *look, int left, int top);
bool sprite_is_blit(const sprite_look *look, const sprite_corners *corners);
/* If it is one, moves it to the pixels that a blit would cover, and takes away the filter. */
void sprite_snap_blit(sprite_look *look, sprite_corners *corners);

void sprite_record(sc_channel *view, const sprite_look *look, const sprite_corners *corners);
void sprite_record_smooth(sc_channel *view, const sprite_look *look, const sprite_corners *corners);

/* In sprite_calls.c. `cuts` may be NULL. */
void sprite_record_described(sc_channel *view, const sc_sprite_desc *desc, const slicing *cuts);

#endif
