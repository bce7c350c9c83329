/* Vector shapes with smooth edges: short calls for the common ones, and paths for the rest. Also
 * gradients, clipping to a shape, and the 2D transform.
 *
 * The rules of draw.h hold here too. Angles are in radians, clockwise from the x axis. */
#ifndef SCANOUT_SHAPES_H
#define SCANOUT_SHAPES_H

#include <scanout/draw.h>

/* ---- Common shapes. None of them disturbs the channel's path. ---- */

/* A `radius` of more than half a side counts as that half. */
SC_API void sc_rounded_rectangle(sc_channel *view, sc_rect area, float radius, sc_color color);

/* A border that lies just inside the same shape. */
SC_API void sc_outline(sc_channel *view, sc_rect area, float radius, float width, sc_color color);

/* The same shape blurred, as by CSS's box-shadow: it fades out over `blur` to either side of its
 * edge. Draw it first, a little lower than what casts it. */
SC_API void sc_box_shadow(sc_channel *view, sc_rect area, float radius, float blur, sc_color color);

/* `radii` are half its width and half its height. */
SC_API void sc_ellipse(sc_channel *view, sc_vec2 center, sc_vec2 radii, sc_color color);

/* A part of a ring, with round ends. A negative `sweep` runs counter-clockwise. */
SC_API void sc_arc(sc_channel *view, sc_vec2 center, float radius, float start, float sweep,
                   float width, sc_color color);

/* One line through all the points, with round joins and ends. */
SC_API void sc_polyline(sc_channel *view, const sc_vec2 *points, int count, float width,
                        sc_color color);

/* ---- Paths ---- */

#define SC_MAX_PATH_SEGMENTS 500000 /* of a path, and dashes of one stroke */

/* Empties the channel's path. The calls below add to it, and it lasts until the next such call or
 * sc_open_channel: so it can be filled, stroked, and drawn again under another transform. */
SC_API void sc_begin_path(sc_channel *view);

/* Starts a new subpath. */
SC_API void sc_move_to(sc_channel *view, sc_vec2 point);

/* A line or a Bézier curve from the last point. In an empty path, the first point is the start. */
SC_API void sc_line_to(sc_channel *view, sc_vec2 point);
SC_API void sc_quadratic_to(sc_channel *view, sc_vec2 control, sc_vec2 point);
SC_API void sc_cubic_to(sc_channel *view, sc_vec2 first_control, sc_vec2 second_control,
                        sc_vec2 point);

/* A part of a circle, of at most one turn. In an open subpath, a line leads to its start. */
SC_API void sc_add_arc(sc_channel *view, sc_vec2 center, float radius, float start, float sweep);

/* A whole, closed subpath, which runs clockwise. */
SC_API void sc_add_rectangle(sc_channel *view, sc_rect area, float radius);

/* Joins the subpath's end to its start. */
SC_API void sc_close_path(sc_channel *view);

/* What counts as inside, where a path crosses itself or has a subpath within another. */
typedef enum sc_fill_rule {
    SC_FILL_NONZERO, /* a hole must run the other way round */
    SC_FILL_EVEN_ODD /* every edge leads in or out */
} sc_fill_rule;

/* Every subpath counts as closed. */
SC_API void sc_fill(sc_channel *view, sc_fill_rule rule, sc_color color);

typedef enum sc_join { SC_JOIN_MITER, SC_JOIN_ROUND, SC_JOIN_BEVEL } sc_join;
typedef enum sc_cap { SC_CAP_BUTT, SC_CAP_ROUND, SC_CAP_SQUARE } sc_cap;

#define SC_MAX_DASHES 16

/* The defaults are SVG's. Lengths go through the transform, as the path does. */
typedef struct sc_pen {
    float width; /* default 1 */
    sc_join join;
    sc_cap cap;                  /* a subpath of no length shows as a dot, unless this is a butt */
    float miter_limit;           /* in widths; a longer miter is bevelled. Default 4. */
    float dashes[SC_MAX_DASHES]; /* lengths on, off, on and so on, over and over */
    int dash_count;              /* default: a solid line */
    float dash_offset;           /* how far into them each subpath starts */
    uint32_t literal;            /* set by sc_default_pen */
    SC_RESERVED(8);
} sc_pen;

