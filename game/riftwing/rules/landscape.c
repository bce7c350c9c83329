/* What every landscape has: a surface, structures, and places to start from. */
#include "landforms.h"

#include <stddef.h>

const char *const landscape_names[] = {
    [LANDSCAPE_CANYONS] = "canyons", [LANDSCAPE_GLACIER] = "glacier", NULL};

int32_t landscape_height(landscape_kind land, int32_t x, int32_t z) {
    return land == LANDSCAPE_GLACIER ? glacier_height(x, z) : canyons_height(x, z);
}

/* Each square of the lattice is split from its north-west corner to its south-east one. */
int32_t landscape_surface(landscape_kind land, int32_t x, int32_t z) {
    int32_t east = x & (LATTICE_STEP - 1), south = z & (LATTICE_STEP - 1);
    int32_t left = x - east, top = z - south;
    int32_t first = landscape_height(land, left, top);
    int32_t middle = east > south ? landscape_height(land, left + LATTICE_STEP, top)
                                  : landscape_height(land, left, top + LATTICE_STEP);
    int32_t last = landscape_height(land, left + LATTICE_STEP, top + LATTICE_STEP);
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

static bool is_level(landscape_kind land, ivec3 site) {
    for (int32_t angle = 0; angle < FULL_TURN; angle += QUARTER_TURN) {
        ivec3 edge = vector_add(site, vector_from_angles(angle, 0, WIDEST_STRUCTURE));
        if (magnitude(landscape_height(land, edge.x, edge.z) - site.y) > METRES(9))
            return false;
    }
    return true;
}

structure landscape_structure(landscape_kind land, int32_t sector_x, int32_t sector_z) {
    ivec3 site = building_site(sector_x, sector_z);
    site.y = landscape_height(land, site.x, site.z);
    if (!is_level(land, site))
        return (structure){.kind = STRUCTURE_NONE};
    if (site.y < METRES(-4)) {
        if (sc_scramble((uint32_t)sector_z, (uint32_t)sector_x) % 3)
            return (structure){.kind = STRUCTURE_NONE};
        return (structure){STRUCTURE_RIG, {site.x, WATER_LEVEL, site.z}, METRES(16), METRES(44)};
    }
    if (site.y < METRES(40))
        return (structure){STRUCTURE_OBELISK, site, METRES(7), METRES(70)};
    if (site.y < (land == LANDSCAPE_GLACIER ? METRES(47) : METRES(110)))
        return (structure){STRUCTURE_DOME, site, METRES(20), METRES(20)};
    return (structure){STRUCTURE_BEACON, site, METRES(7), METRES(64)};
}

structure landscape_obstacle(landscape_kind land, ivec3 centre, int32_t radius) {
    int32_t sector_x = centre.x >> SECTOR_SHIFT, sector_z = centre.z >> SECTOR_SHIFT;
    ivec3 site = building_site(sector_x, sector_z), below = {centre.x, 0, centre.z};
    if (within(site, below, WIDEST_STRUCTURE + radius)) {
        structure found = landscape_structure(land, sector_x, sector_z);
        if (within(site, below, found.radius + radius) && centre.y < found.base.y + found.height)
            return found;
    }
    return (structure){.kind = STRUCTURE_NONE};
}

/* How near a ball's centre may come to a spire's axis; 0 if it is above the tip. */
static int32_t berth(spire horn, ivec3 centre, int32_t radius) {
    int32_t below_tip = lesser(horn.height - (centre.y - radius), horn.height);
    return below_tip > 0 ? (int32_t)((int64_t)horn.radius * below_tip / horn.height) + radius : 0;
}

static ivec3 level_gap(ivec3 from, ivec3 to) {
    return (ivec3){to.x - from.x, 0, to.z - from.z};
}

ivec3 landscape_detour(landscape_kind land, ivec3 centre, int32_t radius, ivec3 course) {
    enum { STRIDE = METRES(70), FORESIGHT = 2 * STRIDE, MARGIN = METRES(14) };
    if (land != LANDSCAPE_GLACIER)
        return course;
    int32_t heading = vector_heading(course), length = vector_length(level_gap((ivec3){0}, course));
    for (int32_t run = 0; run <= lesser(length + STRIDE, FORESIGHT); run += STRIDE) {
        ivec3 ahead = vector_add(centre, vector_from_angles(heading, 0, run));
        spire horn = glacier_spire(ahead.x, ahead.z);
        int32_t room = berth(horn, centre, radius + MARGIN);
        if (room == 0)
            continue;
        /* The spire fills this angle to each side of its bearing. */
        ivec3 gap = level_gap(centre, horn.base);
        int64_t beyond = vector_dot(gap, gap) - (int64_t)room * room;
        int32_t tangent = beyond > 0 ? (int32_t)sc_fixed_sqrt((uint64_t)beyond) : 0;
        int32_t width = sc_fixed_atan2(room, tangent), bearing = vector_heading(gap);
        int32_t aside = wrap_angle(heading - bearing);
        if (magnitude(aside) < width && tangent < length + room) {
            ivec3 bent = vector_from_angles(bearing + (aside < 0 ? -width : width), 0, length);
            return (ivec3){bent.x, course.y, bent.z};
        }
    }
    return course;
}

ivec3 landscape_way_out(landscape_kind land, ivec3 centre, int32_t radius) {
    if (land != LANDSCAPE_GLACIER)
        return (ivec3){0};
    spire horn = glacier_spire(centre.x, centre.z);
    int32_t room = berth(horn, centre, radius);
    ivec3 outward = level_gap(horn.base, centre);
    if (!within((ivec3){0}, outward, room))
        return (ivec3){0};
    return vector_resize(outward, room - vector_length(outward));
}

/* A river's banks are gentle, but ice may stand right beside open water. */
static bool has_room_abreast(landscape_kind land, ivec3 point) {
    enum { HALF_A_LINE = METRES(40) };
    for (int32_t angle = 0; land == LANDSCAPE_GLACIER && angle < FULL_TURN;
         angle += FULL_TURN / 8) {
        ivec3 beside = vector_add(point, vector_from_angles(angle, 0, HALF_A_LINE));
        if (landscape_height(land, beside.x, beside.z) > METRES(25))
            return false;
    }
    return true;
}

int32_t landscape_tallest_spire(landscape_kind land, ivec3 centre, int32_t reach) {
    enum { STRIDE = METRES(96) }; /* so that no plot is missed */
    int32_t tallest = 0, span = land == LANDSCAPE_GLACIER ? reach + STRIDE : 0;
    for (int32_t z = centre.z - span; z < centre.z + span; z += STRIDE) {
        for (int32_t x = centre.x - span; x < centre.x + span; x += STRIDE) {
            spire horn = glacier_spire(x, z);
            if (within((ivec3){0}, level_gap(centre, horn.base), reach))
                tallest = greater(tallest, horn.height);
        }
    }
    return tallest;
}

ivec3 landscape_clear_start(landscape_kind land, ivec3 place, int32_t heading, int32_t length) {
    enum { STRIDE = METRES(2), HEADROOM = METRES(12) };
    for (int32_t run = 0; run < length; run += STRIDE) {
        ivec3 ahead = vector_add(place, vector_from_angles(heading, 0, run));
        structure building = landscape_obstacle(land, ahead, HEADROOM / 2);
        int32_t top =
            greater(landscape_surface(land, ahead.x, ahead.z), building.base.y + building.height);
        place.y = greater(place.y, top + HEADROOM);
    }
    return place;
}

/* How far a ship could fly straight on from here. */
static int32_t open_distance(landscape_kind land, ivec3 from, int32_t heading) {
    enum { STRIDE = METRES(30), FAR_ENOUGH = METRES(600) };
    int32_t distance = 0;
    for (; distance < FAR_ENOUGH; distance += STRIDE) {
        ivec3 point = vector_add(from, vector_from_angles(heading, 0, distance));
        if (landscape_height(land, point.x, point.z) > METRES(15) ||
            !has_room_abreast(land, point) ||
            landscape_obstacle(land, point, STRIDE).kind != STRUCTURE_NONE)
            break;
    }
    return distance;
}

/* Between walls and not out on a lake; on the glacier, along a shelf and not out at sea. */
static bool has_a_view(landscape_kind land, ivec3 place, int32_t heading) {
    ivec3 side = vector_from_angles(heading + QUARTER_TURN, 0, METRES(220));
    int32_t right = landscape_height(land, place.x + side.x, place.z + side.z);
    int32_t left = landscape_height(land, place.x - side.x, place.z - side.z);
    return land == LANDSCAPE_GLACIER ? greater(left, right) > METRES(30)
                                     : lesser(left, right) > METRES(70);
}

ivec3 landscape_find_start(landscape_kind land, sc_random *dice, int32_t *heading) {
    enum { ATTEMPTS = 600 };
    ivec3 best = {0, SKYLINE, 0};
    int32_t longest = 0;
    *heading = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        ivec3 place = roll_offset(dice, WORLD_REACH / 2, 0);
        int32_t direction = sc_random_int(dice, -HALF_TURN, HALF_TURN - 1);
        place.y = METRES(45);
        int32_t open =
            has_a_view(land, place, direction) ? open_distance(land, place, direction) : 0;
        if (open > longest) {
            longest = open;
            best = place;
            *heading = direction;
        }
    }
    return best;
}
