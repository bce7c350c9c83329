#include "arena.h"

enum { MOST_PIECES = 4 };

/* One quarter of an arena, which is mirrored into the others. Places are as for place_in_arena,
 * and radii in spans. */
static const struct piece {
    sc_vec2 from, to;
    float radius;
} PLANS[ARENAS][MOST_PIECES] = {
    [PILLARS] = {{{0, 0}, {0, 0}, 0.07f},
                 {{0, 0.62f}, {0, 0.62f}, 0.04f},
                 {{0.24f, 0.36f}, {0.24f, 0.36f}, 0.05f},
                 {{0.46f, 0}, {0.46f, 0}, 0.04f}},
    [GATES] = {{{0.33f, 0.33f}, {0.33f, 1}, 0.026f}},
    [ISLAND] = {{{-0.2f, 0}, {0.2f, 0}, 0.135f}},
    [CROSSROADS] = {{{0.24f, 0}, {0.52f, 0}, 0.026f}, {{0, 0.46f}, {0, 1}, 0.026f}},
};

sc_vec2 place_in_arena(const arena *ground, sc_vec2 share) {
    return sc_v2(ground->size.x * (1 + share.x) / 2, ground->size.y * (1 + share.y) / 2);
}

static void add_piece(arena *ground, const struct piece *plan, int corner) {
    /* What lies on an axis is its own mirror image. */
    sc_vec2 middle = sc_vec2_add(plan->from, plan->to), mirror = mirrored(sc_v2(1, 1), corner);
    if ((mirror.x < 0 && middle.x == 0) || (mirror.y < 0 && middle.y == 0))
        return;
    sc_vec2 start = place_in_arena(ground, mirrored(plan->from, corner));
    sc_vec2 line = sc_vec2_sub(place_in_arena(ground, mirrored(plan->to, corner)), start);
    ground->obstacles[ground->count++] = (obstacle){.start = start,
                                                    .along = sc_vec2_normalize(line),
                                                    .length = sc_vec2_length(line),
                                                    .radius = plan->radius * ground->span,
                                                    .meets_rim = plan->to.y == 1};
}

static int index_of_nearest(const arena *ground, sc_vec2 place) {
    int nearest = 0;
    for (int i = 1; i < ground->count; i++)
        if (clearance_of(&ground->obstacles[i], place).distance <
            clearance_of(&ground->obstacles[nearest], place).distance)
            nearest = i;
    return nearest;
}

void build_arena(arena *ground, arena_kind kind, float area, float shape) {
    shape = sc_clamp(shape, SQUAREST_SHAPE, LONGEST_SHAPE);
    float breadth = sqrtf(area / shape);
    *ground = (arena){
        .kind = kind, .size = sc_v2(breadth * shape, breadth), .span = sqrtf(area / USUAL_SHAPE)};
    for (int i = 0; i < MOST_PIECES && PLANS[kind][i].radius > 0; i++)
        for (int corner = 0; corner < CORNERS; corner++)
            add_piece(ground, &PLANS[kind][i], corner);

    for (int row = 0; row < LOOKUP_ROWS; row++)
        for (int column = 0; column < LOOKUP_COLUMNS; column++)
            ground->nearest[row][column] = (uint8_t)index_of_nearest(
                ground, sc_v2(ground->size.x * ((float)column + 0.5f) / LOOKUP_COLUMNS,
                              ground->size.y * ((float)row + 0.5f) / LOOKUP_ROWS));
}

float room_at(const arena *ground, sc_vec2 place) {
    if (ground->count == 0)
        return INFINITY;
    return clearance_of(&ground->obstacles[index_of_nearest(ground, place)], place).distance;
}

/* ---- Finding the way ---- */

static float way_through(sc_vec2 from, sc_vec2 stop, sc_vec2 to) {
    return sqrtf(distance_squared(from, stop)) + sqrtf(distance_squared(stop, to));
}

bool go_round(const obstacle *solid, sc_vec2 from, sc_vec2 *to, float berth) {
    sc_vec2 across = sc_v2(-solid->along.y, solid->along.x);
    float here = sc_vec2_dot(sc_vec2_sub(from, solid->start), across);
    float there = sc_vec2_dot(sc_vec2_sub(*to, solid->start), across);
    if (here * there >= 0)
        return false;
    sc_vec2 crossing = sc_vec2_lerp(from, *to, here / (here - there));
    float reached = sc_vec2_dot(sc_vec2_sub(crossing, solid->start), solid->along);
    float overhang = solid->radius + berth;
    if (reached < -overhang || reached > solid->length + overhang)
        return false;

    /* A little further out, so that the way is clear before the waypoint is reached. */
    sc_vec2 first = move_by(solid->start, solid->along, -1.2f * overhang);
    sc_vec2 last = move_by(solid->start, solid->along, solid->length + 1.2f * overhang);
    bool takes_first =
        solid->meets_rim || way_through(from, first, *to) < way_through(from, last, *to);
    *to = takes_first ? first : last;
    return true;
}

sc_vec2 next_waypoint(const arena *ground, sc_vec2 from, sc_vec2 to, float berth) {
    sc_vec2 first = to;
    float least = INFINITY;
    for (const obstacle *solid = ground->obstacles; solid < ground->obstacles + ground->count;
         solid++) {
        sc_vec2 waypoint = to;
        float distance = clearance_of(solid, from).distance;
        if (distance < least && go_round(solid, from, &waypoint, berth)) {
            least = distance;
            first = waypoint;
        }
    }
    return first;
}

bool is_walled_off(const arena *ground, sc_vec2 from, sc_vec2 to) {
    for (int i = 0; i < ground->count; i++)
        if (go_round(&ground->obstacles[i], from, &to, 0))
            return true;
    return false;
}
