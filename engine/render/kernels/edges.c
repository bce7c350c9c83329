/* Each open edge is walked along its longer axis. At each step it passes between two pixels, and
 * cuts one of them, which takes some of the other's colour. Nothing is shaded again, and the cost
 * goes with the length of outlines, not with the area. */
#include "engine/render/kernels/edges.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "engine/render/kernels/vertices.h"

enum {
    SHARE_BITS = 8,
    PLACE_BITS = 32,
    EDGES_AT_ONCE = 128,
    SIDE_BITS = 15, /* in a depth's low byte: one for each side that a pixel was blended from */
    BEND_ROUNDING = 4 << 8, /* what the rounding of four depths may look like */
    SHORT_EDGE = 16,        /* in pixels: see is_plain */
    FARTHEST_STAND_IN = 8   /* pixels past the end of an edge */
};

/* An edge counts as seen if the pixel inside it is at its depth, to within so many pixels' widths
 * and twice the rounding of a stored depth. */
#define DEPTH_SLACK_PIXELS 6
#define DEPTH_ROUNDING 0x1p-14f

/* A change of slope that counts as a crease: about 15 degrees. */
#define LEAST_CREASE 0.25f

/* "Along" is an edge's longer axis, and "aside" the other. Which is which is in this table, since a
 * branch could not be guessed. */
typedef struct axis_view {
    int first, end;                   /* the area, along */
    int low, span;                    /* and aside */
    ptrdiff_t along_step, aside_step; /* in words */
    int along_field, aside_field;     /* of a screen_vertex, in bytes */
    int along_corner, aside_corner;   /* of the tile, in subpixels */
} axis_view;

/* In subpixels from the tile's corner. */
typedef struct edge_point {
    int along, aside;
    float inverse_depth;
} edge_point;

typedef struct edge_name {
    const bin_entry *entry;
    size_t start; /* which of its corners */
} edge_name;

typedef struct open_edge {
    bool is_steep, is_backwards;
    edge_point from, to; /* forwards */
} open_edge;

/* Where is_plain looks, for flat edges or for steep ones. */
typedef struct probe {
    int origin_x, origin_y; /* twice the subpixels */
    pixel_box room;         /* for its first pixel; all included */
    ptrdiff_t step;
} probe;

/* New colours wait in the texcoords' place, so that every blend reads the old ones. */
typedef struct smoother {
    uint32_t *pixels;
    axis_view views[2]; /* for flat edges, and for steep ones */
    probe probes[2];
    int short_edge; /* in subpixels; 0 if the area is too small to probe */
    float least_bend;
    bool is_orthographic;
    float pixel_size; /* in the world, at a distance of one */
    edge_name edges[EDGES_AT_ONCE + 3];
    int changed_count;
    uint16_t changed[TILE_HEIGHT * TILE_WIDTH + 1];
} smoother;

typedef struct edge_walk {
    int first, end;                     /* along the whole edge, in pixels */
    int64_t place, slope;               /* aside, at `first`, with PLACE_BITS of fraction */
    float nearest, farthest, deepening; /* the inverse depths that the inside may have at `first` */
    float limit;                        /* for `nearest`, anywhere */
} edge_walk;

