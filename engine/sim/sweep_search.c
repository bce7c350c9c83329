/* Sweeping the lanes that a box covers. */
#include "engine/base/util.h"
#include "engine/sim/sweep.h"

enum { LANE_MASK = (1 << SWEEP_LANE_BITS) - 1 };

/* The first key that is not before `wanted`. It gallops from `hint`, so near is cheap. */
static int seek(const sweep *sorted, int hint, const sweep_key *wanted) {
    const sweep_key *keys = sorted->keys;
    int low = hint, high = hint;
    for (int stride = 1; sweep_key_before(&keys[high], wanted); stride *= 2) {
        low = high + 1;
        high = min_int(high + stride, sorted->count);
    }
    for (int stride = 1; low > 0 && !sweep_key_before(&keys[low - 1], wanted); stride *= 2) {
        high = low - 1;
        low = max_int(low - stride, 0);
    }
    while (low < high) {
        int middle = (low + high) / 2;
        if (sweep_key_before(&keys[middle], wanted))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline bool boxes_meet_on(const shape *a, const shape *b, int axis) {
    uint32_t reach = (uint32_t)a->reach[axis] + (uint32_t)b->reach[axis];
    return (uint32_t)b->center[axis] - (uint32_t)a->center[axis] + reach <= 2 * reach;
}

/* Where, on one axis, the centre of any body that the probe can reach must lie. */
typedef struct window {
    int32_t low, high;
} window;

static inline window window_on(const sweep_level *lanes, const shape *probe, int axis) {
    int64_t reach = (int64_t)probe->reach[axis] + lanes->reach[axis];
    int64_t low = probe->center[axis] - reach, high = probe->center[axis] + reach;
    return (window){(int32_t)(low > -SC_MAX_COORDINATE ? low : -SC_MAX_COORDINATE),
                    (int32_t)(high < SC_MAX_COORDINATE ? high : SC_MAX_COORDINATE)};
}

/* Visits what the probe meets in one lane, and returns the next lane that may hold anything. */
static inline uint64_t sweep_one_lane(const sweep_search *search, const shape *probe, int first,
                                      uint64_t lane, int32_t last_position) {
    const sweep_key *key = &search->sorted->keys[first];
    const shape *other = &search->sorted->shapes[first];
    for (; key->lane == lane && key->position <= last_position; key++, other++)
        if (boxes_meet_on(probe, other, 1) && boxes_meet_on(probe, other, 0) &&
            boxes_meet_on(probe, other, 2) && !(probe->groups & other->ignores) &&
            !(other->groups & probe->ignores))
            search->visit(search->context, key->body, other);
    return key->lane > lane ? key->lane : lane + 1;
}

static void search_level(sweep_search *search, const shape *probe, int level) {
    const sweep *sorted = search->sorted;
    const sweep_level *lanes = &sorted->levels[level];
    window along = window_on(lanes, probe, sorted->axis);
    window rows = window_on(lanes, probe, sorted->row_axis);
    window columns = window_on(lanes, probe, sorted->column_axis);
    uint32_t first_column = sweep_band(lanes, sorted->column_axis, columns.low);
    uint32_t last_column = sweep_band(lanes, sorted->column_axis, columns.high);
    uint64_t lane = sweep_lane(level, sweep_band(lanes, sorted->row_axis, rows.low), first_column);
    uint64_t last = sweep_lane(level, sweep_band(lanes, sorted->row_axis, rows.high), last_column);

    while (lane <= last) {
        uint32_t row = lane >> SWEEP_LANE_BITS & LANE_MASK, column = lane & LANE_MASK;
        if (column < first_column || column > last_column) {
            lane = sweep_lane(level, row + (column > last_column), first_column);
            continue;
        }
        int *hint = &search->hints[level][row % SWEEP_HINTS_ACROSS][column % SWEEP_HINTS_ACROSS];
        *hint = seek(sorted, *hint, &(sweep_key){.lane = lane, .position = along.low});
        lane = sweep_one_lane(search, probe, *hint, lane, along.high);
    }
}

void sweep_find(sweep_search *search, const shape *probe) {
    for (unsigned left = search->sorted->levels_in_use; left; left &= left - 1) {
        int level = __builtin_ctz(left);
        const sweep_level *lanes = &search->sorted->levels[level];
        if (!(probe->ignores & ~lanes->any_not_in) && !(probe->groups & ~lanes->any_collide_with))
            search_level(search, probe, level);
    }
}
