/* Lays texels, or a gradient, over a parallelogram of the picture. */
#ifndef ENGINE_RENDER_RECORD_SPRITES_H
#define ENGINE_RENDER_RECORD_SPRITES_H

#include "engine/render/record/channel.h"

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

/* Of a rectangle of the 2D world. Rectangles that share an edge get the very same numbers. */
static inline sprite_corners sprite_corners_of(const sc_channel *view, float left, float top,
                                               float right, float bottom) {
    return (sprite_corners){channel_to_picture(view, sc_v2(left, top)),
                            channel_to_picture(view, sc_v2(right, top)),
                            channel_to_picture(view, sc_v2(left, bottom))};
}

/* The texture to draw from. A stale one, and the present target, are counted and give NULL. */
const image *sprite_texture(sc_channel *view, sc_texture handle);

/* Turns a source rectangle, whose default sizes reach to the edge, into texels. False if it holds
 * none; a bad one is counted. */
bool sprite_source(const sc_channel *view, const image *texture, sc_rect source, uint32_t literal,
                   pixel_box *texels);

/* Fills in all but where it lies. */
void sprite_choose_level(const sprite_look *look, int level, sprite *placed);

/* These give false if nothing would show. The first needs the shape's width and height. */
bool sprite_place_shape(const sc_channel *view, const sprite_corners *corners, parallelogram *shape,
                        pixel_box *area);
bool sprite_place(const sc_channel *view, const sprite_look *look, const sprite_corners *corners,
                  sprite *placed, pixel_box *area);

/* One texel for each pixel, from (left, top). */
void sprite_record_blit(sc_channel *view, const sprite_look *look, int left, int top);
void sprite_record(sc_channel *view, const sprite_look *look, const sprite_corners *corners);
void sprite_record_smooth(sc_channel *view, const sprite_look *look, const sprite_corners *corners);

#endif
