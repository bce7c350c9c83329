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
    SHORT_EDGE = 12,      /* in pixels; it is walked only if something differs across its middle */
    LEAST_CONTRAST = 8,   /* of 255, for that */
    FARTHEST_STAND_IN = 8 /* pixels past the end of an edge */
};

/* An edge counts as seen if the pixel inside it is at its depth, to within so many pixels' widths
 * and twice the rounding of a stored depth. */
#define DEPTH_SLACK_PIXELS 6
#define DEPTH_ROUNDING 0x1p-14f

/* New colours wait in the texcoords' place, so that every blend reads the old ones. */
typedef struct smoother {
    tile *canvas;
    const viewpoint *eye;
    int first[2], end[2]; /* of the area, across and down */
    int corner[2];        /* of the tile, in subpixels */
    int count;
    uint16_t changed[TILE_HEIGHT * TILE_WIDTH];
    uint8_t sides[TILE_HEIGHT * TILE_WIDTH]; /* a bit for each that a pixel has been blended from */
} smoother;

/* "Along" is the longer axis, and "aside" the other. */
typedef struct edge_walk {
    int axis;                       /* 0 if that is across */
    int first, end;                 /* along the whole edge, in the tile's pixels */
    int64_t place, slope;           /* aside, at `first`, with PLACE_BITS of fraction */
    bool is_inside_beyond;          /* the triangle is on the side of the higher numbers */
    float depth, depth_slope;       /* inverse */
    float nearer, farther, nearest; /* how far the inside pixel's may stray, and its limit */
} edge_walk;

static uint32_t *pixel_at(const smoother *state, int axis, int along, int aside) {
    return tile_pixel(state->canvas, axis ? aside : along, axis ? along : aside);
}

