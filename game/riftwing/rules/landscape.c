/* Canyons follow the zero line of a noise field; a profile turns distance from it into terraces. */
#include "landscape.h"

enum { SHIFT_32_M = 13, SHIFT_64_M, SHIFT_128_M, SHIFT_256_M, SHIFT_512_M, SHIFT_1_KM, SHIFT_2_KM };
enum {
    LAYER_RIVER = 1,
    LAYER_BEND,
    LAYER_LAKE,
    LAYER_BUTTE,
    LAYER_GULLY,
    LAYER_RUBBLE,
    LAYER_SITE
};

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

/* A cut through one side of a canyon. */
static int32_t profile_height(int32_t inland) {
    static const struct {
        int32_t inland, height;
    } profile[] = {
        {-UNIT, METRES(-40)},    {300, METRES(-14)},   /* river bed */
        {1300, METRES(3)},       {2700, METRES(12)},   /* bank and meadow */
        {3300, METRES(28)},      {3900, METRES(80)},   /* scree and the lower cliff */
        {5600, METRES(90)},      {6300, METRES(142)},  /* ledge and the upper cliff */
        {10500, METRES(152)},    {11600, METRES(196)}, /* mesa and butte */
        {2 * UNIT, METRES(215)},
    };
    int next = 1;
    while (next < COUNT_OF(profile) - 1 && inland > profile[next].inland)
        next++;
    int32_t span = profile[next].inland - profile[next - 1].inland;
    int32_t rise = profile[next].height - profile[next - 1].height;
    return profile[next - 1].height + rise * (inland - profile[next - 1].inland) / span;
}

int32_t landscape_height(int32_t x, int32_t z) {
    /* Layers lie at odd angles to each other, which hides the grid that noise is made on. */
    int32_t slant_x = (4 * x + 3 * z) / 5, slant_z = (4 * z - 3 * x) / 5;
    int32_t river = landscape_noise(slant_x, slant_z, SHIFT_512_M, LAYER_RIVER) * 5 / 8 +
                    landscape_noise(x, z, SHIFT_1_KM, LAYER_BEND) * 3 / 8;
    int32_t lake = greater(landscape_noise(x, z, SHIFT_2_KM, LAYER_LAKE) - UNIT / 4, 0) / 3;
    int32_t buttes = landscape_noise(x, z, SHIFT_128_M, LAYER_BUTTE) / 14;
    int32_t gullies = landscape_noise(slant_x, slant_z, SHIFT_64_M, LAYER_GULLY) / 36;
    int32_t rubble = landscape_noise(slant_z, slant_x, SHIFT_32_M, LAYER_RUBBLE) / 30;
    return profile_height(magnitude(river) - lake + buttes + gullies) + rubble;
}

/* Each square of the lattice is split from its north-west corner to its south-east one. */
int32_t landscape_surface(int32_t x, int32_t z) {
    int32_t east = x & (LATTICE_STEP - 1), south = z & (LATTICE_STEP - 1);
    int32_t left = x - east, top = z - south;
    int32_t first = landscape_height(left, top);
    int32_t middle = east > south ? landscape_height(left + LATTICE_STEP, top)
                                  : landscape_height(left, top + LATTICE_STEP);
    int32_t last = landscape_height(left + LATTICE_STEP, top + LATTICE_STEP);
    int32_t rise = (middle - first) * greater(east, south) + (last - middle) * lesser(east, south);
    return greater(first + rise / LATTICE_STEP, WATER_LEVEL);
}

enum { WIDEST_STRUCTURE = METRES(24) };

/* Always on a lattice point, and far enough from the sector's edge never to cross it. */
static ivec3 building_site(int32_t sector_x, int32_t sector_z) {
    uint32_t bits = sc_scramble((uint32_t)sector_x + (LAYER_SITE << 20), (uint32_t)sector_z);
    return (ivec3){sector_x * SECTOR_SIZE + (int32_t)(4 + (bits & 7)) * LATTICE_STEP, 0,
                   sector_z * SECTOR_SIZE + (int32_t)(4 + (bits >> 3 & 7)) * LATTICE_STEP};
}

static bool is_level(ivec3 site) {
    for (int32_t angle = 0; angle < FULL_TURN; angle += QUARTER_TURN) {
        ivec3 edge = vector_add(site, vector_from_angles(angle, 0, WIDEST_STRUCTURE));
        if (magnitude(landscape_height(edge.x, edge.z) - site.y) > METRES(9))
            return false;
    }
    return true;
}

structure landscape_structure(int32_t sector_x, int32_t sector_z) {
    ivec3 site = building_site(sector_x, sector_z);
    site.y = landscape_height(site.x, site.z);
    if (!is_level(site))
        return (structure){.kind = STRUCTURE_NONE};
    if (site.y < METRES(-4)) {
        if (sc_scramble((uint32_t)sector_z, (uint32_t)sector_x) % 3)
            return (structure){.kind = STRUCTURE_NONE};
        return (structure){STRUCTURE_RIG, {site.x, WATER_LEVEL, site.z}, METRES(16), METRES(44)};
    }
    if (site.y < METRES(40))
        return (structure){STRUCTURE_OBELISK, site, METRES(7), METRES(70)};
    if (site.y < METRES(110))
        return (structure){STRUCTURE_DOME, site, METRES(20), METRES(20)};
    return (structure){STRUCTURE_BEACON, site, METRES(7), METRES(64)};
}

structure landscape_obstacle(ivec3 centre, int32_t radius) {
    int32_t sector_x = centre.x >> SECTOR_SHIFT, sector_z = centre.z >> SECTOR_SHIFT;
    ivec3 site = building_site(sector_x, sector_z), below = {centre.x, 0, centre.z};
    if (within(site, below, WIDEST_STRUCTURE + radius)) {
        structure found = landscape_structure(sector_x, sector_z);
        if (within(site, below, found.radius + radius) && centre.y < found.base.y + found.height)
            return found;
    }
    return (structure){.kind = STRUCTURE_NONE};
}

/* How far a ship could fly straight on from here. */
static int32_t open_distance(ivec3 from, int32_t heading) {
    enum { STRIDE = METRES(30), FAR_ENOUGH = METRES(600) };
    int32_t distance = 0;
    for (; distance < FAR_ENOUGH; distance += STRIDE) {
        ivec3 point = vector_add(from, vector_from_angles(heading, 0, distance));
        if (landscape_height(point.x, point.z) > METRES(15) ||
            landscape_obstacle(point, STRIDE).kind != STRUCTURE_NONE)
            break;
    }
    return distance;
}

/* Between walls, that is, and not out on a lake. */
static bool is_walled(ivec3 place, int32_t heading) {
    ivec3 side = vector_from_angles(heading + QUARTER_TURN, 0, METRES(220));
    return landscape_height(place.x + side.x, place.z + side.z) > METRES(70) &&
           landscape_height(place.x - side.x, place.z - side.z) > METRES(70);
}

ivec3 landscape_find_canyon(sc_random *dice, int32_t *heading) {
    enum { ATTEMPTS = 600 };
    ivec3 best = {0, SKYLINE, 0};
    int32_t longest = 0;
    *heading = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        ivec3 place = roll_offset(dice, WORLD_REACH / 2, 0);
        int32_t direction = sc_random_int(dice, -HALF_TURN, HALF_TURN - 1);
        place.y = METRES(45);
        int32_t open = is_walled(place, direction) ? open_distance(place, direction) : 0;
        if (open > longest) {
            longest = open;
            best = place;
            *heading = direction;
        }
    }
    return best;
}