/* The defaults, after which a width of 0 draws nothing. */
SC_API sc_pen sc_default_pen(void);

/* Draws along the path, as one shape: a translucent stroke is no darker where it meets itself. NULL
 * is the default pen. */
SC_API void sc_stroke(sc_channel *view, const sc_pen *pen, sc_color color);

/* ---- Paths that are made once ---- */

typedef struct sc_path {
    uint32_t id;
} sc_path;

/* From SVG path data, which is the `d` of a <path>: "M4 12l6 6L20 6". An error says where in the
 * text it is wrong. */
SC_API sc_path sc_create_path(sc_engine *engine, const char *svg_path_data, sc_error *error);

/* From a copy of the channel's path. */
SC_API sc_path sc_copy_path(sc_channel *view, sc_error *error);

/* What has been drawn or added already keeps its copy. */
SC_API void sc_destroy_path(sc_engine *engine, sc_path handle);

/* Adds its subpaths to the channel's path. */
SC_API void sc_add_path(sc_channel *view, sc_path handle);

/* ---- Gradients ---- */

typedef struct sc_color_stop {
    float at; /* from 0 to 1, and not below the stop before; two at one place make a sharp edge */
    sc_color color;
} sc_color_stop;

#define SC_MAX_COLOR_STOPS 1024

/* The shapes that follow are painted with the gradient, times their own colour: so give them
 * SC_WHITE. Its points are in the same coordinates as each shape's. The first and last colours go
 * on beyond its ends. Text, sprites, shadows and sc_gradient ignore it. */
SC_API void sc_set_linear_gradient(sc_channel *view, sc_vec2 from, sc_vec2 to,
                                   const sc_color_stop *stops, int count);
SC_API void sc_set_radial_gradient(sc_channel *view, sc_vec2 center, float radius,
                                   const sc_color_stop *stops, int count);
SC_API void sc_reset_gradient(sc_channel *view);

/* ---- The transform, which moves all that the 2D camera does ---- */

#define SC_MAX_PUSHES 64

/* sc_pop brings back every setting that the channel had at the matching sc_push: the transform, the
 * clip, the blend and the rest. The path is not a setting. */
SC_API void sc_push(sc_channel *view);
SC_API void sc_pop(sc_channel *view);

/* Each changes the coordinates of what follows, within those that hold already. Setting the 2D
 * camera or the viewport undoes them all. */
SC_API void sc_translate(sc_channel *view, sc_vec2 offset);
SC_API void sc_rotate(sc_channel *view, float angle);
SC_API void sc_scale(sc_channel *view, sc_vec2 factors);

/* Any other: (1, 0) becomes `x_axis` and (0, 1) `y_axis`, both counted from `origin`. */
SC_API void sc_transform(sc_channel *view, sc_vec2 x_axis, sc_vec2 y_axis, sc_vec2 origin);

/* ---- Clipping to a shape ---- */

#define SC_MAX_CLIPS 8

/* All that follows, 3D too, shows only inside the shape and any clip before it. Only sc_pop and the
 * channel's end undo that. An upright rectangle with a `radius` of 0 clips to whole pixels, and
 * does not count towards SC_MAX_CLIPS. */
SC_API void sc_clip_rectangle(sc_channel *view, sc_rect area, float radius);
SC_API void sc_clip_path(sc_channel *view, sc_fill_rule rule);

/* ---- Triangles, for interface libraries and bent sprites ---- */

typedef struct sc_vertex_2d {
    sc_vec2 position;
    float u, v;     /* from 0 to 1 across the texture, whose edge goes on beyond that */
    sc_color color; /* multiplies the texture; here 0 is transparent */
} sc_vertex_2d;

typedef struct sc_triangles {
    const sc_vertex_2d *vertices;
    int vertex_count;
    const uint32_t *indices; /* three for each triangle; default: the vertices in turn */
    int index_count;
    sc_texture texture; /* default: none */
    sc_filter filter;
    SC_RESERVED(8);
} sc_triangles;

/* They may run either way round. They fill the pixels whose centres they cover, so neighbours meet
 * without a seam. */
SC_API void sc_draw_triangles(sc_channel *view, const sc_triangles *triangles);

#endif
