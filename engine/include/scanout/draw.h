/* Channels, and drawing in two dimensions.
 *
 * Drawing calls record orders, which the renderers carry out after the frame ends; whatever a call
 * points to is copied. Later orders cover earlier ones, and higher channels cover lower ones. What
 * nothing covers is black. Pixel (0, 0) is the square from 0 to 1 at the top left.
 *
 * An order that makes no sense (NaN, an empty rectangle, a stale handle) draws nothing. The log
 * says once what was wrong, and --stats counts `orders_invalid`. Every call takes a NULL channel,
 * or one that is closed, and does nothing with it. So does a call from any thread but the one that
 * opened the engine, which the log says once. */
#ifndef SCANOUT_DRAW_H
#define SCANOUT_DRAW_H

#include <scanout/math.h>
#include <scanout/texture.h>

/* ---- Channels ---- */

typedef struct sc_channel sc_channel;

/* Opens a channel, from 0 up to sc_game's `channels`, with every setting at its default. Use one
 * for each player's view and one for the common interface. NULL outside a frame. Ending the
 * frame closes any channel that is still open. */
SC_API sc_channel *sc_open_channel(sc_engine *engine, int index);
SC_API void sc_close_channel(sc_channel *view);

/* One more channel, above the others, that covers the whole display at its own resolution: sharp
 * text over a small picture. sc_picture_to_world gives the mouse's place in it. If the display does
 * the scaling, the first such frame has the picture's size, and the renderers then take over. */
SC_API sc_channel *sc_open_interface(sc_engine *engine);

/* Confines the channel to a part of the picture, whose corner becomes (0, 0). It also resets the
 * clip rectangle, the transform and both cameras. Default: the whole picture. A side may be up to
 * 8192. */
SC_API void sc_set_viewport(sc_channel *view, sc_rect area);

/* The viewport's width and height. */
SC_API sc_vec2 sc_view_size(const sc_channel *view);

/* Draws only inside `area`, given in the viewport's pixels whatever the camera. */
SC_API void sc_set_clip(sc_channel *view, sc_rect area);
SC_API void sc_reset_clip(sc_channel *view);

/* Between these two, the channel draws into a texture of kind SC_TEXTURE_TARGET, over what it
 * holds already. Settings start at their defaults, and come back afterwards. Targets do not nest,
 * and cannot be drawn into themselves.
 *
 * A frame's targets are drawn first, in the order of these calls, and the screen last: so the
 * screen shows what a target holds at the frame's end, unless it was made `in_order`. They are
 * drawn while the display is off, too. After sc_keep_picture, or if the frame is lost (see
 * sc_dropped_frames), they keep what they held before. */
SC_API void sc_begin_target(sc_channel *view, sc_texture target);
SC_API void sc_end_target(sc_channel *view);

/* Outside a frame, with or without a screen: a channel that draws into a target. The drawing is
 * done, on this thread, by sc_close_channel or else by the next such call or frame. */
SC_API sc_channel *sc_open_target(sc_engine *engine, sc_texture target, sc_error *error);

/* ---- The 2D camera, which moves shapes, sprites, tile maps and text ---- */

typedef struct sc_camera_2d {
    sc_vec2 center;   /* the point of the world that is in the middle of the viewport */
    float zoom;       /* pixels for each unit of the world; default 1 */
    float rotation;   /* of the camera, clockwise */
    uint32_t literal; /* set by sc_default_camera_2d */
    SC_RESERVED(3);
} sc_camera_2d;

/* The defaults, after which a zoom of 0 shows nothing. */
SC_API sc_camera_2d sc_default_camera_2d(void);

/* NULL goes back to the viewport's pixels. */
SC_API void sc_set_camera_2d(sc_channel *view, const sc_camera_2d *camera);

/* The point of the 2D world that is under a point of the picture, such as the mouse. */
SC_API sc_vec2 sc_picture_to_world(const sc_channel *view, sc_vec2 point);

/* The upright box, in that world, round all that the viewport shows. */
SC_API sc_rect sc_view_area(const sc_channel *view);

/* ---- Shapes ---- */

typedef enum sc_blend {
    SC_BLEND_DEFAULT,  /* opaque for faces and meshes, and alpha for all else */
    SC_BLEND_OPAQUE,   /* replaces what is there */
    SC_BLEND_ALPHA,    /* covers it as far as alpha says */
    SC_BLEND_ADD,      /* brightens it: fire, glow */
    SC_BLEND_MULTIPLY, /* darkens it: shadow, tinted glass */
    SC_BLEND_ERASE     /* takes it away as far as alpha says: a hole in a target, or else black */
} sc_blend;

/* For the shapes and text that follow, and for sprites that name no blend of their own. */
SC_API void sc_set_blend(sc_channel *view, sc_blend blend);

/* Replaces everything inside the viewport and the clip rectangle. */
SC_API void sc_clear(sc_channel *view, sc_color color);

/* These two fill the pixels whose centres are inside, so neighbours meet without a seam. */
SC_API void sc_rectangle(sc_channel *view, sc_rect area, sc_color color);
SC_API void sc_gradient(sc_channel *view, sc_rect area, sc_color top_left, sc_color top_right,
                        sc_color bottom_left, sc_color bottom_right);

/* These have smooth edges. A line has round ends, and a ring's `radius` is to its middle. */
SC_API void sc_line(sc_channel *view, sc_vec2 from, sc_vec2 to, float width, sc_color color);
SC_API void sc_circle(sc_channel *view, sc_vec2 center, float radius, sc_color color);
SC_API void sc_ring(sc_channel *view, sc_vec2 center, float radius, float width, sc_color color);

#define SC_MAX_POLYGON_POINTS 64 /* not a limit: a polygon with more is drawn as a path */

