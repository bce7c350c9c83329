/* The part of the shading that changes slowly, worked out once for each node. */
#include "liquid.h"

enum { BAND_ROWS = 16 };

#define SHORE 0.3f        /* the height at which the liquid's edge lies */
#define RELIEF (1 / 50.f) /* how tall the liquid looks, as a share of the picture's width */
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

static void light_quad(const liquid *paint, int node) {
    const float *surface = paint->surface + node;
    quad thickness = positive_part(load_quad(surface) - SHORE);

    /* The liquid stands as the square root of its thickness does: steep at the edge, like a drop.
     */
    float relief = RELIEF * (float)paint->columns / 2;
    quad steepness = relief / quad_root(thickness + 0.06f) * (1.3f - saturate(thickness));
    quad tilt_x = (load_quad(surface - 1) - load_quad(surface + 1)) * steepness;
    quad tilt_y =
        (load_quad(surface - paint->stride) - load_quad(surface + paint->stride)) * steepness;
    quad upright = 1 / quad_root(1 + tilt_x * tilt_x + tilt_y * tilt_y);
    tilt_x *= upright;
    tilt_y *= upright;
    store_quad(paint->nodes[NODE_TILT_X] + node, tilt_x);
    store_quad(paint->nodes[NODE_TILT_Y] + node, tilt_y);

    /* The lamp is at the top left. Its light goes through, and glows at the opposite rim. */
    quad facing = -0.6f * tilt_x - 0.8f * tilt_y, rim = 1 - upright;
    quad glow = positive_part(-facing) * saturate(1.9f - 2.2f * rim);
    quad brightness = 0.56f + 0.36f * saturate(thickness * 1.4f) + 0.8f * glow - 0.1f * rim;
    quad sheen = 0.42f * positive_part(facing) * upright * upright + 0.5f * glow * glow;

    quad dye[COLOR_PARTS];
    mix_dyes(paint, node, dye);
    for (int part = 0; part < COLOR_PARTS; part++)
        store_quad(paint->nodes[part] + node, saturate(dye[part] * brightness + sheen));
}

static void light_band(void *user, sc_chunk band) {
    const liquid *paint = user;
    int shadow_length = paint->columns > 200 ? 2 : 1;
    int towards_lamp = -shadow_length * paint->stride - 1;
    for (int y = band.begin; y < band.end; y++) {
        for (int x = 0, node = y * paint->stride; x < paint->columns; x += QUAD, node += QUAD) {
            quad total = load_quad(paint->total + node);
            quad shadow = saturate(2 * load_quad(paint->total + node + towards_lamp) - 0.1f);
            store_quad(paint->nodes[NODE_DEPTH] + node, total - SHORE);
            store_quad(paint->nodes[NODE_SHADE] + node, SHADOW_DARKNESS * shadow);
            light_quad(paint, node);
        }
    }
}

void light_nodes(const liquid *paint, sc_engine *engine) {
    sc_parallel_for(engine, paint->rows, BAND_ROWS, light_band, (void *)paint);
}