ALWAYS_INLINE float inverse_depth_at(const uint32_t *pixel, bool is_orthographic) {
    uint32_t bits = (pixel[TILE_DEPTHS_AT] & ~SIDE_BITS) ^ -(uint32_t)is_orthographic;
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
static int find_stand_in(const axis_view *view, const edge_walk *edge, int aside, bool is_beyond) {
    if (edge->slope == 0)
        return -1;
    double way = (double)(aside * ((int64_t)1 << PLACE_BITS) - edge->place) / (double)edge->slope;
    double past = edge->first + way + ((edge->slope > 0) == is_beyond);
    bool is_near = past >= max_int(edge->first - FARTHEST_STAND_IN, view->first) &&
                   past < min_int(edge->end + FARTHEST_STAND_IN, view->end);
    return is_near ? (int)past : -1;
}

/* Narrows a long edge's steps to about those that are beside the area. */
static void trim(const axis_view *view, const edge_walk *edge, int *first, int *end) {
    float per_slope = 1 / (float)edge->slope;
    float enters = (float)((view->low - 1) * ((int64_t)1 << PLACE_BITS) - edge->place) * per_slope;
    float leaves = enters + (float)(view->span + 1) * 0x1p32f * per_slope;
    float length = (float)(edge->end - edge->first);
    *first = max_int(*first, edge->first + (int)clamp_float(min_float(enters, leaves), 0, length));
    *end = min_int(*end, edge->first + (int)clamp_float(max_float(enters, leaves), 0, length) + 1);
}

static void walk(smoother *state, const open_edge *open, const edge_walk *edge) {
    const axis_view view = state->views[open->is_steep];
    const int half = 1 << (SHARE_BITS - 1), is_inside_beyond = open->is_backwards == open->is_steep;
    int first = max_int(edge->first, view.first), end = min_int(edge->end, view.end);
    if (end - first > SHORT_EDGE && edge->slope != 0)
        trim(&view, edge, &first, &end);
    uint32_t *pixels = state->pixels, first_side = open->is_steep ? 4 : 1;
    uint16_t *changed = state->changed + state->changed_count;
    int64_t place = edge->place + edge->slope * (first - edge->first);
    for (int along = first; along < end; along++, place += edge->slope) {
        int fraction = (int)(place >> (PLACE_BITS - SHARE_BITS)) & (2 * half - 1);
        int is_beyond = fraction / half; /* the cut pixel is the one with the higher number */
        int before = (int)(place >> PLACE_BITS), aside = before + is_beyond, inside_along = along;
        uint32_t *cut = pixels + along * view.along_step + aside * view.aside_step;
        ptrdiff_t to_other = (1 - 2 * is_beyond) * view.aside_step;
        if ((unsigned)(before - view.low) >= (unsigned)view.span - 1) {
            bool is_here = (unsigned)(aside - view.low) < (unsigned)view.span;
            int stand_in = is_here ? find_stand_in(&view, edge, aside, is_beyond) : -1;
            if (stand_in < 0)
                continue;
            to_other = (stand_in - along) * view.along_step;
            inside_along = is_beyond == is_inside_beyond ? along : stand_in;
        }
        float stored = inverse_depth_at(
            cut + (to_other & -(ptrdiff_t)(is_beyond ^ is_inside_beyond)), state->is_orthographic);
        float level = stored - edge->deepening * (float)(inside_along - edge->first);
        uint32_t had = cut[TILE_DEPTHS_AT] & SIDE_BITS, side = first_side << is_beyond;
        if ((level > edge->nearest) | (level < edge->farthest) | (stored > edge->limit) |
            ((had & side) != 0))
            continue;
        cut[TILE_TEXCOORDS_AT] =
            mix(cut[TILE_TEXCOORDS_AT * (had != 0)], cut[to_other], abs(fraction - half));
        cut[TILE_DEPTHS_AT] |= side;
        *changed = cut - pixels;
        changed += !had;
    }
    state->changed_count = (int)(changed - state->changed);
}

/* ---- Choosing edges, and setting out ---- */

/* By 64 or more, in some channel of two pairs of pixels. */
ALWAYS_INLINE bool differ_much(uint64_t a, uint64_t b) {
    /* Each byte is 128 plus half the difference. It starts with 100 or 011 if that is below 32. */
    const uint64_t tops = 0x8080808080808080, halves = (a >> 1 | tops) - (b >> 1 & ~tops);
    return ((halves ^ halves << 1) & (halves ^ halves << 2) & tops) != tops;
}

/* The seams of a texture are open, but mostly lie in a smooth surface. So a short edge is left
 * alone if the four pixels across its middle are in one plane, and of much the same colour. */
ALWAYS_INLINE bool is_plain(const smoother *state, const screen_vertex *a, const screen_vertex *b) {
    int across = abs(b->x - a->x), down = abs(b->y - a->y);
    if ((across | down) >= state->short_edge)
        return false;
    const probe *with = &state->probes[down > across];
    int x = clamp_int((a->x + b->x - with->origin_x) >> (SUBPIXEL_BITS + 1), with->room.left,
                      with->room.right);
    int y = clamp_int((a->y + b->y - with->origin_y) >> (SUBPIXEL_BITS + 1), with->room.top,
                      with->room.bottom);
    const uint32_t *at = state->pixels + y * TILE_ROW_WORDS + x, *depths = at + TILE_DEPTHS_AT;
    ptrdiff_t step = with->step;

    /* A float's bits change evenly with it, within a power of two. */
    uint32_t middle = depths[2 * step] - depths[step];
    int64_t bend = llabs((int32_t)(depths[step] - depths[0] - middle)) +
                   llabs((int32_t)(depths[3 * step] - depths[2 * step] - middle));
    float scale = state->is_orthographic ? -a->inverse_depth : 1;
    return !(
        ((float)(bend - BEND_ROUNDING) * scale > state->least_bend) |
        differ_much(at[0] | (uint64_t)at[step] << 32, at[2 * step] | (uint64_t)at[3 * step] << 32));
}

/* Counted clockwise from the edge's start. */
ALWAYS_INLINE const screen_vertex *corner_of(edge_name name, int index) {
    static const uint8_t in_turn[] = {0, 1, 2, 0, 1};
    const vertex_batch *batch = name.entry->item;
    return &batch->vertices[name.entry->corners[index ? in_turn[name.start + index] : name.start]];
}

ALWAYS_INLINE edge_point point_of(const axis_view *view, const screen_vertex *corner) {
    int32_t along, aside;
    memcpy(&along, (const char *)corner + view->along_field, sizeof along);
    memcpy(&aside, (const char *)corner + view->aside_field, sizeof aside);
    return (edge_point){along - view->along_corner, aside - view->aside_corner,
                        corner->inverse_depth};
}

static edge_walk set_out(const smoother *state, edge_name name, const open_edge *open) {
    const vertex_batch *batch = name.entry->item;
    edge_point from = open->from, to = open->to;
    edge_point third = point_of(&state->views[open->is_steep], corner_of(name, 2));
    edge_walk edge = {first_pixel_from(from.along), .end = first_pixel_from(to.along)};
    double per_length = 1. / (to.along - from.along), slope = (to.aside - from.aside) * per_length;
    int lead = edge.first * SUBPIXELS - from.along;
    /* A pixel exactly on the edge counts as a little to the right and down, by the top-left rule.
     */
    int nudge = !open->is_steep && slope > 0 ? 1 << 14 : -(1 << 14);
    edge.place = (int64_t)((from.aside + slope * lead) * (0x1p32 / SUBPIXELS)) + nudge;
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
    edge.farthest = batch->item.style->layer == LAYER_BLENDED ? -INFINITY : own - slant - 4 * slack;
    edge.limit =
        max_float(max_float(from.inverse_depth, to.inverse_depth), third.inverse_depth) + slack;
    return edge;
}

/* False if it does not come near a pixel of the area. */
ALWAYS_INLINE bool measure(const smoother *state, edge_name name, open_edge *open) {
    const screen_vertex *ends[2] = {corner_of(name, 0), corner_of(name, 1)};
    int across = ends[1]->x - ends[0]->x, down = ends[1]->y - ends[0]->y;
    bool is_steep = abs(down) > abs(across), is_backwards = (is_steep ? down : across) < 0;
    const axis_view *view = &state->views[is_steep];
    edge_point from = point_of(view, ends[is_backwards]), to = point_of(view, ends[!is_backwards]);
    *open = (open_edge){is_steep, is_backwards, from, to};
    return max_int(first_pixel_from(from.along), view->first) <
               min_int(first_pixel_from(to.along), view->end) &&
           max_int(from.aside, to.aside) >= (view->low - 1) * SUBPIXELS &&
           min_int(from.aside, to.aside) <= (view->low + view->span) * SUBPIXELS;
}

static void smooth_edges(smoother *state, int count) {
    edge_name *end = state->edges;
    for (int i = 0; i < count; i++) {
        edge_name name = *end = state->edges[i];
        end += !is_plain(state, corner_of(name, 0), corner_of(name, 1));
    }
    for (const edge_name *name = state->edges; name < end; name++) {
        open_edge open;
        if (!measure(state, *name, &open))
            continue;
        edge_walk edge = set_out(state, *name, &open);
        walk(state, &open, &edge);
    }
}

static void begin(smoother *state, tile *canvas, pixel_box area, const viewpoint *eye) {
    const int x = offsetof(screen_vertex, x), y = offsetof(screen_vertex, y);
    int left = canvas->area.left * SUBPIXELS, top = canvas->area.top * SUBPIXELS;
    state->pixels = canvas->words;
    state->views[0] = (axis_view){
        area.left, area.right, area.top, box_height(area), 1, TILE_ROW_WORDS, x, y, left, top};
    state->views[1] = (axis_view){
        area.top, area.bottom, area.left, box_width(area), TILE_ROW_WORDS, 1, y, x, top, left};
    state->probes[0] = (probe){2 * left - SUBPIXELS,
                               2 * (top + SUBPIXELS),
                               {area.left, area.top, area.right - 1, area.bottom - 4},
                               TILE_ROW_WORDS};
    state->probes[1] = (probe){2 * (left + SUBPIXELS),
                               2 * top - SUBPIXELS,
                               {area.left, area.top, area.right - 4, area.bottom - 1},
                               1};
    state->short_edge = min_int(box_width(area), box_height(area)) < 4 ? 0 : SHORT_EDGE * SUBPIXELS;
    state->least_bend = LEAST_CREASE * 0x1p23f / eye->focal;
    state->is_orthographic = eye->is_orthographic;
    state->pixel_size = 1 / eye->focal;
    state->changed_count = 0;
}

void edges_smooth(tile *canvas, pixel_box area, bin_cursor cursor, const bin_entry *end) {
    smoother state;
    begin(&state, canvas, area, &((const scene_item *)cursor.next->item)->style->scene->eye);
    int count = 0;
    for (const bin_entry *entry; (entry = bins_peek(&cursor)) != end; cursor.next++) {
        unsigned open = entry->open_edges;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            state.edges[count].entry = entry;
            state.edges[count].start = i;
            count += open >> i & 1;
        }
        if (count >= EDGES_AT_ONCE) {
            smooth_edges(&state, count);
            count = 0;
        }
    }
    smooth_edges(&state, count);
    for (int i = 0; i < state.changed_count; i++)
        state.pixels[state.changed[i]] = state.pixels[state.changed[i] + TILE_TEXCOORDS_AT];
}
