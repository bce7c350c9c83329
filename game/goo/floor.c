/* The floor of the dish: slate-blue tiles under a lamp. It is painted once for each size. */
#include "liquid.h"

enum { TILES_ACROSS = 24, BAND_ROWS = 32 };

/* 1 in the middle of a joint between tiles, and 0 beside it. */
static float joint_at(float position, float tile, float joint_width) {
    float within = position - tile * floorf(position / tile + 0.5f);
    return sc_clamp(joint_width + 0.5f - fabsf(within), 0, 1);
}

static void paint_floor_band(void *user, sc_chunk band) {
    const liquid *paint = user;
    float width = (float)paint->width, height = (float)paint->height;
    float tile = width / TILES_ACROSS, joint_width = larger(width / 1500, 0.7f);
    for (int y = band.begin - FLOOR_BORDER; y < band.end - FLOOR_BORDER; y++) {
        float down = (float)y - height / 2;
        float row_joint = joint_at(down, tile, joint_width);
        for (int x = -FLOOR_BORDER; x < floor_stride(paint) - FLOOR_BORDER; x++) {
            sc_vec2 place = sc_v2((float)x / width, (float)y / height);
            float light = 1 / (1 + 3.2f * distance_squared(place, sc_v2(0.44f, 0.4f)));
            light *= 1 + 0.45f * larger(row_joint, joint_at((float)x, tile, joint_width));
            float grain = (float)((x * 2 + y * 3) & 3) / 4; /* hides the steps of the fade */
            *floor_at(paint, x, y) = SC_RGB((int)(44 * light + grain), (int)(60 * light + grain),
                                            (int)(84 * light + grain));
        }
    }
}

void paint_floor(const liquid *paint, sc_engine *engine) {
    sc_parallel_for(engine, paint->height + 2 * FLOOR_BORDER, BAND_ROWS, paint_floor_band,
                    (void *)paint);
}
