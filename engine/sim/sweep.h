/* The broad phase: sort and sweep, in lanes.
 *
 * A plain sweep compares every two bodies that overlap on its one axis, which is all of them when
 * they bunch up or stand in a line. Here the other axes are cut into lanes about one body wide, and
 * the order is by lane first, so a body is compared only with those beside it in a few lanes. Each
 * size of body is a level with lanes of its own, so that a wall does not widen the bullets' lanes.
 * Bodies that ignore their own group, such as shots, have levels apart, which their like skip
 * whole: they alone can pile up without making contacts.
 *
 * The order is kept between ticks, when sorting it again costs little. Nothing that the game sees
 * depends on it. */
#ifndef ENGINE_SIM_SWEEP_H
#define ENGINE_SIM_SWEEP_H

#include "engine/sim/shapes.h"

enum {
    SWEEP_SIZES = 15,               /* each four times as large as the last */
    SWEEP_LEVELS = 2 * SWEEP_SIZES, /* and after those come the absent bodies */
    SWEEP_LANE_BITS = 29,
    SWEEP_MAX_BUCKETS = 64,
    SWEEP_HINTS_ACROSS = 4
};

typedef struct sweep_key {
    uint64_t lane;    /* level, row and column */
    int32_t position; /* of the body's centre on the sweep axis */
    int32_t body;
} sweep_key;

typedef struct sweep_level {
    int count;
    int32_t reach[AXES];       /* the greatest of any body */
    int lane_shift[AXES];      /* log2 of the lanes' width */
    uint16_t any_not_in;       /* the groups that some body is not in */
    uint16_t any_collide_with; /* the groups that some body does not ignore */
} sweep_level;

/* A zeroed sweep, with its dimensions set, is empty. */
typedef struct sweep {
    int dimensions;
    int axis, row_axis, column_axis;
    sweep_level levels[SWEEP_LEVELS];
    unsigned levels_in_use; /* a bit for each */
    int32_t mean_reach;

    int count, capacity;
    sweep_key *keys; /* in order, and followed by one that is greater than any */
    shape *shapes;   /* in the same order */
    sweep_key *runs, *scratch;
} sweep;

/* Sorts this tick's bodies, on all cores. On failure the sweep is empty. */
bool sweep_update(sweep *sorted, sc_engine *engine, const sc_body *bodies, int count,
                  sc_error *error);
void sweep_clear(sweep *sorted);
void sweep_free(sweep *sorted);

/* One thread's search. Probes that follow the sweep's order are the fastest, since the search picks
 * up in each lane where it left off. */
typedef struct sweep_search {
    const sweep *sorted;
    void (*visit)(void *context, int32_t body, const shape *found);
    void *context;
    int hints[SWEEP_LEVELS][SWEEP_HINTS_ACROSS][SWEEP_HINTS_ACROSS];
} sweep_search;

/* Visits each body whose box meets the probe's, unless one ignores the other. */
void sweep_find(sweep_search *search, const shape *probe);

/* ---- Shared by the sort and the search ---- */

static inline bool sweep_key_before(const sweep_key *a, const sweep_key *b) {
    return a->lane < b->lane + (a->position < b->position);
}

static inline uint64_t sweep_lane(int level, uint32_t row, uint32_t column) {
    return ((uint64_t)level << SWEEP_LANE_BITS | row) << SWEEP_LANE_BITS | column;
}

/* The row or column that holds a coordinate. */
static inline uint32_t sweep_band(const sweep_level *level, int axis, int32_t coordinate) {
    return ((uint32_t)coordinate + SC_MAX_COORDINATE) >> level->lane_shift[axis];
}

#endif
