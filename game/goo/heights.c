/* Summing blobs into height maps. Each job owns a band of rows and adds every blob that reaches
 * it, always in the same order, so the picture does not depend on the threads. */
#include <string.h>

#include "liquid.h"

enum { BAND_ROWS = 18, WIDEST_BUMP = 32 /* in nodes, from the middle */ };

/* A blob is a bump of the form (1 - x * x)^4 * (1 - y * y)^4, which is very nearly round. */
#define BUMP_VOLUME 0.66f
#define LONE_RADIUS 1.7f
#define CROWDED_RADIUS 4.4f
#define LARGEST_BLOB 1.5f
#define LONGEST_MOVE 1.5f /* in one tick */
#define LONE_VOLUME 1.1f
#define CROWDED_VOLUME 0.85f

typedef struct summing {
    const liquid *paint;
    const puddle *shown;
    float scale;           /* nodes for each of the blobs' units */
    float smallest_radius; /* in nodes: keeps the rim as broad however fine the blobs are */
} summing;

static quad bump_profile(quad offsets) {
    quad falling = positive_part(1 - offsets * offsets);
    falling *= falling;
    return falling * falling;
}

static void add_bump(const liquid *paint, float *plane, sc_chunk band, sc_vec2 center, float radius,
                     float peak) {
    int top = (int)larger(center.y - radius + 1, (float)band.begin);
    int bottom = (int)smaller(center.y + radius + 1, (float)band.end);
    int left = (int)larger(center.x - radius + 1, 0) / QUAD * QUAD;
    int right = (int)smaller(center.x + radius + 1, (float)paint->columns);
    float inverse = 1 / radius, down[BAND_ROWS + QUAD];
    for (int y = top; y < bottom; y += QUAD)
        store_quad(down + y - top, bump_profile((QUAD_STEPS + ((float)y - center.y)) * inverse));

    for (int x = left; x < right; x += QUAD) {
        quad across = peak * bump_profile((QUAD_STEPS + ((float)x - center.x)) * inverse);
        for (int y = top; y < bottom; y++) {
            float *nodes = plane + y * paint->stride + x;
            store_quad(nodes, load_quad(nodes) + across * down[y - top]);
        }
    }
}

static void add_blob(const summing *work, sc_chunk band, int index) {
    const blob *drop = &work->shown->blobs[index];
    float size = drop->size * work->scale;
    float radius = sc_clamp(size * sc_lerp(LONE_RADIUS, CROWDED_RADIUS, drop->crowding),
                            work->smallest_radius * (0.5f + drop->crowding / 2), WIDEST_BUMP);
    sc_vec2 center =
        place_on_grid(work->paint, sc_vec2_lerp(work->shown->earlier[index].position,
                                                drop->position, work->shown->fraction));
    if (center.y + radius < (float)band.begin || center.y - radius > (float)band.end)
        return;
    /* A clenched goo stands taller, and a spread one lies flatter. */
    float volume = sc_lerp(LONE_VOLUME, CROWDED_VOLUME, drop->crowding) * size * size *
                   (1.45f - 0.45f * drop->size);
    add_bump(work->paint, work->paint->heights[drop->owner], band, center, radius,
             volume / (BUMP_VOLUME * radius * radius));
}

static void combine_owners(const liquid *paint, int first, int end) {
    for (int node = first; node < end; node += QUAD) {
        quad total = {0}, squares = {0}, open = load_quad(paint->open + node);
        for (int owner = 0; owner < OWNERS; owner++) {
            quad height = load_quad(paint->heights[owner] + node);
            total += height;
            squares += height * height;
        }
        store_quad(paint->total + node, open * total);
        store_quad(paint->surface + node, open * squares / (total + 1e-6f));
    }
}

static void sum_band(void *user, sc_chunk band) {
    const summing *work = user;
    const liquid *paint = work->paint;
    int first = band.begin * paint->stride, end = band.end * paint->stride;
    for (int owner = 0; owner < OWNERS; owner++)
        memset(paint->heights[owner] + first, 0, (end - first) * sizeof(float));

    float reach =
        larger(work->smallest_radius / work->scale, LARGEST_BLOB * CROWDED_RADIUS) + LONGEST_MOVE;
    float top = (float)band.begin / work->scale - reach;
    float bottom = (float)band.end / work->scale + reach;
    for (int i = 0; i < work->shown->count; i++) {
        float y = swapped_if(paint->is_upright, work->shown->blobs[i].position).y;
        if ((y > top) & (y < bottom))
            add_blob(work, band, i);
    }
    combine_owners(paint, first, end);
}

void sum_heights(const liquid *paint, sc_engine *engine, const puddle *shown) {
    summing work = {paint, shown, paint->scale / (float)paint->cell,
                    larger(nodes_across(paint) / 44, 3)};
    sc_parallel_for(engine, paint->rows, BAND_ROWS, sum_band, &work);
}
