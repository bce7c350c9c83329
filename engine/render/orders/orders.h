/* Rendering orders: what the controller writes into a channel's buffer, and renderers read.
 * Positions are in the picture's pixels, and colours have premultiplied alpha. */
#ifndef ENGINE_RENDER_ORDERS_ORDERS_H
#define ENGINE_RENDER_ORDERS_ORDERS_H

#include <scanout/scene.h>

#include "engine/render/box.h"
#include "engine/render/paths/path.h"
#include "engine/render/resources/image.h"
#include "engine/render/resources/rig.h"

#define ALPHA_BITS 0xff000000u

enum {
    ORDER_ALIGNMENT = 8,
    /* An order weighs as much as the triangles or flat things in it. A run of orders is cut off
     * as a segment, to be binned by one task, when it passes SEGMENT_WEIGHT. */
    SEGMENT_WEIGHT = 2048,
    MESHLETS_PER_ORDER = 2,
    MAX_SEGMENT_WEIGHT = SEGMENT_WEIGHT + MESHLETS_PER_ORDER * MESHLET_TRIANGLES
};

typedef enum order_kind {
    ORDER_NOTE, /* draws nothing itself: a segment, scene or style */
    ORDER_FILL,
    ORDER_BLIT,
    ORDER_LOW_BLIT, /* one that is blended, and lower than LOW_BLIT_ROWS */
    ORDER_SPRITE,
    ORDER_MIRRORED,
    ORDER_EFFECT,
    ORDER_GRADIENT,
    ORDER_STROKE,
    ORDER_POLYGON,
    ORDER_PATH,
    ORDER_TRIANGLE,
    ORDER_SKY,
    ORDER_BILLBOARD,
    ORDER_GEOMETRY
} order_kind;

static inline bool kind_is_blit(order_kind kind) {
    return kind == ORDER_BLIT || kind == ORDER_LOW_BLIT;
}

typedef struct order {
    uint8_t kind;
    uint8_t blend;  /* an sc_blend, but never the default */
    uint16_t bytes; /* to the next order */
    pixel_box area; /* clipped, and never empty */
} order;

#define INTERFACE_PASS UINT32_MAX /* the composition's */

typedef struct segment segment;
struct segment {
    _Alignas(ORDER_ALIGNMENT) order header;
    uint32_t pass; /* 0 for the screen, and from 1 for the frame's targets in turn */
    image *target;
    segment *previous; /* in the buffer */
    const char *end;
    struct shadow_map *shadow; /* that some of its orders cast into, or NULL */

    /* Filled in by whoever draws. */
    const segment *next_in_pass;
    const segment *casters; /* if it only stands for that segment in the shadow map's pass */
    const struct bin_entry *entries; /* tile by tile */
    const uint32_t *tile_starts;     /* where each tile's entries start; NULL if there are none */
    uint32_t kinds;                  /* a bit for each order_kind that was binned */
};

/* ---- Two dimensions ---- */

typedef struct fill_order {
    order header;
    uint32_t color;
} fill_order;

typedef struct texel_source {
    const uint32_t *texels;
    uint16_t pitch;
    uint16_t is_opaque; /* then the top bytes mean nothing */
    uint32_t version;   /* of the image */
} texel_source;

static inline uint32_t forced_alpha_of(const texel_source *source) {
    return source->is_opaque ? ALPHA_BITS : 0;
}

enum { LOW_BLIT_ROWS = 64 };

/* One texel for each pixel, starting at the area's corner. */
typedef struct blit_order {
    order header;
    uint32_t tint;
    texel_source source;
    const image *texture; /* that the source is in, if it has `opacity`; or NULL */
} blit_order;

/* A value that changes evenly, given at the centre of the first pixel of the order's area. */
typedef struct flat_plane {
    float origin, across, down;
} flat_plane;

/* Neighbouring shapes had better overlap by this much of a pixel than leave a gap. */
#define EDGE_OVERLAP (1.f / 512)

/* The pixels whose u is from 0 to `width`, and whose v is from 0 to `height`. */
typedef struct parallelogram {
    flat_plane u, v;
    int16_t width, height;
    bool is_upright; /* then it fills the area, but for `reach` */
    float reach;     /* below 1, it cuts off the corners: see image.h */
} parallelogram;

typedef struct sprite {
    texel_source source;
    parallelogram shape;
    uint32_t tint;
    bool is_bilinear;
} sprite;

typedef struct sprite_order {
    order header;
    sprite sprite;
} sprite_order;

