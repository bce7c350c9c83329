/* Each open edge is walked along its longer axis. At each step it passes between two pixels, and
 * cuts one of them, which takes some of the other's colour. Nothing is shaded again, and the cost
 * goes with the length of outlines, not with the area. */
#include "engine/render/kernels/edges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/render/kernels/vertices.h"

enum {
    SHARE_BITS = 8,
    PLACE_BITS = 32,
    SHORT_EDGE = 16,      /* in pixels: see is_plain */
    FARTHEST_STAND_IN = 8 /* pixels past the end of an edge */
};

/* An edge counts as seen if the pixel inside it is at its depth, to within so many pixels' widths
 * and twice the rounding of a stored depth. */
#define DEPTH_SLACK_PIXELS 6
#define DEPTH_ROUNDING 0x1p-14f

/* A change of slope that counts as a crease: about 15 degrees. */
#define LEAST_CREASE 0.25f

/* New colours wait in the texcoords' place, so that every blend reads the old ones. Pairs of
 * numbers are across and down. */
typedef struct smoother {
    tile *canvas;
    int first[2], end[2]; /* of the area */
    int corner[2];        /* of the tile, in subpixels */
    bool is_orthographic;
    float pixel_size; /* in the world, at a distance of one */
    int count;
    uint16_t changed[TILE_HEIGHT * TILE_WIDTH + 1];
    uint8_t sides[TILE_HEIGHT * TILE_WIDTH]; /* a bit for each that a pixel has been blended from */
} smoother;

/* A corner, in subpixels from the tile's. "Along" is an edge's longer axis, and "aside" the other.
 */
typedef struct edge_point {
    int along, aside;
    float inverse_depth;
} edge_point;

typedef struct edge_walk {
    int first, end;                     /* along the whole edge, in pixels */
    int64_t place, slope;               /* aside, at `first`, with PLACE_BITS of fraction */
    bool is_inside_beyond;              /* the triangle is on the side of the higher numbers */
    float nearest, farthest, deepening; /* the inverse depths that the inside may have at `first` */
    float limit;                        /* for `nearest`, anywhere */
} edge_walk;

/* The axis is 0 if "along" is across. It is a constant wherever it is used. */
ALWAYS_INLINE uint32_t *pixel_at(const tile *canvas, int axis, int along, int aside) {
    return tile_pixel(canvas, axis ? aside : along, axis ? along : aside);
}