/* Any polygon, with smooth edges, by the non-zero rule. shapes.h has many more shapes. */
SC_API void sc_polygon(sc_channel *view, const sc_vec2 *points, int count, sc_color color);

/* ---- Sprites ---- */

typedef enum sc_filter {
    SC_FILTER_NEAREST,      /* sharp, and the faster */
    SC_FILTER_BILINEAR,     /* smooth */
    SC_FILTER_SMOOTH_EDGES, /* bilinear, and a sprite's outline is smooth too, at any angle */
    SC_FILTER_TRILINEAR     /* bilinear, and on faces and meshes a blend of two mipmap levels */
} sc_filter;

/* The whole texture, with its top left corner at (x, y). */
SC_API void sc_sprite(sc_channel *view, sc_texture texture, float x, float y);

typedef struct sc_sprite_desc {
    sc_texture texture;
    sc_rect source;      /* in whole texels; default: all. Nothing outside it bleeds in. */
    float x, y;          /* where the pivot goes */
    float width, height; /* default: the source's */
    float scale;         /* multiplies both; default 1 */
    sc_vec2 pivot;       /* from (0, 0), the top left corner, to (1, 1), the bottom right */
    float rotation;      /* clockwise about the pivot */
    bool flip_x, flip_y; /* in place; at quarter turns, an exact mirror */
    sc_color tint;       /* multiplies every texel, alpha too; default white */
    float fade;          /* 1 minus the opacity */
    sc_filter filter;
    sc_blend blend;
    uint32_t literal; /* set by sc_default_sprite_desc */

    /* After the tint, colours move to this one as far as its alpha says. The outline stays. */
    sc_color flash;
    /* For a texture of SC_PIXELS_PALETTE8, or from an indexed file: the top row of this one gives
     * its colours, as many as it has texels. */
    sc_texture palette;
    SC_RESERVED(1);
} sc_sprite_desc;

/* The defaults, with SC_AUTO for the sizes. A size or a scale of 0 then draws nothing, and a tint
 * of 0 is transparent. */
SC_API sc_sprite_desc sc_default_sprite_desc(void);

/* Any part of a texture, at any size and angle. */
SC_API void sc_draw_sprite(sc_channel *view, const sc_sprite_desc *desc);

/* Fills the sprite's width and height, which here count texels, by repeating its source. `scroll`
 * is the point of the source that is at the top left corner. */
SC_API void sc_draw_repeated(sc_channel *view, const sc_sprite_desc *desc, sc_vec2 scroll);

typedef struct sc_nine_slice {
    int left, top, right, bottom; /* the borders, in texels; they must leave a middle */
    bool repeats;                 /* the sides and the middle repeat, and do not stretch */
    SC_RESERVED(3);
} sc_nine_slice;

/* Fills the sprite's width and height with a frame whose corners keep their size, times `scale`.
 * They shrink if there is no room for them. */
SC_API void sc_draw_nine_slice(sc_channel *view, const sc_sprite_desc *desc,
                               const sc_nine_slice *borders);

/* ---- Tile maps ---- */

/* The tiles of one texture, numbered row by row. */
typedef struct sc_tile_sheet {
    sc_texture texture;
    int tile_width, tile_height; /* in texels; default: one tile that is all of it */
    int margin, spacing;         /* above and left of all the tiles, and between them */
    uint32_t first;              /* its first tile's number; default: the next one, from 1 */
    sc_vec2 offset;              /* moves its tiles, in texels */
    SC_RESERVED(4);
} sc_tile_sheet;

typedef struct sc_tile_set {
    uint32_t id;
} sc_tile_set;

/* Copies the sheets, whose numbers must rise. The textures stay the program's. */
SC_API sc_tile_set sc_create_tile_set(sc_engine *engine, const sc_tile_sheet *sheets, int count,
                                      sc_error *error);
SC_API void sc_destroy_tile_set(sc_engine *engine, sc_tile_set handle);

/* Add these to a tile's number in `wide_cells`. They are Tiled's: x and y are swapped first, and
 * the flips follow. Turns are clockwise. */
#define SC_TILE_FLIP_X 0x80000000u
#define SC_TILE_FLIP_Y 0x40000000u
#define SC_TILE_SWAP_XY 0x20000000u
#define SC_TILE_TURN_90 (SC_TILE_SWAP_XY | SC_TILE_FLIP_X)
#define SC_TILE_TURN_180 (SC_TILE_FLIP_X | SC_TILE_FLIP_Y)
#define SC_TILE_TURN_270 (SC_TILE_SWAP_XY | SC_TILE_FLIP_Y)
#define SC_TILE_NUMBER 0x0fffffffu /* the bits that hold the number */

typedef struct sc_tile_map {
    sc_texture texture;          /* the tiles, in rows, with no gaps */
    int tile_width, tile_height; /* of a cell, in texels */
    const uint16_t *cells;       /* row by row: 0 is empty, 1 the first tile, 2 the next */
    int columns, rows;
    float x, y;  /* the top left corner */
    float scale; /* default 1 */
    sc_color tint;
    sc_filter filter;
    uint32_t literal; /* set by sc_default_tile_map */

    /* If `cells` is NULL: the same, with room for flips and turns. */
    const uint32_t *wide_cells;
    /* If there is no `texture`. A tile keeps its own size, and stands on its cell's bottom left
     * corner. Later cells cover earlier ones. */
    sc_tile_set tile_set;
    SC_RESERVED(4 - sizeof(void *) / 4);
} sc_tile_map;

/* The defaults, after which a scale of 0 draws nothing, and a tint of 0 is transparent. */
SC_API sc_tile_map sc_default_tile_map(void);

/* Only the cells in view cost anything, so the map may be large. */
SC_API void sc_draw_tile_map(sc_channel *view, const sc_tile_map *map);

#endif