static uint32_t mix(uint32_t from, uint32_t to, uint32_t share) {
    uint32_t rest = (1 << SHARE_BITS) - share;
    uint32_t even = (from & 0xff00ff) * rest + (to & 0xff00ff) * share + 0x800080;
    uint32_t odd = (from >> 8 & 0xff00ff) * rest + (to >> 8 & 0xff00ff) * share + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

static bool is_seen(const smoother *state, const edge_walk *edge, const uint32_t *inside,
                    int along) {
    uint32_t bits = inside[TILE_DEPTHS_AT] ^ -(uint32_t)state->eye->is_orthographic;
    float stored, own = edge->depth + edge->depth_slope * (float)(along - edge->first);
    memcpy(&stored, &bits, sizeof stored);
    return stored <= min_float(own + edge->nearer, edge->nearest) && stored >= own - edge->farther;
}

static int64_t place_at(const edge_walk *edge, int along) {
    return edge->place + edge->slope * (along - edge->first);
}

/* Where the other pixel is in the next tile, one of the cut pixel's own row stands in: the first
 * that is past the edge. -1 if there is none. */
static int find_stand_in(const smoother *state, const edge_walk *edge, int along, int aside) {
    if (edge->slope == 0)
        return -1;
    double steps = (double)((int64_t)aside * ((int64_t)1 << PLACE_BITS) - place_at(edge, along)) /
                   (double)edge->slope;
    double past = along + steps + (steps > 0 ? 1 : 0);
    if (past < max_int(edge->first - FARTHEST_STAND_IN, state->first[edge->axis]) ||
        past >= min_int(edge->end + FARTHEST_STAND_IN, state->end[edge->axis]))
        return -1;
    return (int)past;
}

static inline __attribute__((always_inline)) void
smooth_step(smoother *state, const edge_walk *edge, int axis, int along, int64_t place) {
    const int half = 1 << (SHARE_BITS - 1);
    int fraction = (int)(place >> (PLACE_BITS - SHARE_BITS)) & (2 * half - 1);
    int is_beyond = fraction >= half; /* the cut pixel is the one with the higher number */
    int aside = (int)(place >> PLACE_BITS) + is_beyond, other_aside = aside + 1 - 2 * is_beyond;
    if (aside < state->first[!axis] || aside >= state->end[!axis])
        return;
    int other_along = along;
    if (other_aside < state->first[!axis] || other_aside >= state->end[!axis]) {
        other_aside = aside;
        if ((other_along = find_stand_in(state, edge, along, aside)) < 0)
            return;
    }
    uint32_t *cut = pixel_at(state, axis, along, aside);
    const uint32_t *other = pixel_at(state, axis, other_along, other_aside);
    bool is_inside = is_beyond == edge->is_inside_beyond;
    if (!is_seen(state, edge, is_inside ? cut : other, is_inside ? along : other_along))
        return;

    int index = axis ? along * TILE_WIDTH + aside : aside * TILE_WIDTH + along;
    unsigned had = state->sides[index], side = 1u << (2 * axis + is_beyond);
    if (had & side)
        return;
    if (!had)
        state->changed[state->count++] = index;
    state->sides[index] = had | side;
    cut[TILE_TEXCOORDS_AT] = mix(cut[had ? TILE_TEXCOORDS_AT : 0], *other, abs(fraction - half));
}

static bool differ(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8)
        most = max_int(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most >= LEAST_CONTRAST;
}

/* The borders of meshlets are open, but mostly lie in the middle of a smooth surface. */
static bool is_worth_walking(const smoother *state, int axis, const int from[2], const int to[2]) {
    int along = (from[axis] + to[axis] + SUBPIXELS) >> (SUBPIXEL_BITS + 1);
    int aside = (from[!axis] + to[!axis]) >> (SUBPIXEL_BITS + 1);
    if (abs(to[axis] - from[axis]) > SHORT_EDGE * SUBPIXELS || along < state->first[axis] ||
        along >= state->end[axis] || aside <= state->first[!axis] || aside + 2 >= state->end[!axis])
        return true;
    return differ(*pixel_at(state, axis, along, aside - 1),
                  *pixel_at(state, axis, along, aside + 2));
}

static int first_pixel_from(int subpixels) {
    return (subpixels + SUBPIXELS - 1) >> SUBPIXEL_BITS;
}

/* The corners are clockwise, and the edge joins the first two. */
static void smooth_edge(smoother *state, const screen_vertex *corners[3], bool is_blended) {
    int at[3][2];
    for (int i = 0; i < 3; i++) {
        at[i][0] = corners[i]->x - state->corner[0];
        at[i][1] = corners[i]->y - state->corner[1];
    }
    int axis = abs(at[1][1] - at[0][1]) > abs(at[1][0] - at[0][0]);
    bool is_backwards = at[1][axis] < at[0][axis];
    const int *from = at[is_backwards], *to = at[!is_backwards];
    edge_walk edge = {axis, first_pixel_from(from[axis]), first_pixel_from(to[axis]),
                      .is_inside_beyond = is_backwards == axis};
    int first = max_int(edge.first, state->first[axis]), end = min_int(edge.end, state->end[axis]);
    if (first >= end || max_int(from[!axis], to[!axis]) < (state->first[!axis] - 1) * SUBPIXELS ||
        min_int(from[!axis], to[!axis]) > state->end[!axis] * SUBPIXELS ||
        !is_worth_walking(state, axis, from, to))
        return;

    /* A pixel exactly on the edge is beyond it, by the top-left rule: hence the small step back. */
    double per_length = 1. / (to[axis] - from[axis]),
           slope = (to[!axis] - from[!axis]) * per_length;
    double lead = edge.first * SUBPIXELS - from[axis];
    edge.place = (int64_t)((from[!axis] + slope * lead) * (0x1p32 / SUBPIXELS)) - (1 << 14);
    edge.slope = (int64_t)(slope * 0x1p32);

    float start = corners[is_backwards]->inverse_depth,
          stop = corners[!is_backwards]->inverse_depth;
    float change = (float)((stop - start) * per_length), third = corners[2]->inverse_depth;
    edge.depth = start + change * (float)lead;
    edge.depth_slope = change * SUBPIXELS;
    float third_along = (float)(at[2][axis] - from[axis]);
    float third_aside = fabsf((float)(at[2][!axis] - from[!axis]) - (float)slope * third_along);
    float slant =
        fabsf(third - start - change * third_along) * SUBPIXELS / max_float(third_aside, 1);
    float size = max_float(fabsf(start), fabsf(stop));
    float slack =
        (state->eye->is_orthographic ? 1 : size) * DEPTH_SLACK_PIXELS / state->eye->focal +
        size * DEPTH_ROUNDING;
    edge.nearer = slant + slack;
    edge.farther = is_blended ? INFINITY : slant + 4 * slack;
    edge.nearest = max_float(max_float(start, stop), third) + slack;

    int64_t place = place_at(&edge, first);
    for (int along = first; along < end; along++, place += edge.slope) {
        if (axis)
            smooth_step(state, &edge, 1, along, place);
        else
            smooth_step(state, &edge, 0, along, place);
    }
}

void edges_smooth(tile *canvas, pixel_box area, bin_cursor cursor, const bin_entry *end) {
    smoother state;
    state.canvas = canvas;
    state.eye = &((const scene_item *)cursor.next->item)->style->scene->eye;
    memcpy(state.first, (int[]){area.left, area.top}, sizeof state.first);
    memcpy(state.end, (int[]){area.right, area.bottom}, sizeof state.end);
    state.corner[0] = canvas->area.left * SUBPIXELS;
    state.corner[1] = canvas->area.top * SUBPIXELS;
    state.count = 0;
    memset(state.sides, 0, sizeof state.sides);

    for (const bin_entry *entry; (entry = bins_peek(&cursor)) != end; cursor.next++)
        for (unsigned open = entry->open_edges; open; open &= open - 1) {
            static const uint8_t in_turn[] = {0, 1, 2, 0, 1};
            const screen_vertex *vertices = ((const vertex_batch *)entry->item)->vertices,
                                *corners[3];
            for (int i = 0; i < 3; i++)
                corners[i] = &vertices[entry->corners[in_turn[__builtin_ctz(open) + i]]];
            smooth_edge(&state, corners, entry->layer == LAYER_BLENDED);
        }
    for (int i = 0; i < state.count; i++) {
        uint32_t *pixel =
            tile_pixel(canvas, state.changed[i] % TILE_WIDTH, state.changed[i] / TILE_WIDTH);
        *pixel = pixel[TILE_TEXCOORDS_AT];
    }
}