/* Pixel p shows what the plain sprite has at `sum` - 1 - p. */
typedef struct mirror_axis {
    int32_t sum;
    bool is_mirrored;
} mirror_axis;

/* A sprite that is flipped along the picture's own rows or columns. */
typedef struct mirrored_order {
    sprite_order plain;
    mirror_axis x, y;
} mirrored_order;

/* Finds a sprite's colours by number. The first `swap_count` are replaced. */
typedef struct palette_lookup {
    const uint8_t *indices; /* from the source's corner; NULL if its texels are used */
    const uint32_t *own, *swap;
    int32_t pitch, swap_count;
    uint32_t swap_alpha; /* as forced_alpha_of gives */
    uint32_t indices_version, own_version, swap_version;
} palette_lookup;

/* One axis of a source that is cut in three. The middle, from texel `low` to `high`, stretches or
 * repeats. */
typedef struct sliced_axis {
    flat_plane along; /* in the borders' texels, and given at the corner of the picture */
    float middle_start, middle_end; /* out of reach where there is no border */
    float middle_scale;
    int16_t low, high, size;
    bool repeats;
} sliced_axis;

/* A note, which stops before `slices` unless it is sliced. */
typedef struct sprite_effects {
    order header;
    sc_color flash; /* its alpha is straight, and says how strong it is */
    palette_lookup lookup;
    bool is_sliced;
    sliced_axis slices[2]; /* across, then down; the sprite's shape then only gives its outline */
} sprite_effects;

typedef struct effect_order {
    mirrored_order mirrored;
    const sprite_effects *effects;
} effect_order;

enum { GRADIENT_STEPS = 256 }; /* a gradient's width and height */

typedef struct gradient_order {
    order header;
    parallelogram shape;
    uint32_t top_left, top_right, bottom_left, bottom_right;
} gradient_order;

/* The points whose distance from a line segment is within `reach` of `ring`: a line, a disc or a
 * ring. `start` is measured from the centre of the area's first pixel. */
typedef struct stroke_order {
    order header;
    uint32_t color;
    sc_vec2 start, direction;
    float length, ring, reach;
} stroke_order;

typedef struct polygon_order {
    order header;
    uint32_t color;
    int edge_count;
    flat_plane edges[]; /* the distance inwards from each */
} polygon_order;

/* A gradient's colours, at even steps. */
typedef struct color_ramp {
    order header;
    int count;
    uint32_t colors[];
} color_ramp;

/* A blurred box round the origin, in units of the blur's whole width. */
typedef struct soft_box {
    sc_vec2 half; /* of its size */
    float radius;
} soft_box;

typedef enum paint_kind {
    PAINT_COLOR,
    PAINT_LINEAR, /* the ramp at u */
    PAINT_RADIAL, /* the ramp at the length of (u, v) */
    PAINT_SHADOW,
    PAINT_TEXTURE,
    PAINT_EFFECT, /* a texture with effects; if it is sliced, (u, v) is the place in the picture */
    PAINT_BEGIN_CLIP,
    PAINT_END_CLIP
} paint_kind;

static inline bool paint_is_clip(paint_kind paint) {
    return paint >= PAINT_BEGIN_CLIP;
}

typedef struct path_paint {
    flat_plane u, v;
    union {
        const color_ramp *ramp;
        soft_box shadow;
        sprite texture; /* of its shape, only the size counts */
    };
    const sprite_effects *effects;
} path_paint;

/* What it points to lasts as long as it does, and mostly follows it in the buffer. */
typedef struct path_order {
    order header;
    uint8_t paint, clip_level;
    bool is_even_odd;
    uint32_t color; /* it multiplies any other paint */
    affine transform;
    float stretch; /* the transform's */
    path_data data;
    const sc_pen *pen;         /* NULL for a fill */
    const path_paint *details; /* NULL for a colour or a clip */
} path_order;

typedef struct triangle_order {
    order header;
    sc_vec2 corners[3]; /* from the top down */
    bool is_shaded;     /* then `color` is 0 */
    uint32_t color;
    sprite texture;         /* with no texels if there is none */
    flat_plane channels[4]; /* blue first */
} triangle_order;

/* ---- Three dimensions ---- */

/* A camera in a viewport. */
typedef struct viewpoint {
    sc_vec3 position, right, up, forward;
    sc_vec2 center, half_size;
    float focal; /* pixels for each unit: at a distance of one, or at any without perspective */
    float near, far;
    sc_vec2 side_normal, top_normal; /* of the frustum: outwards, and backwards */
    sc_vec2 reach;                   /* from the camera to those planes */
    uint16_t is_orthographic, is_antialiased;
} viewpoint;