ALWAYS_INLINE float inverse_depth_at(const uint32_t *pixel, bool is_orthographic) {
    uint32_t bits = pixel[TILE_DEPTHS_AT] ^ -(uint32_t)is_orthographic;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* How much the inverse depth changes with a step of one pixel's width, towards the camera. */
ALWAYS_INLINE float pixel_depth(const smoother *state, float inverse_depth) {
    return state->pixel_size * (state->is_orthographic ? 1 : inverse_depth);
}

ALWAYS_INLINE uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    uint32_t rest = (1 << SHARE_BITS) - share;
    uint32_t even = (from & 0xff00ff) * rest + (to & 0xff00ff) * share + 0x800080;
    uint32_t odd = (from >> 8 & 0xff00ff) * rest + (to >> 8 & 0xff00ff) * share + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/* ---- Walking ---- */

/* Where the other pixel is in the next tile, one of the cut pixel's own row stands in: the first
 * that is past the edge. -1 if there is none. */
static int find_stand_in(const edge_walk *edge, int aside, bool is_beyond, int first, int end) {
    if (edge->slope == 0)
        return -1;
    double crossing = edge->first + (double)(aside * ((int64_t)1 << PLACE_BITS) - edge->place) /
                                        (double)edge->slope;
    bool is_later = (edge->slope > 0) == is_beyond;
    double past = crossing + is_later;
    return past >= max_int(edge->first - FARTHEST_STAND_IN, first) &&
                   past < min_int(edge->end + FARTHEST_STAND_IN, end)
               ? (int)past
               : -1;
}

ALWAYS_INLINE void walk(smoother *state, edge_walk edge, int axis) {
    const int half = 1 << (SHARE_BITS - 1), low = state->first[!axis],
              span = state->end[!axis] - low;
    const int first = max_int(edge.first, state->first[axis]),
              end = min_int(edge.end, state->end[axis]);
    const tile *canvas = state->canvas;
    const bool is_orthographic = state->is_orthographic;
    int count = state->count;
    int64_t place = edge.place + edge.slope * (first - edge.first);
    for (int along = first; along < end; along++, place += edge.slope) {
        int fraction = (int)(place >> (PLACE_BITS - SHARE_BITS)) & (2 * half - 1);
        int is_beyond = fraction / half; /* the cut pixel is the one with the higher number */
        int aside = (int)(place >> PLACE_BITS) + is_beyond, other_aside = aside + 1 - 2 * is_beyond;
        int other_along = along;
        if ((unsigned)(aside - low) >= (unsigned)span)
            continue;
        if ((unsigned)(other_aside - low) >= (unsigned)span) {
            other_aside = aside;
            other_along =
                find_stand_in(&edge, aside, is_beyond, state->first[axis], state->end[axis]);
            if (other_along < 0)
                continue;
        }
        bool is_inside = is_beyond == edge.is_inside_beyond;
        int inside_along = is_inside ? along : other_along;
        float stored = inverse_depth_at(
            pixel_at(canvas, axis, inside_along, is_inside ? aside : other_aside), is_orthographic);
        float level = stored - edge.deepening * (float)(inside_along - edge.first);
        int index = axis ? along * TILE_WIDTH + aside : aside * TILE_WIDTH + along;
        unsigned had = state->sides[index], side = 1u << (2 * axis + is_beyond);
        if ((level > edge.nearest) | (level < edge.farthest) | (stored > edge.limit) |
            ((had & side) != 0))
            continue;

        uint32_t *cut = pixel_at(canvas, axis, along, aside);
        cut[TILE_TEXCOORDS_AT] =
            mix(cut[had ? TILE_TEXCOORDS_AT : 0], *pixel_at(canvas, axis, other_along, other_aside),
                abs(fraction - half));
        state->sides[index] = had | side;
        state->changed[count] = index;
        count += !had;
    }
    state->count = count;
}

/* ---- Choosing edges, and setting out ---- */

/* By 64 or more, in some channel. */
ALWAYS_INLINE bool differ_much(uint32_t a, uint32_t b) {
    /* Each byte is 128 plus half the difference. It starts with 100 or 011 if that is below 32. */
    uint32_t halves = (a >> 1 & 0x7f7f7f7f) + 0x80808080 - (b >> 1 & 0x7f7f7f7f);
    return ((halves ^ halves << 1) & (halves ^ halves << 2) & 0x80808080) != 0x80808080;
}

/* The borders of meshlets are open, but mostly lie in a smooth surface. So a short edge is left
 * alone if the four pixels across its middle are in one plane, and of much the same colour. */
ALWAYS_INLINE bool is_plain(const smoother *state, int axis, edge_point from, edge_point to) {
    int along = (from.along + to.along + SUBPIXELS) >> (SUBPIXEL_BITS + 1);
    int aside = (from.aside + to.aside) >> (SUBPIXEL_BITS + 1);
    if (abs(to.along - from.along) > SHORT_EDGE * SUBPIXELS ||
        state->end[!axis] - state->first[!axis] < 4)
        return false;
    along = clamp_int(along, state->first[axis], state->end[axis] - 1);
    aside = clamp_int(aside - 1, state->first[!axis], state->end[!axis] - 4);
    const uint32_t *pixels = pixel_at(state->canvas, axis, along, aside);
    const ptrdiff_t step = axis ? 1 : TILE_ROW_WORDS;
    float depths[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        depths[i] = inverse_depth_at(pixels + i * step, state->is_orthographic);
    float middle = depths[2] - depths[1];
    float bend = fabsf(depths[1] - depths[0] - middle) + fabsf(depths[3] - depths[2] - middle);
    return bend < LEAST_CREASE * pixel_depth(state, depths[1]) +
                      2 * DEPTH_ROUNDING * fabsf(depths[1]) &&
           !differ_much(pixels[0], pixels[2 * step]) &&
           !differ_much(pixels[step], pixels[3 * step]);
}

static edge_walk set_out(const smoother *state, edge_point from, edge_point to, edge_point third,
                         bool is_blended) {
    edge_walk edge = {first_pixel_from(from.along), .end = first_pixel_from(to.along)};
    double per_length = 1. / (to.along - from.along), slope = (to.aside - from.aside) * per_length;
    int lead = edge.first * SUBPIXELS - from.along;
    /* A pixel exactly on the edge is beyond it, by the top-left rule: hence the small step back. */
    edge.place = (int64_t)((from.aside + slope * lead) * (0x1p32 / SUBPIXELS)) - (1 << 14);
    edge.slope = (int64_t)(slope * 0x1p32);

    float change = (to.inverse_depth - from.inverse_depth) * (float)per_length;
    float third_along = (float)(third.along - from.along);
    float third_aside = fabsf((float)(third.aside - from.aside) - (float)slope * third_along);
    float slant = fabsf(third.inverse_depth - from.inverse_depth - change * third_along) *
                  SUBPIXELS / max_float(third_aside, 1);
    float size = max_float(fabsf(from.inverse_depth), fabsf(to.inverse_depth));
    float slack = DEPTH_SLACK_PIXELS * pixel_depth(state, size) + DEPTH_ROUNDING * size;
    float own = from.inverse_depth + change * (float)lead;
    edge.deepening = change * SUBPIXELS;
    edge.nearest = own + slant + slack;
    edge.farthest = is_blended ? -INFINITY : own - slant - 4 * slack;
    edge.limit =
        max_float(max_float(from.inverse_depth, to.inverse_depth), third.inverse_depth) + slack;
    return edge;
}

ALWAYS_INLINE edge_point point_of(const smoother *state, const screen_vertex *corner, int axis) {
    int x = corner->x - state->corner[0], y = corner->y - state->corner[1];
    return (edge_point){axis ? y : x, axis ? x : y, corner->inverse_depth};
}

/* The corners are clockwise, and the edge joins the first two. */
ALWAYS_INLINE void smooth_edge(smoother *state, const vertex_batch *batch, const screen_vertex *a,
                               const screen_vertex *b, const screen_vertex *c, int axis) {
    bool is_backwards = axis ? b->y < a->y : b->x < a->x;
    edge_point from = point_of(state, is_backwards ? b : a, axis);
    edge_point to = point_of(state, is_backwards ? a : b, axis);
    if (is_plain(state, axis, from, to) || from.along == to.along ||
        max_int(from.aside, to.aside) < (state->first[!axis] - 1) * SUBPIXELS ||
        min_int(from.aside, to.aside) > state->end[!axis] * SUBPIXELS)
        return;
    edge_walk edge = set_out(state, from, to, point_of(state, c, axis),
                             batch->item.style->layer == LAYER_BLENDED);
    edge.is_inside_beyond = is_backwards == axis;
    walk(state, edge, axis);
}

static void smooth_triangle(smoother *state, const bin_entry *entry) {
    static const uint8_t in_turn[] = {0, 1, 2, 0, 1};
    const vertex_batch *batch = entry->item;
    for (unsigned open = entry->open_edges; open; open &= open - 1) {
        const uint8_t *turn = &in_turn[__builtin_ctz(open)];
        const screen_vertex *a = &batch->vertices[entry->corners[turn[0]]];
        const screen_vertex *b = &batch->vertices[entry->corners[turn[1]]];
        const screen_vertex *c = &batch->vertices[entry->corners[turn[2]]];
        if (abs(b->y - a->y) > abs(b->x - a->x))
            smooth_edge(state, batch, a, b, c, 1);
        else
            smooth_edge(state, batch, a, b, c, 0);
    }
}

void edges_smooth(tile *canvas, pixel_box area, bin_cursor cursor, const bin_entry *end) {
    const viewpoint *eye = &((const scene_item *)cursor.next->item)->style->scene->eye;
    smoother state;
    state.canvas = canvas;
    memcpy(state.first, (int[]){area.left, area.top}, sizeof state.first);
    memcpy(state.end, (int[]){area.right, area.bottom}, sizeof state.end);
    state.corner[0] = canvas->area.left * SUBPIXELS;
    state.corner[1] = canvas->area.top * SUBPIXELS;
    state.is_orthographic = eye->is_orthographic;
    state.pixel_size = 1 / eye->focal;
    state.count = 0;
    memset(state.sides, 0, sizeof state.sides);

    for (const bin_entry *entry; (entry = bins_peek(&cursor)) != end; cursor.next++)
        smooth_triangle(&state, entry);
    for (int i = 0; i < state.count; i++) {
        uint32_t *pixel =
            tile_pixel(canvas, state.changed[i] % TILE_WIDTH, state.changed[i] / TILE_WIDTH);
        *pixel = pixel[TILE_TEXCOORDS_AT];
    }
}
