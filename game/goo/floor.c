/* What never moves: a tiled floor under a lamp, and the glazed rim and obstacles that stand on it.
 * A pixel's alpha says how bright it is when seen through the liquid, from 0 to 127. */
#include "liquid.h"

enum { TILES_ACROSS = 24, BAND_ROWS = 32, RUN = 16 /* pixels that are tested together */ };

/* In spans. */
#define LIP_RADIUS 0.011f
#define CORNER_RADIUS 0.06f
#define BEVEL 0.017f
#define SHADOW_LENGTH 0.016f
#define MENISCUS 0.014f

typedef enum tiling { SQUARES, DIAMONDS, BRICKS } tiling;

static const struct decor {
    sc_vec3 floor, glaze;
    tiling tiles;
} DECORS[ARENAS + 1] = {
    [OPEN] = {{44, 60, 84}, {104, 128, 166}, SQUARES},
    [PILLARS] = {{34, 68, 74}, {122, 182, 180}, DIAMONDS},
    [GATES] = {{62, 50, 84}, {148, 130, 190}, BRICKS},
    [ISLAND] = {{28, 56, 92}, {190, 174, 142}, DIAMONDS},
    [CROSSROADS] = {{70, 56, 58}, {182, 144, 128}, SQUARES},
    [ARENAS] = {{44, 60, 84}, {0, 0, 0}, SQUARES},
};

typedef struct flooring {
    const liquid *paint;
    const arena *ground;
    const struct decor *look;
    sc_vec2 half; /* of the picture's size */
    float span;   /* in pixels */
} flooring;

/* ---- Tiles ---- */

/* 1 in the middle of a joint, and 0 beside it. `place` counts tiles, and `tile` is in pixels. */
static quad joint_at(quad place, float tile) {
    place += 1024.5f;
    quad within = (place - to_floats(to_ints(place)) - 0.5f) * tile;
    return saturate(larger(tile / 62, 0.7f) + 0.5f - positive_part(within) -
                    positive_part(-within));
}

static quad joints_of(tiling tiles, quad x, float y, float tile) {
    quad first = x / tile, second = (quad){0} + y / tile;
    quad one, other;
    if (tiles == DIAMONDS) {
        one = joint_at(0.707f * (first + second), tile);
        other = joint_at(0.707f * (first - second), tile);
    } else {
        one = tiles == BRICKS ? joint_at((first + floorf(y / tile)) / 2, 2 * tile)
                              : joint_at(first, tile);
        other = joint_at(second, tile);
    }
    return one + positive_part(other - one);
}

static void lay_tiles(const flooring *work, int y) {
    const liquid *paint = work->paint;
    float down = (float)y + 0.5f - work->half.y, below_lamp = down / work->half.y + 0.2f;
    float falloff = work->ground ? 0.45f : 0.8f;
    sc_vec3 color = work->look->floor;
    for (int x = -FLOOR_BORDER; x < floor_stride(paint) - FLOOR_BORDER; x += QUAD) {
        quad right = QUAD_STEPS + ((float)x + 0.5f - work->half.x);
        quad past_lamp = right / work->half.x + 0.12f;
        quad light =
            (1 + 0.45f * joints_of(work->look->tiles, right, down, paint->across / TILES_ACROSS)) /
            (1 + falloff * (past_lamp * past_lamp + below_lamp * below_lamp));
        /* This hides the steps of the fade. */
        quad grain = to_floats(((int_quad){0, 2, 4, 6} + y * 3) & 3) / 4;
        *(int_quad *)floor_at(paint, x, y) =
            to_ints(84 * light) << 24 | to_ints(color.x * light + grain) << 16 |
            to_ints(color.y * light + grain) << 8 | to_ints(color.z * light + grain);
    }
}

/* ---- What stands on them. Distances are in pixels. ---- */

/* From the middle line of the rim's lip: negative inside the dish. */
static clearance past_lip(const flooring *work, sc_vec2 pixel) {
    float corner = CORNER_RADIUS * work->span, inset = corner + LIP_RADIUS * work->span;
    sc_vec2 offset = sc_vec2_sub(pixel, work->half);
    sc_vec2 beyond =
        sc_v2(fabsf(offset.x) - work->half.x + inset, fabsf(offset.y) - work->half.y + inset);
    clearance gap = {larger(beyond.x, beyond.y), swapped_if(beyond.y > beyond.x, sc_v2(1, 0))};
    if (beyond.x > 0 && beyond.y > 0)
        gap = (clearance){sc_vec2_length(beyond), sc_vec2_normalize(beyond)};
    return (clearance){gap.distance - corner, sc_v2(copysignf(gap.outwards.x, offset.x),
                                                    copysignf(gap.outwards.y, offset.y))};
}