/* A thing's visibility, from 0 to 1, is `offset` + `slope` * distance. */
typedef struct fog_ramp {
    float offset, slope;
    uint32_t color;
} fog_ramp;

/* Things that share a camera and a depth buffer. */
typedef struct scene {
    order header;
    viewpoint eye;
    fog_ramp fog;
    const struct scene_kernels *kernels; /* so that a program with no 3D links none */
} scene;

/* A scene is drawn layer by layer. The last is for triangles that only have edges to smooth. */
typedef enum layer { LAYER_FLAT, LAYER_OPAQUE, LAYER_CUTOUT, LAYER_BLENDED, LAYER_OUTLINE } layer;

/* Colours here have channels from 0 to 1, blue first. */
typedef struct lighting {
    sc_vec3 towards_light;
    float ambient[4], direct[3];
    float own[3]; /* what point lights are multiplied by */
} lighting;

/* dot(position, along) + offset. */
typedef struct linear_form {
    sc_vec3 along;
    float offset;
} linear_form;

typedef struct point_light {
    sc_vec3 position;
    float falloff; /* -1 / range^2 */
    float color[3];
    linear_form cone; /* of the direction to the light: 0 at a spot's outer angle, 1 at its inner */
    sphere bounds;    /* of what it lights */
    uint32_t is_spot;
} point_light;

typedef struct light_set {
    order header;
    int count;
    uint32_t per_vertex; /* a bit for each that is never worked out for a pixel */
    point_light lights[];
} light_set;

/* Shadows fade out between the sphere that was asked for and one this much larger. */
#define SHADOW_FADE_RADIUS 1.08f

enum { SHADOW_FARTHEST = INT16_MAX };

/* A scene's depths as the sun sees them, from 0 to SHADOW_FARTHEST across the larger sphere. */
typedef struct shadow_map {
    scene sun;
    sc_vec3 direction;
    int size;
    float radius;
    linear_form x, y, depth; /* from the camera's space to texels from the sphere's centre */

    /* Filled in by whoever draws. */
    int pitch;
    uint16_t *texels; /* NULL if nothing casts, or memory is short */
    const segment *casters;
    struct shadow_map *next;
} shadow_map;

/* What is worked out for each pixel. */
typedef struct pixel_shading {
    const image *emission_texture, *light_map; /* or NULL */
    lighting light;                            /* in the camera's space */
    uint32_t specular, emission;               /* 0 for none */
    float shininess;
} pixel_shading;

/* A material and a light, shared by all orders in a row that use them. */
typedef struct face_style {
    order header;
    uint8_t layer;
    bool is_bilinear, is_clamped, is_two_sided, is_lit, is_fogged, is_mapped;
    bool is_per_pixel, is_trilinear;
    bool is_general;   /* it takes the general path, as either of those must: see scene_tile.h */
    float depth_scale; /* for the inverse depth, to bias it */
    const scene *scene;
    const image *texture;          /* or NULL, as the next three may be */
    const light_set *point_lights; /* in the camera's space */
    const shadow_map *shadow;
    shadow_map *casts_into;
    lighting light; /* for each vertex, times the material's colour */
    pixel_shading pixels;
    sc_mapping mapping;
    sc_vec2 scroll;
} face_style;

/* How all that is drawn in a scene begins. */
typedef struct scene_item {
    order header;
    const face_style *style;
} scene_item;

enum { CUBE_FACES = 6 };

typedef struct cube_face {
    const image *texture;
    pixel_box texels;
    ptrdiff_t
        turn; /* -1 if it is upside down, and otherwise 1; as wide as a pointer, for no padding */
} cube_face;

typedef struct sky_order {
    scene_item item;
    uint32_t zenith, horizon, ground;
    int face_count; /* 0, or CUBE_FACES */
    cube_face faces[];
} sky_order;

typedef struct billboard_order {
    scene_item item;
    sprite sprite;
    float distance;
} billboard_order;

typedef struct geometry_order {
    scene_item item;
    const meshlet *meshlets;
    int meshlet_count;
    float largest_scale;
    sc_mat4 transform;
    uint32_t mesh_version; /* 0 if the meshlet follows the order */
    const posing *posed;   /* or NULL */
} geometry_order;

static inline uint32_t order_color(sc_color straight) {
    uint32_t alpha = straight >> 24;
    uint32_t outer = (straight & 0xff00ff) * alpha + 0x800080;
    uint32_t green = (straight >> 8 & 255) * alpha + 0x80;
    return alpha << 24 | ((outer + (outer >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((green + (green >> 8)) & 0xff00);
}

#endif
