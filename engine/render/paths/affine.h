/* Transforms of the plane. */
#ifndef ENGINE_RENDER_PATHS_AFFINE_H
#define ENGINE_RENDER_PATHS_AFFINE_H

#include <math.h>
#include <scanout/math.h>

#include "engine/base/util.h"

/* Where (1, 0) and (0, 1) go, counted from where (0, 0) does. */
typedef struct affine {
    sc_vec2 x_axis, y_axis, origin;
} affine;

typedef struct extent {
    sc_vec2 low, high;
} extent;

#define EMPTY_EXTENT ((extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline extent extent_with(extent box, sc_vec2 point) {
    return (extent){{min_float(box.low.x, point.x), min_float(box.low.y, point.y)},
                    {max_float(box.high.x, point.x), max_float(box.high.y, point.y)}};
}

static inline extent extent_grown(extent box, float margin) {
    return (extent){{box.low.x - margin, box.low.y - margin},
                    {box.high.x + margin, box.high.y + margin}};
}

static inline float cross_2d(sc_vec2 a, sc_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline sc_vec2 affine_direction(const affine *map, sc_vec2 vector) {
    return sc_v2(vector.x * map->x_axis.x + vector.y * map->y_axis.x,
                 vector.y * map->y_axis.y + vector.x * map->x_axis.y);
}

static inline sc_vec2 affine_point(const affine *map, sc_vec2 point) {
    return sc_vec2_add(affine_direction(map, point), map->origin);
}

/* `outer` after `inner`. */
static inline affine affine_within(const affine *outer, affine inner) {
    return (affine){affine_direction(outer, inner.x_axis), affine_direction(outer, inner.y_axis),
                    affine_point(outer, inner.origin)};
}

static inline double affine_determinant(const affine *map) {
    return (double)map->x_axis.x * map->y_axis.y - (double)map->x_axis.y * map->y_axis.x;
}

/* The point that goes to `point`. */
static inline sc_vec2 affine_source(const affine *map, sc_vec2 point) {
    double x = (double)point.x - map->origin.x, y = (double)point.y - map->origin.y;
    double scale = 1 / affine_determinant(map);
    return sc_v2((float)((x * map->y_axis.y - y * map->y_axis.x) * scale),
                 (float)((y * map->x_axis.x - x * map->x_axis.y) * scale));
}

/* The most that it lengthens anything. */
static inline float affine_stretch(const affine *map) {
    sc_vec2 x = map->x_axis, y = map->y_axis;
    return (sc_vec2_length(sc_v2(x.x + y.y, x.y - y.x)) +
            sc_vec2_length(sc_v2(x.x - y.y, x.y + y.x))) /
           2;
}

/* Round all that comes from `box`, or with affine_source all that goes there. NaN is passed on. */
static inline extent affine_extent(const affine *map, extent box,
                                   sc_vec2 (*apply)(const affine *, sc_vec2)) {
    extent around = EMPTY_EXTENT;
    for (int corner = 0; corner < 4; corner++) {
        sc_vec2 point = apply(
            map, sc_v2(corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y));
        if (isnan(point.x + point.y))
            return (extent){point, point};
        around = extent_with(around, point);
    }
    return around;
}

#endif