static clearance from_obstacle(const flooring *work, sc_vec2 pixel) {
    const liquid *paint = work->paint;
    sc_vec2 place = sc_vec2_scale(swapped_if(paint->is_upright, pixel), 1 / paint->scale);
    const obstacle *solid = obstacle_near(work->ground, place);
    if (!solid)
        return (clearance){.distance = INFINITY};
    clearance gap = clearance_of(solid, place);
    return (clearance){gap.distance * paint->scale, swapped_if(paint->is_upright, gap.outwards)};
}

static float room_at_pixel(const flooring *work, sc_vec2 pixel) {
    return smaller(-past_lip(work, pixel).distance - LIP_RADIUS * work->span,
                   from_obstacle(work, pixel).distance);
}

static sc_color color_of(sc_vec3 levels, float brightness, float white) {
    return SC_RGB((int)sc_clamp(levels.x * brightness + white, 0, 255),
                  (int)sc_clamp(levels.y * brightness + white, 0, 255),
                  (int)sc_clamp(levels.z * brightness + white, 0, 255));
}

/* Over `under`: something glazed whose edge is rounded off. A broad top has rings cut into it. */
static sc_color glazed(const flooring *work, sc_color under, clearance gap, float bevel) {
    if (gap.distance > 0.5f)
        return under;
    float depth = -gap.distance / bevel, slope = sc_clamp(1 - depth, 0, 1), brightness = 0.82f;
    if (depth > 1.6f) {
        slope = -0.3f * wave((depth - 1.6f) / 1.7f);
        brightness -= 0.16f * smaller(depth - 1.6f, 1);
    }
    float facing = slope * (LAMP_X * gap.outwards.x + LAMP_Y * gap.outwards.y);
    float glint = larger(1 - 45 * (facing - 0.55f) * (facing - 0.55f), 0);
    brightness += 0.5f * facing - 0.3f * slope * slope;
    return sc_mix_colors(under, color_of(work->look->glaze, brightness, 70 * glint * glint),
                         0.5f - gap.distance);
}

static sc_color furnished(const flooring *work, sc_color tile, sc_vec2 pixel) {
    float length = SHADOW_LENGTH * work->span, lip = LIP_RADIUS * work->span;
    float room = room_at_pixel(work, move_by(pixel, sc_v2(LAMP_X, LAMP_Y), 0.8f * length));
    float shade = sc_clamp(1 - (room + 0.5f * length) / (2 * length), 0, 1);
    sc_color color = sc_mix_colors(tile, SC_RGB(2, 4, 10), 0.7f * shade * shade);
    color = glazed(work, color, from_obstacle(work, pixel), BEVEL * work->span);

    clearance rim = past_lip(work, pixel);
    color = glazed(work, rim.distance > 0 ? BENCH_COLOR : color,
                   (clearance){fabsf(rim.distance) - lip,
                               sc_vec2_scale(rim.outwards, copysignf(1, rim.distance))},
                   lip);
    uint32_t seen = (uint32_t)((float)(tile >> 24) * (1 - 0.7f * shade * shade));
    return seen << 24 | (color & 0xffffff);
}

static void furnish_row(const flooring *work, int y) {
    float reach = RUN + 2.5f * SHADOW_LENGTH * work->span;
    for (int first = 0; first < work->paint->width; first += RUN) {
        if (room_at_pixel(work, sc_v2((float)first + RUN / 2.f, (float)y)) > reach)
            continue;
        for (int x = first; x < first + RUN; x++) {
            sc_color *pixel = floor_at(work->paint, x, y);
            *pixel = furnished(work, *pixel, sc_v2((float)x + 0.5f, (float)y + 0.5f));
        }
    }
}

static void paint_floor_band(void *user, sc_chunk band) {
    const flooring *work = user;
    for (int y = band.begin - FLOOR_BORDER; y < band.end - FLOOR_BORDER; y++) {
        lay_tiles(work, y);
        if (work->ground && y >= 0 && y < work->paint->height)
            furnish_row(work, y);
    }
}

/* The liquid's height is multiplied by this, so that it draws back from what is solid. */
static float openness_at(const flooring *work, int column, int row) {
    if (!work->ground)
        return 1;
    sc_vec2 pixel = sc_vec2_scale(sc_v2((float)column, (float)row), (float)work->paint->cell);
    return sc_clamp(room_at_pixel(work, pixel) / (MENISCUS * work->span) + 0.15f, 0, 1);
}

void paint_floor(const liquid *paint, sc_engine *engine, const arena *ground) {
    flooring work = {paint, ground, &DECORS[paint->painted],
                     sc_v2((float)paint->width / 2, (float)paint->height / 2),
                     paint->across / USUAL_SHAPE};
    sc_parallel_for(engine, paint->height + 2 * FLOOR_BORDER, BAND_ROWS, paint_floor_band, &work);
    for (int row = 0; row < paint->rows; row++)
        for (int column = 0; column < paint->columns; column++)
            paint->open[row * paint->stride + column] = openness_at(&work, column, row);
}
