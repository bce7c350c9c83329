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

static bool may_collide(const shape *a, const shape *b) {
    bool meet = !((a->groups & b->ignores) | (b->groups & a->ignores));
    for (int axis = 0; axis < AXES; axis++) {
        uint32_t reach = (uint32_t)a->reach[axis] + (uint32_t)b->reach[axis];
        meet &= (uint32_t)b->center[axis] - (uint32_t)a->center[axis] + reach <= 2 * reach;
    }
    return meet;
}

static void search_level(sweep_search *search, const shape *probe, int level) {
    const sweep *sorted = search->sorted;
    const sweep_level *lanes = &sorted->levels[level];

    /* The box that holds the centre of every body that the probe can reach. */
    int32_t low[AXES], high[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        int64_t reach = (int64_t)probe->reach[axis] + lanes->reach[axis];
        low[axis] = sweep_clamp(probe->center[axis] - reach);
        high[axis] = sweep_clamp(probe->center[axis] + reach);
    }
    uint32_t first_column = sweep_band(lanes, sorted->column_axis, low[sorted->column_axis]);
    uint32_t last_column = sweep_band(lanes, sorted->column_axis, high[sorted->column_axis]);
    uint32_t first_row = sweep_band(lanes, sorted->row_axis, low[sorted->row_axis]);
    uint32_t last_row = sweep_band(lanes, sorted->row_axis, high[sorted->row_axis]);

    uint64_t lane = sweep_lane(level, first_row, first_column);
    while (lane <= sweep_lane(level, last_row, last_column)) {
        uint32_t row = lane >> SWEEP_LANE_BITS & LANE_MASK, column = lane & LANE_MASK;
        if (column < first_column || column > last_column) {
            lane = sweep_lane(level, row + (column > last_column), first_column);
            continue;
        }
        int *hint = &search->hints[level][row % SWEEP_HINTS_ACROSS][column % SWEEP_HINTS_ACROSS];
        *hint = seek(sorted, *hint, &(sweep_key){.lane = lane, .position = low[sorted->axis]});

        const sweep_key *key = &sorted->keys[*hint];
        for (const shape *other = &sorted->shapes[*hint];
             key->lane == lane && key->position <= high[sorted->axis]; key++, other++)
            if (may_collide(probe, other))
                search->visit(search->context, key->body, other);
        lane = key->lane > lane ? key->lane : lane + 1; /* empty lanes cost nothing */
    }
}

void sweep_find(sweep_search *search, const shape *probe) {
    for (int level = 0; level < SWEEP_LEVELS; level++) {
        const sweep_level *lanes = &search->sorted->levels[level];
        bool all_ignored =
            (probe->ignores & ~lanes->any_not_in) || (probe->groups & ~lanes->any_collide_with);
        if (lanes->count > 0 && !all_ignored)
            search_level(search, probe, level);
    }
}
