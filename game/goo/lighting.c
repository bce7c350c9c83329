/* The part of the shading that changes slowly, worked out once for each node. */
#include "liquid.h"

enum { BAND_ROWS = 16, DOME_STEPS_ACROSS = 36, SHADOW_STEPS_ACROSS = 200 };

_Static_assert((MOST_CELLS_ACROSS + 1) / DOME_STEPS_ACROSS < GRID_BORDER,
               "the long step must stay in the border");

#define SHORE 0.3f        /* the height at which the liquid's edge lies */
#define RELIEF (1 / 62.f) /* how tall the liquid looks, as a share of the picture's width */
#define DOME 0.3f
#define SHADOW_DARKNESS 0.62f

const sc_color OWNER_COLORS[OWNERS] = {
    SC_RGB(90, 235, 40),  SC_RGB(255, 50, 130),  SC_RGB(255, 160, 20),
    SC_RGB(40, 150, 255), SC_RGB(190, 215, 235),
};

static float color_part(sc_color color, int part) {
    return (float)(color >> 8 * (BLUE - part) & 0xff) / 255;
}

/* Raising the heights to a power keeps the seam between two colours narrow. */
static void mix_dyes(const liquid *paint, int node, quad dye[COLOR_PARTS]) {
    quad weights[OWNERS], sum = (quad){0} + 1e-12f;
    for (int owner = 0; owner < OWNERS; owner++) {
        quad height = load_quad(paint->heights[owner] + node) + 1e-3f;
        weights[owner] = height * height * height * height;
        sum += weights[owner];
    }
    for (int part = 0; part < COLOR_PARTS; part++) {
        quad mixed = {0};
        for (int owner = 0; owner < OWNERS; owner++)
            mixed += weights[owner] * color_part(OWNER_COLORS[owner], part);
        dye[part] = mixed / sum;
    }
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
    float relief = RELIEF * (float)paint->columns / 2;
    quad steepness = relief / quad_root(thickness + 0.06f) * (1.3f - saturate(thickness));
    int long_step = paint->columns / DOME_STEPS_ACROSS + 1;
    const float *surface = paint->surface + node;
    quad x = fall_across(surface, 1) * steepness + fall_across(surface, long_step) * DOME;
    quad y = fall_across(surface, paint->stride) * steepness +
             fall_across(surface, long_step * paint->stride) * DOME;
    quad upright = 1 / quad_root(1 + x * x + y * y);
    return (tilt){x * upright, y * upright, upright};
}

static void light_liquid(const liquid *paint, int node, quad values[NODE_VALUES]) {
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
    mix_dyes(paint, node, values);
    for (int part = 0; part < COLOR_PARTS; part++)
        values[part] = saturate(values[part] * brightness + sheen);
}

static void light_band(void *user, sc_chunk band) {
    const liquid *paint = user;
    int towards_lamp = -(paint->columns / SHADOW_STEPS_ACROSS + 1) * paint->stride - 1;
    for (int y = band.begin; y < band.end; y++) {
        for (int x = 0, node = y * paint->stride; x < paint->columns; x += QUAD, node += QUAD) {
            quad total = load_quad(paint->total + node), values[NODE_VALUES] = {{0}};
            quad blocking = load_quad(paint->total + node + towards_lamp);
            values[NODE_DEPTH] = total - SHORE;
            values[NODE_SHADE] = SHADOW_DARKNESS * saturate(2 * blocking - 0.1f);
            if (any_of(total > 0))
                light_liquid(paint, node, values);
            for (int value = 0; value < NODE_VALUES; value++)
                store_quad(paint->nodes[value] + node, values[value]);
        }
    }
}

void light_nodes(const liquid *paint, sc_engine *engine) {
    sc_parallel_for(engine, paint->rows, BAND_ROWS, light_band, (void *)paint);
}
