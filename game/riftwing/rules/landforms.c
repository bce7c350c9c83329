/* Each landscape is smooth noise, which a profile turns into shores, cliffs and terraces. */
#include "landforms.h"

enum { SHIFT_32_M = 13, SHIFT_64_M, SHIFT_128_M, SHIFT_256_M, SHIFT_512_M, SHIFT_1_KM, SHIFT_2_KM };

static int32_t corner_value(int32_t column, int32_t row, uint32_t layer) {
    return (int32_t)(sc_scramble((uint32_t)column + (layer << 20), (uint32_t)row) >> 17) - UNIT;
}

static int32_t eased_fraction(int32_t position, int scale_shift) {
    int32_t fraction = (position & ((1 << scale_shift) - 1)) >> (scale_shift - 10) << 4;
    return (fraction * fraction >> 14) * (3 * UNIT - 2 * fraction) >> 14;
}

static int32_t blend(int32_t from, int32_t to, int32_t fraction) {
    return from + ((to - from) * fraction >> 14);
}

int32_t landscape_noise(int32_t x, int32_t z, int scale_shift, uint32_t layer) {
    int32_t column = x >> scale_shift, row = z >> scale_shift;
    int32_t east = eased_fraction(x, scale_shift);
    int32_t near =
        blend(corner_value(column, row, layer), corner_value(column + 1, row, layer), east);
    int32_t far =
        blend(corner_value(column, row + 1, layer), corner_value(column + 1, row + 1, layer), east);
    return blend(near, far, eased_fraction(z, scale_shift));
}

/* One point of a cut through the land, from the deepest water to the highest ground. */
typedef struct contour {
    int32_t inland, height;
} contour;

static int32_t profile_height(const contour *profile, int count, int32_t inland) {
    int next = 1;
    while (next < count - 1 && inland > profile[next].inland)
        next++;
    int32_t span = profile[next].inland - profile[next - 1].inland;
    int32_t rise = profile[next].height - profile[next - 1].height;
    return profile[next - 1].height + rise * (inland - profile[next - 1].inland) / span;
}

/* ---- Canyons, which follow the zero line of the noise. Replays depend on every height. ---- */

int32_t canyons_height(int32_t x, int32_t z) {
    static const contour profile[] = {
        {-UNIT, METRES(-40)},    {300, METRES(-14)},   /* river bed */
        {1300, METRES(3)},       {2700, METRES(12)},   /* bank and meadow */
        {3300, METRES(28)},      {3900, METRES(80)},   /* scree and the lower cliff */
        {5600, METRES(90)},      {6300, METRES(142)},  /* ledge and the upper cliff */
        {10500, METRES(152)},    {11600, METRES(196)}, /* mesa and butte */
        {2 * UNIT, METRES(215)},
    };
    /* Layers lie at odd angles to each other, which hides the grid that noise is made on. */
    int32_t slant_x = (4 * x + 3 * z) / 5, slant_z = (4 * z - 3 * x) / 5;
    int32_t river = landscape_noise(slant_x, slant_z, SHIFT_512_M, LAYER_RIVER) * 5 / 8 +
                    landscape_noise(x, z, SHIFT_1_KM, LAYER_BEND) * 3 / 8;
    int32_t lake = greater(landscape_noise(x, z, SHIFT_2_KM, LAYER_LAKE) - UNIT / 4, 0) / 3;
    int32_t buttes = landscape_noise(x, z, SHIFT_128_M, LAYER_BUTTE) / 14;
    int32_t gullies = landscape_noise(slant_x, slant_z, SHIFT_64_M, LAYER_GULLY) / 36;
    int32_t rubble = landscape_noise(slant_z, slant_x, SHIFT_32_M, LAYER_RUBBLE) / 30;
    return profile_height(profile, COUNT_OF(profile), magnitude(river) - lake + buttes + gullies) +
           rubble;
}

/* ---- The glacier: open sea, floes, low shelves of ice, and thickets of spires ---- */

/* Spires stand one to a plot, in staggered rows, and never reach its edge. Their tips are on every
 * other point of the lattice, so that a coarser mesh keeps them. */
enum { PLOT = 12 * LATTICE_STEP, FIRST_PLOT = -1024 * PLOT };

spire glacier_spire(int32_t x, int32_t z) {
    int32_t row = (z - FIRST_PLOT) / PLOT, west = FIRST_PLOT + row % 2 * PLOT / 2;
    int32_t column = (x - west) / PLOT;
    uint32_t bits = sc_scramble((uint32_t)column + (LAYER_SPIRE << 20), (uint32_t)row);
    ivec3 base = {
        west + column * PLOT + (int32_t)(4 + (bits & 255) % 3 * 2) * LATTICE_STEP, WATER_LEVEL,
        FIRST_PLOT + row * PLOT + (int32_t)(4 + (bits >> 8 & 255) % 3 * 2) * LATTICE_STEP};
    int32_t vigour = landscape_noise(base.x, base.z, SHIFT_512_M, LAYER_THICKET) / 2 +
                     (int32_t)(bits >> 18) - UNIT / 3;
    if (vigour < 0)
        return (spire){base, 0, 0};
    return (spire){base, METRES(40) + sc_fixed_multiply(METRES(18), vigour),
                   METRES(85) + sc_fixed_multiply(METRES(155), vigour)};
}

static int32_t spire_height(int32_t x, int32_t z, int32_t roughness) {
    spire horn = glacier_spire(x, z);
    ivec3 point = {x, WATER_LEVEL, z};
    if (horn.height == 0 || !within(point, horn.base, horn.radius))
        return INT32_MIN;
    int32_t out = vector_length(vector_between(horn.base, point)) * UNIT / horn.radius;
    int32_t in = UNIT - out - sc_fixed_multiply(lesser(out, UNIT - out), roughness);
    return sc_fixed_multiply(horn.height + METRES(8), sc_fixed_multiply(in, (UNIT + in) / 2)) -
           METRES(8);
}

int32_t glacier_height(int32_t x, int32_t z) {
    static const contour profile[] = {
        {-2 * UNIT, METRES(-50)}, {-3000, METRES(-20)}, {-200, METRES(-5)}, /* sea */
        {500, METRES(3)},         {4200, METRES(6)},                        /* floes */
        {5000, METRES(40)},       {9000, METRES(48)}, /* the shelf's front and its top */
        {2 * UNIT, METRES(120)},                      /* snowfields */
    };
    int32_t slant_x = (4 * x + 3 * z) / 5, slant_z = (4 * z - 3 * x) / 5;
    int32_t shelf = landscape_noise(slant_x, slant_z, SHIFT_512_M, LAYER_SHELF) * 5 / 8 - 1200;
    int32_t floes = landscape_noise(x, z, SHIFT_128_M, LAYER_FLOE) / 4 +
                    landscape_noise(slant_x, slant_z, SHIFT_64_M, LAYER_GULLY) / 8;
    int32_t rubble = landscape_noise(slant_z, slant_x, SHIFT_32_M, LAYER_RUBBLE);
    return greater(profile_height(profile, COUNT_OF(profile), shelf + floes) + rubble / 50,
                   spire_height(x, z, (rubble + UNIT) / 4));
}
