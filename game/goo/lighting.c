/* The part of the shading that changes slowly, worked out once for each node. */
#include "liquid.h"

enum { BAND_ROWS = 16, DOME_STEPS_ACROSS = 36, SHADOW_STEPS_ACROSS = 200 };

_Static_assert((MOST_CELLS_ACROSS + 1) / DOME_STEPS_ACROSS < GRID_BORDER,
               "the long step must stay in the border");

#define SHORE 0.3f        /* the height at which the liquid's edge lies */
#define RELIEF (1 / 62.f) /* how tall the liquid looks, as a share of `across` */
#define DOME 0.3f
#define MARKS_ACROSS 30.f
#define SHADOW_DARKNESS 0.62f

const sc_color OWNER_COLORS[OWNERS] = {
    SC_RGB(90, 235, 40),  SC_RGB(255, 50, 130),  SC_RGB(255, 160, 20),
    SC_RGB(40, 150, 255), SC_RGB(190, 215, 235),
};

static float color_part(sc_color color, int part) {
    return (float)(color >> 8 * (BLUE - part) & 0xff) / 255;
}

/* Each owner's share of the colour. Raising the heights to a power keeps the seams narrow. */
static void weigh_owners(const liquid *paint, int node, quad shares[OWNERS]) {
    quad sum = (quad){0} + 1e-12f;
    for (int owner = 0; owner < OWNERS; owner++) {
        quad height = load_quad(paint->heights[owner] + node) + 1e-3f;
        shares[owner] = height * height * height * height;
        sum += shares[owner];
    }
    quad inverse = 1 / sum;
    for (int owner = 0; owner < OWNERS; owner++)
        shares[owner] *= inverse;
}

static quad dye_of(const quad shares[OWNERS], int part) {
    quad mixed = {0};
    for (int owner = 0; owner < OWNERS; owner++)
        mixed += shares[owner] * color_part(OWNER_COLORS[owner], part);
    return mixed;
}

/* Positive in a mark. `x` and `y` count marks from the middle of the goo. */
static quad marking_at(int owner, quad x, quad y) {
    const float crest = 256.75f; /* far enough along for no wave to be asked below 0 */
    if (owner == CHERRY)
        return 0.6f * (quad_wave(crest + y) + quad_wave(crest + 0.866f * x - 0.5f * y) +
                       quad_wave(crest + 0.866f * x + 0.5f * y) - 1.1f);
    if (owner == HONEY)
        return quad_wave(crest + 0.75f * (x + y)) - 0.2f;
    return quad_wave(crest + 1.15f * quad_root(x * x + y * y)) - 0.4f;
}

static quad fall_across(const float *heights, int step) {
    return load_quad(heights - step) - load_quad(heights + step);
}

/* The surface's normal, as seen from above. */
typedef struct tilt {
    quad x, y, upright;
} tilt;

static tilt tilt_at(const liquid *paint, int node, quad thickness) {
    /* The liquid stands as the square root of its thickness does: steep at the edge, like a drop.
     * The slope over a long step is added, so that the middle is domed too. */
    float relief = RELIEF * nodes_across(paint) / 2;
    quad steepness = relief / quad_root(thickness + 0.06f) * (1.3f - saturate(thickness));
    int long_step = (int)nodes_across(paint) / DOME_STEPS_ACROSS + 1;
    const float *surface = paint->surface + node;
    quad x = fall_across(surface, 1) * steepness + fall_across(surface, long_step) * DOME;
    quad y = fall_across(surface, paint->stride) * steepness +
             fall_across(surface, long_step * paint->stride) * DOME;
    quad upright = 1 / quad_root(1 + x * x + y * y);
    return (tilt){x * upright, y * upright, upright};
}

typedef struct lighting {
    const liquid *paint;
    sc_vec2 centers[MAX_GOOS]; /* in nodes */
} lighting;

/* The markings lie under the surface, and so bend with it. */
static quad markings_of(const lighting *work, sc_vec2 place, const quad shares[OWNERS],
                        tilt normal) {
    float fineness = MARKS_ACROSS / nodes_across(work->paint);
    quad mark = (quad){0} - 1;
    for (int owner = CHERRY; owner <= INK; owner++) {
        if (!any_of(shares[owner] > 0.01f))
            continue;
        sc_vec2 offset = sc_vec2_sub(place, work->centers[owner]);
        quad x = (QUAD_STEPS + offset.x) * fineness + 0.25f * normal.x;
        quad y = offset.y * fineness + 0.25f * normal.y;
        mark += shares[owner] * (marking_at(owner, x, y) + 1);
    }
    return 0.5f + 2.2f * mark;
}

static void light_liquid(const lighting *work, int x, int y, quad values[NODE_VALUES]) {
    const liquid *paint = work->paint;
    int node = y * paint->stride + x;
    quad thickness = positive_part(load_quad(paint->surface + node) - SHORE);
    tilt normal = tilt_at(paint, node, thickness);
    values[NODE_TILT_X] = normal.x;
    values[NODE_TILT_Y] = normal.y;

    /* The lamp's light goes through the liquid, and glows at the opposite rim. */
    quad facing = LAMP_X * normal.x + LAMP_Y * normal.y, rim = 1 - normal.upright;
    quad glow = positive_part(-facing) * saturate(1.9f - 2.2f * rim);
    quad brightness = 0.5f + 0.36f * saturate(thickness * 1.4f) + 0.85f * glow - 0.12f * rim;
    quad sheen = 0.6f * positive_part(facing) * normal.upright * normal.upright * normal.upright +
                 0.45f * glow * glow;
    quad shares[OWNERS];
    weigh_owners(paint, node, shares);
    values[NODE_MARK] = markings_of(work, sc_v2((float)x, (float)y), shares, normal);
    for (int part = 0; part < COLOR_PARTS; part++)
        values[part] = saturate(dye_of(shares, part) * brightness + sheen);
}

static void light_band(void *user, sc_chunk band) {
    const lighting *work = user;
    const liquid *paint = work->paint;
    int towards_lamp = -((int)nodes_across(paint) / SHADOW_STEPS_ACROSS + 1) * paint->stride - 1;
    for (int y = band.begin; y < band.end; y++) {
        for (int x = 0, node = y * paint->stride; x < paint->columns; x += QUAD, node += QUAD) {
            quad total = load_quad(paint->total + node), values[NODE_VALUES] = {{0}};
            quad blocking = load_quad(paint->total + node + towards_lamp);
            values[NODE_DEPTH] = total - SHORE;
            values[NODE_SHADE] =
                SHADOW_DARKNESS * saturate(2 * blocking - 0.1f) * load_quad(paint->open + node);
            if (any_of(total > 0))
                light_liquid(work, x, y, values);
            for (int value = 0; value < NODE_VALUES; value++)
                store_quad(paint->nodes[value] + node, values[value]);
        }
    }
}

void light_nodes(const liquid *paint, sc_engine *engine, const puddle *shown) {
    lighting work = {.paint = paint};
    for (int owner = 0; owner < MAX_GOOS; owner++)
        work.centers[owner] = place_on_grid(paint, shown->centers[owner]);
    sc_parallel_for(engine, paint->rows, BAND_ROWS, light_band, &work);
}
